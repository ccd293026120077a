//! The one way in which a note takes in the text of another file, whatever the syntax that asks for
//! it.

use std::{
    cell::{Cell, OnceCell, RefCell},
    ops::Range,
    sync::Arc,
};

use serde_json::Value;
use typed_arena::Arena;

use super::{Data, Dialect, Inclusions, OutputFormat, OwnPaths, inclusions::Inclusion};
use crate::base::{
    conventions::solution,
    diagnostic::{Diagnostic, Problem},
    file::{SourceFile, Span},
    path::SourcePath,
};

/// Text that is parsed and kept costs more than text that a template only looks at.
const WORK_PER_BYTE: usize = 4;
const MAX_DEPTH: usize = 16;
const MAX_INCLUSIONS: usize = 5_000;
const MAX_INCLUDED_BYTES: usize = 16 << 20;

/// The files of the site.
pub trait FileAccess {
    /// `None` if there is no such file.
    fn fetch(&self, path: &SourcePath) -> Result<Option<Fetched>, Refusal>;

    /// What a data file holds, or a note's front matter.
    fn values(&self, _path: &SourcePath) -> Result<Arc<Data>, Refusal> {
        Err(Refusal::missing())
    }
}

/// Why a file cannot be included.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    /// The file at this path is a hidden solution, which is no fault of the note.
    Solution(SourcePath),
    Other(String),
}

impl Refusal {
    pub fn outside() -> Self {
        Self::Other(
            "it lies outside the site's folder, or outside an added course's own".to_owned(),
        )
    }

    pub fn missing() -> Self {
        Self::Other("there is no such file".to_owned())
    }

    fn reason(&self) -> &str {
        match self {
            Self::Solution(_) => "solutions are hidden",
            Self::Other(reason) => reason,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fetched {
    pub file: SourceFile,
    /// Where the text starts. A note's front matter is private.
    pub start: usize,
}

/// All that a note is read from. Ranges here, and in the document tree, are those of
/// [`Inclusions`].
pub struct Input<'f> {
    pub file: &'f SourceFile,
    /// Where the file's text starts, after its front matter.
    pub start: usize,
    /// As it was written. Only a dialect that can show it has it.
    pub front_matter: Value,
    pub dialect: &'f Dialect,
    traits: OnceCell<NoteTraits>,
    /// The work that the note has caused beyond its own length, in bytes read or made.
    work: Cell<usize>,
    files: &'f dyn FileAccess,
    inclusions: RefCell<Inclusions>,
    /// Once a limit is passed nothing more is included, which ends a loop at once however it
    /// branches.
    is_past_limit: Cell<bool>,
    texts: Arena<String>,
}

/// What a note's path and front matter say about how to read its text.
#[derive(Default)]
pub struct NoteTraits {
    pub format: OutputFormat,
    /// It is named or titled as an exercise.
    pub is_exercise: bool,
}

/// The text of an included file.
#[derive(Clone, Copy)]
pub struct Included<'a> {
    pub text: &'a str,
    /// Add it to a range of `text` to get a range for the document tree.
    pub offset: usize,
}

impl<'f> Input<'f> {
    pub fn new(file: &'f SourceFile, dialect: &'f Dialect, files: &'f dyn FileAccess) -> Self {
        let (inclusions, is_past_limit, texts) = Default::default();
        Self {
            file,
            start: 0,
            front_matter: Value::Null,
            dialect,
            traits: OnceCell::new(),
            work: Cell::new(0),
            files,
            inclusions,
            is_past_limit,
            texts,
        }
    }

    /// It counts only before the text is read.
    pub fn set_traits(&self, traits: NoteTraits) {
        self.traits.get_or_init(|| traits);
    }

    pub fn traits(&self) -> &NoteTraits {
        self.traits.get_or_init(NoteTraits::default)
    }

    /// Counts work towards the budget of the note's course.
    pub fn spend(&self, work: usize) {
        self.work.set(self.work.get().saturating_add(work));
    }

    pub fn work(&self) -> usize {
        self.work.get()
    }

    /// Like [`Self::include`], for text that is shown as it was typed.
    pub fn include_verbatim(
        &self,
        written: &str,
        folders: &[SourcePath],
        asked_at: Range<usize>,
    ) -> Result<Included<'_>, Diagnostic> {
        if let Ok(Some(Fetched { file, start })) = self.peek(written, folders)
            && file.path.is_note()
            && may_hide_text(&file.text[start..], self.dialect)
        {
            let message =
                format!("cannot list `{written}`: the note may have comments or hidden text");
            return Err(Diagnostic::warning(Problem::BadInclude, message));
        }
        self.include(written, folders, asked_at)
    }

    /// Takes note of the included files of which nothing is left on the page.
    pub fn hide_inclusions(&self, removed: &[Range<usize>], kept: &[Range<usize>]) {
        self.inclusions.borrow_mut().mark_hidden(removed, kept);
    }

    /// Includes `written` from the first of `folders` that has it, or from the project's root if it
    /// starts with `/`.
    ///
    /// The fault has no place yet. It is an error if a limit is passed, and else a warning that
    /// calls for a mark on the page.
    pub fn include(
        &self,
        written: &str,
        folders: &[SourcePath],
        asked_at: Range<usize>,
    ) -> Result<Included<'_>, Diagnostic> {
        self.check_limits(asked_at.start)?;
        let fetched = self
            .peek(written, folders)
            .and_then(|fetched| fetched.ok_or_else(Refusal::missing));
        let Fetched { file, start } = fetched.map_err(|why| {
            Diagnostic::warning(
                Problem::BadInclude,
                format!("cannot include `{written}`: {}", why.reason()),
            )
        })?;
        let text = self.keep(file.text[start..].to_owned());
        self.spend(text.len());
        let mut inclusions = self.inclusions.borrow_mut();
        let offset = inclusions.next_offset(self.file);
        let (is_hidden, is_page, own_paths) = Default::default();
        inclusions
            .all
            .push(Inclusion { file, asked_at, offset, is_hidden, is_page, own_paths });
        Ok(Included { text, offset: offset + start })
    }

    /// Has paths in the file that was included last start from that file.
    pub fn give_own_paths(&self, paths: OwnPaths) {
        if let Some(last) = self.inclusions.borrow_mut().all.last_mut() {
            last.own_paths = paths;
        }
    }

    /// Takes the file that was included last for a page of its own, and so no part of this note.
    pub fn keep_as_page(&self) {
        if let Some(last) = self.inclusions.borrow_mut().all.last_mut() {
            (last.is_page, last.own_paths) = (true, OwnPaths::ALL);
        }
    }

    /// The folder of the innermost file around an offset that has paths of its own, with those.
    pub fn own_paths_at(&self, offset: usize) -> Option<(SourcePath, OwnPaths)> {
        let inclusions = self.inclusions.borrow();
        let found = inclusions
            .chain(offset)
            .find(|it| it.own_paths != OwnPaths::default())?;
        Some((found.file.path.parent(), found.own_paths.clone()))
    }

    /// The values of a data file, or another note's front matter. The fault is a warning that has
    /// no place yet.
    pub fn consult(&self, path: SourcePath) -> Result<Arc<Data>, Diagnostic> {
        let consulted = &mut self.inclusions.borrow_mut().consulted;
        let values = consulted
            .entry(path.clone())
            .or_insert_with(|| self.files.values(&path));
        values.clone().map_err(|why| {
            Diagnostic::warning(
                Problem::BadInclude,
                format!("cannot read `{path}`: {}", why.reason()),
            )
        })
    }

    /// Looks at a file of which the note shows nothing, since the selection is not asked.
    pub fn peek(&self, written: &str, folders: &[SourcePath]) -> Result<Option<Fetched>, Refusal> {
        let relative = written.replace('\\', "/");
        let folders = match self.dialect.root() {
            Some(root) if relative.starts_with('/') => std::slice::from_ref(root),
            _ => folders,
        };
        let fetches = &mut self.inclusions.borrow_mut().fetches;
        for folder in folders {
            let path = folder.join(&relative).ok_or_else(Refusal::outside)?;
            if let Some(fetched) = fetches
                .entry(path)
                .or_insert_with_key(|path| self.files.fetch(path))
                .clone()?
            {
                return Ok(Some(fetched));
            }
        }
        Ok(None)
    }

    /// The path of the file that `written` names, if that is a hidden solution.
    pub fn hidden_solution(&self, written: &str, folders: &[SourcePath]) -> Option<SourcePath> {
        match self.peek(written, folders) {
            Err(Refusal::Solution(path)) => Some(path),
            _ => None,
        }
    }

    pub fn exists(&self, written: &str, folders: &[SourcePath]) -> bool {
        !matches!(self.peek(written, folders), Ok(None))
    }

    /// Makes a text last as long as the document tree, which borrows from it.
    pub fn keep(&self, text: String) -> &str {
        self.spend(text.len().saturating_sub(self.file.text.len()) * WORK_PER_BYTE);
        self.texts.alloc(text)
    }

    pub fn span(&self, range: Range<usize>) -> Span {
        self.inclusions.borrow().span(self.file, range)
    }

    /// The folder of the file that holds an offset: the note's, or an included file's.
    pub fn folder_at(&self, offset: usize) -> SourcePath {
        self.span(offset..offset).file.path.parent()
    }

    pub fn into_inclusions(self) -> Inclusions {
        self.inclusions.into_inner()
    }

    fn check_limits(&self, offset: usize) -> Result<(), Diagnostic> {
        let inclusions = self.inclusions.borrow();
        let chain: Vec<&SourcePath> = inclusions
            .chain(offset)
            .map(|inclusion| &inclusion.file.path)
            .collect();
        let message = if self.is_past_limit.get() {
            "this note's includes are past a limit".to_owned()
        } else if chain.len() >= MAX_DEPTH && chain[1..].contains(&chain[0]) {
            format!("`{}` includes itself", chain[0].name())
        } else if chain.len() >= MAX_DEPTH {
            format!("includes nest deeper than the limit of {MAX_DEPTH}")
        } else if inclusions.all.len() >= MAX_INCLUSIONS {
            format!("this note includes more than the limit of {MAX_INCLUSIONS} files")
        } else if inclusions.next_offset(self.file) - self.file.text.len() > MAX_INCLUDED_BYTES {
            format!("this note includes more than the limit of {} MiB", MAX_INCLUDED_BYTES >> 20)
        } else {
            return Ok(());
        };
        self.is_past_limit.set(true);
        Err(Diagnostic::error(Problem::PastLimit, message))
    }
}

/// Whether a note has the sign of any syntax for keeping text off its page.
fn may_hide_text(note: &str, dialect: &Dialect) -> bool {
    const SIGNS: &str = "<!-- {% {# {/* {::comment {{< {{% ]: hidden content-visible remove- \
        remove_ only:: {only} ifconfig todo echo include";
    let note = note.to_lowercase();
    let mut words = note.split(|c: char| !c.is_alphabetic());
    let is_comment =
        |line: &str| line.starts_with('%') || (line.starts_with("..") && !line.contains("::"));
    SIGNS.split(' ').any(|sign| note.contains(sign))
        || note.lines().map(str::trim_start).any(is_comment)
        || (dialect.hides_solutions && words.any(solution::is_noun))
}

/// A note on its own.
impl FileAccess for () {
    fn fetch(&self, _: &SourcePath) -> Result<Option<Fetched>, Refusal> {
        Ok(None)
    }
}
