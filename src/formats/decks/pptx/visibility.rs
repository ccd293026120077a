//! Which shapes of a slide its audience sees. The page and the download both go by this.

use foldhash::HashSet;
use hayro::kurbo::{Affine, Rect, Size};

use super::xml::XmlElement;

/// Angles are written in 60,000ths of a degree.
const UNITS_PER_DEGREE: f64 = 60_000.0;

const SHAPES: [&str; 7] =
    ["sp", "pic", "grpSp", "graphicFrame", "cxnSp", "contentPart", "AlternateContent"];

/// The shapes that are marked as hidden or parked beside the slide, less those inside another such.
pub fn hidden_shapes(slide: &XmlElement, size: Option<Size>) -> Vec<&XmlElement> {
    let mut hidden = Vec::new();
    if let Some(shapes) = slide.first("spTree") {
        let stage = SlideArea { size, animated: animated_ids(slide) };
        stage.collect_hidden(shapes, Affine::IDENTITY, &mut hidden);
    }
    hidden
}

/// The ids by which the rest of the slide refers to a shape and to those inside it.
pub fn shape_ids(shape: &XmlElement) -> impl Iterator<Item = &str> {
    shape
        .walk()
        .filter(|it| it.name == "cNvPr")
        .filter_map(|it| it.attribute("id"))
}

pub fn is_shape(element: &XmlElement) -> bool {
    SHAPES.contains(&element.name.as_str())
}

/// A shape's rectangle before it is turned, in the coordinates of its group.
pub fn frame_of(shape: &XmlElement) -> Option<Rect> {
    rectangle(placement_of(shape)?, "off", "ext")
}

struct SlideArea<'a> {
    size: Option<Size>,
    animated: HashSet<&'a str>,
}

impl SlideArea<'_> {
    /// `to_slide` leads from the group's coordinates to the slide's.
    fn collect_hidden<'a>(
        &self,
        group: &'a XmlElement,
        to_slide: Affine,
        hidden: &mut Vec<&'a XmlElement>,
    ) {
        for shape in group.children.iter().filter(|child| is_shape(child)) {
            if self.is_hidden(shape, to_slide) {
                hidden.push(shape);
            } else if shape.name == "grpSp" {
                self.collect_hidden(
                    shape,
                    to_slide * from_group(shape).unwrap_or_default(),
                    hidden,
                );
            } else if shape.name == "AlternateContent" {
                for branch in &shape.children {
                    self.collect_hidden(branch, to_slide, hidden);
                }
            }
        }
    }

    fn is_hidden(&self, shape: &XmlElement, to_slide: Affine) -> bool {
        if shape.name == "AlternateContent" {
            // The other branches are pictures of the first, for older programs.
            let first = shape.children.first().map_or(&[][..], |branch| &branch.children);
            return !first.is_empty() && first.iter().all(|it| self.is_hidden(it, to_slide));
        }
        shape.first("cNvPr").and_then(|own| own.flag("hidden")) == Some(true)
            || self.is_beside_slide(shape, to_slide) == Some(true)
                && !shape_ids(shape).any(|id| self.animated.contains(id))
    }

    /// `None` if its place is not stated.
    fn is_beside_slide(&self, shape: &XmlElement, to_slide: Affine) -> Option<bool> {
        let (frame, size) = (frame_of(shape)?, self.size?);
        let bounds = (to_slide * turn(placement_of(shape)?, frame)).transform_rect_bbox(frame);
        Some(
            bounds.x0 > size.width || bounds.y0 > size.height || bounds.x1 < 0.0 || bounds.y1 < 0.0,
        )
    }
}

/// The shapes that take part in the show from beside the slide: they move along a path, or sound.
fn animated_ids(slide: &XmlElement) -> HashSet<&str> {
    let effects = slide
        .walk()
        .filter(|it| matches!(it.name.as_str(), "animMotion" | "audio"));
    effects
        .filter_map(|effect| effect.first("spTgt")?.attribute("spid"))
        .collect()
}

fn placement_of(shape: &XmlElement) -> Option<&XmlElement> {
    let properties = shape.child("spPr").or_else(|| shape.child("grpSpPr"));
    properties.unwrap_or(shape).child("xfrm")
}

/// Leads from the coordinates of a group's members to those of the group itself.
pub fn from_group(group: &XmlElement) -> Option<Affine> {
    let (placement, outer) = (placement_of(group)?, frame_of(group)?);
    let inner = rectangle(placement, "chOff", "chExt").unwrap_or(outer);
    let scale = Affine::scale_non_uniform(
        ratio(outer.width(), inner.width()),
        ratio(outer.height(), inner.height()),
    );
    let stretch = Affine::translate(outer.origin().to_vec2())
        * scale
        * Affine::translate(-inner.origin().to_vec2());
    Some(turn(placement, outer) * stretch)
}

/// A group of lines may have no width or no height.
fn ratio(outer: f64, inner: f64) -> f64 {
    if inner == 0.0 { 1.0 } else { outer / inner }
}

/// The flips and the rotation of a shape about its centre.
fn turn(placement: &XmlElement, frame: Rect) -> Affine {
    let [across, down] =
        ["flipH", "flipV"].map(|flip| if placement.flag(flip) == Some(true) { -1.0 } else { 1.0 });
    let degrees = placement.number("rot").unwrap_or_default() / UNITS_PER_DEGREE;
    let centre = frame.center().to_vec2();
    Affine::translate(centre)
        * Affine::rotate(degrees.to_radians())
        * Affine::scale_non_uniform(across, down)
        * Affine::translate(-centre)
}

fn rectangle(placement: &XmlElement, offset: &str, extent: &str) -> Option<Rect> {
    let (offset, extent) = (placement.child(offset)?, placement.child(extent)?);
    Some(Rect::from_origin_size(
        (offset.number("x")?, offset.number("y")?),
        (extent.number("cx")?, extent.number("cy")?),
    ))
}
