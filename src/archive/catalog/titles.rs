//! Finds the true title of a lesson whose first heading only names its course or its series.

use foldhash::{HashMap, HashSet};

use super::{FileTree, Material, MaterialId};
use crate::base::decision::{Decision, Origin};
use crate::formats::document::Heading;

/// The notes whose heading is that of a folder above them or of another lesson beside them, each
/// with the one heading that stands below that.
pub fn of_their_own(tree: &FileTree) -> Vec<(MaterialId, Decision<String>)> {
    // The forms of one lesson have one name, and count once.
    let mut bearers: HashMap<(Option<MaterialId>, &str), HashSet<&str>> = HashMap::default();
    for (_, material) in tree.iter() {
        if let Some(title) = material.own_title() {
            bearers
                .entry((material.parent, title))
                .or_default()
                .insert(material.stem());
        }
    }
    let mut found = Vec::new();
    for (id, material) in tree
        .iter()
        .filter(|(_, material)| material.path.course_folder().is_some())
    {
        let Some((title, subtitle)) = material.own_title().zip(subtitle(material)) else {
            continue;
        };
        let is_shared = bearers[&(material.parent, title)].len() > 1
            || tree.ancestors(id).any(|above| tree[above].own_title() == Some(title));
        if is_shared && material.title.origin == Origin::Authors {
            found.push((id, Origin::Authors.decides(subtitle.to_owned(), "its second heading")));
        }
    }
    found
}

/// The first heading of a note's body, if all others stand below it or it only heads subsections.
fn subtitle(material: &Material) -> Option<&str> {
    let document = &material.note.as_ref()?.document;
    let (first, rest) = document.headings.split_first()?;
    let is_below = |other: &Heading| other.level > first.level;
    let has_no_text = document
        .sections
        .get(1)
        .is_some_and(|own| own.prose.trim().is_empty() && own.code.is_empty());
    (rest.iter().all(is_below) || (has_no_text && is_below(&rest[0]))).then_some(&first.text)
}
