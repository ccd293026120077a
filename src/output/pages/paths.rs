//! A learning path on its own page, and in a list.

use super::{
    View, Viewer, cover::CoverView, links::LinkView, material::PlaceView, note::NoteView, shortened,
};
use crate::archive::catalog::{Image, LearningPath, MaterialId, Step};

const SECTION: &str = "paths";

views! {
    pub struct PathCard<'a> {
        title: &'a str,
        href: Option<String>,
        summary: Option<String>,
        steps: Vec<&'a str>,
        lessons: usize,
        /// The sum of the steps' times, with a word for "at least" if some state none.
        duration: Option<String>,
    }

    struct PathsPage<'a> {
        note: Option<NoteView<'a>>,
        paths: Vec<PathCard<'a>>,
        /// The other notes in their folder.
        pages: Vec<LinkView<'a>>,
    }

    struct PathPage<'a> {
        place: PlaceView<'a>,
        card: PathCard<'a>,
        note: Option<NoteView<'a>>,
        start: Option<LinkView<'a>>,
        steps: Vec<StepView<'a>>,
    }

    struct StepView<'a> {
        link: LinkView<'a>,
        /// Unless the step is that course.
        course: Option<LinkView<'a>>,
        cover: Option<CoverView>,
        summary: Option<String>,
        duration: Option<String>,
        /// Empty for a step that is one lesson.
        lessons: Vec<LinkView<'a>>,
    }
}

impl<'a> Viewer<'a> {
    pub fn paths(self, folder: MaterialId) -> View {
        let page = PathsPage {
            note: self.note(folder),
            paths: self.path_cards(),
            pages: self.free_pages(folder).collect(),
        };
        let own_title = self.book.archive[folder].own_title();
        let title = own_title.unwrap_or(self.words.get("heading", SECTION));
        View::new("paths.html", title, page).below(SECTION)
    }

    pub fn path(self, path: &'a LearningPath, place: PlaceView<'a>) -> View {
        let archive = &self.book.archive;
        let first = path.steps.iter().flat_map(|step| archive.lessons_of(*step)).next();
        let page = PathPage {
            place,
            card: self.path_card(path),
            note: self.note(path.note),
            start: first.and_then(|lesson| self.material_link(lesson)),
            steps: path.steps.iter().map(|step| self.step(*step)).collect(),
        };
        View::new("path.html", archive.title_of(path.note), page).below(SECTION)
    }

    pub fn path_cards(self) -> Vec<PathCard<'a>> {
        self.book
            .archive
            .paths
            .iter()
            .map(|path| self.path_card(path))
            .collect()
    }

    fn path_card(self, LearningPath { note, steps }: &'a LearningPath) -> PathCard<'a> {
        let archive = &self.book.archive;
        let known = Vec::from_iter(steps.iter().filter_map(|step| archive.minutes_of(*step)));
        let total = self.duration(known.iter().sum());
        let own = archive.stated_duration(Step::Material(*note)).map(str::to_owned);
        PathCard {
            title: archive.title_of(*note),
            href: self.material_href(*note),
            summary: archive[*note].summary().map(shortened),
            steps: steps.iter().map(|step| self.step_title(*step)).collect(),
            lessons: steps.iter().map(|step| archive.lessons_of(*step).len()).sum(),
            duration: own.or(match known.len() {
                0 => None,
                all if all == steps.len() => Some(total),
                _ => Some(self.words.get("path", "at_least").replace("{time}", &total)),
            }),
        }
    }

    fn step(self, step: Step) -> StepView<'a> {
        let archive = &self.book.archive;
        let stated = archive.stated_duration(step).map(str::to_owned);
        let duration = stated.or_else(|| Some(self.duration(archive.minutes_of(step)?)));
        let mut lessons = self.material_links(&archive.lessons_of(step));
        let (link, course, summary) = match step {
            Step::Course(id) => (self.course_link(id), None, archive.summary_of(&archive[id])),
            Step::Material(id) => {
                let href = self.material_href(id);
                lessons.retain(|_| archive[id].is_folder());
                let link = LinkView { title: archive.title_of(id).into(), href };
                (link, archive.course_of(id), archive[id].summary())
            }
        };
        StepView {
            link,
            course: course.map(|id| self.course_link(id)),
            cover: self.step_cover(step),
            summary: summary.map(shortened),
            duration,
            lessons,
        }
    }

    fn step_title(self, step: Step) -> &'a str {
        match step {
            Step::Course(id) => &self.book.archive[id].title.value,
            Step::Material(id) => self.book.archive.title_of(id),
        }
    }

    /// A deck shows its own title slide, and any other step its course's cover.
    fn step_cover(self, step: Step) -> Option<CoverView> {
        Some(match step {
            Step::Course(id) => self.course_cover(id),
            Step::Material(id) if self.first_slide(id).is_some() => {
                self.cover(Some(&Image::Slide(id)), "")
            }
            Step::Material(id) => self.course_cover(self.book.archive.course_of(id)?),
        })
    }

    fn duration(self, minutes: u64) -> String {
        let key = match (minutes / 60, minutes % 60) {
            (0, _) => "minutes",
            (_, 0) => "hours",
            _ => "hours_and_minutes",
        };
        let text = self
            .words
            .get("path", key)
            .replace("{h}", &(minutes / 60).to_string());
        text.replace("{min}", &(minutes % 60).to_string())
    }
}
