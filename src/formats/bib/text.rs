//! Text from a field, for pages and for plain-text uses.

use crate::base::html::Html;

/// Text that may hold emphasis, links and formulas.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RichText {
    plain: String,
    /// `None` for the great majority, which have no markup.
    html: Option<Html>,
    has_link: bool,
}

impl RichText {
    pub fn from_plain(text: impl Into<String>) -> Self {
        Self { plain: text.into(), html: None, has_link: false }
    }

    pub(super) fn new(plain: String, html: Option<Html>, has_link: bool) -> Self {
        Self { plain, html, has_link }
    }

    pub fn from_tex(tex: &str) -> Self {
        super::tex::read(tex)
    }

    /// Without markup, and with formulas in Unicode. A blank line parts the paragraphs of an
    /// abstract.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    /// Inline markup, which may hold links.
    pub fn to_html(&self) -> Html {
        self.html.clone().unwrap_or_else(|| Html::from_text(&self.plain))
    }

    pub fn has_markup(&self) -> bool {
        self.html.is_some()
    }

    pub fn has_link(&self) -> bool {
        self.has_link
    }

    pub fn is_empty(&self) -> bool {
        self.plain.is_empty()
    }

    pub(super) fn into_plain(self) -> String {
        self.plain
    }

    pub(super) fn joined(self, separator: &str, other: &Self) -> Self {
        let html = (self.has_markup() || other.has_markup()).then(|| {
            let mut html = self.to_html();
            html.push_text(separator);
            html.push(&other.to_html());
            html
        });
        Self {
            plain: self.plain + separator + &other.plain,
            html,
            has_link: self.has_link || other.has_link,
        }
    }
}
