//! The patterns of one ignore file, matched as git matches them.
//!
//! The `ignore` crate reads braces, brackets and blanks otherwise than git, so each pattern is
//! respelled for it. A property test in `tests/cli/git.rs` compares the outcome with git's.

use std::{borrow::Cow, collections::BTreeSet, str::Chars};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use unicode_normalization::UnicodeNormalization;

pub struct IgnoreFile {
    matcher: Gitignore,
    folding: Folding,
}

/// Which spellings of a path git takes for the same.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Folding {
    /// `core.ignoreCase`, which covers only ASCII letters.
    pub ignores_case: bool,
    /// `core.precomposeUnicode`, which turns the names that macOS lists into Unicode's NFC.
    pub composes: bool,
}

impl Folding {
    pub fn apply(self, path: &str) -> Cow<'_, str> {
        let mut path = Cow::Borrowed(path);
        if self.composes && !path.is_ascii() {
            path = path.nfc().collect();
        }
        if self.ignores_case {
            path.to_mut().make_ascii_lowercase();
        }
        path
    }
}

impl IgnoreFile {
    pub fn parse(bytes: &[u8], folding: Folding) -> Self {
        // A repository that was copied from a Mac keeps the setting, but only there does git heed it.
        let folding =
            Folding { composes: folding.composes && cfg!(target_os = "macos"), ..folding };
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let mut builder = GitignoreBuilder::new("");
        for pattern in text.lines().filter_map(|line| respell(line, folding.ignores_case)) {
            // Git passes over a pattern that it cannot read, too.
            let _ = builder.add_line(None, &pattern);
        }
        Self { matcher: builder.build().unwrap_or_else(|_| Gitignore::empty()), folding }
    }

    /// `None` if no pattern matches, and `Some(false)` if the last that does starts with `!`.
    pub fn ignores(&self, path: &str, is_folder: bool) -> Option<bool> {
        let verdict = self.matcher.matched(self.folding.apply(path).as_ref(), is_folder);
        (!verdict.is_none()).then(|| verdict.is_ignore())
    }
}

/// `None` for a line that matches nothing. With `ignores_case`, the result is for paths in lower
/// case. As in git, a capital that is escaped or stands alone in a class then matches none.
fn respell(line: &str, ignores_case: bool) -> Option<String> {
    let body = line.strip_prefix('!').unwrap_or(line).trim_end_matches(' ');
    // No path has an empty name in it, but the crate would let some such patterns match.
    let has_empty_name = matches!(body, "" | "/")
        || body.contains("//")
        || body.starts_with("\\/")
        || body.ends_with("\\/");
    if line.starts_with('#') || has_empty_name {
        return None;
    }
    let (mut glob, mut rest) = (String::new(), line.chars());
    while let Some(next) = rest.next() {
        match next {
            ' ' if rest.clone().all(|later| later == ' ') => break,
            '*' if glob.ends_with("**") && !glob.ends_with("\\**") => {}
            '*' | '?' | '!' | ' ' => glob.push(next),
            '[' => glob += &respell_class(&mut rest, ignores_case)?,
            '\\' => push_literal(&mut glob, rest.next()?),
            _ if ignores_case => push_literal(&mut glob, next.to_ascii_lowercase()),
            _ => push_literal(&mut glob, next),
        }
    }
    Some(glob)
}

fn push_literal(glob: &mut String, literal: char) {
    match literal {
        '*' | '?' | '[' | '{' | '}' | '!' | '#' => glob.extend(['\\', literal]),
        // The crate would trim these from the end of a pattern.
        '\\' => glob.push_str("[\\]"),
        _ if literal.is_whitespace() => glob.extend(['{', literal, '}']),
        _ => glob.push(literal),
    }
}

/// Reads a class after its `[`, and spells out all its members. In git `/` is never one.
fn respell_class(rest: &mut Chars, ignores_case: bool) -> Option<String> {
    let is_negated = rest.as_str().starts_with(['!', '^']);
    if is_negated {
        rest.next();
    }
    let mut members = class_members(rest, ignores_case)?;
    if is_negated {
        members = ascii().filter(|other| !members.contains(other)).collect();
    }
    members.remove(&'/');
    // `]` must come first, `!` and `^` must not, and `-` must come last. No name holds a NUL.
    let first = if members.remove(&']') { ']' } else { '\0' };
    let last = if members.remove(&'-') { "-" } else { "" };
    let beyond_ascii = if is_negated { "\u{80}-\u{10ffff}" } else { "" };
    Some(format!("[{first}{}{beyond_ascii}{last}]", String::from_iter(members)))
}

/// Reads up to and including the `]`. `None` if there is none.
fn class_members(rest: &mut Chars, ignores_case: bool) -> Option<BTreeSet<char>> {
    let fold = if ignores_case { |it: char| it.to_ascii_lowercase() } else { |it| it };
    let mut members = BTreeSet::new();
    let mut range_start = None;
    loop {
        let next = rest.next()?;
        if next == ']' && !members.is_empty() {
            return Some(members);
        }
        if next == '-'
            && !rest.as_str().starts_with(']')
            && let Some(start) = range_start.take()
        {
            let end = unescape(rest.next()?, rest)?;
            // Git compares bytes, so a range beyond ASCII means nothing.
            members.extend(ascii().filter(|member| (start..=end).contains(member)).map(fold));
        } else if next == '['
            && let Some((inside, after)) = rest.as_str().split_once(']')
            && let Some(name) = inside.strip_prefix(':').and_then(|it| it.strip_suffix(':'))
        {
            members.extend(ascii().filter(posix_class(name)?).map(fold));
            (*rest, range_start) = (after.chars(), None);
        } else {
            range_start = Some(unescape(next, rest)?);
            members.extend(range_start);
        }
    }
}

fn unescape(next: char, rest: &mut Chars) -> Option<char> {
    if next == '\\' { rest.next() } else { Some(next) }
}

fn posix_class(name: &str) -> Option<fn(&char) -> bool> {
    Some(match name {
        "alnum" => char::is_ascii_alphanumeric,
        "alpha" => char::is_ascii_alphabetic,
        "blank" => |it| matches!(it, ' ' | '\t'),
        "cntrl" => char::is_ascii_control,
        "digit" => char::is_ascii_digit,
        "graph" => char::is_ascii_graphic,
        "lower" => char::is_ascii_lowercase,
        "print" => |it| !it.is_ascii_control(),
        "punct" => char::is_ascii_punctuation,
        "space" => char::is_ascii_whitespace,
        "upper" => char::is_ascii_uppercase,
        "xdigit" => char::is_ascii_hexdigit,
        _ => return None,
    })
}

fn ascii() -> impl Iterator<Item = char> {
    '\u{1}'..='\u{7f}'
}
