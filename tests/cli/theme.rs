//! A site's own theme, laid over the built-in one.

use crate::support::{Site, assert_holds, assert_lacks};

const LESSON: (&str, &str) =
    ("content/courses/c/a.md", "---\ntitle: A\nroom: <B12>\ndate: 2022-10-26\n---\n> [!TIP]\n> Go.");

#[test]
fn a_template_can_extend_the_one_it_replaces_and_read_any_front_matter() {
    let template =
        "{% extends \"default/lesson.html\" %}{% block after %}Room {{ page.note.extra.room }}{% endblock %}";
    let site = Site::new(&[LESSON, ("site.yaml", "theme: ours"), ("themes/ours/templates/lesson.html", template)]);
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
        ("themes/default/templates/ours.html", "{% component time(when) %}on {{ when.iso }}{% endcomponent %}"),
    ]);
    assert_holds(&site.build_cleanly().page("courses/c/a/"), &["on 2022-10-26", "Imprint"]);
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
fn a_translation_may_give_only_some_words() {
    let words = "month:\n  oct: Oktober\ndate:\n  day: '{day}. {month} {year}'\ncallout:\n  tip: <Tipp>\nscript:\n  copy: Kopieren\n";
    let site = Site::new(&[LESSON, ("themes/default/words.yaml", words)]);
    assert_holds(&site.build_cleanly().page("courses/c/a/"), &["Courses", "26. Oktober 2022", "&lt;Tipp&gt;"]);
    assert_holds(&site.page("theme/words.js"), &["Kopieren"]);
}

#[test]
fn slips_in_the_words_are_reported_at_their_lines() {
    let site = Site::new(&[("themes/default/words.yaml", "section:\n  course: Kurse\n  years: [a]\nmonth: Mai\n")]);
    let pieces = ["words.yaml:2", "did you mean `courses`?", "must be a text", "words.yaml:3", "group", "words.yaml:4"];
    assert_holds(&site.build_fails(), &pieces);
}

#[test]
fn a_named_theme_must_exist() {
    assert_holds(&Site::new(&[("site.yaml", "theme: gone")]).build_fails(), &["no theme `gone`", "site.yaml:1"]);
    assert_holds(&Site::new(&[("site.yaml", "theme: ../content")]).build_fails(), &["no theme"]);
}

#[test]
fn a_file_in_the_wrong_folder_gets_a_warning() {
    let run = Site::new(&[("themes/default/custom.css", ""), ("themes/default/README.md", "")]).build();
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
    let template = "{% extends \"default/base.html\" %}\n{% block footer %}{{ page.missing }}{% endblock %}";
    let site = Site::new(&[LESSON, ("themes/default/templates/base.html", template)]);
    let stderr = site.build_fails();
    assert_eq!(stderr.matches("templates/base.html:2").count(), 1, "{stderr}");
    assert_lacks(&stderr, &["panicked"]);
    assert!(!site.publishes(""));
}
