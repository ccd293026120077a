//! The licence and citation files that speak for a `--folder` from above it.

use coursebook::base::{
    conventions::housekeeping,
    path::{SourcePath, folders_above},
};

use super::objects::{Kind, TreeEntry};

/// Those of the nearest folder that has any, as if they lay in `folder`, which ends in `/`. Without
/// them the course would appear under the site's licence, and without its authors.
pub fn inherited(entries: &[TreeEntry], folder: &str) -> Vec<TreeEntry> {
    let mut inherited = Vec::new();
    for is_wanted in [housekeeping::is_license, is_citation] {
        let mut candidates = Vec::new();
        for entry in entries.iter().filter(|entry| matches!(entry.kind, Kind::File { .. })) {
            let path = SourcePath::new(&entry.path);
            if is_wanted(&path) {
                candidates.push((path, entry));
            }
        }
        let has_any = |above: &&str| {
            candidates
                .iter()
                .any(|(path, _)| housekeeping::folder_under_terms_of(path).as_str() == *above)
        };
        let nearest = folders_above(folder).find(has_any).unwrap_or_default();
        for (path, entry) in candidates
            .iter()
            .filter(|(path, _)| housekeeping::folder_under_terms_of(path).as_str() == nearest)
        {
            let path =
                format!("{folder}{}", path.as_str()[nearest.len()..].trim_start_matches('/'));
            if entries.iter().all(|other| other.path != path) {
                inherited.push(TreeEntry { path, kind: entry.kind, object: entry.object.clone() });
            }
        }
    }
    inherited
}

fn is_citation(path: &SourcePath) -> bool {
    ["CITATION.cff", ".zenodo.json"].contains(&path.name())
}
