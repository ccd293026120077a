//! The addresses of material: its pages, its files, and what is made from those.

use super::{Page, Routes, Target};
use crate::{
    archive::catalog::{Archive, FileTree, MaterialId, MaterialKind},
    base::path::{CONTENT, SourcePath},
    formats::bib::RecordId,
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

    /// Google Scholar takes a record's PDF only from the folder of the record's page. One that
    /// lies elsewhere is published there again.
    pub fn with_papers(
        mut self,
        papers: impl Iterator<Item = (RecordId, MaterialId)>,
        archive: &Archive,
    ) -> Self {
        for (record, file) in papers.filter(|(_, file)| archive[*file].path.has_extension(&["pdf"]))
        {
            let folder = self.of(Page::Record(record)).as_str();
            let wanted = format!("{folder}{}", archive[file].path.name());
            let paper = Target::Paper(record, file);
            if self.at(&wanted) == Some(Target::File(file)) {
                self.shared.insert(paper, Target::File(file));
            }
            self.add(&wanted, "paper", paper);
        }
        self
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
                path.note_rank().map_or(usize::MAX - 1, |rank| 1 + rank),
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
