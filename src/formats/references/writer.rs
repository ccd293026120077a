//! hayagriva's element trees as HTML. Its own writer does not escape text.

use hayagriva::{
    ElemChild, ElemMeta, Formatting,
    citationberg::{FontStyle, FontWeight, VerticalAlign, taxonomy::NameVariable},
};

use super::workarounds;
use crate::{
    base::html::{self, Escaped, Html, markup},
    formats::bib::Record,
};

pub struct ReferenceWriter<'a> {
    pub record: &'a Record,
    /// "et al." in the site's language.
    pub et_al: &'a str,
}

/// Text in one format, and the address that it links to.
struct TextRun {
    text: String,
    formatting: Formatting,
    url: Option<String>,
}

impl ReferenceWriter<'_> {
    pub fn reference(&self, children: &[ElemChild]) -> Html {
        let mut html = Html::default();
        for run in self.runs(children) {
            let url = run
                .url
                .as_deref()
                .filter(|url| html::scheme(url).is_some() && !html::is_dangerous(url));
            write_formatted(&mut html, run.formatting, |html| match url {
                Some(url) => {
                    markup!(html, "<a href=\"{}\">{}</a>", Escaped(url), Escaped(&run.text))
                }
                None => self.write_with_title(html, &workarounds::mended(&run.text, self.record)),
            });
        }
        html
    }

    /// HTML without links, for text that itself stands inside a link.
    pub fn citation(&self, children: &[ElemChild]) -> Html {
        let mut html = Html::default();
        for run in self.runs(children) {
            write_formatted(&mut html, run.formatting, |html| {
                html.push_text(&workarounds::mended(&run.text, self.record))
            });
        }
        html
    }

    /// The tree's text, less the punctuation that is left at its start where a label or an author
    /// was taken out.
    fn runs(&self, children: &[ElemChild]) -> Vec<TextRun> {
        let mut runs = Vec::new();
        self.flatten(children, &mut runs);
        let is_loose = |c: char| c.is_whitespace() || matches!(c, ',' | ':' | ';');
        let loose_runs = runs.iter().take_while(|run| run.text.chars().all(is_loose)).count();
        runs.drain(..loose_runs);
        if let Some(first) = runs.first_mut() {
            first.text = first.text.trim_start_matches(is_loose).to_owned();
        }
        if let Some(last) = runs.last_mut() {
            last.text.truncate(last.text.trim_end().len());
        }
        runs
    }

    /// The style saw the title as plain text; here it gets its formulas and emphasis back.
    fn write_with_title(&self, html: &mut Html, text: &str) {
        let title = &self.record.title;
        let found = title.has_markup().then(|| text.rfind(title.plain())).flatten();
        let Some(start) = found else { return html.push_text(text) };
        html.push_text(&text[..start]);
        html.push(&title.to_html());
        html.push_text(&text[start + title.plain().len()..]);
    }

    fn is_followed_by_others(&self, element: &Option<ElemMeta>) -> bool {
        let (people, index) = match element {
            Some(ElemMeta::Name(NameVariable::Author, index)) => (&self.record.authors, index),
            Some(ElemMeta::Name(NameVariable::Editor, index)) => (&self.record.editors, index),
            _ => return false,
        };
        people.et_al && index + 1 == people.names.len()
    }

    fn flatten(&self, children: &[ElemChild], runs: &mut Vec<TextRun>) {
        for child in children {
            match child {
                ElemChild::Text(text) => push(runs, &text.text, text.formatting),
                ElemChild::Markup(text) => push(runs, text, Formatting::default()),
                ElemChild::Link { text, url } => runs.push(TextRun {
                    text: text.text.clone(),
                    formatting: text.formatting,
                    url: Some(workarounds::mended_url(url, self.record).to_owned()),
                }),
                ElemChild::Transparent { .. } => {}
                ElemChild::Elem(element) => {
                    if element.display.is_some() {
                        push(runs, " ", Formatting::default());
                    }
                    self.flatten(&element.children.0, runs);
                    // CSL has no way to say "and others".
                    if self.is_followed_by_others(&element.meta) {
                        push(runs, &format!(" {}", self.et_al), Formatting::default());
                    }
                }
            }
        }
    }
}

fn push(runs: &mut Vec<TextRun>, text: &str, formatting: Formatting) {
    match runs.last_mut() {
        Some(last) if last.url.is_none() && last.formatting == formatting => {
            last.text.push_str(text)
        }
        _ => runs.push(TextRun { text: text.to_owned(), formatting, url: None }),
    }
}

fn write_formatted(html: &mut Html, formatting: Formatting, write_content: impl FnOnce(&mut Html)) {
    let tags = [
        (formatting.font_style == FontStyle::Italic).then_some("i"),
        (formatting.font_weight == FontWeight::Bold).then_some("b"),
        (formatting.vertical_align == VerticalAlign::Sup).then_some("sup"),
        (formatting.vertical_align == VerticalAlign::Sub).then_some("sub"),
    ];
    for tag in tags.iter().flatten() {
        markup!(html, "<{tag}>");
    }
    write_content(html);
    for tag in tags.iter().flatten().rev() {
        markup!(html, "</{tag}>");
    }
}
