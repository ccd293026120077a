//! A page's text in short stretches. A result leads to one of them, and takes its excerpt from it.

use std::borrow::Cow;

use super::words::is_in_word;
use crate::{
    archive::linking::Body,
    courses::contents::DeckContent,
    formats::{decks::Block, document::Heading},
};

/// Words in one passage count as near each other.
const MAX_PASSAGE_BYTES: usize = 1600;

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
    pub position: PassagePosition<'a>,
    pub text: Cow<'a, str>,
}

impl<'a> SectionName<'a> {
    fn of(heading: &'a Heading) -> Self {
        Self { anchor: &heading.id, heading: &heading.text }
    }
}

impl IndexedPassage<'_> {
    pub fn indexed_text(&self) -> &str {
        if self.position == PassagePosition::Preview { "" } else { &self.text }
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
        if self.0[0].text.is_empty() {
            self.0[0] = IndexedPassage { position: PassagePosition::Preview, text: preview };
        }
        self.0
    }

    /// Adds short facts as one text at the top of the page.
    pub fn add_facts(&mut self, facts: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut text = String::new();
        for fact in facts.into_iter().filter(|fact| !fact.as_ref().is_empty()) {
            text.extend([if text.is_empty() { "" } else { " · " }, fact.as_ref()]);
        }
        stretches(&text)
            .for_each(|stretch| self.push(PassagePosition::Top, stretch.to_owned().into()));
    }

    pub fn add_body(&mut self, body: &'a Body) {
        let document = &body.note.document;
        let mut includes = body.includes.iter().peekable();
        for (index, section) in document.sections.iter().enumerate() {
            let heading = section
                .heading
                .map(|heading| SectionName::of(&document.headings[heading]));
            self.0.extend(heading.map(|heading| IndexedPassage {
                position: PassagePosition::Opening(heading),
                text: "".into(),
            }));
            let included =
                std::iter::from_fn(|| includes.next_if(|include| include.section == index));
            let texts = [&*section.prose, &section.code]
                .into_iter()
                .chain(included.map(|include| include.listing.code()));
            texts.flat_map(stretches).for_each(|stretch| {
                self.push(
                    heading.map_or(PassagePosition::Top, PassagePosition::Under),
                    stretch.into(),
                )
            });
        }
    }

    pub fn add_deck(&mut self, content: &'a DeckContent) {
        for (slide, heading) in content.deck.slides.iter().zip(&content.headings) {
            let heading = SectionName::of(heading);
            self.0.push(IndexedPassage {
                position: PassagePosition::Opening(heading),
                text: "".into(),
            });
            let text = slide.blocks.iter().map(Block::text).collect::<Vec<_>>().join("\n");
            stretches(&text).for_each(|stretch| {
                self.push(PassagePosition::Under(heading), stretch.to_owned().into())
            });
        }
    }

    pub fn add_source(&mut self, code: &'a str) {
        let mut line = 1;
        for stretch in stretches(code) {
            self.0.push(IndexedPassage {
                position: PassagePosition::Line(line),
                text: stretch.into(),
            });
            line += memchr::memchr_iter(b'\n', stretch.as_bytes()).count();
        }
    }

    /// The passage that opens a page or a section takes the first text that comes.
    fn push(&mut self, position: PassagePosition<'a>, text: Cow<'a, str>) {
        match self.0.last_mut() {
            _ if text.trim().is_empty() => {}
            Some(last) if last.text.is_empty() => last.text = text,
            _ => self.0.push(IndexedPassage { position, text }),
        }
    }
}

/// Cuts after a line or a sentence if one ends late enough, and else between words.
fn stretches(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let most = &text[..text.floor_char_boundary(MAX_PASSAGE_BYTES)];
        let after = |at: Option<usize>| {
            at.filter(|at| *at > most.len() / 2)
                .map(|at| most.ceil_char_boundary(at + 1))
        };
        let cut = || {
            after(most.rfind('\n'))
                .or_else(|| after(most.rfind(". ").or_else(|| most.rfind('。'))))
                .or_else(|| after(most.rfind(|c| !is_in_word(c))))
        };
        let (stretch, rest) =
            text.split_at((most.len() < text.len()).then(cut).flatten().unwrap_or(most.len()));
        text = rest;
        Some(stretch).filter(|stretch| !stretch.is_empty())
    })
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
