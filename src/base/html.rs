//! Markup, kept apart from text by its type.

use std::fmt;

use serde::Serialize;

/// HTML that is safe to put in a page as it is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(transparent)]
pub struct Html(String);

/// Text that formats with `&`, `<`, `>` and `"` escaped, for an element or a quoted attribute.
pub struct Escaped<'a>(pub &'a str);

/// Appends formatted markup to an [`Html`]. Text in the arguments must be [`Escaped`].
macro_rules! markup {
    ($html:expr, $($format:tt)*) => { $html.push_fmt(format_args!($($format)*)) };
}
pub(crate) use markup;

impl Html {
    pub fn with_capacity(bytes: usize) -> Self {
        Self(String::with_capacity(bytes))
    }

    pub fn from_text(text: &str) -> Self {
        let mut html = Self::default();
        html.push_text(text);
        html
    }

    /// Takes the caller's word that `markup` holds no unescaped text.
    pub fn trusted(markup: impl Into<String>) -> Self {
        Self(markup.into())
    }

    pub fn push_text(&mut self, text: &str) {
        // Writing to a string cannot fail.
        let _ = pulldown_cmark_escape::escape_html_body_text(&mut self.0, text);
    }

    pub fn push_markup(&mut self, markup: &str) {
        self.0.push_str(markup);
    }

    /// Quicker than [`markup!`], for what is written most often.
    pub fn push_all<const N: usize>(&mut self, markup: [&str; N]) {
        self.0.extend(markup);
    }

    pub fn push(&mut self, other: &Self) {
        self.0.push_str(&other.0);
    }

    pub(crate) fn push_fmt(&mut self, markup: fmt::Arguments<'_>) {
        let _ = fmt::Write::write_fmt(&mut self.0, markup);
    }

    pub fn drop_last_tag(&mut self) {
        self.0.truncate(self.0.rfind('<').unwrap_or(self.0.len()));
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        pulldown_cmark_escape::escape_html(pulldown_cmark_escape::FmtWriter(f), self.0)
    }
}

/// The scheme of an absolute address, in lower case, read as leniently as a browser reads it.
pub fn scheme(address: &str) -> Option<String> {
    let (head, _) = address.trim_start_matches(|c| c <= ' ').split_once(':')?;
    let scheme = head.replace(['\t', '\n', '\r'], "").to_ascii_lowercase();
    let valid = scheme.starts_with(|c: char| c.is_ascii_alphabetic())
        && scheme.chars().all(|c| c.is_ascii_alphanumeric() || "+-.".contains(c));
    valid.then_some(scheme)
}

/// Whether following a link could run code, or open the reader's own files.
pub fn is_dangerous(address: &str) -> bool {
    matches!(
        scheme(address).as_deref(),
        Some("javascript" | "vbscript" | "livescript" | "data" | "blob" | "file")
    )
}
