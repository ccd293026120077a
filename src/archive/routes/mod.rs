//! Every address of the site, and what stands at it.

mod api;
mod claims;
mod copies;
mod decks;
mod editions;
mod material;
mod portal;
mod redirects;
mod targets;

pub use api::{ApiId, USES_PER_PAGE};
use claims::Claims;
use foldhash::HashMap;
pub use targets::{Export, Page, Target};

use crate::{
    archive::catalog::{Archive, FileTree, MaterialId, MaterialKind, PersonId, TopicId, YearId},
    base::{address::Address, diagnostic::Diagnostic, path::COURSES},
    courses::contents::Contents,
    files::settings::Config,
    formats::code::ApiName,
};

/// The folder of the theme's static files.
pub const THEME: &str = "theme";

/// The most addresses that the sitemap protocol allows in one file.
pub const SITEMAP_URLS: usize = 50_000;

#[derive(Default)]
pub struct Routes {
    addresses: HashMap<Target, Address>,
    claims: Claims,
    /// The material that another page shows: a folder whose page is an index or a course, a year's
    /// text, a profile, a PowerPoint file that has a PDF, and a source file that another version
    /// of its course has too.
    stand_ins: HashMap<MaterialId, Page>,
    /// What an edition shares with another version, and so has no address of its own.
    shared: HashMap<Target, Target>,
    /// The API names that have a page, in order.
    api: Vec<ApiName>,
}

impl Routes {
    /// Where two sources want one address, the one that comes first here gets it.
    pub fn new(
        archive: &Archive,
        contents: &Contents,
        config: &Config,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut routes, has_base_url) = (Self::default(), config.base_url.is_some());
        routes.add_fixed(has_base_url);
        routes.add_archive(archive);
        routes.absorb_notes(archive);
        routes.share_copies(archive);
        routes.add_material_pages(archive);
        routes.add_files(&archive.material);
        routes.add_decks(archive, config);
        routes.add_bundles(archive);
        routes.add_latest(archive);
        routes.add_changes(archive);
        routes.add_redirects(archive);
        routes.redirect_copies(archive);
        routes.redirect_absorbed_notes(archive);
        routes.add_summaries(archive);
        if has_base_url {
            routes.add_sitemap_parts(&archive.material);
        }
        routes.add_moves(&archive.moves, diagnostics);
        routes.add_former_pages(archive, contents);
        routes.add_archived(archive);
        routes
    }

    /// A page's address. Every record, year, person, topic and course has one; for material see
    /// [`Self::shown_at`].
    pub fn of(&self, page: Page) -> &Address {
        &self.addresses[&Target::Page(page)]
    }

    pub fn get(&self, target: Target) -> Option<&Address> {
        self.addresses.get(self.shared.get(&target).unwrap_or(&target))
    }

    /// `false` also for what shares the address of its copy.
    pub fn has_own_address(&self, target: Target) -> bool {
        self.addresses.contains_key(&target)
    }

    /// The page that shows some material, if it has one.
    pub fn page_of(&self, material: MaterialId) -> Option<Page> {
        let own = Some(Page::Material(material))
            .filter(|page| self.addresses.contains_key(&Target::Page(*page)));
        own.or_else(|| self.stand_ins.get(&material).copied())
    }

    /// Where a link to some material leads: to its page, or else to the file itself.
    /// Only a folder outside the courses that holds no note has neither.
    pub fn shown_at(&self, material: MaterialId) -> Option<&Address> {
        self.get(self.page_of(material).map_or(Target::File(material), Target::Page))
    }

    /// Where some material can be downloaded, if it can.
    pub fn download_of(&self, material: MaterialId) -> Option<&Address> {
        self.get(Target::File(material))
            .or_else(|| self.get(Target::Notebook(material)))
    }

    /// Whether an address lies where files are made only after the links are known.
    pub fn is_made_later(address: &Address) -> bool {
        claims::is_reserved(address)
    }

    /// What a file of the output holds.
    pub fn at(&self, file: &str) -> Option<Target> {
        self.claims
            .at(file)
            .filter(|target| self.addresses.get(target).is_some_and(|it| it.file() == file))
    }

    pub fn len(&self) -> usize {
        self.addresses.len()
    }

    /// All targets, in the order of their addresses.
    pub fn all(&self) -> Vec<(&Address, Target)> {
        let mut all: Vec<_> = self
            .addresses
            .iter()
            .map(|(target, address)| (address, *target))
            .collect();
        all.sort_unstable();
        all
    }

    /// The pages and slides that a search engine should list, in no order.
    pub fn worth_finding(&self, tree: &FileTree) -> impl Iterator<Item = &Address> {
        let is_worth = |target: Target| match target {
            Target::Page(page) => !matches!(
                page,
                Page::Search
                    | Page::NotFound
                    | Page::Changes(_)
                    | Page::Print(_)
                    | Page::Latest(_)
                    | Page::Moved(..)
                    | Page::Spelling(..)
            ),
            Target::File(id) => tree[id].kind == MaterialKind::Slides,
            Target::Export(_)
            | Target::Bundle(_)
            | Target::Notebook(_)
            | Target::Paper(..)
            | Target::Attachment(..)
            | Target::FirstSlide(_)
            | Target::Slide(..) => false,
        };
        self.addresses
            .iter()
            .filter(move |(target, _)| is_worth(**target))
            .map(|(_, address)| address)
    }

    fn add_fixed(&mut self, has_base_url: bool) {
        let pages = [
            ("", Page::Home),
            ("courses/", Page::Courses),
            ("years/", Page::Years),
            ("records/", Page::Records),
            ("people/", Page::People),
            ("topics/", Page::Topics),
            ("api/", Page::Api),
            ("search/", Page::Search),
            ("404.html", Page::NotFound),
        ];
        let always = [
            ("records.bib", Export::Bibtex),
            ("records.json", Export::CslJson),
            ("events.ics", Export::Calendar),
        ];
        let absolute = [("sitemap.xml", Export::Sitemap), ("feed.xml", Export::Feed)];
        let exports = always
            .into_iter()
            .chain(absolute.into_iter().filter(|_| has_base_url));
        let pages = pages.map(|(address, page)| (address, Target::Page(page)));
        for (address, target) in pages
            .into_iter()
            .chain(exports.map(|(address, export)| (address, Target::Export(export))))
        {
            self.fix(Address::new(address), target);
        }
    }

    fn fix(&mut self, address: Address, target: Target) {
        self.claims.fix(&address, target);
        self.addresses.insert(target, address);
    }

    fn add_archive(&mut self, archive: &Archive) {
        self.stand_ins.insert(FileTree::ROOT, Page::Home);
        self.stand_ins
            .extend(archive.material.at(COURSES).map(|folder| (folder, Page::Courses)));
        for (id, course) in archive.courses() {
            let page = Page::Course(id);
            self.stand_ins.extend(course.folder.map(|folder| (folder, page)));
            self.add_page(&format!("courses/{}/", course.name), "course", page);
        }
        for (index, year) in archive.years.iter().enumerate() {
            let name = year.year.map_or("undated".into(), |year| year.to_string());
            self.add_page(&format!("years/{name}/"), "year", Page::Year(YearId(index)));
        }
        for (id, record) in archive.records.iter() {
            self.add_page(&format!("records/{}/", record.slug), "record", Page::Record(id));
        }
        for (index, person) in archive.people.iter().enumerate() {
            self.add_page(
                &format!("people/{}/", person.slug),
                "person",
                Page::Person(PersonId(index)),
            );
        }
        for (index, person) in archive.people.iter().enumerate() {
            for (number, slug) in person.other_slugs.iter().enumerate() {
                self.add_page(
                    &format!("people/{slug}/"),
                    "person",
                    Page::Spelling(PersonId(index), number),
                );
            }
        }
        for (index, topic) in archive.topics.iter().enumerate() {
            self.add_page(&format!("topics/{}/", topic.slug), "topic", Page::Topic(TopicId(index)));
        }
    }

    /// They stand in the root, since a sitemap may list only what lies below its own folder.
    fn add_sitemap_parts(&mut self, tree: &FileTree) {
        let parts = self.worth_finding(tree).count().div_ceil(SITEMAP_URLS);
        for part in (0..parts).filter(|_| parts > 1) {
            self.add(
                &format!("sitemap-{}.xml", part + 1),
                "part",
                Target::Export(Export::SitemapPart(part)),
            );
        }
    }

    fn add_page(&mut self, wanted: &str, suffix: &str, page: Page) {
        self.add(wanted, suffix, Target::Page(page));
    }

    fn add(&mut self, wanted: &str, suffix: &str, target: Target) {
        if !self.shared.contains_key(&target) {
            self.addresses
                .insert(target, self.claims.claim(Address::new(wanted), suffix, target));
        }
    }
}
