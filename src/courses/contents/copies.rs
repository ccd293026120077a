//! Finds the files that are the same in a course and its named editions, so that each is read and
//! published once.

use std::io::Read;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;
use xxhash_rust::xxh3::Xxh3;

use crate::{
    base::path::SourcePath,
    courses::selection::Selection,
    files::sources::{Source, Sources},
};

/// Their text may name other files by relative paths, which must then stay where they are.
const WEB_FILES: [&str; 4] = ["html", "htm", "css", "js"];

/// For each file that has copies, the path of one of them that stands for all.
#[derive(Default)]
pub struct Copies(HashMap<SourcePath, SourcePath>);

impl Copies {
    pub fn find(sources: &Sources, selection: &Selection) -> Self {
        let mut series: HashMap<SourcePath, Vec<SourcePath>> = HashMap::default();
        for folder in sources.courses().into_iter().map(SourcePath::new) {
            if let Some((course, _)) = folder.as_edition() {
                series.entry(course.clone()).or_insert(vec![course]).push(folder);
            }
        }
        let mut copies = Self::default();
        for folders in series.values() {
            for same in equal_files(candidates(folders, sources, selection), sources) {
                copies
                    .0
                    .extend(same.iter().map(|copy| (copy.path.clone(), same[0].path.clone())));
            }
        }
        copies
    }

    /// Runs `read` on the files that are not copies of an earlier one, and gives each file with the
    /// result for its first copy.
    pub fn read_once<'a, T: Clone>(
        &self,
        files: Vec<&'a Source>,
        read: impl FnOnce(&[&Source]) -> Vec<T>,
    ) -> Vec<(&'a Source, T)> {
        let (mut firsts, mut places) = (Vec::new(), HashMap::default());
        let mut place_of = |file: &'a Source| {
            *places
                .entry(self.identity(&file.path).unwrap_or(&file.path).clone())
                .or_insert_with(|| {
                    firsts.push(file);
                    firsts.len() - 1
                })
        };
        let placed: Vec<_> = files.into_iter().map(|file| (file, place_of(file))).collect();
        let results = read(&firsts);
        placed
            .into_iter()
            .map(|(file, place)| (file, results[place].clone()))
            .collect()
    }

    /// What all copies of a file have in common. `None` if it has none.
    pub fn identity(&self, path: &SourcePath) -> Option<&SourcePath> {
        self.0.get(path)
    }
}

/// Groups of files with one name and size. Many folders have the same Makefile or header, so code
/// counts only at the same path.
fn candidates<'a>(
    folders: &[SourcePath],
    sources: &Sources,
    selection: &'a Selection,
) -> Vec<Vec<&'a Source>> {
    let mut alike: HashMap<_, Vec<&Source>> = HashMap::default();
    for folder in folders {
        let needed = named_in_web_files(folder, sources, selection);
        for file in selection.published_below(folder) {
            let path = &file.path;
            let is_pinned = path.has_extension(&WEB_FILES) || needed.contains(path.name());
            if !is_pinned && (path.is_notebook() || !path.is_note()) {
                let place = path.within_course().filter(|_| !path.is_media() && !path.is_deck());
                let hides_solutions =
                    path.is_notebook() && selection.rules.solutions.are_hidden_at(path);
                alike
                    .entry((place.unwrap_or(path.name()), file.stamp.bytes, hides_solutions))
                    .or_default()
                    .push(file);
            }
        }
    }
    alike.into_values().filter(|files| files.len() > 1).collect()
}

fn equal_files<'a>(groups: Vec<Vec<&'a Source>>, sources: &Sources) -> Vec<Vec<&'a Source>> {
    let split = groups.into_par_iter().flat_map_iter(|files| {
        let mut by_content: HashMap<u128, Vec<&Source>> = HashMap::default();
        for file in files {
            if let Some(digest) = sources.folder.peek(file, digest) {
                by_content.entry(digest).or_default().push(file);
            }
        }
        by_content.into_values().filter(|files| files.len() > 1)
    });
    split.collect()
}

fn digest(mut file: impl Read) -> Option<u128> {
    let (mut hasher, mut chunk) = (Xxh3::new(), [0; 64 << 10]);
    loop {
        match file.read(&mut chunk).ok()? {
            0 => return Some(hasher.digest128()),
            length => hasher.update(&chunk[..length]),
        }
    }
}

fn named_in_web_files(
    folder: &SourcePath,
    sources: &Sources,
    selection: &Selection,
) -> HashSet<String> {
    let web_files = selection
        .published_below(folder)
        .filter(|file| file.path.has_extension(&WEB_FILES));
    let mut names = HashSet::default();
    for file in web_files.filter_map(|file| sources.folder.text(file).ok()) {
        let words = file
            .text
            .split(['"', '\'', '(', ')', '/', '?', '#', '=', '<', '>', '\n']);
        let files = words.filter(|word| word.contains('.'));
        names.extend(files.map(|name| {
            percent_encoding::percent_decode_str(name.trim())
                .decode_utf8_lossy()
                .into_owned()
        }));
    }
    names
}
