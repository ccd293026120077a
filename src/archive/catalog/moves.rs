//! The old addresses that are to lead to a lesson.

use super::{courses::Course, material::MaterialId, tree::FileTree};
use crate::{
    base::{
        file::{Located, Span},
        path::{CONTENT, SourcePath},
    },
    courses::{contents::Contents, notes::Note, projects::Project},
};

pub struct Move {
    /// From the site's root, as it was written or worked out.
    pub from: String,
    pub to: MaterialId,
    /// The setting that asks for it.
    pub span: Span,
}

/// From `aliases`, from a project's own redirects, and from `moved_from`.
pub fn gather(courses: &[Course], tree: &FileTree, contents: &Contents) -> Vec<Move> {
    let notes = tree
        .iter()
        .filter_map(|(id, material)| Some((id, material.note.as_deref()?)));
    let aliases = notes.flat_map(|(id, note)| {
        note.front
            .page
            .aliases
            .iter()
            .map(move |alias| Move::new(alias, "", id))
    });
    let mut moves: Vec<Move> = aliases.collect();
    for course in courses {
        let Some((folder, project)) = course
            .folder
            .and_then(|id| Some((id, contents.projects.at(&tree[id].path)?)))
        else {
            continue;
        };
        let old_root = course.front.course.moved_from.as_ref();
        for (old, new) in &project.redirects {
            let Some((old_note, to)) = project.root.join(&old.text).zip(tree.meant_by(new)) else {
                continue;
            };
            let page = old_note.page();
            moves.extend(page.below(CONTENT).map(|from| Move {
                from: format!("{from}/"),
                to,
                span: old.span.clone(),
            }));
            let former = project.former_addresses(&old_note, &Default::default());
            moves.extend(
                old_root.iter().flat_map(|root| {
                    former.iter().map(move |address| Move::new(root, address, to))
                }),
            );
        }
        let Some(old_root) = old_root else { continue };
        moves.push(Move::new(old_root, "/", folder));
        for source in contents.selection.published_below(&tree[folder].path) {
            let Some((note, to)) =
                contents.library.note(&source.path).zip(tree.at(source.path.as_str()))
            else {
                continue;
            };
            moves.extend(
                former_addresses(&source.path, note, project)
                    .iter()
                    .map(|address| Move::new(old_root, address, to)),
            );
        }
    }
    moves
}

/// Where a note was published, aliases included, from the root of its old site.
fn former_addresses(path: &SourcePath, note: &Note, project: &Project) -> Vec<String> {
    let aliases = note
        .front
        .page
        .aliases
        .iter()
        .map(|alias| alias.text.clone())
        .filter(|alias| !alias.contains(['#', ':']) && !alias.contains(".."));
    project
        .former_addresses(path, &note.front.page.extra)
        .into_iter()
        .chain(aliases)
        .collect()
}

impl Move {
    fn new(setting: &Located, rest: &str, to: MaterialId) -> Self {
        let from =
            if rest.is_empty() { setting.text.clone() } else { format!("{}/{rest}", setting.text) };
        Self { from, to, span: setting.span.clone() }
    }
}
