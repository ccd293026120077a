//! Licences for single files, as <https://reuse.software> has them declared: in a file's header, in
//! `FILE.license`, in `REUSE.toml` or in `.reuse/dep5`.

use foldhash::HashMap;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use crate::{
    base::{
        diagnostic::Diagnostic,
        file::{SourceFile, lines},
        path::SourcePath,
    },
    files::{
        settings::{list_of, read_toml, text_of},
        sources::{Source, Sources},
    },
};

const TAG: &str = "SPDX-License-Identifier:";
/// Further down, the tag is more likely an example, or belongs to a quoted snippet.
const HEADER_LINES: usize = 20;

pub enum Declarations {
    /// By the file that each `FILE.license` stands beside.
    Beside(HashMap<SourcePath, String>),
    /// Globs from a folder, each with its licence. The last that matches counts.
    Below(SourcePath, Vec<(Gitignore, String)>),
}

impl Declarations {
    pub fn of(&self, file: &SourcePath) -> Option<&str> {
        match self {
            Self::Beside(files) => files.get(file).map(String::as_str),
            Self::Below(folder, rules) => {
                let path = file.below(folder.as_str())?;
                let rule = rules
                    .iter()
                    .rev()
                    .find(|(globs, _)| globs.matched(path, false).is_ignore());
                rule.map(|(_, license)| license.as_str())
            }
        }
    }
}

/// The licence that the head of a text names. A lesson may show the tag in a listing, which ends
/// it.
pub fn in_header(text: &str) -> Option<&str> {
    let head = lines(text).map(|(_, line)| line).take(HEADER_LINES);
    let mut head = head.take_while(|line| !line.starts_with("```"));
    let (_, rest) = head.find(|line| line.contains(TAG))?.split_once(TAG)?;
    let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !" .+-()".contains(c));
    let expression = rest[..end.unwrap_or(rest.len())].trim_matches([' ', '-']);
    Some(expression).filter(|expression| !expression.is_empty())
}

/// A course's declarations, those that count most at the end.
pub fn read(
    course: &SourcePath,
    files: &[&Source],
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Declarations> {
    let text = |source: &Source| sources.folder.text(source).ok();
    let mut all = Vec::new();
    let dep5 = sources.find(&course.child(".reuse").child("dep5")).ok();
    if let Some(file) = dep5.as_ref().and_then(text) {
        all.push(Declarations::Below(course.clone(), of_dep5(&file.text)));
    }
    let mut tables: Vec<SourceFile> = files
        .iter()
        .filter(|file| file.path.name() == "REUSE.toml")
        .filter_map(|file| text(file))
        .collect();
    tables.sort_by_key(|file| file.path.as_str().len());
    for file in tables {
        match of_toml(&file) {
            Ok(rules) => all.push(Declarations::Below(file.path.parent(), rules)),
            Err(fault) => diagnostics.push(fault.into_warning().hint("its licences are not shown")),
        }
    }
    let sidecars = files
        .iter()
        .filter(|file| file.path.extension() == "license")
        .filter_map(|file| text(file));
    let beside: HashMap<_, _> = sidecars
        .filter_map(|file| Some((file.path.without_extension(), in_header(&file.text)?.to_owned())))
        .collect();
    all.extend((!beside.is_empty()).then_some(Declarations::Beside(beside)));
    all
}

fn of_toml(file: &SourceFile) -> Result<Vec<(Gitignore, String)>, Diagnostic> {
    let mut rules = Vec::new();
    for annotation in list_of(&read_toml(&file.whole())?["annotations"]) {
        let texts = |key: &str| list_of(&annotation[key]).iter().filter_map(text_of);
        let licenses: Vec<String> = texts("SPDX-License-Identifier").collect();
        if !licenses.is_empty() {
            // Here `**` crosses folders wherever it stands, as in `**.png`.
            let globs = texts("path").map(|glob| glob.replace("**.", "**/*."));
            rules.push((matcher(globs), licenses.join(" AND ")));
        }
    }
    Ok(rules)
}

/// Debian's format: paragraphs of fields, whose indented lines continue the field above.
fn of_dep5(text: &str) -> Vec<(Gitignore, String)> {
    let mut rules = Vec::new();
    for paragraph in text.split("\n\n") {
        let unfolded = paragraph.replace("\n ", " ").replace("\n\t", " ");
        let license = paragraph.lines().find_map(|line| line.strip_prefix("License:"));
        let globs = unfolded.lines().find_map(|line| line.strip_prefix("Files:"));
        if let Some((globs, license)) = globs.zip(license) {
            rules.push((
                matcher(globs.split_whitespace().map(across_folders)),
                license.trim().to_owned(),
            ));
        }
    }
    rules
}

/// In dep5, a `*` also matches `/`.
fn across_folders(glob: &str) -> String {
    let (folder, name) = glob.split_at(glob.rfind('/').map_or(0, |slash| slash + 1));
    if name.starts_with('*') { format!("{folder}**/{name}") } else { glob.to_owned() }
}

fn matcher(globs: impl Iterator<Item = String>) -> Gitignore {
    let mut builder = GitignoreBuilder::new("");
    for glob in globs {
        // A glob that cannot be read declares nothing.
        let _ = builder.add_line(None, &format!("/{}", glob.trim_start_matches("./")));
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
