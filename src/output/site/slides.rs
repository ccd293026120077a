//! Draws the pictures of decks, unless the last output has them.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::Site;
use crate::{
    archive::{catalog::MaterialId, routes::Target},
    base::{
        diagnostic::{Diagnostic, in_parallel},
        output::{Content, LastOutput},
    },
    formats::decks::{self, Drawing, Picture},
};

/// One picture that has an address.
struct Job<'a> {
    target: Target,
    deck: MaterialId,
    /// The number of its slide.
    number: usize,
    picture: &'a Picture,
    drawing: Drawing,
}

/// What [`Site::draw_slides`] has done.
pub struct SlideFiles<T> {
    /// What `take` gave for each new file.
    pub drawn: Vec<T>,
    /// The files of the last output that stay as they are.
    pub kept: Vec<String>,
}

impl Site {
    /// Hands each new picture to `take` with its path. This comes before [`Self::render`], since a
    /// page must not name a picture that could not be drawn.
    pub fn draw_slides<T: Send>(
        &mut self,
        last: &dyn LastOutput,
        diagnostics: &mut Vec<Diagnostic>,
        take: impl Fn(String, Content) -> T + Sync,
    ) -> SlideFiles<T> {
        let (mut files, mut by_deck) =
            (SlideFiles { drawn: Vec::new(), kept: Vec::new() }, BTreeMap::new());
        for job in self.jobs() {
            let path = self.path_of(&job);
            let label = matches!(job.drawing, Drawing::Cover(_)).then(|| job.picture.file_name());
            if last.has(&path, label.as_deref()) {
                files.kept.push(path);
            } else {
                by_deck.entry(job.deck).or_insert_with(Vec::new).push(job);
            }
        }
        let results = in_parallel(by_deck.into_values(), diagnostics, |jobs, diagnostics| {
            let (mut drawn, mut undrawn) =
                (Vec::new(), HashSet::from_iter(jobs.iter().map(|job| job.target)));
            diagnostics.extend(self.draw(&jobs, |job, bytes| {
                undrawn.remove(&job.target);
                drawn.push(take(self.path_of(job), Content::Bytes(bytes)));
            }));
            (drawn, undrawn)
        });
        for (drawn, undrawn) in results {
            files.drawn.extend(drawn);
            undrawn
                .into_iter()
                .for_each(|target| self.book.routes.withdraw(target));
        }
        files
    }

    /// For a picture of a deck, which is slow to make, a number that changes whenever it does.
    pub fn picture_digest(&self, path: &str) -> Option<u64> {
        let target @ (Target::FirstSlide(deck) | Target::Slide(deck, _)) =
            self.book.routes.at(path)?
        else {
            return None;
        };
        self.jobs_of(deck)
            .find(|job| job.target == target)
            .map(|job| job.picture.digest)
    }

    /// One picture, for the preview.
    pub(super) fn draw_slide(
        &self,
        deck: MaterialId,
        target: Target,
    ) -> Result<Content, Diagnostic> {
        let jobs = Vec::from_iter(self.jobs_of(deck).find(|job| job.target == target));
        let mut drawn = Vec::new();
        let mut faults = self.draw(&jobs, |_, bytes| drawn = bytes);
        faults.pop().map_or(Ok(Content::Bytes(drawn)), Err)
    }

    /// The jobs are all of one deck.
    fn draw(&self, jobs: &[Job<'_>], mut take: impl FnMut(&Job<'_>, Vec<u8>)) -> Vec<Diagnostic> {
        let Some(deck) = jobs.first().map(|job| &self.book.archive[job.deck]) else {
            return Vec::new();
        };
        let drawings = Vec::from_iter(jobs.iter().map(|job| job.drawing));
        let file = self.book.folder().on_disk(&deck.real);
        let failures = decks::draw_in_workers(&file, &drawings, |index, mut bytes| {
            if matches!(jobs[index].drawing, Drawing::Cover(_)) {
                jobs[index].picture.label_cover(&mut bytes);
            }
            take(&jobs[index], bytes);
        });
        let failures = failures.into_iter();
        failures
            .map(|(index, fault)| fault.undrawn(jobs[index].number).in_file(&deck.path))
            .collect()
    }

    /// A picture that several slides share is drawn for the first of them.
    fn jobs(&self) -> impl Iterator<Item = Job<'_>> {
        let mut seen = HashSet::default();
        let all = self.book.archive.material.ids().flat_map(|deck| self.jobs_of(deck));
        all.filter(move |job| {
            self.book.routes.has_own_address(job.target) && seen.insert(job.target)
        })
    }

    fn jobs_of(&self, deck: MaterialId) -> impl Iterator<Item = Job<'_>> {
        let read = self.book.archive[deck].read_deck();
        let cover = read.and_then(|read| read.cover()).map(|picture| Job {
            target: Target::FirstSlide(deck),
            deck,
            number: 1,
            picture,
            drawing: Drawing::Cover(picture.source),
        });
        let slides = read.into_iter().flat_map(|read| &read.slides);
        cover.into_iter().chain(slides.flat_map(move |slide| {
            slide.pictures.iter().map(move |picture| Job {
                target: Target::Slide(deck, picture.source),
                deck,
                number: *slide.numbers.end(),
                picture,
                drawing: Drawing::Picture(picture.source),
            })
        }))
    }

    fn path_of(&self, job: &Job<'_>) -> String {
        self.book
            .routes
            .get(job.target)
            .map_or("", |address| address.as_str())
            .to_owned()
    }
}
