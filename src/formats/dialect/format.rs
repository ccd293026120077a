//! The format that a note's own tool turns it into, which its conditions are judged against.

use serde_json::Value;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OutputFormat(String);

impl OutputFormat {
    /// From Quarto's `format`: a name, or a table of them. Of several, ours is the web page.
    pub fn named_in(setting: &Value) -> Option<Self> {
        let keys = setting.as_object().into_iter().flat_map(|table| table.keys());
        // An extension puts its own name first, as in `clean-revealjs`.
        let names = keys.map(String::as_str).chain(setting.as_str());
        let names = names.filter_map(|name| name.split('+').next()?.rsplit('-').next());
        let best = names.min_by_key(|name| (*name != "html", *name != "revealjs"))?;
        Some(Self(best.to_owned()))
    }

    /// Whether this is the format of that name, or one of its family.
    pub fn is(&self, name: &str) -> bool {
        let family: &[&str] = match name {
            "html" | "html4" | "html5" | "html:js" => &["html", "revealjs", "dashboard"],
            "pdf" | "latex" => &["pdf", "latex", "beamer"],
            "markdown" => &["markdown", "gfm", "commonmark"],
            _ => &[name],
        };
        family.contains(&self.0.as_str())
    }
}

impl Default for OutputFormat {
    fn default() -> Self {
        Self("html".to_owned())
    }
}
