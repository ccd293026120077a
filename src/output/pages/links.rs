//! Links from a page to the things that it names.

use std::borrow::Cow;

use super::Viewer;
use crate::{
    archive::{
        catalog::{CourseId, MaterialId, MaterialKind, YearId},
        routes::{Page, Target},
    },
    base::{name::Name, path::PATHS},
};

views! {
    pub struct LinkView<'a> {
        pub title: Cow<'a, str>,
        /// `None` where a name has no page, like a prerequisite that is no course.
        pub href: Option<String>,
    }

    /// A link, with how much there is behind it.
    pub struct Counted<'a> {
        pub link: LinkView<'a>,
        pub count: usize,
    }

    /// A lesson or a file, with enough about it to tell it from its namesakes in other courses and
    /// editions.
    pub struct MentionView<'a> {
        title: &'a str,
        pub href: Option<String>,
        course: Option<&'a str>,
        /// Below the course's.
        folder: Option<&'a str>,
        year: Option<i16>,
        is_code: bool,
        /// On the page of an API name, the lines or sections that use it, and how many of them are
        /// left out.
        pub places: Vec<LinkView<'a>>,
        pub more_places: usize,
    }
}

impl<'a> Viewer<'a> {
    pub fn href(self, page: Page) -> String {
        self.here.link_to(self.book.routes.of(page))
    }

    /// `None` for what has no address.
    pub fn href_to(self, target: Target) -> Option<String> {
        self.book.routes.get(target).map(|address| self.here.link_to(address))
    }

    pub fn link(self, title: impl Into<Cow<'a, str>>, page: Option<Page>) -> LinkView<'a> {
        LinkView { title: title.into(), href: page.map(|page| self.href(page)) }
    }

    pub fn material_href(self, id: MaterialId) -> Option<String> {
        self.book
            .routes
            .shown_at(id)
            .map(|address| self.here.link_to(address))
    }

    pub fn material_link(self, id: MaterialId) -> Option<LinkView<'a>> {
        Some(LinkView {
            title: self.book.archive.title_of(id).into(),
            href: Some(self.material_href(id)?),
        })
    }

    pub fn material_links(self, ids: &[MaterialId]) -> Vec<LinkView<'a>> {
        ids.iter().filter_map(|id| self.material_link(*id)).collect()
    }

    pub fn course_link(self, id: CourseId) -> LinkView<'a> {
        self.link(&self.book.archive[id].title.value, Some(Page::Course(id)))
    }

    pub fn year_link(self, id: YearId) -> LinkView<'a> {
        self.link(self.year_title(id), Some(Page::Year(id)))
    }

    pub fn year_title(self, id: YearId) -> String {
        let undated = || self.words.get("year", "undated").to_owned();
        self.book.archive[id]
            .year
            .map_or_else(undated, |year| year.to_string())
    }

    /// People are shown under the one spelling that their page has.
    pub fn person_links(self, names: &[Name]) -> Vec<LinkView<'a>> {
        let link = |name: &Name| {
            let person = self.book.archive.person_named(name);
            self.link(
                person.map_or(name, |id| &self.book.archive[id].name).full(),
                person.map(Page::Person),
            )
        };
        names.iter().map(link).collect()
    }

    pub fn topic_link(self, name: &'a str) -> LinkView<'a> {
        self.link(name, self.book.archive.topic_named(name).map(Page::Topic))
    }

    pub fn topic_links(self, names: &'a [String]) -> Vec<LinkView<'a>> {
        names.iter().map(|name| self.topic_link(name)).collect()
    }

    /// The pages in a folder outside the courses. A folder without a page gives way to what it
    /// holds.
    pub fn free_pages(self, folder: MaterialId) -> impl Iterator<Item = LinkView<'a>> {
        let mut waiting = vec![folder];
        std::iter::from_fn(move || {
            loop {
                let id = waiting.pop()?;
                match self.book.routes.page_of(id).filter(|_| id != folder) {
                    Some(Page::Material(_)) if self.is_free_page(id) => {
                        return self.material_link(id);
                    }
                    Some(_) => {}
                    None => waiting.extend(self.book.archive[id].children.iter().rev()),
                }
            }
        })
    }

    /// The learning paths have a place of their own in the menu.
    fn is_free_page(self, id: MaterialId) -> bool {
        let (archive, material) = (&self.book.archive, &self.book.archive[id]);
        let lists_paths = material.path.as_str() == PATHS && !archive.paths.is_empty();
        let is_read_file = material.deck.is_some() || material.transcript.is_some();
        archive.course_of(id).is_none()
            && archive.path_at(id).is_none()
            && !lists_paths
            && !is_read_file
    }

    pub fn mentions(self, ids: &[MaterialId]) -> Vec<MentionView<'a>> {
        let archive = &self.book.archive;
        let mention = |&id: &MaterialId| {
            let material = &archive[id];
            let folder = || Some(material.path.within_course()?.rsplit_once('/')?.0);
            MentionView {
                title: archive.title_of(id),
                href: self.material_href(id),
                course: archive
                    .course_of(id)
                    .map(|course| &*archive[course].title.value)
                    .filter(|title| *title != archive.title_of(id)),
                folder: folder(),
                year: archive.date_of_material(id).map(|date| date.year),
                is_code: material.kind == MaterialKind::Source,
                places: Vec::new(),
                more_places: 0,
            }
        };
        ids.iter().map(mention).collect()
    }
}
