//! Pages that list works which they do not cite.

use crate::support::{Site, assert_holds, assert_lacks};

const WORKS: &str = "@book{a, title = {Alpha}, author = {Ann Abel}, year = 2020}\n\
    @book{b, title = {Beta}, author = {Bob Best}, year = 2021}\n\
    @book{c, title = {Gamma}, author = {Cy Cole}, year = 2022}\n";

/// Which works `list.md` shows, in a course whose front page cites one and whose lesson another.
#[track_caller]
fn listed(project: (&str, &str), list: &str) -> Vec<&'static str> {
    let site = Site::course(&[
        project,
        ("index.md", "# C\n\nSee [@a].\n"),
        ("lesson.md", "# Lesson\n\nSee [@b].\n"),
        ("list.md", list),
        ("references.bib", WORKS),
        ("unused.bib", "@book{d, title = {Delta}, author = {Di Dorn}, year = 2023}"),
    ]);
    let page = site.build_cleanly().main("courses/c/list/");
    assert_lacks(&page, &["{%", "```"]);
    ["Alpha", "Beta", "Gamma", "Delta"]
        .into_iter()
        .filter(|title| page.contains(title))
        .collect()
}

#[test]
fn sphinx_lists_what_is_cited_or_all() {
    let conf = ("conf.py", "project = 'C'\nbibtex_bibfiles = ['references.bib']");
    let list = |body: &str| listed(conf, &format!("# List\n\n```{{bibliography}}{body}\n```\n"));
    assert_eq!(list(""), ["Alpha", "Beta"]);
    assert_eq!(list("\n:filter: cited"), ["Alpha", "Beta"]);
    assert_eq!(list("\n:all:"), ["Alpha", "Beta", "Gamma"]);
    assert_eq!(list(" unused.bib\n:all:"), ["Delta"]);
    assert_eq!(list("\n:filter: docname in docnames\n\nc"), ["Gamma"]);
}

#[test]
fn a_quarto_book_gathers_its_references_and_nocite_adds_more() {
    let book = ("_quarto.yml", "book: {chapters: [index.md, lesson.md, list.md]}");
    let website = ("_quarto.yml", "bibliography: references.bib");
    let refs = "# List\n\n::: {#refs}\n:::\n";
    assert_eq!(listed(book, refs), ["Alpha", "Beta"]);
    assert_eq!(listed(website, &format!("---\nnocite: '@c, @d'\n---\n{refs}")), ["Gamma", "Delta"]);
    assert_eq!(listed(website, "---\nnocite: '@*'\n---\n# List\n"), ["Alpha", "Beta", "Gamma"]);
}

#[test]
fn jekyll_scholar_cites_and_lists() {
    let config = ("_config.yml", "plugins: [jekyll-scholar]");
    let cited = "# List\n\nSee {% cite b c --locator 3 %}.\n\n{% bibliography --cited %}\n";
    assert_eq!(listed(config, cited), ["Beta", "Gamma"]);
    assert_eq!(listed(config, "# List\n\n{% bibliography %}\n"), ["Alpha", "Beta", "Gamma"]);
    let site = Site::course(&[config, ("a.md", cited), ("a.bib", WORKS)]);
    assert_holds(&site.build_cleanly().main("courses/c/a/"), &["See ", "p. 3"]);
}
