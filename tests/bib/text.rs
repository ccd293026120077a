use coursebook::formats::bib::RichText;

use crate::{read_cleanly, with};

#[track_caller]
fn title(tex: &str) -> RichText {
    read_cleanly(&format!("@misc{{a, title = {{{tex}}}}}"))
        .remove(0)
        .title
}

#[track_caller]
fn assert_plain(cases: &[(&str, &str)]) {
    for (tex, plain) in cases {
        assert_eq!(title(tex).plain(), *plain, "{tex}");
    }
}

#[test]
fn accents_and_special_letters_read_the_same_in_every_spelling() {
    for tex in [r#"\"u"#, r#"{\"u}"#, r#"\"{u}"#, r#"{\"{u}}"#, r#"\" u"#, "ü", "u\u{308}"] {
        assert_eq!(title(tex).plain(), "ü", "{tex}");
    }
    assert_plain(&[
        (r"Fran\c cois \v{S}koda Erd\H{o}s", "François Škoda Erdős"),
        (r"Mart\'\i n Mart{\'{\i}}n Mart\'{\i}n", "Martín Martín Martín"),
        (r"Gau{\ss} \O ystein \L{}ukasz {\aa}", "Gauß Øystein Łukasz å"),
        (r"Nguy\~{\^e}n", "Nguyễn"),
    ]);
}

#[test]
fn dashes_quotes_and_ties_are_typeset() {
    assert_plain(&[
        (r"1--2 a---b c \-\- d hy\-phen", "1–2 a—b c – d hyphen"),
        ("``Fast'' and `it's slow' isn't", "“Fast” and ‘it's slow’ isn't"),
        (r"\enquote{Part}~2 \& more\ldots", "“Part”\u{a0}2 & more…"),
    ]);
}

#[test]
fn what_only_looks_like_tex_stays() {
    for text in [
        "Use --gres and `make`",
        "In ~5 ms",
        "50% of R&D #1",
        "__global__ a^b",
        "Only $5",
        "$5 or $10",
        "$HOME/$USER",
    ] {
        assert_eq!(title(text).plain(), text);
    }
}

#[test]
fn formulas_are_mathml_in_pages_and_unicode_in_plain_text() {
    assert!(title("An $O(n^2)$ sort").to_html().as_str().starts_with("An <math"));
    assert_plain(&[
        (r"$O(n^2 \log n)$", "O(n² log n)"),
        (r"\(\frac{a+b}{2} \leq \sqrt{x}\)", "(a+b)/2 ≤ √x"),
        (r"CO$_2$ at 5$^\circ$ in 3\ensuremath{\mu}s", "CO₂ at 5° in 3μs"),
        (r"{\textdollar}{\textbackslash}theta{\textdollar}-scheme", "θ-scheme"),
        (r"$\nosuchthing{x}$", "x"),
    ]);
}

#[test]
fn false_math_is_text() {
    assert_eq!(title(r"Data $\&$ $95\%$ $my\_name$").to_html().as_str(), "Data &amp; 95% my_name");
}

#[test]
fn an_unknown_command_keeps_its_argument_or_its_name() {
    assert_plain(&[
        (r"\product{Nsight} with \LaTeX{} and \CUDA too", "Nsight with LaTeX and CUDA too"),
        (r"{\noopsort{b}}\textcolor{red}{A}", "A"),
    ]);
}

#[test]
fn formatting_becomes_markup_and_all_else_is_escaped() {
    for (tex, html) in [
        (r"{\em a \textbf{b}} c", "<i>a <b>b</b></i> c"),
        (r"\texttt{a--b} H\textsubscript{2}O", "<code>a--b</code> H<sub>2</sub>O"),
        (r"<b>\emph{<i>}", "&lt;b&gt;<i>&lt;i&gt;</i>"),
        (
            r"\href{https://example.org/a\_b}{the \emph{site}}",
            r#"<a href="https://example.org/a_b">the <i>site</i></a>"#,
        ),
        (
            r"(https://example.org/~a--b).",
            r#"(<a href="https://example.org/~a--b">https://example.org/~a--b</a>)."#,
        ),
        (r"\href{javascript:alert(1)}{a} \url{data:text/html,b}", "a data:text/html,b"),
    ] {
        assert_eq!(title(tex).to_html().as_str(), html);
    }
}

#[test]
fn an_abstract_keeps_its_paragraphs_and_is_marked_if_it_is_foreign() {
    assert_eq!(
        with("abstract = {One\n line.\n\n Two.}").abstracts[0].text.plain(),
        "One line.\n\nTwo."
    );
    let english = "abstract = {On the GPU.}, langid = {ngerman}";
    assert_eq!(with(english).abstracts[0].language, Some("en"));
    assert_eq!(with("abstract = {Kort.}, langid = {dutch}").abstracts[0].language, Some("nl"));
}
