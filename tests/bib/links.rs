use coursebook::formats::bib::{Fact, LinkTarget, Record};

use crate::{with, with_warning};

fn links(record: &Record) -> Vec<String> {
    let describe = |target: &LinkTarget| match target {
        LinkTarget::Url(url) => url.clone(),
        LinkTarget::Relative(path) => format!("./{path}"),
    };
    record
        .links
        .iter()
        .map(|link| format!("{} {}", link.kind.name(), describe(&link.target)))
        .collect()
}

#[test]
fn addresses_lose_their_tex_and_nothing_else() {
    for (fields, expected) in [
        (
            r"url = {https://example.org/~a--b/c\-d?e=1\&f=%20\#g}",
            "url https://example.org/~a--b/c-d?e=1&f=%20#g",
        ),
        (
            r"url = {https://example.org/\~{}a/{\textasciitilde}b/$\sim$c}",
            "url https://example.org/~a/~b/~c",
        ),
        (r"url = {\href{https://example.org}{Home}}", "url https://example.org"),
        (r"url = https://example.org/a#b", "url https://example.org/a#b"),
        (r"url = {www.example.org/a}", "url https://www.example.org/a"),
        (
            r"howpublished = {Blog post, \url{https://example.org/a_b}.}",
            "url https://example.org/a_b",
        ),
        (r"doi = {$10.1007/x_7$}", "doi https://doi.org/10.1007/x_7"),
        (r"doi = {doi: 10.1002/a<b>#c}", "doi https://doi.org/10.1002/a%3Cb%3E%23c"),
        (
            r"doi = {https://doi.org/10.1000/AB}, url = {http://dx.doi.org/10.1000/ab}",
            "doi https://doi.org/10.1000/AB",
        ),
        (r"doi = {10/abc12}", "doi https://doi.org/10/abc12"),
        (r"doi = {20.500.1234/5}", "doi https://hdl.handle.net/20.500.1234/5"),
        (r"eprint = {2101.01234}", "eprint https://arxiv.org/abs/2101.01234"),
        (r"eprint = {hal-0123}, eprinttype = {HAL}", "eprint https://hal.science/hal-0123"),
        (r"slides = {talks/day\_1 a.pdf}", "slides ./talks/day_1 a.pdf"),
    ] {
        assert_eq!(links(&with(fields)), [expected], "{fields}");
    }
}

#[test]
fn a_field_may_hold_several_addresses() {
    let record = with(
        "url = {https://a.example.org https://b.example.org}, video = {https://c.example.org}",
    );
    assert_eq!(
        links(&record),
        ["video https://c.example.org", "url https://a.example.org", "url https://b.example.org"]
    );
}

#[test]
fn an_address_that_could_run_code_is_neither_linked_nor_exported() {
    for address in [
        "javascript:alert(1)",
        " JaVa{S}cript:alert(1)",
        r"\url{data:text/html,x}",
        "file:///home/kim/a.pdf",
    ] {
        let record = with_warning(&format!("url = {{{address}}}"), "is no web address");
        assert!(record.links.is_empty() && !record.bibtex().contains("url"), "{address}");
    }
}

#[test]
fn what_cannot_be_linked_is_still_shown() {
    assert_eq!(
        with_warning("doi = {pending}", "is not a DOI")
            .fact(Fact::Identifier)
            .unwrap(),
        "pending"
    );
    assert_eq!(with("howpublished = {Handout}").fact(Fact::PublishedAs).unwrap(), "Handout");
}
