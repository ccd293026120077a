//! The archive that ships with the project.

use std::{collections::BTreeMap, path::Path};

use percent_encoding::percent_decode_str;
use regex::Regex;
use url::Url;

use crate::support::{Site, assert_holds};

const PROJECT: &str = env!("CARGO_MANIFEST_DIR");
const BASE: &str = "https://example.org/sub/path/";

fn build_archive() -> BTreeMap<String, Vec<u8>> {
    let scratch = Site::new(&[]);
    let run = scratch.run(&["build", PROJECT, "--output", "public", "--base-url", BASE]);
    assert_eq!((run.status, run.warnings()), (0, 2), "{}", run.stderr);
    scratch.output()
}

#[test]
fn the_seeds_alone_make_a_site_with_no_settings() {
    let site = Site::new(&[]);
    for seed in Path::new(PROJECT)
        .join("seeds")
        .read_dir()
        .unwrap()
        .map(Result::unwrap)
    {
        site.write(
            &format!("content/{}", seed.file_name().display()),
            std::fs::read(seed.path()).unwrap(),
        );
    }
    let run = site.build();
    assert_holds(&run.stderr, &["empty title", "Semptember"]);
    let output = site.output();
    let pages = |folder: &str| {
        output
            .keys()
            .filter(|file| file.starts_with(folder) && file.matches('/').count() == 2)
            .count()
    };
    assert_eq!(
        (run.warnings(), pages("records/"), pages("courses/"), pages("years/")),
        (2, 24, 3, 9)
    );
}

#[test]
fn two_builds_give_the_same_bytes() {
    assert!(build_archive() == build_archive());
}

#[test]
fn no_link_or_anchor_is_dead_under_a_sub_path() {
    let output = build_archive();
    let address = Regex::new(r#" (?:href|src|action)="([^"]*)""#).unwrap();
    let mut checked = 0;
    for (file, bytes) in output.iter().filter(|(file, _)| file.ends_with(".html")) {
        let page = Url::parse(BASE).unwrap().join(file).unwrap();
        for link in address.captures_iter(std::str::from_utf8(bytes).unwrap()) {
            let url = page.join(&link[1]).unwrap();
            if url.host() != page.host() {
                continue;
            }
            let path = url
                .path()
                .strip_prefix("/sub/path/")
                .unwrap_or_else(|| panic!("{file}: {url} leaves the site"));
            let index = if url.path().ends_with('/') { "index.html" } else { "" };
            let target =
                output.get(&format!("{}{index}", percent_decode_str(path).decode_utf8_lossy()));
            let target =
                String::from_utf8_lossy(target.unwrap_or_else(|| panic!("{file}: {url} is dead")));
            let id = url.fragment().map(|id| percent_decode_str(id).decode_utf8_lossy());
            let has = |id: &str| {
                target.contains(&format!(r#"id="{id}""#)) || target.contains(&format!("id={id}>"))
            };
            assert!(id.is_none_or(|id| has(&id)), "{file}: the anchor of {url} is dead");
            checked += 1;
        }
    }
    assert!(checked > 1000);
}
