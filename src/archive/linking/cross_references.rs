//! Leads cross-references to the labels, terms and notes of their course.

use std::{collections::BTreeMap, sync::Arc};

use foldhash::HashMap;

use super::{
    Linker,
    body::WordInFill,
    links::{Referrer, Wanted},
};
use crate::{
    archive::catalog::{Archive, MaterialId},
    base::{
        address,
        diagnostic::{Diagnostic, Problem},
        html::{Escaped, Html, markup},
        slug,
    },
    courses::notes::Note,
    files::{settings::Patterns, sources::LocalLink},
    formats::document::{
        Counter, CrossReference, CrossReferenceKind as Kind, Label, Referent, Word,
    },
};

/// How many labels a dead reference is compared with.
const MAX_SUGGESTED: usize = 1000;

/// What each course has labelled. The free pages count as one course.
pub struct Labels<'a>(HashMap<Option<&'a str>, ReferentsByName<'a>>);

type ReferentsByName<'a> = BTreeMap<&'a str, Vec<(MaterialId, &'a Referent)>>;

/// The index of a note's first heading with each id, and with each slug of its text.
#[derive(Default)]
pub struct HeadingNames {
    by_id: HashMap<String, usize>,
    by_slug: HashMap<String, usize>,
}

/// Where a cross-reference leads.
#[derive(Clone, Copy)]
struct Found<'a> {
    material: MaterialId,
    anchor: Option<&'a str>,
    title: Option<&'a str>,
    number: Option<&'a (Counter, String)>,
}

impl<'a> Labels<'a> {
    pub fn of(archive: &'a Archive) -> Self {
        let mut labels = Self(HashMap::default());
        for (id, note) in archive
            .material
            .iter()
            .filter_map(|(id, material)| Some((id, material.note.as_ref()?)))
        {
            for referent in &note.document.referents {
                let of_course = labels.0.entry(note.file.path.course_folder()).or_default();
                let namesakes = of_course.entry(&referent.name).or_default();
                if namesakes.last().is_none_or(|(last, _)| *last != id) {
                    namesakes.push((id, referent));
                }
            }
        }
        labels
    }

    /// Editions of a course repeat its labels, so the nearest one is meant.
    fn find(&self, name: &str, origin: &Referrer<'_>, archive: &Archive) -> Option<Found<'a>> {
        let nearness = |(id, _): &&(MaterialId, &Referent)| {
            let folders = archive[*id]
                .path
                .as_str()
                .split('/')
                .zip(origin.from.as_str().split('/'));
            (Some(*id) == origin.material, folders.take_while(|(own, other)| own == other).count())
        };
        let all = self
            .0
            .get(&origin.from.course_folder())?
            .get(slug::of_name(name).as_str())?;
        let &(material, referent) = all.iter().rev().max_by_key(nearness)?;
        let (anchor, title) = (Some(referent.label.as_str()), referent.title.as_deref());
        Some(Found { material, anchor, title, number: referent.number.as_ref() })
    }
}

impl HeadingNames {
    fn of(note: &Note) -> Self {
        let mut names = Self::default();
        for (index, heading) in note.document.headings.iter().enumerate().rev() {
            names.by_id.insert(heading.id.clone(), index);
            names.by_slug.insert(slug::of_name(&heading.text), index);
        }
        names
    }
}

impl Linker<'_> {
    /// Writes the whole link, or its text if it leads nowhere.
    pub(super) fn cross_reference(
        &self,
        reference: &CrossReference,
        origin: &Referrer<'_>,
        labels: &Labels<'_>,
        html: &mut Html,
    ) -> Result<Option<WordInFill>, Diagnostic> {
        if reference.kind == Kind::Notes {
            self.list_notes(&reference.name, origin, html)?;
            return Ok(None);
        }
        let Some(found) = self.find(reference, origin, labels) else {
            html.push_text(reference.text.as_deref().unwrap_or(&reference.name));
            return Err(dead(reference, origin, labels));
        };
        markup!(html, r#"<a href="{}">"#, Escaped(&self.href(found, origin)));
        let name = reference.name.as_str();
        let title = found.title.unwrap_or(name);
        let mut word = None;
        match (reference.text.as_deref(), reference.kind, found.number) {
            (Some(text), Kind::Number, Some((_, number))) => {
                html.push_text(
                    &text
                        .replace("%s", number)
                        .replace("{number}", number)
                        .replace("{name}", title),
                );
            }
            (Some(text), Kind::Number, None) if text.contains("%s") || text.contains('{') => {
                html.push_text(title)
            }
            (Some(text), ..) => html.push_text(text),
            (None, Kind::Term, _) => html.push_text(name),
            (None, Kind::Number, Some((counter, number))) => {
                word = Some(WordInFill::at_end_of(html, Word::Counter(*counter)));
                html.push_text(&format!("\u{a0}{number}"));
            }
            (None, _, Some((Counter::Equation, number))) => html.push_text(&format!("({number})")),
            (None, ..) => html.push_text(title),
        }
        html.push_markup("</a>");
        Ok(word)
    }

    /// MyST's and Quarto's links may name a label in place of a file, with or without `#`.
    pub(super) fn labelled_place(
        &self,
        written: &str,
        origin: &Referrer<'_>,
        labels: &Labels<'_>,
    ) -> Option<String> {
        let name = written.strip_prefix('#').unwrap_or(written);
        labels
            .find(name, origin, self.archive)
            .map(|found| self.href(found, origin))
    }

    fn find<'f>(
        &'f self,
        reference: &CrossReference,
        origin: &Referrer<'_>,
        labels: &Labels<'f>,
    ) -> Option<Found<'f>> {
        let name = reference.name.as_str();
        let label = || labels.find(name.trim_start_matches('#'), origin, self.archive);
        let term = || labels.find(Label::of_term(name)?.as_str(), origin, self.archive);
        // As in `setup:Installing`, which Sphinx's autosectionlabel offers, and in
        // `setup.md#installing`.
        let section = |separator: char| {
            let (path, heading) = name.split_once(separator)?;
            self.section(
                if path.is_empty() {
                    origin.material?
                } else {
                    self.note_named(path, origin)?.material
                },
                heading,
            )
        };
        match reference.kind {
            Kind::Label | Kind::Number | Kind::Equation => label().or_else(|| section(':')),
            Kind::Term => term(),
            Kind::Note | Kind::Notes => self.note_named(name, origin),
            Kind::Section => self.section(origin.material?, name),
            Kind::Any => label()
                .or_else(|| section('#'))
                .or_else(|| self.note_named(name, origin))
                .or_else(term),
        }
    }

    /// Without its extension, `setup` means the note although a folder may have that name too.
    fn note_named(&self, path: &str, origin: &Referrer<'_>) -> Option<Found<'_>> {
        let material = |written: &str| {
            let (material, _) = self
                .destination(&LocalLink::parse(written), origin, Wanted::Page)
                .ok()?;
            material.filter(|_| !written.starts_with('#'))
        };
        material(&format!("{path}.html"))
            .or_else(|| material(path))
            .map(|id| self.whole(id))
    }

    fn whole(&self, material: MaterialId) -> Found<'_> {
        Found { material, anchor: None, title: Some(self.archive.title_of(material)), number: None }
    }

    fn section(&self, material: MaterialId, name: &str) -> Option<Found<'_>> {
        let note = self.archive[material].note.as_ref()?;
        let wanted = slug::of_name(name);
        let names = self
            .indexes
            .headings
            .get(material, || Arc::new(HeadingNames::of(note)));
        let first = names
            .by_id
            .get(name)
            .into_iter()
            .chain(names.by_slug.get(&wanted))
            .min();
        match first.map(|index| &note.document.headings[*index]) {
            Some(heading) => Some(Found {
                material,
                anchor: Some(&heading.id),
                title: Some(&heading.text),
                number: None,
            }),
            None if slug::of_name(note.title()?) == wanted => {
                Some(Found { anchor: Some("top"), ..self.whole(material) })
            }
            None => None,
        }
    }

    fn href(&self, found: Found<'_>, origin: &Referrer<'_>) -> String {
        let page = self
            .routes
            .shown_at(found.material)
            .filter(|page| *page != origin.page || found.anchor.is_none());
        let fragment = found.anchor.map(address::fragment);
        page.map(|page| origin.page.link_to(page)).unwrap_or_default()
            + &fragment.unwrap_or_default()
    }

    fn list_notes(
        &self,
        pattern: &str,
        origin: &Referrer<'_>,
        html: &mut Html,
    ) -> Result<(), Diagnostic> {
        let (tree, folder) = (&self.archive.material, origin.from.parent());
        let Some(path) = folder.join(pattern) else { return Ok(()) };
        let glob = Patterns::glob(&path, &origin.span)?;
        let course = tree.at(origin.from.course_folder().unwrap_or(folder.as_str()));
        for id in course
            .into_iter()
            .flat_map(|course| tree.subtree(course))
            .filter(|id| Some(*id) != origin.material)
        {
            if tree[id]
                .note
                .as_ref()
                .is_some_and(|note| glob.matches_note(&note.file.path))
            {
                let (href, title) = (self.href(self.whole(id), origin), self.archive.title_of(id));
                markup!(html, r#"<li><a href="{}">{}</a></li>"#, Escaped(&href), Escaped(title));
            }
        }
        Ok(())
    }
}

fn dead(reference: &CrossReference, origin: &Referrer<'_>, labels: &Labels<'_>) -> Diagnostic {
    let name = &reference.name;
    let fault = |what: &str| {
        Diagnostic::warning(Problem::DeadReference, format!("dead reference: {what} `{name}`"))
            .at(origin.span.narrow(name))
    };
    match reference.kind {
        Kind::Term => fault("no glossary of this course has the term"),
        Kind::Note | Kind::Notes => fault("no published note has the path"),
        Kind::Section => fault("this note has no heading"),
        _ => {
            let of_course = labels.0.get(&origin.from.course_folder());
            let known = of_course
                .into_iter()
                .flat_map(BTreeMap::keys)
                .copied()
                .take(MAX_SUGGESTED);
            fault("nothing in this course has the label").suggest(name, known)
        }
    }
}
