//! What a record says besides its title, people, date, event and links.

use super::{
    Event, LinkKind, People, Record, RecordKind, RichText, entry::Field, link, record::access_note,
};

/// A detail of a record, such as its journal or its ISBN.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    OtherTitle,
    Type,
    Collaboration,
    Translator,
    Holder,
    Journal,
    PublishedIn,
    BookAuthor,
    Series,
    Edition,
    Version,
    Volume,
    VolumeCount,
    Number,
    Part,
    Chapter,
    Pages,
    ArticleNumber,
    PageCount,
    Publisher,
    Institution,
    Organization,
    Place,
    PublishedAs,
    Status,
    ReportNumber,
    Isbn,
    Issn,
    Identifier,
    Funding,
    License,
    Note,
    Accessed,
}

/// In the order of a record's page, each with the fields that give it.
const FIELDS: [(Fact, &[&str]); 32] = [
    (Fact::OtherTitle, &["title", "titleaddon"]),
    (Fact::Type, &["type", "entrysubtype", "subtyp"]),
    (Fact::Collaboration, &["collaboration"]),
    (Fact::Translator, &["translator"]),
    (Fact::Holder, &["holder"]),
    (Fact::Journal, &["journaltitle", "journal"]),
    (Fact::PublishedIn, &["booktitle", "maintitle", "issuetitle"]),
    (Fact::BookAuthor, &["bookauthor"]),
    (Fact::Series, &["series"]),
    (Fact::Edition, &["edition"]),
    (Fact::Version, &["version"]),
    (Fact::Volume, &["volume"]),
    (Fact::VolumeCount, &["volumes"]),
    (Fact::Number, &["number", "issue"]),
    (Fact::Part, &["part"]),
    (Fact::Chapter, &["chapter"]),
    (Fact::Pages, &["pages"]),
    (Fact::ArticleNumber, &["eid", "articleno"]),
    (Fact::PageCount, &["pagetotal", "numpages"]),
    (Fact::Publisher, &["publisher"]),
    (Fact::Institution, &["institution", "school"]),
    (Fact::Organization, &["organization"]),
    (Fact::Place, &["location", "address"]),
    (Fact::PublishedAs, &["howpublished"]),
    (Fact::Status, &["pubstate", "year", "date"]),
    (Fact::ReportNumber, &["reportid", "reportnumber"]),
    (Fact::Isbn, &["isbn"]),
    (Fact::Issn, &["issn"]),
    (Fact::Identifier, &["doi", "eprint", "pmid"]),
    (Fact::Funding, &["pnm"]),
    (Fact::License, &["license"]),
    (Fact::Note, &["note", "addendum"]),
];

impl Fact {
    /// A stable name, for the theme to translate.
    pub fn name(self) -> &'static str {
        match self {
            Self::OtherTitle => "other-title",
            Self::Type => "type",
            Self::Collaboration => "collaboration",
            Self::Translator => "translator",
            Self::Holder => "holder",
            Self::Journal => "journal",
            Self::PublishedIn => "published-in",
            Self::BookAuthor => "book-author",
            Self::Series => "series",
            Self::Edition => "edition",
            Self::Version => "version",
            Self::Volume => "volume",
            Self::VolumeCount => "volume-count",
            Self::Number => "number",
            Self::Part => "part",
            Self::Chapter => "chapter",
            Self::Pages => "pages",
            Self::ArticleNumber => "article-number",
            Self::PageCount => "page-count",
            Self::Publisher => "publisher",
            Self::Institution => "institution",
            Self::Organization => "organization",
            Self::Place => "place",
            Self::PublishedAs => "published-as",
            Self::Status => "status",
            Self::ReportNumber => "report-number",
            Self::Isbn => "isbn",
            Self::Issn => "issn",
            Self::Identifier => "identifier",
            Self::Funding => "funding",
            Self::License => "license",
            Self::Note => "note",
            Self::Accessed => "accessed",
        }
    }
}

impl Record {
    /// A fact repeats where its field does. The last is [`Fact::Accessed`], with [`Self::accessed`]
    /// in ISO form.
    pub fn facts(&self) -> Vec<(Fact, RichText)> {
        let mut facts = Vec::new();
        for (fact, fields) in FIELDS {
            facts.extend(self.texts(fields).into_iter().map(|text| (fact, text)));
        }
        if let Some(date) = self.accessed {
            facts.push((Fact::Accessed, RichText::from_plain(date.to_string())));
        }
        facts
    }

    /// The first value that the entry's fields give for this fact, as plain text.
    pub fn fact(&self, fact: Fact) -> Option<String> {
        let (_, fields) = FIELDS.iter().find(|(known, _)| *known == fact)?;
        self.texts(fields).into_iter().next().map(RichText::into_plain)
    }

    /// The value of the first of these facts that the record has.
    pub fn first_fact(&self, facts: &[Fact]) -> Option<String> {
        facts.iter().find_map(|fact| self.fact(*fact))
    }

    /// The `citation_*` meta tags that Zotero and Google Scholar read, less those that need the
    /// site's address.
    pub fn citation_tags(&self) -> Vec<(&'static str, String)> {
        let (container, institution) = match self.kind {
            RecordKind::Thesis => ("citation_book_title", "citation_dissertation_institution"),
            RecordKind::Report => ("citation_book_title", "citation_technical_report_institution"),
            RecordKind::Paper => ("citation_conference_title", "citation_author_institution"),
            _ => ("citation_book_title", "citation_author_institution"),
        };
        let pages = self.fact(Fact::Pages).unwrap_or_default();
        let mut pages = pages.split('–').map(str::to_owned).filter(|page| !page.is_empty());
        let mut tags = vec![("citation_title", self.title.plain().to_owned())];
        tags.extend(
            self.authors
                .names
                .iter()
                .map(|name| ("citation_author", name.family_first())),
        );
        tags.extend(
            self.editors
                .names
                .iter()
                .map(|name| ("citation_editor", name.family_first())),
        );
        let optional = [
            ("citation_publication_date", self.date.map(|date| date.to_string().replace('-', "/"))),
            ("citation_journal_title", self.fact(Fact::Journal)),
            (container, self.fact(Fact::PublishedIn)),
            (
                institution,
                self.fact(Fact::Institution)
                    .filter(|_| matches!(self.kind, RecordKind::Thesis | RecordKind::Report)),
            ),
            ("citation_volume", self.fact(Fact::Volume)),
            (
                if self.kind == RecordKind::Report {
                    "citation_technical_report_number"
                } else {
                    "citation_issue"
                },
                self.fact(Fact::Number),
            ),
            ("citation_firstpage", pages.next()),
            ("citation_lastpage", pages.next()),
            ("citation_publisher", self.fact(Fact::Publisher)),
            ("citation_isbn", self.fact(Fact::Isbn)),
            ("citation_issn", self.fact(Fact::Issn)),
            ("citation_doi", self.doi()),
            ("citation_language", self.language().map(str::to_owned)),
            ("citation_keywords", Some(self.topics.join("; ")).filter(|topics| !topics.is_empty())),
        ];
        tags.extend(
            optional
                .into_iter()
                .filter_map(|(name, content)| Some((name, content?))),
        );
        tags
    }

    fn texts(&self, fields: &[&'static str]) -> Vec<RichText> {
        let mut texts = Vec::new();
        for name in fields {
            if let Some(first) = self.entry.get(name) {
                texts.append(&mut self.texts_of(first));
            }
        }
        texts.retain(|text| !text.is_empty());
        texts.dedup();
        texts
    }

    /// The values of a field and its repeats, less those that the record has taken as something else.
    fn texts_of(&self, first: &Field) -> Vec<RichText> {
        let (entry, name) = (&self.entry, first.name);
        let texts = entry.all(name).map(Field::text);
        match name {
            "title" => texts.skip(1).collect(),
            "booktitle" => entry
                .titled(name, "booksubtitle")
                .into_iter()
                .chain(texts.skip(1))
                .collect(),
            "maintitle" => entry.titled(name, "mainsubtitle").into_iter().collect(),
            "type" | "series" => texts.map(spelt_out).collect(),
            "numpages" => texts.filter(|text| text.plain() != "0").collect(),
            "subtyp" => texts.filter(|text| text.plain() != "Other").collect(),
            "translator" | "bookauthor" | "holder" => {
                let names = People::read(entry, name, &mut Vec::new()).names;
                names.iter().map(|name| RichText::from_plain(name.full())).collect()
            }
            "pages" => texts
                .map(|text| RichText::from_plain(page_range(text.plain())))
                .collect(),
            "pnm" => texts
                .flat_map(|text| {
                    text.plain()
                        .split(" / ")
                        .map(RichText::from_plain)
                        .collect::<Vec<_>>()
                })
                .collect(),
            "organization" if Event::of_join2(entry).is_some() => Vec::new(),
            "howpublished" => texts.filter(|text| !self.is_link(text.plain())).collect(),
            "note" => texts.filter(|text| access_note(text.plain()).is_none()).collect(),
            "year" | "date" if self.period.is_some() => Vec::new(),
            "doi" if self.address(LinkKind::Doi).is_some() => Vec::new(),
            "eprint" if link::eprint_address(entry, first).is_some() => Vec::new(),
            "pmid" => texts
                .map(|text| RichText::from_plain(format!("PMID {}", text.plain())))
                .collect(),
            _ => texts.collect(),
        }
    }

    fn is_link(&self, text: &str) -> bool {
        !text.contains(' ') && link::web_address(text).is_some() && !self.links.is_empty()
    }
}

/// biblatex's names for the kinds of thesis, report, patent and series.
fn spelt_out(text: RichText) -> RichText {
    RichText::from_plain(match text.plain() {
        "phdthesis" => "PhD thesis",
        "mathesis" => "Master's thesis",
        "bathesis" => "Bachelor's thesis",
        "techreport" => "Technical report",
        "resreport" => "Research report",
        "patentus" => "U.S. patent",
        "patenteu" => "European patent",
        "patentde" => "German patent",
        "patentfr" => "French patent",
        "patentuk" => "British patent",
        "patreq" | "patrequs" | "patreqeu" | "patreqde" | "patreqfr" | "patrequk" => {
            "Patent request"
        }
        "newseries" => "New series",
        "oldseries" => "Old series",
        _ => return text,
    })
}

/// "12-34" and "12 -- 34" as "12–34". A page such as "041101-3" cannot be told from a range, and
/// reads as one.
fn page_range(pages: &str) -> String {
    let ends: Vec<&str> = pages.split(['–', '—']).collect();
    let ends = if ends.len() == 1 && pages.matches('-').count() == 1 {
        pages.split('-').collect()
    } else {
        ends
    };
    ends.into_iter().map(str::trim).collect::<Vec<_>>().join("–")
}
