//! What sort of work a record is, and whether its entry says that it was taught.

use super::entry::BibEntry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RecordKind {
    Course,
    Tutorial,
    Lecture,
    Workshop,
    Talk,
    Poster,
    Article,
    /// A paper in the proceedings of a conference.
    Paper,
    Preprint,
    Book,
    Chapter,
    Proceedings,
    Thesis,
    Report,
    Manual,
    Software,
    Dataset,
    Patent,
    Webpage,
    Other,
}

impl RecordKind {
    /// A stable name, for the theme to translate.
    pub fn name(self) -> &'static str {
        match self {
            Self::Course => "course",
            Self::Tutorial => "tutorial",
            Self::Lecture => "lecture",
            Self::Workshop => "workshop",
            Self::Talk => "talk",
            Self::Poster => "poster",
            Self::Article => "article",
            Self::Paper => "paper",
            Self::Preprint => "preprint",
            Self::Book => "book",
            Self::Chapter => "chapter",
            Self::Proceedings => "proceedings",
            Self::Thesis => "thesis",
            Self::Report => "report",
            Self::Manual => "manual",
            Self::Software => "software",
            Self::Dataset => "dataset",
            Self::Patent => "patent",
            Self::Webpage => "webpage",
            Self::Other => "other",
        }
    }

    pub(super) fn of(entry: &BibEntry) -> Self {
        let is_loose = matches!(entry.kind.as_str(), "misc" | "unpublished");
        let by_type = Self::of_entry_type(&entry.kind).unwrap_or(Self::Other);
        let has = |name| entry.get(name).is_some();
        Self::of_join2(entry)
            .or_else(|| is_loose.then(|| Self::of_teaching(entry)).flatten())
            .unwrap_or(match by_type {
                Self::Other | Self::Webpage if has("eprint") => Self::Preprint,
                Self::Article if has("eprint") && !has("journal") && !has("journaltitle") => {
                    Self::Preprint
                }
                kind => kind,
            })
    }

    pub(super) fn is_teaching(self) -> bool {
        self <= Self::Talk
    }

    /// Whether this word is one that entries start with.
    pub(super) fn is_entry_type(word: &str) -> bool {
        let word = word.to_ascii_lowercase();
        Self::of_entry_type(&word).is_some()
            || matches!(word.as_str(), "string" | "comment" | "preamble" | "xdata")
    }

    fn of_entry_type(word: &str) -> Option<Self> {
        Some(match word {
            "article" | "periodical" | "suppperiodical" | "review" => Self::Article,
            "inproceedings" | "conference" => Self::Paper,
            "book" | "mvbook" | "booklet" | "collection" | "mvcollection" | "reference"
            | "mvreference" => Self::Book,
            "inbook" | "bookinbook" | "suppbook" | "incollection" | "suppcollection"
            | "inreference" => Self::Chapter,
            "proceedings" | "mvproceedings" => Self::Proceedings,
            "thesis" | "phdthesis" | "mastersthesis" | "masterthesis" | "bachelorthesis" => {
                Self::Thesis
            }
            "report" | "techreport" | "standard" => Self::Report,
            "manual" => Self::Manual,
            "software" | "softwareversion" | "softwaremodule" | "artifactsoftware" => {
                Self::Software
            }
            "dataset" | "data" | "artifactdataset" => Self::Dataset,
            "patent" => Self::Patent,
            "online" | "electronic" | "www" | "webpage" => Self::Webpage,
            "misc" | "unpublished" => Self::Other,
            _ => return None,
        })
    }

    /// join2's `typ` lists all that a work is, as in `PUB:(DE-HGF)8 / PUB:(DE-HGF)7`.
    fn of_join2(entry: &BibEntry) -> Option<Self> {
        let codes = entry.all("typ").flat_map(|field| field.value.split('/'));
        let kinds = codes.filter_map(|code| match code.rsplit(')').next()?.trim() {
            "17" => Some(Self::Course),
            "6" | "31" => Some(Self::Talk),
            "24" => Some(Self::Poster),
            "16" => Some(Self::Article),
            "8" => Some(Self::Paper),
            "25" => Some(Self::Preprint),
            _ => None,
        });
        kinds.min()
    }

    /// The last word of the type counts: an "Invited talk" is a talk, and a "Workshop report" is no
    /// workshop.
    fn of_teaching(entry: &BibEntry) -> Option<Self> {
        let named = entry.all("type").chain(entry.all("entrysubtype")).find_map(|field| {
            let text = field.text().plain().to_lowercase();
            let word = text
                .rsplit(|c: char| !c.is_alphabetic())
                .find(|word| !word.is_empty())?;
            [Self::Course, Self::Tutorial, Self::Lecture, Self::Workshop, Self::Talk]
                .into_iter()
                .find(|kind| kind.name() == word)
        });
        named.or_else(|| entry.get("eventtitle").map(|_| Self::Talk))
    }
}
