//! Finds the published files that must not be copied as they are, and what to do with each.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
    sync::Arc,
};

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Decks, Programs};
use crate::{
    base::{
        diagnostic::{Diagnostic, Report, in_parallel},
        file::find_secrets_in_stream,
        memo::Memo,
        path::SourcePath,
    },
    courses::selection::{Selection, Withheld},
    files::sources::{Source, Sources, unreadable},
    formats::decks::{self, COMPOUND_FILE, CleanCopy, DeckFormat, Fault, Limit, MAX_COPY_BYTES},
};

/// Presentations whose speaker notes we cannot take out.
const CLOSED_FORMATS: [&str; 6] = ["ppt", "odp", "otp", "fodp", "sxi", "key"];

/// A table of data may have a secret in every row.
const MAX_WARNINGS: usize = 5;

/// How the download of a file differs from the file. Notebooks have their own way.
pub struct Downloads(HashMap<SourcePath, Cleaning>);

#[derive(Clone)]
pub enum Cleaning {
    PowerPoint(Arc<CleanCopy>),
    /// Text that holds passwords or tokens.
    Text,
}

/// `Ok(None)` for a file that is published as it is, and `Err` for one that cannot be cleaned.
type Inspection = Result<Option<Cleaning>, Fault>;

/// What must go from each PowerPoint file. This is known apart from the rest, so that it is found
/// while the decks are read.
pub struct CopyPlans(HashMap<SourcePath, Arc<Inspection>>);

struct Inspector<'a> {
    sources: &'a Sources,
    programs: &'a Programs,
    decks: &'a Decks,
    plans: CopyPlans,
    memo: &'a Memo,
}

impl CopyPlans {
    pub fn make(sources: &Sources, selection: &Selection, memo: &Memo) -> Self {
        // A symbolic link may give a file another extension.
        let is_powerpoint =
            |it: &&Source| [&it.path, &it.real].into_iter().any(DeckFormat::is_powerpoint);
        let files: Vec<&Source> = selection.published().filter(is_powerpoint).collect();
        let plans = files.into_par_iter().map(|source| {
            let input = (sources.folder.on_disk(&source.real), source.stamp);
            (source.path.clone(), memo.recall(input, |(path, _)| plan_copy(path)))
        });
        Self(plans.collect())
    }
}

impl Downloads {
    /// Withholds the files that cannot be cleaned, unless `include` spells out their paths.
    pub fn prepare(
        sources: &Sources,
        selection: &mut Selection,
        programs: &Programs,
        decks: &Decks,
        plans: CopyPlans,
        memo: &Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let inspector = Inspector { sources, programs, decks, plans, memo };
        let files: Vec<&Source> = selection.published().filter(|it| !it.is_note()).collect();
        let findings = in_parallel(files, diagnostics, |source, diagnostics| {
            (source.path.clone(), inspector.inspect(source, diagnostics))
        });
        let spelt_out = selection.rules.spelt_out_by_include(sources);
        let mut cleanings = HashMap::default();
        for (path, finding) in findings {
            match finding {
                Ok(cleaning) => cleanings.extend(cleaning.map(|cleaning| (path, cleaning))),
                Err(_) if spelt_out.contains(&path) => {}
                Err(fault) => {
                    diagnostics.push(fault.refusal().in_file(&path));
                    selection.withhold(&path, Withheld::Uncleanable);
                }
            }
        }
        Self(cleanings)
    }

    pub fn cleaning_of(&self, path: &SourcePath) -> Option<&Cleaning> {
        self.0.get(path)
    }
}

impl Inspector<'_> {
    fn inspect(&self, source: &Source, diagnostics: &mut Vec<Diagnostic>) -> Inspection {
        let on_disk = self.sources.folder.on_disk(&source.real);
        let names = [&source.path, &source.real];
        let deck = self.decks.get(&source.path).and_then(|file| file.deck());
        if deck.is_some_and(|deck| deck.shows_secret()) {
            Err(Fault::Secret)
        } else if let Some(plan) = self.plans.0.get(&source.path) {
            Inspection::clone(plan)
        } else if names.into_iter().any(|name| is_closed_format(name, &on_disk)) {
            Err(Fault::Format)
        } else if !self.holds_secrets(source, diagnostics) {
            Ok(None)
        } else if source.stamp.bytes > MAX_COPY_BYTES {
            Err(Fault::Past(Limit::Copy))
        } else {
            Ok(Some(Cleaning::Text))
        }
    }

    /// Warns of them too, unless the file's page has done so.
    fn holds_secrets(&self, source: &Source, diagnostics: &mut Vec<Diagnostic>) -> bool {
        if let Some(Some(code)) = self.programs.get(&source.path) {
            return code.file.had_passwords();
        }
        if source.real.is_media() && !source.real.has_extension(&["svg"]) {
            return false;
        }
        let folder = &self.sources.folder;
        let input = (folder.on_disk(&source.real), source.stamp);
        let found = self.memo.recall_if(input, io::Result::is_ok, |(path, _)| {
            let secrets = find_secrets_in_stream(File::open(path)?)?;
            Ok(secrets.first().map(|secret| secret.kind))
        });
        let found = found
            .as_ref()
            .as_ref()
            .map_err(|error| unreadable(&source.path, error));
        let Some(Some(kind)) = found.report(diagnostics) else { return false };
        match folder.text(source) {
            Ok(file) => diagnostics.extend(file.password_warnings().take(MAX_WARNINGS)),
            // Without the text, no line can be shown.
            Err(_) => diagnostics.push(kind.warning().in_file(&source.path)),
        }
        true
    }
}

fn plan_copy(on_disk: &Path) -> Inspection {
    match decks::plan_copy_in_worker(on_disk)? {
        Some(copy) if copy.bytes > MAX_COPY_BYTES => Err(Fault::Past(Limit::Copy)),
        copy => Ok(copy.map(|copy| Cleaning::PowerPoint(Arc::new(copy)))),
    }
}

fn is_closed_format(path: &SourcePath, on_disk: &Path) -> bool {
    // Keynote also saves a deck as a folder, and gettext's templates are named `.pot` too.
    path.has_extension(&CLOSED_FORMATS)
        || path.as_str().contains(".key/")
        || path.has_extension(&["pps", "pot"]) && is_compound_file(on_disk)
}

fn is_compound_file(on_disk: &Path) -> bool {
    let mut head = [0; COMPOUND_FILE.len()];
    File::open(on_disk)
        .and_then(|mut file| file.read_exact(&mut head))
        .is_ok()
        && head == COMPOUND_FILE
}
