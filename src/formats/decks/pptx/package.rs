//! A PowerPoint file as a package: a zip archive of parts, which relationships tie together.

use std::{
    fs::File,
    io::{BufRead, BufReader, Read},
    ops::Range,
};

use foldhash::HashMap;
use percent_encoding::percent_decode_str;
use zip::{ZipArchive, read::ZipFile};

use super::xml::XmlElement;
use crate::{
    base::path::SourcePath,
    formats::decks::fault::{Fault, Limit, MAX_UNPACKED_BYTES},
};

/// The container of Office's older formats, in which it also wraps a file with a password.
pub const COMPOUND_FILE: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];

pub struct Package {
    pub zip: ZipArchive<BufReader<File>>,
    /// The index of each member of the archive, under its part's name.
    members: HashMap<SourcePath, usize>,
    bytes_left: u64,
}

/// A link from one part to another, or to an address.
pub struct Relationship {
    pub id: String,
    /// The end of its type's address, such as `image`.
    pub kind: String,
    /// The target as it is written.
    pub address: String,
    /// `None` if it leads out of the package.
    pub target: Option<SourcePath>,
    /// Where it stands in its `.rels` part.
    pub range: Range<usize>,
}

impl Package {
    pub fn open(mut file: BufReader<File>) -> Result<Self, Fault> {
        if file.fill_buf()?.starts_with(&COMPOUND_FILE) {
            return Err(Fault::Encrypted);
        }
        let zip = ZipArchive::new(file).or(Err(Fault::Damaged))?;
        let mut members = HashMap::default();
        for index in 0..zip.len() {
            let name = zip.name_for_index(index).and_then(Result::ok).ok_or(Fault::Damaged)?;
            if !name.ends_with('/') {
                members.insert(part_name(&name), index);
            }
        }
        Ok(Self { zip, members, bytes_left: MAX_UNPACKED_BYTES })
    }

    pub fn part_count(&self) -> usize {
        self.members.len()
    }

    pub fn index_of(&self, part: &SourcePath) -> Option<usize> {
        self.members.get(part).copied()
    }

    /// The part's XML. It must be in UTF-8, as all programs write it.
    pub fn xml(&mut self, part: &SourcePath) -> Result<XmlElement, Fault> {
        let index = self.index_of(part).ok_or(Fault::Damaged)?;
        let member = self.zip.by_index(index).or(Err(Fault::Damaged))?;
        self.bytes_left = self
            .bytes_left
            .checked_sub(member.size())
            .ok_or(Fault::Past(Limit::Unpacked))?;
        XmlElement::parse(&text_of_member(member)?).ok_or(Fault::Damaged)
    }

    /// Those that start from a part. The package's own start from the empty path.
    pub fn relationships(&mut self, part: &SourcePath) -> Result<Vec<Relationship>, Fault> {
        let list = relationships_part(part);
        if self.index_of(&list).is_none() {
            return Ok(Vec::new());
        }
        let (list, folder) = (self.xml(&list)?, part.parent());
        list.children
            .iter()
            .map(|entry| Relationship::new(entry, &folder).ok_or(Fault::Damaged))
            .collect()
    }

    /// A member's bytes. The worker's limit on memory bounds them.
    pub fn member(&mut self, index: usize) -> Option<Vec<u8>> {
        self.start_of(index, u64::MAX)
    }

    pub fn start_of(&mut self, index: usize, most: u64) -> Option<Vec<u8>> {
        let (member, mut bytes) = (self.zip.by_index(index).ok()?, Vec::new());
        // The stated size may be false.
        let most = most.min(member.size() + 1);
        member.take(most).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    pub fn checksum(&mut self, part: &SourcePath) -> u64 {
        let member = self
            .index_of(part)
            .and_then(|index| self.zip.by_index_raw(index).ok());
        member.map_or(0, |member| member.crc32().into())
    }
}

impl Relationship {
    fn new(entry: &XmlElement, folder: &SourcePath) -> Option<Self> {
        let address = entry.attribute("Target").unwrap_or_default();
        let start = if address.starts_with('/') { &SourcePath::default() } else { folder };
        let is_external = entry.attribute("TargetMode") == Some("External");
        Some(Self {
            id: entry.attribute("Id")?.to_owned(),
            kind: entry.attribute("Type")?.rsplit('/').next()?.to_owned(),
            address: address.to_owned(),
            target: start
                .join(address)
                .filter(|_| !is_external)
                .map(|it| part_name(it.as_str())),
            range: entry.range.clone(),
        })
    }
}

/// Names of parts are equal whatever their letter case and percent-encoding.
pub fn part_name(written: &str) -> SourcePath {
    let name = percent_decode_str(written.trim_start_matches('/')).decode_utf8_lossy();
    SourcePath::new(&name.to_ascii_lowercase())
}

/// The part that lists the relationships of another.
pub fn relationships_part(part: &SourcePath) -> SourcePath {
    part.parent()
        .join(&format!("_rels/{}.rels", part.name()))
        .unwrap_or_default()
}

/// Without a byte order mark. The ranges of elements count in this text.
pub fn text_of_member(member: ZipFile<'_, BufReader<File>>) -> Result<String, Fault> {
    // The stated size may be false.
    let (size, mut text) = (member.size(), String::new());
    member
        .take(size + 1)
        .read_to_string(&mut text)
        .or(Err(Fault::Damaged))?;
    if text.starts_with('\u{feff}') {
        text = text.trim_start_matches('\u{feff}').to_owned();
    }
    Ok(text)
}
