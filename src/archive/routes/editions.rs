//! The addresses that a course's past adds: `latest`, what has changed, what only an edition still
//! has, and the pages that updates took away.

use super::{Page, Routes, Target, material::published_path};
use crate::{
    archive::catalog::{Archive, EditionKind, MaterialId},
    base::{
        address::Address,
        path::{COURSES, SourcePath, folders_above},
    },
    courses::contents::Contents,
    files::lock::Redirect,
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

    /// The redirects in the locks. Their targets are found now, so none leads to another redirect
    /// or to a file that is kept back.
    pub(super) fn add_former_pages(&mut self, archive: &Archive, contents: &Contents) {
        for (name, lock) in contents.sources.locks.iter() {
            let course = SourcePath::new(COURSES).child(name);
            let Some(folder) = archive.material.at(course.as_str()) else { continue };
            for (address, Redirect { was, now }) in &lock.redirects {
                // The curator may have hidden it before any deploy, and a name can tell much.
                if contents.selection.rules.hides_name(&course.child(was)) {
                    continue;
                }
                let from = Address::new(format!("{}/{address}", published_path(&course)));
                let paths = [now.as_ref().unwrap_or(was), was];
                let renamed = self.shown_in(folder, paths[0], archive);
                self.redirect(
                    from,
                    renamed.unwrap_or_else(|| self.substitute(folder, paths, archive)),
                );
            }
        }
    }

    /// For what a course had under either path: its newest version, or else the nearest page above.
    fn substitute(&self, folder: MaterialId, paths: [&String; 2], archive: &Archive) -> MaterialId {
        for edition in archive.editions.versions(folder) {
            if let Some(id) = paths.iter().find_map(|path| self.shown_in(*edition, path, archive)) {
                return archive.editions.newest(id).unwrap_or(id);
            }
        }
        let mut above = folders_above(paths[0]);
        above
            .find_map(|path| self.shown_in(folder, path, archive))
            .unwrap_or(folder)
    }

    fn shown_in(&self, folder: MaterialId, path: &str, archive: &Archive) -> Option<MaterialId> {
        let id = archive.material.at(archive[folder].path.join(path)?.as_str())?;
        self.shown_at(id).map(|_| id)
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
