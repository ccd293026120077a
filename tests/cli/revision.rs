//! The preview of a large site shows an edited note before it loads the rest anew.

use coursebook::{
    Options,
    base::{memo::Memo, output::Content},
};

use crate::{serve::client::Server, support::Site};

const NOTE: &str = "content/courses/c/a.md";
const OPENING: &str =
    "---\nweight: 1\n---\n# Warps\n\nA warp is a group of threads that run in step.\n";

fn course() -> Site {
    Site::course(&[
        ("a.md", OPENING),
        ("b.md", "# Blocks\n\n## Size\n"),
        ("k.cu", "int main() {}\n"),
        ("plan.md", "---\ndraft: true\n---\nzzsecret\n"),
        ("book.toml", "[book]\nsrc = '.'"),
        ("SUMMARY.md", "- [Warps](a.md)\n- [Blocks](b.md)\n"),
        ("../../../site.yaml", "solutions: hidden"),
    ])
}

fn load(site: &Site, memo: &Memo) -> coursebook::Site {
    coursebook::load(site.root(), &Options::default(), memo, &mut Vec::new())
        .site
        .unwrap()
}

fn page(loaded: &coursebook::Site) -> String {
    match loaded.file("courses/c/a/index.html").unwrap().unwrap() {
        Content::Bytes(bytes) => String::from_utf8(bytes).unwrap(),
        _ => panic!("a page is made, not copied"),
    }
}

/// The note's page after the edit, unless the edit is left to a whole load.
fn revised(site: &Site, text: &str) -> Option<String> {
    let memo = Memo::default();
    let mut loaded = load(site, &memo);
    site.write(NOTE, text);
    loaded
        .revise(&site.path(NOTE).canonicalize().unwrap(), &memo)
        .then(|| page(&loaded))
}

#[test]
fn a_revised_page_is_the_page_of_a_whole_load() {
    let additions = [
        "More text.",
        "## Lanes\n\nSee [above](#lanes), [there](b.md#size), [the plan](plan.md) and [nothing](gone.md).",
        "```cuda file=k.cu\n```",
        "::: solution\nzzsecret\n:::",
    ];
    for addition in additions {
        let site = course();
        let quick = revised(&site, &format!("{OPENING}\n{addition}\n"));
        assert_eq!(quick, Some(page(&load(&site, &Memo::default()))), "{addition}");
    }
}

#[test]
fn an_edit_that_could_change_what_is_published_waits_for_a_whole_load() {
    let edits = [
        OPENING.replace("weight: 1", "draft: true"),
        OPENING.replace("Warps", "Wavefronts"),
        format!("{OPENING}\n{{{{#include plan.md}}}}\n"),
    ];
    for edit in edits {
        assert_eq!(revised(&course(), &edit), None, "{edit}");
    }
}

#[test]
fn the_rest_of_a_large_site_follows_an_edit() {
    let site = course();
    (0..500).for_each(|number| site.write(&format!("content/courses/d/{number}.c"), "int i;"));
    site.write("content/courses/c/data.csv", "1,2");
    let server = Server::start(&site);
    server.wait_to_print("Loaded");
    site.write(NOTE, format!("{OPENING}\n[Timings](data.csv)\n"));
    server.wait_for("/courses/c/a/", "Timings");
    server.wait_for("/courses/c/data.csv", "1,2");
}
