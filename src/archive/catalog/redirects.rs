//! The `redirects` of the site and of its courses.

use super::{FileTree, MaterialId, MaterialKind, Move};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        file::Located,
        path::{CONTENT, SourcePath},
    },
    formats::{code::Language, decks::DeckFormat},
};

/// Paths and addresses start from `start`: a course's folder, or else `content`.
pub fn moves(
    table: &[(Located, Located)],
    start: &SourcePath,
    tree: &FileTree,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Move> {
    let mut moves = Vec::new();
    for (old, new) in table {
        let (old_folder, new_folder) = (old.text.strip_suffix("/*"), new.text.strip_suffix("/*"));
        let from = resolve(old_folder.unwrap_or(&old.text), start);
        let Some((from, to)) =
            from.zip(target(new_folder.unwrap_or(&new.text), table, start, tree))
        else {
            let message =
                format!("`{}` cannot lead to `{}`: nothing is published there", old.text, new.text);
            diagnostics
                .push(Diagnostic::warning(Problem::BadRedirect, message).at(old.span.clone()));
            continue;
        };
        let mut pages = vec![(from.clone(), to)];
        if old_folder.is_some() {
            pages.extend(pages_below(to, &from, tree));
        }
        moves.extend(pages.iter().map(|(from, to)| Move {
            from: address_of(from),
            to: *to,
            span: Some(old.span.clone()),
        }));
    }
    moves
}

/// What a path leads to, perhaps by way of other entries of the table.
fn target<'a>(
    mut written: &'a str,
    table: &'a [(Located, Located)],
    start: &SourcePath,
    tree: &FileTree,
) -> Option<MaterialId> {
    for _ in table {
        let path = resolve(written, start)?;
        let page = SourcePath::new(
            path.as_str()
                .trim_end_matches("/index.html")
                .trim_end_matches(".html"),
        );
        if let Some(found) = tree.meant_by(&path).or_else(|| tree.meant_by(&page)) {
            return Some(found);
        }
        let is_old = |old: &Located| {
            resolve(&old.text, start).is_some_and(|old| address_of(&old) == address_of(&path))
        };
        written = &table.iter().find(|(old, _)| is_old(old))?.1.text;
    }
    None
}

/// In a course, a path that starts with `/courses/` is an address from the site's root.
fn resolve(written: &str, start: &SourcePath) -> Option<SourcePath> {
    let content = SourcePath::new(CONTENT);
    let path = match written.strip_prefix("content/") {
        Some(rest) if *start == content => content.join(rest),
        _ if written.starts_with("/courses/") => content.join(written),
        _ => start.join(written),
    };
    path.filter(|path| *path == content || path.below(CONTENT).is_some())
}

/// Each page below a folder, with the path that it would have below another.
fn pages_below(
    folder: MaterialId,
    old: &SourcePath,
    tree: &FileTree,
) -> Vec<(SourcePath, MaterialId)> {
    let has_page = |id: &MaterialId| {
        tree[*id].may_have_page()
            || matches!(tree[*id].kind, MaterialKind::Folder | MaterialKind::Source)
    };
    let pages = tree.subtree(folder).skip(1).filter(has_page);
    pages
        .filter_map(|id| Some((old.join(tree[id].path.below(tree[folder].path.as_str())?)?, id)))
        .collect()
}

/// Where the page of a file stood. Anything else is an address already.
fn address_of(path: &SourcePath) -> String {
    let is_shown = DeckFormat::of_extension(path.extension()).is_some()
        || (Language::of_file(path).is_some() && !path.is_deck());
    let page = if path.is_note() { path.page() } else { path.clone() };
    let address = page.below(CONTENT).unwrap_or_default();
    if is_shown && !path.is_note() { format!("{address}.html") } else { address.to_owned() }
}
