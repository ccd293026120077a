//! Chooses the form in which a saved output is shown: the richest that needs no script.

use std::{collections::BTreeMap, sync::LazyLock};

use base64::{Engine, prelude::BASE64_STANDARD};
use html5gum::{Token, Tokenizer};
use regex::{Captures, Regex};

use super::saved::{self, RawObject, SavedOutput};
use crate::{base::slug, courses::notes::ATTACHMENT};

/// A longer text is cut down to its start and its end, each at most a quarter of this.
const MAX_TEXT_BYTES: usize = 64 << 10;
const EXCERPT_LINES: usize = 50;
/// Longer HTML or Markdown gives way to its plain form. Pictures and video in it do not count.
const MAX_MARKUP_BYTES: usize = 1 << 20;
/// Once a page's outputs add up to this, each later one has little room.
const MAX_PAGE_BYTES: usize = 4 << 20;
const LITTLE_ROOM_BYTES: usize = 512;

/// Media types with their extensions. Of a picture's forms, the first is taken.
const MEDIA: [(&str, &str); 11] = [
    ("image/png", "png"),
    ("image/jpeg", "jpg"),
    ("image/gif", "gif"),
    ("image/webp", "webp"),
    ("image/avif", "avif"),
    ("image/bmp", "bmp"),
    ("image/svg+xml", "svg"),
    ("video/mp4", "mp4"),
    ("video/webm", "webm"),
    ("audio/wav", "wav"),
    ("audio/mpeg", "mp3"),
];

pub enum CellOutput {
    Picture { target: String, alt: String },
    Html(String),
    Markdown(String),
    Text(Abridged),
    Stderr(Abridged),
    NeedsScript,
}

pub struct Abridged {
    pub start: String,
    /// If the middle is left out, what follows it.
    pub end: Option<String>,
}

/// What the outputs of one page have in common.
#[derive(Default)]
pub struct CellOutputs {
    /// Pictures, under the names that they are published by.
    pub attachments: BTreeMap<String, Vec<u8>>,
    shown_bytes: usize,
}

impl CellOutputs {
    pub fn show(&mut self, saved: &SavedOutput<'_>) -> Vec<CellOutput> {
        match saved {
            SavedOutput::Stream { is_stderr, pieces } => {
                let text = self.excerpt(saved::text(pieces.iter().copied()));
                Vec::from_iter(text.map(if *is_stderr {
                    CellOutput::Stderr
                } else {
                    CellOutput::Text
                }))
            }
            SavedOutput::Display { forms, .. } => self.display(forms),
            SavedOutput::Error { name, message, traceback } => {
                let text = if traceback.is_empty() {
                    format!("{name}: {message}")
                } else {
                    traceback.join("\n")
                };
                Vec::from_iter(self.excerpt(text).map(CellOutput::Stderr))
            }
        }
    }

    /// Keeps the picture among some forms, if there is one, and gives the address that finds it.
    pub fn attach(&mut self, forms: &RawObject<'_>) -> Option<String> {
        let (kind, data) = MEDIA.iter().find_map(|(kind, _)| Some((kind, forms.get(*kind)?)))?;
        self.attach_data(kind, &saved::text([*data]))
    }

    fn display(&mut self, forms: &RawObject<'_>) -> Vec<CellOutput> {
        let form = |name: &str| forms.get(name).map(|raw| saved::text([*raw]));
        let plain = form("text/plain").unwrap_or_default();
        if let Some(target) = self.attach(forms) {
            return vec![CellOutput::Picture {
                target,
                alt: plain[..plain.floor_char_boundary(LITTLE_ROOM_BYTES)].into(),
            }];
        }
        let is_drawn = |name: &str| {
            name.starts_with("application/vnd.")
                && !name.contains("_load")
                && !name.contains("colab")
        };
        let mut needs_script = forms.keys().any(|name| is_drawn(name));
        let mut is_too_long = false;
        if let Some(html) = form("text/html").map(|html| self.with_media_attached(&html)) {
            match content_of(&html) {
                HtmlContent::Some if self.take_room(&html) => return vec![CellOutput::Html(html)],
                HtmlContent::Some => is_too_long = true,
                HtmlContent::Placeholder => needs_script = true,
                HtmlContent::None => {}
            }
        } else if let Some(markdown) = form("text/markdown").or_else(|| form("text/latex")) {
            if self.take_room(&markdown) {
                return vec![CellOutput::Markdown(markdown)];
            }
            is_too_long = true;
        }
        // `<IPython.core.display.HTML object>` tells a reader nothing.
        let has_other_form = forms.len() > 1 && !is_too_long;
        let plain = Some(plain)
            .filter(|plain| !(has_other_form && plain.starts_with('<') && plain.ends_with('>')));
        let plain = plain.and_then(|plain| self.excerpt(plain));
        let mut outputs = Vec::from_iter(plain.map(CellOutput::Text));
        if let Some(json) = forms.get("application/json").filter(|_| outputs.is_empty()) {
            outputs.extend(self.excerpt(json.get().to_owned()).map(CellOutput::Text));
        }
        if is_too_long && !matches!(outputs[..], [CellOutput::Text(Abridged { end: Some(_), .. })])
        {
            outputs.push(CellOutput::Text(Abridged {
                start: String::new(),
                end: Some(String::new()),
            }));
        }
        outputs.extend(needs_script.then_some(CellOutput::NeedsScript));
        outputs
    }

    fn room(&self, usual: usize) -> usize {
        if self.shown_bytes < MAX_PAGE_BYTES { usual } else { LITTLE_ROOM_BYTES }
    }

    fn take_room(&mut self, markup: &str) -> bool {
        let fits = markup.len() <= self.room(MAX_MARKUP_BYTES);
        self.shown_bytes += if fits { markup.len() } else { 0 };
        fits
    }

    /// `None` if there is nothing to see.
    fn excerpt(&mut self, text: String) -> Option<Abridged> {
        let text = as_on_a_terminal(text);
        let room = self.room(MAX_TEXT_BYTES);
        if text.len() <= room {
            self.shown_bytes += text.len();
            return (!text.trim().is_empty()).then_some(Abridged { start: text, end: None });
        }
        self.shown_bytes += room / 2;
        let start = &text[..text.floor_char_boundary(room / 4)];
        let end = &text[text.ceil_char_boundary(text.len() - room / 4)..];
        // Whole lines, unless one is too long for that.
        let start = start
            .match_indices('\n')
            .take(EXCERPT_LINES)
            .last()
            .map_or(start, |(at, _)| &start[..at]);
        let end = end
            .trim_end()
            .rmatch_indices('\n')
            .take(EXCERPT_LINES)
            .last()
            .map_or(end, |(at, _)| &end[at + 1..]);
        Some(Abridged { start: start.to_owned(), end: Some(end.to_owned()) })
    }

    /// Matplotlib's animations and IPython's players hold their files as `data:` addresses.
    fn with_media_attached(&mut self, html: &str) -> String {
        static DATA: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"(?-u)\bsrc=["']data:([a-z0-9/+-]+);base64,([A-Za-z0-9+/=\s]+)["']"#)
                .expect("the pattern is valid")
        });
        let attached = DATA.replace_all(html, |found: &Captures<'_>| {
            let kind = found[1].replace("x-m4v", "mp4").replace("x-wav", "wav");
            self.attach_data(&kind, &found[2])
                .map_or_else(|| found[0].to_owned(), |target| format!(r#"src="{target}""#))
        });
        attached.into_owned()
    }

    /// Each cell has its own `image.png`, so attachments are named for their contents.
    fn attach_data(&mut self, kind: &str, data: &str) -> Option<String> {
        let (_, extension) = MEDIA.iter().find(|(known, _)| *known == kind)?;
        let bytes = if data.contains('<') {
            data.as_bytes().to_vec()
        } else {
            BASE64_STANDARD.decode(data.replace(['\n', '\r', ' '], "")).ok()?
        };
        let name = format!("{:016x}.{extension}", slug::fingerprint(&bytes));
        let target = format!("{ATTACHMENT}{name}");
        self.attachments.insert(name, bytes);
        Some(target)
    }
}

/// What HTML shows without its scripts.
enum HtmlContent {
    None,
    /// A box or some controls that a script would fill.
    Placeholder,
    Some,
}

fn content_of(html: &str) -> HtmlContent {
    /// Less text than this beside a script is "Loading…", or the labels of its buttons.
    const MIN_TEXT_BYTES: usize = 80;
    let (mut has_script, mut has_box, mut is_in_code, mut text_bytes) = (false, false, false, 0);
    let mut emitter = html5gum::DefaultEmitter::default();
    emitter.naively_switch_states(true);
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => {
                is_in_code = matches!(&tag.name[..], b"script" | b"style");
                has_script |= &tag.name[..] == b"script";
                match &tag.name[..] {
                    b"table" | b"svg" | b"video" | b"audio" | b"math" => return HtmlContent::Some,
                    b"img" | b"iframe" | b"embed" if tag.attributes.contains_key(&b"src"[..]) => {
                        return HtmlContent::Some;
                    }
                    b"iframe" => return HtmlContent::Placeholder,
                    b"script" | b"style" | b"link" | b"meta" => {}
                    _ => has_box = true,
                }
            }
            Token::EndTag(_) => is_in_code = false,
            Token::String(text) if !is_in_code => {
                text_bytes += text
                    .iter()
                    .filter(|byte| byte.is_ascii_graphic() || !byte.is_ascii())
                    .count()
            }
            _ => {}
        }
    }
    match (has_script, has_box) {
        (true, true) if text_bytes < MIN_TEXT_BYTES => HtmlContent::Placeholder,
        (_, false) if text_bytes == 0 => HtmlContent::None,
        _ => HtmlContent::Some,
    }
}

/// Without colours, and with only the last state of each progress bar.
fn as_on_a_terminal(text: String) -> String {
    if !text
        .bytes()
        .any(|byte| byte.is_ascii_control() && byte != b'\n' && byte != b'\t')
    {
        return text;
    }
    let mut shown = String::new();
    let mut line = String::new();
    for typed in text.lines() {
        for state in typed.rsplit('\r') {
            for (index, part) in state.split('\x08').enumerate() {
                if index > 0 {
                    line.pop();
                }
                line.extend(anstream::adapter::strip_str(part));
            }
            if !line.is_empty() {
                break;
            }
        }
        shown.extend([line.as_str(), "\n"]);
        line.clear();
    }
    shown
}
