//! Records as BibTeX again: each entry whole in itself, with its public fields as their author wrote them.

use std::fmt::Write;

use super::{Bibliography, LinkKind, Record, entry::Field, fields, link};
use crate::base::{date::month, html};

impl Bibliography {
    /// All records as one .bib file.
    pub fn bibtex(&self) -> String {
        self.records.iter().map(Record::bibtex).collect::<Vec<_>>().join("\n")
    }
}

impl Record {
    pub fn bibtex(&self) -> String {
        let mut bibtex = format!("@{}{{{},\n", self.entry.kind, self.exported_key());
        for field in self.entry.fields.iter().filter(|field| is_exported(field)) {
            // A backslash at the end would hide the closing brace from some readers.
            let padding = if field.value.ends_with('\\') { " " } else { "" };
            let _ = match month::to_macro(&field.value).filter(|_| field.name == "month") {
                Some(month) => writeln!(bibtex, "  month = {month},"),
                None => writeln!(bibtex, "  {} = {{{}{padding}}},", field.name, field.value),
            };
        }
        bibtex + "}\n"
    }

    /// The slug stands in for a key that other tools would reject.
    fn exported_key(&self) -> &str {
        let is_valid = !self.key.contains(|c: char| c.is_whitespace() || c.is_control() || "{}\\\"#%=~".contains(c));
        if is_valid && !self.shares_key { &self.key } else { &self.slug }
    }
}

fn is_exported(field: &Field) -> bool {
    let is_unsafe_link =
        || LinkKind::of_field(field.name).is_some() && html::is_dangerous(&link::unescaped(&field.value));
    !field.value.is_empty() && fields::is_exported(field.name) && !is_unsafe_link()
}
