//! The download of a course's or an edition's exercises.

use super::{Viewer, deck::size};
use crate::{
    archive::{catalog::MaterialId, routes::Target},
    output::exports::Bundle,
};

views! {
    pub struct BundleView {
        href: String,
        /// The file's name, as a shell may be given it.
        name: String,
        /// Its full address, if the site knows its own, with nothing that would end a shell's
        /// quotes.
        url: Option<String>,
        size: String,
        files: usize,
        /// How many files were too large for it.
        left_out: usize,
    }
}

impl Viewer<'_> {
    pub fn bundle(self, folder: MaterialId) -> Option<BundleView> {
        let (bundle, address) = (
            Bundle::of(self.book, folder, &self.shared.instructions, |key| {
                self.words.get("callout", key)
            })?,
            self.book.routes.get(Target::Bundle(folder))?,
        );
        Some(BundleView {
            href: self.here.link_to(address),
            // curl saves a file under its name as the address spells it.
            name: address.href().rsplit('/').next()?.to_owned(),
            url: self.book.url(address).map(|url| url.replace('\'', "%27")),
            size: size(bundle.bytes()),
            files: bundle.files(),
            left_out: bundle.left_out,
        })
    }
}
