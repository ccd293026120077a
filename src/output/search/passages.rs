//! A page's text in short stretches. A result leads to one of them, and takes its excerpt from it.

use std::borrow::Cow;

use memchr::memmem;

use super::{encoding::SHORT_PASSAGE_IDS, ids::Ids, words::is_in_word};
use crate::{
    archive::linking::Body,
    base::{address::Address, slug::fingerprint},
    courses::contents::DeckContent,
    formats::{decks::Block, document::Heading},
};

/// The id of the passage at the top of every page.
pub const TOP: u32 = 0;

/// Words in one passage count as near each other.
const MAX_PASSAGE_BYTES: usize = 2000;

/// A text is known again by this much of its start.
const OPENING_BYTES: usize = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum PassagePosition<'a> {
    #[default]
    Top,
    /// In place of a top that has no text. A result shows it, but its words do not find the page.
    Preview,
    /// Right below a heading, whose words count as this passage's.
    Opening(SectionName<'a>),
    Under(SectionName<'a>),
    /// In a source file, from this line on.
    Line(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SectionName<'a> {
    pub anchor: &'a str,
    pub heading: &'a str,
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct IndexedPassage<'a> {
    /// Unique in one version of a page, and the same after most edits.
    pub id: u32,
    pub position: PassagePosition<'a>,
    pub text: Cow<'a, str>,
    pub picture: Option<Picture<'a>>,
}

/// What a result shows beside a passage's text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Picture<'a> {
    pub address: &'a Address,
    pub width: usize,
    pub height: usize,
}

impl<'a> PassagePosition<'a> {
    fn section(self) -> Option<SectionName<'a>> {
        match self {
            Self::Opening(section) | Self::Under(section) => Some(section),
            Self::Top | Self::Preview | Self::Line(_) => None,
        }
    }
}

impl<'a> SectionName<'a> {
    fn of(heading: &'a Heading) -> Self {
        Self { anchor: &heading.id, heading: &heading.text }
    }
}

impl<'a> IndexedPassage<'a> {
    fn new(position: PassagePosition<'a>, text: impl Into<Cow<'a, str>>) -> Self {
        Self { position, text: text.into(), ..Self::default() }
    }

    fn opening(section: SectionName<'a>) -> Self {
        Self::new(PassagePosition::Opening(section), "")
    }

    pub fn indexed_text(&self) -> &str {
        if self.position == PassagePosition::Preview { "" } else { &self.text }
    }

    fn key(&self) -> u64 {
        match self.position {
            PassagePosition::Opening(section) => fingerprint(section.anchor.as_bytes()),
            _ => opening_hash(&self.text),
        }
    }
}

/// Never empty, and the first is at the top of the page.
pub struct Passages<'a>(Vec<IndexedPassage<'a>>);

impl<'a> Passages<'a> {
    pub fn new() -> Self {
        Self(vec![IndexedPassage::default()])
    }

    /// `preview` is shown if the page has no text above its first heading.
    pub fn finish(mut self, preview: Cow<'a, str>) -> Vec<IndexedPassage<'a>> {
        let top = &mut self.0[0];
        if top.text.is_empty() {
            (top.position, top.text) = (PassagePosition::Preview, preview);
        }
        let mut ids = Ids::new(SHORT_PASSAGE_IDS);
        for passage in &mut self.0[1..] {
            passage.id = ids.assign(passage.key());
        }
        self.0
    }

    /// Adds short facts as one text at the top of the page.
    pub fn add_facts(&mut self, facts: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut text = String::new();
        for fact in facts.into_iter().filter(|fact| !fact.as_ref().is_empty()) {
            text.extend([if text.is_empty() { "" } else { " · " }, fact.as_ref()]);
        }
        self.add_text(PassagePosition::Top, text);
    }

    /// Adds a text of any length.
    pub fn add_text(&mut self, position: PassagePosition<'a>, text: impl Into<Cow<'a, str>>) {
        match text.into() {
            Cow::Borrowed(text) => stretches(text).for_each(|it| self.push(position, it.into())),
            Cow::Owned(text) => {
                stretches(&text).for_each(|it| self.push(position, it.to_owned().into()))
            }
        }
    }

    pub fn add_body(&mut self, body: &'a Body) {
        let document = &body.note.document;
        let mut includes = body.includes.iter().peekable();
        for (index, section) in document.sections.iter().enumerate() {
            let heading = section
                .heading
                .map(|heading| SectionName::of(&document.headings[heading]));
            self.0.extend(heading.map(IndexedPassage::opening));
            let included =
                std::iter::from_fn(|| includes.next_if(|include| include.section == index));
            let texts = [&*section.prose, &section.code]
                .into_iter()
                .chain(included.map(|include| include.listing.code()));
            for text in texts {
                self.add_text(heading.map_or(PassagePosition::Top, PassagePosition::Under), text);
            }
        }
    }

    /// `picture_of` takes a slide's index. The page's top shows the first slide.
    pub fn add_deck(
        &mut self,
        content: &'a DeckContent,
        picture_of: impl Fn(usize) -> Option<Picture<'a>>,
    ) {
        self.0[0].picture = picture_of(0);
        for (index, (slide, heading)) in
            content.deck.slides.iter().zip(&content.headings).enumerate()
        {
            let (heading, start) = (SectionName::of(heading), self.0.len());
            self.0.push(IndexedPassage::opening(heading));
            let text = slide.blocks.iter().map(Block::text).collect::<Vec<_>>().join("\n");
            self.add_text(PassagePosition::Under(heading), text);
            for passage in &mut self.0[start..] {
                passage.picture = picture_of(index);
            }
        }
    }

    pub fn add_source(&mut self, code: &'a str) {
        let mut line = 1;
        for stretch in stretches(code) {
            self.0.push(IndexedPassage::new(PassagePosition::Line(line), stretch));
            line += memchr::memchr_iter(b'\n', stretch.as_bytes()).count();
        }
    }

    /// The passage that opens a page or a section takes the first text that comes for it.
    fn push(&mut self, position: PassagePosition<'a>, text: Cow<'a, str>) {
        match self.0.last_mut() {
            _ if text.trim().is_empty() => {}
            Some(last) if last.text.is_empty() && last.position.section() == position.section() => {
                last.text = text
            }
            _ => self.0.push(IndexedPassage::new(position, text)),
        }
    }
}

fn stretches(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (stretch, rest) = text.split_at(end_of_stretch(text));
        text = rest;
        Some(stretch).filter(|stretch| !stretch.is_empty())
    })
}

/// After a line or a sentence if one ends late enough, and else between words. Of several such
/// places, the text that follows picks one, so that an edit further up seldom moves it.
fn end_of_stretch(text: &str) -> usize {
    if text.len() <= MAX_PASSAGE_BYTES {
        return text.len();
    }
    let earliest = text.ceil_char_boundary(MAX_PASSAGE_BYTES / 2);
    let latest = text.floor_char_boundary(MAX_PASSAGE_BYTES);
    let window = &text[earliest..latest];
    for separator in ["\n", ". ", "。"] {
        let ends = memmem::find_iter(window.as_bytes(), separator)
            .map(|at| earliest + at + separator.len());
        if let Some(end) = ends.min_by_key(|end| opening_hash(&text[*end..])) {
            return end;
        }
    }
    let between_words = window.rfind(|c| !is_in_word(c));
    between_words.map_or(latest, |at| text.ceil_char_boundary(earliest + at + 1))
}

fn opening_hash(text: &str) -> u64 {
    let start = text.as_bytes()[..text.len().min(2 * OPENING_BYTES)].trim_ascii_start();
    fingerprint(&start[..start.len().min(OPENING_BYTES)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_text_is_cut_between_words_and_loses_nothing() {
        for unit in ["a line of code;\n", "One sentence. ", "cudaMemcpy,", "共享内存。", "é"]
        {
            let text = unit.repeat(2000);
            let stretches: Vec<&str> = stretches(&text).collect();
            assert_eq!(stretches.concat(), text);
            assert!(stretches.iter().all(|stretch| stretch.len() <= MAX_PASSAGE_BYTES));
            assert!(
                stretches
                    .iter()
                    .all(|stretch| stretch.trim_end().ends_with(unit.trim_end())),
                "{unit}"
            );
        }
    }
}
