//! Finds the true title of a lesson whose first heading only names its course or its series.

use foldhash::{HashMap, HashSet};

use super::{FileTree, Material, MaterialId};
use crate::{
    base::{
        decision::{Decision, Origin},
        titles::is_stock_heading,
    },
    formats::document::Heading,
};

/// A date, a place and a link may stand between a series' name and the lesson's own.
const MAX_BYTES_BETWEEN: usize = 400;

/// The notes whose heading is that of a folder above them, or of most lessons beside them, each
/// with the heading that follows it.
pub fn of_their_own(tree: &FileTree) -> Vec<(MaterialId, Decision<String>)> {
    // The forms of one lesson have one name, and count once.
    let mut names: HashMap<(Option<MaterialId>, Option<&str>), HashSet<&str>> = HashMap::default();
    for (_, material) in tree.iter().filter(|(_, material)| material.note.is_some()) {
        for title in [None, material.own_title()] {
            names
                .entry((material.parent, title))
                .or_default()
                .insert(material.stem());
        }
    }
    let mut found = Vec::new();
    for (id, material) in tree.iter().filter(|(_, it)| it.path.course_folder().is_some()) {
        let Some((title, subtitle)) = material.own_title().zip(subtitle(material)) else {
            continue;
        };
        let [all, bearers] =
            [None, Some(title)].map(|title| names[&(material.parent, title)].len());
        let is_shared = (bearers > 1 && bearers * 2 > all)
            || tree.ancestors(id).any(|above| tree[above].own_title() == Some(title));
        if is_shared && material.title.origin == Origin::Authors {
            found.push((id, Origin::Authors.decides(subtitle.to_owned(), "its second heading")));
        }
    }
    found
}

/// The heading that opens a note's body, if all others stand below it or it only heads subsections.
fn subtitle(material: &Material) -> Option<&str> {
    let document = &material.note.as_ref()?.document;
    let (first, rest) = document.headings.split_first()?;
    let [before, own, ..] = document.sections.as_slice() else { return None };
    let opens = before.prose.len() <= MAX_BYTES_BETWEEN && before.code.is_empty();
    let is_below = |other: &Heading| other.level > first.level;
    let has_no_text = own.prose.trim().is_empty() && own.code.is_empty();
    let heads_all =
        if has_no_text { rest.first().is_some_and(is_below) } else { rest.iter().all(is_below) };
    (opens && heads_all && !is_stock_heading(&first.text)).then_some(&first.text)
}
