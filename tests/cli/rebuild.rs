//! The preview follows every change, and never differs from a cold build.

use std::{collections::BTreeSet, fs};

use proptest::{
    prelude::{Rng, RngExt},
    test_runner::{RngAlgorithm, TestRng},
};

use crate::{
    git::{commit_all, git},
    serve::client::Server,
    support::{Site, assert_holds, assert_lacks},
};

const NOTE: &str = "content/courses/cuda/one.md";
const PAGE: &str = "/courses/cuda/one/";
const BROKEN_NOTE: &str = "# One\n\n```cuda file=gone.cu\n```\n";

fn site() -> Site {
    Site::new(&[(NOTE, "# One\n\nFirst words.\n")])
}

/// Starts a preview, and waits until it has nothing left to do, so that only a change can make it
/// load again.
fn idle_server(site: &Site) -> Server {
    let server = Server::start(site);
    server.wait_to_print("Loaded");
    server
}

fn rename(site: &Site, from: &str, to: &str) {
    fs::rename(site.path(from), site.path(to)).unwrap();
}

#[test]
fn saves_by_rename_are_seen_again_and_again() {
    let site = site();
    let server = idle_server(&site);
    for word in ["Second", "Third", "Fourth"] {
        site.write("content/courses/cuda/.one.md.tmp", format!("# One\n\n{word} words.\n"));
        rename(&site, "content/courses/cuda/.one.md.tmp", NOTE);
        server.wait_for(PAGE, word);
    }
}

#[test]
fn inputs_outside_content_are_watched() {
    let site = Site::new(&[
        ("site.yaml", "bibliography: refs/all.bib\n"),
        ("refs/all.bib", "@book{key, title = {Old title}, year = 2020}"),
        ("src/deep/kernel.cu", "int before;\n"),
        (NOTE, "# One\n\n[@key]\n\n```cuda file=../../../src/deep/kernel.cu\n```\n"),
    ]);
    let server = idle_server(&site);
    site.write("refs/all.bib", "@book{key, title = {Zebras}, year = 2020}");
    server.wait_for(PAGE, "Zebras");
    site.write("src/deep/kernel.cu", "int changed_name;\n");
    server.wait_for(PAGE, "changed_name");
    site.write("site.yaml", "title: Renamed archive\nbibliography: refs/all.bib\n");
    server.wait_for(PAGE, "Renamed archive");
    site.write("themes/default/templates/home.html", "A theme of my own");
    server.wait_for("/", "A theme of my own");
}

#[test]
fn new_moved_and_deleted_folders_are_followed() {
    let site = site();
    let server = idle_server(&site);
    site.write("content/courses/hip/deep/two.md", "# Two\n");
    server.wait_for("/courses/hip/deep/two/", "Two");
    rename(&site, "content/courses/hip", "content/courses/rocm");
    server.wait_until("the old address is gone", || {
        server.get("/courses/hip/deep/two/").status == 404
    });
    site.write("content/courses/rocm/deep/two.md", "# Moved\n");
    server.wait_for("/courses/rocm/deep/two/", "Moved");

    fs::remove_dir_all(site.path("content")).unwrap();
    for title in ["Restored", "Edited again"] {
        site.write(NOTE, format!("# {title}\n"));
        server.wait_for(PAGE, title);
    }
}

#[test]
fn a_git_checkout_is_followed() {
    let site = site();
    commit_all(&site, "");
    git(&site, "", "branch first");
    rename(&site, "content/courses/cuda", "content/courses/hip");
    commit_all(&site, "");
    let server = idle_server(&site);
    git(&site, "", "checkout first");
    server.wait_for(PAGE, "First words");
    site.write(NOTE, "# One\n\nLater words.\n");
    server.wait_for(PAGE, "Later words");
}

#[test]
fn polling_sees_changes_too() {
    let site = site();
    let server = Server::start_with(&site, &["--port", "0", "--poll"]);
    server.wait_to_print("Loaded");
    site.write(NOTE, "# One\n\nPolled words.\n");
    server.wait_for(PAGE, "Polled words");
    site.write("site.yaml", "title: Renamed archive\n");
    server.wait_for(PAGE, "Renamed archive");
}

#[test]
fn a_fault_shows_over_the_last_good_page_until_it_is_mended() {
    let site = site();
    let server = idle_server(&site);
    site.write(NOTE, BROKEN_NOTE);
    server.wait_to_print("gone.cu");
    assert_holds(&server.faults(), &["error: ", "one.md:3"]);
    assert_holds(&server.get(PAGE).text(), &["First words"]);
    site.write("content/courses/cuda/gone.cu", "int mended;\n");
    server.wait_for(PAGE, "mended");
    server.wait_until("the overlay clears", || server.faults().is_empty());
}

#[test]
fn a_template_that_fails_to_render_is_reported_and_its_last_good_page_stays() {
    let site = site();
    let server = idle_server(&site);
    let good_page = server.get("/404.html");
    // In one step, since a half-written template would be a good one.
    site.write("new/default/templates/404.html", "{{ no_such_value.at_all }}");
    rename(&site, "new", "themes");
    server.wait_to_print("no_such_value");
    assert_holds(&server.faults(), &["error: ", "no_such_value"]);
    assert_eq!(server.get("/404.html").published(), good_page.published());
}

#[test]
fn a_site_that_is_broken_at_the_start_is_watched() {
    let site = Site::new(&[(NOTE, BROKEN_NOTE)]);
    let server = Server::start(&site);
    assert_holds(&server.get(PAGE).text(), &["preview.js"]);
    assert_holds(&server.faults(), &["gone.cu"]);
    site.write(NOTE, "# Mended\n");
    server.wait_for(PAGE, "Mended");
}

#[test]
fn browsers_reload_only_for_what_they_fetched() {
    let site = site();
    site.write("content/courses/cuda/plot.svg", "<svg/>");
    let server = idle_server(&site);
    server.get("/courses/cuda/plot.svg");
    let version = server.status()["version"].clone();
    site.write(NOTE, "# One\n\n[dead](gone.md)\n");
    server.wait_to_print("gone.md");
    assert_eq!(server.status()["version"], version);
    site.write("content/courses/cuda/plot.svg", "<svg></svg>");
    server.wait_until("browsers are told to reload", || server.status()["version"] != version);
}

#[test]
fn a_warning_is_printed_once() {
    let site = Site::new(&[(NOTE, "# One\n\n[dead](first.md)\n")]);
    let server = idle_server(&site);
    let before = server.printed().len();
    site.write("content/about.md", "# About\n\n[dead](second.md)\n");
    server.wait_to_print("2 warnings");
    assert_lacks(&server.printed()[before..], &["first.md"]);
    assert_holds(&server.faults(), &["second.md", "first.md"]);
}

/// Writes, renames or deletes one of a few files that link to, cite and include each other.
fn change_at_random(site: &Site, random: &mut impl Rng) {
    let mut pick = |choices: &[&'static str]| choices[random.random_range(..choices.len())];
    let [folder, other] = [(); 2].map(|()| format!("content/courses/{}", pick(&["cuda", "hip"])));
    let [note, link] = [(); 2].map(|()| pick(&["one.md", "two.md", "index.md"]));
    let (word, key) = (pick(&["Warps", "Blocks", "Streams"]), pick(&["a", "b"]));
    let (path, to) = (format!("{folder}/{note}"), format!("{other}/{link}"));
    // Renames and deletions may find nothing to act on. That is a step like any other.
    match pick(&[
        "note", "note", "note", "listing", "code", "records", "settings", "draft", "rename",
        "move", "delete",
    ]) {
        "note" => site.write(
            &path,
            format!("---\ntopics: {word}\n---\n# {word}\n\n[Next]({link}) [@{key}] $x^2$\n"),
        ),
        "listing" => site
            .write(&path, format!("# {word}\n\n```cuda file=../../kernel.cu region={key}\n```\n")),
        "code" => site.write("content/kernel.cu", code(word)),
        "records" => site.write(
            "content/all.bib",
            format!("@misc{{{key}, title = {{{word}}}, year = 2020, type = {{course}}}}"),
        ),
        "settings" => site.write("site.yaml", format!("title: {word}\nexclude: '**/{note}'\n")),
        "draft" => site.write(&path, "---\ndraft: true\n---\n"),
        "rename" => drop(fs::rename(site.path(&path), site.path(&to))),
        "move" => drop(
            fs::remove_dir_all(site.path(&other))
                .and(fs::rename(site.path(&folder), site.path(&other))),
        ),
        _ => drop(fs::remove_file(site.path(&path))),
    }
}

/// A program with the region `a`, and for most words `b` too.
fn code(word: &str) -> String {
    let region = |name| {
        format!("// ANCHOR: {name}\nint {word}_{name} = threadIdx.x;\n// ANCHOR_END: {name}\n")
    };
    region("a") + &region(if word == "Streams" { "c" } else { "b" })
}

/// The diagnostics in a text, in an order of their own.
fn each_fault(text: &str) -> BTreeSet<String> {
    let is_fault = |block: &&str| block.starts_with("error") || block.starts_with("warning");
    text.split("\n\n").filter(is_fault).map(String::from).collect()
}

#[test]
fn after_any_changes_the_preview_equals_a_cold_build() {
    let site = site();
    site.write("content/kernel.cu", code("Streams"));
    let server = Server::start(&site);
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[6; 32]);
    let (mut ever_published, mut statuses) = (BTreeSet::new(), BTreeSet::new());
    for step in 0..60 {
        change_at_random(&site, &mut random);
        let cold = site.run(&["build"]);
        statuses.insert(cold.status);
        let same_faults = || each_fault(&server.faults()) == each_fault(&cold.stderr);
        server
            .wait_until(&format!("step {step} gives these faults:\n{}", cold.stderr), same_faults);
        if cold.status != 0 {
            continue;
        }
        let output = site.output();
        ever_published.extend(output.keys().filter(|path| !path.starts_with('.')).cloned());
        for path in &ever_published {
            server.wait_until(&format!("after step {step}, {path} is as in a cold build"), || {
                let response = server.get(&format!("/{path}"));
                (response.status == 200).then(|| response.published())
                    == output.get(path).map(Vec::as_slice)
            });
        }
    }
    assert_eq!(Vec::from_iter(statuses), [0, 1], "the steps should both break and mend the site");
}

#[test]
#[cfg(not(windows))] // There a folder that is in use cannot be moved.
fn a_site_whose_folder_is_replaced_is_followed() {
    let site = site();
    let server = idle_server(&site);
    let elsewhere = tempfile::tempdir().unwrap();
    fs::rename(site.root(), elsewhere.path().join("old")).unwrap();
    server.wait_to_print("cannot open");
    for title in ["Moved in", "Edited"] {
        site.write(NOTE, format!("# {title}\n"));
        server.wait_for(PAGE, title);
    }
    fs::remove_dir_all(site.root()).unwrap();
    for title in ["Cloned anew", "Edited again"] {
        site.write(NOTE, format!("# {title}\n"));
        server.wait_for(PAGE, title);
    }
}
