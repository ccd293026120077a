//! The list of lessons on the page of a course or a folder.

use super::{Viewer, deck::DeckView, links::LinkView, shortened};
use crate::archive::catalog::{EntryId, MaterialId, MaterialKind};

/// A folder's page lists all its entries, and as many levels below them as keep the list within
/// this.
const MAX_UNFOLDED_LESSONS: usize = 250;

views! {
    #[derive(Default)]
    pub struct ListedLesson<'a> {
        title: &'a str,
        href: Option<String>,
        depth: usize,
        is_exercise: bool,
        summary: Option<String>,
        duration: Option<&'a str>,
        /// The extension of slides.
        format: Option<String>,
        deck: Option<DeckView>,
        /// How many lessons a folder holds.
        lessons: usize,
    }

}

impl<'a> Viewer<'a> {
    pub fn lessons(self, folder: MaterialId) -> Vec<ListedLesson<'a>> {
        let outline = &self.book.archive.outline;
        let top = outline.entries_in(folder);
        let levels = self.levels_within(top, MAX_UNFOLDED_LESSONS);
        let mut waiting: Vec<(EntryId, usize)> = top.iter().rev().map(|id| (*id, 0)).collect();
        let mut lessons = Vec::new();
        while let Some((id, depth)) = waiting.pop() {
            if outline.starts_leftovers(id) {
                lessons.push(ListedLesson {
                    title: self.words.get("course", "leftovers"),
                    depth,
                    ..ListedLesson::default()
                });
            }
            lessons.push(self.listed_lesson(id, depth));
            // A part has no page on which to list its lessons.
            if depth + 1 < levels || outline[id].target.is_none() {
                waiting.extend(outline[id].children.iter().rev().map(|child| (*child, depth + 1)));
            }
        }
        lessons
    }

    pub fn lesson_count(self, folder: MaterialId) -> usize {
        self.book.archive.outline.lesson_count(folder)
    }

    pub fn start(self, folder: MaterialId) -> Option<LinkView<'a>> {
        self.material_link(self.book.archive.start_of(folder)?)
    }

    /// A link to a lesson, under the name that lists give it.
    pub fn lesson_link(self, id: MaterialId) -> Option<LinkView<'a>> {
        Some(self.entry_link(self.book.archive.outline.entry_of(id)?))
    }

    pub fn entry_link(self, id: EntryId) -> LinkView<'a> {
        let entry = &self.book.archive.outline[id];
        LinkView {
            title: entry.label.as_str().into(),
            href: entry.target.and_then(|target| self.material_href(target)),
        }
    }

    /// How many levels, from these entries down, hold at most so many entries together:
    /// `usize::MAX` if all do.
    pub fn levels_within(self, top: &[EntryId], most: usize) -> usize {
        let outline = &self.book.archive.outline;
        let mut level: Vec<EntryId> = top.iter().copied().take(most + 1).collect();
        let (mut levels, mut entries) = (0, 0);
        while !level.is_empty() {
            entries += level.len();
            if entries > most {
                return levels;
            }
            levels += 1;
            level = level
                .iter()
                .flat_map(|id| &outline[*id].children)
                .copied()
                .take(most + 1)
                .collect();
        }
        usize::MAX
    }

    fn listed_lesson(self, id: EntryId, depth: usize) -> ListedLesson<'a> {
        let archive = &self.book.archive;
        let entry = &archive.outline[id];
        let material = entry.target.map(|target| &archive[target]);

        let slides = material.filter(|material| material.kind == MaterialKind::Slides);
        ListedLesson {
            title: &entry.label,
            href: entry.target.and_then(|target| self.material_href(target)),
            depth,
            is_exercise: entry.is_exercise(),
            summary: material
                .filter(|_| depth == 0)
                .and_then(|material| material.summary())
                .map(shortened),
            duration: material.and_then(|material| material.front()?.page.duration.as_deref()),
            format: slides.map(|slides| slides.path.extension().to_uppercase()),
            deck: entry
                .target
                .and_then(|id| Some(self.deck(id, archive[id].deck.as_ref()?))),
            lessons: archive
                .outline
                .below(id)
                .iter()
                .filter(|entry| entry.is_lesson)
                .count(),
        }
    }
}
