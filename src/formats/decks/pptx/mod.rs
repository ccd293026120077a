//! The reader of PowerPoint files, which are zip archives of XML parts.
//!
//! It opens only the parts that shown slides lead to, so speaker notes and comments are never read.

mod shapes;
mod xml;

use std::{
    fs::File,
    hash::{BuildHasher, Hash, Hasher},
    io::{BufRead, BufReader, Read},
};

use foldhash::HashMap;
use shapes::SlideReader;
use xml::XmlElement;
use zip::ZipArchive;

use super::{
    deck::{Deck, Medium},
    fault::{Fault, Limit, MAX_PAGES, MAX_UNPACKED_BYTES},
    slides::RawDeck,
};
use crate::base::path::SourcePath;

/// Office wraps a file with a password in its older container.
const COMPOUND_FILE: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];
const PRESENTATION: &str = "ppt/presentation.xml";

struct Package {
    zip: ZipArchive<BufReader<File>>,
    bytes_left: u64,
}

/// A link from one part to another.
struct Relationship {
    /// The end of its type's address, such as `image`.
    kind: String,
    target: SourcePath,
}

pub fn read(mut file: BufReader<File>) -> Result<Deck, Fault> {
    if file.fill_buf()?.starts_with(&COMPOUND_FILE) {
        return Err(Fault::Encrypted);
    }
    let mut package = Package {
        zip: ZipArchive::new(file).or(Err(Fault::Damaged))?,
        bytes_left: MAX_UNPACKED_BYTES,
    };
    let presentation = package.part(PRESENTATION)?;
    let parts = package.relations(&SourcePath::new(PRESENTATION))?;
    let listed = presentation.child("sldIdLst").map_or(&[][..], |list| &list.children);
    if listed.len() > MAX_PAGES {
        return Err(Fault::Past(Limit::Pages));
    }
    let size = presentation
        .child("sldSz")
        .and_then(|size| size.number("cx").zip(size.number("cy")));
    let mut fingerprint = foldhash::quality::FixedState::default().build_hasher();
    let mut pages = Vec::new();
    // A hidden slide keeps its number, as it does in PowerPoint.
    for (entry, number) in listed.iter().zip(1..) {
        let path = &entry
            .prefixed_attribute("id")
            .and_then(|id| parts.get(id))
            .ok_or(Fault::Damaged)?
            .target;
        let slide = package.part(path.as_str())?;
        if slide.flag("show") == Some(false) {
            continue;
        }
        let mut diagrams = HashMap::default();
        let mut checksum = package.checksum(path);
        for (id, Relationship { kind, target }) in package.relations(path)? {
            if matches!(kind.as_str(), "image" | "chart" | "diagramData") {
                checksum += package.checksum(&target);
            }
            if kind == "diagramData" {
                diagrams.insert(id, package.part(target.as_str())?);
            }
        }
        checksum.hash(&mut fingerprint);
        pages.push(SlideReader::new(size, &diagrams).read(&slide, number));
    }
    let properties = package.part("docProps/core.xml").ok();
    let stated_title =
        properties.and_then(|properties| Some(properties.child("title")?.text.clone()));
    // PowerPoint fills that in from the first slide, even from one that is hidden.
    let stated_title = stated_title.filter(|_| pages.first().is_some_and(|page| page.number == 1));
    RawDeck {
        stated_title,
        medium: Medium::Slides,
        is_cropped: false,
        pages,
        fingerprint: fingerprint.finish(),
    }
    .into_deck()
}

impl Package {
    fn part(&mut self, name: &str) -> Result<XmlElement, Fault> {
        let part = self.zip.by_name(name).or(Err(Fault::Damaged))?;
        let size = part.size();
        self.bytes_left = self
            .bytes_left
            .checked_sub(size)
            .ok_or(Fault::Past(Limit::Unpacked))?;
        // The stated size may be false.
        let mut bytes = Vec::new();
        part.take(size + 1).read_to_end(&mut bytes).or(Err(Fault::Damaged))?;
        XmlElement::parse(&encoding_rs::UTF_8.decode(&bytes).0).ok_or(Fault::Damaged)
    }

    /// By their ids.
    fn relations(&mut self, part: &SourcePath) -> Result<HashMap<String, Relationship>, Fault> {
        let folder = part.parent();
        let name = format!("{folder}/_rels/{}.rels", part.name());
        if self.zip.index_for_name(&name).is_none() {
            return Ok(HashMap::default());
        }
        let relation = |element: &XmlElement| {
            let target = element.attribute("Target")?;
            let target = if target.starts_with('/') {
                SourcePath::default().join(target)
            } else {
                folder.join(target)
            };
            let kind = element
                .attribute("Type")
                .and_then(|address| address.rsplit('/').next())
                .unwrap_or_default();
            Some((
                element.attribute("Id")?.to_owned(),
                Relationship { kind: kind.to_owned(), target: target? },
            ))
        };
        Ok(self.part(&name)?.children.iter().filter_map(relation).collect())
    }

    fn checksum(&mut self, part: &SourcePath) -> u64 {
        self.zip.by_name(part.as_str()).map_or(0, |part| part.crc32().into())
    }
}
