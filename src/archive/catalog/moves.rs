//! The old addresses that are to lead to a lesson or a file.

use std::collections::BTreeSet;

use super::{courses::Course, material::MaterialId, redirects, tree::FileTree};
use crate::{
    Config, Diagnostic,
    base::{
        file::{Located, Span},
        path::{CONTENT, COURSES, SourcePath},
    },
    courses::{
        contents::Contents,
        notes::{Note, Relation},
        projects::Project,
    },
};

pub struct Move {
    /// From the site's root, as it was written or worked out.
    pub from: String,
    pub to: MaterialId,
    /// The setting that asks for it. A move without one gives way in silence.
    pub span: Option<Span>,
}

/// From `redirects`, `aliases`, a project's own redirects and `moved_from`, in that order of rank.
pub fn gather(
    courses: &[Course],
    tree: &FileTree,
    contents: &Contents,
    config: &Config,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Move> {
    let mut moves =
        redirects::moves(&config.redirects, &SourcePath::new(CONTENT), tree, diagnostics);
    for course in courses {
        let start = SourcePath::new(COURSES).child(&course.name);
        moves.extend(redirects::moves(&course.front.course.redirects, &start, tree, diagnostics));
    }
    // The aliases in an edition are those that its course had then.
    for (id, material) in tree.iter().filter(|(_, it)| it.path.in_current_version().is_none()) {
        let aliases = material.front().into_iter().flat_map(|front| &front.page.aliases);
        moves.extend(aliases.map(|alias| Move::new(alias, "", id)));
    }
    let mut of_files = Vec::new();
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
                span: Some(old.span.clone()),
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
        of_files.extend(moves_of_files(&tree[folder].path, old_root, project, tree, contents));
        for source in contents.selection.published_below(&tree[folder].path) {
            let Some((note, to)) =
                contents.library.note(&source.path).zip(tree.at(source.path.as_str()))
            else {
                continue;
            };
            // A README beside an index has lost their folder's address to that.
            let is_outranked = source.path.index_rank().is_some() && !tree[to].is_folder();
            for address in former_addresses(&source.path, note, project) {
                let Move { from, span, .. } = Move::new(old_root, &address, to);
                moves.push(Move { from, to, span: span.filter(|_| !is_outranked) });
            }
        }
    }
    moves.append(&mut of_files);
    moves
}

/// For the decks below a folder, and the files that its notes link to. A picture within a page
/// cannot follow a redirect.
fn moves_of_files(
    folder: &SourcePath,
    old_root: &Located,
    project: &Project,
    tree: &FileTree,
    contents: &Contents,
) -> Vec<Move> {
    let mut files = BTreeSet::new();
    for source in contents.selection.published_below(folder) {
        files.extend(Some(&source.path).filter(|path| path.is_deck()));
        let leads = contents.library.leads_of(&source.path).iter();
        let linked = leads.filter(|lead| lead.relation == Relation::Linked);
        files.extend(linked.map(|lead| &lead.source.path));
    }
    let move_of = |file: &SourcePath| {
        let to = tree.at(file.as_str()).filter(|id| tree[*id].note.is_none())?;
        Some(Move { span: None, ..Move::new(old_root, &project.former_path(file)?, to) })
    };
    files.into_iter().filter_map(move_of).collect()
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
        Self { from, to, span: Some(setting.span.clone()) }
    }
}
