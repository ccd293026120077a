//! What a generator fills in: pages in HTML, layouts, other pages' text, and included paths.

use crate::{
    leaks::keeps_secret,
    support::{Site, assert_holds, assert_lacks},
};

#[test]
fn a_web_page_with_front_matter_is_a_note() {
    let site = Site::course(&[
        ("_config.yml", "venue: Room 5"),
        (
            "index.html",
            "---\nlayout: zebra\n---\n<p>In {{ site.venue }}. <a href=\"plan/\">Plan</a></p>",
        ),
        (
            "plan.html",
            "---\ntitle: Plan\n---\n<h2>Day one</h2>\n\n    <p>*Loops*</p><!-- zebra -->\n\
             {% comment %}zebra{% endcomment %}{% include part.html %}",
        ),
        ("draft.html", "---\npublished: false\n---\nzebra"),
        ("_includes/part.html", "<b>Bring a laptop</b>{% if false %}zebra{% endif %}"),
        ("_layouts/page.html", "---\n---\nzebra"),
        ("_sass/main.scss", "zebra"),
        ("assets/main.scss", "---\n---\n@import 'zebra';"),
    ]);
    assert_lacks(&keeps_secret(&site, &[]), &["warning"]);
    assert_holds(&site.main("courses/c/"), &["In Room 5.", r#"href="plan/""#]);
    assert_holds(&site.main("courses/c/plan/"), &[r#"<h2 id="day-one">"#, "*Loops*", "<b>Bring"]);
    assert_holds(&site.page("courses/c/plan.html"), &["refresh", "plan/"]);
}

#[test]
fn a_whole_document_with_front_matter_shows_its_body_unless_it_is_a_solution() {
    let page = |title: &str, body: &str| {
        format!("---\n---\n<html><head><title>{title}</title></head><body>{body}</body></html>")
    };
    let site = Site::course(&[
        ("a.html", &page("Task", "<p>Tile it.</p>")),
        ("b.html", &page("Solution", "zebra")),
    ]);
    site.write("site.yaml", "solutions: hidden\n");
    keeps_secret(&site, &["a/"]);
    assert_holds(&site.main("courses/c/a/"), &["<p>Tile it.</p>"]);
    assert_lacks(&site.main("courses/c/a/"), &["title&gt;"]);
}

#[test]
fn no_generators_templates_are_published() {
    let projects = [
        ("conf.py", "project = 'C'\ntemplates_path = ['look']", "look/page.html"),
        ("mkdocs.yml", "docs_dir: content\ntheme: {custom_dir: look}", "look/main.html"),
        ("hugo.toml", "title = 'C'", "layouts/single.html"),
        ("_quarto.yml", "project: {type: website}", "_extensions/a/title.html"),
    ];
    for (name, settings, template) in projects {
        let files = [(name, settings), (template, "{{ zebra }}"), ("content/a.md", "# A\n")];
        keeps_secret(&Site::course(&files), &["content/a/"]);
    }
}

#[test]
fn a_loop_shows_the_content_of_pages_that_stay_lessons() {
    let week = "---\ntitle: One\n---\nIn {{ page.title }}: ![Grid](grid.svg)\n\n\
        > ## Solution\n> zebra\n{: .solution}\n";
    let all = "---\ntitle: All\n---\n{% for week in site.weeks %}{{ week.content | markdownify }}\
        {{ week.content | strip_html }}{% endfor %}{% for it in site.pages %}{{ it.content }}{% endfor %}";
    let site = Site::course(&[
        ("_config.yml", "collections: {weeks: {output: true}}"),
        ("_weeks/1.md", week),
        ("_weeks/2.md", "---\npublished: false\n---\nzebra\n"),
        ("_weeks/grid.svg", "<svg/>"),
        ("all.md", all),
    ]);
    site.write("site.yaml", "solutions: hidden\n");
    assert_holds(&keeps_secret(&site, &[]), &["the filter `strip_html` on a page's `content`"]);
    assert_holds(&site.main("courses/c/all/"), &["In One:", "../_weeks/grid.svg", "is not shown"]);
    assert_eq!(site.lessons_in_order()[0], "_weeks/1");
}

#[test]
fn a_loop_takes_keys_as_they_were_written() {
    let lesson = "---\nrooms: {west: 1, east: 2}\n---\n\
        {% for day in site.data.plan %}{% for it in day[1] %}{{ day[0] }} {{ it[0] }}, {% endfor %}{% endfor %}\
        {% for it in page.rooms %}{{ it[0] }}, {% endfor %}{% for it in site.staff[0] %}{{ it[0] }}, {% endfor %}";
    let site = Site::course(&[
        ("_config.yml", "staff: [{tutor: A, helper: B}]"),
        ("_data/plan.yml", "Mon: {9: a, 10: b}\nFri: {10: c, 9: d}\n"),
        ("a.md", lesson),
    ]);
    let page = site.build_cleanly().main("courses/c/a/");
    assert_holds(&page, &["Mon 9, Mon 10, Fri 10, Fri 9, west, east, tutor, helper,"]);
}

#[test]
fn paths_start_from_an_included_file_where_the_generator_says_so() {
    let includes = [
        (
            "mkdocs.yml",
            "docs_dir: .\nplugins: [include-markdown]",
            "{% include-markdown 'in/b.md' %}",
        ),
        (
            "conf.py",
            "project = 'C'",
            "```{include} in/b.md\n:relative-images:\n:relative-docs: c\n```",
        ),
    ];
    for (name, settings, include) in includes {
        let site = Site::course(&[
            (name, settings),
            ("a.md", &format!("# A\n\n{include}\n")),
            ("in/b.md", "![Prompt](prompt.svg) and [more](c.md#c).\n"),
            ("in/c.md", "# C\n"),
            ("in/prompt.svg", "<svg/>"),
        ]);
        assert_holds(
            &site.build_cleanly().main("courses/c/a/"),
            &["../in/prompt.svg", "../in/c/#c"],
        );
    }
}

#[test]
fn the_workbench_publishes_its_folders_as_one() {
    let site = Site::course(&[
        ("config.yaml", "carpentry: incubator\n"),
        ("index.md", "Day one is [warps](warps.md).\n"),
        ("episodes/warps.md", "# Warps\n\n[Terms](reference.html#warp), [home](index.html)\n"),
        ("episodes/fig/a.svg", "<svg/>"),
        ("episodes/fig/b.svg", "<svg/>"),
        ("learners/fig/b.svg", "<svg/>"),
        ("learners/reference.md", "# Terms\n\n## Warp\n\n![](fig/a.svg) ![](fig/b.svg)\n"),
    ]);
    assert_holds(&site.build_cleanly().main("courses/c/"), &[r#"episodes/warps/">warps"#]);
    assert_holds(&site.main("courses/c/episodes/warps/"), &[r#"learners/reference/#warp">Terms"#]);
    let terms = site.main("courses/c/learners/reference/");
    assert_holds(&terms, &["../../episodes/fig/a.svg", r#"src="../fig/b.svg"#]);
}
