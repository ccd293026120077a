//! The addresses of material: its pages, its files, and what is made from those.

use super::{Page, Routes, Target};
use crate::{
    archive::catalog::{Archive, Edition, FileTree, MaterialId, MaterialKind},
    base::path::{CONTENT, SourcePath},
};

/// The address that some material wants for its page.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Wish {
    /// If two want one address, the one with the lower rank gets it.
    rank: usize,
    id: MaterialId,
    address: String,
    /// Is added to the address if another gets it.
    suffix: String,
}

impl Routes {
    pub(super) fn add_material_pages(&mut self, archive: &Archive) {
        let ids = archive.material.ids().filter(|id| !self.stand_ins.contains_key(id));
        let mut wishes: Vec<Wish> = ids.filter_map(|id| Wish::of(id, archive)).collect();
        wishes.sort();
        for Wish { id, address, suffix, .. } in wishes {
            self.add_page(&address, &suffix, Page::Material(id));
        }
    }

    pub(super) fn add_files(&mut self, tree: &FileTree) {
        for (id, material) in tree.iter() {
            if let Some(note) = material.note.as_ref().filter(|note| note.file.path.is_notebook()) {
                let page = self.shown_at(id).cloned().unwrap_or_default();
                for (index, name) in note.attachments.keys().enumerate() {
                    self.add(
                        &format!("{}{name}", page.as_str()),
                        "picture",
                        Target::Attachment(id, index),
                    );
                }
                self.add(&published_path(&note.file.path), "file", Target::Notebook(id));
            }
            if matches!(
                material.kind,
                MaterialKind::Slides | MaterialKind::Source | MaterialKind::File
            ) {
                self.add(&published_path(&material.path), "file", Target::File(id));
            }
        }
    }

    /// After the files, so that an author's own `talk.pdf.html` or `talk.pdf.png` keeps its
    /// address.
    pub(super) fn add_decks(&mut self, tree: &FileTree) {
        for (id, material) in tree.iter() {
            let Some(deck) = &material.deck else { continue };
            let path = published_path(&material.path);
            self.add_page(&format!("{path}.html"), "slides", Page::Material(id));
            if deck.picture().is_some() {
                self.add(&format!("{path}.png"), "slides", Target::FirstSlide(id));
            }
        }
    }

    pub(super) fn add_bundles(&mut self, archive: &Archive) {
        for (id, folder) in archive
            .material
            .iter()
            .filter(|(id, _)| archive.bundles.get(*id).is_some())
        {
            self.add(
                &format!("{}.zip", published_path(&folder.path)),
                "exercises",
                Target::Bundle(id),
            );
        }
    }

    /// The newest edition and its lessons are also reached with `latest` for the date, unless a
    /// source has that name.
    pub(super) fn add_latest(&mut self, archive: &Archive) {
        for (index, edition) in archive.editions.all.iter().enumerate() {
            if index + 1 == edition.series.end {
                self.add_latest_of(edition, archive);
            }
        }
    }

    fn add_latest_of(&mut self, edition: &Edition, archive: &Archive) {
        let tree = &archive.material;
        let latest = tree[edition.folder]
            .path
            .parent()
            .join(&edition.latest_name)
            .unwrap_or_default();
        let Some(start) = self
            .shown_at(edition.folder)
            .cloned()
            .filter(|_| tree.at(latest.as_str()).is_none())
        else {
            return;
        };
        let lessons = archive
            .outline
            .all_in(edition.folder)
            .filter_map(|entry| entry.target);
        for id in std::iter::once(edition.folder).chain(lessons) {
            if let Some(page) = self.shown_at(id).filter(|address| address.is_folder())
                && let Some(rest) = page.as_str().strip_prefix(start.as_str())
                && self.get(Target::Page(Page::Latest(id))).is_none()
            {
                self.add_page(
                    &format!("{}/{rest}", published_path(&latest)),
                    "edition",
                    Page::Latest(id),
                );
            }
        }
    }
}

impl Wish {
    /// `None` for material that has no page, or gets it later.
    fn of(id: MaterialId, archive: &Archive) -> Option<Self> {
        let material = &archive[id];
        let path = &material.path;
        let holds_notes = || material.children.iter().any(|child| archive[*child].note.is_some());
        let as_folder = |path: &SourcePath| published_path(path) + "/";
        let (rank, address, suffix) = match material.kind {
            MaterialKind::Folder if material.note.is_some() => (0, as_folder(path), "page".into()),
            MaterialKind::Lesson | MaterialKind::Page => (
                1 + path.note_rank()?,
                as_folder(&path.without_extension()),
                path.extension().to_lowercase(),
            ),
            MaterialKind::Folder if archive.course_of(id).is_some() || holds_notes() => {
                (usize::MAX, as_folder(path), "files".into())
            }
            MaterialKind::Source => (usize::MAX, published_path(path) + ".html", "source".into()),
            _ => return None,
        };
        Some(Self { rank, id, address, suffix })
    }
}

/// Where a source is published if nothing stands in its way. Linked files from outside `content/`
/// go below `files/`.
pub fn published_path(path: &SourcePath) -> String {
    path.below(CONTENT)
        .map_or_else(|| format!("files/{path}"), str::to_owned)
}
