//! Listings that come from a file.

use std::sync::Arc;

use super::{
    Linker,
    links::{Referrer, Unavailable},
};
use crate::{
    archive::{catalog::MaterialId, routes::Page},
    base::{
        diagnostic::{Diagnostic, Problem},
        html::Html,
    },
    courses::selection::Withheld,
    formats::code::{Fence, IndexedFile, Listing, MAX_SOURCE_BYTES},
};

pub struct Include {
    /// The file that is shown, then the one that it is compared with, if any.
    pub files: Vec<MaterialId>,
    pub listing: Arc<Listing>,
    /// An index into the note's sections.
    pub section: usize,
}

impl Linker<'_> {
    pub(super) fn include(
        &self,
        fence: &Fence,
        section: usize,
        origin: &Referrer<'_>,
        html: &mut Html,
    ) -> Result<Include, Diagnostic> {
        let (shown, source) =
            self.included_file(fence.file.as_deref().unwrap_or_default(), fence, origin)?;
        let (compared, other) = fence
            .diff
            .as_deref()
            .map(|other| self.included_file(other, fence, origin))
            .transpose()?
            .unzip();
        let input =
            (fence.clone(), source.file.clone(), other.as_ref().map(|other| other.file.clone()));
        let listing = self.memo.recall(input, move |(fence, ..)| {
            Listing::included(fence, &source, other.as_deref()).map(Arc::new)
        });
        let listing = Result::clone(&listing).map_err(|fault| fault.at(origin.span.clone()))?;

        let has_lines = self.archive[shown].code.is_some()
            && self.routes.page_of(shown) == Some(Page::Material(shown));
        let line = listing
            .first_line()
            .filter(|line| has_lines && *line > 1)
            .map(|line| format!("#L{line}"))
            .unwrap_or_default();
        let href = self
            .routes
            .shown_at(shown)
            .map(|address| origin.page.link_to(address) + &line);
        listing.write(html, href.as_deref());
        Ok(Include { files: std::iter::once(shown).chain(compared).collect(), listing, section })
    }

    pub(super) fn includes_hidden_solution(&self, origin: &Referrer<'_>) -> bool {
        origin
            .leads
            .iter()
            .any(|lead| self.selection.verdict(&lead.source) == Err(Withheld::Solution))
    }

    fn included_file(
        &self,
        written: &str,
        fence: &Fence,
        origin: &Referrer<'_>,
    ) -> Result<(MaterialId, Arc<IndexedFile>), Diagnostic> {
        let fault = |why: &dyn std::fmt::Display| {
            Diagnostic::error(Problem::BadInclude, format!("cannot include `{written}`: {why}"))
                .at(origin.span.narrow(written))
        };
        let folder = origin.from.parent();
        let path = match written.starts_with('/') {
            // Sphinx starts from its own folder, which is one of those above the note.
            true if fence.is_lenient => self
                .sources
                .file_linked(origin.from, written)
                .map(|source| source.path),
            true => None,
            false => folder.join(&written.replace('\\', "/")),
        };
        let path = path.ok_or_else(|| fault(&Withheld::Outside))?;
        let published = |source| {
            self.selection
                .verdict(&source)
                .map(|()| source)
                .map_err(Unavailable::Withheld)
        };
        let source = self
            .sources
            .find(&path)
            .map_err(Unavailable::from)
            .and_then(published)
            .map_err(|unavailable| match unavailable {
                Unavailable::Missing => self
                    .suggest_file(fault(&"there is no such file"), &path, &folder)
                    .hint("paths are relative to the note"),
                Unavailable::Withheld(why) => fault(&why),
            })?;
        let id = self.archive.material.at(path.as_str()).filter(|_| !source.is_note());
        let id = id.ok_or_else(|| fault(&Withheld::NoteSource))?;
        let code = self.archive[id].code.as_ref();
        if code.is_none() && source.stamp.bytes > MAX_SOURCE_BYTES as u64 {
            return Err(fault(&format!(
                "it is larger than the limit of {} MiB",
                MAX_SOURCE_BYTES >> 20
            )));
        }
        let indexed = self.indexes.included.get(id, || {
            let file = code
                .map_or_else(|| self.sources.folder.text(&source), |code| Ok(code.file.clone()))?;
            Ok(Arc::new(IndexedFile::new(file)))
        });
        Ok((
            id,
            indexed.map_err(|unreadable| unreadable.also(origin.span.clone(), "included here"))?,
        ))
    }
}
