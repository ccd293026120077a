//! Tells exercises from lectures.

use crate::{
    archive::catalog::{
        material::{MaterialId, MaterialKind},
        naming::{Naming, Role},
        tree::FileTree,
    },
    base::conventions::exercise,
};

/// By its name or title, by the nearest folder whose name says either, or by a solution that lies with it.
pub fn is_exercise(lesson: MaterialId, title: &str, tree: &FileTree) -> bool {
    let role = |name: &str| Some(Naming::of(name).role).filter(|role| *role != Role::Unsaid);
    let folders = tree[lesson]
        .path
        .within_course()
        .into_iter()
        .flat_map(|path| path.rsplit('/').skip(1));
    // Further into a title, such a word is more likely its subject.
    let opening = title
        .split_whitespace()
        .find(|word| word.starts_with(char::is_alphabetic))
        .unwrap_or_default();
    // "Practical advice" and "Challenges of scale" are lectures.
    let opening = if ["Practical", "Challenges"].contains(&opening) && !title.ends_with(opening) {
        ""
    } else {
        opening
    };
    let said = [tree[lesson].stem(), opening]
        .into_iter()
        .chain(folders)
        .find_map(role);
    said.map_or_else(
        || {
            tree[lesson].deck.is_none()
                && (lies_with_solution(lesson, tree) || lies_among_tasks(lesson, tree))
        },
        |role| role == Role::Exercise,
    )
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
    let is_solution = |name: &str| Naming::of(name).role == Role::Solution;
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
            .any(|child| Naming::of(tree[*child].stem()).role == Role::Solution)
    };
    let mut folders = std::iter::once(lesson)
        .chain(tree.ancestors(lesson))
        .map(|id| &tree[id]);
    folders.any(|folder| {
        exercise::may_be_word(folder.stem()) && folder.parent.is_some_and(has_solutions)
    })
}
