//! Who made a course, on what terms it may be used, and how to cite it.

use url::Url;

use super::{Viewer, dates::When};
use crate::{
    archive::{
        catalog::{CourseId, MaterialId},
        routes::Page,
    },
    base::{
        address,
        html::{Escaped, Html, markup},
        path::SourcePath,
        slug,
    },
    courses::contents::{Coverage, Credit, License},
    files::provenance::Provenance,
    formats::bib::{Description, Record},
};

views! {
    pub struct CourseCitation {
        reference: Html,
        bibtex: String,
        /// For the name of the download.
        slug: String,
    }

    pub struct ProvenanceView {
        /// The repository, such as `github.com/owner/name`. `None` if it is not on the web.
        source: Option<String>,
        /// The course's files there, at this commit.
        href: Option<String>,
        commit: String,
        tag: Option<String>,
        date: When,
    }

    pub struct LicenseView {
        title: String,
        /// Its file, if that is published.
        href: Option<String>,
        /// The theme's word for text or code, or a folder. `None` if it covers everything.
        covers: Option<String>,
    }
}

impl<'a> Viewer<'a> {
    pub fn licenses(self, licenses: &[License]) -> Vec<LicenseView> {
        licenses.iter().map(|license| self.license_view(license)).collect()
    }

    fn license_view(self, license: &License) -> LicenseView {
        let file = license
            .file
            .as_ref()
            .and_then(|file| self.book.archive.material.at(file.as_str()));
        let covers = license.covers.as_ref().map(|coverage| match coverage {
            Coverage::Text => self.words.get("license", "text").to_owned(),
            Coverage::Code => self.words.get("license", "code").to_owned(),
            Coverage::Folder(folder) => format!("{}/", folder.name()),
        });
        LicenseView {
            title: license.title().to_owned(),
            href: file.and_then(|id| self.material_href(id)),
            covers,
        }
    }

    /// The licences as one text.
    pub fn license(self, licenses: &[License]) -> Option<String> {
        let titles: Vec<_> = licenses.iter().map(License::title).collect();
        (!titles.is_empty()).then(|| titles.join(", "))
    }

    pub fn provenance(self, page: Page) -> Option<ProvenanceView> {
        let provenance = self.book.provenance_at(page)?;
        let Provenance { version, .. } = provenance;
        let repository = provenance.repository();
        Some(ProvenanceView {
            source: repository.and_then(|url| Some(url.split_once("://")?.1.to_owned())),
            href: provenance.snapshot(),
            commit: version.short_commit().to_owned(),
            tag: version.tag.as_ref().map(|tag| tag.name.clone()),
            date: self.when(version.date()?, None),
        })
    }

    fn provenance_note(self, provenance: Provenance<'_>) -> String {
        let source = provenance.repository();
        let key = if source.is_some() { "note" } else { "note_without_source" };
        self.words
            .get("provenance", key)
            .replace("{commit}", provenance.version.short_commit())
            .replace("{date}", &provenance.version.date)
            .replace("{source}", &source.unwrap_or_default())
    }

    pub fn course_citation(self, id: CourseId) -> Option<CourseCitation> {
        let course = &self.book.archive[id];
        // When it was last taught says nothing of when its notes were written.
        let date = course.credit.date.or(course.date.filter(|_| course.folder.is_none()));
        let credit = Credit { date, ..course.credit.clone() };
        self.citation(Page::Course(id), &course.name, &course.title.value, &credit)
    }

    pub fn edition_citation(self, folder: MaterialId) -> Option<CourseCitation> {
        let archive = &self.book.archive;
        let credit = archive.credit_of(folder, &self.book.contents);
        self.citation(
            Page::Material(folder),
            archive[folder].path.name(),
            archive.title_of(folder),
            &credit,
        )
    }

    fn citation(
        self,
        page: Page,
        name: &str,
        title: &str,
        credit: &Credit,
    ) -> Option<CourseCitation> {
        let book = self.book;
        let (slug, url) = (slug::of_name(name), book.url(book.routes.of(page)));
        let provider = book.archive[book.course_at(page)?].front.course.provider.as_deref();
        let provenance = book.provenance_at(page);
        let date = credit.date.or_else(|| provenance?.version.date());
        let note = provenance.map(|provenance| self.provenance_note(provenance));
        let record = Record::described(&Description {
            key: &slug,
            title,
            authors: &credit.authors,
            publisher: provider.or(book.title()),
            year: date.map(|date| date.year),
            doi: credit.doi.as_deref(),
            url: url.or_else(|| provenance?.snapshot()).as_deref(),
            version: provenance.map(|provenance| provenance.version.short_commit()),
            note: note.as_deref(),
        })?;
        let mut reference = book.references.reference_to(&record);
        // Most styles print no note.
        if let Some(note) = note.filter(|note| !reference.as_str().contains(note)) {
            markup!(reference, " {}.", Escaped(&note));
        }
        Some(CourseCitation { reference, bibtex: record.bibtex(), slug })
    }

    /// In the repository that the course names or was added from, or else in the site's.
    pub fn edit_link(self, id: MaterialId, note: &SourcePath) -> Option<String> {
        let archive = &self.book.archive;
        let own = archive
            .course_of(id)
            .and_then(|course| archive[course].front.course.repository.as_ref());
        let locks = &self.book.contents.sources.locks;
        if let Some((provenance, path)) = locks.provenance(note).zip(note.within_course()) {
            if !provenance.version.holds(path) {
                return Some(edit_link(self.book.config.repository.as_ref()?, note.as_str()));
            }
            // A setting names today's files, so for an edition the commit is the better guide.
            let is_edition = note.in_current_version().is_some();
            if own.is_none() || (is_edition && provenance.repository().is_some()) {
                return provenance.edit_link(path);
            }
        }
        let (repository, path) = own.zip(note.within_course()).or(self
            .book
            .config
            .repository
            .as_ref()
            .zip(Some(note.as_str())))?;
        Some(edit_link(repository, path))
    }
}

/// A forge's editor needs a branch, as in `…/tree/main/site`. Without one, the link leads to the
/// file's page there.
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
