//! The output folder: what a build writes, removes, leaves alone and refuses.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    process::Stdio,
    time::SystemTime,
};

use crate::support::{Site, assert_holds};

const LESSON: &str = "content/courses/cuda/one.md";
const VIDEO: &str = "content/courses/cuda/talk.mp4";
const LARGE: usize = 3 << 20;

fn site() -> Site {
    Site::new(&[(LESSON, "# One\n\nFirst words.\n"), ("content/about.md", "# About\n")])
}

fn set_modified(site: &Site, path: &str, time: SystemTime) {
    File::options()
        .write(true)
        .open(site.path(path))
        .unwrap()
        .set_modified(time)
        .unwrap();
}

fn modified(site: &Site, path: &str) -> SystemTime {
    site.path(path).metadata().unwrap().modified().unwrap()
}

#[track_caller]
fn assert_equals_a_cold_build(site: &Site) {
    let warm = site.output();
    fs::remove_dir_all(site.path("public")).unwrap();
    site.build();
    let cold = site.output();
    assert_eq!(Vec::from_iter(warm.keys()), Vec::from_iter(cold.keys()));
    assert!(warm == cold);
}

#[test]
fn two_builds_in_different_places_give_the_same_bytes() {
    assert!(site().build_cleanly().output() == site().build_cleanly().output());
}

#[test]
fn a_renamed_page_leaves_nothing_at_its_old_address() {
    let site = site();
    site.build();
    fs::rename(site.path("content/courses/cuda"), site.path("content/courses/hip")).unwrap();
    assert_holds(&site.build().stderr, &["removed"]);
    assert!(!site.path("public/courses/cuda").exists());
    assert_equals_a_cold_build(&site);
}

#[test]
fn a_file_can_become_a_folder_and_back() {
    let site = site();
    site.write("content/courses/cuda.yaml", "include: data.bin");
    site.write("content/courses/cuda/data.bin", "file");
    site.build();
    fs::remove_file(site.path("content/courses/cuda/data.bin")).unwrap();
    site.write("content/courses/cuda/data.bin/part.bin", "part");
    assert_eq!(site.build_cleanly().page("courses/cuda/data.bin/part.bin"), "part");
    fs::remove_dir_all(site.path("content/courses/cuda/data.bin")).unwrap();
    site.write("content/courses/cuda/data.bin", "file");
    assert_eq!(site.build_cleanly().page("courses/cuda/data.bin"), "file");
}

#[test]
fn unchanged_files_are_not_written_again() {
    let site = site();
    site.write(VIDEO, vec![1; LARGE]);
    site.build();
    let files = site
        .output()
        .into_keys()
        .map(|path| format!("public/{path}"))
        .collect::<Vec<_>>();
    files
        .iter()
        .for_each(|path| set_modified(&site, path, SystemTime::UNIX_EPOCH));
    assert_holds(&site.build().stderr, &[": 0 of"]);
    assert!(
        files
            .iter()
            .all(|path| modified(&site, path) == SystemTime::UNIX_EPOCH)
    );
}

#[test]
fn a_large_file_that_changes_but_keeps_its_size_is_copied() {
    let site = site();
    site.write(VIDEO, vec![1; LARGE]);
    site.build();
    site.write(VIDEO, [vec![1; LARGE - 1], vec![2]].concat());
    set_modified(&site, VIDEO, SystemTime::UNIX_EPOCH);
    assert_eq!(site.build_cleanly().output()["courses/cuda/talk.mp4"].last(), Some(&2));
}

#[test]
fn output_that_was_edited_or_deleted_is_restored() {
    let site = site();
    site.build();
    site.write("public/about/index.html", site.page("about/").replace("About", "Abuot"));
    fs::remove_dir_all(site.path("public/courses")).unwrap();
    site.build();
    assert_equals_a_cold_build(&site);
}

#[test]
fn other_files_in_the_output_survive() {
    let site = site();
    site.write("public/.git/HEAD", "mine");
    site.write("public/CNAME", "mine");
    site.build();
    site.write("public/about/mine.txt", "mine");
    fs::remove_file(site.path("content/about.md")).unwrap();
    site.build();
    assert!(!site.publishes("about/"));
    assert_eq!([".git/HEAD", "CNAME", "about/mine.txt"].map(|path| site.page(path)), ["mine"; 3]);
}

#[test]
fn a_file_that_someone_else_wrote_is_not_overwritten() {
    let site = site();
    site.build();
    site.write("public/news/index.html", "mine");
    site.write("content/news.md", "# News\n");
    assert_holds(&site.build_fails(), &["index.html` is in the way"]);
    assert_eq!(site.page("news/"), "mine");
}

#[test]
fn a_folder_of_strange_files_is_refused() {
    let site = site();
    site.write("public/thesis/draft.tex", "mine");
    assert_holds(&site.build_fails(), &["did not write", "thesis/draft.tex", "--output"]);
    assert_eq!(Vec::from_iter(site.output().into_keys()), ["thesis/draft.tex"]);
}

#[test]
fn an_output_that_overlaps_the_sources_is_refused() {
    let site = site();
    site.write("site.yaml", "bibliography: refs\n");
    site.write("refs/all.bib", "");
    for folder in [".", "..", "content", "content/new", "missing/../content/new", "refs/out"] {
        let run = site.run(&["build", "--output", folder]);
        assert_eq!(run.status, 1, "{folder}");
        assert_holds(&run.stderr, &["overlaps"]);
    }
    assert!(
        ["content/new", "missing", "refs/out"]
            .iter()
            .all(|folder| !site.path(folder).exists())
    );
}

#[test]
fn a_dead_link_into_the_output_is_no_overlap() {
    let site = Site::new(&[("content/about.md", "# About\n\n![Logo](/public/logo.png)\n")]);
    assert_eq!(site.build().warnings(), 1);
}

#[test]
fn a_list_that_names_files_outside_the_output_deletes_none() {
    let site = site();
    site.build();
    site.write("public/.git/HEAD", "mine");
    let files = serde_json::json!(["../content/about.md", site.path(LESSON), ".git/HEAD"]);
    site.write("public/.coursebook-files", format!(r#"{{"format": 1, "files": {files}}}"#));
    site.build();
    assert!(
        ["content/about.md", LESSON, "public/.git/HEAD"]
            .iter()
            .all(|path| site.path(path).is_file())
    );
}

#[test]
fn a_list_that_cannot_be_read_is_named() {
    let site = site();
    site.write("public/.coursebook-files", r#"{"format": 2}"#);
    assert_holds(&site.build_fails(), &["newer version"]);
    site.write("public/.coursebook-files", "<<<<<<< HEAD");
    assert_holds(&site.build_fails(), &[".coursebook-files", "damaged", "delete the folder"]);
}

#[test]
fn a_site_with_an_error_leaves_the_last_output_whole() {
    let site = site();
    let before = site.build_cleanly().output();
    site.write(LESSON, "# Changed\n\n```cuda file=gone.cu\n```\n");
    site.build_fails();
    assert!(site.output() == before);
}

#[test]
fn a_build_waits_for_the_one_that_is_writing() {
    let site = site();
    site.build();
    let lock = File::options()
        .write(true)
        .open(site.path("public/.coursebook-lock"))
        .unwrap();
    lock.lock().unwrap();
    site.write(LESSON, "# One\n\nSecond words.\n");
    let mut build = site.command().arg("build").stderr(Stdio::piped()).spawn().unwrap();
    let mut printed = BufReader::new(build.stderr.take().unwrap()).lines();
    assert_holds(&printed.next().unwrap().unwrap(), &["Waiting for another build"]);
    assert_holds(&site.page("courses/cuda/one/"), &["First words"]);
    drop(lock);
    assert!(build.wait().unwrap().success());
    assert_holds(&site.page("courses/cuda/one/"), &["Second words"]);
}

#[test]
fn first_builds_at_once_all_succeed() {
    let site = site();
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(|| site.build()))));
    assert_equals_a_cold_build(&site);
}

#[cfg(unix)]
mod unix {
    use std::{
        os::unix::fs::{PermissionsExt, symlink},
        process::{Command, Output},
    };

    use super::*;

    /// Writing a large file kills this build, or only fails if the shell's `prelude` ignores the
    /// signal.
    fn build_with_small_files(site: &Site, prelude: &str) -> Output {
        let script = format!("{prelude} ulimit -c 0; ulimit -f 1000; exec \"$0\" build");
        let arguments = ["-c", &script, env!("CARGO_BIN_EXE_coursebook")];
        Command::new("sh")
            .args(arguments)
            .current_dir(site.root())
            .output()
            .unwrap()
    }

    #[test]
    fn running_out_of_space_leaves_the_last_output_whole() {
        let site = site();
        let before = site.build_cleanly().output();
        site.write(VIDEO, vec![1; LARGE]);
        fs::rename(site.path("content/about.md"), site.path("content/imprint.md")).unwrap();
        let run = build_with_small_files(&site, "trap '' XFSZ;");
        assert_eq!(run.status.code(), Some(1));
        assert_holds(
            &String::from_utf8_lossy(&run.stderr),
            &["error: cannot write `public/courses/cuda/talk.mp4`"],
        );
        assert!(site.output() == before);
    }

    #[test]
    fn the_build_after_a_killed_one_is_right() {
        let site = site();
        for name in ["first.mp4", "second.mp4"] {
            site.write(&format!("content/courses/cuda/{name}"), vec![1; LARGE]);
            assert_eq!(build_with_small_files(&site, "").status.code(), None);
            fs::remove_file(site.path(&format!("content/courses/cuda/{name}"))).unwrap();
            site.build();
            assert_equals_a_cold_build(&site);
        }
    }

    #[test]
    fn a_link_does_not_hide_an_overlap() {
        let site = site();
        symlink("content/courses", site.path("public")).unwrap();
        assert_holds(&site.build_fails(), &["overlaps"]);
    }

    #[test]
    fn nothing_is_written_or_deleted_through_a_link_in_the_output() {
        let site = site();
        site.build();
        site.write("elsewhere/index.html", "mine");
        fs::remove_dir_all(site.path("public/about")).unwrap();
        symlink("../elsewhere", site.path("public/about")).unwrap();
        assert_holds(&site.build_fails(), &["`public/about` is in the way"]);

        fs::remove_file(site.path("content/about.md")).unwrap();
        fs::remove_file(site.path("public/index.html")).unwrap();
        symlink("../elsewhere/index.html", site.path("public/index.html")).unwrap();
        site.build();
        assert_eq!(fs::read_to_string(site.path("elsewhere/index.html")).unwrap(), "mine");
    }

    #[test]
    fn a_copy_is_as_readable_as_a_page() {
        let site = site();
        site.write(VIDEO, "video");
        fs::set_permissions(site.path(VIDEO), fs::Permissions::from_mode(0o400)).unwrap();
        site.build();
        let mode = |path| site.path(path).metadata().unwrap().permissions().mode();
        assert_eq!(mode("public/courses/cuda/talk.mp4"), mode("public/index.html"));
    }
}

#[test]
fn lost_lessons_are_named_once_with_the_lines_that_would_keep_them() {
    let site = Site::course(&[
        ("day1/intro.md", "# Intro"),
        ("day1/old.md", "# Old"),
        ("day1/stays.md", "# Stays"),
        ("plan.md", "---\ndraft: true\n---\n# Plan"),
    ]);
    site.run(&["build", "--drafts"]);
    for name in ["intro", "old"] {
        fs::remove_file(site.path(&format!("content/courses/c/day1/{name}.md"))).unwrap();
    }
    site.write("content/courses/c/start.md", "# Intro");
    let run = site.run(&["build", "--strict"]);
    assert_eq!(run.status, 0, "{}", run.stderr);
    assert_holds(
        &run.stderr,
        &[
            "/courses/c/day1/intro/",
            "c.yaml",
            "redirects:",
            "day1/intro/: start.md",
            "day1/old/: day1\n",
        ],
    );
    assert!(!run.stderr.contains("plan"));
    assert!(!site.build().stderr.contains("Lost"));
}

#[test]
fn check_warns_near_the_limit_of_github_pages() {
    let site = Site::course(&[("one.md", "# One")]);
    for (path, mebibytes) in [("c/a.mp4", 300), ("c@2023/b.mp4", 200), ("d/big.mp4", 400)] {
        assert_eq!(site.run(&["check"]).warnings(), 0);
        let path = format!("content/courses/{path}");
        site.write(&path, "");
        fs::File::create(site.path(&path))
            .unwrap()
            .set_len(mebibytes << 20)
            .unwrap();
    }
    let said = site.run(&["check"]).stderr;
    assert_holds(
        &said,
        &["87% of GitHub Pages' limit", "`c` is 500", "`d` is 400", "`courses/d/big.mp4`"],
    );
}
