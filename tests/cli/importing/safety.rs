//! Nothing of the curator's is lost, and nothing of the authors' gets out of its folder.

use std::fs;

use super::{COURSE, World};
use crate::support::{assert_holds, assert_lacks};

#[test]
fn an_update_never_overwrites_the_curators_work() {
    let world =
        World::added(&[("both.md", "a"), ("gone.md", "a"), ("typo.md", "teh"), ("big.md", "x")]);
    world.succeed("add ../c --name b");
    world.authors("rm -q gone.md");
    world.commit(&[("both.md", "b"), ("new.md", "b"), ("data/a.csv", "b")]);
    for path in ["both.md", "gone.md", "new.md", "data", "typo.md", "notes/mine.md"] {
        world.0.write(&format!("{COURSE}/{path}"), "mine");
    }
    fs::remove_file(world.0.path(&format!("{COURSE}/big.md"))).unwrap();
    let said = world.refuse("update");
    assert_holds(&said, &["c/both.md", "c/data", "c/gone.md", "c/new.md", "coursebook update b"]);
    assert_lacks(&said, &["typo.md", "mine.md"]);

    for path in ["both.md", "gone.md", "new.md", "data"] {
        fs::remove_file(world.0.path(&format!("{COURSE}/{path}"))).unwrap();
    }
    assert_holds(&world.succeed("update"), &["Kept your changes to big.md, typo.md", "Restored"]);
    assert_eq!(
        ["/both.md", "/typo.md", "/notes/mine.md"].map(|it| world.read(it)),
        ["b", "mine", "mine"]
    );
    assert!(!world.has("/big.md"));
}

#[test]
fn a_rename_does_not_publish_an_excluded_file() {
    let world = World::added(&[("one.md", "# One"), ("exam.md", "# Exam")]);
    world.0.write(&format!("{COURSE}.yaml"), "exclude: exam.md");
    world.authors("mv exam.md test.md");
    world.commit(&[]);
    assert_holds(&world.refuse("update"), &["exam.md is now test.md"]);
    world
        .0
        .write(&format!("{COURSE}.yaml"), "exclude: [exam.md, test.md]");
    world.succeed("update");
    assert!(world.has("/test.md"));
}

#[cfg(unix)]
#[test]
fn only_links_that_stay_in_the_course_are_copied() {
    let world = World::new(&[("one.md", "# One"), ("sub/a.txt", "a")]);
    world.0.write("site/private.txt", "zzsecret");
    let absolute = world.0.path("site/private.txt").display().to_string();
    for (link, target) in [
        ("sub/top", ".."),
        ("sub/b.txt", "a.txt"),
        ("up.txt", "../../../private.txt"),
        ("absolute.txt", &absolute),
        ("twisted.txt", "sub/top/sub/top/sub/top/../../../private.txt"),
    ] {
        std::os::unix::fs::symlink(target, world.0.path(&format!("c/{link}"))).unwrap();
    }
    world.commit(&[]);
    assert_holds(
        &world.succeed("add ../c"),
        &["absolute.txt", "twisted.txt", "up.txt", "leads out"],
    );
    assert_eq!(world.read("/sub/b.txt"), "a");
    world.build();
    assert!(world.0.output().values().all(|bytes| bytes != b"zzsecret"));
}

#[test]
fn a_path_that_git_would_not_check_out_is_left_out() {
    let world = World::new(&[("one.md", "# One")]);
    let inner = world.authors("rev-parse HEAD^{tree}");
    let id: Vec<u8> = (0..inner.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&inner[at..at + 2], 16).unwrap())
        .collect();
    let tree =
        ["..", ".GIT", "good"].map(|name| [format!("40000 {name}\0").as_bytes(), &id].concat());
    world.0.write("tree", tree.concat());
    let tree = world.authors("hash-object -t tree -w --literally ../tree");
    let commit = world.authors(&format!("commit-tree -m Odd {tree}"));
    world.authors(&format!("update-ref refs/heads/main {commit}"));
    assert_holds(
        &world.succeed("add ../c"),
        &["../one.md` is left out", ".GIT/one.md` is left out"],
    );
    assert!(world.has("/good/one.md") && !world.has("/../one.md") && !world.has("/.GIT"));
}

#[test]
fn the_next_command_finishes_an_update_that_was_cut_short() {
    let world = World::added(&[("one.md", "# One")]);
    let old_lock = world.read(".lock");
    world.authors("mv one.md two.md");
    world.commit(&[]);
    world.succeed("update");
    let (updated, new_lock) = (world.files("site"), world.read(".lock"));

    // The folder has moved in, and its lock has not.
    world.0.write(&format!("{COURSE}.lock"), old_lock);
    world
        .0
        .write("site/content/courses/.coursebook-import/ready/c.lock", new_lock);
    world.build();
    assert_eq!(world.lead("one/"), "c/two/");
    assert!(world.files("site") == updated);
}

#[cfg(unix)]
#[test]
fn an_update_that_is_killed_leaves_the_old_version_whole() {
    use std::os::unix::{fs::PermissionsExt, process::ExitStatusExt};

    let world = World::added(&[("one.md", "# One")]);
    world.authors("mv one.md two.md");
    world.commit(&[]);
    let before = world.files(COURSE);
    // This git kills its caller at the last step before the change, when all is staged.
    let script = r#"#!/bin/sh
        case "$*" in *check-ignore*) kill -9 $PPID;; esac
        PATH=${PATH#*:} exec git "$@""#;
    world.0.write("bin/git", script);
    fs::set_permissions(world.0.path("bin/git"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", world.0.path("bin").display(), std::env::var("PATH").unwrap());
    let killed =
        crate::git::isolate(&world.0, world.0.command().arg("update").env("PATH", path), "site");
    assert_eq!(killed.status.signal(), Some(9));
    assert!(world.files(COURSE) == before);
    world.succeed("check --strict");
    world.succeed("update");
    assert!(world.has("/two.md") && !world.has("/../.coursebook-import"));
}
