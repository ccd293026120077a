//! Where a page stands in its course: the sidebar and the breadcrumbs.

use std::borrow::Cow;

use tera::Value;

use super::{Viewer, links::LinkView};
use crate::archive::{
    catalog::{EntryId, MaterialId, Placement},
    routes::Page,
};

/// The most entries of one folder that the sidebar shows. A course with no more than this in all is
/// shown unfolded.
const SIDEBAR_WINDOW: usize = 40;
/// The same, for the folders further up.
const OUTER_WINDOW: usize = 20;

views! {
    pub struct Sidebar<'a> {
        course: LinkView<'a>,
        /// Inside an edition, the rows are that edition's alone.
        edition: Option<LinkView<'a>>,
        rows: Vec<SidebarRow<'a>>,
    }

    struct SidebarRow<'a> {
        title: Cow<'a, str>,
        href: Option<String>,
        depth: usize,
        is_exercise: bool,
        state: Option<RowState>,
    }
}

#[derive(Clone, Copy)]
enum RowState {
    Current,
    Open,
    /// It has entries that are not shown.
    Folder,
    /// The link that stands for entries which are left out.
    More,
}

/// The rows of one sidebar, as they are gathered.
struct Rows<'a> {
    viewer: Viewer<'a>,
    current: Option<EntryId>,
    is_unfolded: bool,
    rows: Vec<SidebarRow<'a>>,
}

impl<'a> Viewer<'a> {
    /// The course's lessons around `id`. `None` outside a course, and in one without lessons.
    pub fn sidebar(self, id: MaterialId) -> Option<Sidebar<'a>> {
        let (archive, outline) = (&self.book.archive, &self.book.archive.outline);
        let course = archive.course_of(id)?;
        let current = outline
            .entry_of(id)
            .or_else(|| outline.entry_of(archive.pairs.twin(id)?));
        let stand_in = |id: MaterialId| {
            outline
                .entry_of(id)
                .or_else(|| outline.entries_in(id).first().copied())
        };
        let nearest = current.or_else(|| {
            std::iter::once(id)
                .chain(archive.material.ancestors(id))
                .find_map(stand_in)
        })?;
        let mut trail: Vec<EntryId> = outline.trail(nearest).collect();
        trail.reverse();

        let edition = archive
            .editions
            .of(id)
            .map(|edition| &archive[edition])
            .filter(|edition| edition.series.len() > 1 || !edition.is_dated_folder())
            .and_then(|edition| outline.entry_of(edition.folder));
        let start = trail
            .iter()
            .position(|entry| Some(*entry) == edition && !outline[*entry].children.is_empty());
        let of_course = archive[course].folder.and_then(|folder| outline.entry_of(folder));
        let edition = edition.filter(|_| start.is_some() && edition != of_course);
        let (&top, trail) = trail[start.unwrap_or(0)..].split_first()?;
        let entries = Some(&outline[top].children).filter(|entries| !entries.is_empty())?;
        let is_unfolded = self.levels_within(entries, SIDEBAR_WINDOW) == usize::MAX;
        let mut rows = Rows { viewer: self, current, is_unfolded, rows: Vec::new() };
        // A course that is all in one folder shows what that holds.
        rows.add(top, if trail.is_empty() && entries.len() == 1 { entries } else { trail }, 0);
        Some(Sidebar {
            course: self.course_link(course),
            edition: edition.map(|it| self.entry_link(it)),
            rows: rows.rows,
        })
    }

    /// From the outermost folder that has a page, down to the folder or part that holds `id`.
    pub fn breadcrumbs(self, id: MaterialId) -> Vec<LinkView<'a>> {
        let (archive, outline) = (&self.book.archive, &self.book.archive.outline);
        let (mut crumbs, mut at) = (Vec::new(), id);
        loop {
            // What a table of contents placed stands below its parts, wherever its file lies.
            let mut above = outline
                .entry_of(at)
                .filter(|entry| outline[*entry].placement.value == Placement::Toc)
                .and_then(|entry| outline[entry].parent);
            while let Some(part) = above.filter(|entry| outline[*entry].target.is_none()) {
                crumbs.push(self.entry_link(part));
                above = outline[part].parent;
            }
            if archive[at].path.as_edition().is_some() {
                crumbs.extend(archive.course_of(at).map(|course| self.course_link(course)));
            }
            let Some(next) = above.map_or(archive[at].parent, |entry| outline[entry].target) else {
                break;
            };
            crumbs.extend(match self.book.routes.page_of(next) {
                None | Some(Page::Home) => None,
                Some(Page::Courses) => {
                    Some(self.link(self.words.get("section", "courses"), Some(Page::Courses)))
                }
                Some(_) => self.lesson_link(next).or_else(|| self.material_link(next)),
            });
            at = next;
        }
        crumbs.reverse();
        crumbs
    }
}

impl Rows<'_> {
    /// `trail` leads from a child of `parent` down to the entry that is nearest to the page.
    fn add(&mut self, parent: EntryId, trail: &[EntryId], depth: usize) {
        let outline = &self.viewer.book.archive.outline;
        let entries = &outline[parent].children;
        let size = if trail.len() > 1 && !self.is_unfolded { OUTER_WINDOW } else { SIDEBAR_WINDOW };
        let middle = trail.first().map_or(0, |entry| outline[*entry].position);
        let start = middle
            .saturating_sub(size / 2)
            .min(entries.len().saturating_sub(size));
        let end = entries.len().min(start + size);
        self.add_more("earlier", start, parent, depth);
        for &id in &entries[start..end] {
            if outline.starts_leftovers(id) {
                let title = self.viewer.words.get("course", "leftovers").into();
                self.rows.push(SidebarRow {
                    title,
                    href: None,
                    depth,
                    is_exercise: false,
                    state: None,
                });
            }
            let below = trail
                .split_first()
                .filter(|(entry, _)| **entry == id)
                .map(|(_, below)| below);
            let is_open = self.is_unfolded || below.is_some();
            let state = match outline[id].children.is_empty() {
                _ if Some(id) == self.current => Some(RowState::Current),
                true => None,
                false => Some(if is_open { RowState::Open } else { RowState::Folder }),
            };
            // A closed part is opened by going to its first page.
            let first_page = || {
                outline
                    .below(id)
                    .iter()
                    .find_map(|entry| entry.target)
                    .filter(|_| !is_open)
            };
            let href = outline[id]
                .target
                .or_else(first_page)
                .and_then(|target| self.viewer.material_href(target));
            self.rows.push(SidebarRow {
                title: outline[id].label.as_str().into(),
                href,
                depth,
                is_exercise: outline[id].is_exercise(),
                state,
            });
            if is_open {
                self.add(id, below.unwrap_or_default(), depth + 1);
            }
        }
        self.add_more("later", entries.len() - end, parent, depth);
    }

    fn add_more(&mut self, word: &str, count: usize, parent: EntryId, depth: usize) {
        if count == 0 {
            return;
        }
        let (viewer, outline) = (self.viewer, &self.viewer.book.archive.outline);
        let title = viewer
            .words
            .get("course", word)
            .replace("{n}", &count.to_string())
            .into();
        let page = outline
            .trail(parent)
            .find_map(|entry| viewer.material_href(outline[entry].target?));
        self.rows.push(SidebarRow {
            title,
            href: page.map(|href| href + "#Lessons"),
            depth,
            is_exercise: false,
            state: Some(RowState::More),
        });
    }
}

impl From<RowState> for Value {
    fn from(state: RowState) -> Self {
        Self::from(match state {
            RowState::Current => "current",
            RowState::Open => "open",
            RowState::Folder => "folder",
            RowState::More => "more",
        })
    }
}
