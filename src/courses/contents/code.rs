//! Finds and highlights the source files.

use std::{
    io::{BufRead, Read},
    sync::Arc,
};

use foldhash::HashMap;

use super::{Copies, handwritten::is_handwritten};
use crate::{
    base::{
        conventions::PathClass,
        diagnostic::{Diagnostic, Report, in_parallel},
        file::SourceFile,
        memo::Memo,
        path::{CONTENT, SourcePath},
    },
    courses::selection::Selection,
    files::sources::{Nature, SiteFolder, Source},
    formats::code::{Language, MAX_SOURCE_BYTES, SourceListing},
};

/// A source file, highlighted.
pub struct Code {
    pub file: SourceFile,
    pub language: Language,
    pub listing: SourceListing,
    /// Code that a tool wrote, or that is vendored, is shown as plain text and not indexed.
    pub is_handwritten: bool,
}

impl Code {
    fn highlight((file, language, class): &(SourceFile, Language, PathClass)) -> Self {
        let is_handwritten = !class.is_vendored && is_handwritten(file, *language);
        let language = if is_handwritten { *language } else { Language::TEXT };
        Self {
            file: file.clone(),
            language,
            listing: SourceListing::new(file, language),
            is_handwritten,
        }
    }
}

/// Every published source file. One that is too large to show, or is not UTF-8, has no code.
pub type Programs = HashMap<SourcePath, Option<Arc<Code>>>;

pub fn read_programs(
    folder: &SiteFolder,
    selection: &Selection,
    copies: &Copies,
    memo: &Memo,
    diagnostics: &mut Vec<Diagnostic>,
) -> Programs {
    // Beside the free pages, a script or a stylesheet is part of the site rather than something to
    // read.
    let may_be_code =
        |path: &SourcePath| path.course_folder().is_some() || path.below(CONTENT).is_none();
    let files: Vec<&Source> = selection
        .published()
        .filter(|source| !source.is_note() && may_be_code(&source.path))
        .collect();
    let read = copies.read_once(files, |files| {
        in_parallel(files, diagnostics, |source, diagnostics| {
            read_program(source, folder, memo, diagnostics)
        })
    });
    read.into_iter()
        .filter_map(|(source, code)| Some((source.path.clone(), code?)))
        .collect()
}

/// `None` for a file that is no program.
fn read_program(
    source: &Source,
    folder: &SiteFolder,
    memo: &Memo,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Option<Arc<Code>>> {
    let language = language_of(source, folder)?;
    let file = text_to_show(source, folder).report(diagnostics)?;
    diagnostics.extend(file.iter().flat_map(SourceFile::password_warnings));
    Some(file.map(|file| memo.recall((file, language, source.class), Code::highlight)))
}

fn language_of(source: &Source, folder: &SiteFolder) -> Option<Language> {
    let of_script =
        || folder.peek(source, |file| Language::of_script(&file.take(256).lines().next()?.ok()?));
    Language::of_file(&source.path).or_else(|| {
        (source.nature == Nature::Script && source.path.extension().is_empty()).then(of_script)?
    })
}

fn text_to_show(source: &Source, folder: &SiteFolder) -> Result<Option<SourceFile>, Diagnostic> {
    if source.stamp.bytes > MAX_SOURCE_BYTES as u64 {
        return Ok(None);
    }
    match folder.text(source) {
        Ok(file) => Ok(Some(file)),
        // Only a file that cannot be read at all is a fault.
        Err(_) => folder.bytes(source).map(|_| None),
    }
}
