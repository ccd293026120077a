//! How fast our grammars highlight a folder of real code, beside the general grammars that syntect
//! users have.
//!
//!     cargo bench --bench highlight -- FOLDER…

use std::{collections::BTreeMap, env, fs, hint::black_box, time::Instant};

use coursebook::{
    base::{file::SourceFile, html::Html, path::SourcePath},
    formats::code::{Fence, Language, Listing, MAX_SOURCE_BYTES, SourceListing},
};
use syntect::parsing::{ParseState, SyntaxReference, SyntaxSet};

const ROUNDS: usize = 5;

/// Our languages, each with the general grammar to compare it with. `two-face` has the one for C++
/// from syntect.
const LANGUAGES: [(&str, Option<&str>); 13] = [
    ("CUDA", Some("cpp")),
    ("C++", Some("cpp")),
    ("Fortran", Some("f90")),
    ("Shell", Some("sh")),
    ("Python", Some("py")),
    ("Make", Some("make")),
    ("CMake", Some("cmake")),
    ("PTX", None),
    ("Julia", Some("jl")),
    ("R", Some("r")),
    ("Rust", Some("rs")),
    ("TOML", Some("toml")),
    ("YAML", Some("yaml")),
];

fn main() {
    let mut folders: Vec<String> = env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with("--"))
        .collect();
    if folders.is_empty() {
        folders.push("content".into());
    }
    let sources = read(&folders);
    let general = two_face::syntax::extra_newlines();
    println!(
        "| Language | kB | Ours, MB/s | General, MB/s | Times as fast | Listing / source | Page / source |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (name, token) in LANGUAGES {
        let Some((language, files)) = sources.get(name) else { continue };
        let bytes = files.iter().map(|file| file.text.len()).sum::<usize>() as f64;
        let fence = Fence::parse(name).expect("a label is a valid fence");
        let listing = |file: &SourceFile| {
            let mut html = Html::default();
            Listing::inline(&fence, &file.text).write(&mut html, None);
            html.as_str().len()
        };
        let page = |file: &SourceFile| SourceListing::new(file, *language).html.as_str().len();
        let growth = |size: &dyn Fn(&SourceFile) -> usize| {
            files.iter().map(size).sum::<usize>() as f64 / bytes
        };
        let ours = bytes / 1e6 / seconds(files, listing);
        let compared = token.and_then(|token| general.find_syntax_by_token(token)).map_or(
            "|".into(),
            |syntax| {
                let theirs = bytes / 1e6 / seconds(files, |file| parse(file, syntax, &general));
                format!("{theirs:.2} | {:.1}", ours / theirs)
            },
        );
        println!(
            "| {name} | {:.0} | {ours:.1} | {compared} | {:.2} | {:.2} |",
            bytes / 1e3,
            growth(&listing),
            growth(&page)
        );
    }
}

fn read(folders: &[String]) -> BTreeMap<&'static str, (Language, Vec<SourceFile>)> {
    let mut sources = BTreeMap::new();
    for entry in folders
        .iter()
        .flat_map(walkdir::WalkDir::new)
        .map(|entry| entry.expect("a readable folder"))
    {
        let path = SourcePath::new(&entry.file_name().to_string_lossy());
        if let Some(language) = Language::of_file(&path)
            && let Ok(bytes) = fs::read(entry.path())
            && bytes.len() <= MAX_SOURCE_BYTES
            && let Ok(file) = SourceFile::decode(path, &bytes)
        {
            sources
                .entry(language.name())
                .or_insert((language, Vec::new()))
                .1
                .push(file);
        }
    }
    sources
}

/// Parsing alone. Our side also gathers API names and writes the HTML.
fn parse(file: &SourceFile, syntax: &SyntaxReference, syntaxes: &SyntaxSet) -> usize {
    let mut parser = ParseState::new(syntax);
    file.text
        .split_inclusive('\n')
        .flat_map(|line| parser.parse_line(line, syntaxes))
        .map(|changes| changes.len())
        .sum()
}

/// The best round, so that neither side pays for loading its grammar.
fn seconds(files: &[SourceFile], step: impl Fn(&SourceFile) -> usize) -> f64 {
    let round = |_| {
        let start = Instant::now();
        black_box(files.iter().map(&step).sum::<usize>());
        start.elapsed().as_secs_f64()
    };
    (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min)
}
