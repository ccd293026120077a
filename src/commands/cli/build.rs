//! `build` and `check`, and the steps that `deploy` shares with them.

use std::{
    io::{self, Write},
    mem::ManuallyDrop,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use coursebook::{
    Options, Site, Summary,
    base::{
        diagnostic::{self, Diagnostic, Severity},
        memo::Memo,
        output::Content,
    },
};

use super::{
    Failure, arguments,
    terminal::{self, count, with_progress},
};
use crate::commands::publish::{Folder, Offline};

pub fn build(arguments: arguments::Build) -> Result<(), Failure> {
    let arguments::Build { site, output: folder, base_url, drafts, offline, strict } = arguments;
    let folder = folder.unwrap_or_else(|| site.strip_prefix(".").unwrap_or(&site).join("public"));
    let mut invocation = Invocation::new(&site, strict);
    let site = invocation.load(&Options { base_url, drafts })?;
    if invocation.has_failed() {
        invocation.check(&site);
        return invocation.report();
    }
    let wait = || {
        terminal::status(
            "Waiting",
            format_args!("for another build to finish with {}", folder.display()),
        )
    };
    let destination = Folder::open(&folder, &invocation.inputs, wait)?;
    let stage = |(path, content): (String, Content)| {
        destination.stage(&path, &content).map(|change| (path, change))
    };
    let staged = if offline {
        let offline = Offline::new(&site);
        let mut staged =
            invocation.render(&site, |path, content| stage(offline.convert(path, content)?));
        staged.push(stage(offline.into_loader()));
        staged
    } else {
        invocation.render(&site, |path, content| stage((path, content)))
    };
    invocation.report()?;
    let changes = destination.commit(&staged.into_iter().collect::<Result<_, _>>()?)?;
    let removed =
        if changes.removed > 0 { format!(", {} removed", changes.removed) } else { String::new() };
    let files = format!("{} of {} written{removed}", changes.written, count(changes.files, "file"));
    terminal::status(
        "Built",
        format_args!("{} ({}: {files})", invocation.summary(&site), folder.display()),
    );
    Ok(())
}

pub fn check(arguments: arguments::Check) -> Result<(), Failure> {
    let mut invocation = Invocation::new(&arguments.site, arguments.strict);
    let site = invocation.load(&Options::default())?;
    if arguments.files {
        list_files(&site);
    }
    invocation.check(&site);
    let compile =
        || with_progress("Compiling", None, |step| site.compile(step, &mut invocation.diagnostics));
    let compiled = arguments
        .compile
        .then(compile)
        .map(|programs| format!(" ({} compiled)", count(programs, "program")));
    invocation.report()?;
    terminal::status(
        "Checked",
        format_args!("{}{}", invocation.summary(&site), compiled.unwrap_or_default()),
    );
    Ok(())
}

fn list_files(site: &Site) {
    let line = |(path, fate)| match fate {
        Ok(address) => format!("{path}\t{address}\n"),
        Err(why) => format!("{path}\tleft out: {why}\n"),
    };
    // A reader such as `head` may stop listening.
    let _ = io::stdout().write_all(site.files().map(line).collect::<String>().as_bytes());
}

/// One build by a command that then exits. Its results are leaked, as the exit is far faster than their destructors.
pub struct Invocation<'a> {
    root: &'a Path,
    strict: bool,
    started: Instant,
    memo: ManuallyDrop<Memo>,
    inputs: Vec<PathBuf>,
    pub diagnostics: Vec<Diagnostic>,
}

impl<'a> Invocation<'a> {
    pub fn new(root: &'a Path, strict: bool) -> Self {
        let memo = ManuallyDrop::default();
        Self {
            root,
            strict,
            started: Instant::now(),
            memo,
            inputs: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    pub fn load(&mut self, options: &Options) -> Result<ManuallyDrop<Site>, Failure> {
        self.diagnostics.clear();
        let load = |_: &(dyn Fn() + Sync)| {
            coursebook::load(self.root, options, &self.memo, &mut self.diagnostics)
        };
        let loaded = with_progress("Reading", None, load);
        self.inputs = loaded.inputs;
        match loaded.site {
            Some(site) => Ok(ManuallyDrop::new(site)),
            None => self.report().and(Err(Failure::Reported)),
        }
    }

    pub fn render<T: Send>(
        &mut self,
        site: &Site,
        take: impl Fn(String, Content) -> T + Sync,
    ) -> Vec<T> {
        with_progress("Rendering", Some(site.file_count()), |step| {
            site.render(&mut self.diagnostics, |path, content| {
                step();
                take(path, content)
            })
        })
    }

    fn check(&mut self, site: &Site) {
        with_progress("Checking", Some(site.file_count()), |step| {
            site.check(step, &mut self.diagnostics)
        });
    }

    fn has_failed(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|diagnostic| self.strict || diagnostic.is_error())
    }

    /// Prints the diagnostics, and fails if any is an error.
    pub fn report(&mut self) -> Result<(), Failure> {
        diagnostic::sort(&mut self.diagnostics);
        let only_strict = self.strict && !self.diagnostics.iter().any(Diagnostic::is_error);
        if self.strict {
            self.diagnostics
                .iter_mut()
                .for_each(|diagnostic| diagnostic.severity = Severity::Error);
        }
        terminal::diagnostics(self.root, &self.diagnostics);
        if !self.has_failed() {
            return Ok(());
        }
        let cause = if only_strict { " (`--strict` makes warnings errors)" } else { "" };
        terminal::failure(format_args!(
            "with {}{cause}; nothing was written",
            tally(&self.diagnostics)
        ));
        Err(Failure::Reported)
    }

    pub fn summary(&self, site: &Site) -> String {
        summary(site.summary(), self.started.elapsed(), &self.diagnostics)
    }
}

/// Such as "4 courses, 13 lessons and 24 records in 0.05s, with 2 warnings".
pub fn summary(size: Summary, took: Duration, diagnostics: &[Diagnostic]) -> String {
    let (courses, lessons) = (count(size.courses, "course"), count(size.lessons, "lesson"));
    let faults = if diagnostics.is_empty() {
        String::new()
    } else {
        format!(", with {}", tally(diagnostics))
    };
    format!(
        "{courses}, {lessons} and {} in {:.2}s{faults}",
        count(size.records, "record"),
        took.as_secs_f64()
    )
}

/// Such as "1 error and 2 warnings".
pub fn tally(diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let kinds = [(errors, "error"), (diagnostics.len() - errors, "warning")];
    let counts: Vec<String> = kinds
        .into_iter()
        .filter(|(n, _)| *n > 0)
        .map(|(n, kind)| count(n, kind))
        .collect();
    counts.join(" and ")
}
