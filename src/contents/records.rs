//! Finds and reads the site's bibliographies, and the style that formats their references.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    base::{
        diagnostic::{Diagnostic, Report, in_parallel},
        file::{Located, SourceFile},
        memo::Memo,
        path::SourcePath,
    },
    bib::{Bibliography, Record},
    references::{References, Style},
    settings::Config,
    sources::{Entry, Sources},
};

pub struct Records {
    pub bibliography: Arc<Bibliography>,
    files: Vec<SourceFile>,
    /// The files whose every entry is teaching.
    teaching: BTreeSet<SourcePath>,
}

#[derive(PartialEq, Eq, Hash)]
enum StyleSource {
    Name(String),
    File(SourceFile),
}

impl Records {
    pub fn read(sources: &Sources, config: &Config, memo: &Memo, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let teaching = named(&config.teaching, sources, diagnostics);
        let mut paths = named(&config.bibliography, sources, diagnostics);
        paths.extend(teaching.iter().cloned().chain(sources.listed().filter_map(bibliography_path)));
        let read = |path: SourcePath| sources.folder.text(&Entry { real: path.clone(), path, is_folder: false });
        let files = in_parallel(paths, diagnostics, |path, diagnostics| read(path).report(diagnostics));
        let files: Vec<SourceFile> = files.into_iter().flatten().collect();
        let parsed = memo.recall(files.clone(), |files| {
            let mut diagnostics = Vec::new();
            (Arc::new(Bibliography::read(files, &mut diagnostics)), diagnostics)
        });
        let (bibliography, found) = &*parsed;
        diagnostics.extend_from_slice(found);
        Self { bibliography: Arc::clone(bibliography), files, teaching }
    }

    /// Whether a record is teaching even if no course names it.
    pub fn teaches(&self, record: &Record) -> bool {
        record.teaches || record.copies.iter().chain([&record.span]).any(|span| self.teaching.contains(&span.file.path))
    }

    /// A style that cannot be used is an error. The default stands in for it, so that other faults are still found.
    pub fn references(
        &self,
        sources: &Sources,
        config: &Config,
        memo: &Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Arc<References>> {
        let with_style = |source: StyleSource| {
            let references =
                memo.recall((self.files.clone(), source, config.language().to_owned()), |(_, source, language)| {
                    let style = match source {
                        StyleSource::Name(name) => Style::named(name, language),
                        StyleSource::File(file) => Style::from_csl(file, language),
                    };
                    style.map(|style| Arc::new(References::new(Arc::clone(&self.bibliography), style)))
                });
            Result::clone(&references)
        };
        let chosen = |setting: &Located| match SourcePath::new(&setting.text).has_extension(&["csl"]) {
            true => with_style(StyleSource::File(sources.folder.text(&sources.named(setting)?)?)),
            false => {
                with_style(StyleSource::Name(setting.text.clone())).map_err(|fault| fault.at(setting.span.clone()))
            }
        };
        let chosen = config.citation_style.as_ref().and_then(|setting| chosen(setting).report(diagnostics));
        chosen.or_else(|| with_style(StyleSource::Name(Style::DEFAULT_NAME.into())).report(diagnostics))
    }
}

/// The files that settings name, and the .bib files in the folders that they name.
fn named(settings: &[Located], sources: &Sources, diagnostics: &mut Vec<Diagnostic>) -> BTreeSet<SourcePath> {
    let mut paths = BTreeSet::new();
    for setting in settings {
        match sources.named(setting).report(diagnostics) {
            Some(folder) if folder.is_folder => {
                paths.extend(sources.walk(&folder, diagnostics).filter_map(|file| bibliography_path(&file)))
            }
            file => paths.extend(file.filter(|file| sources.may_read(file)).map(|file| file.real)),
        }
    }
    paths
}

/// Where a .bib file really is, so that two links to it read it once.
fn bibliography_path(entry: &Entry) -> Option<SourcePath> {
    entry.path.has_extension(&["bib"]).then(|| entry.real.clone())
}
