//! Which files are drafts: by their own word, by their dates, or by their project's default.

use foldhash::HashSet;
use jiff::Timestamp;

use super::backups;
use crate::{
    base::path::SourcePath,
    courses::{notes::Library, projects::Projects},
    files::sources::Sources,
};

#[derive(Default)]
pub struct DraftRules {
    /// Draft notes, and draft folders with all that they hold.
    drafts: HashSet<SourcePath>,
    /// The courses and editions whose own settings make them drafts.
    courses: HashSet<SourcePath>,
    /// The folders whose files are drafts by default.
    by_default: HashSet<SourcePath>,
    /// The notes that say outright that they are published, and the folders of such an `index`.
    published: HashSet<SourcePath>,
    /// The paths of the draft notes, in lower case and without their extensions.
    stems: HashSet<String>,
}

impl DraftRules {
    /// Adds the pages that an index's `cascade` never renders to `left_out`.
    pub fn new(
        sources: &Sources,
        projects: &Projects,
        library: &Library,
        now: Timestamp,
        left_out: &mut HashSet<SourcePath>,
    ) -> Self {
        let mut rules = Self::default();
        let mut by_default =
            Vec::from_iter(projects.iter().flat_map(|(_, it)| it.default_drafts.clone()));
        for (path, front) in library.fronts() {
            let first_day = projects
                .of(path)
                .and_then(|it| it.first_day_of(path, front.page.date));
            if front.privacy.is_draft()
                || front.privacy.schedule.or_from(first_day).holds_back_at(now)
            {
                rules.add(path.subject(), path);
                rules
                    .courses
                    .extend(path.is_course_settings().then(|| path.subject()));
            } else if front.privacy.draft == Some(false) && !path.is_course_settings() {
                rules.published.insert(path.clone());
                let is_bundle = path.stem() == "index" && front.privacy.cascades.is_empty();
                rules.published.extend(is_bundle.then(|| path.parent()));
            }
            let root = projects
                .of(path)
                .map_or(path.parent(), |project| project.root.clone());
            for cascade in &front.privacy.cascades {
                let subject = path.subject();
                let below = sources.within(&subject).map(|source| &source.path);
                let pages = below.filter(|it| it.is_note() || it.is_web_page()).chain([path]);
                match (cascade.is_for_all_pages(), cascade.never_renders) {
                    (true, true) => rules.add(subject.clone(), path),
                    (true, false) => rules.by_default.extend([subject.clone()]),
                    (false, true) => left_out.extend(cascade.targets(&root, pages)),
                    (false, false) => by_default.extend(cascade.targets(&root, pages)),
                }
            }
        }
        // A partial is no page to begin with, and other notes may still include it.
        for page in by_default.iter().filter(|page| !left_out.contains(*page)) {
            if !rules.published.contains(page) {
                rules.add(page.clone(), page);
            }
        }
        rules
    }

    /// `subject` is what `file` makes a draft: itself, or its folder.
    fn add(&mut self, subject: SourcePath, file: &SourcePath) {
        if subject == *file {
            self.stems.insert(file.without_extension().as_str().to_lowercase());
        }
        self.drafts.insert(subject);
    }

    /// No override publishes a part of such a course. An edition is a draft if its course is.
    pub fn covers_course_of(&self, path: &SourcePath) -> bool {
        let course = path.course_folder().unwrap_or(path.as_str());
        !self.drafts.is_empty()
            && (self.courses.contains(course)
                || SourcePath::new(course)
                    .in_current_version()
                    .is_some_and(|it| self.drafts.contains(&it)))
    }

    /// A draft covers its other forms: the notes and decks of its name.
    pub fn covers(&self, path: &SourcePath) -> bool {
        if self.drafts.is_empty() && self.by_default.is_empty() {
            return false;
        }
        let mut unpublished = path.ancestors().take_while(|it| !self.published.contains(*it));
        path.ancestors().any(|ancestor| self.drafts.contains(ancestor))
            || unpublished.any(|folder| self.by_default.contains(folder))
            || (path.is_note_or_deck() && self.is_named_for_one(path))
    }

    /// Exports and copies count, such as `exam.slides.html` and `exam-Copy1.ipynb`, but `1.2.md` is
    /// no form of `1.md`.
    pub fn is_named_for_one(&self, path: &SourcePath) -> bool {
        let shorter = |path: &SourcePath| {
            path.extension()
                .starts_with(char::is_alphabetic)
                .then(|| path.without_extension())
        };
        let name = || backups::original_of(path).unwrap_or_else(|| path.clone());
        !self.stems.is_empty()
            && std::iter::successors(shorter(&name()), shorter)
                .any(|stem| self.has_stem(stem.as_str()))
    }

    pub fn has_stem(&self, stem: &str) -> bool {
        !self.stems.is_empty() && self.stems.contains(&stem.to_lowercase())
    }
}
