//! The addresses that editions add: `latest`, what has changed, and what only an edition still has.

use super::{Page, Routes, Target, material::published_path};
use crate::{
    archive::catalog::{Archive, EditionKind, MaterialId},
    base::{address::Address, path::SourcePath},
};

impl Routes {
    /// The newest of a series of dated folders is also reached with `latest` for its date.
    pub(super) fn add_latest(&mut self, archive: &Archive) {
        for (index, edition) in archive.editions.all.iter().enumerate() {
            if let EditionKind::Dated { latest, .. } = &edition.kind
                && edition.series.len() > 1
                && index + 1 == edition.series.end
            {
                let latest = archive[edition.folder].path.parent().child(latest);
                self.add_latest_of(edition.folder, &latest, archive);
            }
        }
    }

    pub(super) fn add_changes(&mut self, archive: &Archive) {
        for id in archive
            .material
            .ids()
            .filter(|id| archive.editions.changed_from(*id).is_some())
        {
            if let Some(page) = self.page_of(id).map(|page| self.of(page).as_str()) {
                let separator = if page.ends_with('/') { "" } else { "." };
                let wanted = format!("{}{separator}changes.html", page.trim_end_matches(".html"));
                self.add_page(&wanted, "since", Page::Changes(id));
            }
        }
    }

    /// A page that a course once had leads to its newest version, which may lie in an edition.
    pub(super) fn add_archived(&mut self, archive: &Archive) {
        let named = archive
            .editions
            .all
            .iter()
            .filter(|edition| matches!(edition.kind, EditionKind::Named(_)));
        for edition in named.rev() {
            for id in archive.material.subtree(edition.folder) {
                let page = self.page_of(id).map(|page| self.of(page));
                if let Some(former) = page.and_then(in_current_version) {
                    self.redirect(former, archive.editions.newest(id).unwrap_or(id));
                }
            }
        }
    }

    /// A source of that name keeps its address.
    fn add_latest_of(&mut self, folder: MaterialId, latest: &SourcePath, archive: &Archive) {
        let is_free = archive.material.at(latest.as_str()).is_none();
        let Some(start) = self.shown_at(folder).cloned().filter(|_| is_free) else { return };
        let lessons = archive.outline.all_in(folder).filter_map(|entry| entry.target);
        for id in std::iter::once(folder).chain(lessons) {
            if let Some(page) = self.shown_at(id).filter(|address| address.is_folder())
                && let Some(rest) = page.as_str().strip_prefix(start.as_str())
                && self.get(Target::Page(Page::Latest(id))).is_none()
            {
                self.add_page(
                    &format!("{}/{rest}", published_path(latest)),
                    "edition",
                    Page::Latest(id),
                );
            }
        }
    }
}

/// `courses/cuda/intro/` for `courses/cuda@2023/intro/`.
fn in_current_version(address: &Address) -> Option<Address> {
    let (course, rest) = address.as_str().split_once('@')?;
    Some(Address::new(format!("{course}/{}", rest.split_once('/')?.1)))
}
