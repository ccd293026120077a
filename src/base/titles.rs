//! Titles for things that have only a name.

use super::text::is_listed_in_any_case;

/// `02_shared-memory` reads as "02 shared memory". A hyphen between digits stays, since it is part
/// of a date or range.
pub fn from_name(name: &str) -> String {
    let letters: Vec<char> = name.chars().collect();
    let is_digit_at = |index: Option<usize>| {
        index
            .and_then(|index| letters.get(index))
            .is_some_and(char::is_ascii_digit)
    };
    let spaced = letters.iter().enumerate().map(|(index, &letter)| match letter {
        '-' if is_digit_at(index.checked_sub(1)) && is_digit_at(Some(index + 1)) => '-',
        '-' | '_' => ' ',
        other => other,
    });
    let spaced: String = spaced.collect();
    let title = spaced
        .split_whitespace()
        .map(with_capitals)
        .collect::<Vec<_>>()
        .join(" ");
    // `hw2` and `cuBLAS` are names, and keep their spelling.
    match title.split(' ').next() {
        Some("") | None => name.to_owned(),
        Some(word) if word.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            title[..1].to_uppercase() + &title[1..]
        }
        Some(_) => title,
    }
}

fn with_capitals(word: &str) -> &str {
    const NAMES: &str =
        "AI AMD API CPU CUDA FAQ GPU GPUs HIP HPC MPI NCCL NVIDIA OpenACC OpenCL OpenMP SYCL";
    NAMES
        .split(' ')
        .find(|name| name.eq_ignore_ascii_case(word))
        .unwrap_or(word)
}

/// Whether a heading could stand in any lesson, and so tells nothing of this one's subject.
pub fn is_stock_heading(heading: &str) -> bool {
    const WORDS: &str = "and background contents exercise goals imports initialization instructions \
        introduction learning materials objectives of outline overview prerequisites purpose \
        requirements setup summary table";
    let mut words = heading
        .split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty());
    words.all(|word| is_listed_in_any_case(WORDS, word))
}
