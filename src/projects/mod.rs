//! What a course's own files say of it. Each generator has a small reader, and all give a [`Project`].

mod project;
mod workbench;

use std::collections::BTreeMap;

pub use project::Project;

use crate::{
    base::{file::SourceFile, path::SourcePath},
    sources::Sources,
};

/// Gives `None` for a file of that name which is not the generator's.
type Reader = fn(&SourceFile, &Sources) -> Option<Project>;

/// Each generator's project file. Where a folder has several, the first counts.
const READERS: [(&str, Reader); 1] = [("config.yaml", workbench::read)];

/// Under the folder that each arranges. Every course has one, and folders inside it may have their own.
pub struct Projects(BTreeMap<SourcePath, Project>);

impl Projects {
    pub fn find(sources: &Sources) -> Self {
        let mut projects = BTreeMap::new();
        for (name, read) in READERS {
            for source in sources.files().filter(|source| source.path.name() == name) {
                if let Some(project) = sources.folder.text(source).ok().and_then(|file| read(&file, sources)) {
                    projects.entry(source.path.parent()).or_insert(project);
                }
            }
        }
        for course in sources.listed().filter_map(|source| source.path.course_folder()) {
            if !projects.contains_key(course) {
                projects.insert(SourcePath::new(course), Project::bare(SourcePath::new(course)));
            }
        }
        Self(projects)
    }

    pub fn at(&self, folder: &SourcePath) -> Option<&Project> {
        self.0.get(folder)
    }
}
