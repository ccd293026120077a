//! What results show, kept apart from the terms so that only the results on the screen are fetched.

use rayon::prelude::*;
use serde::Serialize;

use super::{
    entries::{IndexedPage, ResultKind},
    passages::{Passage, Position},
};

/// Each result costs a reader one such file, and each file costs the build a write.
const FILE_BYTES: usize = 10_000;

/// Titles and headings are repeated from passage to passage, so they are cut to this.
const MAX_LABEL_BYTES: usize = 400;

/// A line of a file. A page stands before its passages, in each file that holds any.
#[derive(Serialize)]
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
    Passage(&'a str, &'a str, &'a str),
    /// With the number of its first line, and its file's folder.
    Source(usize, &'a str, &'a str),
}

/// Files of JSON lines, each with the number of its passages.
pub fn pack(entries: &[IndexedPage<'_>]) -> Vec<(usize, Vec<u8>)> {
    let (mut files, mut room) = (Vec::<Vec<(&IndexedPage<'_>, &Passage<'_>)>>::new(), 0);
    for entry in entries {
        let page_bytes =
            70 + entry.address.as_str().len() + label(&entry.title).len() + course_title(entry).map_or(0, str::len);
        for (index, passage) in entry.passages.all().iter().enumerate() {
            let (anchor, section, text) = shown(entry, passage);
            let bytes = 12 + anchor.len() + section.len() + text.len();
            let needed = bytes + if index == 0 { page_bytes } else { 0 };
            match files.last_mut().filter(|_| needed <= room) {
                Some(file) => {
                    file.push((entry, passage));
                    room -= needed;
                }
                None => {
                    files.push(vec![(entry, passage)]);
                    room = FILE_BYTES.saturating_sub(page_bytes + bytes);
                }
            }
        }
    }
    files.into_par_iter().map(|passages| (passages.len(), write(&passages))).collect()
}

fn write(passages: &[(&IndexedPage<'_>, &Passage<'_>)]) -> Vec<u8> {
    let (mut file, mut trimmed) = (Vec::with_capacity(FILE_BYTES), String::new());
    let mut write_line = |line: Line<'_>| {
        // Writing strings and numbers to memory cannot fail.
        let _ = serde_json::to_writer(&mut file, &line);
        file.push(b'\n');
    };
    for of_page in passages.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
        let (entry, _) = of_page[0];
        let (title, course, year) = (label(&entry.title), course_title(entry), entry.date.map(|date| date.year));
        write_line(Line::Page { url: entry.address.href(), title, kind: entry.kind, course, year });
        for (_, passage) in of_page {
            let (anchor, section, text) = shown(entry, passage);
            trimmed.clear();
            text.split('\n').for_each(|line| trimmed.extend([line.trim_ascii(), "\n"]));
            write_line(match passage.position {
                Position::Line(line) => Line::Source(line, section, trimmed.trim_end()),
                _ => Line::Passage(anchor, section, trimmed.trim()),
            });
        }
    }
    file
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
    entry.course.filter(|_| entry.kind != ResultKind::Course).map(|course| label(&course.title))
}

fn label(text: &str) -> &str {
    &text[..text.floor_char_boundary(MAX_LABEL_BYTES)]
}
