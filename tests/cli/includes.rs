//! Includes, shortcodes and comments in the syntax of each generator. Liquid has a file of its own.

use crate::{
    serve::client::Server,
    support::{Site, assert_holds, assert_lacks},
};

const SNIPPETS: (&str, &str) =
    ("mkdocs.yml", "docs_dir: .\nmarkdown_extensions: [pymdownx.snippets]\n");
const BOOK: [(&str, &str); 2] =
    [("book.toml", "[book]\nsrc = \".\"\n"), ("SUMMARY.md", "- [A](a.md)\n")];
const HUGO: (&str, &str) = ("hugo.toml", "contentDir = \".\"\n[params]\nqueue = \"gpu\"\n");
const PROGRAM: (&str, &str) = (
    "code/add.cu",
    "int head;\n// --8<-- [start:body]\n// ANCHOR: body\ncudaFree(p);\n// ANCHOR_END: body\n// --8<-- [end:body]\nint tail;\n",
);
pub const LESSON: &str = "courses/c/a/";

/// A site whose one course, `c`, holds these files.
pub fn course(files: &[(&str, &str)]) -> Site {
    let site = Site::new(&[]);
    for (path, text) in files {
        site.write(&format!("content/courses/c/{path}"), text);
    }
    site
}

/// The lesson `a.md` of a course that builds without a warning.
#[track_caller]
pub fn lesson(files: &[(&str, &str)]) -> String {
    course(files).build_cleanly().main(LESSON)
}

#[track_caller]
pub fn assert_keeps_secret(site: &Site) {
    for (path, bytes) in site.output() {
        assert!(
            !String::from_utf8_lossy(&bytes).to_lowercase().contains("zebra"),
            "{path} holds the secret"
        );
    }
}

#[test]
fn braces_and_scissors_are_text_where_no_project_says_otherwise() {
    let text =
        "# A\n\n{{ name }} {% if x %} {{< y >}} {{#include b}} {# c #} {/* d */}\n\n--8<-- \"b\"\n";
    let shown =
        ["{{ name }} {% if x %} {{&lt; y &gt;}} {{#include b}} {# c #} {/* d */}", "--8&lt;--"];
    assert_holds(&lesson(&[("a.md", text)]), &shown);
    assert_holds(&lesson(&[("a.md", text), ("mkdocs.yml", "docs_dir: .\n")]), &shown);
}

#[test]
fn snippets_take_files_lines_sections_and_lists() {
    let text = "# A\n\n!!! note\n\n    --8<-- \"t.txt:2:3\"\n\n--8<-- \"t.txt:last\"\n\n--8<--\nt.txt::1\n; t.txt\n\nt.txt:-2:-1\n--8<--\n\n\
        ;--8<-- \"t.txt\"\n";
    let page = lesson(&[
        SNIPPETS,
        ("a.md", text),
        ("t.txt", "one\n*two*\nthree\n# --8<-- [start:last]\nfour\n# --8<-- [end:last]\n"),
    ]);
    assert_holds(
        &page,
        &[
            "callout",
            "<p><em>two</em>\nthree</p>",
            "</div>",
            "<p>four</p>",
            "<p>one</p>",
            "<p>four</p>",
            "--8&lt;--",
        ],
    );
    assert_lacks(&page, &["start:", ";--8"]);
}

#[test]
fn snippets_follow_base_path_and_auto_append() {
    let settings = "docs_dir: .\nmarkdown_extensions:\n- pymdownx.snippets:\n    base_path: [none, parts]\n    auto_append: [links.txt]\n";
    let page = lesson(&[
        ("mkdocs.yml", settings),
        ("a.md", "# A\n\n--8<-- \"outer.txt\"\n"),
        ("parts/outer.txt", "--8<-- \"inner.txt\"\n"),
        ("parts/inner.txt", "Read the [guide].\n"),
        ("parts/links.txt", "[guide]: https://example.org/guide\n"),
    ]);
    assert_holds(&page, &[r#"<a href="https://example.org/guide">guide</a>"#]);
}

#[test]
fn code_that_fills_a_fence_is_a_listing_of_its_file() {
    let snippet = [
        SNIPPETS,
        ("a.md", "# A\n\n=== \"C\"\n\n    ```cpp\n    --8<-- \"code/add.cu:body\"\n    ```\n"),
        PROGRAM,
    ];
    let helper = [
        BOOK[0],
        BOOK[1],
        ("a.md", "# A\n\n> ```cpp\n> {{#include code/add.cu:body}}\n> ```\n"),
        PROGRAM,
    ];
    for files in [&snippet[..], &helper] {
        let site = course(files);
        let page = site.build_cleanly().main(LESSON);
        assert_holds(&page, &["#L4\">add.cu</a>", "cudaFree"]);
        assert_lacks(&page, &[" head;", " tail;", "ANCHOR", "8&lt;"]);
    }
}

#[test]
fn a_listing_that_we_would_refuse_is_still_shown() {
    let page = lesson(&[
        SNIPPETS,
        ("a.md", "# A\n\n```cpp hl_lines=\"90\"\n--8<-- \"code/add.cu\"\n```\n"),
        PROGRAM,
    ]);
    assert_holds(&page, &["head", "cudaFree", "tail"]);
}

#[test]
fn a_missing_file_is_marked_and_a_fault_in_an_included_one_has_its_line() {
    let text = "# A\n\n--8<-- \"gone.md\"\n\n--8<-- \"parts/b.txt\"\n";
    let site = course(&[
        SNIPPETS,
        ("a.md", text),
        ("parts/b.txt", "One.\n\n[Here](c.md), [not](d.md).\n"),
        ("c.md", "# C\n"),
    ]);
    let run = site.build();
    assert_holds(
        &run.stderr,
        &["cannot include `gone.md`: there is no such file", "a.md:3:1", "parts/b.txt:3:21"],
    );
    assert_eq!(run.warnings(), 2);
    assert_holds(
        &site.main(LESSON),
        &["class=\"unrendered\"", "gone.md", r#"<a href="../c/">Here</a>"#],
    );
}

#[test]
fn no_include_reaches_what_is_private() {
    let private = [
        ".env",
        "draft.md",
        "exams/key.txt",
        "id_rsa",
        "refs.bib",
        "n.ipynb",
        "../../../../outside.txt",
    ];
    let text: String = private.iter().map(|path| format!("--8<-- \"{path}\"\n\n")).collect();
    let site = course(&[
        SNIPPETS,
        ("a.md", &format!("# A\n\n{text}")),
        ("index.md", "---\nexclude: [exams, n.ipynb]\n---\n# C\n"),
        (".env", "zebra"),
        ("draft.md", "---\ndraft: true\n---\nzebra [data](data.csv)\n"),
        ("data.csv", "zebra"),
        ("exams/key.txt", "zebra"),
        ("id_rsa", "zebra"),
        ("refs.bib", "@misc{k, title = {T}, year = 2020, annote = {zebra}}"),
        ("n.ipynb", r#"{"cells": [], "metadata": {"a": "zebra"}}"#),
    ]);
    let run = site.build();
    assert_eq!(
        run.stderr.matches("warning: cannot include").count(),
        private.len(),
        "{}",
        run.stderr
    );
    assert_keeps_secret(&site);
}

#[test]
fn an_include_publishes_no_more_than_it_shows() {
    let site = course(&[
        ("_quarto.yml", "project:\n  type: website\n"),
        (
            "a.qmd",
            "# A\n\n{{< include _b.qmd >}} {{< var shown >}}\n\n<!-- {{< include _c.qmd >}} -->\n",
        ),
        ("_b.qmd", "---\nnote: zebra\n---\nText <!-- zebra -->\n"),
        ("_c.qmd", "<!-- x --> zebra\n"),
        ("_variables.yml", "shown: value\nother: zebra\n"),
    ]);
    assert_holds(&site.build_cleanly().main(LESSON), &["Text", "value"]);
    assert_keeps_secret(&site);
}

#[test]
fn a_loop_or_an_expansion_past_a_limit_is_refused() {
    let site = course(&[
        SNIPPETS,
        ("a.md", "--8<-- \"b.txt\"\n"),
        ("b.txt", &"--8<-- \"b.txt\"\n".repeat(9)),
    ]);
    assert_holds(&site.build_fails(), &["`b.txt` includes itself", "b.txt:1:1"]);
    for level in 0..8 {
        site.write(
            &format!("content/courses/c/{level}.txt"),
            format!("--8<-- \"{}.txt\"\n", level + 1).repeat(9),
        );
    }
    site.write("content/courses/c/8.txt", "x");
    site.write("content/courses/c/a.md", "--8<-- \"0.txt\"\n");
    assert_holds(&site.build_fails(), &["more than the limit of 5000 files"]);
}

#[test]
fn the_preview_sees_an_included_file_come_and_change() {
    let site = course(&[SNIPPETS, ("a.md", "# A\n\n--8<-- \"b.txt\"\n")]);
    let server = Server::start(&site);
    for text in ["First words", "Second words"] {
        site.write("content/courses/c/b.txt", text);
        server.wait_for("/courses/c/a/", text);
    }
}

#[test]
fn mdbook_includes_lines_and_nests_from_the_included_file() {
    let text = "# A\n\n{{#title Tab}}\n{{#include p/t.txt:2}}, {{#include p/t.txt::1}}, {{ #include p/t.txt:3: }}, \\{{#include x}}\n";
    let page = lesson(&[
        BOOK[0],
        BOOK[1],
        ("a.md", text),
        ("p/t.txt", "one\ntwo\n{{#include u.txt}}\n"),
        ("p/u.txt", "three\n"),
    ]);
    assert_holds(&page, &["<p>two, one, three, {{#include x}}</p>"]);
}

#[test]
fn mdbook_hides_lines() {
    let text = "# A\n\n```rust\n# fn hidden() {\n#[test]\n## shown\n```\n\n```py,hidelines=~\n~hidden\n# remark\n```\n\n{{#playground m.rs}}\n";
    let page = lesson(&[BOOK[0], BOOK[1], ("a.md", text), ("m.rs", "fn program() {}\n")]);
    assert_holds(&page, &["test", "shown", "remark", "m.rs</a>", "program"]);
    assert_lacks(&page, &["hidden<", "hidden\n", "##"]);
}

#[test]
fn quarto_fills_in_variables_and_marks_what_it_cannot() {
    let text = "---\ntitle: A\nroom: 12\n---\n{{< var a.b >}} in {{< meta room >}}, {{{< var a >}}}, {{< env HOME >}} {{< env X >}}\n";
    let site = course(&[
        ("_quarto.yml", "project: {}\n"),
        ("a.qmd", text),
        ("_variables.yml", "a:\n  b: '*Slurm*'\n"),
    ]);
    let run = site.build();
    assert_holds(&run.stderr, &["cannot render the shortcode `env`"]);
    assert_eq!(run.warnings(), 1);
    assert_holds(
        &site.main(LESSON),
        &["<em>Slurm</em> in 12, {{&lt; var a &gt;}}", "{{&lt; env HOME &gt;}}"],
    );
}

#[test]
fn the_workbench_shares_its_links() {
    let site = course(&[
        ("config.yaml", "carpentry: incubator\n"),
        ("links.md", "[guide]: https://example.org/guide\n[own]: https://example.org/shared\n"),
        ("episodes/a.md", "# A\n\n[A guide][guide], [own]\n\n[own]: https://example.org/own\n"),
    ]);
    assert_holds(
        &site.build_cleanly().main("courses/c/episodes/a/"),
        &["example.org/guide\">A guide", "example.org/own\""],
    );
}

#[test]
fn myst_substitutes_in_prose_and_directives_but_not_in_code() {
    let conf = "project = 'P'\nmyst_enable_extensions = ['substitution']\nmyst_substitutions = {'q': '**{{ n }}**', 'n': 'x'}\n";
    let text = "---\nmyst:\n  substitutions:\n    n: gpu\n---\n# A\n\n```{note}\n{{ q }} {{ env.config.project }}\n```\n\n`{{ q }}` {{ gone }}\n";
    let site = course(&[("conf.py", conf), ("a.md", text)]);
    assert_holds(&site.build().stderr, &["cannot render the undefined substitution `gone`"]);
    assert_holds(
        &site.main(LESSON),
        &["<strong>gpu</strong> P", "<code>{{ q }}</code>", "{{ gone }}"],
    );
}

#[test]
fn mkdocs_macros_and_include_markdown_are_read_where_they_are_on() {
    let settings = "docs_dir: .\nplugins: [macros, include-markdown]\nextra:\n  queue: gpu\n  keys: false\n  nodes: [a, b]\n";
    let text = "# A {#top}\n\n{{ queue | upper }}{# zebra #}{% for n in nodes %} {{ n }}{% endfor %}\n\n\
        {% if keys %}zebra{% elif not keys and queue == 'gpu' %}No keys{% endif %}{% if f(1) %}zebra{% endif %}\n\n\
        {% include-markdown \"./b.txt\" start=\"<!--go-->\" %}\n\n{{ today() }}\n";
    let site = course(&[
        ("mkdocs.yml", settings),
        ("a.md", text),
        ("b.txt", "zebra<!--go-->In {{ queue }}"),
    ]);
    assert_holds(
        &site.build().stderr,
        &["none of its branches is shown", "cannot render a call of a macro"],
    );
    assert_holds(&site.main(LESSON), &["GPU a b", "No keys", "In gpu", "{{ today() }}"]);
    assert_keeps_secret(&site);
}

#[test]
fn hugos_own_shortcodes_are_rendered() {
    let text = "# A\n\n{{< figure src=/p.svg caption=\"A *plot*\" width=50% >}}\n*After*\n\n\
        {{< highlight c \"linenos=table\" >}}\nint shown;\n{{< /highlight >}}\n\n\
        [B]({{< ref \"b.md#part\" >}}) [B]({{< relref \"deep/b\" >}}) {{< youtube abc >}} {{% param queue %}} {{</* ref x */>}}\n";
    let page =
        lesson(&[HUGO, ("a.md", text), ("p.svg", "<svg/>"), ("deep/b.md", "# B\n\n## Part\n")]);
    assert_holds(
        &page,
        &[
            "<figure><img",
            "src=\"../p.svg\"",
            "<figcaption>A <em>plot</em>",
            "<em>After</em>",
            "<pre",
            "shown",
        ],
    );
    assert_holds(
        &page,
        &[
            "\"../deep/b/#part\"",
            "\"../deep/b/\"",
            "youtube.com/watch?v=abc",
            "gpu {{&lt; ref x &gt;}}",
        ],
    );
}

#[test]
fn a_hugo_courses_own_shortcodes_keep_what_they_show_and_hide() {
    let text = "# A\n\n{{% alert warning %}}Mind *this*.{{% /alert %}}\n\n{{< details text=\"More\" >}}\n{{< readfile file=\"/code/add.cu\" >}}\n{{< /details >}}\n\n\
        {{< wide >}}Inner **text**{{< /wide >}} {{< todo >}}zebra{{< /todo >}} {{% comment %}}zebra{{% /comment %}} {{< clock >}}\n";
    let site = course(&[
        HUGO,
        PROGRAM,
        ("a.md", text),
        ("layouts/shortcodes/todo.html", "{{ if .Inner }}{{ end }}\n"),
    ]);
    assert_holds(
        &site.build().stderr,
        &["cannot render the shortcode `wide`", "cannot render the shortcode `clock`"],
    );
    let shown = [
        "callout-warning",
        "<em>this</em>",
        "<summary>More",
        "add.cu</a>",
        "</details>",
        "Inner <strong>",
        "{{&lt; clock",
    ];
    assert_holds(&site.main(LESSON), &shown);
    assert_keeps_secret(&site);
}

#[test]
fn each_dialects_comments_are_private_but_text_in_code() {
    let jekyll = "---\n---\n# A\n\n{% comment %}zebra {% comment %}x{% endcomment %} zebra{% endcomment %}{% # zebra %}\n\n\
        {::comment}\nzebra\n\nzebra\n{:/comment}\n\nIt`s {::comment}zebra{:/} shown,\n\nas is `{::comment}`.\n\n{::comment}zebra\n";
    let site = course(&[
        ("_config.yml", "title: C\n"),
        ("a.md", jekyll),
        ("CONTRIBUTING.md", "{{ kept }} {%- comment %}zebra{% endcomment -%}\n"),
        (
            "b.mdx",
            "# B\n\n{/* zebra\n\nzebra */}\n\n> ```js\n> {/* code */}\n\nText { /* zebra */ }.\n",
        ),
    ]);
    assert_holds(&site.build().stderr, &["this comment is never closed", "a.md:17:1"]);
    assert_holds(&site.main(LESSON), &["as is <code>{::comment}</code>"]);
    assert_holds(&site.main("courses/c/b/"), &["code", "Text ."]);
    assert_keeps_secret(&site);
}

#[test]
fn an_html_comment_is_private_on_an_opening_line_and_in_indented_html() {
    let text = "# A\n\n::: note <!-- to do\nzebra -->\nBody\n:::\n\n!!! tip \"T\" <!--\n\n    zebra -->\n    Tip\n\n\
        <div>\n\n    <!-- zebra\n\n    zebra -->\n\n</div>\n\n    <!-- in code -->\n";
    let site = course(&[("a.md", text)]);
    assert_holds(&site.build_cleanly().main(LESSON), &["<p>Body</p>", "Tip</div>", "in code"]);
    assert_keeps_secret(&site);
}

#[test]
fn a_link_from_hugos_root_may_lead_into_its_static_folder() {
    let site = course(&[
        ("hugo.toml", ""),
        ("content/a.md", "# A\n\n[Code](/code/m.c)\n"),
        ("static/code/m.c", "int m;\n"),
    ]);
    assert_holds(
        &site.build_cleanly().main("courses/c/content/a/"),
        &["href=\"../../static/code/m.c"],
    );
}
