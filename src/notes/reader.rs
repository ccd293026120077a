//! Reads a note from the site's folder, in its project's dialect and with the files that it includes.

use std::{collections::BTreeMap, sync::Arc};

use super::{Note, block};
use crate::{
    base::{diagnostic::Diagnostic, memo::Memo, path::SourcePath},
    dialect::{Fetched, Files, Refusal},
    projects::Projects,
    sources::{Absent, SiteFolder, Source, Sources},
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
    pub sources: &'a Sources,
    pub projects: &'a Projects,
    pub memo: &'a Memo,
}

struct SiteFiles<'a> {
    folder: &'a SiteFolder,
    refusals: &'a Refusals,
}

impl NoteReader<'_> {
    /// Takes the last build's note, if neither its file nor any that it asked for has changed.
    pub(super) fn read(&self, source: &Source, restrictions: &Restrictions) -> Result<Arc<Note>, Diagnostic> {
        let (folder, refusals) = (&self.sources.folder, &restrictions.refusals);
        let mut dialect = self.projects.dialect_of(&source.path);
        dialect.hides_solutions = restrictions.hides_solutions;
        let key = (folder.text(source)?, dialect, refusals.clone());
        let is_current = |note: &Note| note.inclusions.are_current(&SiteFiles { folder, refusals });
        let folder = Arc::clone(folder);
        Ok(self.memo.recall_if(key, is_current, move |(file, dialect, refusals)| {
            Note::parse(file, dialect, &SiteFiles { folder: &folder, refusals })
        }))
    }
}

impl Files for SiteFiles<'_> {
    fn fetch(&self, path: &SourcePath) -> Result<Option<Fetched>, Refusal> {
        if let Some(why) = self.refusals.get(path) {
            return Err(why.clone());
        }
        let source = match self.folder.source(path) {
            Ok(source) if !source.is_folder => source,
            Ok(_) | Err(Absent::Missing) => return Ok(None),
            Err(Absent::Outside) => return Err(Refusal::outside()),
        };
        if source.path.is_notebook() || source.real.is_notebook() {
            return Err(Refusal::Other("a notebook's source, with its hidden cells, is never published".to_owned()));
        }
        let file = self.folder.text(&source).map_err(|fault| Refusal::Other(fault.message))?;
        let start = if path.is_note() { block::read(&file, &mut Vec::new()).1 } else { 0 };
        Ok(Some(Fetched { file, start }))
    }
}
