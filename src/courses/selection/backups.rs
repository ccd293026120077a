//! Knows backups and copies by their names. One of a note or a bibliography would give away what
//! the original keeps back.

use crate::base::path::SourcePath;

const MARKS: [&str; 14] = [
    "bak", "bk", "bkp", "backup", "old", "orig", "rej", "sav", "save", "autosave", "swp", "swo",
    "tmp", "temp",
];
/// What file managers, Jupyter, `git mergetool` and people put after a name, before any number.
const COPY_MARKS: [&str; 16] = [
    " - Copy",
    " - Kopie",
    " - Copie",
    " - copia",
    " (copy",
    " (another copy",
    " copy",
    " Kopie",
    "-Copy",
    "-checkpoint",
    "_backup",
    "_bak",
    "_BACKUP",
    "_BASE",
    "_LOCAL",
    "_REMOTE",
];

pub fn is_backup(name: &str, is_folder: bool) -> bool {
    // Each folder is asked about for each file below it, and few have any of the signs that all
    // marks need.
    if !name.bytes().any(|byte| b".~# ".contains(&byte)) {
        return false;
    }
    let name = name.to_lowercase();
    // The dot after a lesson's number starts no extension, as in `3.backup/`.
    let parts: Vec<&str> = name.split('.').skip_while(|part| is_number(part)).skip(1).collect();
    let is_marked = match parts[..] {
        [.., last] if is_mark(last) => true,
        _ if is_folder => false,
        [.., before, last] if is_number(last) => is_mark(before) || is_read(before),
        [.., before, last] if is_mark(before) => is_read(last),
        [.., last] => last
            .split_once(['_', '-', ' '])
            .is_some_and(|(extension, _)| is_read(extension)),
        [] => false,
    };
    is_marked
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || name.starts_with("~$")
        || ["conflicted copy", ".sync-conflict-"]
            .iter()
            .any(|mark| name.contains(mark))
}

/// The file that this is a copy of, should that exist. Without it, `Memory copy.md` is a lesson
/// like any other.
pub fn original_of(path: &SourcePath) -> Option<SourcePath> {
    let (stem, extension) = path.name().split_at(path.stem().len());
    let unnumbered = stem.trim_end_matches(|c: char| c.is_ascii_digit() || " ()_".contains(c));
    let downloaded_again = || {
        stem.strip_suffix(')')?
            .rsplit_once(" (")
            .filter(|(_, count)| is_number(count))
            .map(|(name, _)| name)
    };
    let marked = COPY_MARKS.iter().find_map(|mark| unnumbered.strip_suffix(mark));
    if let Some(original) = marked.or(stem.strip_prefix("Copy of ")).or_else(downloaded_again) {
        return path.parent().join(&format!("{original}{extension}"));
    }
    // `a.md.mine` and `a.cu.1` are copies, but `a.md.pdf` was made from the note.
    let shorter = path.without_extension();
    let is_renamed = is_number(path.extension())
        || (is_read(shorter.extension()) && !path.is_deck() && !path.is_media() && !path.is_note());
    Some(shorter).filter(|shorter| is_renamed && !shorter.extension().is_empty())
}

fn is_mark(part: &str) -> bool {
    MARKS.contains(&part.trim_end_matches(|c: char| c.is_ascii_digit()))
}

fn is_number(part: &str) -> bool {
    !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether files with this extension are read rather than copied.
fn is_read(extension: &str) -> bool {
    extension == "bib" || SourcePath::new(&format!("a.{extension}")).is_note()
}
