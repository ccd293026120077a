//! The language of a record or of an abstract, as a tag for HTML's `lang`.

use whatlang::Lang;

use super::entry::Entry;

/// Each with its tag, and the names that babel has for it besides the English one.
#[rustfmt::skip]
const LANGUAGES: [(Lang, &str, &str); 24] = [
    (Lang::Eng, "en", "american british usenglish ukenglish"), (Lang::Deu, "de", "ngerman ger"),
    (Lang::Fra, "fr", "francais fre"), (Lang::Spa, "es", ""), (Lang::Ita, "it", ""), (Lang::Por, "pt", "brazil brazilian"),
    (Lang::Nld, "nl", ""), (Lang::Cat, "ca", ""), (Lang::Swe, "sv", ""), (Lang::Dan, "da", ""),
    (Lang::Nob, "nb", "norsk norwegian"), (Lang::Fin, "fi", ""), (Lang::Pol, "pl", ""), (Lang::Ces, "cs", ""),
    (Lang::Slv, "sl", ""), (Lang::Hun, "hu", ""), (Lang::Ron, "ro", ""), (Lang::Tur, "tr", ""), (Lang::Ell, "el", ""),
    (Lang::Rus, "ru", ""), (Lang::Ukr, "uk", ""), (Lang::Cmn, "zh", "chinese"), (Lang::Jpn, "ja", ""), (Lang::Kor, "ko", ""),
];

/// Enough to tell the language by.
const SAMPLE_BYTES: usize = 500;

pub fn declared(entry: &Entry) -> Option<&'static str> {
    let name = entry.text(&["langid", "language"])?.plain().to_lowercase();
    let name = name.split(['-', '_']).next()?;
    let is_named = |(language, tag, aliases): &(Lang, &str, &str)| {
        let names = [*tag, language.code(), language.eng_name()];
        names
            .into_iter()
            .chain(aliases.split_whitespace())
            .any(|known| known.eq_ignore_ascii_case(name))
    };
    LANGUAGES.into_iter().find(is_named).map(|(_, tag, _)| tag)
}

/// Detection costs more than reading a whole entry, so it is kept for the texts that look foreign.
pub fn looks_foreign(text: &str) -> bool {
    let sample = sample(text);
    !sample.is_ascii()
        && !sample.contains(" the ")
        && sample.chars().any(|c| !c.is_ascii() && c.is_alphabetic())
}

pub fn detected(text: &str) -> Option<&'static str> {
    let detector = whatlang::Detector::with_allowlist(
        LANGUAGES.iter().map(|(language, ..)| *language).collect(),
    );
    let found = detector
        .detect(sample(text))
        .filter(|found| found.confidence() > 0.2)?;
    LANGUAGES
        .iter()
        .find(|(language, ..)| *language == found.lang())
        .map(|(_, tag, _)| *tag)
}

fn sample(text: &str) -> &str {
    &text[..text.floor_char_boundary(SAMPLE_BYTES)]
}
