//! A CSL style with its language, and the calls into hayagriva.

use hayagriva::{
    BibliographyDriver, BibliographyRequest, CitationItem, CitationRequest, Rendered,
    archive::ArchivedStyle,
    citationberg::{
        self, DependentStyle, IndependentStyle, Locale, LocaleCode, StyleClass, TermForm,
        json::Item,
        taxonomy::{OtherTerm, Term},
    },
};
use serde_json::Value;

use super::{
    elements,
    punctuation::{self, Punctuation},
    vetting, workarounds,
};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::SourceFile,
};

pub struct Style {
    csl: IndependentStyle,
    language: LocaleCode,
    /// The language's own, and English for the terms that it lacks.
    locales: Vec<Locale>,
    pub(super) punctuation: Punctuation,
    /// The CSL type under which this style shows both the title and the date of a web page.
    pub(super) dated_page_type: &'static str,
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
        let Some(citationberg::Style::Independent(csl)) =
            ArchivedStyle::by_name(full).map(ArchivedStyle::get)
        else {
            let names = ArchivedStyle::all().iter().flat_map(|style| style.names()).copied();
            return Err(Diagnostic::error(Problem::BadSetting, format!("there is no citation style `{name}`")).suggest(name, names).hint(
                "name a style such as `ieee`, `apa`, `acm`, `chicago`, `nature` or `vancouver`, or a .csl file",
            ));
        };
        Ok(Self::new(csl, language))
    }

    pub fn from_csl(file: &SourceFile, language: &str) -> Result<Self, Diagnostic> {
        let fault =
            |message: String| Diagnostic::error(Problem::BadSetting, message).in_file(&file.path);
        vetting::check_nesting(&file.text).map_err(fault)?;
        // A dependent style is only another name for its parent.
        if file.text.contains("independent-parent")
            && let Ok(alias) = DependentStyle::from_xml(&file.text)
        {
            let parent = alias.parent_link.href.rsplit('/').next().unwrap_or_default();
            return Self::named(parent, language).map_err(|_| {
                fault(format!("this style only points to the style `{parent}`"))
                    .hint("use the .csl file of that style")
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
            // In a style without a bibliography, a footnote serves as the reference. If it has only
            // labels, the default style's references are used.
            None if csl.settings.class == StyleClass::Note => {}
            None => lend_default_list(&mut csl),
        }
        workarounds::mend_style(&mut csl);
        let mut locales: Vec<Locale> = locale(language).into_iter().collect();
        let language = locales
            .first()
            .and_then(|locale| locale.lang.clone())
            .unwrap_or_else(LocaleCode::en_us);
        if language != LocaleCode::en_us() || locales.is_empty() {
            locales.extend(locale("en-US"));
        }
        workarounds::put_used_terms_first(&mut csl, &mut locales);
        let mut style = Self {
            punctuation: Punctuation::of(&csl),
            csl,
            language,
            locales,
            dated_page_type: "webpage",
        };
        style.dated_page_type =
            workarounds::type_of_dated_web_page(|variables| style.reference_text(variables));
        style
    }

    /// Cites each work by itself, and lists them all. `None` if hayagriva fails on this style and
    /// these works.
    pub(super) fn render(&self, works: Vec<Value>) -> Option<Rendered> {
        let items: Vec<Item> = serde_json::from_value(Value::Array(works)).ok()?;
        let language = || Some(self.language.clone());
        let mut driver = BibliographyDriver::new();
        for item in &items {
            let cites = vec![CitationItem::with_entry(item)];
            driver.citation(CitationRequest::new(
                cites,
                &self.csl,
                language(),
                &self.locales,
                None,
            ));
        }
        workarounds::finish(driver, BibliographyRequest::new(&self.csl, language(), &self.locales))
    }

    pub(super) fn reference_text(&self, work: Value) -> String {
        let listed = self
            .render(vec![work])
            .and_then(|rendered| rendered.bibliography?.items.pop());
        listed
            .map(|listed| elements::plain(&listed.content.0))
            .unwrap_or_default()
    }

    /// A word such as "and" in the site's language.
    pub(super) fn term(&self, term: OtherTerm) -> &str {
        self.term_in_form(Term::Other(term), TermForm::Long)
    }

    pub(super) fn term_in_form(&self, term: Term, form: TermForm) -> &str {
        let found = self
            .locales
            .iter()
            .find_map(|locale| locale.term(term, form)?.single());
        found.unwrap_or_default()
    }

    /// Whether the list is by author, and not in the order of citation. Raised numbers for notes
    /// always count up.
    pub(super) fn sorts_list(&self) -> bool {
        let first_key = self
            .csl
            .bibliography
            .as_ref()
            .and_then(|list| list.sort.as_ref()?.keys.first());
        self.csl.settings.class != StyleClass::Note
            && first_key.is_some_and(|key| !punctuation::is_number(key, &self.csl.macros))
    }

    pub(super) fn sorts_citations(&self) -> bool {
        self.csl.citation.sort.is_some()
    }
}

fn lend_default_list(csl: &mut IndependentStyle) {
    if let Some(citationberg::Style::Independent(default)) =
        ArchivedStyle::by_name(Style::DEFAULT_NAME).map(ArchivedStyle::get)
    {
        csl.bibliography = default.bibliography;
        csl.macros.extend(default.macros);
    }
}

/// The locale of this very tag, else that of the language's usual region, else that of the bare
/// language.
fn locale(tag: &str) -> Option<Locale> {
    let tag = tag.replace('_', "-");
    let language = tag.split('-').next()?.to_lowercase();
    let usual = if language == "en" {
        Some(LocaleCode::en_us())
    } else {
        LocaleCode(language.clone()).fallback()
    };
    let codes = [Some(tag), usual.map(|code| code.0), Some(language)];
    codes
        .iter()
        .flatten()
        .find_map(|code| workarounds::built_in_locale(code))
}
