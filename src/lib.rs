//! Coursebook turns BibTeX records, Markdown lecture notes and CUDA code into a static training
//! archive.
//!
//! [`load`] is the build, phase by phase. Every command calls it, and then renders the [`Site`]
//! that it gives.

pub mod base;
pub mod formats;

mod archive;
mod courses;
mod files;
mod output;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use archive::book::Book;
use base::{
    diagnostic::{Diagnostic, Report, side_by_side},
    memo::Memo,
};
use courses::{contents::Contents, selection::Drafts};
pub use files::{accepted::Accepted, lock};
use files::{settings::Config, sources::SiteFolder};
use output::pages::Theme;
pub use output::{
    explain::{Row, Table},
    site::{CourseFacts, Inventory, PageFacts, PageKind, Site, SlideFiles, Summary},
};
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
    pub accepted: Accepted,
}

/// Reads the site in the folder `root`, and resolves all that its pages will show.
///
/// For each deck it starts the running program anew: see [`formats::decks::read_in_worker`].
pub fn load(
    root: &Path,
    options: &Options,
    memo: &Memo,
    diagnostics: &mut Vec<Diagnostic>,
) -> Loaded {
    let Some(folder) = SiteFolder::open(root, memo).report(diagnostics).map(Arc::new) else {
        return Loaded { site: None, inputs: Vec::new(), accepted: Accepted::default() };
    };
    let accepted = Accepted::read(&folder).report(diagnostics).unwrap_or_default();
    // In the pool every step has a worker's stack, whoever the caller is.
    let site = rayon::scope(|_| phases(&folder, options, memo, diagnostics));
    Loaded {
        site: site.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)),
        inputs: folder.inputs(),
        accepted,
    }
}

/// Reads a site as if it had only these folders among its courses, and goes on in spite of errors.
/// `None` if `site.yaml` is unreadable.
pub fn inventory(
    root: &Path,
    folders: &[String],
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Inventory> {
    let memo = Memo::default();
    let folder = Arc::new(SiteFolder::open(root, &memo).report(diagnostics)?.with_only(folders));
    rayon::scope(|_| {
        let (config, contents) = read(&folder, &Options::default(), &memo, diagnostics)?;
        Book::new(&config, &contents, &memo, diagnostics).map(Inventory::new)
    })
}

fn phases(
    folder: &Arc<SiteFolder>,
    options: &Options,
    memo: &Memo,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Site> {
    // Reading starts on one core, so another is free.
    rayon::spawn(Theme::prepare);
    let (config, contents) = read(folder, options, memo, diagnostics)?;
    let (book, theme) = side_by_side(
        diagnostics,
        |diagnostics| Book::new(&config, &contents, memo, diagnostics),
        |diagnostics| Theme::load(folder, &contents.selection, &config, memo, diagnostics),
    );
    contents.sources.locks.recheck(folder).report(diagnostics);
    Some(Site::new(book?, theme?))
}

fn read(
    folder: &Arc<SiteFolder>,
    options: &Options,
    memo: &Memo,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(Arc<Config>, Arc<Contents>)> {
    let config = Config::read(folder, options.base_url.clone(), diagnostics).report(diagnostics)?;
    let drafts = Drafts { are_shown: options.drafts, now: jiff::Timestamp::now() };
    let contents = Contents::read(folder, &config, drafts, memo, diagnostics);
    Some((Arc::new(config), Arc::new(contents)))
}
