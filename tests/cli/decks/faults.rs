use super::{
    course,
    files::{Pdf, pptx, shape, slide, stream},
};
use crate::support::{Site, assert_holds, assert_lacks};

/// The build succeeds, and the deck is a download whose page says why it has no text. Gives what
/// was printed.
#[track_caller]
fn without_text(name: &str, bytes: &[u8], why: &str) -> String {
    let site = course(&[(name, bytes), ("b.md", b"# Next")]);
    let run = site.build();
    assert_holds(
        &site.main(&format!("courses/c/{name}.html")),
        &[" download>", "has no text", why, r#"rel="next""#],
    );
    assert_eq!(site.output()[&format!("courses/c/{name}")], bytes);
    run.stderr
}

/// The build succeeds, and the file has neither a download nor a page. Gives what was printed.
#[track_caller]
fn kept_back(bytes: &[u8]) -> String {
    let site = course(&[("a.pptx", bytes), ("b.md", b"# Next")]);
    let run = site.build();
    assert_eq!(run.warnings(), 1, "{}", run.stderr);
    assert!(!site.publishes("courses/c/a.pptx") && !site.publishes("courses/c/a.pptx.html"));
    run.stderr
}

/// One page that shows the first of these forms or images, as `/X0`.
fn showing(objects: Vec<Vec<u8>>) -> Pdf {
    let names: String = (0..objects.len())
        .map(|n| format!("/X{n} {} 0 R", Pdf::FIRST_OWN_OBJECT + n))
        .collect();
    let pages = [slide("Cover", &[]) + "/X0 Do", slide("End", &[])];
    Pdf { resources: format!("/XObject<<{names}>>"), objects, ..Pdf::of(pages) }
}

/// A stream whose two bytes unpack to 128 GiB: each pass repeats them 64 times, and hands on the
/// next one's end mark.
fn packed(entries: &str) -> Vec<u8> {
    const PASSES: usize = 6;
    let mut end = vec![128];
    for _ in 1..PASSES {
        end = [&[end.len() as u8 - 1], &end[..], &[128]].concat();
    }
    stream(
        &format!("{entries}/Filter[{}]", "/RunLengthDecode".repeat(PASSES)),
        &[&[129, 129], &end[..]].concat(),
    )
}

const FORM: &str = "/Subtype/Form/BBox[0 0 9 9]";

#[test]
fn a_damaged_deck_is_a_download_with_a_warning() {
    let pdf = Pdf::of([slide("One", &[]), slide("Two", &[])]).bytes();
    for bytes in [&b""[..], b"<html>Not found</html>", &pdf[..pdf.len() / 3]] {
        assert_holds(
            &without_text("a.pdf", bytes, "could not be read"),
            &["warning: this deck is damaged", "a.pdf"],
        );
    }
}

#[test]
fn a_damaged_or_locked_pptx_is_kept_back() {
    let powerpoint = pptx("", &[("", shape("title", &["One"]))], &[]);
    for bytes in [&powerpoint[..powerpoint.len() / 2], &pptx("", &[("", "<p:sp>".into())], &[])] {
        assert_holds(&kept_back(bytes), &["not published: it is damaged", "a.pptx"]);
    }
    assert_holds(&kept_back(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"), &["locked with a password"]);
}

#[test]
fn a_locked_or_scanned_deck_is_a_download_without_a_warning() {
    let key = "0".repeat(64);
    let trailer = format!("/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/ID[(a)(a)]");
    let locked = Pdf { trailer, ..Pdf::of([slide("One", &[]), slide("Two", &[])]) };
    let scanned = Pdf::of(["0 0 99 99 re f".to_owned(), "0 0 50 50 re f".to_owned()]);
    for printed in [
        without_text("a.pdf", &locked.bytes(), "password"),
        without_text("a.pdf", &scanned.bytes(), "only pictures"),
    ] {
        assert!(!printed.contains("warning"), "{printed}");
    }
}

#[test]
fn too_many_pages_or_bytes_are_refused() {
    let long = Pdf::of(vec![String::new(); 2001]).bytes();
    assert_holds(&without_text("a.pdf", &long, "too large"), &["warning", "limit of 2000 pages"]);

    let site: Site = course(&[("a.pdf", b"%PDF-1.4")]);
    let file = std::fs::File::options()
        .write(true)
        .open(site.path("content/courses/c/a.pdf"))
        .unwrap();
    file.set_len((128 << 20) + 1).unwrap();
    assert_holds(&site.run(&["check"]).stderr, &["warning", "larger than the limit of 128 MiB"]);
}

#[test]
fn a_pptx_that_unpacks_too_far_is_refused() {
    let padded = ("", format!("<!--{}-->", " ".repeat(129 << 20)));
    let printed = kept_back(&pptx("", &[padded], &[]));
    assert_holds(&printed, &["warning", "unpacks to more than the limit of 128 MiB"]);
}

#[test]
fn a_pdf_that_unpacks_too_far_is_refused() {
    let pdf = showing(vec![packed(FORM)]);
    assert_holds(
        &without_text("a.pdf", &pdf.bytes(), "too large"),
        &["warning", "more memory than the limit of 320 MiB"],
    );
}

#[test]
fn forms_that_draw_each_other_without_end_are_refused() {
    let form = |n: usize| {
        stream(
            FORM,
            (format!("/X{} Do ", n + 1).repeat(9) + &"0 0 1 1 re f ".repeat(999)).as_bytes(),
        )
    };
    let printed = without_text("a.pdf", &showing((0..20).map(form).collect()).bytes(), "too large");
    assert_holds(&printed, &["warning", "than the limit of"]);
}

#[test]
fn deep_nesting_does_not_stop_the_build() {
    let nested = "<p:grpSp>".repeat(100_000) + &"</p:grpSp>".repeat(100_000);
    assert_holds(&kept_back(&pptx("", &[("", nested)], &[])), &["damaged"]);
    let catalog = format!("/Deep{}{}", "[".repeat(1_000_000), "]".repeat(1_000_000));
    let site = course(&[(
        "a.pdf",
        &Pdf { catalog, ..Pdf::of([slide("One", &[]), slide("Two", &[])]) }.bytes(),
    )]);
    site.build();
    assert!(site.publishes("courses/c/a.pdf") && site.publishes("courses/c/a.pdf.html"));
}

#[test]
fn the_text_outlives_a_picture_that_cannot_be_drawn() {
    let image =
        packed("/Subtype/Image/Width 30000/Height 30000/ColorSpace/DeviceGray/BitsPerComponent 8");
    let enormous =
        Pdf { size: (2_000_000_000, 540), ..Pdf::of([slide("Cover", &[]), slide("End", &[])]) };
    let site = course(&[("a.pdf", &showing(vec![image]).bytes()), ("b.pdf", &enormous.bytes())]);
    let run = site.build();
    assert_eq!(run.warnings(), 1);
    assert_holds(&run.stderr, &["slide 1 cannot be drawn: it needs more memory", "a.pdf"]);
    for deck in ["a", "b"] {
        let page = site.main(&format!("courses/c/{deck}.pdf.html"));
        assert_holds(&page, &["Cover</h2>", "End</h2>"]);
    }
    let page = site.main("courses/c/a.pdf.html");
    assert_holds(&page, &["End</h2>", "<img"]);
    assert_eq!(page.matches("<img").count(), 1);
    assert_lacks(&site.main("courses/c/"), &["a.pdf.png"]);
}

/// A cluster's limits end a process with SIGXCPU or SIGKILL, while the build itself goes on.
#[cfg(target_os = "linux")]
#[test]
fn a_reader_that_is_killed_is_no_damaged_deck() {
    use std::{fs, process::Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    let pages = (0..1500).map(|number| slide(&format!("Slide {number}"), &["Some words"; 12]));
    let site = course(&[("a.pdf", &Pdf::of(pages).bytes())]);
    let mut build = site.command().arg("build").stderr(Stdio::piped()).spawn().unwrap();
    while build.try_wait().unwrap().is_none() {
        for process in fs::read_dir("/proc").unwrap().flatten() {
            let command = fs::read_to_string(process.path().join("cmdline")).unwrap_or_default();
            let folder = fs::read_link(process.path().join("cwd")).ok();
            if command.contains("read-deck")
                && folder == site.root().canonicalize().ok()
                && let Ok(id) = process.file_name().to_string_lossy().parse()
            {
                kill_process(Pid::from_raw(id).unwrap(), Signal::KILL).ok();
            }
        }
    }
    let printed = String::from_utf8(build.wait_with_output().unwrap().stderr).unwrap();
    assert_holds(&printed, &["a process that something else killed", "nothing was written"]);
    assert!(!printed.contains("damaged"), "{printed}");
}
