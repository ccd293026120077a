//! `CITATION.cff` and `.zenodo.json`.

use serde_json::Value;

use super::{Credit, License, spdx_name};
use crate::{
    base::{date::Date, diagnostic::Diagnostic, file::Span, name::Name},
    files::settings::{list_of, read_json, read_yaml, text_of},
    formats::bib::read_name,
};

type CitationFile = (Credit, Vec<License>);
type ReadCitation = fn(&Span) -> Result<CitationFile, Diagnostic>;

/// In order of precedence.
pub const READERS: [(&str, ReadCitation); 2] = [("CITATION.cff", cff), (".zenodo.json", zenodo)];

fn cff(file: &Span) -> Result<CitationFile, Diagnostic> {
    let cff = read_yaml(file)?;
    let identifiers = list_of(&cff["identifiers"])
        .iter()
        .filter(|identifier| identifier["type"] == "doi");
    let credit = Credit {
        authors: list_of(&cff["authors"]).iter().filter_map(cff_name).collect(),
        doi: std::iter::once(&cff["doi"])
            .chain(identifiers.map(|identifier| &identifier["value"]))
            .find_map(text_of),
        date: date(&cff["date-released"]),
    };
    Ok((
        credit,
        list_of(&cff["license"])
            .iter()
            .filter_map(text_of)
            .map(License::named)
            .collect(),
    ))
}

fn cff_name(author: &Value) -> Option<Name> {
    // The Carpentries' template has this in place of a name, and many lessons leave it there.
    if author["family-names"] == "FIXME" {
        return None;
    }
    let part = |key: &str| text_of(&author[key]).unwrap_or_default();
    let Some(family) = text_of(&author["family-names"]) else {
        let whole = ["name", "given-names", "alias"]
            .into_iter()
            .find_map(|key| text_of(&author[key]))?;
        return Some(Name { family: whole, is_organisation: true, ..Name::default() });
    };
    let family = format!("{} {family}", part("name-particle")).trim().to_owned();
    Some(Name {
        given: part("given-names"),
        family,
        suffix: part("name-suffix"),
        is_organisation: false,
    })
}

fn zenodo(file: &Span) -> Result<CitationFile, Diagnostic> {
    let zenodo = read_json(file)?;
    let license = text_of(zenodo["license"].get("id").unwrap_or(&zenodo["license"]));
    let credit = Credit {
        authors: list_of(&zenodo["creators"])
            .iter()
            .filter_map(|creator| read_name(creator["name"].as_str()?))
            .collect(),
        doi: text_of(&zenodo["doi"]),
        date: date(&zenodo["publication_date"]),
    };
    // Zenodo writes its names in lower case, and `other-open` and the like for unknown ones.
    let known = license.filter(|id| !id.starts_with("other"));
    Ok((credit, Vec::from_iter(known.map(|id| License::named(spdx_name(&id).unwrap_or(id))))))
}

fn date(value: &Value) -> Option<Date> {
    Date::parse(&text_of(value)?)
}
