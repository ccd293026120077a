//! The marks that Pandoc's lists count with beyond CommonMark's: `a.`, `(b)`, `iv)` and `#.`.

use crate::base::text::roman;

pub struct Enumerator<'a> {
    /// Without its punctuation.
    sign: &'a str,
    /// With its punctuation.
    length: usize,
}

impl<'a> Enumerator<'a> {
    /// The one that an item's line starts with.
    pub fn of(line: &'a str) -> Option<Self> {
        let inside = line.strip_prefix('(');
        let text = inside.unwrap_or(line);
        let (sign, rest) =
            text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && c != '#')?);
        let ends: &[char] = if inside.is_some() { &[')'] } else { &['.', ')'] };
        let item = rest.strip_prefix(ends)?.strip_prefix([' ', '\t'])?;
        let is_sign = match sign.as_bytes() {
            [] => false,
            // "B. Russell" and "p. 5" start no list.
            [b'A'..=b'Z'] if rest.starts_with('.') => item.starts_with(' '),
            [b'p'] if item.starts_with(char::is_numeric) => false,
            [b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9'] => inside.is_some(),
            [_] => true,
            _ => is_roman(sign),
        };
        is_sign.then_some(Self { sign, length: line.len() - item.len() - 1 })
    }

    /// CommonMark of the same length. Only a list that starts at 1 can interrupt a paragraph, which
    /// in Pandoc only a list within an item can.
    pub fn mask(&self, is_indented: bool) -> String {
        let is_first = ["a", "A", "i", "I", "1", "#"].contains(&self.sign);
        format!("{:0width$}.", if is_first && is_indented { 1 } else { 2 }, width = self.length - 1)
    }

    /// The `type` of its list in HTML. `current` is that of the item before it, and tells what `i`
    /// and `v` are.
    pub fn sequence(&self, current: Option<char>) -> char {
        let is_upper = self.sign.starts_with(char::is_uppercase);
        let (letters, numerals) = if is_upper { ('A', 'I') } else { ('a', 'i') };
        match self.sign {
            sign if !sign.starts_with(char::is_alphabetic) => '1',
            sign if sign.len() > 1 || (current == Some(numerals) && is_roman(sign)) => numerals,
            "i" | "I" if current != Some(letters) => numerals,
            _ => letters,
        }
    }

    /// Its place in that sequence.
    pub fn ordinal(&self, sequence: char) -> u64 {
        let lower = self.sign.to_ascii_lowercase();
        match sequence {
            '1' => lower.parse().unwrap_or(1),
            'a' | 'A' => u64::from(lower.as_bytes()[0] - b'a') + 1,
            _ => roman(&lower).unwrap_or(1),
        }
    }
}

fn is_roman(sign: &str) -> bool {
    roman(&sign.to_ascii_lowercase()).is_some()
}
