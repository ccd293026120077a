//! Tells course material, which is published as it lies there, from data, which needs a sign that it is meant to be.

use crate::{
    base::path::{CONTENT, SourcePath},
    files::sources::{Nature, Source},
    formats::code::Language,
};

/// What decks in HTML are made of, and the sources of figures.
const WEB_AND_FIGURES: [&str; 16] = [
    "css",
    "scss",
    "js",
    "mjs",
    "ts",
    "woff",
    "woff2",
    "ttf",
    "otf",
    "eot",
    "sty",
    "cls",
    "dot",
    "drawio",
    "vtt",
    "webmanifest",
];
/// Programs in languages that get no page.
const OTHER_CODE: [&str; 21] = [
    "am", "ac", "asm", "s", "chpl", "d", "def", "fh", "hlsl", "ispc", "inc", "kt", "metal", "mlir",
    "nf", "pxd", "smk", "swift", "upc", "v", "zig",
];
/// What a web host looks for in a site's root.
const HOST_FILES: [&str; 4] = ["CNAME", "robots.txt", "_headers", "_redirects"];
/// Generators' and repositories' own settings, which nobody misses.
const SETTINGS_FILES: [&str; 9] = [
    "CITATION.cff",
    "Gemfile",
    "Gemfile.lock",
    "package.json",
    "package-lock.json",
    "requirements.txt",
    "go.mod",
    "go.sum",
    "renv.lock",
];

pub fn is_material(source: &Source) -> bool {
    let by_name = |path: &SourcePath| {
        path.is_note()
            || path.is_deck()
            || path.is_media()
            || path.is_license()
            || is_program(path)
            || path.below(CONTENT).is_some_and(|name| HOST_FILES.contains(&name))
    };
    let is_keynote = source.nature == Nature::Zip && source.real.has_extension(&["key"]);
    source.nature == Nature::Script
        || is_keynote
        || (by_name(&source.path) && by_name(&source.real))
}

pub fn is_program(path: &SourcePath) -> bool {
    ["Makefile", "Snakefile"]
        .iter()
        .any(|name| path.name().starts_with(name))
        || path.has_extension(&["sub", "sl"])
        || path.has_extension(&WEB_AND_FIGURES)
        || path.has_extension(&OTHER_CODE)
        || Language::of_file(path).is_some_and(|language| !language.is_data())
}

/// Whether a file that is left out is not worth a word.
pub fn is_settings(path: &SourcePath) -> bool {
    let is_generators = path
        .within_course()
        .is_some_and(|rest| rest.split('/').any(|name| name.starts_with('_')));
    let is_template = path.as_str().split('/').any(|name| name == "_includes");
    SETTINGS_FILES.contains(&path.name())
        || path.is_paperwork()
        || path.has_extension(&["map", "license"])
        || is_template
        || (is_generators && path.has_extension(&["yml", "yaml", "json", "lua"]))
}
