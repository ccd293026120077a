//! Finds the lesson and the video that captions belong to, by their names.

use foldhash::HashMap;

use super::{Archive, FileTree, Material, MaterialId};
use crate::base::text::words_of_name;

#[derive(Default)]
pub struct Recordings {
    of_captions: HashMap<MaterialId, Recording>,
    of_lesson: HashMap<MaterialId, Vec<MaterialId>>,
}

#[derive(Clone, Copy, Default)]
pub struct Recording {
    pub lesson: Option<MaterialId>,
    /// A file of video or sound.
    pub media: Option<MaterialId>,
}

/// The lessons and recordings that one folder offers, by their names without punctuation.
type Offer = HashMap<String, Recording>;

impl Recordings {
    pub(super) fn find(tree: &FileTree) -> Self {
        let (mut recordings, mut offers) = (Self::default(), HashMap::default());
        for (id, captions) in tree.iter().filter(|(_, it)| it.transcript.is_some()) {
            let mut found = Recording::default();
            // Captions often have a folder of their own, below that of the lessons.
            let course = captions.path.course_folder().unwrap_or_default();
            for folder in tree
                .ancestors(id)
                .filter(|it| tree[*it].path.as_str().starts_with(course))
            {
                let offer = offers.entry(folder).or_insert_with(|| offer_of(folder, tree));
                for named in names_of(captions).iter().filter_map(|name| offer.get(name)) {
                    found.lesson = found.lesson.or(named.lesson);
                    found.media = found.media.or(named.media);
                    // A shorter name is another lesson's.
                    if named.lesson.is_some() {
                        break;
                    }
                }
            }
            recordings.of_captions.insert(id, found);
            if let Some(lesson) = found.lesson {
                recordings.of_lesson.entry(lesson).or_default().push(id);
            }
        }
        recordings
    }

    pub fn of(&self, captions: MaterialId) -> Recording {
        self.of_captions.get(&captions).copied().unwrap_or_default()
    }

    pub fn captions_of(&self, lesson: MaterialId) -> &[MaterialId] {
        self.of_lesson.get(&lesson).map_or(&[], Vec::as_slice)
    }
}

impl Archive {
    /// The title of the lesson that some captions belong to, or else their own.
    pub fn recording_title(&self, captions: MaterialId) -> &str {
        self.title_of(self.recordings.of(captions).lesson.unwrap_or(captions))
    }
}

/// The name of some captions, and then with one word after another taken off its end, since a
/// language often follows: `talk.en.vtt`. A number is never taken off, as `part-2` is not `part`.
fn names_of(captions: &Material) -> Vec<String> {
    let words = words_of_name(&captions.stem().to_lowercase());
    let last_number = words
        .iter()
        .rposition(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    let lengths = last_number.map_or(1, |index| index + 1)..=words.len();
    lengths.rev().map(|length| words[..length].concat()).collect()
}

fn offer_of(folder: MaterialId, tree: &FileTree) -> Offer {
    let mut offer = Offer::default();
    for id in tree[folder].children.iter().copied() {
        let material = &tree[id];
        let name = words_of_name(&material.stem().to_lowercase()).concat();
        let named = offer.entry(name).or_default();
        if material.may_have_page() && material.may_teach() {
            named.lesson.get_or_insert(id);
        } else if material.path.is_media() && !material.path.is_picture() {
            named.media.get_or_insert(id);
        }
    }
    offer
}
