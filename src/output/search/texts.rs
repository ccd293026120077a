//! What results show, kept apart from the terms so that only the results on the screen are fetched.

use std::{
    hash::{Hash, Hasher},
    iter,
};

use serde::{Serialize, Serializer};

use super::{
    families::PageFamily,
    page::{IndexedPage, ResultKind},
    passages::{IndexedPassage, PassagePosition},
};
use crate::base::file::lines;

/// Each result costs a reader one such file, and each file costs the build a write.
const FILE_BYTES: usize = 10_000;

/// Titles and headings are repeated from passage to passage, so they are cut to this.
const MAX_LABEL_BYTES: usize = 400;

/// A line of a file. A page stands before its passages, in each file that holds any.
#[derive(Hash, Serialize)]
#[serde(untagged)]
enum JsonLine<'a> {
    Page {
        #[serde(flatten)]
        newest: ResultFacts<'a>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        older: Vec<ResultFacts<'a>>,
    },
    /// With its anchor and its section's name.
    Passage(&'a str, &'a str, Unindented<'a>),
    /// With the number of its first line, and its file's folder.
    Source(usize, &'a str, Unindented<'a>),
}

/// What a result says of one version of a page. An older version leaves out the title, kind and
/// course that it shares with the newest.
#[derive(Hash, Serialize)]
struct ResultFacts<'a> {
    url: String,
    #[serde(flatten)]
    names: Option<PageNames<'a>>,
    year: Option<i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edition: Option<&'a str>,
}

#[derive(PartialEq, Hash, Serialize)]
struct PageNames<'a> {
    title: &'a str,
    kind: ResultKind,
    course: Option<&'a str>,
}

/// Text that is written without the blanks around its lines.
#[derive(Hash)]
struct Unindented<'a>(&'a str);

/// One file of JSON lines.
pub struct TextFile<'a>(Vec<(&'a PageFamily<'a>, &'a IndexedPassage<'a>)>);

pub fn pack<'a>(families: &'a [PageFamily<'a>]) -> Vec<TextFile<'a>> {
    let (mut files, mut room) = (Vec::<TextFile<'a>>::new(), 0);
    for family in families {
        let page_bytes = page_bytes(family);
        for (index, passage) in family.passages.iter().enumerate() {
            let (anchor, section, text) = shown(family.newest(), passage);
            let bytes = 12 + anchor.len() + section.len() + text.len();
            let needed = bytes + if index == 0 { page_bytes } else { 0 };
            match files.last_mut().filter(|_| needed <= room) {
                Some(file) => {
                    file.0.push((family, passage));
                    room -= needed;
                }
                None => {
                    files.push(TextFile(vec![(family, passage)]));
                    room = FILE_BYTES.saturating_sub(page_bytes + bytes);
                }
            }
        }
    }
    files
}

/// About the length of a page's line. With very many versions the file grows instead, so that there
/// is still room for passages.
fn page_bytes(family: &PageFamily<'_>) -> usize {
    let PageNames { title, course, .. } = PageNames::of(family.newest());
    let versions = family.versions.iter().map(|page| {
        page.address.as_str().len()
            + page.edition_title.as_ref().map_or(0, |title| 35 + title.len())
    });
    let bytes = 70 + title.len() + course.map_or(0, str::len) + versions.sum::<usize>();
    bytes.min(FILE_BYTES / 2)
}

impl<'a> JsonLine<'a> {
    fn page(family: &'a PageFamily<'_>) -> Self {
        let newest = ResultFacts::of(family.newest());
        let mut older: Vec<ResultFacts<'a>> =
            family.versions[1..].iter().map(ResultFacts::of).collect();
        for version in &mut older {
            version.names.take_if(|names| Some(&*names) == newest.names.as_ref());
        }
        Self::Page { newest, older }
    }

    fn passage(family: &'a PageFamily<'_>, passage: &'a IndexedPassage<'_>) -> Self {
        let (anchor, section, text) = shown(family.newest(), passage);
        match passage.position {
            PassagePosition::Line(line) => Self::Source(line, section, Unindented(text.trim_end())),
            _ => Self::Passage(anchor, section, Unindented(text.trim())),
        }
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
    pub fn passage_count(&self) -> usize {
        self.0.len()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = Vec::with_capacity(FILE_BYTES + FILE_BYTES / 10);
        for line in self.lines() {
            // Writing strings and numbers to memory cannot fail.
            let _ = serde_json::to_writer(&mut file, &line);
            file.push(b'\n');
        }
        file
    }

    fn lines(&self) -> impl Iterator<Item = JsonLine<'_>> {
        self.0.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).flat_map(|of_page| {
            let (family, _) = of_page[0];
            let passages = of_page
                .iter()
                .map(|(family, passage)| JsonLine::passage(family, passage));
            iter::once(JsonLine::page(family)).chain(passages)
        })
    }
}

impl Hash for TextFile<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.lines().for_each(|line| line.hash(state));
    }
}

impl Serialize for Unindented<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(
            &lines(self.0)
                .map(|(_, line)| line.trim_ascii())
                .collect::<Vec<_>>()
                .join("\n"),
        )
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
