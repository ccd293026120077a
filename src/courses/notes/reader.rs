//! Reads a note from the site's folder, in its project's dialect and with the files that it
//! includes.

use std::{collections::BTreeMap, sync::Arc};

use serde_json::Value;

use super::{Note, Overrides, block, front_matter::privacy};
use crate::{
    base::{diagnostic::Diagnostic, file::SourceFile, memo::Memo, path::SourcePath},
    courses::projects::Projects,
    files::{
        settings::{read_json, read_yaml},
        sources::{Absent, Source, Sources},
    },
    formats::{
        dialect::{Data, Fetched, FileAccess, KeyOrder, Refusal},
        document::csv,
    },
};

/// The files that a note must do without, each with the reason.
pub type Refusals = BTreeMap<SourcePath, Refusal>;

/// What a note is read without.
#[derive(Default)]
pub struct Restrictions {
    pub refusals: Refusals,
    pub hides_solutions: bool,
}

#[derive(Clone, Copy)]
pub struct NoteReader<'a> {
    pub sources: &'a Arc<Sources>,
    pub projects: &'a Projects,
    pub overrides: &'a Overrides,
    pub memo: &'a Memo,
}

struct SiteFiles<'a> {
    sources: &'a Sources,
    memo: &'a Memo,
    refusals: &'a Refusals,
}

impl NoteReader<'_> {
    /// Takes the last build's note, if neither its file nor any that it asked for has changed.
    pub(super) fn read(
        &self,
        source: &Source,
        restrictions: &Restrictions,
    ) -> Result<Arc<Note>, Diagnostic> {
        let Self { sources, projects, overrides, memo } = *self;
        let mut dialect = projects.dialect_of(&source.path);
        dialect.hides_solutions = restrictions.hides_solutions;
        let refusals = &restrictions.refusals;
        let weigh = |fault| self.weigh(fault, source);
        let key = (
            sources.folder.text(source).map_err(weigh)?,
            dialect,
            refusals.clone(),
            overrides.of_file(&source.path),
        );
        let is_current = |note: &Result<Arc<Note>, Diagnostic>| {
            note.iter()
                .all(|note| note.inclusions.are_current(&SiteFiles { sources, memo, refusals }))
        };
        let (sources, inner) = (Arc::clone(sources), memo.clone());
        let note = memo.recall_if(key, is_current, move |(file, dialect, refusals, stated)| {
            let files = SiteFiles { sources: &sources, memo: &inner, refusals };
            let stated = stated.as_ref().map(|stated| stated.front.clone());
            Note::parse(file, dialect, stated.unwrap_or_default(), &files).map(Arc::new)
        });
        Result::clone(&note).map_err(weigh)
    }

    /// A merge that went wrong breaks a notebook easily, and one should not stop an archive. An
    /// index may make a draft of its folder, though.
    fn weigh(&self, fault: Diagnostic, source: &Source) -> Diagnostic {
        let mentions_privacy = || {
            let bytes = self.sources.folder.bytes(source).unwrap_or_default();
            privacy::is_mentioned_in(&String::from_utf8_lossy(&bytes))
        };
        if !source.path.is_notebook() || (source.path.index_rank().is_some() && mentions_privacy())
        {
            return fault;
        }
        fault.into_warning().hint("the notebook is not published")
    }
}

impl SiteFiles<'_> {
    fn is_note(&self, path: &SourcePath) -> bool {
        path.is_note() || self.sources.find(path).is_ok_and(|source| source.is_note())
    }

    fn text(&self, path: &SourcePath) -> Result<Option<SourceFile>, Refusal> {
        if let Some(why) = self.refusals.get(path) {
            return Err(why.clone());
        }
        let source = match self.sources.find(path) {
            Ok(source) if !source.is_folder => source,
            Ok(_) | Err(Absent::Missing) => return Ok(None),
            Err(Absent::Outside) => return Err(Refusal::outside()),
        };
        if source.path.is_notebook() || source.real.is_notebook() {
            return Err(Refusal::Other(
                "a notebook's source, with its hidden cells, is never published".to_owned(),
            ));
        }
        self.sources
            .folder
            .text(&source)
            .map(Some)
            .map_err(|fault| Refusal::Other(fault.message))
    }
}

impl FileAccess for SiteFiles<'_> {
    fn fetch(&self, path: &SourcePath) -> Result<Option<Fetched>, Refusal> {
        let start_of = |file: &SourceFile| {
            if self.is_note(path) { block::read(file, &mut Vec::new()).1 } else { 0 }
        };
        Ok(self.text(path)?.map(|file| Fetched { start: start_of(&file), file }))
    }

    fn values(&self, path: &SourcePath) -> Result<Arc<Data>, Refusal> {
        let file = self.text(path)?.ok_or_else(Refusal::missing)?;
        let values = self.memo.recall(file, |file| {
            data_in(file)
                .map(Arc::new)
                .map_err(|fault| Refusal::Other(fault.message))
        });
        Result::clone(&values)
    }
}

fn data_in(file: &SourceFile) -> Result<Data, Diagnostic> {
    let (values, text) = match file.path.extension() {
        _ if file.path.is_note() || file.path.is_web_page() => {
            (block::values(file), &file.text[..block::read(file, &mut Vec::new()).1])
        }
        "json" => (read_json(&file.whole())?, &*file.text),
        "csv" => (records(&file.text, ','), ""),
        "tsv" => (records(&file.text, '\t'), ""),
        _ => (read_yaml(&file.whole())?, &*file.text),
    };
    Ok(Data { order: KeyOrder::of(text, &values), values })
}

/// Each row of a table, under the names in its first.
fn records(text: &str, delimiter: char) -> Value {
    let rows = csv::rows(text, delimiter, '"');
    let Some((names, rows)) = rows.split_first() else { return Value::Null };
    rows.iter()
        .map(|row| {
            names
                .iter()
                .zip(row)
                .map(|(name, cell)| (name, cell.as_str()))
                .collect::<Value>()
        })
        .collect()
}
