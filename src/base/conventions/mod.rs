//! What courses mean by the names of their files, folders and headings. Each idea has one
//! vocabulary here, which all readers and rules share.

pub mod exercise;
pub mod figure;
pub mod housekeeping;
pub mod solution;
pub mod vendored;

use super::path::{CONTENT, SourcePath};

/// What a file's path suggests. These are guesses, which the curator can overrule.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PathClass {
    pub is_solution: bool,
    pub is_vendored: bool,
    /// It lies in a folder of figures.
    pub is_figure: bool,
    /// It lies in a folder of figures, or among a site's templates and static files.
    pub is_asset: bool,
    pub is_housekeeping: bool,
}

impl PathClass {
    /// Only the part below the course counts, so a course named "numerical-solutions" is none.
    pub fn of(path: &SourcePath) -> Self {
        let outside_content = Some(path.as_str()).filter(|_| path.below(CONTENT).is_none());
        let names = path.within_course().or(outside_content).unwrap_or_default();
        let (folders, _) = names.rsplit_once('/').unwrap_or_default();
        Self {
            is_solution: names.split('/').any(solution::is_name),
            is_vendored: vendored::is_folder(folders),
            is_figure: folders.split('/').any(figure::is_figure_folder),
            is_asset: folders.split('/').any(figure::is_asset_folder),
            is_housekeeping: housekeeping::is_file(path),
        }
    }
}
