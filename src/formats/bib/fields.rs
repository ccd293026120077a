//! The fields that we read. Any other is dropped as its entry is read, so no later stage can
//! publish it.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::base::text::is_listed;

/// Written to the BibTeX exports.
const EXPORTED: &str = "abstract addendum address archiveprefix articleno author bookauthor booksubtitle booktitle \
    chapter collaboration date day doi edition editor eid entrysubtype eprint eprintclass eprinttype eventdate \
    eventtitle eventtitleaddon holder howpublished institution isbn issn issue issuetitle journal journaltitle keywords \
    langid language lastaccessed license location mainsubtitle maintitle month note number numpages organization \
    origdate pages pagetotal part pmid pnm primaryclass publisher pubstate reportid reportnumber school series \
    shorttitle subtitle subtyp title titleaddon translator typ type url urldate venue version volume volumes year";

/// Links on the site, ties between entries and a run's count of participants, which mean nothing
/// in someone else's bibliography.
const SITE_ONLY: &str = "arxiv blog code html pdf poster registration slides supp video website crossref xdata ids \
    participants";

/// Names that no BibTeX style knows, with the field that they mean. The exports have the usual
/// name.
const SYNONYMS: [(&str, &str); 8] = [
    ("authors", "author"),
    ("editors", "editor"),
    ("keyword", "keywords"),
    ("author_keywords", "keywords"),
    ("organisation", "organization"),
    ("licence", "license"),
    ("accessed", "urldate"),
    ("link", "url"),
];

static NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
    EXPORTED
        .split(' ')
        .chain(SITE_ONLY.split(' '))
        .map(|name| (name, name))
        .chain(SYNONYMS)
        .collect()
});

/// Our name for a field that is written so, in any letter case.
pub fn known(name: &str) -> Option<&'static str> {
    let capitalised = || {
        name.bytes()
            .any(|byte| byte.is_ascii_uppercase())
            .then(|| name.to_ascii_lowercase())
    };
    NAMES
        .get(name)
        .or_else(|| NAMES.get(capitalised()?.as_str()))
        .copied()
}

pub fn is_exported(name: &str) -> bool {
    !is_listed(SITE_ONLY, name)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_every_field_that_is_read() {
        let manual = include_str!("../../../docs/records.md");
        for name in super::NAMES.keys() {
            assert!(manual.contains(&format!("`{name}`")), "{name}");
        }
    }
}
