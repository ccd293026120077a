//! From .bib files to records. Nothing here reads a file or knows of pages.
//!
//! The layers: `syntax` finds the blocks of a file, `strings` and `inheritance` make each entry
//! self-contained, and `record` reads its fields as text, names, dates and links. `bibtex` and
//! `csl` write records out again.

mod attendance;
mod bibtex;
mod composed;
mod csl;
mod date;
mod entry;
mod event;
mod facts;
mod fields;
mod inheritance;
mod kind;
mod language;
mod link;
mod name;
mod record;
mod strings;
mod syntax;
mod tex;
mod text;

use std::{collections::hash_map, ops::Index, sync::OnceLock};

use foldhash::{HashMap, HashMapExt};

pub use self::{
    composed::Description,
    event::Event,
    facts::Fact,
    kind::RecordKind,
    link::{LinkKind, LinkTarget, RecordLink, doi_address, doi_of},
    name::{People, read_name},
    record::{Abstract, Record},
    text::RichText,
};
use crate::base::{
    diagnostic::{Diagnostic, Problem, Severity, in_parallel},
    file::SourceFile,
    slug,
};

/// More faults than this are counted, not shown.
const MAX_DIAGNOSTICS: usize = 200;

/// All the records of a site.
#[derive(Debug, Default)]
pub struct Bibliography {
    records: Vec<Record>,
    /// By key and by alias, as written.
    by_key: HashMap<String, Vec<RecordId>>,
    /// An index that is built only once a lookup of an exact key has failed.
    by_lower_case_key: OnceLock<HashMap<String, Vec<RecordId>>>,
}

/// A record's place in its bibliography. Ids are ordered as the entries are in the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RecordId(usize);

impl RecordId {
    pub fn index(self) -> usize {
        self.0
    }
}

impl Bibliography {
    pub fn read(files: &[SourceFile], diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut found = Vec::new();
        let blocks =
            in_parallel(files, &mut found, |file, found| (file, syntax::parse(file, found)));
        let mut budget = entry::ExpansionBudget::default();
        let entries = strings::expand(blocks, &mut budget, &mut found);
        let entries = inheritance::resolve(entries, &mut budget, &mut found);
        let records = in_parallel(entries, &mut found, Record::read);
        let bibliography = Self::of(records, &mut found);
        diagnostics.extend(abridged(found));
        bibliography
    }

    /// In the order of the files.
    pub fn iter(&self) -> impl Iterator<Item = (RecordId, &Record)> {
        self.records
            .iter()
            .enumerate()
            .map(|(index, record)| (RecordId(index), record))
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    pub fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    /// The records with this key or alias, or else with it in another letter case. Several mean
    /// that the key clashes.
    pub fn find(&self, key: &str) -> &[RecordId] {
        let by_lower_case_key = || {
            self.by_lower_case_key.get_or_init(|| {
                let mut index: HashMap<String, Vec<RecordId>> = HashMap::default();
                self.iter().for_each(|(id, record)| {
                    index.entry(record.key.to_lowercase()).or_default().push(id)
                });
                index
            })
        };
        self.by_key
            .get(key)
            .or_else(|| by_lower_case_key().get(&key.to_lowercase()))
            .map_or(&[], Vec::as_slice)
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.records.iter().map(|record| record.key.as_str())
    }

    fn of(records: Vec<Record>, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut records = tell_apart(records);
        let mut by_key: HashMap<String, Vec<RecordId>> = HashMap::with_capacity(records.len());
        for (index, record) in records.iter().enumerate() {
            let namesakes = by_key.entry(record.key.clone()).or_default();
            diagnostics.extend(namesakes.first().map(|first| {
                Diagnostic::warning(
                    Problem::DuplicateKey,
                    format!("two different entries have the key `{}`", record.key),
                )
                .at(record.span.clone())
                .also(records[first.0].span.clone(), "the other one")
                .hint("both are published, but neither can be cited until one has another key")
            }));
            namesakes.push(RecordId(index));
        }
        for namesake in by_key.values().filter(|namesakes| namesakes.len() > 1).flatten() {
            records[namesake.0].shares_key = true;
        }
        for (index, record) in records.iter().enumerate() {
            for alias in record.entry.list("ids") {
                by_key
                    .entry(alias.to_owned())
                    .or_insert_with(|| vec![RecordId(index)]);
            }
        }
        Self { records, by_key, by_lower_case_key: OnceLock::new() }
    }
}

impl Index<RecordId> for Bibliography {
    type Output = Record;

    fn index(&self, id: RecordId) -> &Record {
        &self.records[id.0]
    }
}

/// Merges identical copies, and gives different records with one slug each a slug made from its own
/// content.
fn tell_apart(records: Vec<Record>) -> Vec<Record> {
    let mut counts: HashMap<&str, usize> = HashMap::with_capacity(records.len());
    for record in &records {
        *counts.entry(&record.slug).or_default() += 1;
    }
    if counts.len() == records.len() {
        return records;
    }
    let contested: Vec<bool> = records
        .iter()
        .map(|record| counts[record.slug.as_str()] > 1)
        .collect();

    let mut distinct: Vec<Record> = Vec::with_capacity(records.len());
    let mut rivals: HashMap<String, HashMap<String, usize>> = HashMap::default();
    for (record, contested) in records.into_iter().zip(contested) {
        if contested {
            let identity = format!("{} {}", record.key, record.entry.content());
            match rivals.entry(record.slug.clone()).or_default().entry(identity) {
                hash_map::Entry::Occupied(first) => {
                    distinct[*first.get()].copies.push(record.span);
                    continue;
                }
                hash_map::Entry::Vacant(place) => place.insert(distinct.len()),
            };
        }
        distinct.push(record);
    }
    for (identity, index) in rivals.into_values().filter(|rivals| rivals.len() > 1).flatten() {
        // The slug takes 48 bits of the fingerprint, as any number of entries may share one key.
        distinct[index].slug += &format!("-{:012x}", slug::fingerprint(identity.as_bytes()) >> 16);
    }
    distinct
}

fn abridged(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    // A fault in an inherited field is found again in each entry that inherits it.
    crate::base::diagnostic::sort(&mut diagnostics);
    if diagnostics.len() > MAX_DIAGNOSTICS {
        diagnostics.sort_by_key(|diagnostic| !diagnostic.is_error());
        let rest = diagnostics.split_off(MAX_DIAGNOSTICS);
        let severity = rest
            .iter()
            .map(|diagnostic| diagnostic.severity)
            .max()
            .unwrap_or(Severity::Warning);
        let message = format!(
            "faults in .bib files past the limit of {MAX_DIAGNOSTICS} are not shown: {}",
            rest.len()
        );
        diagnostics.push(Diagnostic::new(severity, Problem::BadRecord, message));
    }
    diagnostics
}
