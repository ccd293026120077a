//! Sees through the escapes that would hide a secret: JSON's `\u005f` and `\/`, and the `\_` of
//! Markdown and TeX.

use std::{borrow::Cow, ops::Range};

pub struct Unescaped<'a> {
    pub text: Cow<'a, [u8]>,
    /// The end of each escape, as an offset in `text` and as one in the original.
    ends: Vec<(usize, usize)>,
}

impl<'a> Unescaped<'a> {
    pub fn new(original: &'a [u8]) -> Self {
        let (mut text, mut ends) = (Vec::new(), Vec::new());
        let (mut copied, mut at) = (0, 0);
        while let Some(start) = memchr::memchr(b'\\', &original[at..]).map(|found| at + found) {
            // Each layer of JSON doubles the backslashes.
            at = start + original[start..].iter().take_while(|byte| **byte == b'\\').count();
            if let Some((byte, length)) = escaped(&original[at..]) {
                at += length;
                text.extend_from_slice(&original[copied..start]);
                text.push(byte);
                ends.push((text.len(), at));
                copied = at;
            }
        }
        if ends.is_empty() {
            return Self { text: original.into(), ends };
        }
        text.extend_from_slice(&original[copied..]);
        Self { text: text.into(), ends }
    }

    /// Where a range of the unescaped text stands in the original.
    pub fn original(&self, range: Range<usize>) -> Range<usize> {
        self.original_offset(range.start)..self.original_offset(range.end)
    }

    fn original_offset(&self, offset: usize) -> usize {
        let before = &self.ends[..self.ends.partition_point(|(end, _)| *end <= offset)];
        before
            .last()
            .map_or(offset, |(end, original)| original + (offset - end))
    }
}

/// The character of a secret that the text after a backslash stands for, and that text's length.
fn escaped(text: &[u8]) -> Option<(u8, usize)> {
    match text {
        [sign @ (b'_' | b'-' | b'/'), ..] => Some((*sign, 1)),
        [b'u', b'0', b'0', high, low, ..] => {
            let byte = u8::from_str_radix(str::from_utf8(&[*high, *low]).ok()?, 16).ok()?;
            (byte.is_ascii_alphanumeric() || b"_-./+=:@".contains(&byte)).then_some((byte, 5))
        }
        _ => None,
    }
}
