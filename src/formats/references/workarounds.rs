//! All that makes up for a fault or a gap in hayagriva 0.10. Each item says what goes wrong without
//! it, so that it can be dropped when a release mends that.

use std::{
    mem,
    panic::{AssertUnwindSafe, catch_unwind},
};

use hayagriva::{
    BibliographyDriver, BibliographyRequest, Rendered,
    archive::LOCALES,
    citationberg::{
        ChooseBranch, ChooseMatch, IndependentStyle, LayoutRenderingElement as Element, Locale,
        Name, Names, NamesChild, Text, TextCase, TextTarget,
        json::Item,
        taxonomy::{NameVariable, OtherTerm, StandardVariable, Term},
    },
};
use serde_json::{Map, Value, json};

use super::vetting::{bodies, visit};
use crate::{
    base::text::single_spaced,
    formats::bib::{Fact, LinkKind, Record},
};

/// The start of a private use plane.
const MASK_OFFSET: u32 = 0xf_0000;
const MASKED_SPACE: &str = "\u{f0020}";

/// Numbers that stand in for the ends of a page range such as "7:1–7:9". They differ in length, so
/// no style abridges them.
const PAGE_MASKS: [&str; 2] = ["8640317", "97530281"];

/// The built-in locale with this code.
///
/// `archive::locales()` offers only all of them, decoded, which takes a tenth of a second. They are
/// in the order of their codes, so a binary search need read only a few codes.
pub fn built_in_locale(code: &str) -> Option<Locale> {
    let index = LOCALES
        .binary_search_by_key(&code.to_lowercase(), |cbor| locale_code(cbor).to_lowercase())
        .ok()?;
    ciborium::from_reader(LOCALES[index]).ok()
}

/// The text after its key. To decode a locale for its code alone would still walk all its terms.
fn locale_code(cbor: &[u8]) -> String {
    const KEY: &[u8] = b"@xml:lang";
    let value = memchr::memmem::find(cbor, KEY).map(|at| &cbor[at + KEY.len()..]);
    value
        .and_then(|value| ciborium::from_reader(value).ok())
        .unwrap_or_default()
}

/// hayagriva searches hundreds of terms from the start, dozens of times for each reference.
pub fn put_used_terms_first(csl: &mut IndependentStyle, locales: &mut [Locale]) {
    // What names, pages and dates need.
    let mut used = vec![
        Term::from(OtherTerm::And),
        OtherTerm::EtAl.into(),
        OtherTerm::PageRangeDelimiter.into(),
        OtherTerm::OpenQuote.into(),
        OtherTerm::CloseQuote.into(),
        NameVariable::Editor.into(),
    ];
    used.extend((0..12).filter_map(OtherTerm::month).map(Term::from));
    for (_, elements) in bodies(csl) {
        visit(elements, &mut |element| {
            let term = match element {
                Element::Text(Text { target: TextTarget::Term { term, .. }, .. }) => *term,
                Element::Label(label) => label.variable.into(),
                _ => return,
            };
            if !used.contains(&term) {
                used.push(term);
            }
        });
    }
    for terms in locales.iter_mut().flat_map(|locale| &mut locale.terms) {
        terms
            .terms
            .sort_by_cached_key(|it| !used.iter().any(|term| it.name.is_lexically_same(*term)));
    }
}

pub fn mend_style(csl: &mut IndependentStyle) {
    // Once hayagriva tells works apart by their names, their references get the citation's short
    // names too. So letters after the year do it.
    let citation = &mut csl.citation;
    let by_names = mem::take(&mut citation.disambiguate_add_names)
        | mem::take(&mut citation.disambiguate_add_givenname);
    citation.disambiguate_add_year_suffix |= by_names;
    for (_, elements) in bodies(csl) {
        visit(elements, &mut |element| match element {
            Element::Names(names) => mend_names(names),
            Element::Choose(choose) => choose
                .else_if
                .iter_mut()
                .chain([&mut choose.if_])
                .for_each(mend_condition),
            _ => {}
        });
    }
}

fn mend_names(names: &mut Names) {
    // hayagriva prints nobody for a `<names>` that has children but no `<name>`, as in the
    // Vancouver style.
    if !names.children.is_empty() && names.name().is_none() {
        names.children.insert(0, NamesChild::Name(Name::default()));
    }
    // Title case is off for all of a record, which would leave APA's "(Eds.)" in lower case.
    for child in &mut names.children {
        if let NamesChild::Label(label) = child
            && label.text_case == Some(TextCase::TitleCase)
        {
            label.text_case = Some(TextCase::CapitalizeFirst);
        }
    }
}

/// Once editors have been printed through `<substitute>`, hayagriva's conditions find none, and APA
/// drops the pages and the publisher of a paper. So a test for editors also looks at `keyword`,
/// which [`protect_names`] sets.
fn mend_condition(branch: &mut ChooseBranch) {
    if let Some(variables) = &mut branch.variable
        && variables.contains(&NameVariable::Editor.into())
        && branch.match_ != ChooseMatch::All
    {
        variables.push(StandardVariable::Keyword.into());
    }
}

/// hayagriva takes the "Soto y" of "Soto y Vega" for a particle, makes a single initial of "K.T.",
/// and makes "M.-ling" of "Mei-ling".
pub fn protect_names(variables: &mut Map<String, Value>) {
    if variables.contains_key("author") && variables.contains_key("editor") {
        variables.insert("keyword".into(), "\u{200b}".into());
    }
    let lists = variables.values_mut().filter_map(Value::as_array_mut);
    for name in lists.flatten().filter_map(Value::as_object_mut) {
        if let Some(Value::String(given)) = name.get_mut("given") {
            let spaced = single_spaced(&given.replace('.', ". ").replace(". -", ".-"));
            *given = mask_inner_hyphens(&spaced);
        }
        if let Some(Value::String(family)) = name.get_mut("family") {
            *family = family.replace(' ', MASKED_SPACE);
        }
    }
}

/// What follows a hyphen in lower case is the same name, and gets no initial of its own.
fn mask_inner_hyphens(given: &str) -> String {
    let mut masked = String::new();
    for (at, c) in given.char_indices() {
        let is_inner = c == '-' && given[at + 1..].starts_with(char::is_lowercase);
        masked.push(if is_inner { mask(c) } else { c });
    }
    masked
}

/// `None` where hayagriva panics. Its renderer returns no errors but asserts as it goes, on styles
/// and records that are both user input. A record that it trips over gets a plain reference, and
/// the build goes on.
pub fn finish(
    driver: BibliographyDriver<'_, Item>,
    request: BibliographyRequest<'_>,
) -> Option<Rendered> {
    catch_unwind(AssertUnwindSafe(|| driver.finish(request))).ok()
}

/// The CSL type to give a web page that has a date, found by trying each on a sample.
///
/// Some styles show no date for a `webpage`, and others no title for a `document`. Only running a
/// style's conditions tells which, and trying the types on each record would multiply the cost of
/// formatting it.
pub fn type_of_dated_web_page(reference_text: impl Fn(Value) -> String) -> &'static str {
    for csl_type in ["webpage", "document", "report"] {
        let text = reference_text(json!({
            "id": "0",
            "type": csl_type,
            "title": "Sample",
            "author": [{ "literal": "Someone" }],
            "issued": { "date-parts": [[1987]] },
            "URL": "https://example.org/",
        }));
        if text.contains("Sample") && text.contains("1987") {
            return csl_type;
        }
    }
    "webpage"
}

/// Replaces the digits and hyphens of all but plain numbers and ranges by private use characters.
///
/// hayagriva reads "TR-2016-067" as a range of numbers and writes "TR-2016–67". CSL-JSON cannot
/// mark a value as verbatim, and the `EntryLike` trait, through which a type of ours could, is
/// private. [`mended`] undoes the mask.
pub fn mask_identifiers(variables: &mut Map<String, Value>) {
    for name in ["number", "issue", "volume", "version", "page", "chapter-number"] {
        if let Some(Value::String(text)) = variables.get_mut(name)
            && !is_number_or_range(text)
        {
            // A range must still look like one, or its label would be "p." and not "pp.".
            let is_range = name == "page" && text.contains('–');
            *text =
                if is_range { PAGE_MASKS.join("–") } else { text.chars().map(mask).collect() };
        }
    }
}

fn is_number_or_range(text: &str) -> bool {
    text.split('–')
        .all(|part| !part.starts_with('0') && part.parse::<u16>().is_ok())
}

fn mask(c: char) -> char {
    match c {
        '0'..='9' | '-' => char::from_u32(MASK_OFFSET + u32::from(c)).unwrap_or(c),
        _ => c,
    }
}

fn unmask(c: char) -> char {
    match u32::from(c).checked_sub(MASK_OFFSET).and_then(char::from_u32) {
        Some(original @ ('0'..='9' | '-' | ' ')) => original,
        _ => c,
    }
}

const STRAY_PUNCTUATION: [(&str, &str); 11] = [
    ("  ", " "),
    (",,", ","),
    (",.", "."),
    (",)", ")"),
    (".”.", ".”"),
    (". .", "."),
    ("al..", "al."),
    ("?.", "?"),
    ("!.", "!"),
    ("?,”", "?”"),
    ("!,”", "!”"),
];

/// Rendered text without masks, and without the stray punctuation that hayagriva leaves around
/// empty variables.
pub fn mended(text: &str, record: &Record) -> String {
    let mut text: String = text.chars().map(unmask).collect();
    if text.contains(PAGE_MASKS[0])
        && let Some((first, last)) = record.fact(Fact::Pages).unwrap_or_default().split_once('–')
    {
        text = text.replace(PAGE_MASKS[0], first).replace(PAGE_MASKS[1], last);
    }
    for (wrong, right) in STRAY_PUNCTUATION {
        if text.contains(wrong) {
            text = text.replace(wrong, right);
        }
    }
    text
}

/// A rendered link's address. hayagriva does not encode the `#` or `<` that a DOI may hold.
pub fn mended_url<'a>(url: &'a str, record: &'a Record) -> &'a str {
    let is_doi = record
        .doi()
        .is_some_and(|doi| url.strip_prefix("https://doi.org/") == Some(&doi));
    match record.address(LinkKind::Doi) {
        Some(encoded) if is_doi => encoded,
        _ => url,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_locale_is_found_by_its_code() {
        for locale in hayagriva::archive::locales() {
            let code = locale.lang.expect("a built-in locale has a code");
            assert_eq!(built_in_locale(&code.0).and_then(|found| found.lang), Some(code));
        }
        assert!(built_in_locale("xx-XX").is_none());
    }
}
