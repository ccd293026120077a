//! Reads the published captions of recordings.

use std::sync::Arc;

use foldhash::HashMap;

use crate::{
    base::{
        diagnostic::{Diagnostic, Problem, in_parallel},
        file::SourceFile,
        memo::Memo,
        path::SourcePath,
    },
    courses::selection::Selection,
    files::sources::{SiteFolder, Source},
    formats::transcript::Transcript,
};

/// About a day and a night of speech.
const MAX_BYTES: u64 = 4 << 20;

pub type Transcripts = HashMap<SourcePath, Arc<Transcript>>;

pub fn read_transcripts(
    folder: &SiteFolder,
    selection: &Selection,
    memo: &Memo,
    diagnostics: &mut Vec<Diagnostic>,
) -> Transcripts {
    let files = selection
        .published()
        .filter(|source| Transcript::is_captions(&source.path));
    let read = in_parallel(files, diagnostics, |source, diagnostics| {
        let transcript = read(source, folder, memo).map_err(|fault| {
            diagnostics.push(fault.into_warning().hint("it is published, but gets no transcript"));
        });
        Some((source.path.clone(), transcript.ok()?))
    });
    read.into_iter().flatten().collect()
}

fn read(source: &Source, folder: &SiteFolder, memo: &Memo) -> Result<Arc<Transcript>, Diagnostic> {
    let fault = |problem, message| Diagnostic::warning(problem, message).in_file(&source.path);
    if source.stamp.bytes > MAX_BYTES {
        let message =
            format!("these captions are larger than the limit of {} MiB", MAX_BYTES >> 20);
        return Err(fault(Problem::PastLimit, message));
    }
    let transcript =
        memo.recall(folder.text(source)?, |file: &SourceFile| Transcript::read(&file.text));
    if transcript.paragraphs.is_empty() {
        let message = "this file has no caption with a time".into();
        return Err(fault(Problem::UnreadableFile, message));
    }
    Ok(transcript)
}
