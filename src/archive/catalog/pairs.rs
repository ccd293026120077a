//! Material that goes together: the forms of a lesson, and a task with its solution.

use std::{collections::BTreeMap, sync::OnceLock};

use foldhash::HashMap;

use super::{material::MaterialId, tree::FileTree};
use crate::{
    base::{html::Html, path::SourcePath},
    formats::code,
};

#[derive(Default)]
pub struct Pairs {
    twins: HashMap<MaterialId, MaterialId>,
    lessons: HashMap<MaterialId, MaterialId>,
    decks: HashMap<MaterialId, Vec<MaterialId>>,
    /// Found when the first page of a source file is rendered.
    exercises: OnceLock<SolutionPairs>,
}

#[derive(Default)]
struct SolutionPairs {
    tasks: HashMap<MaterialId, Task>,
    solutions: HashMap<MaterialId, MaterialId>,
}

/// What a solution solves.
struct Task {
    id: MaterialId,
    /// Made when the first of the two pages is rendered.
    diff: OnceLock<Option<Html>>,
}

impl Pairs {
    pub(super) fn find(tree: &FileTree) -> Self {
        let mut pairs = Self::default();
        for (folder, _) in tree.iter().filter(|(_, material)| material.is_folder()) {
            pairs.add_twins(tree, folder);
            pairs.add_decks(tree, folder);
        }

        pairs
    }

    /// The same note in another form: the notebook beside a Markdown file, and the other way round.
    pub fn twin(&self, id: MaterialId) -> Option<MaterialId> {
        self.twins.get(&id).copied()
    }

    /// For a deck, the note of the same name, or else the PDF of it. That one stands for both in
    /// the outline.
    pub fn lesson_of(&self, deck: MaterialId) -> Option<MaterialId> {
        self.lessons.get(&deck).copied()
    }

    /// The decks that are other forms of a lesson.
    pub fn decks_of(&self, lesson: MaterialId) -> &[MaterialId] {
        self.decks.get(&lesson).map_or(&[], Vec::as_slice)
    }

    /// For a PowerPoint file, the PDF of it, whose page stands for both.
    pub fn pdf_of(&self, deck: MaterialId, tree: &FileTree) -> Option<MaterialId> {
        let lesson = self.lesson_of(deck)?;
        let mut forms = std::iter::once(lesson).chain(self.decks_of(lesson).iter().copied());
        let is_pdf = |id: &MaterialId| tree[*id].path.has_extension(&["pdf"]);
        let is_read = |id: &MaterialId| tree[*id].read_deck().is_some();
        forms.find(|id| is_pdf(id) && is_read(id)).filter(|_| !is_pdf(&deck))
    }

    /// For a solution, the file that sets its task.
    pub fn task(&self, solution: MaterialId, tree: &FileTree) -> Option<MaterialId> {
        self.exercises(tree).tasks.get(&solution).map(|task| task.id)
    }

    /// What a solution changes in its task.
    pub fn diff(&self, solution: MaterialId, tree: &FileTree) -> Option<&Html> {
        let task = self.exercises(tree).tasks.get(&solution)?;
        let (old, new) = (tree[task.id].code.as_ref()?, tree[solution].code.as_ref()?);
        task.diff
            .get_or_init(|| code::diff(&old.file, &new.file, new.language))
            .as_ref()
    }

    /// A task's first solution.
    pub fn solution(&self, task: MaterialId, tree: &FileTree) -> Option<MaterialId> {
        self.exercises(tree).solutions.get(&task).copied()
    }

    fn exercises(&self, tree: &FileTree) -> &SolutionPairs {
        self.exercises.get_or_init(|| SolutionPairs::find(tree))
    }

    /// `x.ipynb` beside `x.md` is one lesson in two forms, and so is `README.ipynb` beside the
    /// folder's own `README.md`.
    fn add_twins(&mut self, tree: &FileTree, folder: MaterialId) {
        let files = tree[folder]
            .children
            .iter()
            .copied()
            .filter(|id| !tree[*id].is_folder());
        let notes = std::iter::once(folder)
            .chain(files)
            .filter_map(|id| Some((&tree[id].note.as_ref()?.file.path, id)));
        let (notebooks, texts): (Vec<_>, Vec<_>) = notes.partition(|(path, _)| path.is_notebook());
        if notebooks.is_empty() {
            return;
        }
        let key = |path: &SourcePath| path.without_extension().as_str().to_lowercase();
        let texts: HashMap<String, MaterialId> =
            texts.into_iter().map(|(path, id)| (key(path), id)).collect();
        for (path, notebook) in notebooks {
            if let Some(&text) = texts.get(&key(path)) {
                self.twins.extend([(notebook, text), (text, notebook)]);
            }
        }
    }

    fn add_decks(&mut self, tree: &FileTree, folder: MaterialId) {
        let children = || tree[folder].children.iter().copied();
        let mut decks: Vec<MaterialId> = children().filter(|id| tree[*id].deck.is_some()).collect();
        if decks.is_empty() {
            return;
        }
        // Of all that has one name, the first here is the lesson.
        let mut notes: Vec<MaterialId> = children()
            .chain([folder])
            .filter(|id| tree[*id].note.is_some())
            .collect();
        notes.sort_by_key(|id| (tree[*id].is_folder(), tree[*id].path.is_notebook()));
        decks.sort_by_key(|id| !tree[*id].path.has_extension(&["pdf"]));
        let names = notes.iter().chain(&decks).map(|id| (tree[*id].stem(), *id));
        let index = tree[folder].note.iter().map(|note| (note.file.path.stem(), folder));
        let mut lessons: HashMap<String, MaterialId> = HashMap::default();
        for (name, id) in index.chain(names) {
            lessons.entry(name.to_lowercase()).or_insert(id);
        }
        for deck in decks {
            let lesson = lessons[&tree[deck].stem().to_lowercase()];
            if lesson != deck {
                self.lessons.insert(deck, lesson);
                self.decks.entry(lesson).or_default().push(deck);
            }
        }
    }
}

impl SolutionPairs {
    fn find(tree: &FileTree) -> Self {
        let mut exercises = Self::default();
        let mut by_course: BTreeMap<Option<&str>, Vec<SourcePath>> = BTreeMap::new();
        for (_, source) in tree.iter().filter(|(_, material)| material.code.is_some()) {
            by_course
                .entry(source.path.course_folder())
                .or_default()
                .push(source.path.clone());
        }
        for (task, solution) in by_course.values().flat_map(|paths| code::solution_pairs(paths)) {
            if let (Some(task), Some(solution)) =
                (tree.at(task.as_str()), tree.at(solution.as_str()))
            {
                exercises
                    .tasks
                    .insert(solution, Task { id: task, diff: OnceLock::new() });
                exercises.solutions.entry(task).or_insert(solution);
            }
        }
        exercises
    }
}
