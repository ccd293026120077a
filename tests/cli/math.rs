//! Formulas, as Jupyter and MathJax read them.

use serde_json::json;

use crate::support::{Site, assert_holds, assert_lacks};

fn page(name: &str, text: &str) -> String {
    Site::new(&[(&format!("content/{name}"), text)])
        .build_cleanly()
        .main("n/")
}

fn in_note(text: &str) -> String {
    page("n.md", text)
}

fn in_notebook(cells: &[&str]) -> String {
    let cells: Vec<_> = cells
        .iter()
        .map(|source| json!({"cell_type": "markdown", "source": source}))
        .collect();
    page("n.ipynb", &json!({"cells": cells}).to_string())
}

#[test]
fn brackets_and_bare_environments_delimit_formulas() {
    let text = r"On \(k\) nodes, \(T_k = T / k\)s, or \\( \sqrt{k} \\).

\[
a
+ b
\]

Then
\begin{align*}
u_1 &= *v* \\

- w &= 2
\end{align*}
and on.";
    let page = in_note(text);
    assert_eq!(page.matches("<math").count(), 5, "{page}");
    assert_holds(
        &page,
        &["<msub>", "</math>s, or", "<msqrt>", r#"display="block""#, "<mtable", "and on."],
    );
    assert_lacks(&page, &["<li>", "<em>", "begin", "xx"]);
}

#[test]
fn escaped_brackets_and_code_stay_text() {
    let page = in_note(
        r"See \[2\], \[file_name\] \(the default\) \(3\), `\(x\)` and \begin{itemize} a \end{itemize}.",
    );
    assert_holds(
        &page,
        &[r"See [2], [file_name] (the default) (3), <code>\(x\)</code> and \begin{itemize}"],
    );
}

#[test]
fn blanks_inside_dollars_are_math_in_a_notebook_alone() {
    let text =
        r"It takes $ \log n $ steps for $ n$ items. Pay $2 now or $3 later. Type $ make and $ ls.";
    let page = in_notebook(&[text, "<center>$a^2$ <code>$b$</code></center>"]);
    assert_eq!(page.matches("<math").count(), 3, "{page}");
    assert_holds(&page, &["Pay $2 now or $3 later. Type $ make and $ ls.", "<code>$b$</code>"]);
    assert_lacks(&in_note(text), &["<math"]);
}

#[test]
fn a_formula_may_touch_the_next_word() {
    assert_holds(&in_note(r"An 8$\times$A100 node."), &["An 8<math>", "×", "</math>A100"]);
}

#[test]
fn rows_are_set_apart() {
    let formulas = [
        r"a = 1 \\ b = 2 \\",
        r"a &= 1 \\[2pt] b &= 2",
        r"\begin{aligned} \bf a &= \color{red} 1 \\ \displaystyle b &+ \left( \rm 2 \right) \end{aligned}",
        r"\begin{split} a &= 1 \cr b &= 2 \end{split}",
        r"\begin{eqnarray*} a &=& 1 \\ b &=& 2 \end{eqnarray*}",
        r"\begin{alignat*}{2} a &= 1 \\ b &= 2 \end{alignat*}",
        r"\left\{ \begin{array}{@{}l} a = 1 \\ b = 2 \end{array} \right.",
    ];
    for formula in formulas {
        let page = in_note(&format!("$$\n{formula}\n$$"));
        assert_eq!(page.matches("<mtr>").count(), 2, "{page}");
        assert_lacks(&page, &["<mi>p</mi>", "(1)"]);
    }
}

#[test]
fn numbers_and_labels_last_through_the_page() {
    let page = in_notebook(&[
        r"First see \eqref{last}. \begin{equation}\begin{split} a &= b \label{one} \\ &= c \end{split}\end{equation}",
        r"\begin{align} d &= e \nonumber \\ f &= g \\ h &= i \tag{$\ast$} \end{align} $$ j $$",
        r"$$ k \label{last} $$ By $\ref{one}$.",
    ]);
    let pieces = [
        r##"href="#last">(3)"##,
        r#"id="one""#,
        "(1)",
        "(2)",
        "(∗)",
        r#"id="last""#,
        "(3)",
        r##"href="#one">1<"##,
    ];
    assert_holds(&page, &pieces);
    assert_lacks(&page, &["(4)"]);
}

#[test]
fn a_label_after_the_dollars_numbers_the_formula() {
    let page = page("n.qmd", "$$ a $$ {#eq-a}\n\n$$\nb\n$$ {#eq-b}\n");
    assert_holds(&page, &[r#"id="eq-a""#, "(1)", r#"id="eq-b""#, "(2)"]);
    assert_lacks(&page, &["{#"]);
}

#[test]
fn macros_last_through_the_page_and_no_further() {
    let definitions = r"$\newcommand{\d}[2][t]{\frac{d#2}{d#1}} \def\R{\mathbb R} \DeclareMathOperator{\tr}{tr}
        \let\arrow\vec \renewcommand{\vec}[1]{\arrow{\mathbf{#1}}}$";
    let site = Site::new(&[
        ("content/a.md", &format!("{definitions}\n\n$\\d{{u}} \\d[x]u \\tr \\vec v \\in \\R$")),
        ("content/b.md", r"$\tr A$"),
    ]);
    let run = site.build();
    assert_eq!(run.warnings(), 1, "{}", run.stderr);
    assert_holds(&run.stderr, &[r"\tr", "b.md"]);
    let page = site.main("a/");
    assert_eq!(page.matches("<math").count(), 1);
    assert_holds(&page, &["<mi>t</mi>", "<mi>x</mi>", ">tr<", "𝐯", "ℝ"]);
}

#[test]
fn mathjaxs_spellings_are_read() {
    let page = in_note(
        r"$\boxed{\textcolor{red}{a}}$ $\text{warp_size if $x^2$}$ $b_\rm{max}$ $5% + c$ $\LaTeX$",
    );
    let pieces = [
        r#"class="boxed""#,
        "--color:#FF0000",
        "warp_size",
        "<msup>",
        "max",
        "%",
        "<mi>c</mi>",
        "LaTeX",
    ];
    assert_holds(&page, &pieces);
}

#[test]
fn a_bar_in_a_formula_ends_no_cell() {
    let page = in_note("| $|x|$ | b |\n|---|---|\n| $P(a | b)$ | kept |\n| $5 | 6$ |\n|$7|$8|\n");
    assert_eq!(page.matches("<math").count(), 2, "{page}");
    assert_holds(&page, &["<td>kept</td>", "<td>$5</td><td>6$</td>", "<td>$7</td><td>$8</td>"]);
}

#[test]
fn a_quoted_formula_loses_its_quote_marks() {
    assert_lacks(&in_note("> \\[\n> a = b\n> \\]\n\n> $$\n> c\n> $$\n"), &["&gt;", "[", "$"]);
}

#[test]
fn what_cannot_be_converted_is_shown_as_typed_and_reported() {
    let faults = [
        (r"\def\a{\a\a} \a", "uses itself"),
        (r"\def\a{{\a}} \a", "uses itself"),
        (&r"\rm a".repeat(2000), "limit of 100"),
        (r"\eqref{gone}", "has the label `gone`"),
        (r"\begin{align} a", "is never ended"),
    ];
    for (tex, reason) in faults {
        let site = Site::new(&[("content/n.md", &format!("$${tex}$$"))]);
        assert_holds(&site.build().stderr, &["cannot convert this formula", reason]);
        assert_holds(&site.main("n/"), &[tex]);
    }
}

#[test]
fn dollars_in_a_code_element_stay() {
    let page = in_note("Set <code>$A&amp;$</code>, <code>$B</code> and <code>$C</code> to $n$.");
    assert_holds(&page, &["<code>$A&amp;$</code>", "<code>$B</code>", "<code>$C</code>", "<math>"]);
}
