//! Lists of patterns in the syntax of `.gitignore`.

use ignore::{
    Match,
    gitignore::{Gitignore, GitignoreBuilder},
};

use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        file::{Located, Span},
        path::SourcePath,
        text::caseless,
    },
    files::sources::Sources,
};

#[derive(Clone, Debug)]
pub struct Patterns {
    written: Vec<Located>,
    matcher: Gitignore,
    reading: Strictness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Strictness {
    /// As git reads them.
    Exact,
    /// As people mean them: in any letter case or Unicode form, and with or without an extension.
    Loose,
}

impl Patterns {
    /// The patterns of another tool's settings.
    pub fn exact(written: Vec<Located>) -> Result<Self, Diagnostic> {
        Self::new(written, Strictness::Exact)
    }

    /// One glob, from the site's folder.
    pub fn glob(path: &SourcePath, span: &Span) -> Result<Self, Diagnostic> {
        Self::exact(vec![Located { text: format!("/{path}"), span: span.clone() }])
    }

    /// The patterns of our own settings. One text may hold several, on lines or between commas.
    pub fn loose(texts: Vec<Located>) -> Result<Self, Diagnostic> {
        let lines = texts
            .iter()
            .flat_map(|text| text.split('\n'))
            .filter(|line| !line.text.starts_with('#'));
        Self::new(lines.collect(), Strictness::Loose)
    }

    /// These patterns, less any start that is a path to `folder` itself, such as its name.
    pub fn for_folder(&self, folder: &SourcePath, sources: &Sources) -> Self {
        // With a folder of the same name inside, that is the one meant.
        if sources.find(&folder.child(folder.name())).is_ok() {
            return self.clone();
        }
        let folder = caseless(&format!("/{folder}"));
        let mut written = Vec::new();
        for line in &self.written {
            let parts = self.reading.parts(line);
            if parts.iter().all(|part| after_folder(&part.text, &folder).is_none()) {
                written.push(line.clone());
                continue;
            }
            for part in parts {
                let text = after_folder(&part.text, &folder).unwrap_or(&part.text).to_owned();
                written.push(Located { text, ..part });
            }
        }
        Self::new(written, self.reading).unwrap_or_else(|_| self.clone())
    }

    pub fn is_empty(&self) -> bool {
        self.written.is_empty()
    }

    pub fn first(&self) -> Option<&Located> {
        self.written.first()
    }

    /// Whether a path from the patterns' folder matches, or a folder above it does.
    pub fn matches(&self, path: &str, is_folder: bool) -> bool {
        !self.written.is_empty() && self.reading.verdict(&self.matcher, path, is_folder).is_ignore()
    }

    /// Whether a path matches, whatever the folders above it do.
    pub fn matches_itself(&self, path: &str, is_folder: bool) -> bool {
        let path = SourcePath::new(&caseless(path));
        if is_folder {
            self.matcher.matched(path.as_str(), true).is_ignore()
        } else {
            self.matches_note(&path)
        }
    }

    /// Whether a note's own path matches, with or without its extension, whatever the folders above
    /// it do.
    pub fn matches_note(&self, path: &SourcePath) -> bool {
        [path, &path.without_extension()]
            .iter()
            .any(|name| self.matcher.matched(name.as_str(), false).is_ignore())
    }

    /// The start of each pattern that holds no wildcard, up to a `/`.
    pub fn literal_starts(&self) -> impl Iterator<Item = String> {
        let parts = self.written.iter().flat_map(|line| self.reading.parts(line));
        let start = |pattern: Located| {
            let names = pattern
                .text
                .split('/')
                .take_while(|name| !name.contains(['*', '?', '[', '{', '!']));
            names.collect::<Vec<_>>().join("/")
        };
        parts.map(start).filter(|start| !start.is_empty())
    }

    /// The patterns that match none of these paths, each of which comes with whether it is a
    /// folder.
    pub fn unmatched<'p>(
        &self,
        paths: impl Iterator<Item = (&'p str, bool)> + Clone,
    ) -> Vec<Located> {
        let is_unmatched = |pattern: &Located| {
            let matcher = self.reading.matcher([pattern]).unwrap_or_else(|_| Gitignore::empty());
            paths
                .clone()
                .all(|(path, is_folder)| self.reading.verdict(&matcher, path, is_folder).is_none())
        };
        let doubtful = self.written.iter().filter(|line| is_unmatched(line));
        doubtful
            .flat_map(|line| self.reading.parts(line))
            .filter(is_unmatched)
            .collect()
    }

    fn new(written: Vec<Located>, reading: Strictness) -> Result<Self, Diagnostic> {
        // A name may hold a comma, so the whole line counts beside its parts.
        let all: Vec<Located> = written
            .iter()
            .flat_map(|line| [vec![line.clone()], reading.parts(line)])
            .flatten()
            .collect();
        Ok(Self { matcher: reading.matcher(&all)?, written, reading })
    }
}

/// `/marks` for `gpu/marks` or `courses/gpu/marks`, if `folder` is `/content/courses/gpu`.
fn after_folder<'p>(pattern: &'p str, folder: &str) -> Option<&'p str> {
    let pattern = pattern.trim_start_matches("./").trim_start_matches('/');
    let mut splits = pattern.match_indices('/').map(|(at, _)| pattern.split_at(at));
    let (_, rest) = splits.find(|(start, _)| folder.ends_with(&caseless(&format!("/{start}"))))?;
    Some(rest).filter(|rest| *rest != "/")
}

impl Default for Patterns {
    fn default() -> Self {
        Self { written: Vec::new(), matcher: Gitignore::empty(), reading: Strictness::Exact }
    }
}

impl Strictness {
    fn parts(self, line: &Located) -> Vec<Located> {
        if self == Self::Exact {
            return vec![line.clone()];
        }
        let mut depth = 0usize;
        line.split_where(|c| {
            depth = (depth + usize::from(matches!(c, '{' | '[')))
                .saturating_sub(usize::from(matches!(c, '}' | ']')));
            c == ',' && depth == 0
        })
    }

    fn matcher<'a>(
        self,
        patterns: impl IntoIterator<Item = &'a Located>,
    ) -> Result<Gitignore, Diagnostic> {
        let invalid = |error: ignore::Error| {
            Diagnostic::error(Problem::BadSetting, format!("invalid pattern: {error}"))
        };
        let mut builder = GitignoreBuilder::new("");
        builder.allow_unclosed_class(self == Self::Exact);
        for pattern in patterns {
            let glob = match self {
                Self::Exact => pattern.text.clone(),
                Self::Loose => caseless(&pattern.text).replace('\\', "/"),
            };
            let glob = glob
                .strip_prefix('.')
                .filter(|rest| rest.starts_with('/'))
                .unwrap_or(&glob);
            builder
                .add_line(None, glob)
                .map_err(|error| invalid(error).at(pattern.span.clone()))?;
        }
        builder.build().map_err(invalid)
    }

    fn verdict(self, matcher: &Gitignore, path: &str, is_folder: bool) -> Match<()> {
        if self == Self::Exact {
            return matcher.matched_path_or_any_parents(path, is_folder).map(drop);
        }
        let path = caseless(path);
        let whole = matcher.matched_path_or_any_parents(&path, is_folder);
        match path
            .rsplit_once('.')
            .filter(|(_, extension)| !is_folder && !extension.contains('/'))
        {
            Some((stem, _)) if whole.is_none() => matcher.matched(stem, false).map(drop),
            _ => whole.map(drop),
        }
    }
}
