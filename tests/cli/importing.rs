//! `add` and `update`, against real repositories.

mod history;
mod provenance;
mod safety;

use std::{collections::BTreeMap, fs, path::PathBuf, process::Command};

use crate::{
    git::{commit_all, git, isolate},
    support::{Site, assert_holds, assert_lacks},
};

const COURSE: &str = "site/content/courses/c";

/// A scratch folder with the authors' repository `c`, and the curator's `site`.
struct World(Site);

impl World {
    fn new(files: &[(&str, &str)]) -> Self {
        let world = Self(Site::new(&[("site/site.yaml", "title: Archive\n")]));
        git(&world.0, "", "init -q -b main c");
        world.commit(files);
        world
    }

    fn added(files: &[(&str, &str)]) -> Self {
        let world = Self::new(files);
        world.succeed("add ../c");
        world
    }

    fn commit(&self, files: &[(&str, &str)]) {
        self.commit_on("2024-05-06", files);
    }

    fn commit_on(&self, day: &str, files: &[(&str, &str)]) {
        for (path, text) in files {
            self.0.write(&format!("c/{path}"), text);
        }
        self.authors("add -Af");
        let mut commit = Command::new("git");
        commit.env("GIT_COMMITTER_DATE", format!("{day}T12:00:00Z"));
        commit.args(
            "-c user.name=Ada -c user.email=a@example.org commit -qm Edit --allow-empty".split(' '),
        );
        assert!(isolate(&self.0, &mut commit, "c").status.success());
    }

    fn authors(&self, arguments: &str) -> String {
        git(&self.0, "c", arguments).trim().to_owned()
    }

    /// Makes the user's git take the folder `c` for this address.
    fn serve_at(&self, url: &str) {
        let folder = self.0.path("c");
        self.0
            .write(".gitconfig", format!("[url {folder:?}]\ninsteadOf = {url}\n"));
    }

    /// Gives all that was printed.
    #[track_caller]
    fn run(&self, folder: &str, arguments: &str, status: i32) -> String {
        let output = isolate(&self.0, self.0.command().args(arguments.split(' ')), folder);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}: {said}");
        said
    }

    #[track_caller]
    fn succeed(&self, arguments: &str) -> String {
        self.run("site", arguments, 0)
    }

    /// Expects an error, and a site that is just as it was.
    #[track_caller]
    fn refuse(&self, arguments: &str) -> String {
        let before = self.files("site");
        let said = self.run("site", arguments, 1);
        assert!(self.files("site") == before, "{arguments} changed the site");
        said
    }

    fn build(&self) -> String {
        self.succeed("build -o ../public")
    }

    /// All below a folder but git's own. A link gives its target, and a folder nothing.
    fn files(&self, folder: &str) -> BTreeMap<PathBuf, Vec<u8>> {
        let (root, mut files) = (self.0.path(folder), BTreeMap::new());
        for entry in walkdir::WalkDir::new(&root)
            .into_iter()
            .filter_entry(|it| it.file_name() != ".git")
        {
            let path = entry.unwrap().into_path();
            let bytes = match fs::read_link(&path) {
                Ok(target) => target.into_os_string().into_encoded_bytes(),
                Err(_) => fs::read(&path).unwrap_or_default(),
            };
            files.insert(path.strip_prefix(&root).unwrap().to_owned(), bytes);
        }
        files
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path(&format!("{COURSE}{path}"))).unwrap()
    }

    fn has(&self, path: &str) -> bool {
        self.0.path(&format!("{COURSE}{path}")).symlink_metadata().is_ok()
    }

    /// Where the redirect at an address of the course leads, from `courses/`. That must be a page.
    #[track_caller]
    fn lead(&self, address: &str) -> String {
        let refresh =
            regex::Regex::new(r#"http-equiv="refresh" content="\d+; ?url=([^"]*)"#).unwrap();
        let page = self.0.page(&format!("courses/c/{address}"));
        let link = refresh
            .captures(&page)
            .unwrap_or_else(|| panic!("{address} is no redirect"));
        let from = url::Url::parse(&format!("file:///courses/c/{address}")).unwrap();
        let target = from.join(&link[1]).unwrap().path()[1..].to_owned();
        assert!(!refresh.is_match(&self.0.page(&target)), "{address} starts a chain");
        target["courses/".len()..].to_owned()
    }
}

#[test]
fn add_copies_a_course_and_says_what_it_found() {
    let world =
        World::new(&[("README.md", "# GPU basics"), ("one.md", "# One"), ("data.csv", "1,2")]);
    let said = world.succeed("add ../c");
    assert_holds(
        &said,
        &[
            "Added content/courses/c at",
            "(main, 2024-05-06)",
            "GPU basics",
            "1 lesson",
            "no licence",
            "serve",
        ],
    );
    assert!(!world.has(".yaml") && !world.has("/.git"));
    world.build();
    assert_eq!(world.0.page("courses/c/data.csv"), "1,2");
    assert!(world.0.output().keys().all(|path| !path.ends_with("c.lock")));
    let before = world.files("site");
    assert_holds(&world.succeed("update"), &["Current c is at"]);
    assert!(world.files("site") == before);
}

#[test]
fn a_fresh_clone_gives_the_same_site_whatever_rules_the_course_brings() {
    let world = World::new(&[
        ("one.md", "# One"),
        ("build/table [1] .csv", "$Id$\r\nx\r\n"),
        ("deep/.gitignore", "*\n"),
        ("deep/er/run.sh", "true\n"),
        ("out.log", "a\r\n"),
        (".gitignore", "build/\n*.csv\nanswers.md\n"),
    ]);
    world
        .0
        .write("c/.gitattributes", "* text eol=crlf ident filter=lfs export-ignore\n");
    world.0.write("c/deep/.gitattributes", "*.sh text eol=crlf\n");
    world.authors("add -f .gitattributes deep/.gitattributes");
    world.authors("commit -qm Attributes");
    world.0.write("site/.gitignore", "*.log\n");
    world.0.write(".gitconfig", "[core]\nautocrlf = true\n");
    world.succeed("add ../c");
    assert_eq!(world.read("/build/table [1] .csv"), "$Id$\r\nx\r\n");
    let copied = world.files(COURSE);
    world
        .0
        .write(&format!("{COURSE}/answers.md"), "# Made by running the exercises");
    world.build();
    assert!(world.0.publishes("courses/c/out.log") && !world.0.publishes("courses/c/answers/"));

    commit_all(&world.0, "site");
    git(&world.0, "", "clone -q site clone");
    assert_eq!(world.files("clone/content/courses/c"), copied);
    world.run("clone", "build", 0);
    assert!(world.files("clone/public") == world.files("public"));
}

#[test]
fn a_folder_is_taken_with_its_licence_and_the_file_that_it_links_to() {
    let world = World::new(&[("README.md", "# Top"), ("docs/one.md", "# One"), ("big.bin", "x")]);
    #[cfg(unix)]
    std::os::unix::fs::symlink("../README.md", world.0.path("c/docs/index.md")).unwrap();
    world.commit(&[
        ("LICENSE", "Above"),
        ("CITATION.cff", "title: A"),
        ("docs/CITATION.cff", "title: B"),
    ]);
    world.succeed("add ../c --folder ./docs/");
    assert_eq!([world.read("/LICENSE"), world.read("/CITATION.cff")], ["Above", "title: B"]);
    assert!(world.has("/one.md") && !world.has("/big.bin"));
    #[cfg(unix)]
    assert_eq!(world.read("/index.md"), "# Top");
}

#[test]
fn a_named_branch_is_followed_and_a_commit_is_only_a_start() {
    let world = World::new(&[("one.md", "first")]);
    let first = world.authors("rev-parse --short HEAD");
    world.authors("branch stable");
    world.commit(&[("one.md", "second")]);
    world.succeed(&format!("add ../c --rev {first}"));
    assert_eq!(world.read("/one.md"), "first");
    world.succeed("update");
    assert_eq!(world.read("/one.md"), "second");
    world.succeed("update c --rev stable");
    world.succeed("update");
    assert_eq!(world.read("/one.md"), "first");
}

#[test]
fn wrong_arguments_get_a_clear_error_and_change_nothing() {
    let world = World::new(&[("one.md", "# One")]);
    world.authors("tag v1");
    for (arguments, message) in [
        ("update", "no added course"),
        ("add ../nowhere", "cannot read a git repository at `../nowhere`"),
        ("add ../c --rev mian", "did you mean `main`"),
        ("add ../c --rev abcdef12", "no branch, tag or commit `abcdef12`"),
        ("add ../c --editions 20*", "tags: v1"),
        ("add ../c --editions v[", "not a pattern"),
        ("add ../c --folder docs", "has no folder `docs`"),
        ("add ../c --folder ../x", "outside the repository"),
        ("add ../c --name ../x", "--name x"),
        ("add ../c --name a@b", "--name a-b"),
    ] {
        assert_holds(&world.refuse(arguments), &[message]);
    }
    assert_holds(&world.run("c", "add .", 1), &["is not a site"]);
    world.succeed("add ../c --editions v*");
    assert_holds(&world.refuse("add ../c --name C"), &["added already"]);
    assert_holds(&world.refuse("update d"), &["not an added course"]);
    assert_holds(&world.refuse("update --keep V1"), &["already"]);
    git(&world.0, "site", "init -q");
    world.0.write("site/.gitignore", "build/\n");
    assert_holds(&world.refuse("add ../c --name build"), &["git ignores"]);
}

#[test]
fn a_course_with_errors_is_added_and_can_be_updated() {
    let world = World::new(&[("one.md", "# One"), ("bad.md", "---\ndraft: [\n---\n")]);
    assert_holds(&world.succeed("add ../c"), &["bad.md", "will stop a build", "`exclude`"]);
    world.authors("mv one.md first.md");
    world.commit(&[("bad.md", "# Mended")]);
    assert_lacks(&world.succeed("update"), &["error"]);
    world.build();
    assert_eq!(world.lead("one/"), "c/first/");
}

#[test]
fn an_added_course_cannot_publish_the_sites_other_files() {
    let note = "# One\n\n[Marks](../../../marks.csv)";
    let world = World::added(&[("one.md", note)]);
    world.0.write("site/marks.csv", "Ada, 1");
    assert_holds(&world.build(), &["marks.csv", "outside an added course's own"]);
    assert!(!world.0.publishes("files/marks.csv"));
}

#[test]
fn a_lock_that_cannot_be_read_stops_the_build_and_the_update() {
    let world = World::added(&[("one.md", "# One")]);
    let lock = world.read(".lock");
    let escape = r#""redirects": {"../../x/": {"was": "x.md"}}, "current""#;
    for (text, message) in [
        (r#"{"format": 2}"#.to_owned(), "newer version"),
        (lock.replacen('\n', "\n<<<<<<< HEAD\n", 1), "merge conflict"),
        (lock[..40].to_owned(), "is damaged"),
        (lock.replace("\"current\"", escape), "not an address"),
    ] {
        world.0.write(&format!("{COURSE}.lock"), text);
        for command in ["build", "update"] {
            assert_holds(&world.refuse(command), &["content/courses/c.lock", message]);
        }
    }
}

#[test]
fn a_submodule_is_copied_where_git_may_fetch_it_and_outlives_its_repository() {
    let world = World::new(&[("one.md", "# One")]);
    world.0.write("lib/util.cu", "// util");
    commit_all(&world.0, "lib");
    world.authors("-c protocol.file.allow=always submodule add -q ../lib code/lib");
    world.commit(&[]);
    assert_holds(&world.succeed("add ../c"), &["submodule `c/code/lib` was not fetched"]);
    assert!(!world.has("/code"));

    world.0.write(".gitconfig", "[protocol \"file\"]\nallow = always\n");
    world.succeed("update");
    assert_eq!(world.read("/code/lib/util.cu"), "// util");

    fs::remove_dir_all(world.0.path("lib")).unwrap();
    world.commit(&[("two.md", "# Two")]);
    assert_holds(&world.succeed("update"), &["stays as it was"]);
    assert_eq!(world.read("/code/lib/util.cu"), "// util");
}

#[test]
fn a_file_that_git_lfs_cannot_give_is_named() {
    let pointer = format!(
        "version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 9\n",
        "a".repeat(64)
    );
    let world = World::new(&[("one.md", "# One"), ("talk.pdf", &pointer)]);
    assert_holds(&world.succeed("add ../c"), &["Git LFS: talk.pdf"]);
    world.build();
    assert!(!world.0.publishes("courses/c/talk.pdf"));
}

#[test]
fn a_rename_does_not_take_a_file_out_from_under_an_override() {
    for setting in ["draft: true", "role: solution"] {
        let world = World::added(&[("one.md", "# One"), ("exam.md", "# Exam")]);
        let settings = format!("solutions: hidden\noverrides:\n  exam.md: {{{setting}}}\n");
        world.0.write(&format!("{COURSE}.yaml"), &settings);
        world.authors("mv exam.md final.md");
        world.commit(&[]);
        assert_holds(&world.refuse("update"), &["exam.md is now final.md", "`overrides`"]);
        world
            .0
            .write(&format!("{COURSE}.yaml"), format!("{settings}  final.md: {{{setting}}}\n"));
        world.succeed("update");
        world.build();
        assert!(!world.0.publishes("courses/c/final/") && !world.0.publishes("courses/c/exam/"));
    }
}

#[test]
fn a_folder_takes_the_licences_folder_along() {
    let world = World::new(&[("LICENSES/MIT.txt", "Terms"), ("docs/one.md", "# One")]);
    world.succeed("add ../c --folder docs");
    assert_eq!(world.read("/LICENSES/MIT.txt"), "Terms");
}

#[test]
fn a_file_that_the_curator_deleted_stays_away_under_a_new_name() {
    let world = World::added(&[("a.md", "# A"), ("grades.md", "# Grades")]);
    fs::remove_file(world.0.path(&format!("{COURSE}/grades.md"))).unwrap();
    world.authors("mv grades.md marks.md");
    world.commit(&[]);
    world.succeed("update");
    assert!(world.has("/a.md") && !world.has("/marks.md"));
}
