//! What the name of a file or folder tells of its place in a course.

use crate::base::{
    conventions::{exercise, solution},
    text::words_of_name,
};

const OPENINGS: [&[&str]; 3] = [
    &["welcome", "start", "preface", "foreword"],
    &["intro", "introduction", "overview"],
    &[
        "setup",
        "install",
        "installation",
        "prerequisites",
        "preparation",
        "gettingstarted",
        "firststeps",
        "onboarding",
    ],
];
const CLOSINGS: [&[&str]; 3] = [
    &["bonus", "extra", "extras", "optional"],
    &["closing", "conclusion", "conclusions", "wrapup", "outro", "epilogue", "summary"],
    &[
        "appendix",
        "appendices",
        "glossary",
        "references",
        "faq",
        "acknowledgements",
        "acknowledgments",
        "archive",
        "archived",
    ],
];

const LECTURES: [&str; 11] = [
    "lessons",
    "episodes",
    "lecture",
    "lectures",
    "slide",
    "slides",
    "presentation",
    "presentations",
    "talks",
    "docs",
    "lesson",
];

/// Where in a course something belongs. The number orders the kinds of opening and of closing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Opening(usize),
    Middle,
    Closing(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Lecture,
    Unsaid,
    Exercise,
    Solution,
}

pub struct Naming {
    pub stage: Stage,
    pub activity: Activity,
    /// The name less its word for the activity, so that `lecture2` and `exercise2` have the same.
    pub subject: String,
}

impl Naming {
    pub fn of(name: &str) -> Self {
        let words = words(name);
        let is_solution = solution::is_name(name);
        let activity_of = |word: &String| match word.as_str() {
            word if is_solution && solution::is_word_of_name(word) => Some(Activity::Solution),
            word if exercise::is_word(word) => Some(Activity::Exercise),
            word => LECTURES.contains(&word).then_some(Activity::Lecture),
        };
        let subject: Vec<&str> = words
            .iter()
            .filter(|word| activity_of(word).is_none())
            .map(String::as_str)
            .collect();
        let activity = words.iter().filter_map(activity_of).max().unwrap_or(Activity::Unsaid);
        Self { stage: stage(&subject), activity, subject: subject.join(" ") }
    }

    /// For a name that says nothing of a place.
    pub fn plain(name: &str) -> Self {
        Self { stage: Stage::Middle, activity: Activity::Unsaid, subject: name.to_owned() }
    }

    /// What an exercise and its solution have in common: the subject up to the end of its number.
    pub fn task(&self) -> &str {
        let start = self
            .subject
            .find(|c: char| c.is_ascii_digit())
            .unwrap_or(self.subject.len());
        let length = self.subject[start..].find(char::is_alphabetic);
        self.subject[..length.map_or(self.subject.len(), |length| start + length)].trim_end()
    }

    pub fn is_numbered(&self) -> bool {
        self.subject.starts_with(|c: char| c.is_ascii_digit())
    }
}

/// The number that a name starts with, or the word and number: `02` of `02_kernels`, and `hw2` of
/// `hw2-streams`.
pub fn ordinal(name: &str) -> Option<&str> {
    const UNITS: [&str; 8] =
        ["day", "week", "part", "chapter", "unit", "module", "session", "step"];
    let digits = name.find(|c: char| c.is_ascii_digit())?;
    let word = name[..digits].trim_end_matches(['-', '_', ' ']).to_lowercase();
    let is_unit = word.is_empty()
        || UNITS.contains(&word.as_str())
        || LECTURES.contains(&word.as_str())
        || exercise::is_word(&word);
    // Further numbers belong to it, as in `2.01` and `01_02`, and so does a single letter, as in
    // `01b`.
    let mut end = digits;
    for part in name[digits..].split_inclusive(['-', '_', '.', ' ']) {
        let number = part.trim_end_matches(['-', '_', '.', ' ']);
        let letters = number.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_dimension =
            end > digits && matches!(number, "1d" | "2d" | "3d" | "1D" | "2D" | "3D");
        if is_dimension
            || letters.len() == number.len()
            || letters.len() > 1
            || number.len() - letters.len() > 3
        {
            break;
        }
        end += part.len();
    }
    Some(name[..end].trim_end_matches(['-', '_', '.', ' '])).filter(|_| is_unit && end > digits)
}

/// A number outranks a word: `05-intro-to-mpi` stays fifth.
fn stage(words: &[&str]) -> Stage {
    let place = |kinds: &[&[&str]], words: &[Option<&&str>]| {
        kinds
            .iter()
            .position(|kind| words.iter().flatten().any(|word| kind.contains(word)))
    };
    match words {
        // `0x` stands for a number that is still to be given.
        ["0", "x", ..] | ["xx", ..] => Stage::Closing(0),
        _ if words
            .iter()
            .take(2)
            .any(|word| word.starts_with(|c: char| c.is_ascii_digit()))
            && place(&CLOSINGS, &[words.first()]).is_none() =>
        {
            Stage::Middle
        }
        _ if let Some(kind) = place(&CLOSINGS, &[words.first()]) => Stage::Closing(kind),
        _ => place(&OPENINGS, &[words.first(), words.last().filter(|last| **last == "setup")])
            .map_or(Stage::Middle, Stage::Opening),
    }
}

/// Runs of letters and runs of digits, in lower case, with the phrases that matter here as one word
/// each.
fn words(name: &str) -> Vec<String> {
    const PHRASES: [(&str, &str); 5] = [
        ("set", "up"),
        ("wrap", "up"),
        ("hands", "on"),
        ("getting", "started"),
        ("first", "steps"),
    ];
    let mut words: Vec<String> = Vec::new();
    for word in words_of_name(&name.to_lowercase()) {
        match words.last_mut() {
            Some(last) if PHRASES.contains(&(last, &word)) => last.push_str(&word),
            _ => words.push(word),
        }
    }
    words
}
