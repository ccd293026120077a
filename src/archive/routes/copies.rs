//! Publishes once what is the same in several versions of a course.
//!
//! A lesson keeps a page in each edition, since its sidebar and its Next differ. Its download and
//! its pictures are shared.

use super::{Page, Routes, Target, material::published_path};
use crate::{
    archive::catalog::{Archive, MaterialId, MaterialKind},
    base::address::Address,
};

impl Routes {
    pub(super) fn share_copies(&mut self, archive: &Archive) {
        for (&copy, &original) in &archive.originals {
            let (own, other) = (&archive[copy], &archive[original]);
            for target in [Target::File, Target::Notebook] {
                self.shared.insert(target(copy), target(original));
            }
            if other.deck.is_some() {
                self.shared
                    .insert(Target::FirstSlide(copy), Target::FirstSlide(original));
            }
            if let Some((own, other)) = own.note.as_ref().zip(other.note.as_ref())
                && own.attachments.keys().eq(other.attachments.keys())
            {
                let indexes = 0..own.attachments.len();
                self.shared.extend(indexes.map(|index| {
                    (Target::Attachment(copy, index), Target::Attachment(original, index))
                }));
            }
            if shares_page(copy, archive) {
                self.stand_ins.insert(copy, Page::Material(original));
            }
        }
    }

    pub(super) fn redirect_copies(&mut self, archive: &Archive) {
        for copy in archive.material.ids().filter(|id| shares_page(*id, archive)) {
            let page = Address::new(published_path(&archive[copy].path) + ".html");
            self.redirect(page, archive.originals[&copy]);
        }
    }
}

fn shares_page(copy: MaterialId, archive: &Archive) -> bool {
    archive[copy].kind == MaterialKind::Source
        && archive.originals.contains_key(&copy)
        && !archive.outline.is_lesson(copy)
}
