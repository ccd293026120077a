//! The hidden slides, and the elements of other parts that show them or refer to them.

use foldhash::HashSet;
use hayro::kurbo::Size;

use crate::{
    base::path::SourcePath,
    formats::decks::{
        fault::Fault,
        pptx::{
            Presentation,
            cuts::Cuts,
            is_hidden,
            package::Package,
            visibility::{hidden_shapes, is_shape, shape_ids},
            xml::XmlElement,
        },
    },
};

const CUSTOM_SHOW_ACTION: &str = "ppaction://customshow?id=";

#[derive(Default)]
pub struct HiddenSlides {
    /// The parts of the other slides.
    shown: HashSet<SourcePath>,
    ids: HashSet<String>,
    /// The ids of the sections whose first slide is hidden.
    sections: HashSet<String>,
    /// The ids of the custom shows that have only hidden slides.
    custom_shows: HashSet<String>,
}

impl HiddenSlides {
    pub fn find(presentation: &Presentation, package: &mut Package) -> Result<Self, Fault> {
        let mut hidden = Self::default();
        for (id, part) in &presentation.slides {
            if is_hidden(&package.xml(part)?) {
                hidden.ids.insert(id.clone());
            } else {
                hidden.shown.insert(part.clone());
            }
        }
        let xml = &presentation.xml;
        for section in xml.all("section") {
            if section
                .first("sldId")
                .is_some_and(|first| names(first, "id", &hidden.ids))
            {
                hidden.sections.extend(section.attribute("id").map(str::to_owned));
            }
        }
        // A custom show names its slides by their relationships.
        let entries = xml.all("sldId").into_iter().filter(|it| names(it, "id", &hidden.ids));
        let links: HashSet<&str> = entries.flat_map(XmlElement::prefixed_values).collect();
        for show in xml.all("custShow") {
            let mut slides = show.walk().flat_map(XmlElement::prefixed_values).peekable();
            if slides.peek().is_some() && slides.all(|link| links.contains(link)) {
                hidden.custom_shows.extend(show.attribute("id").map(str::to_owned));
            }
        }
        Ok(hidden)
    }

    pub fn any(&self) -> bool {
        !self.ids.is_empty()
    }

    pub fn shows(&self, slide: &SourcePath) -> bool {
        self.shown.contains(slide)
    }

    /// All that must go from a part which loses the relationships with the `dropped` ids.
    pub fn cuts_in(&self, xml: &XmlElement, dropped: &HashSet<String>, size: Option<Size>) -> Cuts {
        let mut cuts = Cuts::default();
        if xml.name == "sld" {
            self.cut_shapes(xml, size, &mut cuts);
        }
        cuts.add_where(xml, |element| {
            element.prefixed_values().any(|id| dropped.contains(id)) || self.is_named_by(element)
        });
        // Add-ins for e-learning copy titles and notes into the tags of slides and presentations.
        if let Some(tags) = xml.child("cSld").unwrap_or(xml).child("custDataLst") {
            cuts.add(tags);
        }
        for section in xml.all("section") {
            if section.child("sldIdLst").is_some_and(|slides| cuts.empties(slides)) {
                cuts.add(section);
            }
        }
        for list in ["custShowLst", "sectionLst", "ext"] {
            cuts.add_emptied(xml, list);
        }
        cuts
    }

    fn is_named_by(&self, element: &XmlElement) -> bool {
        match element.name.as_str() {
            "sldId" => names(element, "id", &self.ids),
            "custShow" => names(element, "id", &self.custom_shows),
            // A range of slides to present goes by their numbers, which change.
            "sldRg" => self.any(),
            _ => element
                .attribute("action")
                .and_then(|action| action.strip_prefix(CUSTOM_SHOW_ACTION)?.split('&').next())
                .is_some_and(|id| self.custom_shows.contains(id)),
        }
    }

    fn cut_shapes(&self, slide: &XmlElement, size: Option<Size>, cuts: &mut Cuts) {
        for shape in hidden_shapes(slide, size) {
            cuts.add(shape);
        }
        cuts.add_where(slide, |shape| self.is_zoom_to_hidden(shape));
        if cuts.is_empty() {
            return;
        }
        let mut ids: HashSet<String> = shape_ids(slide).map(str::to_owned).collect();
        for shape in cuts.rest(slide).filter(|element| element.name == "cNvPr") {
            ids.remove(shape.attribute("id").unwrap_or_default());
        }
        cuts.add_where(slide, |end| {
            matches!(end.name.as_str(), "stCxn" | "endCxn") && names(end, "id", &ids)
        });
        // An animation must not name a missing shape, and its steps depend on each other.
        for timing in slide.children.iter().filter(|child| child.name != "cSld") {
            if timing.walk().any(|step| names(step, "spid", &ids)) {
                cuts.add(timing);
            }
        }
    }

    /// A zoom is a link that shows a picture of its slide.
    fn is_zoom_to_hidden(&self, shape: &XmlElement) -> bool {
        is_shape(shape)
            && shape.name != "grpSp"
            && shape.walk().any(|zoom| match zoom.name.as_str() {
                "sldZmObj" => names(zoom, "sldId", &self.ids),
                "sectionZmObj" | "summaryZmObj" => names(zoom, "sectionId", &self.sections),
                _ => false,
            })
    }
}

/// Whether this attribute of the element is one of the ids.
fn names(element: &XmlElement, attribute: &str, ids: &HashSet<String>) -> bool {
    element.attribute(attribute).is_some_and(|id| ids.contains(id))
}
