//! Slips that would leak or lose something.

use crate::support::{Site, assert_holds, assert_lacks};

#[test]
fn a_password_in_an_address_is_published_nowhere() {
    let address = "https://ada:hunter2@example.org/a";
    let note = format!(
        "---\nslides: {address}\nsummary: See {address}\n---\n# One\n\n[Link]({address}), {address}, <{address}>, \
         <a href=\"{address}\">raw</a> [@key]\n\n```sh\ncurl {address}\ncurl https://ada:$PASSWORD@example.org\n```\n"
    );
    let site = Site::new(&[
        ("site.yaml", "base_url: https://example.org/\n"),
        ("content/courses/c/one.md", &note),
        ("content/courses/c/get.sh", &format!("curl {address}\n")),
        (
            "content/a.bib",
            &format!(
                "@misc{{key, title={{T}}, url={{{address}}}, note={{At \\url{{{address}}}}}}}"
            ),
        ),
    ]);
    let printed = site.build().stderr;
    assert_holds(&printed, &["holds a password", "a.bib:1", "get.sh:1", "one.md:2"]);
    assert_lacks(&printed, &["hunter2"]);
    for (path, bytes) in site.output() {
        assert!(!String::from_utf8_lossy(&bytes).contains("hunter2"), "{path}");
    }
    assert_holds(&site.main("courses/c/one/"), &[r#"href="https://example.org/a""#, "$PASSWORD"]);
    assert_eq!(site.page("courses/c/get.sh"), "curl https://example.org/a\n");
}

#[test]
fn text_inside_an_including_fence_is_an_error() {
    let note = "# One\n\n```c file=a.c\n\n## The launch\n\n```c file=a.c\n```\n";
    let site =
        Site::new(&[("content/courses/c/one.md", note), ("content/courses/c/a.c", "int a;\n")]);
    assert_holds(&site.build_fails(), &["text inside", "one.md:3", "closing"]);
}

#[test]
fn another_tools_fence_option_stops_nothing() {
    let site = Site::new(&[("content/courses/c/one.md", "```c lineno=7 lined=yes\nint a;\n```\n")]);
    assert_holds(&site.build_cleanly().main("courses/c/one/"), &["counter-reset:line 6"]);
}

#[test]
#[cfg(not(windows))] // There these sources cannot exist.
fn no_two_files_clash_on_macos_or_windows() {
    let site = Site::new(&[
        ("content/People.md", "# Our team\n\n[Aux](courses/aux/con.md)"),
        ("content/About.md", "# About"),
        ("content/courses/aux/con.md", "# Con\n\n```c file=nul.c\n```"),
        ("content/courses/aux/nul.c", "int a;\n"),
        ("content/courses/aux/Intro.md", "# Upper"),
        ("content/courses/aux/intro.Rmd", "# Lower"),
        ("content/a.bib", "@book{prn, title={T}, author={Example, Ada}}"),
    ]);
    let output = site.build_cleanly().output();
    assert_eq!(
        output
            .keys()
            .map(|path| path.to_lowercase())
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        output.len()
    );
    assert_holds(&site.main("People-md/"), &["Our team", r#"href="../courses/aux_/con_/""#]);
    for address in [
        "About/",
        "courses/aux_/Intro/",
        "courses/aux_/intro-rmd/",
        "courses/aux_/nul_.c",
        "records/prn_/",
    ] {
        assert!(site.publishes(address), "{address}");
    }
    assert_holds(&site.page("records.json"), &["records/prn_/"]);
}
