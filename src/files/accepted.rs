//! `accepted-warnings.txt`: the warnings that the curator has seen, and can live with.

use std::collections::BTreeSet;

use super::sources::SiteFolder;
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    path::SourcePath,
    text::single_spaced,
};

const FORMAT: &str = "1";
const FORMAT_LINE: &str = "# format ";
const HEADER: &str =
    "# `coursebook check --accept` writes this file: each warning's kind, file and subject.";

/// Its lines, with single blanks in them, as editors may turn tabs into spaces.
#[derive(Default)]
pub struct Accepted(BTreeSet<String>);

impl Accepted {
    pub const FILE: &str = "accepted-warnings.txt";

    pub(crate) fn read(folder: &SiteFolder) -> Result<Self, Diagnostic> {
        let Ok(source) = folder.source(&SourcePath::new(Self::FILE)) else {
            return Ok(Self::default());
        };
        let file = folder.text(&source)?;
        let format = file.text.lines().find_map(|line| line.strip_prefix(FORMAT_LINE));
        if format.is_some_and(|format| format.trim() != FORMAT) {
            let message = "this file was written by a newer version of Coursebook";
            return Err(Diagnostic::error(Problem::BadSetting, message).in_file(&file.path));
        }
        Ok(Self::of_text(&file.text))
    }

    pub fn of_text(text: &str) -> Self {
        Self(text.lines().map(single_spaced).collect())
    }

    /// The file that accepts all warnings among these. It is sorted, so that it merges well.
    pub fn text_for(diagnostics: &[Diagnostic]) -> String {
        let warnings = diagnostics.iter().filter(|diagnostic| !diagnostic.is_error());
        let lines: BTreeSet<String> = warnings.map(|warning| line(warning) + "\n").collect();
        format!("{FORMAT_LINE}{FORMAT}\n{HEADER}\n{}", String::from_iter(lines))
    }

    /// Takes the accepted warnings out. No error is ever accepted.
    pub fn take_from(&self, diagnostics: &mut Vec<Diagnostic>) -> Vec<Diagnostic> {
        let is_accepted = |diagnostic: &mut Diagnostic| {
            !diagnostic.is_error() && self.0.contains(&single_spaced(&line(diagnostic)))
        };
        diagnostics.extract_if(.., is_accepted).collect()
    }
}

fn line(warning: &Diagnostic) -> String {
    let file = warning.path().map_or("-", SourcePath::as_str);
    let line = format!("{}\t{file}\t{}", warning.problem, warning.subject());
    line.trim_end().replace(['\n', '\r'], " ")
}
