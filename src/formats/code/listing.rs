//! A listing in a note, and the listing of a whole file on its own page.

use super::{
    ApiName, Fence, IndexedFile, Language, Usage, diff,
    figure::{self, Gutter},
    guess,
    highlight::Highlighted,
    select::SelectedLines,
};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::SourceFile,
    html::{Escaped, Html, markup},
};

/// A file with more lines is data, and links to its lines would make its page dozens of times its
/// size.
const MAX_LINKED_LINES: usize = 50_000;

#[derive(Debug)]
pub struct Listing {
    pub usage: Usage,
    code: String,
    html: Html,
    language: Language,
    gutter: Gutter,
    title: Option<String>,
    file_name: Option<String>,
    first_line: Option<usize>,
}

#[derive(Debug)]
pub struct SourceListing {
    pub html: Html,
    pub lines: usize,
    pub usage: Usage,
    /// Empty if its lines have no links.
    api_lines: Box<[(u32, u32)]>,
}

impl Listing {
    /// Code that stands in the note itself.
    pub fn inline(fence: &Fence, code: &str) -> Self {
        let first = fence.first_number.map_or(1, |first| first as usize);
        Self::new(fence, code, guess::language(&fence.label, code), first..)
    }

    /// The part of `source` that the fence selects, or how that part differs from the same one of
    /// `other`.
    pub fn included(
        fence: &Fence,
        source: &IndexedFile,
        other: Option<&IndexedFile>,
    ) -> Result<Self, Diagnostic> {
        let language = source.language(&fence.label);
        let excerpt = SelectedLines::new(source, language, fence.selector.as_ref())?;
        let count = excerpt.numbers.len();
        if let Some(line) = fence.highlight.past(count).filter(|_| !fence.is_lenient) {
            return Err(Diagnostic::error(
                Problem::BadListing,
                format!("cannot highlight line {line}: the listing ends at line {count}"),
            )
            .hint("`highlight=` counts from the listing's first line, not from the file's"));
        }
        let listing = match other {
            Some(other) => {
                let old = SelectedLines::new(other, language, fence.selector.as_ref())?;
                Self::changes(fence, &old.code, &excerpt.code, language)
            }
            None => match fence.first_number.filter(|_| fence.is_lenient) {
                Some(first) => Self::new(fence, &excerpt.code, language, first as usize..),
                None => Self::new(fence, &excerpt.code, language, excerpt.numbers.iter().copied()),
            },
        };
        let first_line = fence.selector.as_ref().and(excerpt.numbers.first().copied());
        Ok(Self { file_name: Some(source.file.path.name().to_owned()), first_line, ..listing })
    }

    pub fn language(&self) -> Language {
        self.language
    }

    /// The text that is shown, less the lines that a diff deletes.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Where the listing starts in its file, if it shows a part of one.
    pub fn first_line(&self) -> Option<usize> {
        self.first_line
    }

    /// `href` is where the caption's link to the whole file leads.
    pub fn write(&self, out: &mut Html, href: Option<&str>) {
        let mut caption = Html::from_text(self.title.as_deref().unwrap_or_default());
        if let Some(name) = &self.file_name {
            let space = if caption.is_empty() { "" } else { " " };
            match href {
                Some(href) => {
                    markup!(caption, r#"{space}<a href="{}">{}</a>"#, Escaped(href), Escaped(name))
                }
                None => markup!(caption, "{space}<span>{}</span>", Escaped(name)),
            }
        }
        figure::write(out, self.language, self.gutter, &caption, &self.html);
    }

    fn new(
        fence: &Fence,
        code: &str,
        language: Language,
        numbers: impl Iterator<Item = usize>,
    ) -> Self {
        let code = Highlighted::new(code, language);
        let mut html = Html::with_capacity(code.code.len() * 2);
        let mut numbers = numbers.peekable();
        let mut expected = numbers.peek().copied().unwrap_or(1);
        let gutter = if fence.numbered { Gutter::Numbered(expected) } else { Gutter::Plain };
        if !fence.numbered && fence.highlight.is_empty() {
            code.write(&mut html, 0..code.code.len());
            return Self::finish(fence, code, html, language, gutter);
        }
        for ((line, number), position) in code.lines().zip(numbers).zip(1..) {
            if fence.numbered && number != expected {
                markup!(html, r#"<span style="counter-set:line {}"></span>"#, number - 1);
            }
            expected = number + 1;
            match (fence.highlight.contains(position), fence.numbered) {
                (true, _) => figure::write_line(&mut html, &code, line, "h"),
                (false, true) => figure::write_line(&mut html, &code, line, ""),
                (false, false) => code.write(&mut html, line),
            }
        }
        Self::finish(fence, code, html, language, gutter)
    }

    fn changes(fence: &Fence, old: &str, new: &str, language: Language) -> Self {
        let (old, new) = (Highlighted::new(old, language), Highlighted::new(new, language));
        // A part that the author chose is shown whole, and so are lines to highlight.
        let fold = fence.selector.is_none() && fence.highlight.is_empty();
        let html = diff::changes(&old, &new, fold, &fence.highlight);
        Self::finish(fence, new, html, language, Gutter::Diff)
    }

    fn finish(
        fence: &Fence,
        code: Highlighted,
        html: Html,
        language: Language,
        gutter: Gutter,
    ) -> Self {
        let (title, usage, code) = (fence.title.clone(), code.usage, code.code.to_owned());
        Self { usage, code, html, language, gutter, title, file_name: None, first_line: None }
    }
}

impl SourceListing {
    pub fn new(file: &SourceFile, language: Language) -> Self {
        let code = Highlighted::new(&file.text, language);
        let lines = code.lines().count();
        let mut body = Html::default();
        let gutter = if lines <= MAX_LINKED_LINES {
            for (line, number) in code.lines().zip(1..) {
                markup!(
                    body,
                    "<span class=l id=L{number}><a href=#L{number} tabindex=-1 aria-hidden=true></a>"
                );
                code.write(&mut body, line);
                body.push_markup("</span>");
            }
            Gutter::Numbered(1)
        } else {
            code.write(&mut body, 0..file.text.len());
            Gutter::Plain
        };
        let mut html = Html::with_capacity(body.as_str().len() + 200);
        figure::write(&mut html, language, gutter, &Html::default(), &body);
        let api_lines = if gutter == Gutter::Plain { Box::default() } else { code.api_lines() };
        Self { html, lines, api_lines, usage: code.usage }
    }

    /// The lines that use a name and can be linked to.
    pub fn lines_using(&self, name: &ApiName) -> impl Iterator<Item = u32> {
        let index = self.usage.api.binary_search(name).ok();
        self.api_lines
            .iter()
            .filter(move |(used, _)| Some(*used as usize) == index)
            .map(|(_, line)| *line)
    }
}
