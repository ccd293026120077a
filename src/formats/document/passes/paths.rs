//! Rewrites the paths that a generator does not start from the note's own folder, so that they do.

use crate::{
    base::{html, path::SourcePath},
    formats::{
        dialect::{Input, flat_name},
        document::tree::{Element, Node, walk_mut},
    },
};

pub fn rebase(nodes: &mut [Node<'_>], input: &Input<'_>) {
    walk_mut(nodes, &mut |node| {
        let rebased =
            |target: &str, is_picture| rebased(target, is_picture, node.range.start, input);
        match &mut node.element {
            Element::Link(link) if let Some(new) = rebased(&link.target, false) => {
                link.target = new.into();
            }
            Element::Picture(picture) if let Some(new) = rebased(&picture.target, true) => {
                picture.target = new.into();
            }
            Element::Raw(tag) | Element::RawStart(tag) => {
                for (name, value) in &mut tag.attributes {
                    if (name == "href" || name == "src")
                        && let Some(new) = rebased(value, name == "src")
                    {
                        *value = new;
                    }
                }
            }
            _ => {}
        }
    });
}

fn rebased(target: &str, is_picture: bool, offset: usize, input: &Input<'_>) -> Option<String> {
    let (path, suffix) = target.split_at(target.find(['#', '?']).unwrap_or(target.len()));
    if path.is_empty() || path.starts_with('/') || html::scheme(target).is_some() {
        return None;
    }
    let file = match input.own_paths_at(offset) {
        Some((folder, own)) if own.cover(path, is_picture) => folder.join(path)?,
        _ => in_flat_site(path, input)?,
    };
    Some(file.relative_to(&input.file.path.parent()) + suffix)
}

/// Of several files that are published under one name, the one beside the note is meant.
fn in_flat_site(path: &str, input: &Input<'_>) -> Option<SourcePath> {
    let site = &input.dialect.setup().flat_site;
    site.get(input.file.path.stem())
        .filter(|pages| pages.contains(&input.file.path))?;
    let files = site.get(flat_name(path.trim_start_matches(['.', '/'])))?;
    let meant = input.file.path.parent().join(path)?;
    let beside = files
        .iter()
        .find(|file| flat_name(file.as_str()) == flat_name(meant.as_str()));
    files.first().filter(|_| beside.is_none()).cloned()
}
