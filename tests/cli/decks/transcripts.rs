//! Captions as transcripts.

use crate::support::{Site, assert_holds, assert_lacks};

const SUBRIP: &str = "1\n00:01:05,000 --> 00:01:07,500\nEach <i>warp</i> has\n\n\
    2\n00:01:07,500 --> 00:01:09,000\na vector<float>.\n\n3\n01:00:00,000 --> 01:00:02,000\nLater.\n";

#[test]
fn captions_become_paragraphs_whose_times_lead_into_the_video() {
    let site = Site::course(&[("a.md", "# A"), ("talk.srt", SUBRIP), ("talk.mp4", "")]);
    let page = site.build_cleanly().main("courses/c/talk.srt.html");
    assert_holds(
        &page,
        &[r#"<video class="recording" src="talk.mp4""#, r#"href="talk.mp4#t=65">1:05"#],
    );
    assert_holds(&page, &["Each warp has a vector&lt;float&gt;.", r#"#t=3600">1:00:00"#, "Later."]);
    assert!(!site.publishes("courses/c.zip"));

    site.write("content/courses/c/talk.srt", format!("\u{feff}{}", SUBRIP.replace('\n', "\r\n")));
    assert_eq!(site.build_cleanly().main("courses/c/talk.srt.html"), page);
}

#[test]
fn captions_belong_to_the_lesson_of_their_name() {
    let captions = "WEBVTT\n\nNOTE A private remark\n\n00:05.000 --> 00:07.000 line:0\n<v Ada>Hello &amp; welcome.";
    let site = Site::course(&[
        ("01-warps.md", "---\nvideo: https://www.youtube.com/watch?v=abc&t=1\n---\n# Warps"),
        ("captions/01_warps.en.vtt", captions),
    ]);
    let page = site.build_cleanly().main("courses/c/captions/01_warps.en.vtt.html");
    assert_holds(
        &page,
        &["Transcript: Warps", "watch?v=abc&amp;t=5", "Ada:", "Hello &amp; welcome."],
    );
    assert_lacks(&page, &["private", "line:0", "<video"]);
    assert_holds(&site.main("courses/c/01-warps/"), &[r#"01_warps.en.vtt.html">Transcript"#]);
}

#[test]
fn a_file_without_captions_is_only_a_download() {
    let site = Site::course(&[("a.md", "# A"), ("empty.vtt", "WEBVTT\n")]);
    assert_holds(&site.build().stderr, &["no caption with a time"]);
    assert!(site.publishes("courses/c/empty.vtt") && !site.publishes("courses/c/empty.vtt.html"));
}

#[test]
fn the_captions_of_a_draft_stay_private() {
    let draft = ("exam.md", "---\ndraft: true\n---");
    let site =
        Site::course(&[("a.md", "# A"), draft, ("exam.en.srt", SUBRIP), ("text/exam.srt", SUBRIP)]);
    assert_lacks(&super::all_text(site.build_cleanly()), &["Later."]);
}

#[test]
fn each_voice_keeps_its_words_and_only_rolled_up_lines_are_dropped() {
    let cues = [
        "00:01.000 --> 00:02.000\n<v Ada>How many?\n<v Bob>Sixteen.",
        "00:30.000 --> 00:31.000\n<v Ada>Sixteen.",
        "00:40.000 --> 00:41.000\none\ntwo\nthree",
        "00:41.000 --> 00:42.000\ntwo\nthree\nfour",
    ];
    let site = Site::course(&[("t.vtt", &format!("WEBVTT\n\n{}", cues.join("\n\n")))]);
    let page = site.build_cleanly().main("courses/c/t.vtt.html");
    assert_holds(&page, &["How many? Bob: Sixteen.", "Ada", "Sixteen.", "one two three four"]);
}

#[test]
fn captions_do_not_take_the_video_of_a_lesson_with_a_shorter_name() {
    let notes = [("mpi.md", "# MPI"), ("mpi-io.md", "# Files")];
    let site = Site::course(&[notes[0], notes[1], ("mpi.mp4", ""), ("mpi-io.srt", SUBRIP)]);
    assert!(
        !site
            .build_cleanly()
            .main("courses/c/mpi-io.srt.html")
            .contains("<video")
    );
}
