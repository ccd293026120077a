//! The works that a page lists without citing them. Its own citations are listed anyway.

use std::ops::Range;

use crate::formats::{
    dialect::{Dialect, Input},
    document::{
        Need, Works,
        tree::{Directive, Element, Node, walk_mut},
    },
};

/// For the directive of sphinxcontrib-bibtex. A filter is Python, so only its gist is taken.
pub fn of_directive<'a>(
    directive: &Directive<'_>,
    dialect: &Dialect,
    range: &Range<usize>,
) -> Vec<Node<'a>> {
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
    let mut files = words(&directive.typed_argument);
    if files.is_empty() {
        files.clone_from(&dialect.setup().bibliographies);
    }
    let options = &directive.options;
    let gathered = match options.get("filter").map(str::trim) {
        Some(filter) if filter == "False" || filter.contains("docname") => None,
        Some(filter) if filter.contains("cited") && !filter.contains("not cited") => {
            Some(Works::CitedInCourse)
        }
        None if !options.has("all") && !options.has("notcited") => Some(Works::CitedInCourse),
        _ => Some(Works::InFiles(files)),
    };
    let all = gathered.into_iter().chain([Works::WithKeys(words(&directive.text))]);
    all.map(|works| gap(works, range.clone())).collect()
}

/// Reads Pandoc's `nocite`, and the `::: {#refs}` in which a book gathers its references.
pub fn add_for_pandoc(nodes: &mut Vec<Node<'_>>, input: &Input<'_>) {
    let setup = input.dialect.setup();
    let mut lists = vec![&input.front_matter["nocite"]];
    walk_mut(nodes, &mut |node| {
        let is_list = node.label.as_ref().is_some_and(|label| label.as_str() == "refs");
        if is_list && setup.gathers_references && matches!(node.element, Element::Group) {
            node.children.push(gap(Works::CitedInCourse, node.range.clone()));
            lists.push(&setup.variables["nocite"]);
        }
    });
    for list in lists.into_iter().filter(|list| !list.is_null()) {
        let text = list.as_str().map_or_else(|| list.to_string(), str::to_owned);
        let words = text.split(|c: char| c.is_whitespace() || ",;[]\"".contains(c));
        let keys = Vec::from_iter(words.filter_map(|it| it.strip_prefix('@')).map(str::to_owned));
        let works = match input.front_matter["bibliography"].as_str() {
            _ if !keys.iter().any(|key| key == "*") => Works::WithKeys(keys),
            Some(own) => Works::InFiles(vec![own.to_owned()]),
            None => Works::InFiles(setup.bibliographies.clone()),
        };
        nodes.push(gap(works, 0..0));
    }
}

fn gap<'a>(works: Works, range: Range<usize>) -> Node<'a> {
    Node::new(Element::Gap(Need::Bibliography(Box::new(works))), range)
}
