//! Plans a copy of a PowerPoint file that holds only what an audience sees.
//!
//! It follows the relationships from the package's root, except those that lead to something
//! private or that only a removed element used. A part that is not reached is left out.

mod hidden;

use std::{collections::BTreeMap, fs::File, io::BufReader, ops::Range};

use foldhash::{HashMap, HashSet};
use hidden::HiddenSlides;

use super::{
    CORE_PROPERTIES, PRESENTATION, Presentation,
    copy::CleanCopy,
    cuts::Cuts,
    package::{Package, Relationship, part_name, relationships_part},
    text::text_of,
    xml::XmlElement,
};
use crate::{
    base::{file::find_secrets, path::SourcePath},
    formats::decks::{DeckFormat, fault::Fault},
};

const CONTENT_TYPES: &str = "[content_types].xml";
const APP_PROPERTIES: &str = "docprops/app.xml";

/// The relationships to notes, comments and their authors, and to the record of edits. Google
/// Slides keeps its own copy of the comments in `presentationmetadata`.
const PRIVATE_KINDS: [&str; 8] = [
    "notesSlide",
    "comments",
    "commentAuthors",
    "authors",
    "documenttasks",
    "changesInfo",
    "revisionInfo",
    "presentationmetadata",
];

/// The properties that list or count what the file held, such as the title of each slide.
const INVENTORY: [&str; 6] =
    ["TitlesOfParts", "HeadingPairs", "HLinks", "Slides", "HiddenSlides", "Notes"];

/// `None` if the file holds nothing private.
pub fn plan_copy(file: BufReader<File>) -> Result<Option<CleanCopy>, Fault> {
    let mut package = Package::open(file)?;
    let presentation = Presentation::read(&mut package)?;
    let hidden = HiddenSlides::find(&presentation, &mut package)?;
    let mut planner = Planner {
        package,
        presentation,
        hidden,
        kept: BTreeMap::new(),
        cut_objects: HashMap::default(),
        cover: None,
    };
    planner.follow_relationships()?;
    planner.keep(&part_name(CONTENT_TYPES), Vec::new());
    if planner.keeps_all() {
        return Ok(None);
    }
    planner.clean_inventories()?;
    CleanCopy::new(&mut planner.package.zip, planner.kept).map(Some)
}

struct Planner {
    package: Package,
    presentation: Presentation,
    hidden: HiddenSlides,
    /// What is cut out of each member that stays, under its index.
    kept: BTreeMap<usize, Vec<Range<usize>>>,
    /// The ids of the embedded objects that are cut, under the VML part that has their pictures.
    cut_objects: HashMap<SourcePath, HashSet<String>>,
    /// The shown text of the first slide, if that slide stays.
    cover: Option<Cover>,
}

struct Cover {
    text: String,
    is_whole: bool,
}

impl Planner {
    fn follow_relationships(&mut self) -> Result<(), Fault> {
        let mut waiting = vec![SourcePath::default(), part_name(PRESENTATION)];
        let mut seen: HashSet<SourcePath> = waiting.iter().cloned().collect();
        while let Some(part) = waiting.pop() {
            for target in self.clean(&part)?.into_iter().filter_map(|link| link.target) {
                if self.package.index_of(&target).is_some() && seen.insert(target.clone()) {
                    waiting.push(target);
                }
            }
        }
        Ok(())
    }

    /// Keeps a part less what is private in it, and gives the relationships that it still has.
    fn clean(&mut self, part: &SourcePath) -> Result<Vec<Relationship>, Fault> {
        let links = self.package.relationships(part)?;
        let private = links.iter().filter(|link| self.is_private(link));
        let mut dropped: HashSet<String> = private.map(|link| link.id.clone()).collect();
        let mut cuts = Cuts::default();
        let may_name_slides = part.as_str().starts_with("ppt/pres") && part.has_extension(&["xml"]);
        if let Some(objects) = self.cut_objects.get(part) {
            let xml = self.package.xml(part)?;
            cuts.add_where(&xml, |shape| {
                let id = shape.prefixed_attribute("spid").or_else(|| shape.attribute("id"));
                id.is_some_and(|id| objects.contains(id))
            });
            dropped.extend(unused_ids(&xml, &cuts));
        } else if self.hidden.shows(part)
            || may_name_slides
            || (!dropped.is_empty() && part.has_extension(&["xml"]))
        {
            let xml = self.package.xml(part)?;
            cuts = self.hidden.cuts_in(&xml, &dropped, self.presentation.slide_size);
            dropped.extend(unused_ids(&xml, &cuts));
            self.drop_diagram_drawings(&links, &mut dropped)?;
            self.note_cut_objects(&xml, &cuts, &links);
            self.read_text(part, &xml, &cuts)?;
        }
        let (gone, left): (Vec<_>, Vec<_>) =
            links.into_iter().partition(|link| dropped.contains(&link.id));
        left.iter().try_for_each(check_link)?;
        self.keep(part, cuts.into_ranges());
        self.keep(&relationships_part(part), gone.into_iter().map(|link| link.range).collect());
        Ok(left)
    }

    fn is_private(&self, link: &Relationship) -> bool {
        match link.kind.as_str() {
            "slide" => link.target.as_ref().is_some_and(|slide| !self.hidden.shows(slide)),
            // It shows the slide that was first when the file was saved.
            "thumbnail" => self.hidden.any(),
            kind => PRIVATE_KINDS.contains(&kind),
        }
    }

    /// SmartArt has a drawing with all its text, which its data refers to and the slide does not.
    fn drop_diagram_drawings(
        &mut self,
        links: &[Relationship],
        dropped: &mut HashSet<String>,
    ) -> Result<(), Fault> {
        let mut drawn = HashSet::default();
        for link in links
            .iter()
            .filter(|it| it.kind == "diagramData" && !dropped.contains(&it.id))
        {
            let data = self.package.xml(link.target.as_ref().ok_or(Fault::Damaged)?)?;
            check_text(&shown_text(&data, &Cuts::default()))?;
            drawn.extend(
                data.first("dataModelExt")
                    .and_then(|it| it.attribute("relId"))
                    .map(str::to_owned),
            );
        }
        let unused = links
            .iter()
            .filter(|it| it.kind == "diagramDrawing" && !drawn.contains(&it.id));
        dropped.extend(unused.map(|link| link.id.clone()));
        Ok(())
    }

    fn note_cut_objects(&mut self, slide: &XmlElement, cuts: &Cuts, links: &[Relationship]) {
        let drawing = links.iter().find(|link| link.kind == "vmlDrawing");
        let Some(drawing) = drawing.and_then(|link| link.target.as_ref()) else { return };
        for object in slide.all("oleObj").into_iter().filter(|object| cuts.covers(object)) {
            let ids = self.cut_objects.entry(drawing.clone()).or_default();
            ids.extend(object.attribute("spid").map(str::to_owned));
        }
    }

    fn read_text(&mut self, part: &SourcePath, xml: &XmlElement, cuts: &Cuts) -> Result<(), Fault> {
        let text = shown_text(xml, cuts);
        check_text(&text)?;
        if self
            .presentation
            .slides
            .first()
            .is_some_and(|(_, first)| first == part)
        {
            let is_whole = text == shown_text(xml, &Cuts::default());
            self.cover = Some(Cover { text, is_whole });
        }
        Ok(())
    }

    /// Cleans the parts that tell what the file held.
    fn clean_inventories(&mut self) -> Result<(), Fault> {
        for part in [CONTENT_TYPES, APP_PROPERTIES, CORE_PROPERTIES].map(part_name) {
            if self.is_kept(&part) {
                let (xml, mut cuts) = (self.package.xml(&part)?, Cuts::default());
                cuts.add_where(&xml, |entry| self.is_outdated(entry));
                self.keep(&part, cuts.into_ranges());
            }
        }
        Ok(())
    }

    fn is_outdated(&self, entry: &XmlElement) -> bool {
        match entry.name.as_str() {
            "Override" => entry
                .attribute("PartName")
                .is_some_and(|it| !self.is_kept(&part_name(it))),
            // PowerPoint takes the title from the first slide.
            "title" => self
                .cover
                .as_ref()
                .is_none_or(|it| !it.is_whole && !it.text.contains(&entry.text)),
            name => INVENTORY.contains(&name),
        }
    }

    fn keep(&mut self, part: &SourcePath, cuts: Vec<Range<usize>>) {
        self.kept
            .extend(self.package.index_of(part).map(|index| (index, cuts)));
    }

    fn is_kept(&self, part: &SourcePath) -> bool {
        self.package
            .index_of(part)
            .is_some_and(|index| self.kept.contains_key(&index))
    }

    fn keeps_all(&self) -> bool {
        self.kept.len() == self.package.part_count() && self.kept.values().all(Vec::is_empty)
    }
}

/// The ids of the relationships that only cut elements use.
fn unused_ids(xml: &XmlElement, cuts: &Cuts) -> Vec<String> {
    let used: HashSet<&str> = cuts.rest(xml).flat_map(XmlElement::prefixed_values).collect();
    let all = xml.walk().flat_map(XmlElement::prefixed_values);
    all.filter(|id| !used.contains(id)).map(str::to_owned).collect()
}

fn shown_text(xml: &XmlElement, cuts: &Cuts) -> String {
    let paragraphs = cuts.rest(xml).filter(|element| element.name == "p");
    paragraphs.map(|paragraph| text_of(paragraph) + "\n").collect()
}

fn check_text(text: &str) -> Result<(), Fault> {
    if find_secrets(text.as_bytes()).is_empty() { Ok(()) } else { Err(Fault::Secret) }
}

fn check_link(link: &Relationship) -> Result<(), Fault> {
    match &link.target {
        Some(part) if DeckFormat::is_powerpoint(part) => Err(Fault::EmbeddedDeck),
        _ => check_text(&link.address),
    }
}
