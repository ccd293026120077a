//! Text in XML.

use std::fmt;

use crate::base::html::Escaped;

pub const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

/// Text whose `Display` is escaped, and without the characters that XML forbids even as references.
pub struct Xml<'a>(pub &'a str);

impl fmt::Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_forbidden = |c| matches!(c, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
        self.0.split(is_forbidden).try_for_each(|part| Escaped(part).fmt(f))
    }
}
