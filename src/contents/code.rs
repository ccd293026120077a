//! Finds and highlights the source files.

use std::{
    collections::BTreeMap,
    io::{BufRead, Read},
    sync::Arc,
};

use crate::{
    base::{
        diagnostic::{Diagnostic, Report, in_parallel},
        file::SourceFile,
        memo::Memo,
        path::{CONTENT, SourcePath},
    },
    code::{Language, MAX_SOURCE_BYTES, SourceListing},
    sources::{Entry, SiteFolder, Sources},
};

/// A source file, highlighted.
pub struct Code {
    pub file: SourceFile,
    pub language: Language,
    pub listing: SourceListing,
}

/// Every source file. One that is too large to show, or is not UTF-8, has no code.
pub fn read(
    sources: &Sources,
    memo: &Memo,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<SourcePath, Option<Arc<Code>>> {
    // Beside the free pages, a script or a stylesheet is part of the site rather than something to read.
    let may_be_code =
        |path: &SourcePath| !path.is_note() && (path.course_folder().is_some() || path.below(CONTENT).is_none());
    let entries: Vec<&Entry> = sources.publishable().filter(|entry| may_be_code(&entry.path)).collect();
    let read = in_parallel(entries, diagnostics, |entry, diagnostics| {
        let language = language_of(entry, &sources.folder)?;
        let highlight =
            |file: &SourceFile| Code { file: file.clone(), language, listing: SourceListing::new(file, language) };
        let file = text_to_show(entry, &sources.folder).report(diagnostics)?;
        Some((entry.path.clone(), file.map(|file| memo.recall(file, highlight))))
    });
    read.into_iter().flatten().collect()
}

fn language_of(entry: &Entry, folder: &SiteFolder) -> Option<Language> {
    let of_script = || Language::of_script(&folder.reader(entry)?.take(256).lines().next()?.ok()?);
    Language::of_file(&entry.path).or_else(|| entry.path.extension().is_empty().then(of_script)?)
}

fn text_to_show(entry: &Entry, folder: &SiteFolder) -> Result<Option<SourceFile>, Diagnostic> {
    if folder.size(entry)? > MAX_SOURCE_BYTES as u64 {
        return Ok(None);
    }
    Ok(SourceFile::decode(entry.path.clone(), &folder.bytes(entry)?).ok())
}
