//! What a note gathers from the other lessons of its course: the works that they cite, and their
//! exercises.

use std::{collections::BTreeSet, sync::Arc};

use super::{Body, Linker, cross_references::Labels};
use crate::{
    archive::catalog::{MaterialId, record_with_key},
    base::{
        address::Address,
        diagnostic::{Diagnostic, Report},
        file::Span,
        html::{Escaped, Html, markup},
        path::SourcePath,
    },
    courses::notes::Note,
    formats::{
        bib::RecordId,
        dialect::AnchorStyle,
        document::{Need, Works},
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

    /// The works that a note lists without citing them.
    pub(super) fn listed(
        &self,
        works: &Works,
        id: MaterialId,
        span: &Span,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Vec<RecordId> {
        let records = &self.archive.records;
        match works {
            Works::CitedInCourse => self.cited_beside(id),
            Works::WithKeys(keys) => keys
                .iter()
                .filter_map(|key| {
                    record_with_key(records, key, || span.narrow(key)).report(diagnostics)
                })
                .collect(),
            Works::InFiles(names) => {
                let course = self.archive[id].source().course_folder();
                let is_named = |file: &SourcePath| {
                    names.is_empty()
                        || names.iter().any(|it| SourcePath::new(it).stem() == file.stem())
                };
                let is_listed =
                    |it: &Span| it.file.path.course_folder() == course && is_named(&it.file.path);
                records
                    .iter()
                    .filter(|(_, record)| record.copies.iter().chain([&record.span]).any(is_listed))
                    .map(|(id, _)| id)
                    .collect()
            }
        }
    }

    /// The works that the project's notes cite: its front page, its lessons, and then the rest.
    fn cited_beside(&self, id: MaterialId) -> Vec<RecordId> {
        let (tree, root) = (&self.archive.material, self.root_of(id));
        let lessons = self.lessons_beside(id).map(|(lesson, _)| lesson);
        let rest = root.into_iter().flat_map(|root| tree.subtree(root));
        let (mut read, mut cited) = (BTreeSet::new(), Vec::new());
        for id in root
            .into_iter()
            .chain(lessons)
            .chain(rest)
            .filter(|id| read.insert(*id))
        {
            let Some(note) = &tree[id].note else { continue };
            for gap in &note.document.gaps {
                let Need::Citation(citation) = &gap.need else { continue };
                cited.extend(citation.mentions.iter().filter_map(|mention| {
                    record_with_key(&self.archive.records, &mention.key, || note.span(0..0)).ok()
                }));
            }
        }
        cited
    }

    /// The other lessons of the same project, in the order of the outline.
    fn lessons_beside(&self, id: MaterialId) -> impl Iterator<Item = (MaterialId, &Arc<Note>)> {
        let (tree, root) = (&self.archive.material, self.root_of(id));
        let entries = self
            .course_of(id)
            .into_iter()
            .flat_map(|course| self.archive.outline.all_in(course));
        let lessons = entries
            .filter_map(|entry| entry.target)
            .filter(move |lesson| *lesson != id);
        let beside =
            lessons.filter(move |lesson| tree.ancestors(*lesson).any(|above| Some(above) == root));
        beside.filter_map(|lesson| Some((lesson, tree[lesson].note.as_ref()?)))
    }

    /// The folder of a note's project. A course may have a Sphinx project for each edition.
    fn root_of(&self, id: MaterialId) -> Option<MaterialId> {
        let tree = &self.archive.material;
        let has_toc = |folder: &MaterialId| {
            tree[*folder]
                .note
                .as_ref()
                .is_some_and(|note| !note.document.toc.is_empty())
        };
        tree.ancestors(id).filter(has_toc).last().or(self.course_of(id))
    }

    fn course_of(&self, id: MaterialId) -> Option<MaterialId> {
        let tree = &self.archive.material;
        tree.at(tree[id].source().course_folder()?)
    }
}
