//! Finds and reads the site's bibliographies, and the style that formats their references.

use std::{collections::BTreeSet, sync::Arc};

use crate::{
    base::{
        diagnostic::{Diagnostic, Report, in_parallel},
        file::{Located, SourceFile},
        memo::Memo,
        path::SourcePath,
    },
    courses::selection::{self, Rules},
    files::{
        settings::Config,
        sources::{Source, Sources, Standing},
    },
    formats::{
        bib::{Bibliography, LinkTarget, Record, RecordId},
        references::{References, Style},
    },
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
    pub fn read(
        sources: &Sources,
        rules: &Rules,
        config: &Config,
        memo: &Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let teaching = named(&config.teaching, sources, rules, diagnostics);
        let mut paths = named(&config.bibliography, sources, rules, diagnostics);
        paths.extend(teaching.iter().cloned().chain(bibliographies(sources, rules)));
        let files = in_parallel(paths, diagnostics, |path, diagnostics| {
            sources.folder.text(&sources.find(&path).ok()?).report(diagnostics)
        });
        let files: Vec<SourceFile> = files.into_iter().flatten().collect();
        let parsed = memo.recall(files.clone(), |files| {
            let mut diagnostics = Vec::new();
            (Arc::new(Bibliography::read(files, &mut diagnostics)), diagnostics)
        });
        let (bibliography, found) = &*parsed;
        diagnostics.extend_from_slice(found);
        Self { bibliography: Arc::clone(bibliography), files, teaching }
    }

    /// The files in the site that records link to.
    pub fn leads(&self, sources: &Sources) -> Vec<Source> {
        let links = self.bibliography.iter().flat_map(|(_, record)| &record.links);
        let leads = links.filter_map(|link| match &link.target {
            LinkTarget::Relative(target) => sources.file_linked(&link.span.file.path, target),
            LinkTarget::Url(_) => None,
        });
        leads.collect()
    }

    /// Whether a record is teaching even if no course names it.
    pub fn teaches(&self, record: &Record) -> bool {
        record.teaches
            || record
                .copies
                .iter()
                .chain([&record.span])
                .any(|span| self.teaching.contains(&span.file.path))
    }

    /// A style that cannot be used is an error. The default stands in for it, so that other faults
    /// are still found.
    pub fn references(
        &self,
        taught: Vec<RecordId>,
        sources: &Sources,
        config: &Config,
        memo: &Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Arc<References>> {
        let with_style = |source: StyleSource| {
            let bibliography = Arc::clone(&self.bibliography);
            let references = memo.recall(
                (self.files.clone(), taught.clone(), source, config.language().to_owned()),
                move |(_, taught, source, language)| {
                    let style = match source {
                        StyleSource::Name(name) => Style::named(name, language),
                        StyleSource::File(file) => Style::from_csl(file, language),
                    };
                    style
                        .map(|style| Arc::new(References::new(bibliography, taught.clone(), style)))
                },
            );
            Result::clone(&references)
        };
        let chosen = |setting: &Located| match SourcePath::new(&setting.text)
            .has_extension(&["csl"])
        {
            true => with_style(StyleSource::File(sources.folder.text(&sources.named(setting)?)?)),
            false => with_style(StyleSource::Name(setting.text.clone()))
                .map_err(|fault| fault.at(setting.span.clone())),
        };
        let chosen = config
            .citation_style
            .as_ref()
            .and_then(|setting| chosen(setting).report(diagnostics));
        chosen.or_else(|| {
            with_style(StyleSource::Name(Style::DEFAULT_NAME.into())).report(diagnostics)
        })
    }
}

/// The files that settings name, and the .bib files in the folders that they name.
fn named(
    settings: &[Located],
    sources: &Sources,
    rules: &Rules,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeSet<SourcePath> {
    let mut paths = BTreeSet::new();
    for setting in settings {
        match sources.named(setting).report(diagnostics) {
            Some(folder) if folder.is_folder => {
                let inside = Sources::below(&sources.folder, &folder, selection::is_worth_entering);
                diagnostics.extend(rules.listing_faults(&inside));
                paths.extend(bibliographies(&inside, rules));
            }
            file => paths.extend(file.filter(|file| rules.may_read(file)).map(|file| file.real)),
        }
    }
    paths
}

/// Where the .bib files really are, so that two links to one read it once.
fn bibliographies<'a>(
    sources: &'a Sources,
    rules: &'a Rules,
) -> impl Iterator<Item = SourcePath> + 'a {
    let files = sources.files().filter(|file| file.path.has_extension(&["bib"]));
    files
        .filter(|file| {
            sources.standing(file.path.as_str()) != Standing::Ignored
                && rules.private(file).is_none()
        })
        .map(|file| file.real.clone())
}
