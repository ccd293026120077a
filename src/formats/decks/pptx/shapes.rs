//! What one slide's shapes, pictures, tables and SmartArt show.

use foldhash::{HashMap, HashSet};
use hayro::kurbo::{Affine, Size};

use super::{
    links::Links,
    pictures,
    text::text_of,
    visibility::{frame_of, from_group, hidden_shapes},
    xml::XmlElement,
};
use crate::{
    base::text::single_spaced,
    formats::decks::{
        deck::{Block, BlockKind},
        picture::Picture,
        slides::{PlacedBlock, RawSlide},
    },
};

/// The height that is given to a shape whose place the slide does not state.
const MIDDLE: f64 = 0.5;

/// Fewer lines, arrows and boxes than this only adorn a slide.
const SHAPES_OF_A_DRAWING: usize = 3;

/// What a slide names by the ids of its relationships.
#[derive(Default)]
pub struct Related {
    /// The text of SmartArt stands in parts of its own.
    pub diagrams: HashMap<String, XmlElement>,
    pub pictures: HashMap<String, Picture>,
    pub links: Links,
}

pub struct SlideReader<'a> {
    /// The size of a slide, in the unit of its shapes.
    size: Option<Size>,
    /// Where each hidden shape starts in the slide's XML.
    hidden: HashSet<usize>,
    related: &'a Related,
    /// How many shapes are there for their outlines and not for their text.
    drawn_shapes: usize,
    page: RawSlide,
}

/// What the slide's layout means a shape for.
#[derive(Clone, Copy, PartialEq)]
enum PlaceholderKind {
    Title,
    /// Its paragraphs have bullets, unless they say otherwise.
    Body,
    Footer,
    Other,
}

impl<'a> SlideReader<'a> {
    pub fn read(
        slide: &XmlElement,
        number: usize,
        size: Option<Size>,
        related: &'a Related,
    ) -> RawSlide {
        let hidden = hidden_shapes(slide, size)
            .iter()
            .map(|shape| shape.range.start)
            .collect();
        let mut reader = Self { size, hidden, related, drawn_shapes: 0, page: RawSlide::default() };
        if let Some(shapes) = slide.first("spTree") {
            reader.group(shapes, None, Affine::IDENTITY);
        }
        reader.page.is_partial |= reader.drawn_shapes >= SHAPES_OF_A_DRAWING;
        // Some programs export each slide as one picture, which is its background.
        if let Some(background) = slide.first("bg")
            && reader.page.title.is_none()
            && reader.page.blocks.is_empty()
        {
            reader.picture(background, Affine::IDENTITY);
        }
        let title = reader
            .page
            .title
            .take()
            .or_else(|| reader.take_topmost_line(number == 1));
        RawSlide { number, title, ..reader.page }
    }

    /// Shapes in a group have coordinates of their own, so they take its height.
    fn group(&mut self, group: &XmlElement, height: Option<f64>, to_slide: Affine) {
        for shape in &group.children {
            if self.hidden.contains(&shape.range.start) {
                continue;
            }
            match shape.name.as_str() {
                "grpSp" => self.group(
                    shape,
                    Some(MIDDLE),
                    to_slide * from_group(shape).unwrap_or_default(),
                ),
                // Its first choice has formulas as text, and the fallback a picture of the same.
                "AlternateContent" if let Some(choice) = shape.children.first() => {
                    self.group(choice, height, to_slide)
                }
                _ => self.member(shape, height.or(self.height_of(shape)), to_slide),
            }
        }
    }

    fn member(&mut self, shape: &XmlElement, height: Option<f64>, to_slide: Affine) {
        let (height, first_block) = (height.unwrap_or(MIDDLE), self.page.blocks.len());
        self.drawn_shapes += usize::from(is_drawn(shape));
        match shape.name.as_str() {
            "sp" => self.shape(shape, height),
            "graphicFrame" => self.frame(shape),
            _ => {}
        }
        self.picture(shape, to_slide);
        // A link on a picture, a title or a whole shape has no words to stand on.
        let blocks = self.page.blocks[first_block..].iter();
        let mut placed: HashSet<String> = blocks
            .flat_map(|it| &it.block.links)
            .map(|(_, address)| address.clone())
            .collect();
        for address in self.related.links.all_in(shape) {
            if placed.insert(address.clone()) {
                let mut block = Block::new(BlockKind::Paragraph, address.clone());
                block.links.push((0..address.len(), address.clone()));
                self.page.blocks.push(PlacedBlock { block, height });
            }
        }
    }

    fn picture(&mut self, shape: &XmlElement, to_slide: Affine) {
        let Some(fill) = shape.first("blipFill") else { return };
        let id = fill.child("blip").and_then(|blip| blip.prefixed_attribute("embed"));
        let picture = id.and_then(|id| self.related.pictures.get(id));
        self.page.is_partial |= picture.is_none() || shape.first("videoFile").is_some();
        let width = frame_of(shape)
            .zip(self.size)
            .map(|(frame, slide)| to_slide.transform_rect_bbox(frame).width() / slide.width);
        let placing = Some(pictures::placing(shape, fill, width.unwrap_or(1.0)));
        self.page
            .pictures
            .extend(picture.map(|it| Picture { placing, ..it.clone() }));
    }

    fn height_of(&self, shape: &XmlElement) -> Option<f64> {
        Some(frame_of(shape)?.center().y / self.size?.height)
    }

    fn shape(&mut self, shape: &XmlElement, height: f64) {
        let Some(body) = shape.child("txBody") else { return };
        let purpose = match shape.first("ph").map(|placeholder| placeholder.attribute("type")) {
            Some(Some("title" | "ctrTitle")) => PlaceholderKind::Title,
            Some(None | Some("body" | "obj")) => PlaceholderKind::Body,
            Some(Some("ftr" | "hdr" | "dt" | "sldNum")) => PlaceholderKind::Footer,
            _ => PlaceholderKind::Other,
        };
        match purpose {
            PlaceholderKind::Footer => {}
            PlaceholderKind::Title if self.page.title.is_none() => {
                self.page.title = Some(one_line(body)).filter(|title| !title.is_empty());
            }
            _ => self.paragraphs(body, purpose, height),
        }
    }

    fn paragraphs(&mut self, body: &XmlElement, purpose: PlaceholderKind, height: f64) {
        let mut blocks: Vec<Block> = Vec::new();
        for paragraph in body.all("p") {
            let text = text_of(paragraph);
            if text.trim().is_empty() {
                continue;
            }
            let has = |name| {
                paragraph
                    .child("pPr")
                    .is_some_and(|style| style.child(name).is_some())
            };
            let has_bullet = has("buChar")
                || has("buAutoNum")
                || (purpose == PlaceholderKind::Body && !has("buNone"));
            match blocks.last_mut() {
                Some(code) if code.kind == BlockKind::Code && is_code(paragraph) => {
                    code.text += &format!("\n{}", text.trim_end())
                }
                _ if is_code(paragraph) => {
                    blocks.push(Block::new(BlockKind::Code, text.trim_end().to_owned()))
                }
                _ => {
                    let kind = if has_bullet { BlockKind::Item } else { BlockKind::Paragraph };
                    let level = paragraph.child("pPr").and_then(|style| style.number("lvl"));
                    let block = self.linked(kind, single_spaced(&text), paragraph);
                    blocks.push(Block { depth: level.unwrap_or(0.0) as usize, ..block });
                }
            }
        }
        self.page
            .blocks
            .extend(blocks.into_iter().map(|block| PlacedBlock { block, height }));
    }

    fn linked(&self, kind: BlockKind, text: String, element: &XmlElement) -> Block {
        Block { links: self.related.links.within(element, &text), ..Block::new(kind, text) }
    }

    /// A table, a chart, SmartArt or another program's object.
    fn frame(&mut self, frame: &XmlElement) {
        self.page.is_partial |= frame.first("tr").is_none();
        for row in frame.all("tr") {
            let cells = Vec::from_iter(row.all("tc").into_iter().map(one_line));
            if let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) {
                // A dash keeps the cells after an empty one in their columns.
                let cells = Vec::from_iter(
                    cells[..=last].iter().map(|it| if it.is_empty() { "–" } else { it }),
                );
                let block = self.linked(BlockKind::Labels, cells.join(Block::LABEL_SEPARATOR), row);
                self.page.blocks.push(PlacedBlock { block, height: MIDDLE });
            }
        }
        if let Some(diagram) = frame
            .first("relIds")
            .and_then(|ids| self.related.diagrams.get(ids.prefixed_attribute("dm")?))
        {
            self.paragraphs(diagram, PlaceholderKind::Other, MIDDLE);
        }
    }

    /// Many authors type their titles into plain text boxes.
    fn take_topmost_line(&mut self, is_cover: bool) -> Option<String> {
        let may_be_title = |placed: &PlacedBlock| {
            let is_heading = placed.height < 0.2 && placed.block.kind == BlockKind::Paragraph;
            (is_cover || is_heading)
                && placed.block.text.len() < 100
                && placed.block.links.is_empty()
        };
        let fit = self
            .page
            .blocks
            .iter()
            .enumerate()
            .filter(|(_, placed)| may_be_title(placed));
        let (index, _) = fit.min_by(|(_, a), (_, b)| a.height.total_cmp(&b.height))?;
        Some(self.page.blocks.remove(index).block.text)
    }
}

/// A line, an arrow, or a box that is neither a text box nor one of the layout's.
fn is_drawn(shape: &XmlElement) -> bool {
    let is_text_box = shape.first("cNvSpPr").and_then(|own| own.flag("txBox")) == Some(true);
    let has_outline = shape.first("prstGeom").or(shape.first("custGeom")).is_some();
    matches!(shape.name.as_str(), "cxnSp" | "contentPart")
        || (shape.name == "sp" && has_outline && !is_text_box && shape.first("ph").is_none())
}

fn one_line(element: &XmlElement) -> String {
    single_spaced(
        &element
            .all("p")
            .into_iter()
            .map(text_of)
            .collect::<Vec<_>>()
            .join(" "),
    )
}

/// Whether all its words are in a fixed-width font.
fn is_code(paragraph: &XmlElement) -> bool {
    const FIXED_WIDTH: [&str; 7] =
        ["Mono", "Courier", "Consol", "Menlo", "Monaco", "Code", "Typewriter"];
    let is_fixed_width = |run: &XmlElement| {
        let font = run.first("latin").and_then(|font| font.attribute("typeface"));
        font.is_some_and(|font| FIXED_WIDTH.iter().any(|name| font.contains(name)))
    };
    let mut runs = paragraph.all("r");
    runs.retain(|run| !text_of(run).trim().is_empty());
    !runs.is_empty() && runs.into_iter().all(is_fixed_width)
}
