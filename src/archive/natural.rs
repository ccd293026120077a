//! The order that file names mean.

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    /// Digits with a leading zero compare as a fraction does, since authors put `021` between `02` and `03`.
    Padded(String),
    /// Any other number: its length, then its digits.
    Number(usize, String),
    Word(String),
}

/// A key by which `hw2` comes before `hw10`. Letter case and punctuation do not count.
pub fn natural(name: &str) -> Vec<Piece> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let runs =
        letters.chunk_by(|a, b| (a.is_ascii_digit(), a.is_alphanumeric()) == (b.is_ascii_digit(), b.is_alphanumeric()));
    let piece = |run: &[char]| match run {
        ['0', ..] => Piece::Padded(run.iter().collect()),
        ['1'..='9', ..] => Piece::Number(run.len(), run.iter().collect()),
        _ => Piece::Word(run.iter().collect()),
    };
    runs.filter(|run| run[0].is_alphanumeric()).map(piece).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_sort_as_their_authors_mean() {
        for names in [&["hw1", "hw2", "HW10"][..], &["02-a", "021-b", "03-c", "10-d"], &["2.01", "2.02", "2.10", "10"]]
        {
            assert!(names.is_sorted_by_key(|name| natural(name)), "{names:?}");
        }
    }
}
