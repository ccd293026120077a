//! A CSL style with its language, and the shape that it gives to citations.

use hayagriva::{
    BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest, ElemMeta, Rendered,
    archive::{ArchivedStyle, LOCALES},
    citationberg::{self, DependentStyle, IndependentStyle, Locale, LocaleCode, StyleClass, VerticalAlign, json::Item},
};
use serde_json::{Value, json};

use super::{tree, vetting};
use crate::base::{diagnostic::Diagnostic, file::SourceFile};

pub struct Style {
    csl: IndependentStyle,
    language: LocaleCode,
    /// The language's own, and English for the terms that it lacks.
    pub(super) locales: Vec<Locale>,
    pub(super) brackets: Brackets,
    /// `None` if works are cited by name.
    pub(super) numbering: Option<Numbering>,
    /// The CSL type to give a dated web page. Some styles show no date for a `webpage`, and others no title for a `document`.
    pub(super) dated_page_type: &'static str,
}

/// What stands before and after something.
type Pair = (String, String);

#[derive(Default)]
pub(super) struct Brackets {
    pub around_all: Pair,
    pub around_each: Pair,
    pub between: String,
    pub raised: bool,
}

pub(super) struct Numbering {
    /// Around the number in the list.
    pub label: Pair,
}

impl Style {
    pub const DEFAULT_NAME: &str = "ieee";

    /// One of the built-in styles.
    pub fn named(name: &str, language: &str) -> Result<Self, Diagnostic> {
        let short = name.trim().to_lowercase().replace([' ', '_'], "-");
        let full = match short.as_str() {
            "acm" => "association-for-computing-machinery",
            "chicago" => "chicago-author-date",
            "harvard" => "harvard-cite-them-right",
            "lncs" => "springer-lecture-notes-in-computer-science",
            other => other,
        };
        let Some(citationberg::Style::Independent(csl)) = ArchivedStyle::by_name(full).map(ArchivedStyle::get) else {
            let names = ArchivedStyle::all().iter().flat_map(|style| style.names()).copied();
            return Err(Diagnostic::error(format!("there is no citation style `{name}`")).suggest(name, names).hint(
                "name a style such as `ieee`, `apa`, `acm`, `chicago`, `nature` or `vancouver`, or a .csl file",
            ));
        };
        Ok(Self::new(csl, language))
    }

    pub fn from_csl(file: &SourceFile, language: &str) -> Result<Self, Diagnostic> {
        let fault = |message: String| Diagnostic::error(message).in_file(&file.path);
        vetting::check_nesting(&file.text).map_err(fault)?;
        // A dependent style is only another name for its parent.
        if file.text.contains("independent-parent")
            && let Ok(alias) = DependentStyle::from_xml(&file.text)
        {
            let parent = alias.parent_link.href.rsplit('/').next().unwrap_or_default();
            return Self::named(parent, language).map_err(|_| {
                fault(format!("this style only points to the style `{parent}`")).hint("use the .csl file of that style")
            });
        }
        let mut csl = IndependentStyle::from_xml(&file.text)
            .map_err(|error| fault(format!("this is not a CSL style: {}", error.source)))?;
        vetting::check_macros(&mut csl).map_err(fault)?;
        Ok(Self::new(csl, language))
    }

    fn new(mut csl: IndependentStyle, language: &str) -> Self {
        match &mut csl.bibliography {
            // A dash for "the same author" would be wrong wherever a reference stands alone.
            Some(list) => list.subsequent_author_substitute = None,
            // A note says all that a reference would. A style of labels alone gets the default's references.
            None if csl.settings.class == StyleClass::Note => {}
            None => lend_default_list(&mut csl),
        }
        vetting::complete_names(&mut csl);
        let mut locales: Vec<Locale> = locale(language).into_iter().collect();
        let language = locales.first().and_then(|locale| locale.lang.clone()).unwrap_or_else(LocaleCode::en_us);
        if language != LocaleCode::en_us() || locales.is_empty() {
            locales.extend(locale("en-US"));
        }
        let mut style =
            Self { csl, language, locales, brackets: Brackets::default(), numbering: None, dated_page_type: "webpage" };
        style.learn_shape();
        style.dated_page_type = ["webpage", "document", "report"]
            .into_iter()
            .find(|kind| style.shows_title_and_year(kind))
            .unwrap_or("webpage");
        style
    }

    /// Has the style cite a made-up work, and looks at what it puts around the number.
    fn learn_shape(&mut self) {
        const NUMBER: usize = 987_654;
        let rendered = self.render(&[probe("book")], NUMBER - 1);
        let around_number = |text: String| {
            text.split_once(&NUMBER.to_string())
                .map(|(before, after)| (before.trim().to_owned(), after.trim().to_owned()))
        };
        let citation =
            rendered.as_ref().and_then(|rendered| rendered.citations.first()).map(|citation| &citation.citation);
        let is_note = self.csl.settings.class == StyleClass::Note;
        let layout = &self.csl.citation.layout;
        let around_all = (
            layout.prefix.as_deref().unwrap_or_default().trim_start().to_owned(),
            layout.suffix.clone().unwrap_or_default(),
        );
        let around_each = citation
            .and_then(|citation| citation.find_meta(&ElemMeta::Entry(0)))
            .and_then(|cite| around_number(tree::plain(&cite.children.0)));
        if is_note || around_each.is_some() {
            let first = rendered
                .as_ref()
                .and_then(|rendered| rendered.bibliography.as_ref()?.items.first()?.first_field.as_ref());
            let label = first.and_then(|label| around_number(tree::plain(std::slice::from_ref(label))));
            self.numbering = Some(Numbering { label: label.unwrap_or((String::new(), ".".into())) });
        }
        self.brackets = match is_note {
            true => Brackets { between: ",".into(), raised: true, ..Brackets::default() },
            false => Brackets {
                around_all,
                around_each: around_each.unwrap_or_default(),
                between: layout.delimiter.clone().unwrap_or_else(|| ", ".into()),
                raised: layout.vertical_align == Some(VerticalAlign::Sup)
                    || citation.is_some_and(|cite| tree::is_raised(&cite.0)),
            },
        };
    }

    fn shows_title_and_year(&self, kind: &str) -> bool {
        let listed = self.render(&[probe(kind)], 0).and_then(|rendered| rendered.bibliography?.items.pop());
        listed
            .map(|listed| tree::plain(&listed.content.0))
            .is_some_and(|text| text.contains("Probe") && text.contains("1987"))
    }

    /// Cites each item by itself, and lists them all. `None` if hayagriva fails on this style and these items.
    pub(super) fn render(&self, items: &[Item], first_number: usize) -> Option<Rendered> {
        let language = || Some(self.language.clone());
        let mut driver = BibliographyDriver::new().with_citation_number_offset(first_number);
        for item in items {
            driver.citation(CitationRequest::new(
                vec![CitationItem::with_entry(item)],
                &self.csl,
                language(),
                &self.locales,
                None,
            ));
        }
        let request = BibliographyRequest::new(&self.csl, language(), &self.locales);
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| driver.finish(request))).ok()
    }

    pub(super) fn sorts_list(&self) -> bool {
        self.csl.bibliography.as_ref().is_some_and(|list| list.sort.is_some())
    }

    pub(super) fn sorts_citations(&self) -> bool {
        self.csl.citation.sort.is_some()
    }
}

fn probe(kind: &str) -> Item {
    item(
        json!({ "id": "0", "type": kind, "title": "Probe", "author": [{ "literal": "Someone" }], "issued": { "date-parts": [[1987]] }, "URL": "https://example.org/" }),
    )
}

pub(super) fn item(variables: Value) -> Item {
    serde_json::from_value(variables).unwrap_or_else(|_| Item([].into()))
}

fn lend_default_list(csl: &mut IndependentStyle) {
    if let Some(citationberg::Style::Independent(default)) =
        ArchivedStyle::by_name(Style::DEFAULT_NAME).map(ArchivedStyle::get)
    {
        csl.bibliography = default.bibliography;
        csl.macros.extend(default.macros);
    }
}

/// Decodes only the one locale: all of them would take a tenth of a second.
fn locale(language: &str) -> Option<Locale> {
    let language = language.replace('_', "-");
    let base = language.split('-').next()?.to_lowercase();
    let usual = if base == "en" { Some(LocaleCode::en_us()) } else { LocaleCode(base.clone()).fallback() };
    let bytes = [Some(language), usual.map(|code| code.0), Some(base)].into_iter().flatten().find_map(|code| {
        LOCALES.iter().find(|bytes| code_of(bytes).is_some_and(|own| own.eq_ignore_ascii_case(&code)))
    })?;
    ciborium::from_reader(*bytes).ok()
}

fn code_of(locale: &[u8]) -> Option<String> {
    const KEY: &[u8] = b"lang";
    ciborium::from_reader(&locale[memchr::memmem::find(locale, KEY)? + KEY.len()..]).ok()
}
