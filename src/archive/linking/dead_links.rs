//! What a path that leads nowhere may have meant.

use super::Linker;
use crate::{
    archive::catalog::MaterialId,
    base::{
        diagnostic::{Diagnostic, Problem, nearest},
        path::SourcePath,
    },
    files::sources::LocalLink,
};

impl Linker<'_> {
    /// The warning for a dead link, and what it means if only its letter case is wrong.
    pub(super) fn dead_link(
        &self,
        link: &LocalLink<'_>,
        from: &SourcePath,
    ) -> (Diagnostic, Option<MaterialId>) {
        let folder = from.parent();
        let readings = || link.readings(from).flatten();
        let in_any_case = |path: SourcePath| {
            let lower = path.as_str().to_lowercase();
            self.archive
                .material
                .named(path.name())
                .find(|(own, _)| own.as_str().to_lowercase() == lower)
        };
        if let Some((path, id)) = readings().find_map(in_any_case) {
            let fault = Diagnostic::warning(
                Problem::WrongCase,
                format!("the link `{}` is in the wrong letter case", link.path),
            );
            return (fault.hint(did_you_mean(path, &folder)), Some(*id));
        }
        let fault = Diagnostic::warning(Problem::DeadLink, format!("dead link `{}`", link.path));
        (self.suggest_file(fault, &readings().next().unwrap_or_default(), &folder), None)
    }

    /// Names a file like `missing` in its folder, or else the nearest one of its name in the
    /// course.
    pub(super) fn suggest_file(
        &self,
        fault: Diagnostic,
        missing: &SourcePath,
        from: &SourcePath,
    ) -> Diagnostic {
        let tree = &self.archive.material;
        let sibling = || {
            let folder = &tree[tree.at(missing.parent().as_str())?];
            let paths = folder
                .children
                .iter()
                .map(|id| &tree[*id].path)
                .chain(folder.note.iter().map(|note| &note.file.path));
            folder
                .path
                .join(nearest(missing.name(), paths.map(SourcePath::name))?)
        };
        let shared = |path: &&SourcePath| {
            path.as_str()
                .bytes()
                .zip(missing.as_str().bytes())
                .take_while(|(a, b)| a == b)
                .count()
        };
        let namesakes = tree
            .named(missing.name())
            .map(|(path, _)| path)
            .filter(|path| path.course_folder() == missing.course_folder());
        match sibling().or_else(|| namesakes.max_by_key(shared).cloned()) {
            Some(path) => fault.hint(did_you_mean(&path, from)),
            None => fault,
        }
    }
}

fn did_you_mean(path: &SourcePath, folder: &SourcePath) -> String {
    format!("did you mean `{}`?", path.relative_to(folder))
}
