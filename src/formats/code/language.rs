//! The languages, and the labels and file names that they go by.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::grammar::{self, Grammar};
use crate::base::path::SourcePath;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language {
    name: &'static str,
    pub(super) highlighter: Highlighter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Highlighter {
    Text,
    /// What a program printed.
    Output,
    Own(Grammar),
    /// The grammar that `two-face` has under this name or extension.
    Borrowed(&'static str),
}

/// Each language with its extensions, then its other labels. An extension serves as a label too.
const LANGUAGES: &[(Language, &str, &str)] = &[
    (Language::CUDA, "cu cuh", "cuda cuda-c cuda-cpp cuda-c++ cudac cudacpp cuda_c nvcc"),
    (Language::HIP, "hip", "hip-cpp hipcc rocm"),
    (
        Language::CPP,
        "cpp cc cxx c++ hpp hh hxx h++ inl ipp tpp",
        "cplusplus c/c++ c_cpp sycl kokkos",
    ),
    (own("C", Grammar::C), "c h", "c89 c99 c11 openacc openmp"),
    (own("OpenCL", Grammar::C), "cl", "opencl"),
    (
        Language::FORTRAN,
        "f90 f95 f03 f08 f18",
        "fortran fortranfree fortran-free fortran-free-form fortran90",
    ),
    (own("CUDA Fortran", Grammar::Fortran), "cuf", "cudafortran cuda-fortran"),
    (
        Language::FIXED_FORTRAN,
        "f for f77 ftn",
        "fortranfixed fortran-fixed fortran-fixed-form fortran77",
    ),
    (
        Language::SHELL,
        "sh bash zsh ksh csh tcsh pbs lsf bsub job",
        "shell shellscript shell-script dash",
    ),
    (Language::SLURM, "slurm sbatch slrm", ""),
    (own("Apptainer", Grammar::Shell), "", "apptainer singularity"),
    (
        Language::CONSOLE,
        "",
        "console terminal shell-session shellsession sh-session bash-session shell-console",
    ),
    (Language::PYTHON, "py pyx pyi eb", "python py3 ipython numba cython"),
    (Language::MAKE, "mk mak make", "makefile gnumakefile"),
    (Language::CMAKE, "cmake", ""),
    (Language::PTX, "ptx", "nvptx"),
    (own("Julia", Grammar::Julia), "jl", "julia"),
    (own("R", Grammar::R), "r", "rscript"),
    (own("Rust", Grammar::Rust), "rs", "rust"),
    (own("TOML", Grammar::Toml), "toml", ""),
    (own("YAML", Grammar::Yaml), "yaml yml", ""),
    // Files in these two are parts of web pages or data, and get no page.
    (own("JavaScript", Grammar::JavaScript), "", "javascript js mjs cjs"),
    (own("JSON", Grammar::Json), "", "json jsonc jsonl"),
    (Language::TEXT, "txt text", "plain plaintext none nohighlight no-highlight raw verbatim"),
    (Language::OUTPUT, "", "output out stdout stderr error log"),
    (borrowed("Ada", "adb"), "adb ads", ""),
    (borrowed("AWK", "awk"), "awk", "gawk"),
    (borrowed("Batch", "bat"), "bat", "batch"),
    (borrowed("C#", "cs"), "cs", "csharp"),
    (borrowed("Diff", "diff"), "diff patch", ""),
    (Language::DOCKERFILE, "dockerfile", "docker containerfile"),
    (borrowed("GLSL", "glsl"), "glsl vert frag comp", ""),
    (borrowed("gnuplot", "gnuplot"), "gp gnuplot", ""),
    (borrowed("Go", "go"), "go", "golang"),
    (borrowed("Haskell", "hs"), "hs", ""),
    (borrowed("INI", "ini"), "ini cfg", ""),
    (borrowed("Java", "java"), "java", ""),
    (borrowed("LaTeX", "tex"), "tex", ""),
    (borrowed("LLVM", "ll"), "ll", ""),
    (borrowed("Lua", "lua"), "lua", ""),
    (borrowed("MATLAB", "matlab"), "m", "octave"),
    (borrowed("Perl", "perl"), "pl pm", "perl"),
    (borrowed("PowerShell", "ps1"), "ps1", "pwsh"),
    (borrowed("reStructuredText", "rst"), "rst", ""),
    (borrowed("Ruby", "rb"), "rb", ""),
    (borrowed("Scala", "scala"), "scala", ""),
    (borrowed("SQL", "sql"), "sql", ""),
    (borrowed("Tcl", "tcl"), "tcl", ""),
    (borrowed("WGSL", "wgsl"), "wgsl", ""),
];

static BY_EXTENSION: LazyLock<HashMap<&str, Language>> = LazyLock::new(|| {
    LANGUAGES
        .iter()
        .flat_map(|(language, extensions, _)| {
            extensions.split_whitespace().map(|word| (word, *language))
        })
        .collect()
});

static BY_LABEL: LazyLock<HashMap<&str, Language>> = LazyLock::new(|| {
    let labels = LANGUAGES
        .iter()
        .flat_map(|(language, _, labels)| labels.split_whitespace().map(|word| (word, *language)));
    labels.chain(BY_EXTENSION.clone()).collect()
});

const fn own(name: &'static str, grammar: Grammar) -> Language {
    Language { name, highlighter: Highlighter::Own(grammar) }
}

const fn borrowed(name: &'static str, token: &'static str) -> Language {
    Language { name, highlighter: Highlighter::Borrowed(token) }
}

impl Language {
    pub(super) const CUDA: Self = own("CUDA", Grammar::C);
    pub(super) const HIP: Self = own("HIP", Grammar::C);
    pub(super) const CPP: Self = own("C++", Grammar::C);
    pub(super) const FORTRAN: Self = own("Fortran", Grammar::Fortran);
    pub(super) const FIXED_FORTRAN: Self = own("Fortran", Grammar::FixedFortran);
    pub(super) const SHELL: Self = own("Shell", Grammar::Shell);
    pub(super) const SLURM: Self = own("Slurm", Grammar::Shell);
    pub(super) const CONSOLE: Self = own("Shell", Grammar::Console);
    pub(super) const PYTHON: Self = own("Python", Grammar::Python);
    pub(super) const MAKE: Self = own("Make", Grammar::Make);
    pub(super) const PTX: Self = own("PTX", Grammar::Ptx);
    pub const TEXT: Self = Self { name: "Text", highlighter: Highlighter::Text };
    const OUTPUT: Self = Self { name: "Output", highlighter: Highlighter::Output };
    const CMAKE: Self = own("CMake", Grammar::CMake);
    const DOCKERFILE: Self = borrowed("Dockerfile", "dockerfile");

    /// The language of a fence's label, in any letter case, with or without a version (`python3`,
    /// `c++17`).
    pub fn from_label(label: &str) -> Option<Self> {
        let unversioned = label.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        if unversioned.is_empty() {
            return None;
        }
        let listed = |label: &str| BY_LABEL.get(label.to_ascii_lowercase().as_str());
        match listed(label).or_else(|| listed(unversioned)) {
            Some(language) => Some(*language),
            None => grammar::borrowed(label).map(|syntax| borrowed(&syntax.name, &syntax.name)),
        }
    }

    /// The language of a source file, by its name alone. `None` for pictures, data, notes and parts
    /// of web pages.
    pub fn of_file(path: &SourcePath) -> Option<Self> {
        let by_extension = || BY_EXTENSION.get(path.extension().to_ascii_lowercase().as_str());
        let document =
            || path.has_extension(&["md", "html", "pdf", "png", "jpg", "svg", "zip", "gz"]);
        match path
            .name()
            .split('.')
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .as_str()
        {
            "cmakelists" if !document() => Some(Self::CMAKE),
            _ if let Some(language) = by_extension() => Some(*language),
            "makefile" | "gnumakefile" if !document() => Some(Self::MAKE),
            "dockerfile" | "containerfile" if !document() => Some(Self::DOCKERFILE),
            _ => None,
        }
    }

    /// The language of the interpreter that a `#!` line names.
    pub fn of_script(first_line: &str) -> Option<Self> {
        let words = first_line.strip_prefix("#!")?.lines().next()?.split_whitespace();
        let mut programs = words
            .filter(|word| !word.contains('='))
            .filter_map(|word| word.rsplit('/').next());
        Self::from_label(programs.find(|program| *program != "env" && !program.starts_with('-'))?)
    }

    /// Whether its files hold text or settings rather than a program.
    pub fn is_data(&self) -> bool {
        matches!(
            self.highlighter,
            Highlighter::Text
                | Highlighter::Own(Grammar::Toml | Grammar::Yaml)
                | Highlighter::Borrowed("ini")
        )
    }

    pub fn name(&self) -> &'static str {
        self.name
    }
}

/// Whether code uses a name or a header of HIP, such as `hipMalloc`.
pub(super) fn names_hip(code: &str) -> bool {
    let is_name = |at: usize| {
        code[at + "hip".len()..].starts_with(|c: char| c.is_ascii_uppercase() || c == '/')
    };
    code.match_indices("hip")
        .any(|(at, _)| is_name(at) && !code[..at].ends_with(char::is_alphabetic))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_language_has_its_grammar() {
        let missing = LANGUAGES.iter().filter(
            |(language, ..)| matches!(language.highlighter, Highlighter::Borrowed(token) if grammar::borrowed(token).is_none()),
        );
        assert_eq!(missing.map(|(language, ..)| language.name).collect::<Vec<_>>(), [""; 0]);
    }

    #[test]
    fn labels_match_in_any_case_and_version() {
        let name = |label| Language::from_label(label).map(|language| language.name);
        let labels =
            ["C++17", "CUDA", "Python3.12", "F90", "FortranFree", "JSON", "", "12", "mermaid"];
        let names = ["C++", "CUDA", "Python", "Fortran", "Fortran", "JSON"].map(Some);
        assert_eq!(labels.map(name).to_vec(), [names.as_slice(), &[None; 3]].concat());
    }

    #[test]
    fn only_source_files_have_a_language() {
        let name = |path| Language::of_file(&SourcePath::new(path)).map(|language| language.name);
        let sources = ["a/Makefile.gpu", "CMakeLists.txt", "x.F90", "run.sbatch", "notes.txt"];
        assert_eq!(sources.map(name), ["Make", "CMake", "Fortran", "Slurm", "Text"].map(Some));
        assert_eq!(
            ["a.png", "makefile.md", "a.html", "a.out", "data.csv", "saxpy"].map(name),
            [None; 6]
        );
    }

    #[test]
    fn a_script_is_known_by_its_interpreter() {
        let name = |line| Language::of_script(line).map(|language| language.name);
        let lines = ["#!/bin/bash -l", "#! /usr/bin/env -S A=b/c python3 -u", "#!", "# bash"];
        assert_eq!(lines.map(name), [Some("Shell"), Some("Python"), None, None]);
    }
}
