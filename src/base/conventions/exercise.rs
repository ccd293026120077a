//! The words for an exercise, in lower case.

use crate::base::text::words_of_name;

const WORDS: [&str; 23] = [
    "exercise",
    "exercises",
    "ex",
    "exo",
    "hw",
    "homework",
    "lab",
    "labs",
    "practical",
    "practicals",
    "assignment",
    "assignments",
    "handson",
    "challenge",
    "challenges",
    "worksheet",
    "quiz",
    "aufgabe",
    "aufgaben",
    "übung",
    "übungen",
    "uebung",
    "uebungen",
];
/// These have other meanings too: `tasks/` may hold a lecture on OpenMP's.
const AMBIGUOUS_WORDS: [&str; 7] =
    ["task", "tasks", "problem", "problems", "question", "questions", "q"];
/// What the file that a learner starts from may be called, where its solution has another name.
const STARTING_POINTS: [&str; 6] = ["skeleton", "template", "starter", "start", "begin", "todo"];

/// Whether a word alone marks an exercise.
pub fn is_word(word: &str) -> bool {
    WORDS.contains(&word)
}

/// Whether a word marks an exercise where something else speaks for that, such as a solution.
pub fn may_be_word(word: &str) -> bool {
    is_word(word) || AMBIGUOUS_WORDS.contains(&word)
}

/// Whether a heading or a file's name calls something an exercise: "GPU lab", or "Task 2".
pub fn is_title(title: &str) -> bool {
    let words = words_of_name(title);
    let is_numbered_task = match &words[..] {
        [only] => may_be_word(only),
        [first, second, ..] => may_be_word(first) && second.starts_with(char::is_numeric),
        [] => false,
    };
    is_numbered_task || words.iter().any(|word| is_word(word))
}

/// What may stand in a task's path where a word for a solution stands in its solution's.
pub fn counterparts_of_solution() -> impl Iterator<Item = &'static str> {
    AMBIGUOUS_WORDS.into_iter().chain(WORDS).chain(STARTING_POINTS)
}
