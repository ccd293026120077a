//! An edition on its own page, editions in lists, and the versions of a lesson.

use std::cmp::Reverse;

use super::{Viewer, dates::When, links::LinkView, record::Run};
use crate::archive::{
    catalog::{CourseId, Edition, EditionId, EditionKind, MaterialId},
    routes::{Page, Target},
};

views! {
    pub struct EditionView<'a> {
        /// The part after the `@` of a named edition.
        name: Option<&'a str>,
        when: Option<When>,
        run: Option<Run<'a>>,
        /// The edition before, since which these lessons were added, changed and dropped.
        before: Option<LinkView<'a>>,
        added: Vec<LinkView<'a>>,
        /// Each leads to what has changed.
        changed: Vec<LinkView<'a>>,
        dropped: Vec<LinkView<'a>>,
    }

    pub struct ListedEdition<'a> {
        title: &'a str,
        href: Option<String>,
        name: Option<&'a str>,
        course: Option<&'a str>,
        when: Option<When>,
        lessons: usize,
        /// How many lessons are new since the edition before, and how many have changed.
        added: usize,
        changed: usize,
        /// In a list of series, the editions before this one, titled with their dates.
        earlier: Vec<LinkView<'a>>,
    }

    /// One of a lesson's versions, titled with its edition.
    pub struct VersionView<'a> {
        link: LinkView<'a>,
        is_shown: bool,
    }
}

impl<'a> Viewer<'a> {
    /// `None` for a folder that is no edition itself.
    pub fn edition(self, folder: MaterialId) -> Option<EditionView<'a>> {
        let archive = &self.book.archive;
        let id = archive.edition_at(folder)?;
        let (edition, changes) = (&archive[id], archive[id].changes.as_ref());
        let changed = changes.iter().flat_map(|changes| &changes.changed);
        Some(EditionView {
            name: name_of(edition),
            when: edition.date().map(|date| self.when(date, None)),
            run: edition.run.map(|run| self.run(run)),
            before: changes.and_then(|_| self.edition_link(EditionId(id.0 - 1))),
            added: self.material_links(changes.map_or(&[], |changes| &changes.added)),
            changed: changed.filter_map(|(lesson, _)| self.changed_link(*lesson)).collect(),
            dropped: self.material_links(changes.map_or(&[], |changes| &changes.dropped)),
        })
    }

    /// The newest first. Empty if there is only one.
    pub fn versions(self, id: MaterialId) -> Vec<VersionView<'a>> {
        let all = self.book.archive.editions.versions(id).iter();
        all.filter_map(|version| {
            Some(VersionView { link: self.version_link(*version)?, is_shown: *version == id })
        })
        .collect()
    }

    /// Where a reader of an older page should go: to its newest version, or else, from a named
    /// edition, to the course as it is now.
    pub fn newest(self, id: MaterialId) -> Option<LinkView<'a>> {
        let archive = &self.book.archive;
        let of_edition = || {
            let folder = archive.material.at(archive[id].path.course_folder()?)?;
            archive
                .editions
                .newest(folder)
                .filter(|_| archive[folder].path.as_edition().is_some())
        };
        self.version_link(archive.editions.newest(id).or_else(of_edition)?)
    }

    pub fn changes_href(self, id: MaterialId) -> Option<String> {
        self.href_to(Target::Page(Page::Changes(id)))
    }

    /// A link to some material, titled with its edition.
    pub fn version_link(self, id: MaterialId) -> Option<LinkView<'a>> {
        let edition = &self.book.archive[self.book.archive.editions.of(id)?];
        let date = edition.date().map(|date| self.when(date, None).text);
        let title = match (&edition.kind, date) {
            (EditionKind::Current, _) => self.words.get("edition", "current").into(),
            (EditionKind::Named(name), Some(date)) if *name != date => {
                format!("{name}, {date}").into()
            }
            (EditionKind::Named(name), _) => name.into(),
            (EditionKind::Dated { .. }, date) => date?.into(),
        };
        Some(LinkView { title, href: self.material_href(id) })
    }

    pub fn listed_edition(self, id: EditionId) -> ListedEdition<'a> {
        let archive = &self.book.archive;
        let (edition, title) = (&archive[id], archive.title_of(archive[id].folder));
        let course = archive
            .course_of(edition.folder)
            .map(|course| &*archive[course].title.value);
        ListedEdition {
            title,
            href: self.material_href(edition.folder),
            name: name_of(edition),
            course: course.filter(|course| *course != title),
            when: edition.date().map(|date| self.when(date, None)),
            lessons: self.lesson_count(edition.folder),
            added: edition.changes.as_ref().map_or(0, |changes| changes.added.len()),
            changed: edition.changes.as_ref().map_or(0, |changes| changes.changed.len()),
            earlier: Vec::new(),
        }
    }

    /// The newest first: each named edition, and the last of each series of dated folders.
    pub fn editions_of(self, course: CourseId) -> Vec<ListedEdition<'a>> {
        let archive = &self.book.archive;
        let named = archive[course]
            .editions
            .iter()
            .filter_map(|folder| archive.edition_at(*folder));
        let inside = archive[course]
            .folder
            .into_iter()
            .flat_map(|folder| archive.material.subtree(folder).skip(1));
        let dated = inside
            .filter_map(|id| archive.edition_at(id))
            .filter(|id| self.ends_series_of_lessons(*id));
        let mut all: Vec<EditionId> = named.chain(dated).collect();
        all.sort_by_key(|id| Reverse((archive[*id].date(), *id)));
        all.into_iter()
            .map(|id| ListedEdition { earlier: self.earlier(id), ..self.listed_edition(id) })
            .collect()
    }

    fn ends_series_of_lessons(self, id: EditionId) -> bool {
        let (all, series) = (&self.book.archive.editions.all, &self.book.archive[id].series);
        id.0 + 1 == series.end && all[series.clone()].iter().any(|edition| edition.has_lessons)
    }

    fn earlier(self, id: EditionId) -> Vec<LinkView<'a>> {
        let archive = &self.book.archive;
        let earlier = archive.editions.all[archive[id].series.start..id.0].iter().rev();
        earlier
            .filter(|edition| edition.is_dated_folder())
            .filter_map(|edition| self.version_link(edition.folder))
            .collect()
    }

    fn edition_link(self, id: EditionId) -> Option<LinkView<'a>> {
        let edition = &self.book.archive[id];
        if edition.is_dated_folder() {
            self.material_link(edition.folder)
        } else {
            self.version_link(edition.folder)
        }
    }

    fn changed_link(self, lesson: MaterialId) -> Option<LinkView<'a>> {
        let link = self.material_link(lesson)?;
        Some(LinkView { href: self.changes_href(lesson).or(link.href), ..link })
    }
}

fn name_of(edition: &Edition) -> Option<&str> {
    match &edition.kind {
        EditionKind::Named(name) => Some(name),
        EditionKind::Current | EditionKind::Dated { .. } => None,
    }
}
