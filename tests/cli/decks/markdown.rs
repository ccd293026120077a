use super::course;
use crate::support::{assert_holds, assert_lacks};

const BREAK: &str = r#"class="slide-break""#;
const NOTES: &str = "callout-notes";

#[track_caller]
fn main_of(name: &str, text: &str) -> String {
    let site = course(&[(&format!("{name}.md"), text.as_bytes())]);
    assert_lacks(
        &site.build_cleanly().page(&format!("courses/c/{name}/")),
        &["present.js", "present.css"],
    );
    site.main(&format!("courses/c/{name}/"))
}

#[test]
fn pandoc_starts_slides_at_the_highest_level_that_has_content() {
    let main = main_of(
        "a",
        "---\ntitle: T\n---\n# Part\n\n## One\n\nA\n\n### Within\n\n::: notes\nSay\n:::\n\n## Two\n\nB\n\n---\n\nC",
    );
    assert_holds(
        &main,
        &[">Present<", BREAK, "Part", BREAK, "One", "Within", NOTES, BREAK, "Two", BREAK, "<p>C"],
    );
    assert_eq!(main.matches(BREAK).count(), 4);
}

#[test]
fn marp_starts_slides_at_rules_even_inside_an_unclosed_div() {
    let main = main_of(
        "a",
        "---\nmarp: true\n---\n# One\n\n# Still one\n\n---\n\n<div class=\"x\">\n\nTwo\n\n---\n\nThree",
    );
    assert_holds(&main, &[">Present<", "Still one", BREAK, "Two", BREAK, "Three"]);
    assert_eq!(main.matches(BREAK).count(), 2);
}

#[test]
fn remark_has_properties_pauses_columns_and_notes() {
    let text = "class: center, middle\nname: cover\n\n# Cover\n\n---\n\n- A\n\n--\n\n- B\n???\nSay **this**\n\nAnd this\n---\n\
        .pull-left[\n- Left\n]\n.pull-right[\nRight\n]\n";
    let main = main_of("a", text);
    assert_holds(
        &main,
        &[
            BREAK,
            "B",
            NOTES,
            "Say",
            "And this",
            "</details>",
            BREAK,
            "columns",
            "Left",
            "column",
            "Right",
        ],
    );
    assert_lacks(&main, &["middle", "???", "--<", "pull-", "]"]);
}

#[test]
fn remark_needs_no_blank_lines() {
    let main = main_of("a", "# One\nA\n???\nSay this\n---\n# Two\nB\n");
    assert_holds(&main, &[NOTES, "Say this", "</details>", BREAK, "Two"]);
}

#[test]
fn reveal_has_notes_and_slides_below_each_other() {
    let main = main_of(
        "slides",
        "# One\n\nNote: Say this\n\n---\n\n## Two\n\n--\n\nBelow\n\n---\n\n## Three",
    );
    assert_holds(
        &main,
        &[NOTES, "Say this", "</details>", BREAK, "Two", BREAK, "Below", BREAK, "Three"],
    );
}

#[test]
fn a_note_with_rules_and_headings_is_no_deck() {
    let main = main_of(
        "a",
        "# Title\n\nNote: A\n\n---\n\n## One\n\nB\n\n---\n\n## Two\n\nC\n\n---\n\n## Three",
    );
    assert_lacks(&main, &["Present", BREAK, NOTES]);
}
