//! Which paragraph stands for a course.

use crate::support::{Site, assert_holds};

const PROSE: &str = "Two days on the memory of a GPU, and on [how kernels share it](https://example.org) in practice.";

#[test]
fn a_summary_is_never_a_badge_or_a_notice() {
    for opening in [
        "[![Build status of the main branch](https://example.org/a.svg)](https://example.org) [![Licence: CC BY 4.0 International](https://example.org/b.svg)](https://example.org)",
        "[Slides of the first day](https://example.org/1) | [Slides of the second day](https://example.org/2) | [Recordings of both days](https://example.org/3)",
        "**This repository is archived, and its successor is kept by another team of the centre.**",
        "NOTE: read the guide for maintainers before you change any of the files in here.",
        "The rendered lesson can be read online, and it is rebuilt whenever someone pushes.",
        "All work on these notes is done in a fork of the repository, which is merged monthly.",
        "Questions go to the shared document of the course: https://example.org/pad/course",
        "## Maintainers\n\nAda Lind and Ben Okoro look after these pages, with help from their students.\n\n## Overview",
    ] {
        let site = Site::course(&[("README.md", &format!("# C\n\n{opening}\n\n{PROSE}"))]);
        site.build();
        assert_holds(&site.main("courses/"), &[">Two days on the memory of a GPU"]);
    }
}

#[test]
fn a_subject_that_sounds_like_a_notice_is_a_summary() {
    for text in [
        "This course shows how deprecated texture references give way to texture objects.",
        "Notebooks for a week of work on clusters, from the first login to a batch job.",
    ] {
        let site = Site::course(&[(
            "README.md",
            &format!("# C\n\n## Building CUDA programs\n\n{text}\n\n{PROSE}"),
        )]);
        assert_holds(&site.build_cleanly().main("courses/"), &[text]);
    }
}
