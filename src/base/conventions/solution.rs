//! The words for a solution, in lower case, and the names and titles that have them.

use super::exercise;
use crate::base::{
    path::SourcePath,
    text::{is_listed, words_of_name},
};

const NOUNS: [&str; 17] = [
    "solution",
    "solutions",
    "soln",
    "solns",
    "answer",
    "answers",
    "answerkey",
    "lösung",
    "lösungen",
    "loesung",
    "loesungen",
    "musterlösung",
    "musterlösungen",
    "musterloesung",
    "musterloesungen",
    "antwort",
    "antworten",
];
/// Files are also named with these, which headings do not use.
const SHORT_FORMS: [&str; 2] = ["sol", "sols"];
const ADJECTIVES: [&str; 2] = ["solved", "completed"];

/// After these, the word belongs to a task or is a subject: `to_be_completed`, `exact_solution`.
const ORDINARY_AFTER: &str = "no without be and to fv exact numerical analytic analytical \
    approximate iterative direct initial steady weak manufactured";
/// Before these, the word is a subject: `solution-methods`.
const ORDINARY_BEFORE: &str = "method methods technique techniques strategy strategies algorithm \
    algorithms procedure procedures space quality verification";

/// What may lead up to the word in a title, as in "Click here to show the solution".
const LEAD_INS: &str = "a an the my our one and or for to me click here expand reveal see show view \
    alternative bonus complete correct detailed example final full hint hints instructor model \
    official partial possible proposed reference sample suggested worked part step die eine";
/// What may follow it and name no subject, as in "Answer key".
const FOLLOWERS: &str = "key keys notebook notebooks code sheet of zu zur zum der den";
/// After these, "answer" is a verb.
const OBJECTS: &str = "the these this that all each following questions";

/// How surely a title says that what it heads is a solution, in rising order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// It ends in the word: "A faster solution".
    Closing,
    /// It opens with the word, and goes on: "Solution in Python", "Solution to the elliptic PDE".
    Opening,
    /// "Solution 2", "Answers to the exercises", "Dot product (solution)".
    Plain,
}

/// What a heading, or the title of a note or a box, claims. Each part between colons, dashes or
/// brackets counts on its own.
pub fn claim_of(title: &str) -> Option<Claim> {
    let title = title.to_lowercase().replace(" - ", ":").replace('&', " and ");
    title
        .split([':', '(', ')', '[', ']', '–', '—', '|'])
        .filter_map(claim_of_phrase)
        .max()
}

/// Whether a title says so plainly, wherever it stands.
pub fn is_title(title: &str) -> bool {
    claim_of(title) == Some(Claim::Plain)
}

fn claim_of_phrase(phrase: &str) -> Option<Claim> {
    let words = words_of_name(phrase);
    let at = words.iter().position(|word| is_noun(word))?;
    let (before, after) = (&words[..at], &words[at + 1..]);
    let previous = before.last().map_or("", String::as_str);
    let next = after.first().map_or("", String::as_str);
    let names_task = |words: &[String]| words.iter().any(|word| exercise::may_be_word(word));
    // "Exercises and solutions" holds the tasks too.
    let is_mixed =
        matches!(previous, "and" | "with" | "und" | "mit") && !before[0].starts_with("hint");
    let is_verb = words[at] == "answer" && is_listed(OBJECTS, next);
    if is_mixed || is_verb || (previous != "and" && is_ordinary_between(previous, next)) {
        return None;
    }
    let opens = before.iter().all(|word| is_filler(word));
    let is_closed = after.iter().all(|word| is_filler(word) || is_listed(FOLLOWERS, word));
    let is_numbered = next.starts_with(char::is_numeric);
    let names_exercise = |words: &[String]| words.iter().any(|word| exercise::is_word(word));
    match (opens, is_closed) {
        (true, true) => Some(Claim::Plain),
        (true, false) if is_numbered || names_exercise(after) || names_task(before) => {
            Some(Claim::Plain)
        }
        // "Solution of the heat equation" is a subject, wherever it stands.
        (true, false) => (next != "of").then_some(Claim::Opening),
        (false, true) if names_exercise(&words) => Some(Claim::Plain),
        (false, true) => Some(Claim::Closing),
        (false, false) => None,
    }
}

/// Whether a word of a title names no subject.
fn is_filler(word: &str) -> bool {
    is_listed(LEAD_INS, word)
        || exercise::may_be_word(word)
        || word.chars().count() == 1
        || word.starts_with(char::is_numeric)
}

pub fn is_noun(word: &str) -> bool {
    NOUNS.contains(&word)
}

/// Whether a word in the name of a file or folder may mark a solution.
pub fn is_word_of_name(word: &str) -> bool {
    is_noun(word) || SHORT_FORMS.contains(&word) || ADJECTIVES.contains(&word)
}

/// Whether the words around one for a solution give it its ordinary meaning. Either may be empty.
pub fn is_ordinary_between(before: &str, after: &str) -> bool {
    is_listed(ORDINARY_AFTER, before) || is_listed(ORDINARY_BEFORE, after)
}

/// Whether the name of a file or folder says that it is a solution.
pub fn is_name(name: &str) -> bool {
    let words = words_of_name(name);
    let word_at = |index: usize| words.get(index).map_or("", String::as_str);
    (0..words.len()).any(|index| {
        let (word, after) = (word_at(index), word_at(index + 1));
        let before = index.checked_sub(1).map_or("", word_at);
        (is_word_of_name(word) || is_compound(word))
            && !is_ordinary_between(before, after)
            && !is_about_something_else(name, &words[index..])
    })
}

/// As in `saxpysolution.cu`.
fn is_compound(word: &str) -> bool {
    word.strip_suffix("solution").is_some_and(|start| {
        !start.ends_with("re") && !start.ends_with("dis") && !is_listed(ORDINARY_AFTER, start)
    })
}

/// Lessons and folders are named in phrases, such as `completed-jobs` and `solution-of-odes`.
/// Programs are not: `completed_saxpy.cu` is a solution. `phrase` starts at the word in question.
fn is_about_something_else(name: &str, phrase: &[String]) -> bool {
    let name = SourcePath::new(name);
    let rest = match name.extension() {
        "" => &phrase[1..],
        _ if name.is_note_or_deck() => phrase.get(1..phrase.len() - 1).unwrap_or_default(),
        _ => return false,
    };
    let names_task = rest
        .iter()
        .any(|word| exercise::may_be_word(word) || word.starts_with(char::is_numeric));
    let goes_on = rest
        .first()
        .is_some_and(|next| next == "of" || ADJECTIVES.contains(&phrase[0].as_str()));
    goes_on && !names_task
}

#[cfg(test)]
mod tests {
    use super::{Claim, claim_of, is_name};

    #[test]
    fn a_title_claims_as_much_as_its_words_say() {
        let titles = [
            (
                Some(Claim::Plain),
                "Solution|2.1) Solution: Add parallelism|Answer key|Loesung zu Aufgabe 2|\
                Solutions Exercise 2|Reference solution|Dot product (solution)|Hints and solutions|\
                Click here to see the solution.|Solution to the stencil exercise",
            ),
            (Some(Claim::Opening), "Solution in Python|Solution to the elliptic PDE"),
            (Some(Claim::Closing), "The cluster's solution"),
            (
                None,
                "Questions & Answers|Common issues and solutions|Numerical solution|\
                Solution methods|Solution of the heat equation|Answer the questions|Resolution",
            ),
        ];
        for (claim, titles) in titles {
            for title in titles.split('|') {
                assert_eq!(claim_of(title), claim, "{title}");
            }
        }
    }

    #[test]
    fn a_name_is_a_solution_unless_the_word_has_its_ordinary_meaning() {
        let solutions = "solution solns Antwort Loesungen ex1_sol.c saxpySolution.cu saxpysolution.cu \
            completed completed_saxpy.cu completed-exercises solution-of-exercise-2.md a_solved.ipynb";
        let others = "iterative-solution-methods.md fvSolution completed-jobs.md resolution.c \
            solution-of-linear-systems.md time-to-solution.png exact_solution.f90 solver.c";
        for name in solutions.split_whitespace() {
            assert!(is_name(name), "{name}");
        }
        for name in others.split_whitespace() {
            assert!(!is_name(name), "{name}");
        }
    }
}
