//! Finds the secrets in a file of any size, a piece at a time.

use std::io::{self, Read};

use super::{Secret, find, merge_overlapping};

const PIECE_BYTES: usize = 1 << 20;
/// Each piece is searched with so much of the text on either side, which no secret is longer than.
const MARGIN_BYTES: usize = 4 << 10;
/// As for git, a file with a NUL this early is binary.
const HEAD_BYTES: usize = 8000;

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, Latin-1 and their like.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// The secrets of a text file, by their bytes. A binary file has none, and only its start is read.
pub fn find_in_stream(mut file: impl Read) -> io::Result<Vec<Secret>> {
    let (mut secrets, mut window) = (Vec::new(), Vec::new());
    fill(&mut window, HEAD_BYTES, &mut file)?;
    let Some(encoding) = Encoding::of(&window) else { return Ok(secrets) };
    let mut offset = 0;
    loop {
        let is_full = fill(&mut window, PIECE_BYTES + 2 * MARGIN_BYTES, &mut file)?;
        let start = if offset == 0 { 0 } else { MARGIN_BYTES };
        let end = if is_full { PIECE_BYTES + MARGIN_BYTES } else { window.len() };
        for Secret { range, kind } in encoding.find(&window) {
            if (start..end).contains(&range.start) {
                secrets.push(Secret { range: offset + range.start..offset + range.end, kind });
            }
        }
        if !is_full {
            merge_overlapping(&mut secrets);
            return Ok(secrets);
        }
        window.drain(..PIECE_BYTES);
        offset += PIECE_BYTES;
    }
}

/// Reads until the window has this length, and tells whether it has.
fn fill(window: &mut Vec<u8>, length: usize, file: impl Read) -> io::Result<bool> {
    window.reserve(length - window.len());
    file.take((length - window.len()) as u64).read_to_end(window)?;
    Ok(window.len() == length)
}

impl Encoding {
    /// `None` for a binary file.
    fn of(head: &[u8]) -> Option<Self> {
        match head {
            [0xff, 0xfe, ..] => Some(Self::Utf16(u16::from_le_bytes)),
            [0xfe, 0xff, ..] => Some(Self::Utf16(u16::from_be_bytes)),
            // A PDF may be all ASCII, but it counts its bytes, so none can be cut out.
            [b'%', b'P', b'D', b'F', b'-', b'1'..=b'9', ..] => None,
            _ if head.contains(&0) => None,
            _ => Some(Self::Bytes),
        }
    }

    fn find(self, text: &[u8]) -> Vec<Secret> {
        let Self::Utf16(decode) = self else { return find(text) };
        let (units, _) = text.as_chunks();
        let narrow: Vec<u8> = units.iter().map(|unit| decode(*unit).min(0x7f) as u8).collect();
        let mut secrets = find(&narrow);
        for Secret { range, .. } in &mut secrets {
            *range = 2 * range.start..2 * range.end;
        }
        secrets
    }
}
