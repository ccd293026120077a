//! `crossref` and `xdata`: an entry takes the fields that it lacks from those that it names.

use foldhash::HashMap;

use super::entry::{BibEntry, ExpansionBudget, Field};
use crate::base::diagnostic::{Diagnostic, Problem};

/// How many entries one entry may inherit from, directly or not.
const MAX_ANCESTORS: usize = 64;

/// Names for one fact: an entry that has one of them inherits none.
const ALTERNATIVES: [&[&str]; 4] = [
    &["journal", "journaltitle"],
    &["address", "location"],
    &["school", "institution"],
    &["date", "year"],
];

/// Gives each entry its inherited fields, and drops the `@xdata` entries, which exist only to be
/// inherited from.
pub fn resolve(
    mut entries: Vec<BibEntry>,
    budget: &mut ExpansionBudget,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<BibEntry> {
    let heirs: Vec<usize> = (0..entries.len())
        .filter(|&index| parents(&entries[index]).next().is_some())
        .collect();
    if !heirs.is_empty() {
        let mut resolver = Resolver::new(&entries, budget, diagnostics);
        let inherited: Vec<Vec<Field>> = heirs
            .iter()
            .map(|&heir| resolver.inherited(&mut vec![heir], &mut 0))
            .collect();
        for (heir, fields) in heirs.into_iter().zip(inherited) {
            entries[heir].fields.extend(fields);
        }
    }
    entries.retain(|entry| entry.kind != "xdata");
    entries
}

struct Resolver<'a> {
    entries: &'a [BibEntry],
    /// By lower-case key, with and without the file: a parent in the heir's own file comes first.
    by_key: HashMap<(Option<&'a str>, String), usize>,
    budget: &'a mut ExpansionBudget,
    diagnostics: &'a mut Vec<Diagnostic>,
}

impl<'a> Resolver<'a> {
    fn new(
        entries: &'a [BibEntry],
        budget: &'a mut ExpansionBudget,
        diagnostics: &'a mut Vec<Diagnostic>,
    ) -> Self {
        let mut by_key = HashMap::default();
        for (index, entry) in entries.iter().enumerate() {
            for key in entry.list("ids").chain([entry.key.as_str()]) {
                for file in [Some(entry.span.file.path.as_str()), None] {
                    by_key.entry((file, key.to_lowercase())).or_insert(index);
                }
            }
        }
        Self { entries, by_key, budget, diagnostics }
    }

    /// What the last entry of `line` inherits. Each earlier entry inherits from the one after it.
    fn inherited(&mut self, line: &mut Vec<usize>, ancestors: &mut usize) -> Vec<Field> {
        let entries = self.entries;
        let heir = &entries[line[line.len() - 1]];
        let mut inherited: Vec<Field> = Vec::new();
        for (link, key) in parents(heir) {
            *ancestors += 1;
            if *ancestors > MAX_ANCESTORS {
                let first = &entries[line[0]];
                let message = format!(
                    "`{}` inherits from more than the limit of {MAX_ANCESTORS} entries",
                    first.key
                );
                self.diagnostics
                    .push(Diagnostic::error(Problem::PastLimit, message).at(first.span.clone()));
                break;
            }
            let Some(index) = self.parent(line, link, key) else { continue };
            line.push(index);
            let from_above = self.inherited(line, ancestors);
            line.pop();

            let parent = &entries[index];
            let size = parent
                .fields
                .iter()
                .chain(&from_above)
                .map(|field| size_of::<Field>() + field.value.len())
                .sum();
            if !self.budget.allows(size, &heir.span_of(link), self.diagnostics) {
                break;
            }
            let mut present: Vec<&str> =
                heir.fields.iter().chain(&inherited).map(|field| field.name).collect();
            present.sort_unstable();
            present.dedup();
            inherited.extend(parent.fields.iter().chain(&from_above).filter_map(|field| {
                let name =
                    name_in_heir(field.name, parent, heir).filter(|name| lacks(&present, name))?;
                Some(Field { name, file: Some(parent.span_of(field).file), ..field.clone() })
            }));
        }
        inherited
    }

    fn parent(&mut self, line: &[usize], link: &Field, key: &str) -> Option<usize> {
        let heir = &self.entries[line[line.len() - 1]];
        let find = |file| self.by_key.get(&(file, key.to_lowercase())).copied();
        let parent = find(Some(heir.span.file.path.as_str())).or_else(|| find(None));
        let fault = match parent {
            Some(parent) if !line.contains(&parent) => return Some(parent),
            Some(_) => format!("leads through `{key}` back to itself, in a cycle"),
            None => format!("names `{key}`, which is in no .bib file"),
        };
        self.diagnostics.push(heir.warning(link, &fault));
        None
    }
}

fn parents(entry: &BibEntry) -> impl Iterator<Item = (&Field, &str)> {
    entry
        .all("xdata")
        .chain(entry.all("crossref"))
        .flat_map(|link| link.keys().map(move |key| (link, key)))
}

/// As in biblatex, the title of a whole is the `booktitle` of its parts. `None` for what is not
/// inherited.
fn name_in_heir(name: &'static str, parent: &BibEntry, heir: &BibEntry) -> Option<&'static str> {
    let is_part =
        heir.kind.starts_with("in") || matches!(heir.kind.as_str(), "conference" | "bookinbook");
    let whole = match parent.kind.as_str() {
        _ if parent.kind == heir.kind => None,
        "mvbook" | "mvcollection" | "mvproceedings" | "mvreference" => {
            Some(("maintitle", "mainsubtitle"))
        }
        "periodical" => Some(("journaltitle", "")),
        "book" | "collection" | "proceedings" | "reference" if is_part => {
            Some(("booktitle", "booksubtitle"))
        }
        _ => None,
    };
    match (name, whole) {
        ("crossref" | "xdata" | "ids", _) => None,
        ("title", Some(("booktitle", _))) if parent.get("booktitle").is_some() => None,
        ("title", Some((title, _))) => Some(title),
        ("subtitle", Some((_, subtitle))) => Some(subtitle).filter(|name| !name.is_empty()),
        // These fields identify the whole book or proceedings, and would be false of one paper in
        // it.
        ("shorttitle" | "titleaddon" | "doi" | "abstract", Some(_)) => None,
        _ => Some(name),
    }
}

fn lacks(present: &[&str], name: &str) -> bool {
    let rivals: &[&str] = match name {
        "month" | "day" => &["date"],
        "subtitle" => &["title"],
        _ => ALTERNATIVES
            .into_iter()
            .find(|names| names.contains(&name))
            .unwrap_or(&[]),
    };
    !present.iter().any(|other| *other == name || rivals.contains(other))
}
