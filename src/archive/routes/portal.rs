//! The notes that are part of a year's or a person's page, and what is made for whole courses and
//! for all runs.

use super::{Export, Page, Routes, Target, material::published_path};
use crate::{
    archive::catalog::{Archive, MaterialId, PersonId, YearId},
    base::{
        address::Address,
        path::{PEOPLE, YEARS},
    },
};

impl Routes {
    pub(super) fn absorb_notes(&mut self, archive: &Archive) {
        self.stand_ins.extend(absorbed_notes(archive));
        // A folder of nothing but such notes would list none.
        for (folder, index) in [(YEARS, Page::Years), (PEOPLE, Page::People)] {
            let Some(folder) = archive.material.at(folder) else { continue };
            let notes = archive
                .material
                .subtree(folder)
                .filter(|id| archive[*id].note.is_some());
            let notes = Vec::from_iter(notes);
            if !notes.is_empty() && notes.iter().all(|id| self.stand_ins.contains_key(id)) {
                self.stand_ins.insert(folder, index);
            }
        }
    }

    /// From the address that each would have as a page of its own.
    pub(super) fn redirect_absorbed_notes(&mut self, archive: &Archive) {
        let folders = [YEARS, PEOPLE]
            .into_iter()
            .filter_map(|path| archive.material.at(path));
        let folders = Vec::from_iter(folders.filter(|id| self.stand_ins.contains_key(id)));
        for id in absorbed_notes(archive).map(|(id, _)| id).chain(folders) {
            let material = &archive[id];
            let (path, suffix) = match (material.is_folder(), &material.note) {
                (true, Some(_)) => (material.path.clone(), "page".into()),
                (true, None) => (material.path.clone(), "files".into()),
                _ => (material.path.without_extension(), material.path.extension().to_lowercase()),
            };
            let path = published_path(&path);
            for former in [format!("{path}/"), format!("{path}-{suffix}/")] {
                self.redirect(Address::new(former), id);
            }
        }
    }

    /// After the files, so that a site's own `print/` or `runs.csv` keeps its address.
    pub(super) fn add_summaries(&mut self, archive: &Archive) {
        for (id, course) in archive.courses() {
            let folder = archive.present_folder(course);
            if folder.is_some_and(|folder| archive.outline.lesson_count(folder) > 0) {
                self.add_page(&format!("print/{}/", course.name), "course", Page::Print(id));
            }
        }
        if archive.years.iter().any(|year| !year.teaching.is_empty()) {
            self.add("runs.csv", "export", Target::Export(Export::Runs));
        }
    }
}

fn absorbed_notes(archive: &Archive) -> impl Iterator<Item = (MaterialId, Page)> {
    let years = archive.years.iter().enumerate();
    let of_years = years.filter_map(|(index, year)| Some((year.note?, Page::Year(YearId(index)))));
    let people = archive.people.iter().enumerate();
    of_years.chain(people.filter_map(|(index, person)| {
        Some((person.profile.as_ref()?.note, Page::Person(PersonId(index))))
    }))
}
