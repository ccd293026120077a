//! All that is known about a site. Pages, search and exports are views of it.

use std::sync::Arc;

use crate::{
    archive::{Archive, FileTree, MaterialId},
    base::address::Address,
    linking::Linked,
    references::References,
    routes::Routes,
    settings::Config,
};

pub struct Book {
    pub config: Config,
    pub archive: Archive,
    pub routes: Routes,
    pub references: Arc<References>,
    pub linked: Linked,
}

impl Book {
    /// The title from site.yaml, or else that of the home page's note.
    pub fn title(&self) -> Option<&str> {
        self.config.title.as_deref().or_else(|| self.archive[FileTree::ROOT].note.as_ref()?.title())
    }

    /// A note's own licence, else its course's, else the site's.
    pub fn license_of(&self, id: MaterialId) -> Option<&str> {
        let own = self.archive[id].note.as_ref().and_then(|note| note.front.license.as_deref());
        own.or_else(|| self.archive[self.archive.course_of(id)?].front.license.as_deref())
            .or(self.config.license.as_deref())
    }

    /// The full address, if the site knows where it is published.
    pub fn url(&self, address: &Address) -> Option<String> {
        self.config.base_url.as_ref().map(|base| format!("{base}{}", address.href()))
    }
}
