//! Pages: a typed view of the book for each kind, and the theme that renders it.
//!
//! Views hold no markup of their own, and every `href` in one leads from the page that shows it.

/// Declares structs that templates see as maps. Unlike serde, this keeps [`Html`] apart from text.
macro_rules! views {
    ($($(#[$about:meta])* $vis:vis struct $name:ident$(<$life:lifetime>)? {
        $($(#[$note:meta])* $field_vis:vis $field:ident: $type:ty,)*
    })*) => {$(
        $(#[$about])*
        $vis struct $name$(<$life>)? {
            $($(#[$note])* $field_vis $field: $type,)*
        }

        impl$(<$life>)? From<$name$(<$life>)?> for tera::Value {
            fn from(view: $name$(<$life>)?) -> Self {
                tera::Map::from_iter([$((stringify!($field).into(), view.$field.into())),*]).into()
            }
        }
    )*};
}

mod api;
mod badges;
mod bundle;
mod card;
mod changes;
mod course;
mod cover;
mod credit;
mod dates;
mod deck;
mod editions;
mod figures;
mod files;
mod filters;
mod home;
mod lessons;
mod links;
mod material;
mod note;
mod paths;
mod people;
mod print;
mod record;
mod sidebar;
mod slide;
mod theme;
mod topics;
mod transcript;
mod years;

use std::sync::Arc;

use links::LinkView;
use tera::{Context, Value};
pub use theme::Theme;
use theme::Words;

use crate::{
    archive::{
        book::Book,
        catalog::{CourseId, FileTree, MaterialId, PersonId},
        routes::{Page, THEME},
    },
    base::{address::Address, diagnostic::Diagnostic, html::Html, memo::Cache},
    output::exports::{self, Instructions},
};

/// Search engines cut a description at about this length.
const MAX_DESCRIPTION_BYTES: usize = 200;
const MAX_FOOTER_PAGES: usize = 24;

pub struct Pages {
    pub theme: Arc<Theme>,
    /// The [`SiteView`], which all pages share.
    site: Value,
    pub shared: Shared,
    mastheads: Cache<Masthead, Result<Value, Diagnostic>>,
}

/// All that the links in a page's masthead depend on.
#[derive(PartialEq, Eq, Hash)]
struct Masthead {
    language: String,
    root: String,
    section: Option<&'static str>,
}

/// What several files show, and is worth making only once.
#[derive(Default)]
pub struct Shared {
    pub instructions: Instructions,
    /// The covers' patterns, by their seeds.
    patterns: Cache<[u8; 8], Value>,
}

/// The book as it is seen from one page.
#[derive(Clone, Copy)]
struct Viewer<'a> {
    book: &'a Book,
    words: &'a Words,
    shared: &'a Shared,
    here: &'a Address,
}

/// What a template is rendered from.
struct View {
    template: &'static str,
    title: String,
    description: Option<String>,
    /// The key of the index that the page lies below.
    section: Option<&'static str>,
    page: Value,
}

views! {
    /// Its links lead from the site's root.
    struct SiteView<'a> {
        title: &'a str,
        description: Option<&'a str>,
        language: &'a str,
        license: Option<&'a str>,
        repository: Option<&'a str>,
        /// The keys of the indexes that list anything.
        sections: Vec<&'static str>,
        pages: Vec<LinkView<'a>>,
        /// Whether the home page lists more.
        has_more_pages: bool,
        logo: String,
        has_custom_css: bool,
        has_feed: bool,
    }

    struct NotFound {
        /// The style sheet, if the page cannot know where to find it.
        style: Option<Html>,
    }

    struct RedirectPage<'a> {
        target: Option<LinkView<'a>>,
    }
}

impl Pages {
    pub fn new(book: &Book, theme: Arc<Theme>) -> Self {
        let words = &theme.languages.get(book.config.language()).words;
        let shared = Shared::default();
        let viewer = Viewer { book, words, shared: &shared, here: book.routes.of(Page::Home) };
        let (config, archive) = (&book.config, &book.archive);
        let sections = [
            ("courses", archive.courses.len()),
            ("paths", archive.paths.len()),
            ("years", archive.years.len()),
            ("records", archive.records.len()),
            ("people", archive.people.len()),
            ("topics", archive.topics.len()),
            ("api", book.linked.api.len()),
        ];
        let site = SiteView {
            title: viewer.site_title(),
            description: config.description.as_deref(),
            language: config.language(),
            license: config.license.as_deref(),
            repository: config.repository.as_ref().map(url::Url::as_str),
            sections: sections
                .into_iter()
                .filter(|(_, count)| *count > 0)
                .map(|(key, _)| key)
                .collect(),
            pages: viewer.free_pages(FileTree::ROOT).take(MAX_FOOTER_PAGES).collect(),
            has_more_pages: viewer.free_pages(FileTree::ROOT).nth(MAX_FOOTER_PAGES).is_some(),
            logo: theme.logo(),
            has_custom_css: theme.files.contains_key(&format!("{THEME}/custom.css")),
            has_feed: config.base_url.is_some(),
        };
        Self { site: site.into(), theme, shared, mastheads: Cache::default() }
    }

    pub fn render(&self, book: &Book, page: Page) -> Result<Vec<u8>, Diagnostic> {
        let here = book.routes.of(page);
        let course = book.course_at(page);
        let viewer =
            Viewer { book, words: self.words_in(book, course), shared: &self.shared, here };
        let view = self.view(viewer, page)?;
        // A server shows the 404 page at any depth.
        let root = if page == Page::NotFound {
            book.config.base_path().to_owned()
        } else {
            here.to_root()
        };
        let canonical = match page {
            Page::NotFound | Page::Search => None,
            Page::Latest(id) | Page::Moved(id, _) => book.routes.shown_at(id),
            Page::Spelling(id, _) => Some(book.routes.of(Page::Person(id))),
            _ => Some(here),
        };
        let (language, section) = (book.language_in(course).to_owned(), view.section);
        let masthead = Masthead { language, root: root.clone(), section };
        let mut context = self.context(book, course, root);
        context.insert_value("section", section.into());
        let links = || Ok(self.theme.render_part("masthead-links.html", &context)?.into());
        context.insert_value("masthead_links", self.mastheads.get(masthead, links)?);

        let has_own_license = book.has_own_license(page);
        context.insert_value("has_own_license", has_own_license.into());
        context.insert_value("provenance", viewer.provenance(page).into());
        context.insert_value("url", canonical.and_then(|address| book.url(address)).into());
        context.insert_value("metadata", exports::head(book, page).into());
        context.insert_value("title", view.title.into());
        context.insert_value("description", view.description.into());
        context.insert_value("page", view.page);
        self.theme.render(view.template, &context)
    }

    /// The theme's words in the language of a course, or else of the site.
    pub fn words_in(&self, book: &Book, course: Option<CourseId>) -> &Words {
        &self.theme.languages.get(book.language_in(course)).words
    }

    /// What every template has.
    fn context(&self, book: &Book, course: Option<CourseId>, root: String) -> Context {
        let (mut context, language) = (Context::new(), book.language_in(course));
        context.insert_value("site", self.site.clone());
        context.insert_value("words", self.theme.languages.get(language).value.clone());
        context.insert_value("language", language.into());
        context.insert_value("root", root.into());
        context
    }

    fn view(&self, viewer: Viewer<'_>, page: Page) -> Result<View, Diagnostic> {
        Ok(match page {
            Page::Home => viewer.home(),
            Page::Courses => viewer.courses(),
            Page::Years => viewer.years(),
            Page::Records => viewer.records(),
            Page::People => viewer.people(),
            Page::Topics => viewer.topics(),
            Page::Api => viewer.api(),
            Page::Search => View::new("search.html", viewer.words.get("search", "title"), ()),
            Page::NotFound => viewer.not_found(),
            Page::Course(id) => viewer.course(id),
            Page::Print(id) => self.print(viewer, id)?,
            Page::Material(id) => viewer.material(id),
            Page::Changes(id) => viewer.changes(id),
            Page::Year(id) => viewer.year(id),
            Page::Record(id) => viewer.record(id),
            Page::Person(id) => viewer.person(id),
            Page::Spelling(id, _) => viewer.spelling(id),
            Page::Topic(id) => viewer.topic(id),
            Page::Latest(id) | Page::Moved(id, _) => viewer.redirect(id),
            Page::ApiName(id, part) => viewer.api_name(id, part),
        })
    }
}

impl<'a> Viewer<'a> {
    fn not_found(self) -> View {
        let style = self.book.config.base_url.is_none().then(theme::built_in_style);
        View::new("404.html", self.words.get("site", "not_found"), NotFound { style })
    }

    fn redirect(self, id: MaterialId) -> View {
        View::new(
            "redirect.html",
            self.book.archive.title_of(id),
            RedirectPage { target: self.material_link(id) },
        )
    }

    fn spelling(self, id: PersonId) -> View {
        let name = self.book.archive[id].name.full();
        View::new(
            "redirect.html",
            &name,
            RedirectPage { target: Some(self.link(name.clone(), Some(Page::Person(id)))) },
        )
    }

    /// The page of an index, whose title is the theme's word for it.
    fn index(self, template: &'static str, section: &'static str, page: impl Into<Value>) -> View {
        View::new(template, self.words.get("section", section), page).below(section)
    }

    fn site_title(self) -> &'a str {
        self.book.title().unwrap_or(self.words.get("site", "title"))
    }
}

impl View {
    fn new(template: &'static str, title: &str, page: impl Into<Value>) -> Self {
        Self {
            template,
            title: title.to_owned(),
            description: None,
            section: None,
            page: page.into(),
        }
    }

    fn below(self, section: &'static str) -> Self {
        Self { section: Some(section), ..self }
    }

    fn described(self, text: Option<&str>) -> Self {
        Self { description: text.map(shortened), ..self }
    }
}

impl From<Html> for Value {
    fn from(html: Html) -> Self {
        (&html).into()
    }
}

impl From<&Html> for Value {
    fn from(html: &Html) -> Self {
        Self::safe_string(html.as_str())
    }
}

/// The start of a long text, cut after a sentence, or else between words, where that keeps enough
/// of it.
fn shortened(text: &str) -> String {
    if text.len() <= MAX_DESCRIPTION_BYTES {
        return text.to_owned();
    }
    let start = &text[..text.floor_char_boundary(MAX_DESCRIPTION_BYTES)];
    let last = |gap: &str| start.rfind(gap).filter(|at| *at > MAX_DESCRIPTION_BYTES / 2);
    if let Some(stop) = last(". ") {
        return start[..=stop].to_owned();
    }
    let end = last(" ").unwrap_or(start.len());
    format!("{}…", start[..end].trim_end_matches([',', '.', ';', ':']))
}
