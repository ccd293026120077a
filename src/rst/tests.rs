use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{
    base::file::SourceFile,
    dialect::{Dialect, Input},
    document::{Document, Placement, TreeBuilder},
};

/// Markup that hides nothing. `@` stands for a word that occurs once.
const SHOWING: &str = "\n~\n~\n\n~\n\n~\n  ~\n   ~\n\n   ~\n\t~ ~ @ ~ @ ~ @ ~é~内~- ~* ~1. ~#. ~(a) ~| ~>>> ~-x  ~:a: ~::\n~=====~-----~*~**~``~\
    \\~_~[1]_~\n\n.. note:: ~\n\n.. own:: ~\n\n.. tab:: ~\n\n.. [1] ~\n\n.. code:: c\n\n   ~\n\n+---+---+\n| a | b |\n+---+---+\n~\n\n==  ==\n";
const OTHERS: &str = ".. ~.. _a:~__ ~`~`_~`__~<a_>~|a|~.. |a| replace:: ~.. |a| image:: ~:ref:`~:cite:`~{~.. list-table::~\
    .. csv-table::~.. glossary::~.. figure:: ~.. only:: ~.. math::~.. toctree::~.. raw:: html~<div>~:header-rows: 1~,~\"~+~|";

fn texts(pieces: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let pieces: Vec<&str> = pieces.iter().flat_map(|pieces| pieces.split('~')).collect();
    prop::collection::vec(select(pieces), 0..30).prop_map(|pieces| {
        pieces.iter().enumerate().map(|(index, piece)| piece.replace('@', &format!("w{index}w"))).collect()
    })
}

fn read(text: &str) -> Document {
    let file = SourceFile::new("a.rst", text);
    let dialect = Dialect::default().of_note(&file.path);
    let (input, mut tree) = (Input::new(&file, &dialect, &()), TreeBuilder::default());
    super::read(&file.text, &Placement::From(0), &input, |_, _, _, _| {}, &mut tree);
    Document::new(tree, &input, None, None, &mut Vec::new())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_balanced_html_whose_gaps_lie_in_the_file(text in texts(&[SHOWING, OTHERS])) {
        let document = read(&text);
        let html = document.html.as_str();
        for name in ["div", "details", "ul", "ol", "dl", "table", "figure"] {
            let starts = html.matches(&format!("<{name}>")).count() + html.matches(&format!("<{name} ")).count();
            prop_assert_eq!(starts, html.matches(&format!("</{name}>")).count(), "{}", html);
        }
        prop_assert!(document.gaps.iter().all(|gap| gap.range.end <= text.len()));
    }

    #[test]
    fn no_word_is_lost(text in texts(&[SHOWING])) {
        // A directive's options, a second footnote of one name and a word that a table's column cuts are not shown whole.
        prop_assume!(text.matches(".. [1]").count() < 2 && text.matches("==  ==").count() < 2);
        prop_assume!(!(text.contains(":a:") && text.contains(".. ")));
        let html = read(&format!("Title\n#####\n\n{text}")).html;
        for word in text.split_whitespace().filter(|word| word.starts_with('w')) {
            prop_assert!(html.as_str().contains(word), "{word} is not in {html}");
        }
    }

    #[test]
    fn a_comment_is_never_shown(before in texts(&[SHOWING, OTHERS]), inside in texts(&[SHOWING, OTHERS])) {
        let inside = inside.replace('\n', "\n secret ");
        let document = read(&format!("{before}\n\n.. secret {inside}"));
        let shown = format!("{document:?}");
        prop_assert!(!shown.contains("secret"), "{shown}");
    }
}
