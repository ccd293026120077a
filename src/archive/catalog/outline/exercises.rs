//! Tells exercises from lectures.

use crate::{
    archive::catalog::{
        material::{MaterialId, MaterialKind},
        naming::{Activity, Naming},
        tree::FileTree,
    },
    base::conventions::exercise,
};

/// What marks a lesson as an exercise, if anything does. The first name that says either counts.
pub fn why_exercise(lesson: MaterialId, title: &str, tree: &FileTree) -> Option<&'static str> {
    let material = &tree[lesson];
    let folders = material.path.within_course().unwrap_or_default().rsplit('/').skip(1);
    let own = [(material.stem(), "its name"), (opening_word(title), "its title")];
    for (name, reason) in own.into_iter().chain(folders.map(|name| (name, "its folder's name"))) {
        match Naming::of(name).activity {
            Activity::Unsaid => {}
            activity => return (activity == Activity::Exercise).then_some(reason),
        }
    }
    let has_solution = || lies_with_solution(lesson, tree) || lies_among_tasks(lesson, tree);
    (material.deck.is_none() && has_solution()).then_some("the solution beside it")
}

/// Further into a title, a word for an exercise is more likely its subject.
fn opening_word(title: &str) -> &str {
    let mut words = title.split_whitespace();
    match words.find(|word| word.starts_with(char::is_alphabetic)) {
        // "Practical advice" and "Challenges of scale" are lectures.
        Some(word @ ("Practical" | "Challenges")) if !title.ends_with(word) => "",
        word => word.unwrap_or_default(),
    }
}

/// The lesson is the folder's page or its only note, and the folder holds a solution.
fn lies_with_solution(lesson: MaterialId, tree: &FileTree) -> bool {
    /// A larger folder is more than one exercise.
    const MAX_FILES: usize = 40;
    let Some(folder) = (if tree[lesson].is_folder() { Some(lesson) } else { tree[lesson].parent })
    else {
        return false;
    };
    let children = || tree[folder].children.iter().map(|child| &tree[*child]);
    let is_solution = |name: &str| Naming::of(name).activity == Activity::Solution;
    let others = || {
        children().filter(|child| {
            child.kind == MaterialKind::Lesson && child.stem() != tree[lesson].stem()
        })
    };
    let has_parts = || {
        children()
            .any(|child| child.is_folder() && child.note.is_some() && !is_solution(child.stem()))
    };
    !has_parts()
        && children().len() <= MAX_FILES
        && others().all(|other| is_solution(other.stem()))
        && children().any(|child| is_solution(child.stem()))
}

/// `tasks/` may be a lecture on OpenMP's, unless `solutions/` lies beside it.
fn lies_among_tasks(lesson: MaterialId, tree: &FileTree) -> bool {
    let has_solutions = |folder: MaterialId| {
        tree[folder]
            .children
            .iter()
            .any(|child| Naming::of(tree[*child].stem()).activity == Activity::Solution)
    };
    let mut folders = std::iter::once(lesson)
        .chain(tree.ancestors(lesson))
        .map(|id| &tree[id]);
    folders.any(|folder| {
        exercise::may_be_word(folder.stem()) && folder.parent.is_some_and(has_solutions)
    })
}
