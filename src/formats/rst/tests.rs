use std::ops::RangeInclusive;

use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{
    base::file::SourceFile,
    formats::{
        dialect::{Dialect, Input},
        document::{Document, TextLocation, TreeBuilder},
    },
};

/// Markup that hides nothing. `@` stands for a word that occurs once. It is one letter, so no
/// column cuts it.
const SHOWING: &str = "\n~\n~\n\n~\n\n~\n  ~\n   ~\n\n   ~\n\t~ ~ @ ~ @ ~ @ ~é~内~- ~* ~1. ~#. ~(a) ~| ~>>> ~-x  ~:a: ~::\n~=====~-----~*~**~``~\
    \\~_~[1]_~\n\n.. note:: ~\n\n.. own:: ~\n\n.. tab:: ~\n\n.. [1] ~\n\n.. code:: c\n\n   ~\n\n+---+---+\n| a | b |\n+---+---+\n~\n\n==  ==\n";
const OTHERS: &str = ".. ~.. _a:~__ ~`~`_~`__~<a_>~|a|~.. |a| replace:: ~.. |a| image:: ~:ref:`~:cite:`~{~.. list-table::~\
    .. csv-table::~.. glossary::~.. figure:: ~.. only:: ~.. math::~.. toctree::~.. raw:: html~<div>~:header-rows: 1~,~\"~+~|";

const WORDS: RangeInclusive<char> = 'А'..='Я';

fn texts(pieces: &[&'static str]) -> impl Strategy<Value = String> + use<> {
    let pieces: Vec<&str> = pieces.iter().flat_map(|pieces| pieces.split('~')).collect();
    prop::collection::vec(select(pieces), 0..30).prop_map(|pieces| {
        pieces
            .iter()
            .zip(WORDS)
            .map(|(piece, word)| piece.replace('@', &word.to_string()))
            .collect()
    })
}

fn read(text: &str) -> Document {
    let file = SourceFile::new("a.rst", text);
    let dialect = Dialect::default().of_note(&file.path);
    let (input, mut tree) = (Input::new(&file, &dialect, &()), TreeBuilder::default());
    super::read(&file.text, &TextLocation::From(0), &input, |_, _, _, _| {}, &mut tree);
    Document::new(tree, &input, None, None, &mut Vec::new())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        max_global_rejects: 4000,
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
        // A second footnote of one name and a directive's options are not shown.
        prop_assume!(text.matches(".. [1]").count() < 2);
        prop_assume!(!(text.contains(":a:") && text.contains(".. ")));
        let html = read(&format!("Title\n#####\n\n{text}")).html;
        for word in text.chars().filter(|sign| WORDS.contains(sign)) {
            prop_assert!(html.as_str().contains(word), "{word} is not in {html}");
        }
    }

    #[test]
    fn a_comment_is_never_shown(before in texts(&[SHOWING, OTHERS]), inside in texts(&[SHOWING, OTHERS])) {
        let inside = inside.replace('\n', "\n secret ");
        let document = read(&format!("{before}\n\n.. secret, {inside}"));
        let shown = format!("{:?}", (document.html, document.gaps, document.sections, document.title));
        prop_assert!(!shown.contains("secret"), "{shown}");
    }
}
