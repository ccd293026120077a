//! Coursebook turns BibTeX records, Markdown lecture notes and CUDA code into a static training archive.
//!
//! [`load`] is the build, stage by stage. Every command calls it, and then renders the [`Site`] that it gives.

pub mod base;
pub mod bib;
pub mod code;
pub mod decks;

mod archive;
mod book;
mod contents;
mod dialect;
mod document;
mod exports;
mod groundwork;
mod linking;
mod markdown;
mod math;
mod notes;
mod pages;
mod projects;
mod references;
mod routes;
mod rst;
mod search;
mod selection;
mod settings;
mod site;
mod sources;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use archive::{Archive, Holdings};
use base::{
    diagnostic::{Diagnostic, Report, side_by_side},
    memo::Memo,
};
use book::Book;
use contents::{Decks, Records};
use dialect::Refusal;
use groundwork::Groundwork;
use linking::Linked;
use notes::{Library, NoteReader};
use pages::Theme;
use projects::Projects;
use routes::Routes;
use selection::{Drafts, Rules, Selection, Withheld};
use settings::Config;
pub use site::{Site, Summary};
use sources::{SiteFolder, Source, Sources};
use url::Url;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Overrides the one in `site.yaml`.
    pub base_url: Option<Url>,
    pub drafts: bool,
}

pub struct Loaded {
    /// `None` if the site has errors.
    pub site: Option<Site>,
    /// Every file and folder that the build read or looked for.
    pub inputs: Vec<PathBuf>,
}

/// Reads the site in the folder `root`, and resolves all that its pages will show.
///
/// For each deck it starts the running program anew: see [`decks::read_in_worker`].
pub fn load(
    root: &Path,
    options: &Options,
    memo: &Memo,
    diagnostics: &mut Vec<Diagnostic>,
) -> Loaded {
    let Some(folder) = SiteFolder::open(root, memo).report(diagnostics).map(Arc::new) else {
        return Loaded { site: None, inputs: Vec::new() };
    };
    // In the pool every step has a worker's stack, whoever the caller is.
    let site = rayon::scope(|_| stages(&folder, options, memo, diagnostics));
    Loaded {
        site: site.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)),
        inputs: folder.inputs(),
    }
}

fn stages(
    folder: &Arc<SiteFolder>,
    options: &Options,
    memo: &Memo,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Site> {
    let config = Config::read(folder, options.base_url.clone(), diagnostics).report(diagnostics)?;
    let sources = Arc::new(Sources::of_content(folder, selection::is_worth_entering));
    let projects = Projects::find(&sources);
    let reader = NoteReader { sources: &sources, projects: &projects, memo };
    let library = Library::read(reader, diagnostics);
    diagnostics.extend(settings::misplaced_settings(&sources));

    // Which bibliographies count depends on the rules, and their records may lead to notes that add to the rules.
    let drafts =
        if options.drafts { Drafts::Shown } else { Drafts::HeldBack(jiff::Timestamp::now()) };
    let rules = |library: &Library| Rules::new(&config, &sources, &projects, library, drafts);
    let first_rules = rules(&library);
    let records = Records::read(&sources, &first_rules, &config, memo, diagnostics);
    let wanted = [records.leads(&sources), first_rules.included_despite_git(&sources)].concat();
    let library = library.with_wanted(wanted, reader);
    let rules = rules(&library);
    let may_include = |source: &Source| match rules.may_include(source) {
        Err(Withheld::Solution) => Err(Refusal::Solution(source.path.clone())),
        verdict => verdict.map_err(|why| Refusal::Other(why.to_string())),
    };
    let library =
        library.restricted(may_include, |note| rules.solutions.are_hidden_at(note), reader);
    let selection = Selection::new(&sources, &library, rules);

    let ((decks, credits), programs) = side_by_side(
        diagnostics,
        |diagnostics| {
            selection.report(&sources, &projects, &library, diagnostics);
            let decks = Decks::read(&sources, &selection, &library, &records, memo, diagnostics);
            (decks, contents::read_credits(&sources, &projects, &selection, diagnostics))
        },
        |diagnostics| contents::read_programs(folder, &selection, memo, diagnostics),
    );
    let holdings = Holdings {
        credits: &credits,
        selection: &selection,
        projects: &projects,
        library: &library,
        records: &records,
        programs: &programs,
        decks: &decks,
    };
    let (archive, theme) = side_by_side(
        diagnostics,
        |diagnostics| Archive::new(holdings, &config, diagnostics),
        |diagnostics| Theme::load(folder, &selection, &config, memo, diagnostics),
    );
    let taught = archive
        .records
        .iter()
        .map(|(id, _)| id)
        .filter(|id| archive.is_teaching(*id))
        .collect();
    let (routes, references) = side_by_side(
        diagnostics,
        |diagnostics| Routes::new(&archive, config.base_url.is_some(), diagnostics),
        |diagnostics| records.references(taught, &sources, &config, memo, diagnostics),
    );
    let references = references?;

    let groundwork = Groundwork { sources, projects, library, selection };
    let mut book = Book {
        folder: Arc::clone(folder),
        config,
        archive,
        routes,
        references,
        linked: Linked::default(),
    };
    book.linked = groundwork.linker(&book, memo).link(diagnostics);
    book.routes.add_api(&book.linked.api);
    Some(Site::new(book, groundwork, theme?))
}
