//! A project file, and what every reader asks of it and of the files around it.

use serde_json::Value;

use super::{
    dialects::texts_in,
    globs::{Globs, Star},
    project::{Generator, Project},
};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        file::{Located, SourceFile, Span},
        path::SourcePath,
        toc::{TocItem, TocTarget},
    },
    files::{
        settings::{self, Patterns},
        sources::Sources,
    },
};

#[derive(Clone)]
pub struct ProjectFile<'a> {
    pub file: SourceFile,
    pub folder: SourcePath,
    pub sources: &'a Sources,
}

impl<'a> ProjectFile<'a> {
    /// `None` if there is no such file.
    pub fn open(path: &SourcePath, sources: &'a Sources) -> Result<Option<Self>, Diagnostic> {
        let Some(source) = sources.find(path).ok().filter(|source| !source.is_folder) else {
            return Ok(None);
        };
        Ok(Some(Self {
            file: sources.folder.text(&source)?,
            folder: project_folder(path),
            sources,
        }))
    }

    /// The file at a path from this one's folder.
    pub fn sibling(&self, name: &str) -> Result<Option<Self>, Diagnostic> {
        self.folder
            .join(name)
            .map_or(Ok(None), |path| Self::open(&path, self.sources))
    }

    /// The file as TOML, JSON or YAML, by its extension.
    pub fn settings(&self) -> Result<Value, Diagnostic> {
        match self.file.path.extension() {
            "toml" => settings::read_toml(&self.file.whole()),
            "json" => settings::read_json(&self.file.whole()),
            _ => settings::read_yaml(&self.file.whole()),
        }
    }

    /// A project with nothing but its root.
    pub fn project(&self, generator: Generator, root: SourcePath) -> Project {
        Project { generator: Some(generator), file: self.file.path.clone(), ..Project::bare(root) }
    }

    /// The path that a setting gives, or else `default`, from this file's folder.
    pub fn path(&self, setting: &Value, default: &str) -> SourcePath {
        self.folder
            .join(setting.as_str().unwrap_or(default))
            .unwrap_or_else(|| self.folder.clone())
    }

    pub fn has_folder(&self, path: &SourcePath) -> bool {
        self.sources.within(path).next().is_some()
    }

    pub fn located(&self, text: &str) -> Located {
        Located { text: text.to_owned(), span: self.file.whole().narrow(text).first_line() }
    }

    /// An item for a page of the project. Another site, or a place inside a page, is no lesson.
    pub fn link(&self, target: &str) -> TocItem {
        let is_page =
            !target.is_empty() && !target.contains(['#', ':']) && !target.starts_with("//");
        TocItem::new(if is_page { TocTarget::Path(self.located(target)) } else { TocTarget::Part })
    }

    /// An item for all that a folder below the root holds.
    pub fn contents(&self, folder: &str) -> TocItem {
        TocItem::new(TocTarget::Contents(self.located(folder)))
    }

    /// The notes below a folder whose paths from there pass a test.
    pub fn notes_where(&self, folder: &SourcePath, test: impl Fn(&str) -> bool) -> Vec<SourcePath> {
        self.files_where(folder, SourcePath::is_note, test)
    }

    /// Like [`Self::notes_where`], with decks and web pages.
    pub fn lessons_where(
        &self,
        folder: &SourcePath,
        test: impl Fn(&str) -> bool,
    ) -> Vec<SourcePath> {
        self.files_where(folder, SourcePath::is_note_or_deck, test)
    }

    /// Like [`Self::notes_where`], with web pages.
    pub fn pages_where(&self, folder: &SourcePath, test: impl Fn(&str) -> bool) -> Vec<SourcePath> {
        self.files_where(folder, |path| path.is_note() || path.is_web_page(), test)
    }

    /// The HTML files in a folder of templates. One that holds the notes too is no such folder.
    pub fn templates_in(&self, folder: &SourcePath, root: &SourcePath) -> Vec<SourcePath> {
        let holds_notes = root.ancestors().any(|above| above == folder.as_str());
        self.files_where(folder, SourcePath::is_web_page, |_| !holds_notes)
    }

    /// The files of one kind below a folder whose paths from there pass a test.
    pub fn files_where(
        &self,
        folder: &SourcePath,
        is_of_kind: fn(&SourcePath) -> bool,
        test: impl Fn(&str) -> bool,
    ) -> Vec<SourcePath> {
        let files = self.sources.within(folder).filter(|source| !source.is_folder);
        files
            .map(|source| &source.path)
            .filter(|path| is_of_kind(path) && path.below(folder.as_str()).is_some_and(&test))
            .cloned()
            .collect()
    }

    /// Where a file first mentions one of these words, in any letter case.
    pub fn mention_in(&self, path: &SourcePath, words: &[&str]) -> Option<Span> {
        let file = Self::open(path, self.sources).ok()??.file;
        let text = file.text.to_ascii_lowercase();
        let at = words.iter().find_map(|word| text.find(word))?;
        Some(file.span(at..text.len()).first_line())
    }

    /// The shell patterns of a setting.
    pub fn globs(&self, setting: &Value, star: Star) -> Result<Globs, Diagnostic> {
        let texts = texts_in(setting);
        Globs::new(&texts, star).ok_or_else(|| {
            Diagnostic::error(Problem::BadSetting, "one of these patterns is invalid")
                .at(self.located(&texts[0]).span)
        })
    }

    /// The patterns of a setting. `as_gitignore` turns each from the generator's syntax into git's.
    pub fn patterns(
        &self,
        setting: &Value,
        as_gitignore: fn(&str) -> String,
    ) -> Result<Patterns, Diagnostic> {
        let texts = texts_in(setting);
        let lines = texts.iter().flat_map(|text| text.lines());
        Patterns::exact(
            lines
                .map(|line| Located { text: as_gitignore(line), ..self.located(line) })
                .collect(),
        )
    }

    pub fn lessons_matching(&self, root: &SourcePath, patterns: &Patterns) -> Vec<SourcePath> {
        self.lessons_where(root, |path| patterns.matches(path, false))
    }
}

/// A glob that starts from the root, and whose `**` matches across folders wherever it stands.
pub fn rooted_glob(glob: &str) -> String {
    let glob = glob.trim_start_matches("./").trim_start_matches('/');
    let parts = glob.split('/').map(|part| match part.strip_prefix("**") {
        Some(rest) if !rest.is_empty() => format!("**/*{rest}"),
        _ => part.to_owned(),
    });
    format!("/{}", parts.collect::<Vec<_>>().join("/"))
}

/// The folder that a project file speaks for. Hugo's may lie in a folder of settings below it.
pub fn project_folder(file: &SourcePath) -> SourcePath {
    let folder = file.parent();
    folder
        .as_str()
        .strip_suffix("/config/_default")
        .map_or_else(|| folder.clone(), SourcePath::new)
}
