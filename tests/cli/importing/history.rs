//! The years after the first: redirects and editions.

use std::fs;

use super::{COURSE, World};
use crate::support::{assert_holds, assert_lacks};

#[test]
fn every_page_that_goes_leads_to_its_successor_or_the_page_above() {
    let world = World::added(&[
        ("day1/intro.md", "# Intro\n\nThreads and blocks."),
        ("day1/code/add.cu", "__global__ void add() {}"),
        ("streams.md", "# Streams\n\nThe old text."),
        ("day2/textures.md", "# Textures"),
        ("day2/memory.md", "# Memory"),
    ]);
    world.authors("mv day1 basics");
    world.authors("rm -q streams.md day2/textures.md");
    world.commit(&[("async.md", "# Streams\n\nAll of it has been written anew, at some length.")]);
    let said = world.succeed("update");
    assert_holds(
        &said,
        &[
            "Added async.md",
            "Renamed day1/intro.md -> basics/intro.md",
            "Dropped day2/textures.md",
            "Redirected 6 pages",
        ],
    );
    world.build();
    for (old, new) in [
        ("day1/intro/", "c/basics/intro/"),
        ("day1/", "c/basics/"),
        ("day1/code/", "c/basics/code/"),
        ("day1/code/add.cu.html", "c/basics/code/add.cu.html"),
        ("streams/", "c/async/"),
        ("day2/textures/", "c/day2/"),
    ] {
        assert_eq!(world.lead(old), new);
    }
}

#[test]
fn redirects_make_no_chain_and_give_way_to_a_page_that_comes_back() {
    let world = World::added(&[("a.md", "# Kernels"), ("other.md", "# Other")]);
    for step in ["mv a.md b.md", "mv b.md c.md"] {
        world.authors(step);
        world.commit(&[]);
        world.succeed("update");
    }
    world.build();
    assert_eq!([world.lead("a/"), world.lead("b/")], ["c/c/", "c/c/"]);
    world.commit(&[("a.md", "# Back again")]);
    world.succeed("update");
    world.build();
    assert_holds(&world.0.main("courses/c/a/"), &["Back again"]);
    assert_lacks(&world.read(".lock"), &["\"a/\""]);
}

#[test]
fn a_kept_edition_has_the_dropped_lessons_but_a_rename_outranks_it() {
    let text = "\n\nA text that stays as it is, and is long enough for git to know it again.\n";
    let world =
        World::added(&[("a.md", &format!("# Old title{text}")), ("first.md", "# Textures")]);
    world.authors("mv first.md second.md");
    world.commit(&[]);
    world.succeed("update");
    world.authors("rm -q a.md second.md");
    world.commit_on("2025-01-01", &[("b.md", &format!("# New title{text}"))]);
    world.succeed("update --keep spring");
    world.build();
    assert_eq!(world.lead("a/"), "c/b/");
    assert_eq!([world.lead("first/"), world.lead("second/")], ["c@spring/second/"; 2]);
    assert_holds(&world.0.page("years/2024/"), &["c@spring/"]);
}

#[test]
fn no_redirect_names_what_is_kept_back() {
    let world = World::added(&[
        ("one.md", "# One"),
        ("two.md", "# Two"),
        ("zzdraft.md", "---\ndraft: true\n---\n# Draft"),
        ("zzexam.md", "# Exam"),
    ]);
    world.0.write(&format!("{COURSE}.yaml"), "exclude: zzprivate.md");
    world.authors("rm -q zzdraft.md zzexam.md");
    world.authors("mv two.md zzprivate.md");
    world.commit(&[]);
    world.succeed("update");
    assert_lacks(&world.read(".lock"), &["zzdraft"]);
    world
        .0
        .write(&format!("{COURSE}.yaml"), "exclude: [zzprivate.md, zzexam.md]");
    world.build();
    assert_eq!(world.lead("two/"), "c/");
    for (path, bytes) in world.0.output() {
        assert_lacks(
            &format!("{path}{}", String::from_utf8_lossy(&bytes)),
            &["zzdraft", "zzexam", "zzprivate"],
        );
    }
}

#[test]
fn tags_become_editions_that_outlive_them() {
    let world = World::new(&[("one.md", "# First")]);
    for tag in ["run/a", "run-a", "run-A", "run+b", "run@c.yaml", "other"] {
        world.authors(&format!("tag {tag}"));
    }
    world.succeed("add ../c --editions run*");
    for edition in ["run-A", "run-a-2", "run-a-3", "run+b", "run-c-yaml"] {
        assert_eq!(world.read(&format!("@{edition}/one.md")), "# First");
    }
    assert!(!world.has("@other"));

    world.commit(&[("one.md", "# Second")]);
    world.authors("tag -f run+b");
    world.authors("tag -d run/a");
    world.authors("tag -am Note run-new");
    fs::remove_dir_all(world.0.path(&format!("{COURSE}@run-A"))).unwrap();
    assert_holds(&world.succeed("update"), &["moved or gone: run+b, run/a", "Editions run-new"]);
    assert_eq!(world.read("@run+b/one.md"), "# First");
    assert_eq!(world.read("@run-new/one.md"), "# Second");
    assert!(world.has("@run-a-3") && !world.has("@run-A"));
}

#[test]
fn an_edition_has_its_tags_date_unless_its_citation_file_has_a_fresh_one() {
    let world = World::new(&[("one.md", "# One")]);
    for (day, tag, cited) in [
        ("2019-03-04", "va", ""),
        ("2021-01-10", "vb", "date-released: 2020-12-01"),
        ("2022-06-07", "vc", "date-released: 2020-12-01"),
    ] {
        world.commit_on(day, &[("CITATION.cff", &format!("title: C\n{cited}"))]);
        world.authors(&format!("tag {tag}"));
    }
    let said = world.succeed("add ../c --editions v?");
    assert_holds(&said, &["vc  2022-06-07", "vb  2020-12-01", "va  2019-03-04"]);
    world.build();
    assert_holds(&world.0.page("years/2022/"), &["c@vc/"]);
}
