//! The files of a course together with those of its named editions.

use super::{Source, Sources};
use crate::base::path::SourcePath;

impl Sources {
    /// The folders `NAME@EDITION` of the course at `NAME`.
    pub fn editions_of(&self, course: &SourcePath) -> Vec<SourcePath> {
        let mut folders: Vec<&str> = self
            .starting_with(format!("{course}@"))
            .filter_map(|source| source.path.course_folder())
            .collect();
        folders.dedup();
        folders.into_iter().map(SourcePath::new).collect()
    }

    /// What is listed below a course's folder, and below those of its editions.
    pub fn within_any_version(
        &self,
        course: &SourcePath,
    ) -> impl Iterator<Item = &Source> + Clone + use<'_> {
        let all = self
            .starting_with(format!("{course}/"))
            .chain(self.starting_with(format!("{course}@")));
        all.filter(|source| source.path.course_folder().is_some())
    }

    pub(super) fn starting_with(&self, start: String) -> impl Iterator<Item = &Source> + Clone {
        let first = self
            .listed
            .partition_point(|source| source.path.as_str() < start.as_str());
        self.listed[first..]
            .iter()
            .take_while(move |source| source.path.as_str().starts_with(&start))
    }
}
