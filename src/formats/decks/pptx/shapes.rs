//! The text of one slide's shapes, tables and SmartArt.

use foldhash::{HashMap, HashSet};
use hayro::kurbo::Size;

use super::{
    text::text_of,
    visibility::{frame_of, hidden_shapes},
    xml::XmlElement,
};
use crate::{
    base::text::single_spaced,
    formats::decks::{
        deck::Block,
        slides::{PlacedBlock, RawSlide},
    },
};

/// The height that is given to a shape whose place the slide does not state.
const MIDDLE: f64 = 0.5;

pub struct SlideReader<'a> {
    /// The size of a slide, in the unit of its shapes.
    size: Option<Size>,
    /// Where each hidden shape starts in the slide's XML.
    hidden: HashSet<usize>,
    /// The text of SmartArt stands in parts of its own, here under their ids.
    diagrams: &'a HashMap<String, XmlElement>,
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
        diagrams: &'a HashMap<String, XmlElement>,
    ) -> RawSlide {
        let hidden = hidden_shapes(slide, size)
            .iter()
            .map(|shape| shape.range.start)
            .collect();
        let mut reader = Self { size, hidden, diagrams, page: RawSlide::default() };
        if let Some(shapes) = slide.first("spTree") {
            reader.group(shapes, None);
        }
        let title = reader
            .page
            .title
            .take()
            .or_else(|| reader.take_topmost_line(number == 1));
        RawSlide { number, title, ..reader.page }
    }

    /// Shapes in a group have coordinates of their own, so they take its height.
    fn group(&mut self, group: &XmlElement, height: Option<f64>) {
        for shape in &group.children {
            if self.hidden.contains(&shape.range.start) {
                continue;
            }
            match shape.name.as_str() {
                "sp" => {
                    self.shape(shape, height.or_else(|| self.height_of(shape)).unwrap_or(MIDDLE))
                }
                "grpSp" => self.group(shape, Some(MIDDLE)),
                "graphicFrame" => self.frame(shape),
                // Its first choice has formulas as text, and the fallback a picture of the same.
                "AlternateContent" if let Some(choice) = shape.children.first() => {
                    self.group(choice, height)
                }
                _ => {}
            }
        }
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
                Some(Block::Code(code)) if is_code(paragraph) => {
                    *code += &format!("\n{}", text.trim_end())
                }
                _ if is_code(paragraph) => blocks.push(Block::Code(text.trim_end().to_owned())),
                _ if has_bullet => blocks.push(Block::Item(single_spaced(&text))),
                _ => blocks.push(Block::Paragraph(single_spaced(&text))),
            }
        }
        self.page
            .blocks
            .extend(blocks.into_iter().map(|block| PlacedBlock { block, height }));
    }

    fn frame(&mut self, frame: &XmlElement) {
        for row in frame.all("tr") {
            let cells: Vec<String> = row
                .all("tc")
                .into_iter()
                .map(one_line)
                .filter(|cell| !cell.is_empty())
                .collect();
            if !cells.is_empty() {
                let block = Block::Labels(cells.join(Block::LABEL_SEPARATOR));
                self.page.blocks.push(PlacedBlock { block, height: MIDDLE });
            }
        }
        if let Some(diagram) = frame
            .first("relIds")
            .and_then(|ids| self.diagrams.get(ids.prefixed_attribute("dm")?))
        {
            self.paragraphs(diagram, PlaceholderKind::Other, MIDDLE);
        }
    }

    /// Many authors type their titles into plain text boxes.
    fn take_topmost_line(&mut self, is_cover: bool) -> Option<String> {
        let may_be_title = |placed: &PlacedBlock| {
            let is_heading = placed.height < 0.2 && matches!(placed.block, Block::Paragraph(_));
            (is_cover || is_heading) && placed.block.text().len() < 100
        };
        let fit = self
            .page
            .blocks
            .iter()
            .enumerate()
            .filter(|(_, placed)| may_be_title(placed));
        let (index, _) = fit.min_by(|(_, a), (_, b)| a.height.total_cmp(&b.height))?;
        Some(self.page.blocks.remove(index).block.text().to_owned())
    }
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
