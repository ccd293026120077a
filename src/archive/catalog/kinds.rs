//! Tells lessons and slides from the files that only accompany them.

use foldhash::HashSet;

use super::material::MaterialKind;
use crate::{
    base::path::{SourcePath, is_picture_folder},
    courses::{
        contents::Contents,
        notes::{Note, Relation},
    },
};

const ASSET_FOLDERS: [&str; 13] = [
    "theme",
    "themes",
    "templates",
    "overrides",
    "partials",
    "layouts",
    "includes",
    "static",
    "css",
    "js",
    "lib",
    "plugin",
    "plugins",
];
/// Slide frameworks and other people's code, which come with notes and demonstrations of their own.
const BORROWED_FOLDERS: [&str; 12] = [
    "reveal",
    "revealjs",
    "remark",
    "remarkjs",
    "impress",
    "impressjs",
    "mathjax",
    "katex",
    "vendor",
    "thirdparty",
    "3rdparty",
    "extensions",
];

pub struct Kinds<'a> {
    contents: &'a Contents,
    /// The notes that other notes include.
    fragments: HashSet<&'a SourcePath>,
}

impl<'a> Kinds<'a> {
    pub fn new(contents: &'a Contents) -> Self {
        let leads = contents
            .selection
            .published()
            .flat_map(|source| contents.library.leads_of(&source.path));
        let included = leads
            .filter(|lead| lead.relation != Relation::Linked && lead.relation != Relation::Shown);
        Self { contents, fragments: included.map(|lead| &lead.source.path).collect() }
    }

    /// For a file that is not its folder's page.
    pub fn of(&self, path: &SourcePath) -> MaterialKind {
        let may_teach = || {
            path.course_folder().is_some() && !path.is_paperwork() && !is_borrowed(&path.parent())
        };
        if let Some(note) = self.contents.library.note(path) {
            let is_lesson = may_teach()
                && !is_blank(note)
                && !self.fragments.contains(path)
                && !self.is_for_maintainers(path);
            if is_lesson { MaterialKind::Lesson } else { MaterialKind::Page }
        } else if self.contents.programs.contains_key(path) {
            MaterialKind::Source
        } else if path.is_deck()
            && may_teach()
            && !is_asset(path)
            && !self.contents.decks.is_figure(path)
        {
            MaterialKind::Slides
        } else {
            MaterialKind::File
        }
    }

    /// A project's table of contents, and a README that has given way to its front page.
    fn is_for_maintainers(&self, note: &SourcePath) -> bool {
        let Some(project) = self
            .contents
            .projects
            .of(note)
            .filter(|project| project.generator.is_some())
        else {
            return false;
        };
        let is_beside_project = project.file.below(note.parent().as_str()).is_some();
        (note.name() == "SUMMARY.md" && note.parent() == project.root)
            || (note.index_rank().is_some() && is_beside_project)
    }
}

/// A file of nothing but settings, link definitions or comments has nothing to read.
pub fn is_blank(note: &Note) -> bool {
    note.title().is_none()
        && note.document.html.as_str().trim().is_empty()
        && note.document.gaps.is_empty()
}

/// Whether a folder is, or lies in, a copy of someone else's project.
pub fn is_borrowed(folder: &SourcePath) -> bool {
    // `reveal.js-4.3.1` and `third_party` count too.
    let is_listed = |name: &str| {
        let letters = name
            .trim_end_matches(|c: char| c.is_ascii_digit() || "-.v".contains(c))
            .trim_end_matches("-master");
        let word = letters.to_lowercase().replace(['.', '-', '_'], "");
        BORROWED_FOLDERS.contains(&word.as_str()) && (word != "extensions" || name.starts_with('_'))
    };
    folder
        .within_course()
        .is_some_and(|path| path.split('/').any(is_listed))
}

/// A PDF or a web page among a site's pictures, templates and static files is no lesson.
fn is_asset(path: &SourcePath) -> bool {
    let mut folders = path.within_course().unwrap_or_default().rsplit('/').skip(1);
    folders.any(|name| {
        is_picture_folder(name)
            || ASSET_FOLDERS.contains(&&*name.trim_start_matches('_').to_lowercase())
    })
}
