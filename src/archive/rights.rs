//! The licences that hold for a page.

use super::{
    book::Book,
    catalog::{CourseId, MaterialId},
    routes::Page,
};
use crate::{
    base::{
        decision::{Decision, Origin},
        path::SourcePath,
    },
    courses::contents::{Coverage, License, license_in_header},
};

type Licenses = Decision<Vec<License>>;

impl Book {
    /// The site's licence holds only where a course states none.
    pub fn licenses_of(&self, id: MaterialId) -> Vec<License> {
        self.stated_licenses(id)
            .map_or_else(|| self.site_licenses(), |stated| stated.value)
    }

    /// The licences of a course or an edition as a whole: its own, then any that parts of it have.
    pub fn licenses_below(&self, folder: MaterialId) -> Vec<License> {
        let mut licenses = self.licenses_of(folder);
        if self.settings_license(&self.archive[folder].path).is_some() {
            return licenses;
        }
        for lesson in self.archive.outline.all_in(folder).filter_map(|entry| entry.target) {
            let Some((part, own)) =
                self.contents.credits.licenses_around(&self.archive[lesson].path)
            else {
                continue;
            };
            for license in own {
                if licenses.iter().all(|known| known.title() != license.title()) {
                    licenses.push(License {
                        covers: Some(Coverage::Folder(part.clone())),
                        ..license.clone()
                    });
                }
            }
        }
        licenses
    }

    pub fn licenses_in(&self, course: CourseId) -> Vec<License> {
        let course = &self.archive[course];
        match (self.archive.present_folder(course), &course.front.page.license) {
            (Some(folder), _) => self.licenses_below(folder),
            (None, Some(name)) => vec![License::named(name)],
            (None, None) => self.site_licenses(),
        }
    }

    /// Whether other terms than the site's hold for a page.
    pub fn has_own_license(&self, page: Page) -> bool {
        match page {
            Page::Course(id) | Page::Print(id) => self.licenses_in(id) != self.site_licenses(),
            Page::Material(id) | Page::Changes(id) => self.stated_licenses(id).is_some(),
            _ => false,
        }
    }

    /// What a file says of itself counts before what is said of its folders.
    pub fn stated_licenses(&self, id: MaterialId) -> Option<Licenses> {
        let of_folders = self.licenses_of_folders(id);
        let Some(own) = self.own_license(id) else { return of_folders };
        // A note's own licence is for its text. The course's terms for code still hold for its
        // listings.
        let mut for_code = of_folders.map(|licenses| licenses.value).unwrap_or_default();
        for_code.retain(|other| {
            self.archive[id].note.is_some()
                && other.covers == Some(Coverage::Code)
                && other.name != own.value.name
        });
        let covers = (!for_code.is_empty()).then_some(Coverage::Text);
        Some(own.map(|own| [vec![License { covers, ..own }], for_code].concat()))
    }

    fn own_license(&self, id: MaterialId) -> Option<Decision<License>> {
        let material = &self.archive[id];
        // What a course's front page says is among the course's settings.
        if self.archive.is_course_folder(id) {
            return None;
        }

        let of_header = material.text().and_then(license_in_header);
        Decision::best([
            material.setting(|page| page.license.as_ref().map(License::named)),
            of_header.map(|name| Origin::Authors.decides(License::named(name), "its SPDX header")),
            self.contents.credits.declared_for(material.source()),
        ])
    }

    fn licenses_of_folders(&self, id: MaterialId) -> Option<Licenses> {
        let (path, course) =
            (self.archive[id].source(), &self.archive[self.archive.course_of(id)?]);
        let top = SourcePath::new(path.course_folder().unwrap_or(path.as_str()));
        let of_course = course.front.page.license.as_ref().map(|name| {
            Origin::Authors.decides(vec![License::named(name)], "its course's settings")
        });
        let of_files = self.contents.credits.licenses_around(path);
        // A front page outranks the licence files beside it, but not those of a part or an edition.
        let is_outranked = |folder: &SourcePath| {
            of_course.is_some() && *folder == top && top.as_edition().is_none()
        };
        let of_files = of_files.filter(|(folder, _)| !is_outranked(folder));
        let of_files = of_files.map(|(_, licenses)| {
            Origin::Authors.decides(licenses.to_vec(), "the nearest licence file")
        });
        Decision::best([self.settings_license(&top), of_files, of_course])
    }

    fn settings_license(&self, folder: &SourcePath) -> Option<Licenses> {
        let name = self
            .contents
            .library
            .settings_of(folder)
            .find_map(|front| front.page.license.as_ref())?;
        Some(Origin::Curator.decides(vec![License::named(name)], "its course's settings"))
    }

    fn site_licenses(&self) -> Vec<License> {
        self.config.license.iter().map(License::named).collect()
    }
}
