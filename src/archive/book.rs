//! All that is known about a site. Pages, search and exports are views of it.

use std::sync::Arc;

use crate::{
    archive::{
        catalog::{Archive, CourseId, FileTree, MaterialId},
        linking::{Linked, Linker},
        routes::{Page, Routes},
    },
    base::{
        address::Address,
        diagnostic::{Diagnostic, side_by_side},
        memo::Memo,
    },
    courses::contents::Contents,
    files::{provenance::Provenance, settings::Config, sources::SiteFolder},
    formats::references::References,
};

pub struct Book {
    pub config: Arc<Config>,
    pub contents: Arc<Contents>,
    pub archive: Archive,
    pub routes: Routes,
    pub references: Arc<References>,
    pub linked: Linked,
}

impl Book {
    /// `None` if no citation style can be used, which is reported.
    pub fn new(
        config: &Arc<Config>,
        contents: &Arc<Contents>,
        memo: &Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let archive = Archive::new(contents, config, diagnostics);
        let records = archive.records.iter().map(|(id, _)| id);
        let taught = records.filter(|id| archive.is_teaching(*id)).collect();
        let (routes, references) = side_by_side(
            diagnostics,
            |diagnostics| Routes::new(&archive, contents, config, diagnostics),
            |diagnostics| {
                contents
                    .records
                    .references(taught, &contents.sources, config, memo, diagnostics)
            },
        );
        let references = references?;
        let linker = Linker {
            sources: &contents.sources,
            library: &contents.library,
            selection: &contents.selection,
            archive: &archive,
            routes: &routes,
            references: &references,
            base_path: config.base_path(),
            memo,
            indexes: Default::default(),
        };
        let linked = linker.link(diagnostics);
        let papers = linked.papers(&archive).filter(|_| config.base_url.is_some());
        let routes = routes.with_api(&linked.api).with_papers(papers, &archive);
        let (config, contents) = (Arc::clone(config), Arc::clone(contents));
        Some(Self { config, contents, archive, routes, references, linked })
    }

    pub fn folder(&self) -> &SiteFolder {
        &self.contents.sources.folder
    }

    /// The title from site.yaml, or else that of the home page's note.
    pub fn title(&self) -> Option<&str> {
        self.config
            .title
            .as_deref()
            .or_else(|| self.archive[FileTree::ROOT].note.as_ref()?.title())
    }

    /// A BCP 47 tag.
    pub fn language_in(&self, course: Option<CourseId>) -> &str {
        course
            .and_then(|course| self.archive[course].front.course.language.as_deref())
            .unwrap_or(self.config.language())
    }

    /// The course that a page is, or is part of.
    pub fn course_at(&self, page: Page) -> Option<CourseId> {
        match page {
            Page::Course(id) | Page::Print(id) => Some(id),
            Page::Material(id) | Page::Changes(id) => self.archive.course_of(id),
            _ => None,
        }
    }

    /// The commit that some material is a copy of. What the curator has put beside it has none.
    pub fn provenance_of(&self, id: MaterialId) -> Option<Provenance<'_>> {
        let (locks, path) = (&self.contents.sources.locks, &self.archive[id].path);
        let is_copied = path.within_course().is_none()
            || locks.holds(path)
            || locks.holds(&self.archive[id].real);
        locks.provenance(path).filter(|_| is_copied)
    }

    pub fn provenance_at(&self, page: Page) -> Option<Provenance<'_>> {
        match page {
            Page::Course(id) | Page::Print(id) => {
                self.provenance_of(self.archive.present_folder(&self.archive[id])?)
            }
            Page::Material(id) | Page::Changes(id) => self.provenance_of(id),
            _ => None,
        }
    }

    /// The full address, if the site knows where it is published.
    pub fn url(&self, address: &Address) -> Option<String> {
        self.config
            .base_url
            .as_ref()
            .map(|base| format!("{base}{}", address.href()))
    }
}
