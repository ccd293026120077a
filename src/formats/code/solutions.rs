//! Which source file is the solution to which, by the names that courses use.

use foldhash::{HashMap, HashSet};

use crate::base::{
    conventions::{exercise, solution},
    path::SourcePath,
};

const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

/// How many folders below a folder of solutions may name a variant that the task lacks.
const MAX_VARIANT_DEPTH: usize = 4;

/// Each solution among the paths after its task, sorted. A task may have several solutions.
pub fn solution_pairs(paths: &[SourcePath]) -> Vec<(SourcePath, SourcePath)> {
    let known: HashMap<String, &SourcePath> = paths
        .iter()
        .map(|path| (path.as_str().to_lowercase(), path))
        .collect();
    let pair = |solution: &SourcePath| {
        let tasks = task_paths(&solution.as_str().to_lowercase());
        Some(((*tasks.iter().find_map(|task| known.get(task))?).clone(), solution.clone()))
    };
    let mut pairs: Vec<_> = paths.iter().filter_map(pair).collect();
    pairs.extend(only_pairs(paths, &pairs));
    pairs.sort();
    pairs
}

/// Whatever their names, a folder's only task of a language goes with its only solution in that
/// language.
fn only_pairs(
    paths: &[SourcePath],
    paired: &[(SourcePath, SourcePath)],
) -> Vec<(SourcePath, SourcePath)> {
    let mut by_folder: HashMap<(SourcePath, &str), [Vec<&SourcePath>; 2]> = HashMap::default();
    for path in paths.iter().filter(|path| !path.extension().is_empty()) {
        let parent = path.parent();
        let is_in_solutions = solution::is_name(parent.name());
        let folder = if is_in_solutions { parent.parent() } else { parent };
        let [tasks, solutions] = by_folder.entry((folder, path.extension())).or_default();
        if is_in_solutions || solution::is_name(path.name()) {
            solutions.push(path);
        } else {
            tasks.push(path);
        }
    }
    let taken: HashSet<&SourcePath> = paired.iter().map(|(_, solution)| solution).collect();
    let pair = |[tasks, solutions]: [Vec<&SourcePath>; 2]| match (&tasks[..], &solutions[..]) {
        (&[task], &[solution]) if !taken.contains(solution) => {
            Some((task.clone(), solution.clone()))
        }
        _ => None,
    };
    by_folder.into_values().filter_map(pair).collect()
}

/// Where the task of a solution may be, the likeliest place first. Empty if the path is not that of
/// a solution.
fn task_paths(solution: &str) -> Vec<String> {
    let mut folders: Vec<&str> = solution.split('/').collect();
    let name = folders.pop().unwrap_or_default();
    let mut names: Vec<String> = around_solution_word(name).into_iter().flat_map(as_task).collect();
    let mut paths: Vec<String> = names.iter().map(|name| path(&[&folders, &[name]])).collect();
    let marked = folders
        .iter()
        .enumerate()
        .rev()
        .find_map(|(at, folder)| Some((at, around_solution_word(folder)?)));
    if let Some((at, around)) = marked {
        let (above, below) = (&folders[..at], &folders[at + 1..]);
        // `solution_bonus/` solves the task beside it, like `solution/`.
        let places: Vec<String> =
            as_task(around).chain(around.0.is_empty().then(String::new)).collect();
        names.push(name.to_owned());
        names.extend(without_variant(name));
        for name in &names {
            for kept in (0..=below.len()).rev().take(MAX_VARIANT_DEPTH + 1) {
                paths.extend(
                    places
                        .iter()
                        .map(|place| path(&[above, &[place], &below[..kept], &[name]])),
                );
            }
        }
    }
    paths
}

fn path(parts: &[&[&str]]) -> String {
    parts
        .concat()
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("/")
}

/// `jacobi.cpp` for `jacobi-nonblocking.cpp`.
fn without_variant(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    Some(format!("{}.{extension}", stem.rsplit_once(SEPARATORS)?.0))
}

/// What stands before and after the word for a solution in a name.
fn around_solution_word(name: &str) -> Option<(&str, &str)> {
    let mut start = 0;
    let separate = name.split(SEPARATORS).find_map(|word| {
        let at = start;
        start += word.len() + 1;
        let word = word.trim_end_matches(|c: char| c.is_ascii_digit());
        solution::is_word_of_name(word).then(|| (&name[..at], &name[at + word.len()..]))
    });
    // As in `saxpySolution.cu`.
    separate.or_else(|| {
        name.split_once("solution")
            .filter(|(_, after)| after.starts_with('.'))
    })
}

/// The names that result when each word for a task replaces the word for a solution.
fn as_task((before, after): (&str, &str)) -> impl Iterator<Item = String> {
    // A task's name often has no such word: `saxpy.cu` goes with `saxpy_solution.cu`.
    std::iter::once("")
        .chain(exercise::counterparts_of_solution())
        .map(move |word| match (word, before) {
            ("", "") => after.trim_start_matches(SEPARATORS).to_owned(),
            ("", _) => [
                before.trim_end_matches(SEPARATORS),
                after.trim_start_matches(|c: char| c.is_ascii_digit()),
            ]
            .concat(),
            _ => [before, word, after].concat(),
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(paths: &[&str]) -> Vec<[String; 2]> {
        let paths: Vec<_> = paths.iter().map(|path| SourcePath::new(path)).collect();
        solution_pairs(&paths)
            .iter()
            .map(|(task, solution)| [task.to_string(), solution.to_string()])
            .collect()
    }

    #[test]
    fn the_usual_conventions_pair() {
        let conventions = [
            ["hw/tasks/mpi/a.cu", "hw/solutions/mpi/a.cu"],
            ["hw/a.cu", "hw/Solution/a.cu"],
            ["hw/a.cu", "hw/solutions/tiled/kernels/a.cu"],
            ["hw/a.cu", "hw/solution/a-overlap.cu"],
            ["hw/a.cu", "hw/solution_bonus/a.cu"],
            ["hw/a.cu", "hw/solutions/a_solution.cu"],
            ["hw/a.cu", "hw/a_solution.cu"],
            ["hw/a.cu", "hw/a.solution.cu"],
            ["hw/a.cu", "hw/aSolution.cu"],
            ["hw/a-todo.F90", "hw/a-sol.F90"],
            ["hw/task2.c", "hw/solution2.c"],
            ["hw1/Makefile", "hw1-solution/Makefile"],
        ];
        for [task, solution] in conventions {
            assert_eq!(pairs(&[solution, "hw/other.cu", task]), [[task, solution]]);
        }
    }

    #[test]
    fn the_nearest_task_wins_and_lookalikes_do_not_pair() {
        assert_eq!(
            pairs(&["a.c", "tasks/b/a.c", "solutions/b/a.c"]),
            [["tasks/b/a.c", "solutions/b/a.c"]]
        );
        assert!(
            pairs(&["a.c", "solver/a.c", "a_solve.c", "resolution/a.c", "solution/a.h"]).is_empty()
        );
    }
}
