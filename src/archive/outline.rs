//! Puts each folder's material in order, and makes the course's list of lessons from it.

use std::collections::BTreeMap;

use super::{Course, Kind, Material, MaterialId, Tree, courses::weight_key, material::is_paperwork, order::natural};
use crate::{
    base::{diagnostic::Diagnostic, file::Located, path::SourcePath, titles},
    code,
    contents::Contents,
    sources::{Sources, Unavailable},
};

pub fn arrange(
    tree: &mut Tree,
    courses: &[Course],
    sources: &Sources,
    contents: &Contents,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let ranks = ranks(tree, courses, sources, contents, diagnostics);
    // From the leaves up: a folder's outline depends on those of the folders in it.
    for folder in tree.ids().rev() {
        let mut children = std::mem::take(&mut tree[folder].children);
        children.sort_by_cached_key(|child| sort_key(&tree[*child], ranks.get(child)));
        tree[folder].children = children;
        pair_twins(tree, folder);
        if let Some(course) = tree[folder].course {
            list_lessons(tree, folder, &courses[course.0].title);
        }
    }
    for folder in courses.iter().filter_map(|course| course.folder) {
        let lessons: Vec<MaterialId> = tree.contents_of(folder).filter(|id| tree[*id].is_lesson()).collect();
        for pair in lessons.windows(2) {
            tree[pair[0]].next = Some(pair[1]);
            tree[pair[1]].previous = Some(pair[0]);
        }
        diagnostics.extend(restructured_text_warning(tree, &lessons));
    }
    pair_solutions(tree);
}

fn sort_key(material: &Material, rank: Option<&usize>) -> impl Ord + use<> {
    let weight = material.note.as_ref().and_then(|note| note.front.weight);
    let name = if material.kind == Kind::Folder { material.path.name() } else { material.path.stem() };
    let is_solution = name.to_lowercase().starts_with("solution");
    (
        rank.copied().unwrap_or(usize::MAX),
        weight_key(weight),
        is_solution,
        natural(name),
        material.path.note_rank(),
        material.path.clone(),
    )
}

/// The place that an `order` list gives each thing that it names, and the folders on the way to it.
fn ranks(
    tree: &Tree,
    courses: &[Course],
    sources: &Sources,
    contents: &Contents,
    diagnostics: &mut Vec<Diagnostic>,
) -> BTreeMap<MaterialId, usize> {
    let mut named = Vec::new();
    for (id, folder) in tree.iter().filter(|(_, material)| material.kind == Kind::Folder) {
        let course = folder.course.map(|course| &courses[course.0]).filter(|course| course.folder == Some(id));
        let front = course.map(|course| &course.front).or(folder.note.as_ref().map(|note| &note.front));
        let own = front
            .iter()
            .flat_map(|front| &front.order)
            .filter_map(|name| find(tree, folder, name, sources, diagnostics));
        let episodes = contents
            .carpentries
            .get(&folder.path)
            .into_iter()
            .flat_map(|config| &config.order)
            .filter_map(|path| tree.at(path.as_str()));
        named.extend(own.chain(episodes).map(|named| (id, named)));
    }
    let mut ranks = BTreeMap::new();
    for (rank, (folder, id)) in named.into_iter().enumerate() {
        for step in
            std::iter::once(id).chain(tree.ancestors(id)).take_while(|step| *step != folder && *step != Tree::ROOT)
        {
            ranks.entry(step).or_insert(rank);
        }
    }
    ranks
}

fn find(
    tree: &Tree,
    folder: &Material,
    name: &Located,
    sources: &Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<MaterialId> {
    let path = folder.path.join(&name.text)?;
    let readings = || path.with_note_extensions().chain([path.clone()]);
    let found = readings().find_map(|path| tree.at(path.as_str()));
    // A draft keeps its place for later.
    if found.is_none() && readings().all(|path| matches!(sources.find(&path), Err(Unavailable::Missing))) {
        let siblings = tree.at(path.parent().as_str()).into_iter().flat_map(|parent| &tree[parent].children);
        let names = siblings.flat_map(|id| [tree[*id].path.name(), tree[*id].path.stem()]);
        let fault = Diagnostic::warning(format!("`order` names `{}`, which is not in this folder", name.text));
        diagnostics.push(fault.at(name.span.clone()).suggest(path.name(), names));
    }
    found
}

/// `x.ipynb` beside `x.md` is one lesson in two forms, and so is `README.ipynb` beside the folder's own `README.md`.
fn pair_twins(tree: &mut Tree, folder: MaterialId) {
    let notes = std::iter::once(&folder)
        .chain(&tree[folder].children)
        .filter(|id| **id == folder || tree[**id].kind != Kind::Folder);
    let stems = notes
        .filter_map(|id| Some((*id, &tree[*id].note.as_ref()?.file.path)))
        .map(|(id, path)| (path.is_notebook(), path.stem().to_lowercase(), id));
    let (notebooks, texts): (Vec<_>, Vec<_>) = stems.partition(|(is_notebook, ..)| *is_notebook);
    let texts: BTreeMap<String, MaterialId> = texts.into_iter().map(|(_, stem, id)| (stem, id)).collect();
    for (_, stem, notebook) in notebooks {
        if let Some(&text) = texts.get(&stem) {
            tree[notebook].twin = Some(text);
            tree[text].twin = Some(notebook);
        }
    }
}

fn list_lessons(tree: &mut Tree, folder: MaterialId, course_title: &str) {
    // Each entry, after the child of the folder that it stands for.
    let entries: Vec<(MaterialId, MaterialId)> =
        tree[folder].children.iter().filter_map(|child| Some((*child, entry_for(tree, *child)?))).collect();
    for &(child, entry) in entries.iter().filter(|(child, entry)| child != entry) {
        // It has new siblings here, so what told it apart in its own folder no longer counts.
        let own = tree[entry].note.as_ref().and_then(|note| note.title());
        tree[entry].title = own.unwrap_or(&tree[child].title).to_owned();
    }
    let mut uses: BTreeMap<String, usize> = BTreeMap::from([(course_title.to_owned(), 1)]);
    entries.iter().for_each(|(_, entry)| *uses.entry(tree[*entry].title.clone()).or_default() += 1);
    for (position, &(child, entry)) in entries.iter().enumerate() {
        if uses[&tree[entry].title] > 1 {
            tree[entry].title = told_apart(&tree[entry].title, &tree[child]);
        }
        tree[entry].listed_under = Some(folder);
        tree[entry].position = position;
    }
    tree[folder].outline = entries.into_iter().map(|(_, entry)| entry).collect();
}

fn entry_for(tree: &Tree, id: MaterialId) -> Option<MaterialId> {
    let material = &tree[id];
    match (material.kind, &material.outline[..]) {
        (Kind::Folder, _) if material.note.is_some() => Some(id),
        (Kind::Folder, &[only]) if tree[only].kind != Kind::Folder => Some(only),
        (Kind::Folder, [_, ..]) | (Kind::Slides, _) => Some(id),
        (Kind::Lesson, _) => Some(id).filter(|_| material.twin.is_none() || !material.path.is_notebook()),
        (Kind::Source, _) => {
            Some(id).filter(|_| material.path.has_extension(&["rst"]) && !is_paperwork(&material.path))
        }
        _ => None,
    }
}

/// The name goes first, since a narrow sidebar cuts a title's end.
fn told_apart(title: &str, named: &Material) -> String {
    let name = titles::from_name(if named.kind == Kind::Folder { named.path.name() } else { named.path.stem() });
    match named.kind {
        Kind::Slides => format!("{title} ({})", named.path.extension().to_uppercase()),
        _ if name == title => name,
        _ => format!("{name}: {title}"),
    }
}

fn restructured_text_warning(tree: &Tree, lessons: &[MaterialId]) -> Option<Diagnostic> {
    let sources: Vec<&SourcePath> = lessons
        .iter()
        .map(|id| &tree[*id])
        .filter(|lesson| lesson.kind == Kind::Source)
        .map(|lesson| &lesson.path)
        .collect();
    let message = format!("reStructuredText is shown as source ({} in this course)", sources.len());
    Some(Diagnostic::warning(message).in_file(sources.first()?).hint("`pandoc -t gfm` turns it into Markdown"))
}

fn pair_solutions(tree: &mut Tree) {
    let mut by_course: BTreeMap<_, Vec<SourcePath>> = BTreeMap::new();
    for (_, source) in tree.iter().filter(|(_, material)| material.code.is_some()) {
        by_course.entry(source.course).or_default().push(source.path.clone());
    }
    for (task, solution) in by_course.values().flat_map(|paths| code::solution_pairs(paths)) {
        if let (Some(task), Some(solution)) = (tree.at(task.as_str()), tree.at(solution.as_str())) {
            tree[solution].task = Some(task);
            tree[task].solution.get_or_insert(solution);
        }
    }
}
