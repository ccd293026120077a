//! Tells course material, which is published as it lies there, from data, which needs a sign that
//! it is meant to be.

use crate::{
    base::{
        conventions::housekeeping,
        path::{CONTENT, SourcePath},
    },
    files::sources::{Nature, Source},
    formats::{code::Language, transcript::Transcript},
};

/// What decks in HTML are made of, and the sources of figures.
const WEB_AND_FIGURES: [&str; 15] = [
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
    "webmanifest",
];
/// Programs in languages that get no page.
const OTHER_CODE: [&str; 21] = [
    "am", "ac", "asm", "s", "chpl", "d", "def", "fh", "hlsl", "ispc", "inc", "kt", "metal", "mlir",
    "nf", "pxd", "smk", "swift", "upc", "v", "zig",
];
/// What a web host looks for in a site's root.
const HOST_FILES: [&str; 4] = ["CNAME", "robots.txt", "_headers", "_redirects"];

pub fn is_material(source: &Source) -> bool {
    let by_name = |path: &SourcePath| {
        path.is_note()
            || path.is_deck()
            || path.is_media()
            || Transcript::is_captions(path)
            || housekeeping::is_license(path)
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

pub fn is_build_file(path: &SourcePath) -> bool {
    let name = path.name().to_lowercase();
    ["makefile", "gnumakefile", "make.", "cmakelists.txt", "meson.build"]
        .iter()
        .any(|it| name.starts_with(it))
        || path.has_extension(&["mk", "cmake"])
}
