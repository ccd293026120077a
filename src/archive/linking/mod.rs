//! Fills the gaps in notes from the rest of the site, and learns what refers to what.

mod anchors;
mod body;
mod citations;
mod cross_references;
mod dead_links;
mod filling;
mod gathered;
mod includes;
mod links;
mod pictures;

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

pub use body::Body;
use foldhash::{HashMap, HashSet};

use crate::{
    archive::{
        catalog::{Archive, MaterialId},
        routes::{Page, Routes},
    },
    base::{
        address::Address,
        diagnostic::{Diagnostic, in_parallel},
        memo::{Cache, Memo},
    },
    courses::{notes::Library, selection::Selection},
    files::sources::Sources,
    formats::{
        bib::{LinkKind, LinkTarget, RecordId},
        code::{ApiName, IndexedFile},
        references::References,
    },
};

/// What notes and records are linked against.
pub struct Linker<'a> {
    pub sources: &'a Sources,
    pub library: &'a Library,
    pub selection: &'a Selection,
    pub archive: &'a Archive,
    pub routes: &'a Routes,
    pub references: &'a References,
    /// The path of the base URL, with its slashes.
    pub base_path: &'a str,
    pub memo: &'a Memo,
    pub indexes: Indexes,
}

/// Tables that are made once for a file, since many links or includes may look into it.
#[derive(Default)]
pub struct Indexes {
    included: Cache<MaterialId, Result<Arc<IndexedFile>, Diagnostic>>,
    spellings: Cache<MaterialId, Arc<anchors::Spellings>>,
    headings: Cache<MaterialId, Arc<cross_references::HeadingNames>>,
}

#[derive(Default)]
pub struct Linked {
    bodies: HashMap<MaterialId, Body>,
    record_links: HashMap<RecordId, Vec<Option<RecordHref>>>,
    cited_by: HashMap<RecordId, Vec<MaterialId>>,
    used_by: HashMap<MaterialId, Vec<MaterialId>>,
    /// Each API name, with the notes, source files and decks that use it, the newest first.
    pub api: BTreeMap<ApiName, Vec<MaterialId>>,
}

/// Where a record's link leads. It is shown on several pages, so it is not made relative to any.
pub enum RecordHref {
    External(String),
    Internal {
        address: Address,
        /// The query and the fragment, escaped.
        suffix: String,
        material: Option<MaterialId>,
    },
}

impl Linker<'_> {
    pub fn link(&self, diagnostics: &mut Vec<Diagnostic>) -> Linked {
        let tree = &self.archive.material;
        let notes: Vec<_> = tree
            .iter()
            .filter_map(|(id, material)| Some((id, material.note.as_ref()?)))
            .collect();
        let labels = cross_references::Labels::of(self.archive);
        let bodies = in_parallel(notes, diagnostics, |(id, note), diagnostics| {
            (id, self.body(id, note, &labels, diagnostics))
        });
        let mut linked = Linked {
            bodies: bodies.into_iter().collect(),
            record_links: self.record_links(diagnostics),
            ..Linked::default()
        };

        let mut newest_first: Vec<MaterialId> = tree.ids().collect();
        newest_first.sort_by_cached_key(|id| Reverse(self.archive.date_of_material(*id)));
        let mut api: HashMap<&ApiName, Vec<MaterialId>> = HashMap::default();
        // A named edition repeats most of its course, which is to be listed once.
        newest_first.retain(|id| {
            !self.archive.is_archived_version(*id) && !self.archive.originals.contains_key(id)
        });
        for id in newest_first {
            let body = linked.bodies.get(&id);
            for (record, _) in body.iter().flat_map(|body| &body.references) {
                linked.cited_by.entry(*record).or_default().push(id);
            }
            for used in body.iter().flat_map(|body| &body.uses) {
                linked.used_by.entry(*used).or_default().push(id);
            }
            let of_source = tree[id].code.iter().flat_map(|code| &code.listing.usage.api);
            let of_deck = tree[id]
                .deck
                .iter()
                .filter_map(|deck| deck.content())
                .flat_map(|deck| deck.api.keys());
            for name in body
                .into_iter()
                .flat_map(Body::api_names)
                .chain(of_source)
                .chain(of_deck)
            {
                api.entry(name).or_default().push(id);
            }
        }
        let api = api
            .into_iter()
            .map(|(name, users)| (name.clone(), self.each_once(users)));
        linked.api = api.collect();
        linked
    }

    /// Of a lesson's versions, and of a PowerPoint file and its PDF, only the first stays.
    fn each_once(&self, mut users: Vec<MaterialId>) -> Vec<MaterialId> {
        let Archive { editions, pairs, material, .. } = self.archive;
        let mut seen = HashSet::default();
        users.retain(|&id| {
            let shown = pairs.pdf_of(id, material).unwrap_or(id);
            seen.insert(editions.newest(shown).unwrap_or(shown))
        });
        users
    }

    fn record_links(
        &self,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> HashMap<RecordId, Vec<Option<RecordHref>>> {
        let mut all = HashMap::default();
        for (id, record) in self.archive.records.iter() {
            let page = self.routes.of(Page::Record(id));
            let hrefs = record.links.iter().map(|link| match &link.target {
                LinkTarget::Url(url) => Some(RecordHref::External(url.clone())),
                LinkTarget::Relative(written) => {
                    let origin = links::Referrer {
                        span: link.span.clone(),
                        from: &link.span.file.path,
                        page,
                        material: None,
                        leads: &[],
                    };
                    let link = self.resolve(written, &origin, links::Wanted::Page, diagnostics)?;
                    let address = match link.destination {
                        links::Destination::Address(address) => address,

                        links::Destination::SamePage => page.clone(),
                    };
                    Some(RecordHref::Internal {
                        address,
                        suffix: link.suffix,
                        material: link.material,
                    })
                }
            });
            all.insert(id, hrefs.collect());
        }
        all
    }
}

impl Linked {
    /// The text of a note, or of a folder that has one.
    pub fn body(&self, material: MaterialId) -> Option<&Body> {
        self.bodies.get(&material)
    }

    /// For each of a record's links, where it leads. A dead one leads nowhere.
    pub fn links_of(&self, record: RecordId) -> &[Option<RecordHref>] {
        self.record_links.get(&record).map_or(&[], Vec::as_slice)
    }

    /// Where the first `pdf` of a record leads.
    pub fn pdf_of(&self, id: RecordId, archive: &Archive) -> Option<&RecordHref> {
        let mut links = archive[id].links.iter().zip(self.links_of(id));
        links.find_map(|(link, href)| href.as_ref().filter(|_| link.kind == LinkKind::Pdf))
    }

    /// The records whose `pdf` is a file of the site, each with that file.
    pub fn papers(&self, archive: &Archive) -> impl Iterator<Item = (RecordId, MaterialId)> {
        archive
            .records
            .iter()
            .filter_map(|(id, _)| match self.pdf_of(id, archive)? {
                RecordHref::Internal { material, .. } => Some((id, (*material)?)),
                RecordHref::External(_) => None,
            })
    }

    pub fn cited_by(&self, record: RecordId) -> &[MaterialId] {
        self.cited_by.get(&record).map_or(&[], Vec::as_slice)
    }

    /// The notes that include or link to a source file.
    pub fn used_by(&self, source: MaterialId) -> &[MaterialId] {
        self.used_by.get(&source).map_or(&[], Vec::as_slice)
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.values()
    }
}
