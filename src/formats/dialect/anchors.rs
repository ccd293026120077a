//! How each generator makes a heading's id from its text. Where that is GitHub's way, it is ours.

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub enum AnchorStyle {
    #[default]
    GitHub,
    /// Sphinx and Jupyter Book 1.
    Docutils,
    /// MyST's own generator.
    Myst,
    PythonMarkdown {
        separator: String,
        keeps_unicode: bool,
    },
    /// The `slugify` of the PyMdown Extensions.
    Pymdown {
        separator: String,
        keeps_case: bool,
    },
    /// With its own parser.
    Kramdown,
    /// With the parser that Jekyll has by default.
    KramdownGfm,
    Pandoc,
    MdBook,
}

impl AnchorStyle {
    /// The id of a heading that is the first of its text. It may be empty.
    pub fn id_of(&self, text: &str) -> String {
        let lower = text.to_lowercase();
        match self {
            Self::GitHub => kept(&lower, "-_ ").replace(' ', "-"),
            Self::MdBook => kept(&text.to_ascii_lowercase(), "-_ ").replace(' ', "-"),
            Self::KramdownGfm => Self::GitHub.id_of(&without_dashes(text)),
            Self::Kramdown => {
                let ascii = lower.replace(|c: char| !c.is_ascii(), "");
                or_section(from_first_letter(&kept(&ascii, "- ")).replace(' ', "-"))
            }
            Self::Pandoc => {
                let words = kept(&without_dashes(&lower).replace("...", ""), "-_. ");
                or_section(from_first_letter(&joined(words.split(' '), "-")).to_owned())
            }
            Self::Docutils => {
                let ascii = in_ascii(&lower.chars().map(spelt_out).collect::<String>());
                from_first_letter(&hyphenated(&ascii)).to_owned()
            }
            Self::Myst if lower.starts_with(|c: char| c.is_ascii_lowercase()) => hyphenated(&lower),
            Self::Myst => hyphenated(&format!("id-{lower}")),
            Self::PythonMarkdown { separator, keeps_unicode } => {
                let words = kept(&if *keeps_unicode { lower } else { in_ascii(&lower) }, "-_ ");
                let mut id = String::new();
                for sign in words.trim().chars() {
                    if sign != ' ' && !separator.contains(sign) {
                        id.push(sign);
                    } else if !id.ends_with(separator) {
                        id.push_str(separator);
                    }
                }
                id
            }
            Self::Pymdown { separator, keeps_case } => {
                kept(if *keeps_case { text } else { &lower }, "-_ ").replace(' ', separator)
            }
        }
    }

    /// What a number follows, in the id of a heading that repeats another or has no letters.
    pub fn stem_of_repeats(&self, id: &str) -> String {
        match self {
            Self::Docutils => "id".to_owned(),
            Self::PythonMarkdown { .. } | Self::Pymdown { .. } => format!("{id}_"),
            _ => format!("{id}-"),
        }
    }
}

/// Letters, digits and these signs.
fn kept(text: &str, signs: &str) -> String {
    text.replace(|c: char| !c.is_alphanumeric() && !signs.contains(c), "")
}

fn in_ascii(text: &str) -> String {
    text.nfkd().filter(char::is_ascii).collect()
}

/// The letters that docutils keeps although they do not decompose.
fn spelt_out(letter: char) -> String {
    let spelling = match letter {
        'ß' => "sz",
        'æ' => "ae",
        'œ' => "oe",
        'ø' => "o",
        'đ' => "d",
        'ı' => "i",
        'ł' => "l",
        _ => return letter.into(),
    };
    spelling.to_owned()
}

/// Two or three hyphens have become a dash by the time that the id is made.
fn without_dashes(text: &str) -> String {
    text.replace("---", "").replace("--", "")
}

fn from_first_letter(text: &str) -> &str {
    text.trim_start_matches(|c: char| !c.is_alphabetic())
}

fn hyphenated(text: &str) -> String {
    joined(text.split(|c: char| !c.is_ascii_alphanumeric()), "-")
}

fn joined<'t>(words: impl Iterator<Item = &'t str>, separator: &str) -> String {
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(separator)
}

fn or_section(id: String) -> String {
    if id.is_empty() { "section".to_owned() } else { id }
}
