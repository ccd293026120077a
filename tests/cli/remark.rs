//! Decks for remark: their properties, templates and classes.

use crate::{
    leaks::keeps_secret,
    support::{Site, assert_holds, assert_lacks},
};

#[test]
fn a_slide_shows_its_template_and_an_excluded_one_is_private() {
    let deck = "template: titleslide\n# Pointers\n\n---\nname: first\n## Program\n\n    int main();\n\n\
        {{content}}\n\nFoot.\n\n???\nSay so.\n\n---\ntemplate:first\n\nIt returns.\n\n\
        ---\nexclude: true\n## zebra\n\n---\n## End\n\n[Back](#first)\n";
    let site = Site::course(&[("a.md", deck)]);
    assert_lacks(&keeps_secret(&site, &[]), &["warning"]);
    let page = site.main("courses/c/a/");
    let first = [r#"id="first""#, "Program", "main", "Foot.", "Say so.", "slide-break"];
    let second = ["Program", "main", "It returns.", "Foot.", "slide-break", "End"];
    assert_holds(&page, &[&first[..], &second].concat());
    assert_lacks(&page, &["template:", "name:", "{{content}}"]);
    assert_eq!(page.matches("Say so.").count(), 1);
}

#[test]
fn classes_and_macros_show_what_they_hold() {
    let deck = "class: middle\n# A\n\n---\n.center[![:scale 60%](node.svg)]\n\n\
        Be .red.big[*very* sure of a[0]] and p.x[1].\n\n![:thumb](Own it (once) only)\n\n\
        .small[Two\n\nblocks\n]\n\n`\\(x^2\\)`\n";
    let site = Site::course(&[("a.md", deck), ("node.svg", "<svg/>")]);
    let page = site.build_cleanly().main("courses/c/a/");
    let texts = ["Be <em>very</em> sure of a[0] and p.x[1].", "<p>Own it (once) only</p>"];
    assert_holds(
        &page,
        &[r#"alt="" style="width:60%""#, texts[0], texts[1], "Two", "blocks", "<msup>"],
    );
    assert_lacks(&page, &[".center", ".small", "\n]"]);
}

#[test]
fn the_page_that_presents_a_deck_is_no_lesson() {
    let site = Site::course(&[
        ("one/README.md", "class: middle\n# One\n\n---\n## More\n"),
        ("one/index.html", "<script src=\"remark.js\"></script>"),
        ("two.md", "# Two\n"),
    ]);
    site.build();
    assert_eq!(site.lessons_in_order(), ["one", "two"]);
}

#[test]
fn templates_cannot_repeat_without_end() {
    let listing = "    int x;\n".repeat(20_000);
    let deck =
        format!("class: a\nname: big\n\n{listing}\n{}", "---\ntemplate: big\n\n".repeat(100));
    assert_holds(&Site::course(&[("a.md", &deck)]).build_fails(), &["templates repeat more than"]);
}

#[test]
fn a_slide_is_excluded_whatever_properties_come_first() {
    let deck = "class: title\n# A\n\n---\nbackground-size: cover\nexclude: true\n\nzebra\n\n---\n\
        background-image: url(https://example.org/a.png)\nexclude: true\n\nzebra\n\n---\n## End\n";
    let site = Site::course(&[("a.md", deck)]);
    keeps_secret(&site, &["a/"]);
    assert_lacks(&site.main("courses/c/a/"), &["background-", "exclude"]);
}
