//! Takes remark's `.class[…]` and `![:macro](…)` from around what they hold within a line, and the
//! backticks from around its formulas.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use crate::formats::{
    document::{
        Attributes,
        tree::{Element, Node, Picture},
    },
    math::{self, Leniency},
};

static SIGN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)(?:\.[A-Za-z][\w-]*)+\[|!\[:[\w%., -]+\]\(|[\[\]()]")
        .expect("the pattern is valid")
});

/// A range of the text of the node at an index.
type Place = (usize, Range<usize>);

pub fn unwrap(nodes: &mut [Node<'_>]) {
    // From the end, so that the earlier places stay true.
    for ((index, range), new) in edits(nodes).into_iter().rev() {
        if let Element::Text(text) = &mut nodes[index].element {
            text.to_mut().replace_range(range, new);
        }
    }
    for node in nodes {
        match &mut node.element {
            Element::Picture(picture) if picture.alt.starts_with(':') => {
                if picture.target.trim().is_empty() {
                    node.element = Element::Anchor;
                } else {
                    scale(picture);
                }
            }
            Element::Code(code) if let Some(formula) = formula_in(code) => node.element = formula,
            _ => unwrap(&mut node.children),
        }
    }
}

fn formula_in(code: &str) -> Option<Element<'static>> {
    let is_delimited = [r"\(", r"\[", "$$"].iter().any(|start| code.starts_with(start));
    let found = is_delimited.then(|| math::formula_at(code, 0, Leniency::Tight))??;
    (found.length == code.len())
        .then(|| Element::Formula(found.tex.to_owned().into(), found.display))
}

/// Each place with what is to stand there, in order.
fn edits(nodes: &[Node<'_>]) -> Vec<(Place, &'static str)> {
    let mut edits = Vec::new();
    // The square and the round brackets that are open, with the place of each that is a wrapper's.
    let mut open: [Vec<Option<Place>>; 2] = Default::default();
    for (index, node) in nodes.iter().enumerate() {
        let Element::Text(text) = &node.element else { continue };
        for sign in SIGN.find_iter(text) {
            let open = &mut open[usize::from(sign.as_str().ends_with(['(', ')']))];
            let place = (index, sign.range());
            if sign.as_str().ends_with(['[', '(']) {
                open.push(is_wrapper(text, sign.range()).then_some(place));
            } else if let Some(Some(start)) = open.pop() {
                edits.extend([(start, ""), (place, "")]);
            }
        }
    }
    // A class that ends in a later block gets a line of its own, which makes it a slide's mark.
    let [classes, macros] = open.map(|open| open.into_iter().flatten());
    edits.extend(classes.map(|(index, range)| ((index, range.end..range.end), "\n")));
    edits.extend(macros.map(|place| (place, "")));
    edits.sort_by_key(|((index, range), _)| (*index, range.start, range.end));
    edits
}

/// Neither the end of `a.b[0]`, nor a class that has a line of its own.
fn is_wrapper(text: &str, sign: Range<usize>) -> bool {
    let (before, after) = (&text[..sign.start], &text[sign.end..]);
    let is_class = text[sign.start..].starts_with('.');
    let is_member = before.ends_with(|c: char| c.is_alphanumeric() || "_)".contains(c));
    let has_own_line = (before.is_empty() || before.ends_with('\n'))
        && after.trim_start_matches(' ').starts_with('\n');
    sign.len() > 1 && !(is_class && (is_member || has_own_line))
}

/// Decks define a macro such as `![:scale 60%](plot.png)`, as remark's manual shows.
fn scale(picture: &mut Picture<'_>) {
    let mut attributes = Attributes::default();
    attributes.push("width", picture.alt.split([' ', ',']).nth(1).unwrap_or_default());
    picture.width = attributes.length("width");
    picture.alt = "".into();
}
