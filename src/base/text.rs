//! Small measures and forms of text that several readers share.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// In lower case and without accents, for sorting and lenient matching.
pub fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut folded = String::new();
    for c in text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase) {
        match c {
            'ß' => folded.push_str("ss"),
            'æ' => folded.push_str("ae"),
            'œ' => folded.push_str("oe"),
            'ø' => folded.push('o'),
            'ł' => folded.push('l'),
            'đ' => folded.push('d'),
            'ı' => folded.push('i'),
            _ => folded.push(c),
        }
    }
    folded
}

/// How deeply the brackets in `text` nest. It guards recursive parsers.
pub fn nesting(text: &str, opening: &[u8], closing: &[u8]) -> usize {
    let depths = text.bytes().scan(0usize, |depth, byte| {
        *depth = (*depth + usize::from(opening.contains(&byte))).saturating_sub(usize::from(closing.contains(&byte)));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
