//! What results show, kept apart from the terms so that only the results on the screen are fetched.

use std::{
    hash::{Hash, Hasher},
    iter,
};

use serde::{Serialize, Serializer};

use super::{
    entries::{IndexedPage, ResultKind},
    passages::{Passage, Position},
};
use crate::base::file::lines;

/// Each result costs a reader one such file, and each file costs the build a write.
const FILE_BYTES: usize = 10_000;

/// Titles and headings are repeated from passage to passage, so they are cut to this.
const MAX_LABEL_BYTES: usize = 400;

/// A line of a file. A page stands before its passages, in each file that holds any.
#[derive(Hash, Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Page {
        url: String,
        title: &'a str,
        kind: ResultKind,
        course: Option<&'a str>,
        year: Option<i16>,
    },
    /// With its anchor and its section's name.
    Passage(&'a str, &'a str, Unindented<'a>),
    /// With the number of its first line, and its file's folder.
    Source(usize, &'a str, Unindented<'a>),
}

/// Text that is written without the blanks around its lines.
#[derive(Hash)]
struct Unindented<'a>(&'a str);

/// One file of JSON lines.
pub struct TextFile<'a>(Vec<(&'a IndexedPage<'a>, &'a Passage<'a>)>);

pub fn pack<'a>(entries: &'a [IndexedPage<'a>]) -> Vec<TextFile<'a>> {
    let (mut files, mut room) = (Vec::<TextFile<'a>>::new(), 0);
    for entry in entries {
        let page_bytes = 70
            + entry.address.as_str().len()
            + label(&entry.title).len()
            + course_title(entry).map_or(0, str::len);
        for (index, passage) in entry.passages.all().iter().enumerate() {
            let (anchor, section, text) = shown(entry, passage);
            let bytes = 12 + anchor.len() + section.len() + text.len();
            let needed = bytes + if index == 0 { page_bytes } else { 0 };
            match files.last_mut().filter(|_| needed <= room) {
                Some(file) => {
                    file.0.push((entry, passage));
                    room -= needed;
                }
                None => {
                    files.push(TextFile(vec![(entry, passage)]));
                    room = FILE_BYTES.saturating_sub(page_bytes + bytes);
                }
            }
        }
    }
    files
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

    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        self.0.chunk_by(|a, b| std::ptr::eq(a.0, b.0)).flat_map(|of_page| {
            let (entry, _) = of_page[0];
            let (title, course, year) =
                (label(&entry.title), course_title(entry), entry.date.map(|date| date.year));
            let page =
                Line::Page { url: entry.address.href(), title, kind: entry.kind, course, year };
            iter::once(page).chain(of_page.iter().map(|(entry, passage)| {
                let (anchor, section, text) = shown(entry, passage);
                match passage.position {
                    Position::Line(line) => {
                        Line::Source(line, section, Unindented(text.trim_end()))
                    }
                    _ => Line::Passage(anchor, section, Unindented(text.trim())),
                }
            }))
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

/// A passage's anchor, section and text. Many source files share a name, so their folder stands for the section.
fn shown<'a>(entry: &'a IndexedPage<'_>, passage: &'a Passage<'_>) -> (&'a str, &'a str, &'a str) {
    let folder = if entry.kind == ResultKind::Source { label(entry.folder) } else { "" };
    match passage.position {
        Position::Opening(heading) | Position::Under(heading) => {
            (label(&heading.id), label(&heading.text), &passage.text)
        }
        Position::Top if passage.text.is_empty() => ("", folder, label(&entry.preview)),
        Position::Top | Position::Line(_) => ("", folder, &passage.text),
    }
}

fn course_title<'a>(entry: &IndexedPage<'a>) -> Option<&'a str> {
    entry
        .course
        .filter(|_| entry.kind != ResultKind::Course)
        .map(|course| label(&course.title.value))
}

fn label(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_LABEL_BYTES)]
}
