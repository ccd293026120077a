//! The licence that each page shows.

use crate::support::{Site, assert_holds, assert_lacks};

const MIT: &str = "MIT License\n\nPermission is hereby granted, free of charge, to any person obtaining a copy of this software";
const CC_BY: &str = "Licensed under a Creative Commons Attribution 4.0 International License.";

/// The text of a page's line on its licences.
fn licenses(site: &Site, address: &str) -> String {
    let page = site.main(&format!("courses/{address}"));
    let line = page
        .split_once("Licence: ")
        .unwrap()
        .1
        .split_once("</span>")
        .unwrap()
        .0;
    regex::Regex::new("<[^>]*>")
        .unwrap()
        .replace_all(line, "")
        .into_owned()
}

#[test]
fn the_nearest_licence_file_holds_and_the_course_names_both() {
    let site = Site::course(&[
        ("LICENSE", MIT),
        ("a.md", "# A"),
        ("text/LICENSE", CC_BY),
        ("text/b.md", "# B"),
        ("law/license.md", CC_BY),
        ("law/c.md", "# C one"),
    ]);
    site.build_cleanly();
    assert_eq!(licenses(&site, "c/a/"), "MIT");
    assert_eq!(licenses(&site, "c/text/b/"), "CC-BY-4.0");
    assert_eq!(licenses(&site, "c/law/c/"), "MIT");
    assert_eq!(licenses(&site, "c/"), "MIT, CC-BY-4.0 (text/)");

    site.write("content/courses/c.yaml", "license: CC0-1.0");
    site.build_cleanly();
    assert_eq!([licenses(&site, "c/text/b/"), licenses(&site, "c/")], ["CC0-1.0"; 2]);
}

#[test]
fn text_and_code_are_both_named_even_if_a_citation_file_names_one() {
    let copying = "All text licensed under Creative Commons BY-NC-SA 4.0.\nAll code licensed under MIT license.";
    let site =
        Site::course(&[("COPYING", copying), ("CITATION.cff", "license: MIT"), ("a.md", "# A")]);
    site.build_cleanly();
    assert_eq!(licenses(&site, "c/a/"), "CC-BY-NC-SA-4.0 (text), MIT (code)");
}

#[test]
fn reuse_declarations_hold_for_single_files() {
    let table = "version = 1\n[[annotations]]\npath = ['src/**']\nSPDX-License-Identifier = 'BSD-3-Clause'\n";
    let dep5 = "Format: x\n\nFiles: old/*.c\n other.c\nCopyright: Ada\nLicense: ISC\n";
    let site = Site::course(&[
        ("LICENSE", CC_BY),
        ("LICENSE.code", MIT),
        ("REUSE.toml", table),
        (".reuse/dep5", dep5),
        ("a.md", "<!-- SPDX-License-Identifier: CC-BY-SA-4.0 -->\n# A"),
        ("b.md", "# B\n\n```c\n// SPDX-License-Identifier: GPL-2.0\n```"),
        ("src/deep/a.c", "int a;"),
        ("src/own.c", "/* SPDX-License-Identifier: MIT OR Apache-2.0 */"),
        ("src/beside.c", "int b;"),
        ("src/beside.c.license", "SPDX-License-Identifier: MPL-2.0\n"),
        ("old/deep/a.c", "int c;"),
    ]);
    site.build();
    assert_eq!(licenses(&site, "c/a/"), "CC-BY-SA-4.0 (text), MIT (code)");
    assert_eq!(licenses(&site, "c/b/"), "CC-BY-4.0 (text), MIT (code)");
    assert_eq!(licenses(&site, "c/src/deep/a.c.html"), "BSD-3-Clause");
    assert_eq!(licenses(&site, "c/src/own.c.html"), "MIT OR Apache-2.0");
    assert_eq!(licenses(&site, "c/src/beside.c.html"), "MPL-2.0");
    assert_eq!(licenses(&site, "c/old/deep/a.c.html"), "ISC");
}

#[test]
fn an_edition_has_its_own_licence_and_citation() {
    let cff = |doi: &str| {
        format!("doi: 10.1234/{doi}\nauthors: [{{family-names: Example, given-names: Ada}}]")
    };
    let site = Site::course(&[("LICENSE", CC_BY), ("CITATION.cff", &cff("new")), ("a.md", "# A")]);
    site.write("site.yaml", "license: CC0-1.0");
    site.write("content/courses/c@2023/LICENSE", MIT);
    site.write("content/courses/c@2023/CITATION.cff", cff("old"));
    site.write("content/courses/c@2023/a.md", "# A");
    site.build_cleanly();
    assert_eq!(licenses(&site, "c@2023/a/"), "MIT");
    assert_lacks(&site.page("courses/c@2023/a/"), &["CC0-1.0", "CC-BY"]);
    assert_holds(
        &site.main("courses/c@2023/"),
        &["Cite this course", "year = {2023}", "10.1234/old"],
    );
    assert_lacks(&site.main("courses/c@2023/"), &["10.1234/new"]);
}
