//! `add` and `update`: copies of git repositories, which the site in the current folder then owns.

mod changes;
mod course;
mod curated;
mod editions;
mod export;
mod files;
mod git_files;
mod lfs;
mod names;
mod objects;
mod redirects;
mod repository;
mod terms;
mod transaction;
mod upstream;

use std::{fs, path::Path};

use course::Importer;
pub use course::{CourseUpdate, Import};
use coursebook::{
    Inventory,
    base::{
        diagnostic::{Diagnostic, Problem},
        path::{COURSES, SourcePath},
        text::caseless,
    },
    lock::Lock,
};
use repository::FetchedRepository;
use transaction::Transaction;
pub use transaction::finish_interrupted;
use upstream::Upstream;

use super::publish::cannot;

pub struct Addition<'a> {
    pub url: &'a str,
    pub name: Option<&'a str>,
    pub revision: Option<&'a str>,
    pub folder: Option<&'a str>,
    /// The pattern of the tags that become editions.
    pub tags: Option<&'a str>,
}

pub struct Updates<'a> {
    /// None stands for all added courses.
    pub names: &'a [String],
    pub revision: Option<&'a str>,
    /// The edition that each outgoing version becomes.
    pub keep: Option<&'a str>,
}

/// Both commands call `on_fetch` with each address before they turn to it.
pub fn add(addition: &Addition, on_fetch: impl Fn(&str)) -> Result<Import, Diagnostic> {
    let source = Upstream::parse(addition.url)?;
    let name = addition
        .name
        .map_or_else(|| names::folder_name(&source.name()), str::to_owned);
    names::check(&name, "--name")?;
    let mut lock = Lock::new(source.public.clone());
    lock.folder = addition.folder.map(folder_in_repository).transpose()?.flatten();
    lock.tags = addition.tags.map(str::to_owned);
    let transaction = begin()?;
    refuse_taken(&name)?;

    on_fetch(&source.public);
    let repository = FetchedRepository::open(source, transaction.scratch(), false)?;
    if let Some(pattern) = addition.tags {
        refuse_unmatched(pattern, &repository)?;
    }
    let mut importer = Importer::new(&transaction, repository, &name, lock);
    importer.take(addition.revision)?;
    importer.take_new_tags()?;
    let import = importer.finish(None)?;
    transaction.commit()?;
    Ok(import)
}

/// If one course cannot be updated, none is.
pub fn update(updates: &Updates, on_fetch: impl Fn(&str)) -> Result<Vec<Import>, Diagnostic> {
    if let Some(edition) = updates.keep {
        names::check(edition, "--keep")?;
    }
    let transaction = begin()?;
    let names = chosen_courses(updates)?;
    let mut imports = Vec::new();
    for name in &names {
        match update_course(&transaction, name, updates, &on_fetch) {
            Ok(import) => imports.push(import),
            Err(fault) if names.len() == 1 => return Err(fault),
            Err(fault) => {
                let others: Vec<&str> =
                    names.iter().map(String::as_str).filter(|it| it != name).collect();
                let command = format!("coursebook update {}", others.join(" "));
                return Err(fault.hint(format!(
                    "no course was updated; to go on without `{name}`, run `{command}`"
                )));
            }
        }
    }
    transaction.commit()?;
    Ok(imports)
}

fn update_course(
    transaction: &Transaction,
    name: &str,
    updates: &Updates,
    on_fetch: impl Fn(&str),
) -> Result<Import, Diagnostic> {
    let (folder, path) = (folder_of(name), format!("{}.lock", folder_of(name)));
    if Path::new(&folder)
        .symlink_metadata()
        .is_ok_and(|found| !found.is_dir())
    {
        return Err(fault(format!("`{folder}` is no longer a plain folder")).hint("move it away"));
    }
    let bytes = fs::read(&path).map_err(cannot("read", Path::new(&path)))?;
    let lock = Lock::parse(&SourcePath::new(&path), &bytes)?;
    let source = Upstream::parse(&lock.source)?;
    on_fetch(&source.public);
    let repository = FetchedRepository::open(source, transaction.scratch(), false)?;
    let mut importer = Importer::new(transaction, repository, name, lock.clone());
    if let Some(edition) = updates.keep {
        importer.keep(edition)?;
    }
    importer.take(updates.revision)?;
    importer.take_new_tags()?;
    importer.finish(Some(&lock))
}

/// Nothing is written to a folder that is no site.
fn begin() -> Result<Transaction, Diagnostic> {
    inventory(Path::new("."), "")?;
    Transaction::begin()
}

/// The course's own errors are passed over, since the update may be what mends them.
fn inventory(site: &Path, course: &str) -> Result<Inventory, Diagnostic> {
    let mut diagnostics = Vec::new();
    let inventory = coursebook::inventory(site, &[course.to_owned()], &mut diagnostics);
    inventory.ok_or_else(|| diagnostics.pop().unwrap_or_else(|| fault("cannot read the site")))
}

fn chosen_courses(updates: &Updates) -> Result<Vec<String>, Diagnostic> {
    let mut added: Vec<String> = names_among_courses()
        .filter_map(|name| name.strip_suffix(".lock").map(str::to_owned))
        .collect();
    added.sort();
    let wanted: Vec<&str> = updates.names.iter().map(|name| name.trim_end_matches('/')).collect();
    if let Some(name) = wanted.iter().find(|name| !added.iter().any(|added| added == *name)) {
        return Err(fault(format!(
            "`{name}` is not an added course: there is no `{}.lock`",
            folder_of(name)
        ))
        .suggest(name, added.iter().map(String::as_str)));
    }
    added.retain(|name| wanted.is_empty() || wanted.contains(&name.as_str()));
    match added.len() {
        0 => Err(fault("this site has no added course").hint("`coursebook add URL` adds one")),
        2.. if updates.revision.is_some() => {
            Err(fault("`--rev` is for one course").hint(format!("name one: {}", some_of(&added))))
        }
        _ => Ok(added),
    }
}

fn refuse_taken(name: &str) -> Result<(), Diagnostic> {
    if let Some(lock) = existing(&format!("{name}.lock")) {
        return Err(fault(format!("a course `{name}` has been added already: `{lock}` exists"))
            .hint(
                "`coursebook update` brings it up to date, and `--name` adds this one beside it",
            ));
    }
    match existing(name) {
        Some(folder) => Err(fault(format!("`{folder}` exists"))
            .hint("move it away, or choose another name with `--name`")),
        None => Ok(()),
    }
}

fn refuse_unmatched(pattern: &str, repository: &FetchedRepository) -> Result<(), Diagnostic> {
    let (matcher, tags) = (names::tag_pattern(pattern)?, Vec::from_iter(repository.tags.keys()));
    if tags.iter().any(|tag| matcher.is_match(tag)) {
        return Ok(());
    }
    let known = if tags.is_empty() { "none".to_owned() } else { some_of(&tags) };
    Err(fault(format!("no tag matches `{pattern}`"))
        .hint(format!("the repository's tags: {known}"))
        .hint("quote the pattern, as in `--editions 'v*'`, so that the shell leaves it alone"))
}

/// `None` for the repository's root.
fn folder_in_repository(written: &str) -> Result<Option<String>, Diagnostic> {
    let path = SourcePath::default().join(&written.replace('\\', "/"));
    let path =
        path.ok_or_else(|| fault(format!("the folder `{written}` lies outside the repository")))?;
    Ok(Some(path.to_string()).filter(|path| !path.is_empty()))
}

/// What has this name among the courses, on a file system that ignores letter case.
fn existing(name: &str) -> Option<String> {
    names_among_courses()
        .find(|other| caseless(other) == caseless(name))
        .map(|name| folder_of(&name))
}

fn names_among_courses() -> impl Iterator<Item = String> {
    let entries = fs::read_dir(COURSES).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok())
}

pub fn folder_of(name: &str) -> String {
    format!("{COURSES}/{name}")
}

/// The first few names, and how many more there are.
pub fn some_of(names: &[impl AsRef<str>]) -> String {
    const SHOWN: usize = 8;
    let first: Vec<&str> = names.iter().take(SHOWN).map(AsRef::as_ref).collect();
    match names.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

fn fault(message: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Problem::CommandFailed, message)
}
