//! Writes the copy of a PowerPoint file that readers get.

use std::{
    fs::File,
    io::{self, BufReader, Cursor, Write},
    ops::Range,
};

use serde::{Deserialize, Serialize};
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::package::text_of_member;
use crate::{base::file::without_ranges, formats::decks::fault::Fault};

/// A member's local header and its entry in the central directory, less its name in each.
const HEADER_BYTES: u64 = 30 + 46;

/// What to keep of a file. It is small, so the build holds it until the copy is asked for.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct CleanCopy {
    members: Vec<KeptMember>,
    /// About the size of the copy.
    pub bytes: u64,
}

#[derive(Debug, Serialize, Deserialize)]
struct KeptMember {
    index: usize,
    checksum: u32,
    cuts: Vec<Range<usize>>,
}

impl CleanCopy {
    /// `kept` has the index of each member that stays, and what is cut out of it.
    pub(super) fn new(
        zip: &mut ZipArchive<BufReader<File>>,
        kept: impl IntoIterator<Item = (usize, Vec<Range<usize>>)>,
    ) -> Result<Self, Fault> {
        let mut copy = Self::default();
        for (index, cuts) in kept {
            let member = zip.by_index_raw(index).or(Err(Fault::Damaged))?;
            let header = HEADER_BYTES + 2 * member.name_raw().len() as u64;
            copy.bytes = copy
                .bytes
                .saturating_add(member.compressed_size())
                .saturating_add(header);
            copy.members
                .push(KeptMember { index, checksum: member.crc32(), cuts });
        }
        Ok(copy)
    }

    /// Members without cuts are copied as they are packed. No date of today goes in, so the same
    /// file always gives the same bytes.
    pub fn write(&self, original: File) -> io::Result<Vec<u8>> {
        let mut original = ZipArchive::new(BufReader::new(original))?;
        let mut copy = ZipWriter::new(Cursor::new(Vec::with_capacity(self.bytes as usize)));
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default());
        for KeptMember { index, checksum, cuts } in &self.members {
            let packed = original.by_index_raw(*index)?;
            if packed.crc32() != *checksum {
                return Err(changed());
            }
            if cuts.is_empty() {
                copy.raw_copy_file(packed)?;
                continue;
            }
            copy.start_file(packed.name()?, options)?;
            drop(packed);
            let text = text_of_member(original.by_index(*index)?).map_err(|_| changed())?;
            copy.write_all(&without_ranges(text.into_bytes(), cuts.iter().cloned()))?;
        }
        Ok(copy.finish()?.into_inner())
    }
}

fn changed() -> io::Error {
    io::Error::other("it has changed since it was read")
}
