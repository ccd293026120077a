//! The page of a recording's captions.

use url::Url;

use super::{View, Viewer, links::LinkView, material::PlaceView};
use crate::{
    archive::{catalog::MaterialId, routes::Target},
    base::html,
    formats::transcript::{Paragraph, Time, Transcript},
};

views! {
    struct TranscriptPage<'a> {
        place: PlaceView<'a>,
        length: String,
        download: Option<String>,
        lesson: Option<LinkView<'a>>,
        video: Option<String>,
        /// Whether the video is a file of the site, which the page can play.
        has_player: bool,
        paragraphs: Vec<ParagraphView<'a>>,
    }

    struct ParagraphView<'a> {
        id: &'a str,
        time: &'a str,
        /// Leads into the video at that time.
        href: Option<String>,
        speaker: Option<&'a str>,
        text: &'a str,
    }
}

impl<'a> Viewer<'a> {
    pub fn transcript(
        self,
        id: MaterialId,
        transcript: &'a Transcript,
        place: PlaceView<'a>,
    ) -> View {
        let archive = &self.book.archive;
        let recording = archive.recordings.of(id);
        let of_media = recording.media.and_then(|media| self.href_to(Target::File(media)));
        let has_player = of_media.is_some();
        let video = of_media.or_else(|| self.video_of(recording.lesson?));
        let paragraph = |paragraph: &'a Paragraph| ParagraphView {
            id: &paragraph.heading.id,
            time: &paragraph.heading.text,
            href: video.as_deref().map(|video| at_time(video, paragraph.start)),
            speaker: paragraph.speaker.as_deref(),
            text: &paragraph.text,
        };
        let page = TranscriptPage {
            place,
            length: transcript.length.to_string(),
            download: self.href_to(Target::File(id)),
            lesson: recording.lesson.and_then(|lesson| self.material_link(lesson)),
            paragraphs: transcript.paragraphs.iter().map(paragraph).collect(),
            has_player,
            video,
        };
        let title = self
            .words
            .get("transcript", "of")
            .replace("{title}", archive.recording_title(id));
        View::new("transcript.html", &title, page)
    }

    /// Several are told apart by their files' names.
    pub fn transcript_links(self, lesson: MaterialId) -> Vec<LinkView<'a>> {
        let archive = &self.book.archive;
        let (all, word) =
            (archive.recordings.captions_of(lesson), self.words.get("transcript", "title"));
        let link = |id: &MaterialId| {
            let title = match all {
                [_] => word.into(),
                _ => format!("{word}: {}", archive[*id].stem()).into(),
            };
            LinkView { title, href: self.material_href(*id) }
        };
        all.iter().map(link).collect()
    }

    /// The `video` of a lesson's front matter, as a link from here.
    fn video_of(self, lesson: MaterialId) -> Option<String> {
        let video = self.book.linked.body(lesson)?.video.as_ref()?;
        if html::scheme(video).is_some() {
            return Some(video.clone());
        }
        let (address, _) = self.book.routes.shown_at(lesson)?.follow(video)?;
        Some(self.here.link_to(&address))
    }
}

/// YouTube takes a time in the query. Vimeo and a browser's own player take it in the fragment.
fn at_time(video: &str, Time(seconds): Time) -> String {
    let video = video.split('#').next().unwrap_or_default();
    let Ok(mut url) = Url::parse(video) else { return format!("{video}#t={seconds}") };
    match url.domain().unwrap_or_default().trim_start_matches("www.") {
        "youtube.com" | "m.youtube.com" | "youtu.be" | "youtube-nocookie.com" => {
            let key = if url.path().starts_with("/embed/") { "start" } else { "t" };
            let others = url.query_pairs().into_owned().filter(|(other, _)| other != key);
            let others = Vec::from_iter(others);
            url.query_pairs_mut()
                .clear()
                .extend_pairs(others)
                .append_pair(key, &seconds.to_string());
            url.into()
        }
        "vimeo.com" | "player.vimeo.com" => format!("{video}#t={seconds}s"),
        _ => format!("{video}#t={seconds}"),
    }
}
