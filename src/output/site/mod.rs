//! A loaded site, whose files can be rendered all at once or one at a time.

mod inventory;
mod slides;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

pub use inventory::{CourseFacts, Inventory, PageFacts, PageKind};
pub use slides::SlideFiles;
use url::Url;

use crate::{
    archive::{
        book::Book,
        catalog::MaterialId,
        routes::{Page, Target},
    },
    base::{
        address::Address,
        diagnostic::{Diagnostic, Report, in_parallel},
        output::{Content, Output},
        path::SourcePath,
    },
    courses::contents::WithheldSolutions,
    formats::code,
    output::{
        exports::{self, Bundle},
        pages::{Pages, Theme},
        search,
    },
};

const USUAL_SLIDE_BYTES: u64 = 50_000;

pub struct Site {
    pub(super) book: Book,
    /// Made when the preview is first asked for one of its files.
    search: OnceLock<Output>,
    pages: Pages,
}

pub struct Summary {
    pub courses: usize,
    pub lessons: usize,
    pub records: usize,
}

impl Site {
    pub(crate) fn new(book: Book, theme: Arc<Theme>) -> Self {
        Self { pages: Pages::new(&book, theme), book, search: OnceLock::new() }
    }

    /// Ends in `/`.
    pub fn base_url(&self) -> Option<&Url> {
        self.book.config.base_url.as_ref()
    }

    /// The path that the site is mounted under, with a `/` at both ends.
    pub fn base_path(&self) -> &str {
        self.book.config.base_path()
    }

    pub fn summary(&self) -> Summary {
        let archive = &self.book.archive;
        Summary {
            courses: archive.courses.len(),
            lessons: archive.lesson_count(),
            records: archive.records.len(),
        }
    }

    /// For each course's folder that lacks any.
    pub fn withheld_solutions(&self) -> BTreeMap<SourcePath, WithheldSolutions> {
        self.book.contents.withheld_solutions()
    }

    /// Every file, and every folder that was not entered, with its address or the reason why it has
    /// none.
    pub fn files(&self) -> impl Iterator<Item = (String, Result<String, String>)> {
        let Book { archive, routes, .. } = &self.book;
        self.book.contents.selection.all().map(|(source, verdict)| {
            let address = || {
                let id = archive.material.at(source.path.as_str())?;
                routes.get(Target::File(id)).or_else(|| routes.shown_at(id))
            };
            let address =
                verdict.map(|()| format!("/{}", address().map_or("", |address| address.as_str())));
            (
                format!("{}{}", source.path, if source.is_folder { "/" } else { "" }),
                address.map_err(|why| why.to_string()),
            )
        })
    }

    /// The pages and redirects of all material, by their addresses.
    pub fn addresses(&self) -> BTreeMap<String, PageFacts> {
        inventory::addresses(&self.book)
    }

    /// About how many files [`Self::render`] makes.
    pub fn file_count(&self) -> usize {
        self.book.routes.len()
    }

    /// Makes every file but the pictures of decks, on all cores, and hands each to `take` with its
    /// path. So only what `take` keeps stays in memory.
    pub fn render<T: Send>(
        &self,
        diagnostics: &mut Vec<Diagnostic>,
        take: impl Fn(String, Content) -> T + Sync,
    ) -> Vec<T> {
        let take_routed = |(address, target): (&Address, Target),
                           diagnostics: &mut Vec<Diagnostic>| {
            Some(take(address.file().into_owned(), self.content(target).report(diagnostics)?))
        };
        let mut routes = self.book.routes.all();
        routes.retain(|(_, target)| !target.is_drawn());
        // The largest pages start first, so that no core is left to finish one alone.
        routes.sort_by_key(|(_, target)| !matches!(target, Target::Page(Page::Print(_))));
        let (mut taken, routed) = rayon::join(
            || search::index(&self.book, &take),
            || in_parallel(routes, diagnostics, take_routed),
        );
        taken.extend(routed.into_iter().flatten());
        taken.extend(
            self.pages
                .theme
                .files
                .clone()
                .into_iter()
                .map(|(path, content)| take(path, content)),
        );
        taken
    }

    /// Finds the faults that [`Self::render`] would find, and keeps only each file's size in bytes.
    /// The search index and the theme's files are not among them.
    pub fn check(
        &self,
        progress: &(dyn Fn() + Sync),
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<(String, u64)> {
        in_parallel(self.book.routes.all(), diagnostics, |(address, target), diagnostics| {
            let bytes = self.checked_size(target).report(diagnostics);
            progress();
            (address.file().into_owned(), bytes.unwrap_or_default())
        })
    }

    /// Only pages are made for this. A download counts at the size of its source, and a slide at
    /// the usual size.
    fn checked_size(&self, target: Target) -> Result<u64, Diagnostic> {
        let Book { archive, contents, .. } = &self.book;
        match target {
            Target::Page(page) => Ok(self.pages.render(&self.book, page)?.len() as u64),
            Target::Bundle(folder) => self
                .bundle(folder)
                .map_or(Ok(0), |bundle| bundle.check().map(|()| bundle.bytes())),
            Target::File(id) | Target::Paper(_, id) | Target::Notebook(id) => Ok(contents
                .selection
                .get(archive[id].source())
                .map_or(0, |file| file.stamp.bytes)),
            Target::FirstSlide(_) | Target::Slide(..) => Ok(USUAL_SLIDE_BYTES),
            _ => Ok(0),
        }
    }

    /// One file of the output, such as `courses/cuda/index.html`.
    pub fn file(&self, path: &str) -> Option<Result<Content, Diagnostic>> {
        if let Some(content) = self.unrouted_file(path) {
            return Some(Ok(content.clone()));
        }
        self.book.routes.at(path).map(|target| self.content(target))
    }

    pub fn has_file(&self, path: &str) -> bool {
        self.unrouted_file(path).is_some() || self.book.routes.at(path).is_some()
    }

    /// Runs the `compile` commands on the programs that notes include, and gives their number.
    pub fn compile(
        &self,
        progress: &(dyn Fn() + Sync),
        diagnostics: &mut Vec<Diagnostic>,
    ) -> usize {
        let includes = self.book.linked.bodies().flat_map(|body| &body.includes);
        let included: BTreeSet<_> = includes.flat_map(|include| &include.files).collect();
        let files = included
            .into_iter()
            .filter_map(|id| self.book.contents.selection.get(&self.book.archive[*id].path));
        let programs: Vec<_> = files
            .filter_map(|file| self.book.folder().text(file).report(diagnostics))
            .collect();
        code::compile(
            self.book.folder().root(),
            &self.book.config.compile,
            &programs,
            progress,
            diagnostics,
        )
    }

    fn bundle(&self, folder: MaterialId) -> Option<Bundle<'_>> {
        let words = self.pages.words_in(&self.book, self.book.archive.course_of(folder));
        Bundle::of(&self.book, folder, &self.pages.shared.instructions, |key| {
            words.get("callout", key)
        })
    }

    /// A file of the search index or of the theme.
    fn unrouted_file(&self, path: &str) -> Option<&Content> {
        let whole_index = || {
            search::index(&self.book, |path, content| (path, content))
                .into_iter()
                .collect()
        };
        let index = search::owns(path).then(|| self.search.get_or_init(whole_index));
        index.unwrap_or(&self.pages.theme.files).get(path)
    }

    pub(super) fn content(&self, target: Target) -> Result<Content, Diagnostic> {
        let archive = &self.book.archive;
        Ok(match target {
            Target::Page(page) => Content::Bytes(self.pages.render(&self.book, page)?),
            Target::Export(export) => exports::render(&self.book, export).into(),
            Target::File(id) | Target::Paper(_, id) | Target::Notebook(id) => {
                self.book.download(id)?
            }
            Target::Bundle(folder) => {
                Content::Bytes(self.bundle(folder).map_or(Ok(Vec::new()), |it| it.render())?)
            }
            Target::FirstSlide(id) | Target::Slide(id, _) => self.draw_slide(id, target)?,
            Target::Attachment(id, index) => {
                let mut attachments =
                    archive[id].note.iter().flat_map(|note| note.attachments.values());
                Content::Bytes(attachments.nth(index).cloned().unwrap_or_default())
            }
        })
    }
}
