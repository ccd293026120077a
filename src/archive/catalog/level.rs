//! A course's level is free text. This puts the usual names in the order in which they are taken.

use super::Course;
use crate::base::slug;

/// How the words of each stage begin, in English and German.
const STAGES: [&str; 4] = [
    "begin novice intro basic fundament foundation entry elementa anfäng einst einführ grund basis",
    "intermedia medium mittel aufbau",
    "advanc fortgeschritt vertief",
    "expert",
];

/// Ordered from the first to take. Names that differ only in letter case or punctuation are one
/// level.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// With the stages that it names: "Beginner to intermediate" stands between those two.
    Staged(Vec<usize>, String),
    Other(String),
    Unstated,
}

impl Level {
    pub fn of(course: &Course) -> Self {
        let Some(slug) = course.front.course.level.as_deref().map(slug::of_name) else {
            return Self::Unstated;
        };
        let stage = |word: &str| {
            STAGES
                .iter()
                .position(|starts| starts.split(' ').any(|start| word.starts_with(start)))
        };
        let stages: Vec<usize> = slug.split('-').filter_map(stage).collect();
        if stages.is_empty() { Self::Other(slug) } else { Self::Staged(stages, slug) }
    }

    pub fn slug(&self) -> Option<&str> {
        match self {
            Self::Staged(_, slug) | Self::Other(slug) => Some(slug),
            Self::Unstated => None,
        }
    }
}
