//! Which of the names that a deck gives itself is its title.

use foldhash::{HashMap, HashSet};

use super::deck::Slide;
use crate::base::{
    path::SourcePath,
    text::{folded, single_spaced},
    titles::from_name,
};

const MAX_TITLE_LETTERS: usize = 120;

/// What programs and templates put where a title belongs, less any number.
const PLACEHOLDERS: [&str; 24] = [
    "agenda",
    "apresentacao",
    "click to add title",
    "click to edit master title style",
    "contents",
    "deck",
    "diapositiva",
    "diapositive",
    "document",
    "folie",
    "handout",
    "main",
    "no slide title",
    "outline",
    "prasentation",
    "presentation",
    "presentation title",
    "slide",
    "slides",
    "table of contents",
    "talk",
    "title",
    "untitled",
    "untitled presentation",
];

/// The title in the file's properties, then that of its first slide.
pub fn candidates(stated: Option<String>, slides: &[Slide]) -> Vec<String> {
    let stated = stated.map(|title| {
        single_spaced(title.trim_start_matches("Copy of "))
            .trim_matches([' ', '-', '\0'])
            .to_owned()
    });
    let stated = stated.filter(|title| !is_left_over(title, slides));
    let first = slides.first().and_then(|slide| slide.title.clone());
    stated
        .into_iter()
        .chain(first)
        .filter(|title| is_real(title))
        .collect()
}

fn is_placeholder(title: &str) -> bool {
    PLACEHOLDERS.contains(&folded(title).trim_matches(|c: char| !c.is_alphabetic()))
}

fn is_real(title: &str) -> bool {
    let lower = title.to_lowercase();
    let is_file_name = lower.rsplit_once('.').is_some_and(|(_, extension)| {
        ["doc", "docx", "dvi", "html", "key", "md", "odp", "pdf", "ppt", "pptx", "tex"]
            .contains(&extension)
    });
    let letters = title.chars().filter(|c| c.is_alphabetic()).count();
    // "PowerPoint Presentation" comes in every language.
    let names_program = lower.contains("powerpoint") || lower.starts_with("microsoft word");
    (2..=MAX_TITLE_LETTERS).contains(&letters)
        && !is_file_name
        && !names_program
        && !is_placeholder(title)
}

/// A deck made from a template or another deck keeps the old title in its properties. That shows in
/// its slides, which lack the title's words.
fn is_left_over(title: &str, slides: &[Slide]) -> bool {
    /// A shorter deck may well lack the words of its true title.
    const ENOUGH_WORDS: usize = 100;
    fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty())
    }
    let Some(first) = slides.first().filter(|slide| slide.title.is_some()) else { return false };
    if slides
        .iter()
        .flat_map(Slide::texts)
        .flat_map(words)
        .nth(ENOUGH_WORDS)
        .is_none()
    {
        return false;
    }
    let cover = folded(&first.texts().collect::<Vec<_>>().join(" "));
    let said = words(title).filter(|word| cover.contains(&folded(word))).count();
    said * 2 < words(title).count()
}

/// For each deck, the first of its [`candidates`] that is its own. What several lectures of a
/// course call themselves is the name of the event.
pub fn distinct_titles(decks: &[(&SourcePath, &[String])]) -> Vec<Option<String>> {
    // The PDF and the PowerPoint file of one lecture have one name, and count once.
    let mut bearers: HashMap<_, HashSet<String>> = HashMap::default();
    for (path, candidates) in decks {
        for title in *candidates {
            bearers
                .entry((event_of(path), folded(title)))
                .or_default()
                .insert(title_from_path(path));
        }
    }
    let choose = |(path, candidates): &(&SourcePath, &[String])| {
        candidates
            .iter()
            .find(|title| bearers[&(event_of(path), folded(title))].len() == 1)
            .cloned()
    };
    decks.iter().map(choose).collect()
}

/// The course, and the year of its edition: a lecture may come back under another name.
fn event_of(path: &SourcePath) -> (Option<&str>, Option<&str>) {
    let folders = path
        .within_course()
        .and_then(|path| path.rsplit_once('/'))
        .map_or("", |(folders, _)| folders);
    (
        path.course_folder(),
        folders
            .split(|c: char| !c.is_ascii_digit())
            .find_map(|number| number.get(..4)),
    )
}

/// `09-graphs/slides.pdf` is named by its folder.
pub fn title_from_path(path: &SourcePath) -> String {
    let says_nothing = |name: &str| name.chars().all(char::is_alphabetic) && is_placeholder(name);
    let folder = path.parent();
    let mut folders = folder.within_course().unwrap_or_default().rsplit_terminator('/');
    let name =
        if says_nothing(path.stem()) { folders.find(|name| !says_nothing(name)) } else { None };
    from_name(name.unwrap_or(path.stem()))
}
