//! What a course holds, and what its code is written in.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
    sync::LazyLock,
};

use regex::Regex;

use super::{Archive, Material, MaterialId};
use crate::formats::{
    code::{Family, Usage},
    decks::Medium,
};

/// The languages that a course can be said to teach in. Makefiles and job scripts are in all.
const LANGUAGES: [&str; 12] = [
    "C", "C++", "Fortran", "Python", "Julia", "R", "Rust", "Java", "MATLAB", "Go", "Scala",
    "Haskell",
];

/// The models whose names the API index does not know, each with what a program that uses it says.
const IMPORTS: [(&str, &str); 11] = [
    ("Kokkos", "Kokkos::"),
    ("SYCL", "sycl::"),
    ("OpenCL", "clCreateContext"),
    ("CUDA", "using CUDA"),
    ("MPI", "mpi4py"),
    ("Numba", "import numba"),
    ("Numba", "from numba"),
    ("CuPy", "import cupy"),
    ("PyTorch", "import torch"),
    ("Triton", "import triton"),
    ("JAX", "import jax"),
];

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&IMPORTS.map(|(_, sign)| sign).join("|")).expect("the signs are plain words")
});

const MOST_NAMED: usize = 4;
/// What is in fewer files than a fifth of the commonest one's is only mentioned in passing.
const LEAST_SHARE: usize = 5;
/// So is a model that only one file of a larger course uses.
const FEW_FILES: usize = 12;

#[derive(Default)]
pub struct Makeup {
    pub lessons: usize,
    pub slides: usize,
    pub exercises: usize,
    /// The commonest first, as are the programming models.
    pub languages: Vec<&'static str>,
    pub models: Vec<&'static str>,
}

/// In how many files each name is used.
#[derive(Default)]
struct Tally(BTreeMap<&'static str, usize>);

impl Makeup {
    pub(super) fn of(folder: MaterialId, archive: &Archive) -> Self {
        let mut makeup = Self::default();
        for entry in archive.present_entries(folder) {
            makeup.lessons += usize::from(entry.is_lesson);
            makeup.exercises += usize::from(entry.is_exercise());
            makeup.slides += entry.target.map_or(0, |lesson| slides_of(lesson, archive));
        }
        let (mut languages, mut models) = (Tally::default(), Tally::default());
        let all = archive.material.subtree(folder).map(|id| &archive[id]);
        let files = Vec::from_iter(all.filter(|material| material.text().is_some()));
        for material in &files {
            languages.add(languages_in(material).filter(|name| LANGUAGES.contains(name)));
            models.add(models_in(material));
        }
        models.0.retain(|_, uses| *uses > 1 || files.len() <= FEW_FILES);
        Self { languages: languages.commonest(), models: models.commonest(), ..makeup }
    }
}

/// A lesson's PDF and PowerPoint files are one deck.
fn slides_of(lesson: MaterialId, archive: &Archive) -> usize {
    let forms = [lesson]
        .into_iter()
        .chain(archive.pairs.decks_of(lesson).iter().copied());
    let deck = forms
        .filter_map(|id| archive[id].read_deck())
        .find(|it| it.medium == Medium::Slides);
    deck.map_or(0, |deck| deck.length)
}

fn languages_in(material: &Material) -> impl Iterator<Item = &'static str> {
    let of_note = material
        .note
        .iter()
        .flat_map(|note| note.document.languages.iter().copied());
    let of_program = material.code.iter().map(|code| code.language.name());
    of_note.chain(of_program).map(|name| match name {
        "CUDA" | "HIP" => "C++",
        "CUDA Fortran" => "Fortran",
        name => name,
    })
}

fn models_in(material: &Material) -> Vec<&'static str> {
    let (usage, code): (&Usage, Vec<&str>) = match (&material.note, &material.code) {
        (Some(note), _) => {
            let sections = note.document.sections.iter();
            (&note.document.usage, sections.map(|section| section.code.as_str()).collect())
        }
        (_, Some(code)) => (&code.listing.usage, vec![&code.file.text]),
        _ => return Vec::new(),
    };
    let signs = code.into_iter().flat_map(|code| IMPORT.find_iter(code));
    let imported = signs.filter_map(|sign| IMPORTS.iter().find(|(_, own)| *own == sign.as_str()));
    let called = usage.api.iter().filter_map(|api| model_of(api.family));
    imported.map(|(model, _)| *model).chain(called).collect()
}

fn model_of(family: Family) -> Option<&'static str> {
    Some(match family {
        Family::Cuda => "CUDA",
        Family::Hip => "HIP",
        Family::OpenAcc => "OpenACC",
        Family::OpenMp => "OpenMP",
        Family::Mpi => "MPI",
        Family::Nccl => "NCCL",
        Family::Nvshmem => "NVSHMEM",
        Family::Intrinsic | Family::Library => return None,
    })
}

impl Tally {
    fn add(&mut self, names_in_one_file: impl IntoIterator<Item = &'static str>) {
        for name in BTreeSet::from_iter(names_in_one_file) {
            *self.0.entry(name).or_default() += 1;
        }
    }

    fn commonest(self) -> Vec<&'static str> {
        let most = self.0.values().copied().max().unwrap_or_default();
        let mut all = Vec::from_iter(self.0);
        all.retain(|(_, files)| files * LEAST_SHARE >= most);
        all.sort_by_key(|(_, files)| Reverse(*files));
        all.into_iter().take(MOST_NAMED).map(|(name, _)| name).collect()
    }
}
