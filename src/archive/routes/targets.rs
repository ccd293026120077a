//! What can stand at an address.

use super::ApiId;
use crate::{
    archive::catalog::{CourseId, MaterialId, PersonId, TopicId, YearId},
    formats::bib::RecordId,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Page {
    Home,
    Courses,
    Years,
    Records,
    People,
    Topics,
    Api,
    Search,
    NotFound,
    Course(CourseId),
    /// All lessons of a course.
    Print(CourseId),
    /// A note, a folder, a source file, a deck or a transcript.
    Material(MaterialId),
    /// What has changed in a lesson since the edition before.
    Changes(MaterialId),
    Year(YearId),
    Record(RecordId),
    Person(PersonId),
    /// Leads on to a person from the address of another spelling. The number tells several apart.
    Spelling(PersonId, usize),
    Topic(TopicId),
    /// Leads on to material of a series' newest edition.
    Latest(MaterialId),
    /// Leads on to material from an address that it has had, or might be expected at. The number
    /// tells several apart.
    Moved(MaterialId, usize),
    /// A part of the list of an API name's uses, from 0.
    ApiName(ApiId, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Export {
    Bibtex,
    CslJson,
    Calendar,
    Runs,
    Sitemap,
    /// Only a site with more than [`SITEMAP_URLS`] pages has parts.
    SitemapPart(usize),
    Feed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Target {
    Page(Page),
    Export(Export),
    /// A source as it is.
    File(MaterialId),
    /// A record's PDF, beside the record's page.
    Paper(RecordId, MaterialId),
    /// A notebook, less what its page keeps private.
    Notebook(MaterialId),
    /// A notebook's picture, by its place among the note's attachments.
    Attachment(MaterialId, usize),
    /// The exercises of a course or an edition, by its folder.
    Bundle(MaterialId),
    /// The small picture of a PDF's first slide.
    FirstSlide(MaterialId),
    /// One of a deck's pictures, by its source.
    Slide(MaterialId, usize),
}

impl Target {
    /// Whether it is a picture that a worker makes from a deck.
    pub fn is_drawn(self) -> bool {
        matches!(self, Self::FirstSlide(_) | Self::Slide(..))
    }
}
