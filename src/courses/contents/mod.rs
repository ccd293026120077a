//! Reads a site's files and decides which of them are published.

mod code;
mod copies;
mod credit;
mod decks;
mod downloads;
mod handwritten;
mod records;
mod transcripts;

use std::{collections::BTreeMap, sync::Arc};

pub use self::{
    code::{Code, Programs},
    copies::Copies,
    credit::{Coverage, Credit, Credits, License, license_in_header, spdx_name},
    decks::{DeckContent, DeckFile, Decks},
    downloads::{Cleaning, Downloads},
    records::Records,
    transcripts::Transcripts,
};
use crate::{
    base::{
        conventions::solution,
        diagnostic::{Diagnostic, side_by_side},
        memo::Memo,
        path::{CONTENT, SourcePath},
    },
    courses::{
        notes::{Library, NoteReader},
        projects::Projects,
        selection::{self, Drafts, Rules, Selection, Withheld},
    },
    files::{
        settings::{self, Config},
        sources::{SiteFolder, Source, Sources},
    },
    formats::dialect::Refusal,
};

/// All that was read, and the selection from it. The archive is made from this alone.
pub struct Contents {
    pub sources: Arc<Sources>,
    pub projects: Projects,
    pub library: Library,
    pub selection: Selection,
    pub records: Records,
    pub programs: Programs,
    pub credits: Credits,
    pub decks: Decks,
    pub transcripts: Transcripts,
    pub downloads: Downloads,
    pub copies: Copies,
}

/// What `solutions: hidden` keeps back of one course.
#[derive(Debug, Default)]
pub struct WithheldSolutions {
    pub files: usize,
    /// The sections, blocks and cells that its published notes lack.
    pub sections: usize,
}

impl Contents {
    /// Notes are read before the selection is made, since they decide what is private. Code and
    /// decks are read after it, and only if they are published.
    pub fn read(
        folder: &Arc<SiteFolder>,
        config: &Config,
        drafts: Drafts,
        memo: &Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let sources = Arc::new(Sources::of_content(folder, selection::is_worth_entering));
        diagnostics.extend(settings::misplaced_settings(&sources));
        let library = Library::of_settings(&sources, diagnostics);
        let projects = Projects::find(&sources, |course| library.is_bare(course));
        let overrides = Arc::clone(&library.overrides);
        let reader =
            NoteReader { sources: &sources, projects: &projects, overrides: &overrides, memo };
        let of_settings = Rules::new(config, &sources, &projects, &library, drafts);
        let library = library.with_notes(&|note| of_settings.is_excluded(note), reader);

        // The rules decide which bibliographies count. Their records may link to further notes,
        // whose front matter adds to the rules.
        let rules = Rules::new(config, &sources, &projects, &library, drafts);
        let records = Records::read(&sources, &rules, config, memo, diagnostics);
        let wanted = [records.leads(&sources), rules.included_despite_git(&sources)].concat();
        let library = library.with_wanted(wanted, reader);
        let rules = Rules::new(config, &sources, &projects, &library, drafts);

        let library = without_private_text(library, &rules, reader);
        let mut selection = Selection::new(&sources, &projects, &library, rules);

        let copies = Copies::find(&sources, &selection);
        let ((decks, credits), (programs, plans)) = side_by_side(
            diagnostics,
            |diagnostics| {
                selection.report(&sources, &projects, &library, diagnostics);
                let decks = Decks::read(&sources, &selection, &library, &records, &copies, memo);
                (decks, credit::read_credits(&sources, &projects, &selection, diagnostics))
            },
            |diagnostics| {
                let programs = code::read_programs(folder, &selection, &copies, memo, diagnostics);
                (programs, downloads::CopyPlans::make(&sources, &selection, memo))
            },
        );
        withhold_solved_decks(&mut selection, &decks);
        let downloads = Downloads::prepare(
            &sources,
            &mut selection,
            &programs,
            &decks,
            plans,
            memo,
            diagnostics,
        );
        diagnostics.extend(decks.warnings(&selection));
        let transcripts = transcripts::read_transcripts(folder, &selection, memo, diagnostics);
        Self {
            sources,
            projects,
            library,
            selection,
            records,
            programs,
            credits,
            decks,
            transcripts,
            downloads,
            copies,
        }
    }

    /// For each course's folder that lacks any. The pages outside the courses stand under
    /// `content`.
    pub fn withheld_solutions(&self) -> BTreeMap<SourcePath, WithheldSolutions> {
        let mut all: BTreeMap<SourcePath, WithheldSolutions> = BTreeMap::new();
        for (source, verdict) in self.selection.all() {
            let note = self.library.note(&source.path).filter(|_| verdict.is_ok());
            let sections = note.map_or(&[][..], |note| &note.document.hidden.solutions);
            if *verdict != Err(Withheld::Solution) && sections.is_empty() {
                continue;
            }
            let course = source.path.course_folder().unwrap_or(CONTENT);
            let withheld = all.entry(SourcePath::new(course)).or_default();
            if sections.is_empty() {
                withheld.files += 1;
            } else {
                withheld.sections += sections.len();
            }
        }
        all
    }
}

/// Only reading a deck tells whether its title calls it a solution.
fn withhold_solved_decks(selection: &mut Selection, decks: &Decks) {
    let mut solved = Vec::new();
    for Source { path, .. } in selection.published() {
        let titles = decks.get(path).and_then(|file| file.deck()).map(|deck| &deck.titles);
        if titles.is_some_and(|titles| titles.iter().any(|title| solution::is_title(title)))
            && selection.rules.solutions.may_withhold(path)
        {
            solved.push(path.clone());
        }
    }
    solved
        .iter()
        .for_each(|path| selection.withhold(path, Withheld::Solution));
}

fn without_private_text(library: Library, rules: &Rules, reader: NoteReader<'_>) -> Library {
    let may_include = |source: &Source| match rules.may_include(source) {
        Err(Withheld::Solution) => Err(Refusal::Solution(source.path.clone())),
        verdict => verdict.map_err(|why| Refusal::Other(why.to_string())),
    };
    library.restricted(may_include, |note| rules.solutions.are_hidden_at(note), reader)
}
