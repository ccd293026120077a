//! A site's own theme, laid over the built-in one.

use crate::support::{Site, assert_holds, assert_lacks};

const LESSON: (&str, &str) = (
    "content/courses/c/a.md",
    "---\ntitle: A\nroom: <B12>\ndate: 2022-10-26\n---\n> [!TIP]\n> Go.",
);

#[test]
fn a_template_can_extend_the_one_it_replaces_and_read_any_front_matter() {
    let template = "{% extends \"default/lesson.html\" %}{% block after %}Room {{ page.note.extra.room }}{% endblock %}";
    let site = Site::new(&[
        LESSON,
        ("site.yaml", "theme: ours"),
        ("themes/ours/templates/lesson.html", template),
    ]);
    assert_holds(&site.build_cleanly().page("courses/c/a/"), &["<h1>A</h1>", "Room &lt;B12&gt;"]);
}

#[test]
fn the_frame_and_single_components_can_be_replaced_for_all_pages() {
    let site = Site::new(&[
        LESSON,
        (
            "themes/default/templates/base.html",
            "{% extends \"default/base.html\" %}{% block footer %}Imprint{% endblock %}",
        ),
        (
            "themes/default/templates/ours.html",
            "{% component time(when) %}on {{ when.iso }}{% endcomponent %}",
        ),
    ]);
    assert_holds(&site.build_cleanly().page("courses/c/a/"), &["on 2022-10-26", "Imprint"]);
}

#[test]
fn a_frame_of_ones_own_needs_only_the_documented_blocks() {
    let blocks = ["title", "type", "head", "search", "layout", "navigation", "main"];
    let frame = blocks
        .map(|name| format!("{{% block {name} %}}{{% endblock %}}"))
        .concat();
    let site = Site::new(&[LESSON, ("themes/default/templates/base.html", &frame)]);
    assert_holds(&site.build_cleanly().page(""), &["theme/portal.css"]);
}

#[test]
fn the_imprint_and_the_cards_can_be_replaced() {
    let ours = "{% component imprint(note) %}Our terms{% endcomponent %}\
        {% component cards(all) %}Our cards{% endcomponent %}";
    let site = Site::new(&[
        LESSON,
        ("content/runs.bib", "@misc{a, title = {A}, author = {Lee Sample}, year = 2022}"),
        ("themes/default/templates/ours.html", ours),
    ]);
    assert_holds(&site.build_cleanly().page("courses/c/"), &["Our terms"]);
    assert_holds(&site.page("people/lee-sample/"), &["Our cards"]);
}

#[test]
fn a_pages_own_style_sheet_leaves_the_sites_head_and_style_in_force() {
    let frame =
        r#"{% extends "default/base.html" %}{% block head %}<meta name="ours">{% endblock %}"#;
    let site = Site::new(&[
        ("themes/default/templates/base.html", frame),
        ("themes/default/static/custom.css", ""),
    ]);
    let page = site.build_cleanly().page("");
    let (_, after) = page.split_once("theme/portal.css").unwrap();
    assert_holds(after, &["theme/custom.css", r#"<meta name="ours">"#]);
}

#[test]
fn the_links_of_the_masthead_follow_each_pages_depth_section_and_language() {
    let links = "[{{ root }} {{ section }} {{ language }}]";
    let site = Site::new(&[
        ("content/courses/c/a.md", "# A"),
        ("content/courses/d/a.md", "# A"),
        ("content/courses/d.yaml", "language: de"),
        ("themes/default/templates/masthead-links.html", links),
    ]);
    site.build_cleanly();
    for (address, shown) in [
        ("courses/", "[../ courses en]"),
        ("years/", "[../ years en]"),
        ("courses/c/a/", "[../../../ courses en]"),
        ("courses/d/a/", "[../../../ courses de]"),
    ] {
        assert_holds(&site.page(address), &[shown]);
    }
}

#[test]
fn colours_and_logo_change_without_a_template() {
    let site = Site::new(&[
        ("themes/default/static/custom.css", ":root { --accent: red }"),
        ("themes/default/static/logo.webp", "picture"),
        ("themes/default/static/.secret", ""),
    ]);
    assert_holds(
        &site.build_cleanly().page(""),
        &["theme/style.css", "theme/custom.css", r#"src="./theme/logo.webp""#],
    );
    assert!(site.publishes("theme/custom.css") && !site.publishes("theme/.secret"));
}

#[test]
fn the_style_sheet_can_be_replaced_in_part_or_whole() {
    let site = Site::new(&[("themes/default/style/05-home.css", ".own { order: 1 }")]);
    assert_holds(
        &site.build_cleanly().page("theme/style.css"),
        &["--accent:", ".own { order: 1 }"],
    );
    site.write("themes/default/static/style.css", ".whole {}");
    assert_eq!(site.build_cleanly().page("theme/style.css"), ".whole {}");
}

#[test]
fn a_translation_may_give_only_some_words() {
    let words = "month:\n  oct: Oktober\ndate:\n  day: '{day}. {month} {year}'\ncallout:\n  tip: <Tipp>\nscript:\n  copy: Kopieren\n";
    let site = Site::new(&[LESSON, ("themes/default/words.yaml", words)]);
    assert_holds(
        &site.build_cleanly().page("courses/c/a/"),
        &["Courses", "26. Oktober 2022", "&lt;Tipp&gt;"],
    );
    assert_holds(&site.page("theme/words.js"), &["Kopieren"]);
}

#[test]
fn slips_in_the_words_are_reported_at_their_lines() {
    let site = Site::new(&[(
        "themes/default/words.yaml",
        "section:\n  course: Kurse\n  years: [a]\nmonth: Mai\n",
    )]);
    let pieces = [
        "words.yaml:2",
        "did you mean `courses`?",
        "must be a text",
        "words.yaml:3",
        "group",
        "words.yaml:4",
    ];
    assert_holds(&site.build_fails(), &pieces);
}

#[test]
fn a_named_theme_must_exist() {
    assert_holds(
        &Site::new(&[("site.yaml", "theme: gone")]).build_fails(),
        &["no theme `gone`", "site.yaml:1"],
    );
    assert_holds(&Site::new(&[("site.yaml", "theme: ../content")]).build_fails(), &["no theme"]);
}

#[test]
fn a_file_in_the_wrong_folder_gets_a_warning() {
    let run =
        Site::new(&[("themes/default/custom.css", ""), ("themes/default/README.md", "")]).build();
    assert_holds(&run.stderr, &["move it to `themes/default/static/custom.css`"]);
    assert_eq!(run.warnings(), 1);
}

#[test]
fn all_templates_that_cannot_be_parsed_are_reported() {
    let site = Site::new(&[
        ("themes/default/templates/home.html", "\n{% if %}"),
        ("themes/default/templates/year.html", "{{ }}"),
    ]);
    assert_holds(&site.build_fails(), &["templates/home.html:2", "templates/year.html:1"]);
}

#[test]
fn an_unknown_filter_or_parent_is_reported_at_its_line() {
    for (template, message) in [
        ("\n{{ title | shout }}", "unknown filter `shout`"),
        ("\n{% extends \"frame.html\" %}", "there is no template `frame.html`"),
        ("\n{% extends \"home.html\" %}", "extends itself"),
    ] {
        let site = Site::new(&[("themes/default/templates/home.html", template)]);
        assert_holds(&site.build_fails(), &[message, "templates/home.html:2"]);
    }
}

#[test]
fn a_fault_that_every_page_meets_is_reported_once() {
    let template =
        "{% extends \"default/base.html\" %}\n{% block footer %}{{ page.missing }}{% endblock %}";
    let site = Site::new(&[LESSON, ("themes/default/templates/base.html", template)]);
    let stderr = site.build_fails();
    assert_eq!(stderr.matches("templates/base.html:2").count(), 1, "{stderr}");
    assert_lacks(&stderr, &["panicked"]);
    assert!(!site.publishes(""));
}

#[test]
fn words_follow_the_language_of_the_site_or_the_course() {
    let lesson = "---\ndate: 2022-10-26\n---\n::: danger\nRun `nvprof`.\n:::";
    let site = Site::new(&[
        ("site.yaml", "language: de-AT"),
        ("themes/default/words.yaml", "section:\n  years: Chronik"),
        ("themes/default/words.fr.yaml", "callout:\n  danger: Péril"),
    ]);
    for language in ["en", "fr", "sv"] {
        site.write(&format!("content/courses/{language}.yaml"), format!("language: {language}"));
        site.write(&format!("content/courses/{language}/a.md"), lesson);
    }
    site.write("content/r.bib", "@book{k, title={T}, year=2020}");
    assert_holds(&site.build_cleanly().page(""), &["Kurse", "Chronik"]);
    assert_holds(
        &site.page("courses/en/a/"),
        &["Courses", "Chronik", "26 October", "removed in CUDA 13.0", "Danger"],
    );
    assert_holds(&site.page("courses/fr/a/"), &["Courses", "Péril"]);
    // There are no Swedish words, so the site's stand in.
    assert_holds(
        &site.page("courses/sv/a/"),
        &["Kurse", "26. Oktober 2022", "in CUDA 13.0 entfernt", "Gefahr"],
    );
}

#[test]
fn a_wrong_or_missing_placeholder_gets_a_warning() {
    let words = "one:\n  lessons: one lesson\nmany:\n  courses: '{count} courses'\n  lessons: '%d lessons'\n\
        date:\n  day: '{day} {month}'\n  month: '{{month}}'\n";
    let run = Site::new(&[("themes/default/words.yaml", words)]).build();
    let pieces =
        ["`{count}`", "words.yaml:4", "takes {n}", "lacks `{n}`", "words.yaml:5", "`{{month}}`"];
    assert_holds(&run.stderr, &pieces);
    assert_eq!(run.warnings(), 3);
}

#[test]
fn a_folder_or_file_without_effect_gets_a_warning() {
    for (path, hint) in [
        ("themes/ours/static/custom.css", "`theme: ours`"),
        ("theme/custom.css", "belong in `themes/default/`"),
        ("themes/custom.css", "themes/default/static/custom.css"),
        ("themes/default/words.yml", "themes/default/words.yaml"),
        ("themes/default/templates/leson.html", "`lesson.html`"),
        ("themes/default/static/css/custom.css", "`static/custom.css`"),
        ("themes/default/static/img/logo.png", "`static/logo.*`"),
        ("themes/default/static/extra.js", "block `head`"),
    ] {
        let run = Site::new(&[(path, "")]).build();
        assert_holds(&run.stderr, &[hint]);
        assert_eq!(run.warnings(), 1, "{path}");
    }
}

#[test]
fn a_file_that_another_names_gets_no_warning() {
    let frame = r#"{% extends "default/base.html" %}{% block head %}{% include "head.html" %}{% endblock %}"#;
    Site::new(&[
        ("themes/default/templates/base.html", frame),
        (
            "themes/default/templates/head.html",
            r#"<script src="{{ root }}theme/extra.js"></script>"#,
        ),
        ("themes/default/static/extra.js", ""),
        ("themes/default/static/custom.css", "@import 'css/fonts.css';"),
        ("themes/default/static/css/fonts.css", ""),
    ])
    .build_cleanly();
}

#[test]
fn the_footer_leads_to_every_free_page() {
    let site = Site::new(&[LESSON, ("content/zz-imprint.md", "# Imprint")]);
    let add_pages =
        |count| (0..count).for_each(|n| site.write(&format!("content/p{n}.md"), "Text."));
    add_pages(12);
    assert_holds(&site.build_cleanly().page("courses/c/a/"), &["<footer", "Imprint"]);
    add_pages(30);
    assert_holds(
        &site.build_cleanly().page("courses/c/a/"),
        &["<footer", r#"href="../../../#Pages""#],
    );
    assert_holds(&site.main(""), &[r#"id="Pages""#, "Imprint"]);
}

#[test]
fn style_sheets_state_colours_only_in_variables() {
    let site = Site::new(&[]);
    site.build_cleanly();
    let colour = regex::Regex::new(r"#[0-9a-f]{3,8}\b|rgba?\(").unwrap();
    for sheet in ["style", "deck", "portal", "present"] {
        for line in site
            .page(&format!("theme/{sheet}.css"))
            .lines()
            .filter(|line| !line.trim().starts_with("--"))
        {
            // That one is no colour: it is transparent.
            assert!(
                colour.find_iter(line).all(|found| found.as_str() == "#0000"),
                "{sheet}: {line}"
            );
        }
    }
}
