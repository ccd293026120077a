//! The people in front matter: a name, a list, names in one text, or Quarto's tables with a `name`.

use serde_json::Value;

use crate::{
    base::{name::Name, text::single_spaced},
    files::settings::{list_of, text_of},
    formats::bib::read_name,
};

/// In our own key, `authors`, a single comma parts a family name from given names.
pub fn of_authors(value: &Value) -> Vec<Name> {
    names(value, 3)
}

/// In other tools' key, `author`, it may part two people.
pub fn of_author(value: &Value) -> Vec<Name> {
    names(value, 2)
}

fn names(value: &Value, fewest_between_commas: usize) -> Vec<Name> {
    let in_parts =
        |name: &Value| Some(format!("{} {}", text_of(&name["given"])?, text_of(&name["family"])?));
    let names = list_of(value).iter().map(|one| one.get("name").unwrap_or(one));
    let texts = names.filter_map(|name| text_of(name).or_else(|| in_parts(name)));
    let texts = texts.map(|text| without_affiliations(&text));
    let names = match &texts.collect::<Vec<_>>()[..] {
        [all] if !value.is_array() => split(all, fewest_between_commas),
        each => each.to_vec(),
    };
    names.iter().filter_map(|name| read_name(name)).collect()
}

/// Less what stands in brackets, as in `Ada Example (Example University) <ada@example.org>`.
fn without_affiliations(text: &str) -> String {
    let mut depth = 0usize;
    let outside = text.chars().filter(|sign| {
        let was_outside = depth == 0;
        depth = (depth + usize::from(matches!(sign, '(' | '<')))
            .saturating_sub(usize::from(matches!(sign, ')' | '>')));
        was_outside && depth == 0
    });
    single_spaced(&outside.collect::<String>())
}

fn split(text: &str, fewest_between_commas: usize) -> Vec<String> {
    let text = text.replace(", and ", ";").replace(" and ", ";").replace(" & ", ";");
    let mut names = Vec::new();
    for group in text.split(';') {
        let parts: Vec<&str> = group.split(',').map(str::trim).collect();
        if parts.len() >= fewest_between_commas && parts.iter().all(|part| part.contains(' ')) {
            names.extend(parts.into_iter().map(str::to_owned));
        } else {
            names.push(group.to_owned());
        }
    }
    names
}
