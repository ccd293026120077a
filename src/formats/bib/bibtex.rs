//! Records as BibTeX again: each entry whole in itself, with its public fields as their author
//! wrote them.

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
            let name = if field.name == "reportnumber" { "reportNumber" } else { field.name };
            let _ = match month::to_macro(&field.value).filter(|_| field.name == "month") {
                Some(month) => writeln!(bibtex, "  month = {month},"),
                None => writeln!(bibtex, "  {name} = {{{}{padding}}},", field.value),
            };
        }
        for (name, value) in self.stand_in_links() {
            let _ = writeln!(bibtex, "  {name} = {{{value}}},");
        }
        bibtex + "}\n"
    }

    /// Other tools do not know our fields for links, so an entry that has no address in theirs is
    /// given one.
    fn stand_in_links(&self) -> Vec<(&'static str, &str)> {
        let has = |name| self.entry.get(name).is_some();
        let mut fields = Vec::new();
        let arxiv = self
            .address(LinkKind::Eprint)
            .and_then(|address| address.strip_prefix(link::ARXIV));
        if let Some(id) = arxiv.filter(|_| !has("eprint")) {
            fields.push(("eprint", id));
            fields.extend((!has("archiveprefix")).then_some(("archivePrefix", "arXiv")));
        }
        if !["url", "doi", "eprint", "howpublished"].into_iter().any(has) {
            let kinds = [LinkKind::Url, LinkKind::Doi, LinkKind::Eprint].into_iter();
            let lasting = self
                .links
                .iter()
                .map(|link| link.kind)
                .filter(|kind| *kind != LinkKind::Registration);
            let mut kinds = kinds.chain(lasting);
            fields.extend(
                kinds
                    .find_map(|kind| self.address(kind))
                    .map(|address| ("url", address)),
            );
        }
        fields
    }

    /// The slug stands in for a key that BibTeX or pandoc would reject.
    fn exported_key(&self) -> &str {
        let is_valid = self
            .key
            .chars()
            .all(|c| c.is_alphanumeric() || "-_:.+/;?!$*@&[]'".contains(c));
        if is_valid && !self.shares_key { &self.key } else { &self.slug }
    }
}

fn is_exported(field: &Field) -> bool {
    let is_unsafe_link = || {
        LinkKind::of_field(field.name).is_some()
            && html::is_dangerous(&link::unescaped(&field.value))
    };
    !field.value.is_empty() && fields::is_exported(field.name) && !is_unsafe_link()
}
