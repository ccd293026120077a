//! What is never published.

use crate::{
    decks::PLAIN_PDF,
    support::{Site, assert_holds},
};

#[track_caller]
fn assert_no_secret(site: &Site) {
    for (file, bytes) in site.output() {
        let text = String::from_utf8_lossy(&bytes).to_lowercase();
        assert!(
            !text.contains("zqsecret") && !file.contains("zqsecret"),
            "{file} gives a secret away:\n{text}"
        );
    }
}

#[test]
fn no_output_file_holds_a_planted_secret() {
    let note = concat!(
        "# Public <!-- zqsecret -->\n\n<!-- zqsecret\n\nzqsecret -->\n\nText <!-- zqsecret\n\n# zqsecret\n--> goes on.\n\n",
        "- item\n  <!-- zqsecret\nzqsecret -->\n\n| a |\n|---|\n| <!-- zqsecret | zqsecret --> |\n\n",
        "<div><!-- zqsecret\n\n::: note\nzqsecret --></div>\n\n!!! note \"T <!-- zqsecret -->\"\n    ![<!-- zqsecret -->](ok.svg)\n\n",
        "<!--\n[x](ignored.txt)\n```c file=ignored.txt\n```\n-->\n[@work]\n",
    );
    let site = Site::new(&[
        (
            "site.yaml",
            "base_url: https://zqsecret@example.org/\nrepository: https://me:zqsecret@example.org/r\nexclude: [\"*.key\", answers/]",
        ),
        ("content/courses/c.yaml", "exclude: exams/**"),
        ("content/courses/c/index.md", "---\nexclude: [grades.csv]\n---\nHello"),
        ("content/courses/c/note.md", note),
        ("content/courses/c/note.md~", note),
        ("content/courses/c/ok.svg", "<svg/>"),
        (
            "content/courses/c/book.ipynb",
            r#"{"cells": [{"cell_type": "markdown", "source": "A <!-- zqsecret -->"}]}"#,
        ),
        ("content/courses/c/.master/k.cu", "zqsecret"),
        ("content/courses/c/.env", "zqsecret"),
        ("content/courses/c/a.key", "zqsecret"),
        ("content/courses/c/deep/answers/a.md", "zqsecret"),
        ("content/courses/c/exams/1/a.cu", "zqsecret"),
        ("content/courses/c/grades.csv", "zqsecret"),
        ("content/courses/c/.gitignore", "ignored*\nbuild/"),
        ("content/courses/c/ignored.txt", "zqsecret"),
        ("content/courses/c/build/out.txt", "zqsecret"),
        (
            "content/courses/c/wip.md",
            "---\ndraft: true\ntopics: zqsecret\nauthors: Ada Zqsecret\n---\n[x](ignored.txt)",
        ),
        ("content/courses/c/soon/README.md", "---\ndraft: yes\n---\nzqsecret"),
        ("content/courses/c/soon/k.cu", "zqsecret"),
        ("content/courses/c/soon/r.bib", "@misc{x, title={zqsecret}}"),
        ("content/courses/zqsecret.yaml", "draft: true"),
        ("content/courses/zqsecret/index.md", "zqsecret"),
        (
            "content/r.bib",
            "% zqsecret\n@misc{work, title={T}, year=2020, file={zqsecret}, annote={zqsecret}, owner={zqsecret}, groups={zqsecret}}",
        ),
        ("content/r.bib.bak", "zqsecret"),
    ]);
    #[cfg(unix)]
    for (name, target) in [
        ("a.cu", ".master/k.cu"),
        ("b.cu", "soon/k.cu"),
        ("c.txt", "../../r.bib"),
        ("d.txt", "note.md"),
        ("e.txt", "ignored.txt"),
        ("f", "exams"),
    ] {
        std::os::unix::fs::symlink(target, site.path("content/courses/c").join(name)).unwrap();
    }
    assert_holds(&site.build_cleanly().main("courses/c/note/"), &["Public", "goes on."]);
    assert_no_secret(&site);
}

#[test]
fn a_link_to_a_private_file_says_why_it_is_missing() {
    let site = Site::new(&[
        ("site.yaml", "exclude: x.txt"),
        ("content/a.md", "[1](.h.txt) [2](x.txt) [3](d.md) [4](r.bib) [5](../../out.txt)"),
        ("content/.h.txt", "zqsecret"),
        ("content/x.txt", "zqsecret"),
        ("content/d.md", "---\ndraft: true\n---\nzqsecret"),
        ("content/r.bib", "% zqsecret"),
    ]);
    assert_holds(
        &site.build().stderr,
        &["dot-files", "`exclude` pattern", "is a draft", "private fields", "outside the site"],
    );
    assert_no_secret(&site);
}

#[test]
fn a_private_file_cannot_be_included() {
    for path in [".h.cu", "../../out.cu", "/etc/hostname", "r.bib", "b.md"] {
        let note = format!("```c file={path}\n```");
        let site = Site::new(&[
            ("content/a.md", &note),
            ("content/.h.cu", "x"),
            ("content/r.bib", ""),
            ("content/b.md", "x"),
        ]);
        assert_holds(&site.build_fails(), &[&format!("cannot include `{path}`"), "content/a.md:1"]);
    }
}

#[test]
fn an_ignored_file_is_published_only_if_something_published_leads_to_it() {
    let site = Site::new(&[
        (".gitignore", "*.pdf\ngen/\n"),
        ("content/courses/c/a.md", "[g](gen/g.md)\n```c file=gen/k.c\n```"),
        ("content/courses/c/gen/g.md", "[deck](../deck.pdf)"),
        ("content/courses/c/gen/k.c", "int a;"),
        ("content/courses/c/gen/zqsecret.c", ""),
        ("content/courses/c/deck.pdf", &PLAIN_PDF),
        ("content/courses/c/zqsecret.pdf", ""),
        ("content/r.bib", "@misc{t, title={T}, year=2020, slides={my talk.pdf}}"),
        ("content/my talk.pdf", &PLAIN_PDF),
    ]);
    site.build_cleanly();
    assert!(
        ["courses/c/gen/g/", "courses/c/gen/k.c", "courses/c/deck.pdf", "my talk.pdf"]
            .iter()
            .all(|address| site.publishes(address))
    );
    assert_no_secret(&site);
}

#[test]
fn a_slip_in_draft_or_exclude_is_an_error() {
    for block in [
        "---\ndarft: true\n---",
        "---\ndraft: ture\n---",
        "---\ndraft:true\n---",
        "---\ndraft: true\ntitle: a: b\n---",
        "---\ndraft: true\n\nText",
        "---\nexcludes: x\n---",
        "---\nexclude: {a: b}\n---",
        "+++\ndraft = yes\n+++",
        "{\n\"draft\": true,\n}\n",
        "---\ntitle: a: b\npublished: false\n---",
        "---\npublish: false\n---",
        "---\npublishDate: next spring\n---",
    ] {
        let site = Site::new(&[("content/courses/c/index.md", block)]);
        assert_holds(&site.build_fails(), &["error", "index.md:"]);
        assert!(!site.path("public").exists());
    }
}

#[test]
fn settings_for_a_course_that_is_not_there_are_an_error() {
    let site = Site::new(&[
        ("content/courses/cuad.yaml", "draft: true"),
        ("content/courses/cuda/a.md", ""),
    ]);
    assert_holds(&site.build_fails(), &["no course folder `cuad`", "did you mean `cuda`?"]);
}

#[test]
fn drafts_appear_on_request_and_leave_again() {
    let site =
        Site::new(&[("content/a.md", "\n<!-- licence -->\n---\ndraft: true\n---\nzqsecret")]);
    assert_eq!(site.run(&["build", "--drafts"]).status, 0);
    assert!(site.publishes("a/"));
    assert_no_secret(site.build_cleanly());
}
