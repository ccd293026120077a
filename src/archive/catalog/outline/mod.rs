//! Each course's list of lessons: a tree of titles and targets, apart from the tree of files.

mod chapter;
mod exercises;
mod folders;
mod toc;

use std::ops::Index;

pub use chapter::Placement;
use chapter::{Arranger, Chapter};
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{
    courses::{self, Course},
    material::{MaterialId, MaterialKind},
    order::Ranks,
    pairs::Pairs,
    tree::FileTree,
};
use crate::{
    archive::catalog::Material,
    base::{
        decision::{Decision, Origin},
        diagnostic::{Diagnostic, in_parallel},
        role::Role,
    },
    courses::{contents::Contents, notes::OVERRIDE},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryId(usize);

/// The entries of all courses in reading order. The topmost ones are the courses themselves, and
/// their named editions.
#[derive(Default)]
pub struct Outline {
    entries: Vec<Entry>,
    by_target: HashMap<MaterialId, EntryId>,
    /// For each folder that holds entries and is none itself, the outermost of them.
    held_by: HashMap<MaterialId, Vec<EntryId>>,
    /// For each lesson that Next leads through, the one before it and the one after.
    neighbours: HashMap<MaterialId, [Option<MaterialId>; 2]>,
}

pub struct Entry {
    /// The heading of its page.
    pub title: Decision<String>,
    /// What lists call it.
    pub label: String,
    /// `None` for a part, which has no page.
    pub target: Option<MaterialId>,
    pub placement: Decision<Placement>,
    /// Whether it has text of its own that a learner reads as part of the course.
    pub is_lesson: bool,
    pub role: Decision<Role>,
    pub parent: Option<EntryId>,
    /// Its place among its parent's children.
    pub position: usize,
    pub children: Vec<EntryId>,
    /// Where the entries below it end.
    end: usize,
}

impl Outline {
    pub(super) fn new(
        courses: &[Course],
        contents: &Contents,
        tree: &FileTree,
        pairs: &Pairs,
        ranks: &Ranks,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let folders = courses
            .iter()
            .flat_map(|course| course.folders().map(move |folder| (course, folder)));
        let arranged = in_parallel(folders, diagnostics, |(course, folder), diagnostics| {
            let path = &tree[folder].path;
            let own_title = path
                .as_edition()
                .and_then(|_| courses::title_at(path, tree, contents));
            let title = own_title.unwrap_or_else(|| course.title.clone());
            let course_title = &title.value;
            let mut arranger =
                Arranger { contents, tree, pairs, ranks, course_title, placed: HashSet::default() };
            let children = arranger.chapters_in(folder, diagnostics);
            let label = path.as_edition().map(|(_, name)| name.to_owned());
            Chapter { title, label, children, ..Chapter::of(folder, tree, Placement::Folders) }
        });
        let mut outline = Self::default();
        for course in arranged {
            let top = outline.add(course, None, 0, tree, ranks);
            outline.link_lessons(top);
        }
        outline
            .entries
            .par_iter_mut()
            .for_each(|entry| entry.mark_if_exercise(tree));
        outline.note_holders(tree);
        outline
    }

    /// The entry that leads to some material. A course's folder has the topmost.
    pub fn entry_of(&self, id: MaterialId) -> Option<EntryId> {
        self.by_target.get(&id).copied()
    }

    /// The entries that the page of some material lists.
    pub fn entries_in(&self, id: MaterialId) -> &[EntryId] {
        match self.entry_of(id) {
            Some(entry) => &self[entry].children,
            None => self.held_by.get(&id).map_or(&[], Vec::as_slice),
        }
    }

    /// The entries that the page of some material lists, and all below them, in reading order.
    pub fn all_in(&self, id: MaterialId) -> impl Iterator<Item = &Entry> {
        self.entries_in(id)
            .iter()
            .flat_map(|entry| &self.entries[entry.0..self[*entry].end])
    }

    /// All the entries below one, in reading order.
    pub fn below(&self, entry: EntryId) -> &[Entry] {
        &self.entries[entry.0 + 1..self[entry].end]
    }

    /// An entry, then each one above it.
    pub fn trail(&self, entry: EntryId) -> impl Iterator<Item = EntryId> {
        std::iter::successors(Some(entry), |entry| self[*entry].parent)
    }

    pub fn is_lesson(&self, id: MaterialId) -> bool {
        self.entry_of(id).is_some_and(|entry| self[entry].is_lesson)
    }

    /// Whether this is the first of its siblings that their table of contents leaves out.
    pub fn starts_leftovers(&self, id: EntryId) -> bool {
        let entry = &self[id];
        let before = entry
            .parent
            .zip(entry.position.checked_sub(1))
            .map(|(parent, position)| self[parent].children[position]);
        entry.is_leftover() && before.is_some_and(|before| !self[before].is_leftover())
    }

    pub fn lesson_count(&self, folder: MaterialId) -> usize {
        self.all_in(folder).filter(|entry| entry.is_lesson).count()
    }

    pub fn previous(&self, lesson: MaterialId) -> Option<MaterialId> {
        self.neighbours.get(&lesson)?[0]
    }

    pub fn next(&self, lesson: MaterialId) -> Option<MaterialId> {
        self.neighbours.get(&lesson)?[1]
    }

    fn add(
        &mut self,
        chapter: Chapter,
        parent: Option<EntryId>,
        position: usize,
        tree: &FileTree,
        ranks: &Ranks,
    ) -> EntryId {
        let Chapter { title, label, target, placement, children } = chapter;
        let id = EntryId(self.entries.len());
        let has_text = |id: MaterialId| {
            tree[id].note.is_some()
                || tree[id].deck.is_some()
                || tree[id].kind == MaterialKind::Source
        };
        let is_stated_page = target.is_some_and(|id| tree[id].is_stated_to_teach() == Some(false));
        let is_lesson = parent.is_some() && target.is_some_and(has_text) && !is_stated_page;
        // The curator's word that something is a lesson puts it on the way that Next takes.
        let is_stated_lesson = target
            .is_some_and(|id| tree[id].role == Origin::Curator.decides(Role::Lesson, OVERRIDE));
        let placement = if is_stated_lesson && placement == Placement::Leftover {
            Placement::Folders
        } else {
            placement
        };

        let label = label.unwrap_or_else(|| title.value.clone());
        let (role, placement) = match target {
            Some(id) => (role_in_outline(&tree[id], placement), ranks.explain(id, placement, tree)),
            None => (title.clone().map(|_| Role::Page), title.clone().map(|_| placement)),
        };
        self.entries.push(Entry {
            title,
            label,
            target,
            placement,
            is_lesson,
            role,
            parent,
            position,
            children: Vec::new(),
            end: 0,
        });
        self.by_target.extend(target.map(|target| (target, id)));
        let children = children
            .into_iter()
            .enumerate()
            .map(|(position, child)| self.add(child, Some(id), position, tree, ranks));
        self.entries[id.0].children = children.collect();
        self.entries[id.0].end = self.entries.len();
        id
    }

    fn link_lessons(&mut self, course: EntryId) {
        let in_sequence = self
            .below(course)
            .iter()
            .filter(|entry| entry.is_lesson && !entry.is_leftover());
        let lessons: Vec<MaterialId> = in_sequence.filter_map(|entry| entry.target).collect();
        for (index, lesson) in lessons.iter().enumerate() {
            let previous = index.checked_sub(1).map(|before| lessons[before]);
            self.neighbours
                .insert(*lesson, [previous, lessons.get(index + 1).copied()]);
        }
    }

    fn note_holders(&mut self, tree: &FileTree) {
        for (index, entry) in self
            .entries
            .iter()
            .enumerate()
            .filter(|(_, entry)| entry.parent.is_some())
        {
            let folders = entry.target.into_iter().flat_map(|target| tree.ancestors(target));
            for folder in folders.take_while(|folder| !self.by_target.contains_key(folder)) {
                let held = self.held_by.entry(folder).or_default();
                if held.last().is_none_or(|outer| self.entries[outer.0].end <= index) {
                    held.push(EntryId(index));
                }
            }
        }
    }
}

impl Entry {
    pub fn is_exercise(&self) -> bool {
        self.role.value == Role::Exercise
    }

    pub fn is_leftover(&self) -> bool {
        self.placement.value == Placement::Leftover
    }

    fn mark_if_exercise(&mut self, tree: &FileTree) {
        if self.is_lesson
            && self.role.origin < Origin::Curator
            && self.role.value != Role::Solution
            && let Some(target) = self.target
            && let Some(reason) = exercises::why_exercise(target, &self.title.value, tree)
        {
            self.role = Origin::Guess.decides(Role::Exercise, reason);
        }
    }
}

/// What a table of contents names is a lesson, whatever its name suggests.
fn role_in_outline(material: &Material, placement: Placement) -> Decision<Role> {
    let own = material.role.clone();
    if placement == Placement::Toc && !own.value.teaches() {
        own.unless_outranked_by(Origin::Authors.decides(Role::Lesson, "the table of contents"))
    } else {
        own
    }
}

impl Index<EntryId> for Outline {
    type Output = Entry;

    fn index(&self, id: EntryId) -> &Entry {
        &self.entries[id.0]
    }
}
