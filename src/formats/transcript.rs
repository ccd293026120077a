//! From a recording's captions, as SubRip or WebVTT, to paragraphs that can be read.

use std::{fmt, mem, sync::LazyLock};

use regex::Regex;

use super::document::Heading;
use crate::base::{path::SourcePath, text::single_spaced};

/// A paragraph ends with its sentence once it is this long, and anywhere at twice this.
const PARAGRAPH_BYTES: usize = 400;
/// So long a silence ends a paragraph.
const PAUSE_SECONDS: u32 = 4;

/// `01:02:03,500 --> 01:02:05,000`. WebVTT has a full stop, and may leave out the hours.
static TIMING: LazyLock<Regex> = LazyLock::new(|| {
    let time = r"((?:[0-9]{1,3}:)?[0-9]{1,2}:[0-9]{1,2})(?:[.,][0-9]+)?";
    Regex::new(&format!(r"^\s*{time}\s*-->\s*{time}")).expect("the pattern is valid")
});
/// WebVTT's tags, and those that players take in SubRip. `vector<float>` is neither.
static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"</?(?:[biucv]|font|lang|ruby|rt)(?:[. ][^<>]*)?>|<[0-9:.]+>|\{\\[^{}]*\}")
        .expect("the pattern is valid")
});
static VOICE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"<v(?:\.[^ <>]*)? ([^<>]+)>").expect("the pattern is valid"));

#[derive(Debug, Default)]
pub struct Transcript {
    pub paragraphs: Vec<Paragraph>,
    pub length: Time,
}

#[derive(Debug)]
pub struct Paragraph {
    pub start: Time,
    /// Its start, as an anchor and as a title.
    pub heading: Heading,
    /// Who speaks, if that is said and is not who spoke before.
    pub speaker: Option<String>,
    pub text: String,
}

/// Seconds into a recording.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub u32);

struct Cue {
    start: Time,
    end: Time,
    speaker: Option<String>,
    lines: Vec<String>,
}

impl Transcript {
    pub fn is_captions(path: &SourcePath) -> bool {
        path.has_extension(&["srt", "vtt"])
    }

    pub fn read(captions: &str) -> Self {
        let (mut transcript, mut speaker, mut shown) = (Self::default(), None, Vec::new());
        for mut cue in cues(captions) {
            // Captions that roll up repeat the last lines of the cue before.
            let before = mem::replace(&mut shown, cue.lines.clone());
            if cue.start.0 <= transcript.length.0 + 1 {
                let repeated = (1..=cue.lines.len()).rfind(|n| before.ends_with(&cue.lines[..*n]));
                cue.lines.drain(..repeated.unwrap_or(0));
            }
            if cue.lines.is_empty() {
                transcript.length = transcript.length.max(cue.end);
                continue;
            }
            let new_speaker = cue.speaker.take().filter(|name| speaker.as_ref() != Some(name));
            speaker = new_speaker.clone().or(speaker);
            transcript.add(&cue, new_speaker);
        }
        transcript
    }

    fn add(&mut self, cue: &Cue, speaker: Option<String>) {
        let text = cue.lines.join(" ");
        let follows_pause = cue.start.0 >= self.length.0 + PAUSE_SECONDS;
        self.length = self.length.max(cue.end);
        match self.paragraphs.last_mut() {
            // No two paragraphs may have one anchor.
            Some(last) if cue.start <= last.start => {
                last.text.extend(speaker.map(|name| format!(" {name}:")));
                last.text.extend([" ", &text]);
            }
            Some(last) if speaker.is_none() && !follows_pause && !last.is_full() => {
                last.text.extend([" ", &text]);
            }
            _ => {
                let start = cue.start;
                let heading =
                    Heading { level: 2, id: format!("t{}", start.0), text: start.to_string() };
                self.paragraphs.push(Paragraph { start, heading, speaker, text });
            }
        }
    }
}

impl Paragraph {
    fn is_full(&self) -> bool {
        let ends_sentence = self.text.ends_with(['.', '?', '!', '。']);
        self.text.len() >= if ends_sentence { PARAGRAPH_BYTES } else { 2 * PARAGRAPH_BYTES }
    }
}

impl Time {
    fn parse(clock: &str) -> Self {
        Self(
            clock
                .split(':')
                .flat_map(str::parse)
                .fold(0, |sum, part: u32| sum * 60 + part),
        )
    }
}

/// `1:05`, or `1:02:03`.
impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.0 / 3600, self.0 / 60 % 60, self.0 % 60) {
            (0, minutes, seconds) => write!(f, "{minutes}:{seconds:02}"),
            (hours, minutes, seconds) => write!(f, "{hours}:{minutes:02}:{seconds:02}"),
        }
    }
}

/// A cue's text runs from its timing to the next empty line. So cues' numbers, and WebVTT's header,
/// comments and styles, are passed over.
fn cues(captions: &str) -> Vec<Cue> {
    let (mut cues, mut is_open) = (Vec::<Cue>::new(), false);
    let mut lines = captions.lines().peekable();
    while let Some(line) = lines.next() {
        if let Some(timing) = TIMING.captures(line) {
            let (start, end) = (Time::parse(&timing[1]), Time::parse(&timing[2]));
            cues.push(Cue { start, end, speaker: None, lines: Vec::new() });
            is_open = true;
        } else if let Some(cue) = cues.last_mut().filter(|_| is_open) {
            let is_number_of_next = line.trim().parse::<u32>().is_ok()
                && lines.peek().is_some_and(|next| TIMING.is_match(next));
            let is_blank = line.is_empty() || (line.trim().is_empty() && !cue.lines.is_empty());
            is_open = !is_blank && !is_number_of_next;
            if is_open && !cue.lines.is_empty() && VOICE.is_match(line) {
                let next = Cue { speaker: None, lines: Vec::new(), ..*cue };
                cues.push_mut(next).add_line(line);
            } else if is_open {
                cue.add_line(line);
            }
        }
    }
    cues
}

impl Cue {
    fn add_line(&mut self, line: &str) {
        self.speaker = self
            .speaker
            .take()
            .or(VOICE.captures(line).map(|it| it[1].to_owned()));
        let text = MARKUP.replace_all(line, "");
        let text = single_spaced(&html_escape::decode_html_entities(&text));
        self.lines.extend(Some(text).filter(|text| !text.is_empty()));
    }
}
