//! The reader of bibliographies, on more kinds of input than it would pay to build a site for.

mod dates;
mod limits;
mod links;
mod people;
mod properties;
mod syntax;
mod teaching;
mod text;

use coursebook::{
    base::{
        diagnostic::{Diagnostic, Place},
        file::SourceFile,
    },
    formats::bib::{Bibliography, Record},
};

/// The bibliography, and its faults as `severity:line: message`.
fn read_all(texts: &[&str]) -> (Bibliography, Vec<String>) {
    let files: Vec<_> = texts
        .iter()
        .enumerate()
        .map(|(n, text)| SourceFile::new(&format!("{n}.bib"), text))
        .collect();
    let mut diagnostics = Vec::new();
    let bibliography = Bibliography::read(&files, &mut diagnostics);
    let describe = |fault: &Diagnostic| {
        let line = if let Place::Span(span) = &fault.place { span.line() } else { 0 };
        format!("{}:{line}: {}", if fault.is_error() { "error" } else { "warning" }, fault.message)
    };
    (bibliography, diagnostics.iter().map(describe).collect())
}

fn read(text: &str) -> (Vec<Record>, Vec<String>) {
    let (bibliography, faults) = read_all(&[text]);
    (bibliography.iter().map(|(_, record)| record.clone()).collect(), faults)
}

#[track_caller]
fn read_cleanly(text: &str) -> Vec<Record> {
    let (records, faults) = read(text);
    assert!(faults.is_empty(), "{text}\n{faults:#?}");
    records
}

/// An `@misc` with a title and these fields, which deserve no warning.
#[track_caller]
fn with(fields: &str) -> Record {
    read_cleanly(&format!("@misc{{a, title = {{A}}, {fields}}}")).remove(0)
}

/// The same, for fields that deserve one warning, which holds `fault`.
#[track_caller]
fn with_warning(fields: &str, fault: &str) -> Record {
    let (mut records, faults) = read(&format!("@misc{{a, title = {{A}}, {fields}}}"));
    assert!(
        matches!(&faults[..], [only] if only.starts_with("warning") && only.contains(fault)),
        "{fields}\n{faults:#?}"
    );
    records.remove(0)
}

fn titles(records: &[Record]) -> Vec<&str> {
    records.iter().map(|record| record.title.plain()).collect()
}
