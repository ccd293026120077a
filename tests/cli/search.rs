//! The index's files. What a query finds in them is tested in the browser, by search.spec.js and
//! editions.spec.js in tests/browser.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    decks::PLAIN_PDF,
    support::{Site, assert_holds, assert_lacks},
};

fn index(site: &Site) -> BTreeMap<String, String> {
    let files = site
        .output()
        .into_iter()
        .filter(|(path, _)| path.starts_with("search/") && !path.ends_with(".html"));
    files
        .map(|(path, bytes)| (path, String::from_utf8(bytes).unwrap()))
        .collect()
}

fn files_named(site: &Site, name: &str) -> Vec<String> {
    index(site)
        .into_iter()
        .filter(|(path, _)| path.contains(name))
        .map(|(_, text)| text)
        .collect()
}

fn terms(site: &Site) -> Vec<String> {
    files_named(site, "/terms/")
        .iter()
        .flat_map(|file| file.lines())
        .filter_map(|line| Some(line.split_once(' ')?.0.to_owned()))
        .collect()
}

/// Lessons of 12 KB, with a word that all of them share and many that few do.
fn wordy_site(lessons: usize) -> Site {
    let site = Site::new(&[]);
    for lesson in 0..lessons {
        let words: Vec<String> = (0..900)
            .map(|word| format!("warp word{}", word * (lesson + 1) % 5003))
            .collect();
        site.write(&format!("content/courses/a/{lesson}.md"), words.join(" "));
    }
    site
}

#[test]
fn every_kind_of_content_is_indexed() {
    let site = Site::new(&[
        ("content/about.md", "Freepage"),
        ("content/courses/a.yaml", "summary: Coursesummary"),
        (
            "content/courses/a/one.md",
            "---\nobjectives: Objective\n---\n## Heading\nProse\n```c\nlisting();\n```",
        ),
        ("content/courses/a/two.md", "<table><tr><td>Rawcell</td><td>Beside</td></tr></table>"),
        ("content/courses/a/k.cu", "int sourcefile;"),
        ("content/courses/a/slidedeck.pdf", &PLAIN_PDF),
        (
            "content/a.bib",
            "@book{k, title={Booktitle}, author={Surname, A.}, keywords={topicname}, year=2020}",
        ),
    ]);
    let terms = terms(site.build_cleanly());
    let words = "freepage coursesummary objective heading prose listing rawcell sourcefile slidedeck booktitle surname topicname";
    for word in words.split(' ') {
        assert!(terms.iter().any(|term| term == word), "`{word}` is not among {terms:?}");
    }
}

#[test]
fn included_code_is_found_in_its_own_section() {
    let site = Site::new(&[
        (
            "content/courses/a/one.md",
            "## First\nText.\n## Second\n```c file=k.c\n```\n## Third\nMore.",
        ),
        ("content/courses/a/k.c", "int included;\n"),
    ]);
    assert_holds(
        &files_named(site.build_cleanly(), "/texts/").concat(),
        &[r#","second","Second","int included;"]"#],
    );
}

#[test]
fn what_is_never_published_is_not_indexed() {
    let site = Site::new(&[
        ("content/courses/a/one.md", "Shown <!-- secret --> text."),
        ("content/courses/a/two.md", "---\ndraft: true\n---\nsecret"),
        ("content/courses/a/.hidden/k.cu", "int secret;"),
        ("content/a.bib", "@book{k, title={T}, year=2020, annote={secret}, file={secret.pdf}}"),
    ]);
    let all: String = index(site.build_cleanly()).into_values().collect();
    assert_holds(&all, &["Shown"]);
    assert_lacks(&all, &["secret"]);
}

#[test]
fn the_index_is_the_same_on_any_number_of_threads() {
    let site = wordy_site(12);
    let [one, five] = ["1", "5"].map(|threads| {
        assert!(
            site.command()
                .arg("build")
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
                .status
                .success()
        );
        index(&site)
    });
    assert!(one == five);
}

/// The index's files that an edit adds, changes or removes, but for the manifest.
fn files_changed_by(site: &Site, path: &str, text: &str) -> Vec<String> {
    let before = index(site.build_cleanly());
    site.write(path, text);
    let after = index(site.build_cleanly());
    let paths: BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    let changed = paths.into_iter().filter(|path| before.get(*path) != after.get(*path));
    changed.filter(|path| *path != "search/index.json").cloned().collect()
}

#[test]
fn an_edit_changes_only_the_files_of_its_words_and_its_page() {
    let site = wordy_site(120);
    let lesson = |start: &str| format!("# Early\n\n{start}\n\n## Late\n\nword1 word2000 word4000");
    let path = "content/courses/a/00.md";

    let changed = files_changed_by(&site, path, &lesson("word3000"));
    let texts = changed.iter().filter(|path| path.contains("/texts/"));
    assert!((1..=3).contains(&texts.count()), "a new lesson: {changed:?}");

    let changed = files_changed_by(&site, path, &lesson("word3000 zebra"));
    // The new word, its spelling, the word before it and the text, and a cut between files may move.
    assert!((2..=6).contains(&changed.len()), "a new word: {changed:?}");
    assert!(files_named(&site, "/terms/").len() > 10 && files_named(&site, "/texts/").len() > 100);
}

#[test]
fn files_stay_small_and_few() {
    let site = wordy_site(40);
    site.write(
        "content/courses/a/long-heading.md",
        format!("## {}\n{}", "long ".repeat(9000), "text ".repeat(9000)),
    );
    let index = index(site.build_cleanly());
    for (path, text) in &index {
        assert!(
            text.len() < if path.contains("/terms/") { 36_100 } else { 12_500 },
            "{path}: {}",
            text.len()
        );
    }
    assert!(index.len() < 120, "{}", index.len());
}

#[test]
fn a_folder_named_search_does_not_overwrite_the_index() {
    let site =
        Site::new(&[("site.yaml", "include: index.json"), ("content/search/index.json", "mine")]);
    assert_holds(&site.build_cleanly().page("search/index.json"), &["common"]);
    assert!(site.output().values().any(|bytes| bytes == b"mine"));
}

#[test]
fn text_that_editions_share_is_stored_once() {
    let lesson = |verb: &str| format!("# Basics\n\nOn warps.\n\n## Launch\n\n{verb} threads.");
    let site = Site::new(&[
        ("content/courses/c/a.md", &lesson("Start")),
        ("content/courses/c/k.cu", "int shared_source;"),
        ("content/courses/c@2024/a.md", &lesson("Spawn")),
        ("content/courses/c@2024/k.cu", "int shared_source;"),
        ("content/courses/c@2023/renamed.md", &lesson("Start")),
    ]);
    let texts = files_named(site.build_cleanly(), "/texts/").concat();
    for text in ["On warps.", "Start threads.", "Spawn threads.", r#",1,"","int shared_source;"]"#]
    {
        assert_eq!(texts.matches(text).count(), 1, "`{text}` in {texts}");
    }
}

#[test]
fn three_editions_that_are_much_alike_add_little_to_the_index() {
    let index_bytes = |site: &Site| index(site).values().map(String::len).sum::<usize>();
    let site = Site::new(&[]);
    let write_edition = |folder: &str| {
        for lesson in 0..10 {
            let mut text = format!("# Lesson {lesson}\n\nTaught as {folder}.");
            for part in 0..8 {
                text += &format!("\n\n## Part {part}\n\n");
                text.extend((0..100).map(|word| format!("word{} ", word * (lesson + part + 1))));
            }
            site.write(&format!("content/courses/{folder}/{lesson}.md"), text);
        }
    };
    write_edition("c");
    let one = index_bytes(site.build_cleanly());
    write_edition("c@2023");
    write_edition("c@2024");
    let three = index_bytes(site.build_cleanly());
    assert!(three < one + one / 5, "{one} bytes became {three}");
}
