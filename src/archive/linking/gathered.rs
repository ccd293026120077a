//! What a note gathers from the other lessons of its course: the works that they cite, and their
//! exercises.

use std::sync::Arc;

use super::{Body, Linker, cross_references::Labels};
use crate::{
    archive::catalog::{MaterialId, record_with_key},
    base::{
        address::Address,
        html::{Escaped, Html, markup},
    },
    courses::notes::Note,
    formats::{
        dialect::AnchorStyle,
        document::Need,
        references::{Cite, Form},
    },
};

/// The exercises of one lesson, for another page.
pub(super) struct Exercises {
    pub heading: Html,
    /// The whole lesson, with links that start from that page.
    pub body: Body,
}

impl Linker<'_> {
    pub(super) fn exercises(
        &self,
        id: MaterialId,
        page: &Address,
        labels: &Labels<'_>,
    ) -> Vec<Exercises> {
        let mut all = Vec::new();
        let own = self.archive[id].note.as_ref();
        let mut taken = own.map(|note| note.document.anchors.clone()).unwrap_or_default();
        for (lesson, note) in self
            .lessons_beside(id)
            .filter(|(_, note)| !note.document.exercises.is_empty())
        {
            let href = self
                .routes
                .shown_at(lesson)
                .map(|address| page.link_to(address))
                .unwrap_or_default();
            let (mut heading, title) = (Html::default(), self.archive.title_of(lesson));
            // Sphinx makes a section for each lesson.

            let anchor = AnchorStyle::Docutils.id_of(title);
            heading.push_markup(r#"<p class="rubric""#);
            if !anchor.is_empty() && taken.insert(anchor.clone()) {
                markup!(heading, r#" id="{anchor}""#);
            }
            markup!(heading, r#"><a href="{}">{}</a></p>"#, Escaped(&href), Escaped(title));
            // The lesson's own page reports its faults.
            all.push(Exercises {
                heading,
                body: self.body_on(page, lesson, note, labels, &mut Vec::new()),
            });
        }
        all
    }

    /// The works that the project's other notes cite, each as a citation of its own.
    pub(super) fn cited_beside(&self, id: MaterialId) -> Vec<Vec<Cite>> {
        let mut cited = Vec::new();
        for (_, note) in self.lessons_beside(id) {
            for gap in &note.document.gaps {
                let Need::Citation(citation) = &gap.need else { continue };
                for mention in &citation.mentions {
                    if let Ok(record) =
                        record_with_key(&self.archive.records, &mention.key, || note.span(0..0))
                    {
                        cited.push(vec![Cite {
                            record,
                            prefix: String::new(),
                            suffix: String::new(),
                            form: Form::Normal,
                        }]);
                    }
                }
            }
        }
        cited
    }

    /// The other notes of the same Sphinx project, in the order of the outline. A course may have
    /// one for each edition.
    fn lessons_beside(&self, id: MaterialId) -> impl Iterator<Item = (MaterialId, &Arc<Note>)> {
        let tree = &self.archive.material;
        let course = tree[id].path.course_folder().and_then(|folder| tree.at(folder));
        let has_toc = |folder: &MaterialId| {
            tree[*folder]
                .note
                .as_ref()
                .is_some_and(|note| !note.document.toc.is_empty())
        };
        let root = tree.ancestors(id).filter(has_toc).last().or(course);
        let entries = course
            .into_iter()
            .flat_map(|course| self.archive.outline.all_in(course));
        let lessons = entries
            .filter_map(|entry| entry.target)
            .filter(move |lesson| *lesson != id);
        let beside =
            lessons.filter(move |lesson| tree.ancestors(*lesson).any(|above| Some(above) == root));
        beside.filter_map(|lesson| Some((lesson, tree[lesson].note.as_ref()?)))
    }
}
