//! TeX as people write it in fields, read as rich text. Nothing is run, and nothing is ever
//! rejected.

mod commands;
mod html;
mod symbols;
mod writer;

use self::writer::RichTextWriter;
use super::{RichText, link};
use crate::formats::math;

/// Bounds the recursion: deeper commands lose their effect, not their text.
const MAX_DEPTH: usize = 120;
/// Bounds the search for the end of a formula.
const MAX_FORMULA_BYTES: usize = 2_000;

pub fn read(field: &str) -> RichText {
    let tex = &*html::as_tex(field);
    if tex.is_ascii() && plain_run(tex, Mode::Text) == tex.len() {
        return RichText::from_plain(tex.trim_ascii());
    }
    let read = |tex: &str| {
        let mut reader = TexReader::new(tex, Mode::Text, 0);
        reader.read_all();
        reader.out.finish()
    };
    let text = read(tex);
    // Crossref and Zotero escape the TeX that a title already held: `\${\textbackslash}alpha\$`.
    let holds_formula = text
        .plain()
        .split('$')
        .skip(1)
        .step_by(2)
        .any(|formula| formula.contains('\\'));
    if holds_formula && tex.contains("\\textbackslash") && !text.has_markup() {
        read(text.plain())
    } else {
        text
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Text,
    /// In `\texttt`, where dashes and quotes stay as they are typed.
    Code,
    /// In a formula, on its way to plain Unicode.
    Math,
}

struct TexReader<'a> {
    rest: &'a str,
    mode: Mode,
    depth: usize,
    /// Whether the next `'` closes a quotation.
    in_quotation: bool,
    out: RichTextWriter,
}

impl<'a> TexReader<'a> {
    fn new(tex: &'a str, mode: Mode, depth: usize) -> Self {
        Self {
            rest: tex,
            mode,
            depth,
            in_quotation: false,
            out: RichTextWriter::with_capacity(tex.len()),
        }
    }

    fn read_all(&mut self) {
        // For each open brace, how many elements were open before it: `{\em …}` ends with its
        // group.
        let mut groups = Vec::new();
        let outside = self.out.open_elements();
        loop {
            let text = self.take(plain_run(self.rest, self.mode));
            self.out.text(text);
            let Some(c) = self.rest.chars().next() else { break };
            if c == ':' {
                self.colon();
                continue;
            }
            self.take(c.len_utf8());
            match c {
                '{' => groups.push(self.out.open_elements()),
                '}' => self.out.close_to(groups.pop().unwrap_or(outside)),
                '\\' => self.command(),
                '$' => self.dollar(),
                '^' => self.script("sup"),
                '_' => self.script("sub"),
                '\n' if self.eat("\n") => self.out.paragraph(),
                _ => self.ligature(c),
            }
        }
        self.out.close_to(outside);
    }

    /// Reads `tex` as if it stood here.
    fn read_inner(&mut self, tex: &'a str, mode: Mode) {
        if self.depth == MAX_DEPTH {
            return self.out.text(&tex.replace(['{', '}', '\\'], ""));
        }
        let outer = (self.rest, self.mode);
        (self.rest, self.mode) = (tex, mode);
        self.depth += 1;
        self.read_all();
        self.depth -= 1;
        (self.rest, self.mode) = outer;
    }

    fn plain_of(&self, tex: &str, mode: Mode) -> String {
        let mut reader = TexReader::new("", mode, self.depth);
        reader.read_inner(tex, mode);
        reader.out.finish().into_plain()
    }

    fn ligature(&mut self, c: char) {
        let mut buffer = [0; 4];
        let text = match (c, self.mode) {
            (c, _) if c.is_control() => " ",
            ('~', Mode::Math) => " ",
            ('\'', Mode::Math) => "′",
            (c, Mode::Code | Mode::Math) => c.encode_utf8(&mut buffer),
            // After a space or a bracket, a tilde means "about" or a home folder.
            ('~', _) if !self.out.is_at_word_start() => "\u{a0}",
            ('-', _) if self.eat("--") => "—",
            // The dashes of an option such as `--gres` stay.
            ('-', _)
                if !(self.out.is_at_word_start() && starts_option(self.rest)) && self.eat("-") =>
            {
                "–"
            }
            ('`', _) if self.eat("`") => "“",
            ('`', _)
                if self
                    .rest
                    .find(['`', '\''])
                    .is_some_and(|at| self.rest[at..].starts_with('\'')) =>
            {
                self.in_quotation = true;
                "‘"
            }
            ('\'', _) if self.eat("'") => "”",
            ('\'', _) if self.in_quotation && !self.rest.starts_with(char::is_alphabetic) => {
                self.in_quotation = false;
                "’"
            }
            (c, _) => c.encode_utf8(&mut buffer),
        };
        self.out.text(text);
    }

    /// An address in running text is a link, and TeX's rules do not apply to it.
    fn colon(&mut self) {
        let Some(scheme) = self.out.take_back_scheme() else {
            let colon = self.take(1);
            return self.out.text(colon);
        };
        let address =
            link::unescaped(&format!("{scheme}{}", self.take(link::length_in_text(self.rest))));
        self.out.link(&address);
    }

    fn dollar(&mut self) {
        if self.mode == Mode::Math {
            return;
        }
        let doubled = self.rest.starts_with('$');
        let (inside, close) = if doubled { (&self.rest[1..], "$$") } else { (self.rest, "$") };
        let after = |formula: &str| &inside[formula.len() + close.len()..];
        match formula_before(inside, close)
            .filter(|formula| math::is_formula(formula, after(formula)))
        {
            Some(formula) => {
                self.rest = after(formula);
                self.formula(formula);
            }
            None => self.out.text("$"),
        }
    }

    fn formula(&mut self, tex: &'a str) {
        if is_false_math(tex) {
            return self.read_inner(tex, Mode::Code);
        }
        let plain = self.plain_of(tex, Mode::Math);
        let mathml = (self.mode != Mode::Math)
            .then(|| math::to_mathml(tex, math::Display::Inline).ok())
            .flatten();
        match mathml {
            Some(mathml) => self.out.formula(&plain, &mathml),
            None => self.out.text(&plain),
        }
    }

    fn script(&mut self, element: &'static str) {
        let argument = self.argument();
        let text = self.plain_of(argument, self.mode);
        self.out.script(element, &text, self.mode == Mode::Math);
    }

    /// The inside of the next group, or else the next command or character.
    fn argument(&mut self) -> &'a str {
        self.skip_spaces();
        if let Some(group) = self.group() {
            return group;
        }
        match self.rest.chars().next() {
            None | Some('}') => "",
            Some('\\') => {
                let command = self.take(1 + command_name(&self.rest[1..]).len());
                if command.ends_with(|c: char| c.is_ascii_alphabetic()) {
                    self.skip_spaces();
                }
                command
            }
            Some(c) => self.take(c.len_utf8()),
        }
    }

    fn group(&mut self) -> Option<&'a str> {
        let (inside, rest) = split_group(self.rest)?;
        self.rest = rest;
        Some(inside)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start_matches(' ');
    }
}

/// The inside of the group that `tex` starts with, and what follows it. A group that is never
/// closed takes all.
pub fn split_group(tex: &str) -> Option<(&str, &str)> {
    let inside = tex.strip_prefix('{')?;
    let (mut depth, mut escaped) = (0, false);
    for (at, byte) in inside.bytes().enumerate() {
        match byte {
            _ if escaped => {}
            b'{' => depth += 1,
            b'}' if depth == 0 => return Some((&inside[..at], &inside[at + 1..])),
            b'}' => depth -= 1,
            _ => {}
        }
        escaped = !escaped && byte == b'\\';
    }
    Some((inside, ""))
}

/// The letters, or the one other character, that `tex` starts with.
pub fn command_name(tex: &str) -> &str {
    match tex.bytes().take_while(u8::is_ascii_alphabetic).count() {
        0 => &tex[..tex.ceil_char_boundary(1)],
        letters => &tex[..letters],
    }
}

/// How many bytes at the start of `tex` stand for themselves.
fn plain_run(tex: &str, mode: Mode) -> usize {
    const SPECIAL: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < 128 {
            table[byte as usize] = matches!(
                byte,
                ..b' '
                    | 127
                    | b'\\'
                    | b'{'
                    | b'}'
                    | b'$'
                    | b'~'
                    | b'`'
                    | b'\''
                    | b'-'
                    | b':'
                    | b'^'
                    | b'_'
            );
            byte += 1u8;
        }
        table
    };
    let bytes = tex.as_bytes();
    let is_special = |at: usize| match bytes[at] {
        b'-' => bytes.get(at + 1) == Some(&b'-'),
        b':' => tex[at..].starts_with("://"),
        b'^' | b'_' => mode == Mode::Math,
        _ => true,
    };
    (0..bytes.len())
        .find(|&at| SPECIAL[usize::from(bytes[at])] && is_special(at))
        .unwrap_or(bytes.len())
}

fn starts_option(after_dash: &str) -> bool {
    after_dash
        .strip_prefix('-')
        .is_some_and(|name| name.starts_with(|c: char| c.is_ascii_lowercase()))
}

fn formula_before<'a>(tex: &'a str, close: &str) -> Option<&'a str> {
    let window = &tex[..tex.floor_char_boundary(MAX_FORMULA_BYTES)];
    let (end, _) = window
        .match_indices(close)
        .find(|(at, _)| !window[..*at].ends_with('\\'))?;
    Some(&tex[..end])
}

/// Exporters wrap a word in dollars to protect the special characters in it: `$\&$`, `$50\%$`.
fn is_false_math(tex: &str) -> bool {
    let bare = ["\\&", "\\%", "\\#", "\\_", "\\$"]
        .iter()
        .fold(tex.to_owned(), |tex, escape| tex.replace(escape, ""));
    tex.contains("://")
        || !bare.contains(['\\', '^', '_'])
            && (bare.len() < tex.len() || !bare.contains(char::is_alphanumeric))
}
