//! The allow-list of a project that publishes only what its outline names, or whose exclusions we
//! cannot evaluate.

use foldhash::{HashMap, HashSet};

use super::Rules;
use crate::{
    base::{
        path::SourcePath,
        slug,
        toc::{TocItem, TocTarget},
    },
    courses::{
        notes::{Library, Note, Relation},
        projects::{Project, Projects},
    },
    files::{
        settings::Patterns,
        sources::{LocalLink, Source, Sources},
    },
    formats::document::{CrossReferenceKind, Need},
};

/// What the projects' outlines say about their pages.
#[derive(Default)]
pub struct Outlines {
    /// The pages that a table of contents names.
    pub named: HashSet<SourcePath>,
    /// The pages that need their project's outline, and that it does not lead to.
    pub unreached: HashSet<SourcePath>,
}

/// Follows one project's outline.
struct Walk<'a> {
    project: &'a Project,
    sources: &'a Sources,
    library: &'a Library,
    rules: &'a Rules,
    /// The note that has each label.
    labels: HashMap<&'a str, &'a SourcePath>,
    named: Vec<SourcePath>,
    reached: HashSet<SourcePath>,
    waiting: Vec<SourcePath>,
}

impl Outlines {
    pub fn new(sources: &Sources, projects: &Projects, library: &Library, rules: &Rules) -> Self {
        let mut outlines = Self::default();
        for (_, project) in projects.iter().filter(|(_, it)| it.generator.is_some()) {
            let is_own =
                |page: &&Source| projects.of(&page.path).is_some_and(|it| it.file == project.file);
            let pages: Vec<&Source> = sources
                .within(&project.root)
                .filter(|it| is_page(it, project))
                .filter(is_own)
                .collect();
            let mut walk = Walk::new(project, sources, library, rules);
            walk.run(&pages);
            if project.needs_outline() {
                let unreached = pages
                    .iter()
                    .filter(|it| !walk.reached.contains(&it.path) && !is_exempt(it, project));
                outlines.unreached.extend(unreached.map(|page| page.path.clone()));
            }
            outlines.named.extend(walk.named);
        }
        outlines
    }
}

/// A book copies web pages as it does pictures, but an exclusion may well be meant for one.
fn is_page(source: &Source, project: &Project) -> bool {
    source.path.is_note() || (source.path.is_web_page() && project.unknown_exclusion.is_some())
}

/// A repository's README and licence are no chapters, and no outline names its own file.
fn is_exempt(source: &Source, project: &Project) -> bool {
    let Source { path, class, .. } = source;
    let is_of_repository =
        path.index_rank().is_some() || class.is_housekeeping || path.name() == "SUMMARY.md";
    is_of_repository && path.parent() == project.root
}

impl<'a> Walk<'a> {
    fn new(
        project: &'a Project,
        sources: &'a Sources,
        library: &'a Library,
        rules: &'a Rules,
    ) -> Self {
        let (labels, named, reached, waiting) = Default::default();
        Self { project, sources, library, rules, labels, named, reached, waiting }
    }

    fn run(&mut self, pages: &[&'a Source]) {
        let Project { root, toc, front_page, .. } = self.project;
        self.name(front_page.as_ref().unwrap_or(root));
        self.items(toc, root);
        if self.project.needs_outline() {
            self.add_wanted(pages);
        }
        while let Some(path) = self.waiting.pop() {
            let Some(note) = self.library.note(&path) else { continue };
            self.items(&note.document.toc, &path.parent());
            if self.project.needs_outline() {
                self.follow_links(note);
            }
        }
    }

    /// Starts from the pages that a record leads to, or whose paths `include` spells out.
    fn add_wanted(&mut self, pages: &[&'a Source]) {
        let spelt_out = HashSet::from_iter(self.rules.spelt_out_by_include(self.sources));
        for Source { path, .. } in pages.iter().copied() {
            let is_spelt_out =
                spelt_out.contains(path) || spelt_out.contains(&path.without_extension());
            let is_included = is_spelt_out && self.rules.includes.matches(path, false);
            if is_included || self.rules.stated_draft(path) == Some(false) {
                self.reach(path);
            }
            for referent in self
                .library
                .note(path)
                .iter()
                .flat_map(|note| &note.document.referents)
            {
                self.labels.entry(&referent.name).or_insert(path);
            }
        }
        for wanted in &self.library.wanted {
            self.reach(&wanted.path);
        }
    }

    fn items(&mut self, items: &[TocItem], folder: &SourcePath) {
        for item in items {
            match &item.target {
                TocTarget::Path(written) => {
                    self.resolve(&written.text, folder)
                        .iter()
                        .for_each(|path| self.name(path));
                }
                // The generator fills these in after its exclusions, so with an unknown one they
                // name nothing.
                _ if !self.project.is_closed || self.project.unknown_exclusion.is_some() => {}
                TocTarget::Glob(written) => {
                    let glob = self
                        .resolve(&written.text, folder)
                        .map(|it| Patterns::glob(&it, &written.span));
                    if let Some(Ok(glob)) = glob {
                        self.reach_all(&self.project.root, |path| glob.matches_note(path));
                    }
                }
                TocTarget::Contents(written) => {
                    self.resolve(&written.text, folder)
                        .iter()
                        .for_each(|it| self.reach_all(it, |_| true));
                }
                TocTarget::Part => {}
            }
            self.items(&item.children, folder);
        }
    }

    fn follow_links(&mut self, note: &Note) {
        let from = &note.file.path;
        for lead in self
            .library
            .leads_of(from)
            .iter()
            .filter(|it| it.relation != Relation::Quoted)
        {
            self.reach(&lead.source.path);
        }
        for gap in &note.document.gaps {
            let page = match &gap.need {
                // A link to a folder leads to its index.
                Need::Page(written) => {
                    let first = self.sources.candidates(from, &LocalLink::parse(written)).next();
                    first
                        .and_then(Result::ok)
                        .filter(|it| it.is_folder && !written.starts_with('#'))
                        .and_then(|it| self.page_at(&it.path))
                }
                Need::CrossReference(reference) => {
                    let by_label =
                        self.labels.get(&*slug::of_name(&reference.name)).copied().cloned();
                    let by_path = || self.page_at(&self.resolve(&reference.name, &from.parent())?);
                    match reference.kind {
                        CrossReferenceKind::Note => by_path(),
                        CrossReferenceKind::Any => by_label.or_else(by_path),
                        _ => by_label,
                    }
                }
                _ => None,
            };
            page.iter().for_each(|page| self.reach(page));
        }
    }

    fn resolve(&self, written: &str, folder: &SourcePath) -> Option<SourcePath> {
        if written.starts_with('/') { &self.project.root } else { folder }.join(written)
    }

    /// The page that a path means, which may lack its extension, have another, or be a folder's.
    fn page_at(&self, path: &SourcePath) -> Option<SourcePath> {
        let stem = if path.is_note() { path.without_extension() } else { path.clone() };
        let stems = [stem]
            .into_iter()
            .chain(["index", "_index", "README"].map(|name| path.child(name)));
        let mut candidates = [path.clone()]
            .into_iter()
            .chain(stems.flat_map(|it| it.with_note_extensions()));
        candidates
            .find(|it| self.sources.is_listed(it) && self.rules.private_path(it, false).is_none())
    }

    fn name(&mut self, path: &SourcePath) {
        if let Some(page) = self.page_at(path) {
            self.reach(&page);
            self.named.push(page);
        }
    }

    fn reach_all(&mut self, folder: &SourcePath, is_wanted: impl Fn(&SourcePath) -> bool) {
        for source in self
            .sources
            .within(folder)
            .filter(|it| it.path.is_note() && is_wanted(&it.path))
        {
            self.reach(&source.path);
        }
    }

    /// A private note leads nowhere.
    fn reach(&mut self, path: &SourcePath) {
        if self.reached.insert(path.clone()) && self.rules.private_path(path, false).is_none() {
            self.waiting.push(path.clone());
        }
    }
}
