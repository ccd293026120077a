//! The language that a record states, as a tag for HTML's `lang`.

use super::entry::BibEntry;
use crate::base::text::is_listed;

/// Each tag, with the language's ISO 639-2 codes and its names in babel.
const LANGUAGES: [(&str, &str); 24] = [
    ("ca", "cat catalan"),
    ("cs", "ces cze czech"),
    ("da", "dan danish"),
    ("de", "deu ger german ngerman"),
    ("el", "ell gre greek"),
    ("en", "eng english american british usenglish ukenglish"),
    ("es", "spa spanish"),
    ("fi", "fin finnish"),
    ("fr", "fra fre french francais"),
    ("hu", "hun hungarian"),
    ("it", "ita italian"),
    ("ja", "jpn japanese"),
    ("ko", "kor korean"),
    ("nb", "nob bokmal norsk norwegian"),
    ("nl", "nld dut dutch"),
    ("pl", "pol polish"),
    ("pt", "por portuguese brazil brazilian"),
    ("ro", "ron rum romanian"),
    ("ru", "rus russian"),
    ("sl", "slv slovene"),
    ("sv", "swe swedish"),
    ("tr", "tur turkish"),
    ("uk", "ukr ukrainian"),
    ("zh", "zho chi cmn chinese mandarin"),
];

pub fn declared(entry: &BibEntry) -> Option<&'static str> {
    let name = entry.text(&["langid", "language"])?.plain().to_lowercase();
    let name = name.split(['-', '_']).next()?;
    let found = LANGUAGES
        .into_iter()
        .find(|(tag, names)| *tag == name || is_listed(names, name));
    found.map(|(tag, _)| tag)
}
