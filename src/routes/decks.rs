//! The page and the picture of each deck, beside its file.

use super::{Page, Routes, Target, published_path};
use crate::archive::FileTree;

impl Routes {
    /// After the files, so that an author's own `talk.pdf.html` or `talk.pdf.png` keeps its address.
    pub(super) fn add_decks(&mut self, tree: &FileTree) {
        for (id, material) in tree.iter() {
            let Some(deck) = &material.deck else { continue };
            let path = published_path(&material.path);
            self.add_page(&format!("{path}.html"), "slides", Page::Material(id));
            if deck.picture().is_some() {
                self.add(&format!("{path}.png"), "slides", Target::FirstSlide(id));
            }
        }
    }
}
