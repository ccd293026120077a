//! Coursebook turns BibTeX records, Markdown lecture notes and CUDA code into a static training archive.
//!
//! [`load`] is the build, stage by stage. Every command calls it, and then renders the [`Site`] that it gives.

pub mod base;
pub mod bib;
pub mod code;

mod archive;
mod book;
mod contents;
mod exports;
mod linking;
mod markdown;
mod math;
mod notes;
mod pages;
mod references;
mod routes;
mod search;
mod settings;
mod site;
mod sources;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use site::{Site, Summary};
use url::Url;

use archive::Archive;
use base::{
    diagnostic::{Diagnostic, Report},
    memo::Memo,
};
use book::Book;
use contents::Contents;
use linking::Linker;
use pages::Theme;
use routes::Routes;
use settings::Config;
use sources::{SiteFolder, Sources};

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
pub fn load(root: &Path, options: &Options, memo: &Memo, diagnostics: &mut Vec<Diagnostic>) -> Loaded {
    let Some(folder) = SiteFolder::open(root).report(diagnostics).map(Arc::new) else {
        return Loaded { site: None, inputs: Vec::new() };
    };
    // In the pool every step has a worker's stack, whoever the caller is.
    let site = rayon::scope(|_| stages(&folder, options, memo, diagnostics));
    Loaded { site: site.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), inputs: folder.inputs() }
}

fn stages(folder: &Arc<SiteFolder>, options: &Options, memo: &Memo, diagnostics: &mut Vec<Diagnostic>) -> Option<Site> {
    let config = Config::read(folder, options.base_url.clone(), diagnostics).report(diagnostics)?;
    let mut sources = Sources::scan(Arc::clone(folder), &config.exclude, diagnostics);
    let contents = Contents::read(&mut sources, &config, options.drafts, memo, diagnostics);
    let archive = Archive::new(&sources, &contents, &config, diagnostics);
    let mut routes = Routes::new(&archive, config.base_url.is_some(), diagnostics);
    let references = contents.records.references(&sources, &config, memo, diagnostics)?;
    let linker = Linker {
        sources: &sources,
        archive: &archive,
        routes: &routes,
        references: &references,
        base_path: config.base_path(),
        memo,
    };
    let linked = linker.link(diagnostics);
    routes.add_api(&linked.api);
    let theme = Theme::load(&sources, &config, memo, diagnostics)?;
    Some(Site::new(Book { config, archive, routes, references, linked }, sources, theme))
}
