//! Reads the published decks, and tells them from the PDFs that are figures.

use std::{cmp::Reverse, collections::BTreeMap, sync::Arc};

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::{Copies, Records};
use crate::{
    base::{conventions::figure, diagnostic::Diagnostic, memo::Memo, path::SourcePath, role::Role},
    courses::{notes::Library, selection::Selection},
    files::sources::{LocalLink, Source, Sources},
    formats::{
        bib::{LinkKind, LinkTarget, RecordId},
        code::{ApiName, Retired, api_names_in, retired_in_text},
        decks::{self, Deck, DeckFormat, Fault},
        document::{Heading, Need},
    },
};

/// Each name gets a page, and a few packed bytes can hold a great many.
const MAX_API_NAMES: usize = 1000;

/// Every published deck. Each has a page.
#[derive(Default)]
pub struct Decks {
    all: HashMap<SourcePath, Arc<DeckFile>>,
    figures: HashSet<SourcePath>,
}

pub struct DeckFile {
    /// The deck's own title, unless the lectures beside it have the same one.
    pub title: Option<String>,
    pub bytes: u64,
    /// The records whose `slides` or `pdf` it is.
    pub records: Vec<RecordId>,
    pub content: Arc<Result<DeckContent, Fault>>,
}

/// What depends on the file alone, so that the preview can keep it from build to build.
pub struct DeckContent {
    pub deck: Deck,

    /// One for each slide.
    pub headings: Vec<Heading>,
    /// Each with the index of the first slide that names it.
    pub api: BTreeMap<ApiName, usize>,
    pub retired: Vec<&'static Retired>,
}

impl Decks {
    pub fn read(
        sources: &Sources,
        selection: &Selection,
        library: &Library,
        records: &Records,
        copies: &Copies,
        memo: &Memo,
    ) -> Self {
        let is_deck =
            |source: &&Source| DeckFormat::of_extension(source.path.extension()).is_some();
        let mut files: Vec<&Source> = selection.published().filter(is_deck).collect();
        if files.is_empty() {
            return Self::default();
        }
        let named = named_by_records(records, sources);
        files.retain(|source| {
            stated_page(&source.path, library)
                .unwrap_or(named.contains_key(&source.path) || may_teach(source))
        });
        let contents = copies.read_once(files, |files| read_decks(files, sources, memo));
        let read = contents.into_iter().map(|(source, content)| {
            let records = named.get(&source.path).cloned().unwrap_or_default();
            (&source.path, DeckFile { title: None, bytes: source.stamp.bytes, records, content })
        });
        let shown = shown_as_pictures(selection, library);
        let (figures, read): (Vec<_>, Vec<_>) = read.partition(|(path, file)| {
            stated_page(path, library).is_none() && file.is_figure(path, shown.contains(*path))
        });

        let candidates: Vec<(&SourcePath, &[String])> = read
            .iter()
            .map(|(path, file)| (*path, file.deck().map_or(&[][..], |deck| &deck.titles)))
            .collect();
        let titles = decks::distinct_titles(&candidates);
        let mut all = HashMap::default();
        for ((path, file), own) in read.into_iter().zip(titles) {
            // Outside a course, a deck is known by its record.
            let record = file.records.first().filter(|_| path.course_folder().is_none());
            let title = record
                .map(|id| records.bibliography[*id].title.plain().to_owned())
                .or(own);
            all.insert(path.clone(), Arc::new(DeckFile { title, ..file }));
        }
        Self { all, figures: figures.into_iter().map(|(path, _)| path.clone()).collect() }
    }

    /// A warning for each deck that is published without its text.
    pub fn warnings(&self, selection: &Selection) -> impl Iterator<Item = Diagnostic> {
        selection.published().filter_map(|source| {
            let fault = self.all.get(&source.path)?.content.as_ref().as_ref().err()?;
            Some(fault.warning()?.in_file(&source.path))
        })
    }

    pub fn get(&self, path: &SourcePath) -> Option<&Arc<DeckFile>> {
        self.all.get(path)
    }

    /// Whether this is a PDF or PowerPoint file that only illustrates.
    pub fn is_figure(&self, source: &Source) -> bool {
        let is_deck = DeckFormat::of_extension(source.path.extension()).is_some();
        self.figures.contains(&source.path) || (is_deck && !may_teach(source))
    }
}

impl DeckFile {
    /// `None` if it could not be read.
    pub fn content(&self) -> Option<&DeckContent> {
        self.content.as_ref().as_ref().ok()
    }

    pub fn deck(&self) -> Option<&Deck> {
        Some(&self.content()?.deck)
    }

    /// Equal for two editions of a deck that show the same. Of one that cannot be read, only the
    /// size is known.
    pub fn fingerprint(&self) -> u64 {
        self.deck().map_or(self.bytes, |deck| deck.fingerprint)
    }

    fn is_figure(&self, path: &SourcePath, is_shown: bool) -> bool {
        let is_named_so = figure::is_name(path.stem());
        let is_figure =
            |deck: &Deck| deck.length == 1 && (is_shown || is_named_so || deck.is_cropped);
        self.records.is_empty() && self.deck().is_some_and(is_figure)
    }
}

impl DeckContent {
    fn new(deck: Deck) -> Self {
        let (mut headings, mut api, mut whole) = (Vec::new(), BTreeMap::new(), String::new());
        for (index, slide) in deck.slides.iter().enumerate() {
            let text = slide
                .title
                .clone()
                .unwrap_or_else(|| slide.numbers.start().to_string());
            headings.push(Heading { level: 2, id: slide.anchor(), text });
            for text in slide.texts() {
                for name in api_names_in(text).take(MAX_API_NAMES - api.len()) {
                    api.entry(name).or_insert(index);
                }
                whole.extend([text, "\n"]);
            }
        }
        Self { deck, headings, api, retired: retired_in_text(&whole) }
    }
}

/// The largest go first, so that the other cores do not wait for one at the end.
fn read_decks(
    files: &[&Source],
    sources: &Sources,
    memo: &Memo,
) -> Vec<Arc<Result<DeckContent, Fault>>> {
    let mut queue = Vec::from_iter(files.iter().enumerate());
    queue.sort_by_key(|(_, source)| Reverse(source.stamp.bytes));
    let read: BTreeMap<usize, _> = queue
        .into_iter()
        .par_bridge()
        .map(|(place, source)| (place, read_deck(source, sources, memo)))
        .collect();
    read.into_values().collect()
}

fn read_deck(source: &Source, sources: &Sources, memo: &Memo) -> Arc<Result<DeckContent, Fault>> {
    let input = (sources.folder.on_disk(&source.real), source.stamp);
    let is_lasting =
        |read: &Result<_, Fault>| !matches!(read, Err(Fault::Killed | Fault::System(_)));
    memo.recall_if(input, is_lasting, |(path, _)| decks::read_in_worker(path).map(DeckContent::new))
}

/// Whether an override gives a deck a page. The role of a whole folder makes no deck of a figure.
fn stated_page(deck: &SourcePath, library: &Library) -> Option<bool> {
    let stated = library.overrides.of_file(deck)?.role?;
    (stated.is_direct || stated.role == Role::File).then_some(stated.role != Role::File)
}

fn may_teach(Source { path, class, .. }: &Source) -> bool {
    path.course_folder().is_some() && !class.is_housekeeping && !class.is_figure
}

fn named_by_records(records: &Records, sources: &Sources) -> HashMap<SourcePath, Vec<RecordId>> {
    let mut named: HashMap<_, Vec<RecordId>> = HashMap::default();
    for (id, record) in records.bibliography.iter() {
        for link in record
            .links
            .iter()
            .filter(|link| matches!(link.kind, LinkKind::Slides | LinkKind::Pdf))
        {
            if let LinkTarget::Relative(written) = &link.target
                && let Some(Ok(source)) = sources
                    .candidates(&link.span.file.path, &LocalLink::parse(written))
                    .next()
            {
                named.entry(source.path).or_default().push(id);
            }
        }
    }
    named.values_mut().for_each(Vec::dedup);
    named
}

/// The PDFs that a note shows as it would any picture, as Pandoc and LaTeX allow.
fn shown_as_pictures(selection: &Selection, library: &Library) -> HashSet<SourcePath> {
    let mut shown = HashSet::default();
    for note in selection.published().filter_map(|source| library.note(&source.path)) {
        for gap in &note.document.gaps {
            if let Need::File(written) = &gap.need
                && written.ends_with(".pdf")
            {
                shown.extend(LocalLink::parse(written).readings(&note.file.path).flatten());
            }
        }
    }
    shown
}
