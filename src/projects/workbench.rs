//! The `config.yaml` of a lesson in the Carpentries Workbench.

use super::project::Project;
use crate::{
    base::{
        file::{Located, SourceFile},
        titles,
        toc::{TocItem, TocTarget},
    },
    settings::Settings,
    sources::Sources,
};

pub fn read(file: &SourceFile, _: &Sources) -> Option<Project> {
    let mut unreported = Vec::new();
    let mut settings = Settings::of_file(file, &mut unreported).ok()?;
    settings.peek("episodes")?;
    let mut toc = Vec::new();
    for part in ["episodes", "learners", "instructors", "profiles"] {
        let in_part = |name: Located| Located { text: format!("{part}/{}", name.text), ..name };
        let mut pages: Vec<TocItem> =
            settings.list(part).into_iter().map(in_part).map(TocTarget::Path).map(TocItem::new).collect();
        let folder = Located { text: part.to_owned(), span: settings.span_of(part) };
        pages.push(TocItem::new(TocTarget::Contents(folder)));
        toc.push(TocItem::part(titles::from_name(part), pages));
    }
    Some(Project { title: settings.text("title"), toc, ..Project::bare(file.path.parent()) })
}
