//! Makes a copy survive `git add -A` and a fresh clone of the site, byte for byte.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::Path,
};

use coursebook::base::path::folders_above;

use super::{files, objects::Kind};

const ATTRIBUTES: &str = ".gitattributes";
const IGNORE: &str = ".gitignore";

const AS_THEY_ARE: &str = "\
# Written by Coursebook: git is to store these files as they are.
* -text -ident -export-ignore -export-subst
";
const EXCEPTIONS: &str =
    "\n# Written by Coursebook: these came from the authors, so no rule ignores them.\n";

/// The authors' attributes would have the site's git convert or filter files. Git itself refuses a
/// link in place of one of its own files.
pub fn is_left_out(path: &str, kind: Kind) -> bool {
    let path = path.to_lowercase();
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", &path));
    let is_gits_own = |name: &str| [ATTRIBUTES, IGNORE, ".gitmodules"].contains(&name);
    name == ATTRIBUTES
        || folders.split('/').any(is_gits_own)
        || (is_gits_own(name) && !matches!(kind, Kind::File { .. }))
}

/// Whether [`write`] has had a hand in this file.
pub fn is_written(path: &str) -> bool {
    path == ATTRIBUTES || path.rsplit('/').next() == Some(IGNORE)
}

/// The authors' ignore rules stay, for whatever running their exercises leaves in the folder. Each
/// of their own files is excepted in the nearest `.gitignore`, which outranks all other rules.
pub fn write(root: &Path, digests: &mut BTreeMap<String, String>) -> io::Result<()> {
    fs::write(root.join(ATTRIBUTES), AS_THEY_ARE)?;
    digests.insert(ATTRIBUTES.to_owned(), files::digest(&root.join(ATTRIBUTES))?);
    digests.entry(IGNORE.to_owned()).or_default();
    for (folder, exceptions) in exceptions(digests) {
        let path = format!("{folder}{IGNORE}");
        let place = root.join(&path);
        let mut rules = if place.exists() { fs::read(&place)? } else { Vec::new() };
        // A course may come from another archive, and bring that one's list.
        rules.truncate(memchr::memmem::find(&rules, EXCEPTIONS.as_bytes()).unwrap_or(rules.len()));
        rules.extend(EXCEPTIONS.bytes().chain(exceptions.into_bytes()));
        fs::write(&place, rules)?;
        digests.insert(path, files::digest(&place)?);
    }
    Ok(())
}

/// The lines for each `.gitignore`, by its folder, which is empty or ends in `/`.
fn exceptions(digests: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let files = digests.keys().map(String::as_str);
    let paths: BTreeSet<&str> = files.clone().flat_map(folders_above).chain(files).collect();
    let mut lines = BTreeMap::<String, String>::new();
    for path in paths {
        let nearest = folders_above(path)
            .map(|folder| format!("{folder}/"))
            .find(|folder| digests.contains_key(&format!("{folder}{IGNORE}")))
            .unwrap_or_default();
        let line = format!("!/{}\n", literal(&path[nearest.len()..]));
        lines.entry(nearest).or_default().push_str(&line);
    }
    lines
}

fn literal(path: &str) -> String {
    let mut pattern = String::new();
    for sign in path.chars() {
        if "*?[ ".contains(sign) {
            pattern.push('\\');
        }
        pattern.push(sign);
    }
    pattern
}
