//! What a PDF says of itself, apart from its pages.

use hayro::hayro_syntax::{
    Pdf,
    object::{Array, Dict, String as PdfString},
};

/// The title in the file's properties.
pub fn title(pdf: &Pdf) -> Option<String> {
    pdf.metadata().title.as_deref().map(decode)
}

/// A string outside a page's instructions, which is UTF-16 or UTF-8 with a mark, or else in
/// PDFDocEncoding.
pub fn decode(bytes: &[u8]) -> String {
    /// The characters of PDFDocEncoding from 0x80 on, as far as they differ from Latin-1.
    const UPPER_HALF: &str = "•†‡…—–ƒ⁄‹›−‰„“”‘’‚™ﬁﬂŁŒŠŸŽıłœšž";
    if let Some((encoding, _)) = encoding_rs::Encoding::for_bom(bytes) {
        return encoding.decode(bytes).0.into_owned();
    }
    let special = |byte: u8| UPPER_HALF.chars().nth(byte.checked_sub(0x80)?.into());
    bytes
        .iter()
        .map(|&byte| special(byte).unwrap_or(byte.into()))
        .collect()
}

/// For each page, whether it has the label of the page before. Beamer labels every step with its
/// frame's number.
pub fn steps(pdf: &Pdf) -> Vec<bool> {
    let mut ranges = label_ranges(pdf).unwrap_or_default().into_iter().peekable();
    let mut label = None;
    let mut steps = Vec::new();
    for index in 0..pdf.pages().len() {
        let before = label.clone();
        if let Some((_, next)) = ranges.next_if(|(start, _)| *start <= index) {
            label = next;
        }
        steps.push(label.is_some() && label == before);
    }
    steps
}

/// The first page of each range, and the label of all its pages unless they are counted.
fn label_ranges(pdf: &Pdf) -> Option<Vec<(usize, Option<Vec<u8>>)>> {
    let catalog: Dict = pdf.xref().get(pdf.xref().root_id())?;
    let entries: Array = catalog.get::<Dict>("PageLabels")?.get("Nums")?;
    let mut entries = entries.flex_iter();
    let mut ranges = Vec::new();
    while let (Some(start), Some(range)) = (entries.next::<usize>(), entries.next::<Dict>()) {
        let prefix = range.get::<PdfString>("P").filter(|_| !range.contains_key("S"));
        ranges.push((start, prefix.map(|prefix| prefix.as_bytes().to_vec())));
    }
    Some(ranges)
}
