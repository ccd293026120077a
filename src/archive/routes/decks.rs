//! The addresses of decks' pages and pictures, and of transcripts.

use foldhash::HashMap;

use super::{Page, Routes, Target, material::published_path};
use crate::{
    archive::catalog::{Archive, MaterialId},
    base::address::Address,
    files::settings::Config,
};

impl Routes {
    /// After the files, so that an author's own `talk.pdf.html` or `talk.pdf.png` keeps its
    /// address.
    pub(super) fn add_decks(&mut self, archive: &Archive, config: &Config) {
        let (mut pictures, mut replaced) = (HashMap::default(), Vec::new());
        for (id, material) in archive.material.iter() {
            let page = || published_path(&material.path) + ".html";
            if let Some(pdf) = archive.pairs.pdf_of(id, &archive.material) {
                self.stand_ins.insert(id, Page::Material(pdf));
                replaced.push((page(), pdf));
            } else if material.deck.is_some() {
                self.add_page(&page(), "slides", Page::Material(id));
                if wants_pictures(id, archive, config) {
                    self.add_pictures(id, archive, &mut pictures);
                }
            } else if material.transcript.is_some() {
                self.add_page(&page(), "transcript", Page::Material(id));
            }
        }
        for (page, pdf) in replaced {
            self.redirect(Address::new(page), pdf);
        }
    }

    /// A picture is named by what it shows, so all editions of a course share it. `firsts` has the
    /// first use of each.
    fn add_pictures(
        &mut self,
        id: MaterialId,
        archive: &Archive,
        firsts: &mut HashMap<String, Target>,
    ) {
        let Some(deck) = archive[id].read_deck() else { return };
        if deck.cover().is_some() {
            let wanted = published_path(&archive[id].path) + ".png";
            self.add(&wanted, "slides", Target::FirstSlide(id));
        }
        let course = archive
            .course_of(id)
            .map(|course| format!("courses/{}/", archive[course].name));
        let folder = course.unwrap_or_default() + "slide-pictures";
        for picture in deck.pictures() {
            let (wanted, target) =
                (format!("{folder}/{}", picture.file_name()), Target::Slide(id, picture.source));
            match firsts.get(&wanted) {
                Some(first) if *first == target => {}
                Some(first) => drop(self.shared.insert(target, *first)),
                None => {
                    self.add(&wanted, "slide", target);
                    firsts.insert(wanted, target);
                }
            }
        }
    }

    /// Takes back the address of a picture that cannot be drawn, so that no page names it.
    pub fn withdraw(&mut self, picture: Target) {
        self.addresses.remove(&picture);
    }
}

fn wants_pictures(deck: MaterialId, archive: &Archive, config: &Config) -> bool {
    let of_course = archive
        .course_of(deck)
        .and_then(|id| archive[id].front.course.slide_pictures);
    of_course.or(config.slide_pictures).unwrap_or(true)
}
