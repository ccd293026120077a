//! Expands `@string` abbreviations.
//!
//! The latest definition in the same file holds. Failing that, one from anywhere in the site does,
//! so a file of abbreviations works whatever its name.

use std::{borrow::Cow, iter};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{
    entry::{BibEntry, ExpansionBudget, Field},
    fields,
    syntax::{BibItem, MAX_VALUE_BYTES, RawEntry, RawField, ValuePart},
};
use crate::base::{
    date::month,
    diagnostic::{Diagnostic, Problem},
    file::SourceFile,
};

type Abbreviations = HashMap<String, String>;

pub fn expand(
    files: Vec<(&SourceFile, Vec<BibItem>)>,
    budget: &mut ExpansionBudget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<BibEntry> {
    let mut expander = Expander {
        local: Abbreviations::default(),
        shared: Abbreviations::default(),
        missed: HashSet::default(),
        budget,
        diagnostics,
    };
    // The second pass resolves forward references to a later file.
    for _ in 0..2 {
        for (file, blocks) in &files {
            blocks.iter().for_each(|block| expander.define(file, block));
            expander.shared.extend(expander.local.drain());
        }
    }
    let mut entries = Vec::new();
    for (file, blocks) in files {
        for block in blocks {
            expander.define(file, &block);
            if let BibItem::Entry(raw) = block {
                entries.push((file, expander.values(file, &raw), raw));
            }
        }
        expander.local.clear();
    }
    // Abbreviations depend on the order of the file. Tidying values does not, and is most of the
    // work.
    entries
        .into_par_iter()
        .map(|(file, values, raw)| entry(file, &raw, values))
        .collect()
}

/// `values` are those of the fields that are not literal, in order.
fn entry(file: &SourceFile, raw: &RawEntry, values: Vec<String>) -> BibEntry {
    let mut values = values.into_iter();
    let mut fields = Vec::with_capacity(raw.fields.len());
    fields.extend(raw.fields.iter().filter_map(|field| {
        let name = fields::known(field.name)?;
        let value = literal(field)
            .map(Cow::from)
            .or_else(|| values.next().map(Cow::from))?;
        Some(Field::new(name, &value, field.value.range.clone()))
    }));
    BibEntry {
        kind: raw.kind.to_ascii_lowercase(),
        key: raw.key.to_owned(),
        span: file.span(raw.head.clone()),
        fields,
    }
}

fn literal<'t>(field: &RawField<'t>) -> Option<&'t str> {
    if let (ValuePart::Text(text), []) = (field.value.first, field.value.rest.as_slice()) {
        Some(text)
    } else {
        None
    }
}

struct Expander<'a> {
    local: Abbreviations,
    shared: Abbreviations,
    /// The unknown abbreviations that have had their warning.
    missed: HashSet<String>,
    budget: &'a mut ExpansionBudget,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl Expander<'_> {
    fn define(&mut self, file: &SourceFile, block: &BibItem) {
        let BibItem::Strings(definitions) = block else { return };
        for definition in definitions {
            let value = self.value(file, definition, &mut Vec::new());
            self.local.insert(definition.name.to_lowercase(), value);
        }
    }

    fn values(&mut self, file: &SourceFile, raw: &RawEntry) -> Vec<String> {
        let mut values = Vec::new();
        for field in raw.fields.iter().filter(|field| literal(field).is_none()) {
            let Some(name) = fields::known(field.name) else { continue };
            let mut unknown = Vec::new();
            values.push(self.value(file, field, &mut unknown));
            // An unknown month has its own warning, and a bare citation key is no abbreviation.
            if !matches!(name, "month" | "crossref" | "xdata") {
                for word in unknown
                    .into_iter()
                    .filter(|word| self.missed.insert(word.to_lowercase()))
                {
                    let warning = Diagnostic::warning(
                        Problem::BadRecord,
                        format!("no `@string` defines `{word}`, so it is read as text"),
                    );
                    self.diagnostics.push(
                        warning
                            .at(file.span(field.value.range.clone()))
                            .hint(format!("define it, or write `{{{word}}}`")),
                    );
                }
            }
        }
        values
    }

    fn value<'t>(
        &mut self,
        file: &SourceFile,
        field: &RawField<'t>,
        unknown: &mut Vec<&'t str>,
    ) -> String {
        let value = &field.value;
        let span = file.span(value.range.clone());
        let mut whole = String::new();
        for piece in iter::once(&value.first).chain(&value.rest) {
            let text = match *piece {
                ValuePart::Text(text) => text,
                ValuePart::Bare(word) => {
                    let name = word.to_lowercase();
                    let defined = self
                        .local
                        .get(&name)
                        .or_else(|| self.shared.get(&name))
                        .map(String::as_str);
                    defined.or_else(|| month::of_macro(&name)).unwrap_or_else(|| {
                        unknown.push(word);
                        word
                    })
                }
            };
            if whole.len() + text.len() > MAX_VALUE_BYTES {
                let message = format!(
                    "`{}` expands to more than the limit of {MAX_VALUE_BYTES} bytes",
                    field.name
                );
                self.diagnostics
                    .push(Diagnostic::error(Problem::PastLimit, message).at(span));
                return String::new();
            }
            if !self.budget.allows(text.len(), &span, self.diagnostics) {
                return String::new();
            }
            whole.push_str(text);
        }
        whole
    }
}
