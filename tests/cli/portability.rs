//! A site that has passed through macOS or Windows gives the same pages.

use std::fs;

use crate::{
    git::{commit_all, git, isolate},
    support::{Site, assert_holds, assert_lacks},
    takeaway::unpacked,
};

const COMPOSED: &str = "m\u{e4}sh.csv";
const DECOMPOSED: &str = "ma\u{308}sh.csv";
const SPELLINGS: [(&str, &str); 2] = [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)];

/// Gives all that was printed.
#[track_caller]
fn succeed(site: &Site, arguments: &[&str]) -> String {
    let output = isolate(site, site.command().args(arguments), "");
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(output.status.success(), "{said}");
    said
}

fn respell(site: &Site, from: &str, to: &str) {
    let course = site.path("content/courses/c");
    fs::rename(course.join(from), course.join("between")).unwrap();
    fs::rename(course.join("between"), course.join(to)).unwrap();
}

/// The texts of the data files that are published.
fn published_data(site: &Site) -> Vec<String> {
    succeed(site, &["build"]);
    let mut files = site.output();
    files.retain(|path, _| path.starts_with("courses/") && path.ends_with(".csv"));
    files
        .into_values()
        .map(|bytes| String::from_utf8(bytes).unwrap())
        .collect()
}

/// Those of `run.sh` and `k.cu` in the course's bundle.
fn modes(site: &Site) -> [u32; 2] {
    succeed(site, &["build"]);
    let files = unpacked(site, "courses/c.zip");
    [files["c/run.sh"].1, files["c/k.cu"].1]
}

#[test]
fn a_tracked_name_may_be_composed_or_decomposed_in_a_repository_from_a_mac() {
    for (tracked, on_disk) in SPELLINGS {
        let site = Site::course(&[("a.md", "A"), (tracked, "1,2")]);
        commit_all(&site, "");
        git(&site, "", "config core.precomposeUnicode true");
        respell(&site, tracked, on_disk);
        assert_eq!(published_data(&site), ["1,2"]);
    }
}

#[test]
fn an_added_file_stays_its_authors_in_either_spelling() {
    for (authors, on_disk) in SPELLINGS {
        let site = Site::new(&[("c/a.md", "A"), (&format!("c/{authors}"), "1,2")]);
        commit_all(&site, "c");
        succeed(&site, &["add", "./c"]);
        respell(&site, authors, on_disk);
        assert_eq!(published_data(&site), ["1,2"]);

        site.write(&format!("c/{authors}"), "3,4");
        commit_all(&site, "c");
        assert_lacks(&succeed(&site, &["update"]), &["deleted"]);
        let names = site.path("content/courses/c").read_dir().unwrap();
        let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        assert_eq!(names.filter(|name| name.ends_with(".csv")).count(), 1);
        assert_eq!(published_data(&site), ["3,4"]);
    }
}

#[test]
fn the_index_tells_what_is_executable_where_the_disk_cannot() {
    let site = Site::course(&[("run.sh", "ls"), ("k.cu", "")]);
    commit_all(&site, "");
    git(&site, "", "config core.fileMode false");
    git(&site, "", "update-index --chmod=+x content/courses/c/run.sh");
    assert_eq!(modes(&site), [0o755, 0o644]);
    #[cfg(unix)]
    {
        let for_all = std::os::unix::fs::PermissionsExt::from_mode(0o777);
        fs::set_permissions(site.path("content/courses/c/k.cu"), for_all).unwrap();
        assert_eq!(modes(&site), [0o755, 0o644]);
        git(&site, "", "config core.fileMode true");
        assert_eq!(modes(&site), [0o644, 0o755]);
    }
}

#[test]
fn an_added_script_stays_executable_in_a_copy_that_has_no_modes() {
    let site = Site::new(&[("c/run.sh", "ls"), ("c/k.cu", "")]);
    commit_all(&site, "c");
    git(&site, "c", "update-index --chmod=+x run.sh");
    git(&site, "c", "commit -qm Mode");
    succeed(&site, &["add", "./c"]);
    fs::remove_file(site.path("content/courses/c/run.sh")).unwrap();
    site.write("content/courses/c/run.sh", "ls");
    assert_eq!(modes(&site), [0o755, 0o644]);
}

#[test]
fn a_checkout_that_converts_line_ends_leaves_the_theme_as_it_is() {
    let file = "themes/default/words.yaml";
    let scratch = Site::new(&[
        ("project/.gitattributes", include_str!("../../.gitattributes")),
        (&format!("project/{file}"), "a: b\n"),
    ]);
    commit_all(&scratch, "project");
    git(&scratch, "", "clone -q -c core.autocrlf=true project clone");
    assert_holds(&fs::read_to_string(scratch.path("clone").join(file)).unwrap(), &["a: b\n"]);
}
