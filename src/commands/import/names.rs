//! Which names may become folders and files of the site.

use coursebook::base::{address, diagnostic::Diagnostic, path::SourcePath};
use regex::Regex;

use super::fault;

const MAX_NAME_BYTES: usize = 100;

/// The name nearest to `wanted` that suits a course's or an edition's folder and address.
pub fn folder_name(wanted: &str) -> String {
    let name = wanted.replace(|c: char| !c.is_alphanumeric() && !"._+-".contains(c), "-");
    let name = name[..name.floor_char_boundary(MAX_NAME_BYTES)].trim_matches(['.', '-']);
    // These endings belong to the files beside the courses.
    if SourcePath::new(name).has_extension(&["yaml", "yml", "lock"]) {
        return name.replace('.', "-");
    }
    address::portable(name)
}

/// Refuses a name that the user chose, unless it can be a folder's as it is.
pub fn check(name: &str, option: &str) -> Result<(), Diagnostic> {
    let nearest = folder_name(name);
    if nearest == name && !name.is_empty() {
        return Ok(());
    }
    let fault = fault(format!("`{name}` cannot be the name of a folder here"));
    let example = if nearest.is_empty() { "NAME" } else { &nearest };
    Err(fault
        .hint(format!("use letters, digits, `.`, `_`, `+` and `-`, as in `{option} {example}`")))
}

/// Whether a path of a commit stays inside its folder, and the site's repository can take it.
pub fn is_safe(path: &str) -> bool {
    path.split('/').all(|name| {
        // Windows drops dots and spaces from the end of a name, and has short names.
        let plain = name.trim_end_matches(['.', ' ']).to_lowercase();
        !["", ".git", "git~1"].contains(&plain.as_str()) && !name.contains(is_forbidden)
    })
}

fn is_forbidden(sign: char) -> bool {
    // macOS passes over these, so that they can disguise `.git`.
    let is_invisible =
        matches!(sign as u32, 0x200c..=0x200f | 0x202a..=0x202e | 0x206a..=0x206f | 0xfeff);
    sign.is_control()
        || is_invisible
        || matches!(sign, '\\' | char::REPLACEMENT_CHARACTER)
        || (cfg!(windows) && sign == ':')
}

/// Whether a symbolic link at `path` leads to a place inside the same top folder. A `..` after a
/// name is refused, since that name may be another link.
pub fn stays_inside(path: &str, target: &str) -> bool {
    let parts: Vec<&str> = target.split('/').filter(|part| !["", "."].contains(part)).collect();
    let ups = parts.iter().take_while(|part| **part == "..").count();
    !target.is_empty()
        && !target.starts_with('/')
        && ups <= path.matches('/').count()
        && parts[ups..].iter().all(|name| is_safe(name))
}

/// A pattern for tags, as `git tag --list` reads it.
pub fn tag_pattern(pattern: &str) -> Result<Regex, Diagnostic> {
    let (mut expression, mut is_in_class) = (String::new(), false);
    for sign in pattern.chars() {
        match sign {
            '!' | '^' if is_in_class && expression.ends_with('[') => expression.push('^'),
            '-' if is_in_class => expression.push('-'),
            '[' | ']' if is_in_class == (sign == ']') => {
                is_in_class = !is_in_class;
                expression.push(sign);
            }
            '*' if !is_in_class => expression.push_str(".*"),
            '?' if !is_in_class => expression.push('.'),
            _ => expression.push_str(&regex::escape(&sign.to_string())),
        }
    }
    Regex::new(&format!("^{expression}$")).map_err(|_| {
        fault(format!("`{pattern}` is not a pattern for tags"))
            .hint("write it as for `git tag --list`, such as 'v*' or '20[0-9][0-9]-*'")
    })
}
