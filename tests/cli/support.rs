//! A site in a scratch folder, and the real command run on it.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

pub struct Site {
    folder: TempDir,
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Site {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let site = Site { folder: tempfile::Builder::new().prefix("site").tempdir().unwrap() };
        fs::create_dir(site.path("content")).unwrap();
        for (path, text) in files {
            site.write(path, text);
        }
        site
    }

    /// A site whose one course, `c`, has these files.
    pub fn course(files: &[(&str, &str)]) -> Self {
        let site = Site::new(&[]);
        files
            .iter()
            .for_each(|(path, text)| site.write(&format!("content/courses/c/{path}"), text));
        site
    }

    pub fn root(&self) -> &Path {
        self.folder.path()
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root().join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_coursebook"));
        command.current_dir(self.root());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let output = self.command().args(arguments).output().unwrap();
        Run {
            status: output.status.code().expect("the command was killed"),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Builds, and expects success. There may be warnings.
    #[track_caller]
    pub fn build(&self) -> Run {
        let run = self.run(&["build"]);
        assert_eq!(run.status, 0, "{}", run.stderr);
        run
    }

    /// Builds, and expects no diagnostic at all.
    #[track_caller]
    pub fn build_cleanly(&self) -> &Self {
        let run = self.run(&["build", "--strict"]);
        assert_eq!(run.status, 0, "{}", run.stderr);
        self
    }

    /// Builds, expects errors, and returns what was printed.
    #[track_caller]
    pub fn build_fails(&self) -> String {
        let run = self.run(&["build"]);
        assert_eq!(run.status, 1, "{}", run.stderr);
        run.stderr
    }

    /// The published file at an address such as `courses/cuda/` or `records.bib`.
    #[track_caller]
    pub fn page(&self, address: &str) -> String {
        fs::read_to_string(self.published_path(address))
            .unwrap_or_else(|error| panic!("{address}: {error}"))
    }

    /// What a page holds inside `<main>`.
    #[track_caller]
    pub fn main(&self, address: &str) -> String {
        let page = self.page(address);
        page[page.find("<main").unwrap()..page.rfind("</main>").unwrap()].to_owned()
    }

    /// The lessons of the course `c` as its start and then Next lead through them, by their paths
    /// in the course.
    pub fn lessons_in_order(&self) -> Vec<String> {
        let next = regex::Regex::new(r#"<a [^>]*rel="next"[^>]*>"#).unwrap();
        let (mut lessons, mut at) = (Vec::new(), url::Url::parse("file:///courses/c/").unwrap());
        while let Some(link) = next.find(&self.page(&at.path()[1..].replace("%20", " "))) {
            at = at
                .join(
                    link.as_str()
                        .split("href=\"")
                        .nth(1)
                        .unwrap()
                        .split('"')
                        .next()
                        .unwrap(),
                )
                .unwrap();
            lessons.push(at.path()["/courses/c/".len()..].trim_end_matches('/').to_owned());
        }
        lessons
    }

    pub fn publishes(&self, address: &str) -> bool {
        self.published_path(address).is_file()
    }

    /// Every file under `public/`.
    pub fn output(&self) -> BTreeMap<String, Vec<u8>> {
        let public = self.path("public");
        let files = walkdir::WalkDir::new(&public)
            .into_iter()
            .map(Result::unwrap)
            .filter(|e| e.file_type().is_file());
        let name = |path: &Path| {
            path.strip_prefix(&public)
                .unwrap()
                .to_str()
                .unwrap()
                .replace('\\', "/")
        };
        files
            .map(|file| (name(file.path()), fs::read(file.path()).unwrap()))
            .collect()
    }

    fn published_path(&self, address: &str) -> PathBuf {
        let index = if address.is_empty() || address.ends_with('/') { "index.html" } else { "" };
        self.path(&format!("public/{address}{index}"))
    }
}

impl Run {
    pub fn warnings(&self) -> usize {
        self.stderr
            .lines()
            .filter(|line| line.starts_with("warning:"))
            .count()
    }
}

/// Asserts that `text` holds each of the pieces, in this order.
#[track_caller]
pub fn assert_holds(text: &str, pieces: &[&str]) {
    let mut rest = text;
    for piece in pieces {
        let at = rest
            .find(piece)
            .unwrap_or_else(|| panic!("`{piece}` is missing or out of order in:\n{text}"));
        rest = &rest[at + piece.len()..];
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(!text.contains(piece), "`{piece}` should not be in:\n{text}");
    }
}
