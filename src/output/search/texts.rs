//! What results show, kept apart from the terms so that only the results on the screen are fetched.

use serde::{Serialize, Serializer};

use super::{
    encoding::push_json_line,
    families::{PageFamily, Versions},
    page::{IndexedPage, ResultKind},
    partition::partition,
    passages::{IndexedPassage, PassagePosition, Picture, TOP},
};
use crate::base::{file::lines, slug::fingerprint};

/// Each result costs a reader one such file, and each file costs the build a write.
const MAX_FILE_BYTES: usize = 11_500;

/// Titles and headings are repeated from passage to passage, so they are cut to this.
const MAX_LABEL_BYTES: usize = 400;

/// One file of JSON lines. A page stands before its passages, in each file that holds any.
pub struct TextFile<'a>(&'a [Text<'a>]);

/// A passage, in the wording of each version of its page.
pub struct Text<'a> {
    family: &'a PageFamily<'a>,
    id: u32,
    wordings: Vec<(&'a IndexedPassage<'a>, Vec<Versions>)>,
}

#[derive(Serialize)]
struct PageLine<'a> {
    id: u32,
    #[serde(flatten)]
    newest: ResultFacts<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    older: Vec<ResultFacts<'a>>,
}

/// A passage's id, place, section and text.
#[derive(Serialize)]
struct PassageLine<'a>(
    u32,
    Place<'a>,
    &'a str,
    Unindented<'a>,
    #[serde(skip_serializing_if = "Extras::is_empty")] Extras<'a>,
);

#[derive(Serialize)]
#[serde(untagged)]
enum Place<'a> {
    Anchor(&'a str),
    Line(usize),
}

#[derive(Serialize)]
struct Extras<'a> {
    /// Those with this wording. The last wording of a passage needs none.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    versions: &'a [Versions],
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<PictureFacts>,
}

#[derive(Serialize)]
struct PictureFacts {
    url: String,
    width: usize,
    height: usize,
}

/// What a result says of one version of a page. An older version leaves out the title, kind and
/// course that it shares with the newest.
#[derive(Serialize)]
struct ResultFacts<'a> {
    url: String,
    #[serde(flatten)]
    names: Option<PageNames<'a>>,
    year: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<&'a str>,
}

#[derive(PartialEq, Serialize)]
struct PageNames<'a> {
    title: &'a str,
    kind: ResultKind,
    course: Option<&'a str>,
}

/// Text that is written without the blanks around its lines.
struct Unindented<'a>(&'a str);

/// All passages, by their pages' ids and then by their own.
pub fn in_order<'a>(families: &'a [PageFamily<'a>]) -> Vec<Text<'a>> {
    let mut texts: Vec<Text<'a>> = Vec::new();
    for family in families {
        let mut wordings: Vec<_> = family.passages.iter().map(|it| (it, Vec::new())).collect();
        if family.versions.len() > 1 {
            for spot in &family.spots {
                wordings[spot.passage].1.push(spot.versions);
            }
        }
        wordings.sort_by_key(|(passage, _)| passage.id);
        for same in wordings.chunk_by(|a, b| a.0.id == b.0.id) {
            texts.push(Text { family, id: same[0].0.id, wordings: same.to_vec() });
        }
    }
    texts
}

/// A page that fits into a file is not cut.
pub fn pack<'a>(texts: &'a [Text<'a>]) -> Vec<TextFile<'a>> {
    let rank = |text: &Text<'_>| {
        let ids = u64::from(text.family.id) << 32 | u64::from(text.id);
        (text.id == TOP, fingerprint(&ids.to_le_bytes()))
    };
    partition(texts, MAX_FILE_BYTES, Text::bytes, rank)
        .into_iter()
        .map(TextFile)
        .collect()
}

impl Text<'_> {
    /// About the length of its lines. A page's line counts with the page's top.
    fn bytes(&self) -> usize {
        let mut bytes = if self.id == TOP { page_bytes(self.family) } else { 0 };
        for (passage, _) in &self.wordings {
            let (anchor, section, text) = shown(self.family.newest(), passage);
            let picture = passage.picture.map_or(0, |it| 50 + it.address.as_str().len());
            bytes += 16 + anchor.len() + section.len() + text.len() + picture;
        }
        bytes
    }

    fn lines(&self) -> impl Iterator<Item = PassageLine<'_>> {
        self.wordings.iter().zip(1..).map(|((passage, versions), nth)| {
            let (anchor, section, text) = shown(self.family.newest(), passage);
            let (place, text) = match passage.position {
                PassagePosition::Line(line) => (Place::Line(line), text.trim_end()),
                _ => (Place::Anchor(anchor), text.trim()),
            };
            let extras = Extras {
                versions: if nth < self.wordings.len() { versions } else { &[] },
                picture: passage.picture.map(PictureFacts::of),
            };
            PassageLine(self.id, place, section, Unindented(text), extras)
        })
    }
}

fn page_bytes(family: &PageFamily<'_>) -> usize {
    let PageNames { title, course, .. } = PageNames::of(family.newest());
    let versions = family.versions.iter().map(|page| {
        page.address.as_str().len()
            + page.edition_title.as_ref().map_or(0, |title| 35 + title.len())
    });
    80 + title.len() + course.map_or(0, str::len) + versions.sum::<usize>()
}

impl<'a> PageLine<'a> {
    fn of(family: &'a PageFamily<'_>) -> Self {
        let newest = ResultFacts::of(family.newest());
        let mut older: Vec<ResultFacts<'a>> =
            family.versions[1..].iter().map(ResultFacts::of).collect();
        for version in &mut older {
            version.names.take_if(|names| Some(&*names) == newest.names.as_ref());
        }
        Self { id: family.id, newest, older }
    }
}

impl Extras<'_> {
    fn is_empty(&self) -> bool {
        self.versions.is_empty() && self.picture.is_none()
    }
}

impl PictureFacts {
    fn of(Picture { address, width, height }: Picture<'_>) -> Self {
        Self { url: address.href(), width, height }
    }
}

impl<'a> ResultFacts<'a> {
    fn of(page: &'a IndexedPage<'_>) -> Self {
        Self {
            url: page.address.href(),
            names: Some(PageNames::of(page)),
            year: page.date.map(|date| date.year),
            edition: page.edition_title.as_deref(),
        }
    }
}

impl<'a> PageNames<'a> {
    fn of(page: &'a IndexedPage<'_>) -> Self {
        let course = page.course.filter(|_| page.kind != ResultKind::Course);
        Self {
            title: label(&page.title),
            kind: page.kind,
            course: course.map(|course| label(&course.title.value)),
        }
    }
}

impl TextFile<'_> {
    /// Those of its first passage's page, and of that passage.
    pub fn first_ids(&self) -> (u32, u32) {
        (self.0[0].family.id, self.0[0].id)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = Vec::with_capacity(MAX_FILE_BYTES + MAX_FILE_BYTES / 10);
        for of_page in self.0.chunk_by(|a, b| a.family.id == b.family.id) {
            push_json_line(&mut file, &PageLine::of(of_page[0].family));
            for line in of_page.iter().flat_map(Text::lines) {
                push_json_line(&mut file, &line);
            }
        }
        file
    }
}

impl Serialize for Unindented<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut text = String::with_capacity(self.0.len());
        for (start, line) in lines(self.0) {
            text.extend([if start == 0 { "" } else { "\n" }, line.trim_ascii()]);
        }
        serializer.serialize_str(&text)
    }
}

/// A passage's anchor, section and text. Many source files share a name, so their folder stands for
/// the section.
fn shown<'a>(
    entry: &'a IndexedPage<'_>,
    passage: &'a IndexedPassage<'_>,
) -> (&'a str, &'a str, &'a str) {
    let folder = if entry.kind == ResultKind::Source { label(entry.shown_folder) } else { "" };
    match passage.position {
        PassagePosition::Opening(section) | PassagePosition::Under(section) => {
            (label(section.anchor), label(section.heading), &passage.text)
        }
        PassagePosition::Preview => ("", folder, label(&passage.text)),
        PassagePosition::Top | PassagePosition::Line(_) => ("", folder, &passage.text),
    }
}

fn label(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_LABEL_BYTES)]
}
