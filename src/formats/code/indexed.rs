//! A file that listings are taken from. What they look up in it is found once, however many they
//! are.

use std::{
    ops::Range,
    sync::{Arc, OnceLock},
};

use super::{Language, guess, lines::line_ranges, regions::Regions, symbol::Symbols};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::SourceFile,
    memo::Cache,
};

/// Lines count from 1.
pub struct IndexedFile {
    pub file: SourceFile,
    lines: OnceLock<Vec<Range<usize>>>,
    regions: OnceLock<Regions>,
    symbols: Cache<Language, Option<Arc<Symbols>>>,
    /// The language that each label of a fence stands for in this file.
    languages: Cache<String, Language>,
}

impl IndexedFile {
    pub fn new(file: SourceFile) -> Self {
        let (lines, regions, symbols, languages) = Default::default();
        Self { file, lines, regions, symbols, languages }
    }

    /// The label decides; but the file's name knows better whether `cpp` is CUDA, or `fortran` in
    /// fixed form.
    pub(super) fn language(&self, label: &str) -> Language {
        let path = &self.file.path;
        let named = Language::of_file(path).or_else(|| Language::from_label(path.extension()));
        match (Language::from_label(label), named) {
            (Some(Language::CPP), Some(named @ (Language::CUDA | Language::HIP)))
            | (Some(Language::FORTRAN), Some(named @ Language::FIXED_FORTRAN))
            | (None, Some(named)) => named,
            _ => self
                .languages
                .get(label.to_owned(), || guess::language(label, &self.file.text)),
        }
    }

    pub(super) fn all_lines(&self) -> Range<usize> {
        1..self.lines().len() + 1
    }

    /// Without its line break.
    pub(super) fn line(&self, number: usize) -> &str {
        self.file.text[self.lines()[number - 1].clone()].trim_end_matches('\n')
    }

    /// The first of these lines that holds a text.
    pub(super) fn line_with(&self, text: &str, among: Range<usize>) -> Option<usize> {
        let lines = self.lines().get(among.start - 1..among.end - 1)?;
        let (start, end) = (lines.first()?.start, lines.last()?.end);
        let found = memchr::memmem::find(&self.file.text.as_bytes()[start..end], text.as_bytes())?;
        Some(self.line_at(start + found))
    }

    /// The lines between a region's anchors.
    pub(super) fn region(&self, name: &str) -> Result<Range<usize>, Diagnostic> {
        self.regions
            .get_or_init(|| Regions::of(&self.file.text))
            .find(&self.file, name)
    }

    /// The lines that define a function or a type.
    pub(super) fn symbol(
        &self,
        name: &str,
        language: Language,
    ) -> Result<Range<usize>, Diagnostic> {
        let Some(symbols) = self
            .symbols
            .get(language, || Symbols::of(&self.file.text, language).map(Arc::new))
        else {
            return Err(Diagnostic::error(
                Problem::BadListing,
                format!("`symbol=` cannot find `{name}` in `{}`", self.file.path),
            )
            .hint(
                "it reads C, C++, CUDA, HIP, Fortran, Python and shell; elsewhere use `region=`",
            ));
        };
        let bytes = symbols.find(&self.file, name)?;
        Ok(self.line_at(bytes.start)..self.line_at(bytes.end - 1) + 1)
    }

    fn line_at(&self, offset: usize) -> usize {
        self.lines().partition_point(|line| line.start <= offset)
    }

    fn lines(&self) -> &[Range<usize>] {
        self.lines.get_or_init(|| line_ranges(&self.file.text).collect())
    }
}
