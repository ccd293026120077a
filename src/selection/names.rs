//! What a file's name and nature alone keep back.

use super::{material::is_program, withheld::Withheld};
use crate::{
    base::path::SourcePath,
    sources::{Nature, Source},
};

const ENVIRONMENTS: [&str; 6] =
    ["node_modules", "__pycache__", "site-packages", "dist-packages", "conda-meta", "bower_components"];
const OUTPUTS: [&str; 6] = ["_site", "_build", "_book", "_freeze", "CMakeFiles", "_minted"];
const BACKUPS: [&str; 14] =
    ["bak", "bk", "bkp", "backup", "old", "orig", "rej", "sav", "save", "autosave", "swp", "swo", "tmp", "temp"];

const KEY_EXTENSIONS: [&str; 11] =
    ["env", "jks", "kdbx", "key", "keystore", "keytab", "p12", "pfx", "ppk", "tfstate", "token"];
/// The starts of names.
const KEY_FILES: [&str; 15] = [
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    "_netrc",
    "netrc",
    "htpasswd",
    "kubeconfig",
    "kaggle.json",
    "clouds.y",
    "rclone.conf",
    "s3cfg",
    "x509up_",
    "krb5cc_",
    "terraform.tfvars",
];
const SECRET_WORDS: [&str; 9] =
    ["secret", "secrets", "credential", "credentials", "creds", "password", "passwords", "token", "apikey"];

/// Whether anything in a folder could be published.
pub fn is_worth_entering(folder: &Source) -> bool {
    by_nature(folder).is_none() && [&folder.path, &folder.real].into_iter().all(|path| private(path, true).is_none())
}

/// Why this is kept from readers and from the build alike, if it is.
pub fn private(path: &SourcePath, is_folder: bool) -> Option<Withheld> {
    let mut folders = path.as_str().rsplit('/').skip(usize::from(!is_folder));
    if path.as_str().split('/').any(|name| name.starts_with('.') || name == "__MACOSX") {
        Some(Withheld::Hidden)
    } else if !is_folder && is_backup(path) {
        Some(Withheld::Backup)
    } else {
        folders.find_map(private_folder)
    }
}

pub fn by_nature(source: &Source) -> Option<Withheld> {
    match source.nature {
        Nature::Empty => Some(Withheld::Empty),
        Nature::Environment => Some(Withheld::Environment),
        Nature::Generated => Some(Withheld::Generated),
        Nature::PrivateKey => Some(Withheld::Secret),
        Nature::LfsPointer => Some(Withheld::LfsPointer),
        // Keynote's decks share their extension with keys.
        Nature::Zip if source.real.has_extension(&["key"]) => None,
        _ => (!source.is_folder && (is_credential(&source.path) || is_credential(&source.real)))
            .then_some(Withheld::Secret),
    }
}

/// Why a file that the build reads is not published as it is, if it is not.
pub fn read_only(source: &Source) -> Option<Withheld> {
    let paths = [&source.path, &source.real];
    if paths.iter().any(|path| path.has_extension(&["bib"])) {
        Some(Withheld::Bibliography)
    } else if paths.iter().any(|path| path.is_course_settings()) {
        Some(Withheld::Settings)
    } else if source.real.is_note() && !source.path.is_note() {
        Some(Withheld::NoteSource)
    } else {
        None
    }
}

/// The file that this is a copy of, if it is named as file managers and Jupyter name their copies.
pub fn original_of(path: &SourcePath) -> Option<SourcePath> {
    let stem = path.stem().trim_end_matches(|c: char| c.is_ascii_digit() || " ()".contains(c));
    let marks = [" - Copy", " - Kopie", " - Copie", " - copia", " (copy", " (another copy", " copy", " Kopie", "-Copy"];
    let original = marks.iter().find_map(|mark| stem.strip_suffix(mark))?;
    path.parent().join(&format!("{original}{}", &path.name()[path.stem().len()..]))
}

fn private_folder(name: &str) -> Option<Withheld> {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    if ENVIRONMENTS.contains(&name) || ["egg-info", "dist-info"].contains(&extension) {
        Some(Withheld::Environment)
    } else if OUTPUTS.contains(&name) || extension == "dSYM" {
        Some(Withheld::Generated)
    } else {
        (name.ends_with('~') || BACKUPS.contains(&extension)).then_some(Withheld::Backup)
    }
}

/// A copy of a note or a bibliography would give away the comments and private fields of the original.
fn is_backup(path: &SourcePath) -> bool {
    let name = path.name().to_lowercase();
    let is_mark = |word: &str| BACKUPS.contains(&word.trim_end_matches(|c: char| c.is_ascii_digit()));
    let is_read = |extension: &str| extension == "bib" || SourcePath::new(&format!("a.{extension}")).is_note();
    // All that follows the first dot, as in `a.md.old`, `a.bak.2`, `a.md_save` and `a.old.md`.
    let mut suffixes: Vec<&str> =
        name.split_once('.').into_iter().flat_map(|(_, rest)| rest.split(['.', '_', '-', ' '])).collect();
    let has_number =
        suffixes.len() > 1 && suffixes.pop_if(|last| last.bytes().all(|byte| byte.is_ascii_digit())).is_some();
    let is_renamed = match suffixes[..] {
        [.., last] if is_mark(last) => true,
        [.., before, last] if is_read(last) && is_mark(before) => true,
        [.., last] if is_read(last) => has_number,
        // `a.md.pdf` was made from the note, but `a.md.mine` is the note.
        _ => {
            suffixes.iter().any(|suffix| is_read(suffix))
                && !path.is_media()
                && !path.is_deck()
                && !path.has_extension(&["zip", "dat", "py"])
        }
    };
    is_renamed
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || name.starts_with("~$")
        || name.ends_with("-checkpoint.ipynb")
        || ["conflicted copy", ".sync-conflict-"].iter().any(|mark| name.contains(mark))
}

fn is_credential(path: &SourcePath) -> bool {
    if path.is_note() || path.is_media() || path.is_deck() {
        return false;
    }
    let name = path.name().to_lowercase();
    let stem = path.stem().to_lowercase();
    // A program is named for its subject, as `password_cracker.cu` is. A script may still be nothing but secrets.
    let is_named_for_secrets = if is_program(path) {
        path.has_extension(&["py", "sh", "js"]) && (SECRET_WORDS.contains(&&*stem) || stem.ends_with("openrc"))
    } else {
        ["secrets", "credentials"].contains(&path.parent().name())
            || stem.contains("api_key")
            || stem.split(|c: char| !c.is_alphabetic()).any(|word| SECRET_WORDS.contains(&word))
    };
    is_named_for_secrets
        || path.has_extension(&KEY_EXTENSIONS)
        || (KEY_FILES.iter().any(|start| name.starts_with(start)) && !name.ends_with(".pub"))
}
