use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{
    base::file::SourceFile,
    formats::{
        dialect::{Dialect, Input},
        document::{
            Document, TreeBuilder,
            tree::{Element, Node, walk},
        },
    },
};

/// All that gets masked, and all that can hold a mask. No piece has a stand-in: `%`, `x`, `#` or
/// `+`.
const PIECES: &str = "\n~\n~\n~\n\n~ ~    ~\t~> ~- ~1. ~a~B~é~。~“~\u{a0}~:~:= b~::c~: ~::: note~::: tip 1. $A/$B~:::~!!! note~\
    ??? tip \"*a*\"~=== \"C\"~{: .a}~{.a}~```~```{note}~`~$~$$~$A/$B~**~_~\\~|~|-|-|~[~]~](~)~![~ \"~\"~[^a]~[^a]: ~[a]: ~\
    <T>~<b>~</b>~<div>~</div>~<a title=\"~\">~<h2>~</h2>~<!--~-->~&amp;~@a~https://a.b/";

fn notes() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES.split('~').collect::<Vec<_>>()), 0..30)
        .prop_map(|pieces| pieces.concat())
}

fn read<'a>(input: &'a Input<'a>) -> TreeBuilder<'a> {
    let mut tree = TreeBuilder::default();
    super::read(&input.file.text, &|range| range, input, &mut tree);
    tree
}

/// All of the author's text that the tree holds.
fn gather_text(nodes: &[Node<'_>], all: &mut String) {
    walk(nodes, &mut |node| match &node.element {
        Element::Formula(tex, _) => all.push_str(tex),
        Element::CodeBlock(block) => all.extend([&block.fence.label, &*block.code]),
        Element::Link(link) => all.extend([&*link.target, &*link.title]),
        Element::Picture(picture) => all.extend([&*picture.target, &*picture.alt, &*picture.title]),
        Element::Raw(tag) | Element::RawStart(tag) => {
            all.extend(tag.attributes.iter().map(|(_, value)| &**value))
        }
        Element::Directive(directive) => gather_text(&directive.argument, all),
        other => all.push_str(other.text()),
    });
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_mask_reaches_the_tree(note in notes()) {
        let mut text = String::new();
        let (file, dialect) = (SourceFile::new("a.md", &note), Dialect::default());
        gather_text(&read(&Input::new(&file, &dialect, &())).finish(), &mut text);
        prop_assert!(!text.contains(['%', 'x', '#', '+']), "{text:?}");
    }

    #[test]
    fn the_html_is_balanced_and_its_gaps_lie_in_the_file(note in notes()) {
        let (file, dialect) = (SourceFile::new("a.md", &note), Dialect::default());
        let input = Input::new(&file, &dialect, &());
        let document = Document::new(read(&input), &input, None, None, &mut Vec::new());
        let html = document.html.as_str();
        for name in ["div", "details", "ul", "ol", "blockquote", "strong", "h2"] {
            let starts = html.matches(&format!("<{name}>")).count() + html.matches(&format!("<{name} ")).count();
            prop_assert_eq!(starts, html.matches(&format!("</{name}>")).count(), "{}", html);
        }
        prop_assert!(document.gaps.iter().all(|gap| gap.range.end <= note.len()));
    }
}
