//! Who made a course, on what terms it may be used, and how to cite it.

use url::Url;

use super::{Viewer, links::Link};
use crate::{
    archive::{
        catalog::{CourseId, MaterialId},
        routes::Page,
    },
    base::{address, html::Html, path::SourcePath, slug},
    courses::contents::License,
    formats::bib::{Description, Record},
};

views! {
    pub struct CourseCitation {
        reference: Html,
        bibtex: String,
        /// For the name of the download.
        slug: String,
    }
}

impl<'a> Viewer<'a> {
    /// Each leads to its file, if that is published. Terms that have no known name go by their file's.
    pub fn licenses(self, licenses: &[License]) -> Vec<Link<'a>> {
        let link = |license: &License| {
            let file = license.file.as_ref();
            let id = file.and_then(|file| self.book.archive.material.at(file.as_str()));
            let title = license
                .name
                .clone()
                .or_else(|| Some(file?.name().to_owned()))
                .unwrap_or_default();
            Link { title: title.into(), href: id.and_then(|id| self.material_href(id)) }
        };
        licenses.iter().map(link).collect()
    }

    /// The licences as one text.
    pub fn license(self, licenses: &[License]) -> Option<String> {
        let titles: Vec<_> = self.licenses(licenses).into_iter().map(|link| link.title).collect();
        (!titles.is_empty()).then(|| titles.join(", "))
    }

    pub fn course_citation(self, id: CourseId) -> Option<CourseCitation> {
        let (book, course) = (self.book, &self.book.archive[id]);
        let (slug, url) = (slug::of_name(&course.name), book.url(book.routes.of(Page::Course(id))));
        let record = Record::described(&Description {
            key: &slug,
            title: &course.title.value,
            authors: &course.credit.authors,
            publisher: course.front.course.provider.as_deref().or(book.title()),
            // When it was last taught says nothing of when its notes were written.
            year: course
                .credit
                .date
                .or(course.date.filter(|_| course.folder.is_none()))
                .map(|date| date.year),
            doi: course.credit.doi.as_deref(),
            url: url.as_deref(),
        })?;
        Some(CourseCitation {
            reference: book.references.reference_to(&record),
            bibtex: record.bibtex(),
            slug,
        })
    }

    /// In the course's own repository, or else in the site's.
    pub fn edit_link(self, id: MaterialId, note: &SourcePath) -> Option<String> {
        let archive = &self.book.archive;
        let own = archive
            .course_of(id)
            .and_then(|course| archive[course].front.course.repository.as_ref());
        let (repository, path) = own.zip(note.within_course()).or(self
            .book
            .config
            .repository
            .as_ref()
            .zip(Some(note.as_str())))?;
        Some(edit_link(repository, path))
    }
}

/// A forge's editor needs a branch, as in `…/tree/main/site`. Without one, the link leads to the file's page there.
fn edit_link(repository: &Url, path: &str) -> String {
    let base = repository[..url::Position::AfterPath]
        .trim_end_matches('/')
        .trim_end_matches(".git");
    let path = address::escape(path);
    match ["/tree/", "/blob/", "/edit/"]
        .iter()
        .find_map(|view| base.split_once(view))
    {
        Some((project, branch)) => format!("{project}/edit/{branch}/{path}"),
        None => format!("{base}/blob/HEAD/{path}"),
    }
}
