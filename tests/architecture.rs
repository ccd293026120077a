//! Holds the direction of imports that docs/contributing.md describes.

use std::{fs, path::Path};

use regex::Regex;
use walkdir::WalkDir;

/// A module may import only those before it.
const ORDER: &[&str] = &[
    "base",
    "files/lock",
    "files/provenance",
    "files/sources",
    "files/settings",
    "files/accepted",
    "formats/math",
    "formats/code",
    "formats/bib",
    "formats/references",
    "formats/decks",
    "formats/dialect",
    "formats/document",
    "formats/transcript",
    "formats/rst",
    "formats/markdown",
    "courses/projects",
    "courses/notes",
    "courses/selection",
    "courses/contents",
    "archive/catalog",
    "archive/routes",
    "archive/linking",
    "archive/book",
    "archive/downloads",
    "archive/rights",
    "output/exports",
    "output/search",
    "output/pages",
    "output/site",
    "output/explain",
    "commands/publish",
    "commands/import",
    "commands/preview",
    "commands/cli",
];

fn rank(path: &str) -> Option<usize> {
    ORDER
        .iter()
        .position(|module| format!("{path}/").starts_with(&format!("{module}/")))
}

/// Every path in a tree such as `a::{b, c::{d, e}}`, with `/` between its parts.
fn paths_in(tree: &str) -> Vec<String> {
    let (mut paths, mut open, mut path) = (Vec::new(), vec![String::new()], String::new());
    for sign in tree.replace("::", "/").chars().chain([',']) {
        match sign {
            '{' => open.push(path.clone()),
            ',' | '}' => {
                paths.push(path);
                if sign == '}' {
                    open.pop();
                }
                path = open.last().unwrap().clone();
            }
            _ if sign.is_whitespace() => {}
            _ => path.push(sign),
        }
    }
    paths
}

fn imports(code: &str) -> Vec<String> {
    let import = Regex::new(r"use crate::([^;]+);|crate::([\w:]+)").unwrap();
    let trees = import.captures_iter(code).map(|found| found.extract::<1>().1[0]);
    trees.flat_map(paths_in).collect()
}

#[test]
fn a_tree_of_imports_is_read_whole() {
    let found =
        imports("use crate::{base::x, files::{settings::A, sources}};\ncrate::output::site::f()");
    let ranked: Vec<_> = found.iter().filter_map(|path| Some(ORDER[rank(path)?])).collect();
    assert_eq!(ranked, ["base", "files/settings", "files/sources", "output/site"]);
}

#[test]
fn imports_point_one_way() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for entry in WalkDir::new(&source).min_depth(2).into_iter().map(Result::unwrap) {
        let path = entry
            .path()
            .strip_prefix(&source)
            .unwrap()
            .to_str()
            .unwrap()
            .replace('\\', "/");
        let Some(module) = path.strip_suffix(".rs") else { continue };
        let imports = imports(&fs::read_to_string(entry.path()).unwrap());
        let Some(own) = rank(module) else {
            assert!(
                module.ends_with("/mod") && imports.is_empty(),
                "{path} has no place in the order"
            );
            continue;
        };
        for import in imports {
            assert!(rank(&import).is_none_or(|other| other <= own), "{path} imports {import}");
        }
    }
}
