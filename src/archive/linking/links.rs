//! Turns a link between sources into a link between pages, or says why it is dead.

use super::{Linker, pictures};
use crate::{
    archive::{
        catalog::MaterialId,
        routes::{Page, Routes, Target},
    },
    base::{
        address::{self, Address},
        diagnostic::{Diagnostic, Problem},
        file::Span,
        path::{CONTENT, SourcePath},
    },
    courses::{
        notes::{ATTACHMENT, Lead, Note},
        selection::Withheld,
    },
    files::sources::{Absent, LocalLink, Source},
};

/// Where a link stands.
pub struct Referrer<'a> {
    pub span: Span,
    /// The file that its path starts from. For a link in included text, that is the note which
    /// includes it.
    pub from: &'a SourcePath,
    pub page: &'a Address,
    pub material: Option<MaterialId>,
    /// The files that its paths were found to mean when its note was read.
    pub leads: &'a [Lead],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    Page,
    File,
    Slide,
}

pub struct ResolvedLink {
    pub destination: Destination,
    /// The query and the fragment, escaped.
    pub suffix: String,
    pub material: Option<MaterialId>,
}

pub enum Destination {
    SamePage,

    Address(Address),
}

impl ResolvedLink {
    /// As written on `page`, the page that the link stands on.
    pub fn href(&self, page: &Address) -> String {
        match &self.destination {
            Destination::SamePage => self.suffix.clone(),

            Destination::Address(address) => page.link_to(address) + &self.suffix,
        }
    }
}

/// Why a path that an author wrote gives nothing to publish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unavailable {
    Missing,
    Withheld(Withheld),
}

impl From<Absent> for Unavailable {
    fn from(absent: Absent) -> Self {
        match absent {
            Absent::Missing => Self::Missing,
            Absent::Outside => Self::Withheld(Withheld::Outside),
        }
    }
}

impl Referrer<'_> {
    /// A link to the API index or a theme's file may be right, though no source has its path.
    pub fn to_file_made_later(&self, written: &str) -> Option<String> {
        let mut paths = LocalLink::parse(written).readings(self.from).flatten();
        let address = paths.find_map(|path| {
            Some(Address::new(path.below(CONTENT)?)).filter(Routes::is_made_later)
        })?;
        Some(self.page.link_to(&address))
    }
}

impl Linker<'_> {
    pub(super) fn resolve(
        &self,
        written: &str,
        origin: &Referrer<'_>,
        wanted: Wanted,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<ResolvedLink> {
        let link = LocalLink::parse(written);
        // A link to a deck means the file, unless it names a slide.
        let names_slide = link
            .fragment
            .as_ref()
            .is_some_and(|fragment| fragment.starts_with("slide-"));
        let wanted = if names_slide && wanted == Wanted::Page { Wanted::Slide } else { wanted };
        let mut warn = |fault: Diagnostic| diagnostics.push(fault.at(origin.span.narrow(written)));
        let (material, destination) = match self.destination(&link, origin, wanted) {
            Ok(destination) => destination,
            // A link to a hidden solution is no fault: it works again once solutions are shown.
            Err(Unavailable::Withheld(Withheld::Solution)) if wanted != Wanted::File => {
                return None;
            }
            // The course has one warning for all its pointers.
            Err(Unavailable::Withheld(Withheld::LfsPointer)) => return None,
            Err(Unavailable::Withheld(why)) => {
                warn(Diagnostic::warning(
                    Problem::WithheldLink,
                    format!("`{}` is not published: {why}", link.path),
                ));
                return None;
            }
            Err(Unavailable::Missing) => {
                let (fault, meant) = self.dead_link(&link, origin.from);
                warn(fault);
                (meant, Destination::Address(self.address_of(meant?, wanted)?.clone()))
            }
        };
        let fragment = link.fragment.map(|fragment| {
            let Some(material) = material else { return fragment };
            let in_lower_case = |fault| {
                warn(fault);
                self.anchor(&fragment.to_lowercase(), material)
            };
            self.anchor(&fragment, material)
                .or_else(in_lower_case)
                .unwrap_or(fragment)
        });
        let fragment = fragment.as_deref().map(address::fragment);
        Some(ResolvedLink {
            destination,
            suffix: format!("{}{}", link.query, fragment.unwrap_or_default()),
            material,
        })
    }

    pub(super) fn is_hidden_solution(&self, written: &str, origin: &Referrer<'_>) -> bool {
        self.selection.rules.solutions.are_hidden_anywhere()
            && matches!(
                self.destination(&LocalLink::parse(written), origin, Wanted::Page),
                Err(Unavailable::Withheld(Withheld::Solution))
            )
    }

    pub(super) fn picture_size(&self, written: &str, note: &Note) -> Option<(usize, usize)> {
        if let Some(name) = written.strip_prefix(ATTACHMENT) {
            return pictures::size(std::io::Cursor::new(note.attachments.get(name)?));
        }
        let picture = self
            .follow(&note.file.path, &LocalLink::parse(written))
            .ok()
            .filter(|found| !found.is_folder)?;
        self.sources.folder.peek(&picture, pictures::size)
    }

    /// The published file or folder that a link means.
    pub(super) fn follow(
        &self,
        from: &SourcePath,
        link: &LocalLink<'_>,
    ) -> Result<Source, Unavailable> {
        let mut reason = None;
        for candidate in self.sources.candidates(from, link) {
            let source = candidate.map_err(|absent| reason.unwrap_or(absent.into()))?;
            match self.selection.verdict(&source) {
                Ok(()) => return Ok(source),
                // An empty folder `x` does not hide the note `x.md`.
                Err(Withheld::Unlisted) => reason = Some(Unavailable::Withheld(Withheld::Unlisted)),
                Err(why) => return Err(Unavailable::Withheld(why)),
            }
        }
        Err(reason.unwrap_or(Unavailable::Missing))
    }

    pub(super) fn destination(
        &self,
        link: &LocalLink<'_>,
        origin: &Referrer<'_>,
        wanted: Wanted,
    ) -> Result<(Option<MaterialId>, Destination), Unavailable> {
        if link.path.is_empty() {
            // A lesson's exercise may be repeated on another page.
            let own = origin
                .material
                .and_then(|id| self.routes.shown_at(id))
                .filter(|own| *own != origin.page);
            return Ok((
                origin.material,
                own.cloned().map_or(Destination::SamePage, Destination::Address),
            ));
        }
        if let Some(name) = link.path.strip_prefix(ATTACHMENT) {
            let address = origin
                .material
                .and_then(|id| self.attachment(id, name))
                .ok_or(Unavailable::Missing)?;
            return Ok((None, Destination::Address(address.clone())));
        }
        let from = origin.from;
        let known = origin
            .leads
            .iter()
            .map(|lead| &lead.source)
            .find(|source| self.selection.verdict(source).is_ok());
        // Links to files were followed when the note was read. Folders and dead links were not.
        let source = known
            .map_or_else(|| self.follow(from, link), |source| Ok(source.clone()))
            .and_then(|found| {
                let id = self.archive.material.at(found.path.as_str());
                id.and_then(|id| Some((Some(id), self.address_of(id, wanted)?)))
                    .ok_or(Unavailable::Withheld(Withheld::Unlisted))
            });
        let (material, address) = source.or_else(|why| self.generated(link, from).ok_or(why))?;
        Ok((material, Destination::Address(address.clone())))
    }

    fn attachment(&self, notebook: MaterialId, name: &str) -> Option<&Address> {
        let mut names = self.archive[notebook].note.as_ref()?.attachments.keys();
        self.routes
            .get(Target::Attachment(notebook, names.position(|own| own == name)?))
    }

    fn address_of(&self, id: MaterialId, wanted: Wanted) -> Option<&Address> {
        let is_file =
            wanted == Wanted::File || (wanted == Wanted::Page && self.archive[id].deck.is_some());
        self.routes
            .download_of(id)
            .filter(|_| is_file)
            .or_else(|| self.routes.shown_at(id))
    }

    /// A page that has no source of that name, such as `/years/2022/` or `latest/`.
    fn generated(
        &self,
        link: &LocalLink<'_>,
        from: &SourcePath,
    ) -> Option<(Option<MaterialId>, &Address)> {
        let within_base = link
            .path
            .strip_prefix(self.base_path.trim_end_matches('/'))
            .filter(|path| path.starts_with('/'));
        let rebased = LocalLink::parse(within_base.unwrap_or(link.path));
        let target =
            link.readings(from)
                .chain(rebased.readings(from))
                .flatten()
                .find_map(|path| {
                    let address = if path.as_str() == CONTENT { "" } else { path.below(CONTENT)? };
                    let page_at = |folder: &str| {
                        self.routes.at(format!("{folder}/index.html").trim_start_matches('/'))
                    };
                    // `latest/intro.md` names a note that exists only under the newest edition's
                    // own name.
                    let latest = || {
                        let note = Some(SourcePath::new(address)).filter(SourcePath::is_note)?;
                        page_at(note.page().as_str())
                            .filter(|target| matches!(target, Target::Page(Page::Latest(_))))
                    };
                    self.routes.at(address).or_else(|| page_at(address)).or_else(latest)
                })?;
        Some((None, self.routes.get(target)?))
    }
}
