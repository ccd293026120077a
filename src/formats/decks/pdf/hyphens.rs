//! Decides whether a hyphen at a line's end belongs to its word, by how the deck spells that word
//! elsewhere.

use foldhash::HashMap;

use crate::formats::decks::{deck::BlockKind, slides::RawSlide};

/// Stands for such a hyphen until the whole deck is read.
pub const SOFT_HYPHEN: char = '\u{ad}';

/// Shorter halves are often syllables, even if they are words too.
const MIN_HALF_LETTERS: usize = 4;

/// How often the deck has each form of its broken words.
struct Spellings(HashMap<String, usize>);

pub fn resolve(pages: &mut [RawSlide]) {
    let mut spellings = Spellings(HashMap::default());
    for text in texts(pages) {
        spellings.look_for_broken_words_of(text);
    }
    if spellings.0.is_empty() {
        return;
    }
    for text in texts(pages) {
        spellings.count_in(text);
    }
    for text in texts(pages).filter(|text| text.contains(SOFT_HYPHEN)) {
        *text = spellings.mended(text);
    }
}

fn texts(pages: &mut [RawSlide]) -> impl Iterator<Item = &mut String> {
    pages.iter_mut().flat_map(|page| {
        let blocks = page.blocks.iter_mut().map(|placed| &mut placed.block);
        let prose = blocks.filter(|block| block.kind != BlockKind::Code);
        page.title.iter_mut().chain(prose.map(|block| &mut block.text))
    })
}

impl Spellings {
    fn look_for_broken_words_of(&mut self, text: &str) {
        for (at, _) in text.match_indices(SOFT_HYPHEN) {
            self.0.extend(forms_at(text, at).map(|form| (form, 0)));
        }
    }

    fn count_in(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_alphabetic() && c != SOFT_HYPHEN);
        let compounds = text.match_indices('-').map(|(at, _)| {
            let [hyphenated, ..] = forms_at(text, at);
            hyphenated
        });
        for spelling in words.map(str::to_lowercase).chain(compounds) {
            if let Some(count) = self.0.get_mut(&spelling) {
                *count += 1;
            }
        }
    }

    fn mended(&self, text: &str) -> String {
        let mut mended = String::with_capacity(text.len());
        for (at, letter) in text.char_indices() {
            if letter != SOFT_HYPHEN {
                mended.push(letter);
            } else if self.is_own_hyphen(text, at) {
                mended.push('-');
            }
        }
        mended
    }

    fn is_own_hyphen(&self, text: &str, at: usize) -> bool {
        let [hyphenated, closed, start, end] = forms_at(text, at);
        if self.0[&closed] > 0 || self.0[&hyphenated] > 0 {
            return self.0[&hyphenated] >= self.0[&closed];
        }
        let is_word = |half: &String| half.chars().count() >= MIN_HALF_LETTERS && self.0[half] > 0;
        // Programs break addresses, options and compounds only at the hyphens that they have.
        let around = [text[..at].rsplit(' ').next(), text[at..].split(' ').next()];
        around
            .into_iter()
            .flatten()
            .any(|part| part.contains(['-', '/', '_', '=']))
            || (is_word(&start) && is_word(&end))
    }
}

/// The forms of the word with the hyphen at `at`: `non-blocking`, `nonblocking`, `non`, `blocking`.
fn forms_at(text: &str, at: usize) -> [String; 4] {
    let is_break = |c: char| !c.is_alphabetic();
    let start = text[..at].rsplit(is_break).next().unwrap_or_default();
    let end = text[at..].split(is_break).nth(1).unwrap_or_default();
    [&format!("{start}-{end}"), &format!("{start}{end}"), start, end].map(str::to_lowercase)
}
