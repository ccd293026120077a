//! PowerPoint files: the text and pictures of their shown slides, and a copy that holds nothing else.

mod copy;
mod cuts;
mod links;
mod package;
mod pictures;
mod private;
mod shapes;
mod text;
mod visibility;
mod xml;

use std::{
    fs::File,
    hash::{BuildHasher, Hash, Hasher},
    io::BufReader,
};

pub use copy::CleanCopy;
use foldhash::HashMap;
use hayro::kurbo::Size;
pub use package::{COMPOUND_FILE, Package};
use package::{Relationship, part_name};
pub use private::plan_copy;
use shapes::{Related, SlideReader};
use xml::XmlElement;

use super::{
    deck::{Deck, Medium},
    fault::{Fault, Limit, MAX_PAGES},
    slides::{RawDeck, RawSlide},
};
use crate::base::path::SourcePath;

const PRESENTATION: &str = "ppt/presentation.xml";
const CORE_PROPERTIES: &str = "docprops/core.xml";

/// The main part of a package.
struct Presentation {
    xml: XmlElement,
    /// The id and the part of each slide, hidden ones too, in order.
    slides: Vec<(String, SourcePath)>,
    slide_size: Option<Size>,
}

/// Opens only the parts that shown slides lead to, so speaker notes and comments are never read.
pub fn read(file: BufReader<File>) -> Result<Deck, Fault> {
    let mut package = Package::open(file)?;
    let presentation = Presentation::read(&mut package)?;
    if presentation.slides.len() > MAX_PAGES {
        return Err(Fault::Past(Limit::Pages));
    }
    let mut fingerprint = foldhash::quality::FixedState::default().build_hasher();
    let (mut pages, mut known_pictures) = (Vec::<RawSlide>::new(), HashMap::default());
    let mut is_cover_whole = false;
    // A hidden slide keeps its number, as it does in PowerPoint.
    for ((_, path), number) in presentation.slides.iter().zip(1..) {
        let slide = package.xml(path)?;
        if is_hidden(&slide) {
            continue;
        }
        is_cover_whole |=
            number == 1 && visibility::hidden_shapes(&slide, presentation.slide_size).is_empty();
        let (mut related, mut checksum) = (Related::default(), package.checksum(path));
        for Relationship { id, kind, address, target, .. } in package.relationships(path)? {
            let Some(target) = target else {
                related.links.add(id, address);
                continue;
            };
            if matches!(kind.as_str(), "image" | "chart" | "diagramData") {
                checksum += package.checksum(&target);
            }
            if kind == "diagramData" {
                related.diagrams.insert(id, package.xml(&target)?);
            } else if kind == "image" {
                let picture = known_pictures
                    .entry(target)
                    .or_insert_with_key(|part| pictures::read(&mut package, part));
                related.pictures.extend(picture.clone().map(|picture| (id, picture)));
            }
        }
        checksum.hash(&mut fingerprint);
        let page = SlideReader::read(&slide, number, presentation.slide_size, &related);
        let erases = pages
            .last()
            .is_some_and(|last| !pictures::digests(last).is_subset(&pictures::digests(&page)));
        pages.push(RawSlide { erases, ..page });
    }
    pictures::drop_decoration(&mut pages);
    let properties = package.xml(&part_name(CORE_PROPERTIES)).ok();
    let stated_title =
        properties.and_then(|properties| Some(properties.child("title")?.text.clone()));
    // PowerPoint fills that in from the first slide, even from what is hidden there.
    let stated_title = stated_title.filter(|_| is_cover_whole);
    RawDeck {
        stated_title,
        medium: Medium::Slides,
        is_cropped: false,
        pages,
        fingerprint: fingerprint.finish(),
    }
    .into_deck()
}

impl Presentation {
    fn read(package: &mut Package) -> Result<Self, Fault> {
        let path = part_name(PRESENTATION);
        let xml = package.xml(&path)?;
        let links = package.relationships(&path)?.into_iter();
        let parts: HashMap<_, _> = links.filter_map(|it| Some((it.id, it.target?))).collect();
        let mut slides = Vec::new();
        for entry in xml.child("sldIdLst").map_or(&[][..], |list| &list.children) {
            let part = entry.prefixed_attribute("id").and_then(|id| parts.get(id));
            let id = entry.attribute("id").unwrap_or_default();
            slides.push((id.to_owned(), part.ok_or(Fault::Damaged)?.clone()));
        }
        let slide_size = xml
            .child("sldSz")
            .and_then(|size| Some(Size::new(size.number("cx")?, size.number("cy")?)));
        Ok(Self { xml, slides, slide_size })
    }
}

fn is_hidden(slide: &XmlElement) -> bool {
    slide.flag("show") == Some(false)
}
