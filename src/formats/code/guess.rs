//! The language of a listing whose label is missing, or says less than its code does.

use std::sync::LazyLock;

use regex::bytes::{RegexSet, RegexSetBuilder};

use super::{
    Language,
    grammar::Grammar,
    highlight::Highlighted,
    language::{Highlighter, names_hip},
    token::TokenKind,
};
use crate::base::path::SourcePath;

/// Signs that leave no doubt, the strongest first.
const SIGNS: &[(Language, &str)] = &[
    // Compilers and profilers quote code, and their output must stay plain.
    (
        Language::TEXT,
        r"^==\d+==|^={9} |^\S+[:(]\d+\)?:(\d+:)? (fatal )?(error|warning)|^ +\d+, [A-Z#]|^\(cuda-gdb\)",
    ),
    (Language::SLURM, r"^ *#SBATCH "),
    (Language::SHELL, r"^ *#(PBS|BSUB) "),
    (
        Language::PYTHON,
        r"^ *(@cuda\.jit|import (cupy|numba|numpy|torch)\b|from (cupy|numba|mpi4py)\b.* import )",
    ),
    (Language::PTX, r"^\s*(\.visible \.entry |\.reg \.|(ld|st)\.(global|param|shared)\.\w+\s.*;)"),
    (
        Language::FORTRAN,
        r"(?i)^\s*(!\$(acc|omp|cuf) |attributes *\(|implicit none|end ?(do|subroutine)\b|call mpi_)",
    ),
    (
        Language::CPP,
        r#"^\s*# *(pragma \w|include *[<"])|__(global|device|shared|constant|managed)__ +\w"#,
    ),
    (
        Language::CPP,
        r"\w *<<<.*>>> *\(|\b(threadIdx|blockIdx|blockDim)\.[xyz].*[;{]|__syncthreads\(\);",
    ),
    (
        Language::CPP,
        r"\b(cuda[A-Z]|hip[A-Z]|nccl[A-Z]|cublas[A-Z]|MPI_|nvshmem_)\w+ *\(.*(; *(/[/*].*)?|,) *$",
    ),
    (
        Language::SHELL,
        r"\A\s*(module (load|purge|use) |export \w+=|git clone |(nvcc|hipcc|srun|sbatch|salloc|mpirun|nsys|ncu|nvprof) +[-.\w])",
    ),
];

static SIGN_PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
    let mut patterns = RegexSetBuilder::new(SIGNS.iter().map(|(_, pattern)| pattern));
    patterns
        .unicode(false)
        .multi_line(true)
        .build()
        .expect("the patterns are valid")
});

/// The language of code that stands in a note under this label, which may be empty.
pub(super) fn language(label: &str, code: &str) -> Language {
    if label.is_empty() {
        return unlabelled(code);
    }
    let language = Language::from_label(label).unwrap_or(Language::TEXT);
    match language.highlighter {
        Highlighter::Own(Grammar::Shell) if begins_with_prompt(code) => Language::CONSOLE,
        Highlighter::Own(Grammar::Console) if !has_prompt(code) => Language::SHELL,
        Highlighter::Own(Grammar::Fortran) if is_fixed_form(code) => Language::FIXED_FORTRAN,
        Highlighter::Own(Grammar::Python | Grammar::C) => cell_magic(code).unwrap_or(language),
        _ => language,
    }
}

fn unlabelled(code: &str) -> Language {
    if let Some(language) = Language::of_script(code.trim_start()) {
        return language;
    }
    if begins_with_prompt(code) {
        return Language::CONSOLE;
    }
    match SIGN_PATTERNS
        .matches(code.as_bytes())
        .iter()
        .next()
        .map_or(Language::TEXT, |sign| SIGNS[sign].0)
    {
        Language::CPP if names_hip(code) => Language::HIP,
        Language::CPP if code.contains("cuda") => Language::CUDA,
        language => language,
    }
}

fn begins_with_prompt(code: &str) -> bool {
    code.lines()
        .map(str::trim_start)
        .find(|line| !line.is_empty() && !line.starts_with('#'))
        .is_some_and(has_prompt)
}

fn has_prompt(code: &str) -> bool {
    // The usual prompt needs no grammar.
    code.starts_with("$ ")
        || code.contains(['$', '>', '%', '#', '❯'])
            && Highlighted::new(code, Language::CONSOLE)
                .tokens
                .iter()
                .any(|token| token.kind == TokenKind::Prompt)
}

/// Whether a line is a comment as only fixed form has them, and all code keeps clear of the first
/// six columns.
fn is_fixed_form(code: &str) -> bool {
    let is_comment = |line: &str| {
        line.starts_with(['C', 'c', '*']) && !line[1..].starts_with(char::is_alphanumeric)
    };
    let is_indented =
        |line: &str| line.bytes().take(5).all(|byte| byte == b' ' || byte.is_ascii_digit());
    code.lines().any(is_comment)
        && code.lines().any(|line| line.starts_with("      "))
        && code
            .lines()
            .all(|line| is_comment(line) || is_indented(line) || line.starts_with(['!', '#']))
}

/// The language that a notebook cell switches to with `%%bash` or `%%writefile saxpy.cu`.
fn cell_magic(code: &str) -> Option<Language> {
    let mut words = code.strip_prefix("%%")?.lines().next()?.split_whitespace();
    match words.next()? {
        "writefile" | "file" => {
            Some(Language::of_file(&SourcePath::new(words.last()?)).unwrap_or(Language::TEXT))
        }
        magic => Language::from_label(magic),
    }
}
