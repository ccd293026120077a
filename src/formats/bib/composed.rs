//! A record for a work that no bibliography lists, such as a course of the site.

use super::{Bibliography, Record};
use crate::base::{file::SourceFile, name::Name};

/// All of it is plain text.
pub struct Description<'a> {
    pub key: &'a str,
    pub title: &'a str,
    pub authors: &'a [Name],
    pub publisher: Option<&'a str>,
    pub year: Option<i16>,
    pub doi: Option<&'a str>,
    pub url: Option<&'a str>,
    pub version: Option<&'a str>,
    pub note: Option<&'a str>,
}

impl Record {
    /// The record is read from the very entry that readers copy, so that the two cannot disagree.
    pub fn described(work: &Description<'_>) -> Option<Self> {
        let authors: Vec<String> = work.authors.iter().map(name).collect();
        let address = |address: &str| address.replace(['{', '}', '\\'], "");
        let fields = [
            ("author", Some(authors.join(" and ")).filter(|_| !authors.is_empty())),
            // The braces keep styles from changing the title's capitals.
            ("title", Some(format!("{{{}}}", escaped(work.title)))),
            ("publisher", work.publisher.map(escaped)),
            ("year", work.year.map(|year| year.to_string())),
            ("doi", work.doi.map(address)),
            ("url", work.url.map(address)),
            ("version", work.version.map(escaped)),
            ("note", work.note.map(escaped)),
        ];
        let fields = fields
            .into_iter()
            .filter_map(|(field, value)| Some(format!("{field} = {{{}}},\n", value?)));
        let entry = format!("@misc{{{},\n{}}}", work.key, fields.collect::<String>());
        Bibliography::read(&[SourceFile::new("", &entry)], &mut Vec::new())
            .records
            .pop()
    }
}

fn name(name: &Name) -> String {
    if name.is_organisation {
        format!("{{{}}}", escaped(&name.family))
    } else {
        escaped(&name.family_first())
    }
}

fn escaped(text: &str) -> String {
    let mut tex = String::new();
    for c in text.chars() {
        match c {
            '&' | '%' | '$' | '#' | '_' => tex.extend(['\\', c]),
            '{' => tex.push_str(r"\textbraceleft{}"),
            '}' => tex.push_str(r"\textbraceright{}"),
            '\\' => tex.push_str(r"\textbackslash{}"),
            '~' => tex.push_str(r"\textasciitilde{}"),
            '^' => tex.push_str(r"\textasciicircum{}"),
            _ => tex.push(c),
        }
    }
    tex
}
