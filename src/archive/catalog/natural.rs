//! The order that file names mean.

use crate::base::text::words_of_name;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SortPart {
    /// Digits with a leading zero compare as a fraction does, since authors put `021` between `02`
    /// and `03`.
    Padded(String),
    /// Any other number: its length, then its digits.
    Number(usize, String),
    Word(String),
    /// A lone letter after a number marks what was put in later: `07a` follows `07-intro`.
    Insertion(String),
}

/// A key by which `hw2` comes before `hw10`. Letter case and punctuation do not count.
pub fn natural(name: &str) -> Vec<SortPart> {
    let mut parts = Vec::new();
    for word in words_of_name(&name.to_lowercase()) {
        let follows_number =
            matches!(parts.last(), Some(SortPart::Padded(_) | SortPart::Number(..)));
        parts.push(match word.as_bytes() {
            [b'0', ..] => SortPart::Padded(word),
            [b'1'..=b'9', ..] => SortPart::Number(word.len(), word),
            [_] if follows_number => SortPart::Insertion(word),
            _ => SortPart::Word(word),
        });
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_as_their_authors_mean() {
        for names in [
            &["hw1", "hw2", "HW10"][..],
            &["02-a", "021-b", "03-c", "10-d"],
            &["2.01", "2.02", "2.10", "10"],
        ] {
            assert!(names.is_sorted_by_key(|name| natural(name)), "{names:?}");
        }
    }
}
