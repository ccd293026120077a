//! Reads a site's files and decides which of them are published.

mod code;
mod credit;
mod decks;
mod handwritten;
mod records;

pub use self::{
    code::{Code, Programs},
    credit::{Coverage, Credit, Credits, License, license_in_header, spdx_name},
    decks::{DeckContent, DeckFile, Decks},
    records::Records,
};

use std::sync::Arc;

use crate::{
    base::{
        diagnostic::{Diagnostic, side_by_side},
        memo::Memo,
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
        let projects = Projects::find(&sources);
        let reader = NoteReader { sources: &sources, projects: &projects, memo };
        let library = Library::read(reader, diagnostics);

        // The rules decide which bibliographies count. Their records may link to further notes,
        // whose front matter adds to the rules.
        let rules = Rules::new(config, &sources, &projects, &library, drafts);
        let records = Records::read(&sources, &rules, config, memo, diagnostics);
        let wanted = [records.leads(&sources), rules.included_despite_git(&sources)].concat();
        let library = library.with_wanted(wanted, reader);
        let rules = Rules::new(config, &sources, &projects, &library, drafts);

        let library = without_private_text(library, &rules, reader);
        let selection = Selection::new(&sources, &library, rules);

        let ((decks, credits), programs) = side_by_side(
            diagnostics,
            |diagnostics| {
                selection.report(&sources, &projects, &library, diagnostics);
                let decks =
                    Decks::read(&sources, &selection, &library, &records, memo, diagnostics);
                (decks, credit::read_credits(&sources, &projects, &selection, diagnostics))
            },
            |diagnostics| code::read_programs(folder, &selection, memo, diagnostics),
        );
        Self { sources, projects, library, selection, records, programs, credits, decks }
    }
}

fn without_private_text(library: Library, rules: &Rules, reader: NoteReader<'_>) -> Library {
    let may_include = |source: &Source| match rules.may_include(source) {
        Err(Withheld::Solution) => Err(Refusal::Solution(source.path.clone())),
        verdict => verdict.map_err(|why| Refusal::Other(why.to_string())),
    };
    library.restricted(may_include, |note| rules.solutions.are_hidden_at(note), reader)
}
