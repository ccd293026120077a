//! The HTML that Crossref and publishers leave in fields, as the TeX that means the same.

use std::{borrow::Cow, sync::LazyLock};

use regex::Regex;

/// Each element with what replaces its start tag. A brace replaces its end tag.
const ELEMENTS: [(&str, &str); 11] = [
    ("i", r"\emph{"),
    ("em", r"\emph{"),
    ("italic", r"\emph{"),
    ("b", r"\textbf{"),
    ("strong", r"\textbf{"),
    ("sub", r"\textsubscript{"),
    ("inf", r"\textsubscript{"),
    ("sup", r"\textsuperscript{"),
    ("tt", r"\texttt{"),
    ("scp", "{"),
    ("p", r"\par{"),
];

/// How exporters protect these signs from TeX.
const PROTECTED: [(&str, &str); 7] = [
    (r"{\textless}", "<"),
    (r"{\textgreater}", ">"),
    (r"$\less$", "<"),
    (r"$\greater$", ">"),
    (r"{\&}", r"\&"),
    (r"{\#}", r"\#"),
    (r"$\mathsemicolon$", ";"),
];

/// An entity whose `&` or `#` is escaped for TeX, or whose `&` is itself written as an entity.
static ESCAPED_ENTITY: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\\?&(?:amp;)*(?:\\?(#))?([0-9A-Za-z]+;)").expect("the pattern is valid")
});

/// A tag without its end tag, as in `vector<b>`, stays text.
pub fn as_tex(field: &str) -> Cow<'_, str> {
    let has_entity = field.contains('&') && (field.contains(';') || field.contains("semicolon"));
    let ends_tag =
        |slash: usize| ["<", "less}", "less$"].iter().any(|it| field[..slash].ends_with(it));
    if !has_entity && !memchr::memchr_iter(b'/', field.as_bytes()).any(ends_tag) {
        return field.into();
    }
    let mut tex = field.to_owned();
    for (protected, sign) in PROTECTED {
        tex = tex.replace(protected, sign);
    }
    tex =
        html_escape::decode_html_entities(&ESCAPED_ENTITY.replace_all(&tex, "&$1$2")).into_owned();
    for (name, command) in ELEMENTS {
        for prefix in ["", "jats:"] {
            let (start, end) = (format!("<{prefix}{name}>"), format!("</{prefix}{name}>"));
            if tex.matches(&start).count() == tex.matches(&end).count() {
                tex = tex.replace(&start, command).replace(&end, "}");
            }
        }
    }
    tex.into()
}
