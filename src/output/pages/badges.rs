//! Takes a repository's rows of badges off its course's page. They tell of builds and downloads,
//! and each is a request to another site.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::base::html::Html;

/// A block of nothing but pictures, which may be links.
static ROW: LazyLock<Regex> = LazyLock::new(|| {
    let inside = r"(?:\s|\x{a0}|<br>|</?a\b[^>]*>|<img [^>]*>)+";
    Regex::new(&format!(r"(<(?:p|div|figure)\b[^>]*>)({inside})(</(?:p|div|figure)>)"))
        .expect("the pattern is valid")
});

static BADGE: LazyLock<Regex> = LazyLock::new(|| {
    let address = r#"(?:https?:)?//[^"]*(?:shields\.io|badge|travis-ci|circleci|codecov)[^"]*"#;
    let picture = format!(r#"<img [^>]*src="{address}"[^>]*>"#);
    Regex::new(&format!(r"<a [^>]*>\s*{picture}\s*</a>|{picture}")).expect("the pattern is valid")
});

/// The badges of these start a notebook, which a learner may want.
const LAUNCHERS: [&str; 2] = ["mybinder.org", "colab.research.google.com"];

pub fn without_badges(html: Html) -> Html {
    if !html.as_str().contains("<img ") {
        return html;
    }
    let cleaned = ROW.replace_all(html.as_str(), |row: &Captures<'_>| {
        let kept = BADGE.replace_all(&row[2], |badge: &Captures<'_>| {
            let is_launcher = LAUNCHERS.iter().any(|host| badge[0].contains(host));
            if is_launcher { badge[0].to_owned() } else { String::new() }
        });
        if kept.contains('<') { [&row[1], &kept, &row[3]].concat() } else { String::new() }
    });
    Html::trusted(cleaned)
}
