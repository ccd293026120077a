//! An edition on its own page, and editions in lists.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Viewer, dates::When, links::Link, record::Run};
use crate::archive::catalog::{Edition, EditionId, MaterialId};

views! {
    pub struct EditionView<'a> {
        when: When,
        run: Option<Run<'a>>,
        /// The edition before, since which these lessons were added, changed and dropped.
        before: Option<Link<'a>>,
        added: Vec<Link<'a>>,
        changed: Vec<Link<'a>>,
        dropped: Vec<Link<'a>>,
    }

    pub struct ListedEdition<'a> {
        title: &'a str,
        href: Option<String>,
        course: Option<&'a str>,
        when: When,
        /// In a list of series, the editions before this one, titled with their dates.
        earlier: Vec<Link<'a>>,
    }
}

impl<'a> Viewer<'a> {
    /// `None` for a folder that is no edition itself.
    pub fn edition(self, folder: MaterialId) -> Option<EditionView<'a>> {
        let archive = &self.book.archive;
        let id = archive.edition_at(folder)?;
        let Edition { date, run, changes, .. } = &archive[id];
        let changes = changes.as_ref();
        Some(EditionView {
            when: self.when(*date, None),
            run: run.map(|run| self.run(run)),
            before: changes.and_then(|_| {
                self.material_link(archive.editions.all[id.0.checked_sub(1)?].folder)
            }),
            added: self.material_links(changes.map_or(&[], |changes| &changes.added)),
            changed: self.material_links(changes.map_or(&[], |changes| &changes.changed)),
            dropped: self.material_links(changes.map_or(&[], |changes| &changes.dropped)),
        })
    }

    /// A link to some material, titled with the date of its edition.
    pub fn dated_link(self, id: MaterialId) -> Option<Link<'a>> {
        let archive = &self.book.archive;
        let title = self.when(archive[archive.editions.of(id)?].date, None).text.into();
        Some(Link { title, href: self.material_href(id) })
    }

    pub fn listed_edition(self, id: EditionId) -> ListedEdition<'a> {
        let archive = &self.book.archive;
        let (edition, title) = (&archive[id], archive.title_of(archive[id].folder));
        ListedEdition {
            title,
            href: self.material_href(edition.folder),
            course: archive
                .course_of(edition.folder)
                .map(|course| &*archive[course].title.value)
                .filter(|course| *course != title),
            when: self.when(edition.date, None),
            earlier: Vec::new(),
        }
    }

    /// The newest edition of each series among this material, the latest first.
    pub fn series(self, material: &[MaterialId]) -> Vec<ListedEdition<'a>> {
        let archive = &self.book.archive;
        let editions = material.iter().filter_map(|id| archive.edition_at(*id));
        let series = editions.map(|id| &archive[id].series);
        let newest: BTreeMap<_, _> = series
            .map(|all| ((Reverse(archive.editions.all[all.end - 1].date), all.start), all.end - 1))
            .collect();
        let listed = |((_, first), last): ((_, usize), usize)| {
            let earlier = archive.editions.all[first..last]
                .iter()
                .rev()
                .filter_map(|it| self.dated_link(it.folder));
            ListedEdition { earlier: earlier.collect(), ..self.listed_edition(EditionId(last)) }
        };
        newest.into_iter().map(listed).collect()
    }
}
