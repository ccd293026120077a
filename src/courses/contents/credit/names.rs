//! Names the licences in a licence file, whether it holds their full texts or only a notice.

use std::sync::LazyLock;

use regex::Regex;

/// A licence's SPDX name, a phrase that only it has, and phrases that only its altered forms have.
/// The GNU licences name one another, so their dates tell them apart.
const KNOWN: [(&str, &str, &[&str]); 17] = [
    (
        "MIT",
        "permission is hereby granted free of charge to any person obtaining a copy of this software",
        &["deal with the software", "not evil"],
    ),
    ("MIT", "mit license", &["permission is hereby granted"]),
    ("Apache-2.0", "apache license version 2.0", &["commons clause"]),
    ("Apache-2.0", "apache license 2.0", &["commons clause"]),
    (
        "BSD-3-Clause",
        "be used to endorse or promote products derived from this software",
        &["advertising materials", "enhancements"],
    ),
    (
        "BSD-2-Clause",
        "redistribution and use in source and binary forms",
        &["endorse or promote", "advertising materials"],
    ),
    ("GPL-2.0", "gnu general public license version 2 june 1991", &[]),
    ("GPL-3.0", "gnu general public license version 3 29 june 2007", &[]),
    ("LGPL-2.1", "gnu lesser general public license version 2.1 february 1999", &[]),
    ("LGPL-3.0", "gnu lesser general public license version 3 29 june 2007", &[]),
    ("AGPL-3.0", "gnu affero general public license version 3 19 november 2007", &[]),
    ("MPL-2.0", "mozilla public license version 2.0", &[]),
    ("EUPL-1.2", "european union public license v 1.2", &[]),
    ("BSL-1.0", "boost software license version 1.0", &[]),
    (
        "ISC",
        "and or distribute this software for any purpose with or without fee is hereby granted provided",
        &[],
    ),
    ("Unlicense", "this is free and unencumbered software released into the public domain", &[]),
    ("CC0-1.0", "cc0 1.0", &[]),
];

/// The EUPL's appendix lists this licence as a compatible one.
const NAMED_IN_EUPL: &str =
    "attribution sharealike v 3.0 unported cc by sa 3.0 for works other than";

/// A Creative Commons licence by its title, its short name or its address.
static CREATIVE_COMMONS: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?-u)(?:attribution|cc by|licenses by|commons by)( non ?commercial| nc)?(?:( share ?alike| sa)|( no ?deriv[a-z]*| nd))? (?:license |v)?([1-4]\.[05])";
    Regex::new(pattern).expect("the pattern is valid")
});

/// The SPDX name that a text such as `cc by 4.0` or `mit` is another spelling of, if it is a known
/// one.
pub fn spdx_name(text: &str) -> Option<String> {
    let hyphenated = text.replace(' ', "-");
    let (base, suffix) = ["-only", "-or-later"]
        .iter()
        .find_map(|end| Some((hyphenated.strip_suffix(end)?, *end)))
        .unwrap_or((&hyphenated, ""));
    let known = KNOWN.iter().map(|(name, ..)| (*name).to_owned());
    let of_commons = base
        .get(..2)
        .is_some_and(|start| start.eq_ignore_ascii_case("cc"))
        .then(|| names_in(base));
    known
        .chain(of_commons.into_iter().flatten())
        .find(|name| name.eq_ignore_ascii_case(base))
        .map(|name| name + suffix)
}

/// In the order in which the text has them.
pub fn names_in(text: &str) -> Vec<String> {
    let lower = text.to_lowercase().replace("licence", "license");
    let words = lower
        .split(|c: char| !c.is_alphanumeric() && c != '.')
        .map(|word| word.trim_matches('.'));
    let text = format!(" {} ", words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" "));
    let text = text.replace(NAMED_IN_EUPL, "");
    let unaltered = KNOWN
        .iter()
        .filter(|(.., altered)| !altered.iter().any(|phrase| text.contains(phrase)));
    let mut found: Vec<(usize, String)> = unaltered
        .filter_map(|(name, phrase, _)| {
            Some((text.find(&format!(" {phrase}"))?, (*name).to_owned()))
        })
        .collect();
    for parts in CREATIVE_COMMONS.captures_iter(&text) {
        let terms = [(1, "-NC"), (2, "-SA"), (3, "-ND")]
            .into_iter()
            .filter(|(group, _)| parts.get(*group).is_some());
        let terms: String = terms.map(|(_, term)| term).collect();
        found.push((parts.get_match().start(), format!("CC-BY{terms}-{}", &parts[4])));
    }
    found.sort();
    let mut names: Vec<String> = Vec::new();
    for (_, name) in found {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
