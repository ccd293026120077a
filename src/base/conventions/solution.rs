//! The words for a solution, in lower case, and the names of files and folders that have them.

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
    use super::is_name;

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
