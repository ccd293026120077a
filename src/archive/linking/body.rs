//! A note with its gaps filled.

use std::{collections::BTreeSet, ops::Range, sync::Arc};

use foldhash::HashMap;

use super::{gathered::Exercises, includes::Include};
use crate::{
    archive::catalog::MaterialId,
    base::html::{Escaped, Html, markup},
    courses::notes::Note,
    formats::{
        bib::RecordId,
        code::{ApiName, Retired, Usage},
        document::{Need, Position, Word},
        references::References,
    },
};

/// Only what fills the gaps is kept. The whole HTML exists just while its page is rendered.
pub struct Body {
    pub note: Arc<Note>,
    pub(super) fills: Vec<Html>,
    /// With the index of the gap, in order.
    pub(super) words: Vec<(usize, WordInFill)>,
    /// The works that it cites, in the order of its reference list, each with its label if the
    /// style has any.
    pub references: Vec<(RecordId, Option<String>)>,
    /// The references that read differently on this page, as "2012a" does from "2012".
    pub(super) told_apart: HashMap<RecordId, Html>,
    pub includes: Vec<Include>,
    pub(super) exercises: Vec<Exercises>,
    /// The source files that it includes or links to.
    pub(super) uses: BTreeSet<MaterialId>,
    /// Links from the note's page.
    pub slides: Option<String>,
    pub video: Option<String>,
}

/// One of the theme's words inside what fills a gap. Those are known only when the page is
/// rendered.
pub(super) struct WordInFill {
    word: Word,
    offset: usize,
}

impl WordInFill {
    pub fn at_end_of(fill: &Html, word: Word) -> Self {
        Self { word, offset: fill.as_str().len() }
    }
}

impl Body {
    /// With all its gaps empty.
    pub(super) fn new(note: &Arc<Note>) -> Self {
        Self {
            note: Arc::clone(note),
            fills: vec![Html::default(); note.document.gaps.len()],
            words: Vec::new(),
            references: Vec::new(),
            told_apart: HashMap::default(),
            includes: Vec::new(),
            exercises: Vec::new(),
            uses: BTreeSet::new(),
            slides: None,
            video: None,
        }
    }

    /// `word` gives the theme's word for a key.
    pub fn html<'w>(&self, word: impl Fn(&'static str) -> &'w str) -> Html {
        let document = &self.note.document;
        let mut html = Html::with_capacity(document.html.as_str().len() + 64 * document.gaps.len());
        self.write(&(Position::default()..document.end()), &word, &mut html);
        html
    }

    fn write<'w>(
        &self,
        part: &Range<Position>,
        word: &dyn Fn(&'static str) -> &'w str,
        html: &mut Html,
    ) {
        // A second list of exercises would only repeat the first.
        let mut exercises = self.exercises.iter();
        self.note
            .document
            .assemble(part, html, |index, need, html| match need {
                Need::Word(own) => markup!(html, "{}", Escaped(word(own.key()))),
                Need::Exercises => {
                    for Exercises { heading, body } in exercises.by_ref() {
                        html.push(heading);
                        body.note
                            .document
                            .exercises
                            .iter()
                            .for_each(|exercise| body.write(exercise, word, html));
                    }
                }
                _ => match self.words.binary_search_by_key(&index, |(gap, _)| *gap) {
                    Ok(found) => {
                        // Only a picture that is missing has a word, which takes its place.
                        if matches!(need, Need::PictureEnd(_)) {
                            html.drop_last_tag();
                        }
                        let (_, inner) = &self.words[found];
                        let (before, after) = self.fills[index].as_str().split_at(inner.offset);
                        markup!(html, "{before}{}{after}", Escaped(word(inner.word.key())));
                    }
                    Err(_) => html.push(&self.fills[index]),
                },
            });
    }

    /// A cited work as this note's reference list shows it.
    pub fn reference<'a>(&'a self, record: RecordId, references: &'a References) -> &'a Html {
        self.told_apart
            .get(&record)
            .unwrap_or_else(|| references.reference(record))
    }

    /// The retired features that its code or prose uses.
    pub fn retired(&self) -> BTreeSet<&'static Retired> {
        self.usages().flat_map(|usage| &usage.retired).copied().collect()
    }

    pub fn api_names(&self) -> BTreeSet<&ApiName> {
        self.usages().flat_map(|usage| &usage.api).collect()
    }

    /// The indexes of the sections whose code uses a name.
    pub fn sections_using(&self, name: &ApiName) -> BTreeSet<usize> {
        let document = &self.note.document;
        let own = document
            .usage
            .api
            .iter()
            .zip(&document.api_sections)
            .filter(|(used, _)| *used == name);
        let included = self
            .includes
            .iter()
            .filter(|include| include.listing.usage.api.contains(name));
        own.map(|(_, section)| *section as usize)
            .chain(included.map(|include| include.section))
            .collect()
    }

    fn usages(&self) -> impl Iterator<Item = &Usage> {
        self.includes
            .iter()
            .map(|include| &include.listing.usage)
            .chain([&self.note.document.usage])
    }
}
