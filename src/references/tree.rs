//! hayagriva's element trees as HTML. Its own writer does not escape text.

use hayagriva::{
    Elem, ElemChild, ElemChildren, ElemMeta, Formatted,
    citationberg::{FontStyle, FontWeight, VerticalAlign, taxonomy::NameVariable},
};

use crate::{
    base::html::{self, Escaped, Html, markup},
    bib::Record,
};

/// The start of a plane for private use.
const SHIELD: u32 = 0xf_0000;

pub struct Writer<'a> {
    pub record: &'a Record,
    /// The language's words for it.
    pub et_al: &'a str,
}

/// Text in one format, and the address that it links to.
type Run = (Formatted, Option<String>);

impl Writer<'_> {
    pub fn reference(&self, children: &[ElemChild]) -> Html {
        self.write(children, true)
    }

    /// Without links, as it goes inside one.
    pub fn citation(&self, children: &[ElemChild]) -> Html {
        self.write(children, false)
    }

    fn write(&self, children: &[ElemChild], is_reference: bool) -> Html {
        let mut runs = Vec::new();
        self.flatten(children, &mut runs);
        // What is left at the ends where a label or an author was taken out.
        let is_loose = |c: char| c.is_whitespace() || matches!(c, ',' | ':' | ';');
        runs.drain(..runs.iter().take_while(|(run, _)| run.text.chars().all(is_loose)).count());
        if let Some((first, _)) = runs.first_mut() {
            first.text = first.text.trim_start_matches(is_loose).to_owned();
        }
        if let Some((last, _)) = runs.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        let mut html = Html::default();
        for (run, address) in runs {
            let elements = [
                (run.formatting.font_style == FontStyle::Italic).then_some("i"),
                (run.formatting.font_weight == FontWeight::Bold).then_some("b"),
                (run.formatting.vertical_align == VerticalAlign::Sup).then_some("sup"),
                (run.formatting.vertical_align == VerticalAlign::Sub).then_some("sub"),
            ];
            elements.iter().flatten().for_each(|element| markup!(html, "<{element}>"));
            match address
                .filter(|address| is_reference && html::scheme(address).is_some() && !html::is_dangerous(address))
            {
                Some(address) => markup!(html, "<a href=\"{}\">{}</a>", Escaped(&address), Escaped(&run.text)),
                None if is_reference => self.text(&mut html, &tidied(&run.text)),
                None => html.push_text(&tidied(&run.text)),
            }
            elements.iter().flatten().rev().for_each(|element| markup!(html, "</{element}>"));
        }
        html
    }

    /// The style saw the title as plain text; here it gets its formulas and emphasis back.
    fn text(&self, html: &mut Html, text: &str) {
        let title = &self.record.title;
        let found = title.has_markup().then(|| text.rfind(title.plain())).flatten();
        let Some(start) = found else { return html.push_text(text) };
        html.push_text(&text[..start]);
        html.push(&title.to_html());
        html.push_text(&text[start + title.plain().len()..]);
    }

    fn flatten(&self, children: &[ElemChild], runs: &mut Vec<Run>) {
        let plain = |text: String| Formatted { text, formatting: Default::default() };
        for child in children {
            match child {
                ElemChild::Text(text) => push(runs, text.clone()),
                ElemChild::Markup(text) => push(runs, plain(text.clone())),
                ElemChild::Link { text, url } => runs.push((text.clone(), Some(self.address(url)))),
                ElemChild::Transparent { .. } => {}
                ElemChild::Elem(element) => {
                    if element.display.is_some() {
                        push(runs, plain(" ".into()));
                    }
                    self.flatten(&element.children.0, runs);
                    // CSL has no way to say "and others".
                    let authors = &self.record.authors;
                    let last_author = ElemMeta::Name(NameVariable::Author, authors.names.len().wrapping_sub(1));
                    if authors.et_al && element.meta == Some(last_author) {
                        push(runs, plain(format!(" {}", self.et_al)));
                    }
                }
            }
        }
    }

    /// hayagriva does not encode the `#` or `<` that a DOI may hold.
    fn address(&self, url: &str) -> String {
        let is_doi = self.record.doi().is_some_and(|doi| url.strip_prefix("https://doi.org/") == Some(&doi));
        self.record.address(crate::bib::LinkKind::Doi).filter(|_| is_doi).unwrap_or(url).to_owned()
    }
}

fn push(runs: &mut Vec<Run>, text: Formatted) {
    match runs.last_mut() {
        Some((last, None)) if last.formatting == text.formatting => last.text.push_str(&text.text),
        _ => runs.push((text, None)),
    }
}

/// Without the stray spaces and punctuation that hayagriva leaves around empty variables.
fn tidied(text: &str) -> String {
    let slips = [("  ", " "), (",,", ","), (",.", "."), (",)", ")"), (".”.", ".”"), (". .", ".")];
    slips.into_iter().fold(
        unshielded(text),
        |text, (slip, mended)| if text.contains(slip) { text.replace(slip, mended) } else { text },
    )
}

/// hayagriva reads "TR-2016-067" as a range of numbers and writes "TR-2016–67". So the digits and hyphens of all but
/// plain numbers and ranges pass through it as characters for private use.
pub fn shielded(text: &str) -> String {
    let is_plain = text.split('–').all(|part| !part.starts_with('0') && part.parse::<u16>().is_ok());
    let shield = |c: char| {
        char::from_u32(SHIELD + u32::from(c)).filter(|_| !is_plain && matches!(c, '0'..='9' | '-')).unwrap_or(c)
    };
    text.chars().map(shield).collect()
}

fn unshielded(text: &str) -> String {
    text.chars()
        .map(|c| {
            u8::try_from(u32::from(c).wrapping_sub(SHIELD))
                .ok()
                .filter(|byte| matches!(byte, b'0'..=b'9' | b'-'))
                .map_or(c, char::from)
        })
        .collect()
}

pub fn plain(children: &[ElemChild]) -> String {
    children.iter().map(|child| format!("{child:#}")).collect()
}

pub fn is_raised(children: &[ElemChild]) -> bool {
    children.iter().any(|child| match child {
        ElemChild::Text(text) => text.formatting.vertical_align == VerticalAlign::Sup,
        ElemChild::Elem(element) => is_raised(&element.children.0),
        _ => false,
    })
}

pub fn find<'a>(children: &'a [ElemChild], is_wanted: &impl Fn(&ElemMeta) -> bool) -> Option<&'a Elem> {
    children.iter().find_map(|child| match child {
        ElemChild::Elem(element) if element.meta.as_ref().is_some_and(is_wanted) => Some(element),
        ElemChild::Elem(element) => find(&element.children.0, is_wanted),
        _ => None,
    })
}

pub fn holds(children: &[ElemChild], is_wanted: &impl Fn(&ElemMeta) -> bool) -> bool {
    find(children, is_wanted).is_some()
}

pub fn without(children: &[ElemChild], is_unwanted: &impl Fn(&ElemMeta) -> bool) -> Vec<ElemChild> {
    let kept = children.iter().filter_map(|child| match child {
        ElemChild::Elem(element) if element.meta.as_ref().is_some_and(is_unwanted) => None,
        ElemChild::Elem(Elem { children, display, meta }) => {
            let children = ElemChildren(without(&children.0, is_unwanted));
            Some(ElemChild::Elem(Elem { children, display: *display, meta: meta.clone() }))
        }
        other => Some(other.clone()),
    });
    kept.collect()
}
