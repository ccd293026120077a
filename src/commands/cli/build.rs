//! `build`, and the steps that other commands share with it.

use std::{
    fs,
    mem::ManuallyDrop,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use coursebook::{
    Accepted, Options, Site, SlideFiles, Summary,
    base::{
        diagnostic::{Diagnostic, Severity},
        memo::Memo,
        output::{Content, LastOutput},
        text::count,
    },
};

use super::{
    Failure, arguments,
    findings::{self, Findings},
    terminal::{self, with_progress},
};
use crate::commands::publish::{Folder, Offline, State, cannot, lessons_of, lost_lessons};

pub fn build(arguments: arguments::Build) -> Result<(), Failure> {
    let arguments::Build { site, output: folder, base_url, drafts, offline, strict } = arguments;
    let folder = folder.unwrap_or_else(|| site.strip_prefix(".").unwrap_or(&site).join("public"));
    let mut invocation = Invocation::new(&site, strict);
    let mut site = invocation.load(&Options { base_url, drafts })?;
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
    let slides =
        invocation.draw_slides(&mut site, &destination, |path, content| stage((path, content)));
    let mut staged = slides.drawn;
    staged.extend(slides.kept.into_iter().map(|path| Ok((path, State::Unchanged))));
    if offline {
        let offline = Offline::new(&site);
        staged.extend(
            invocation.render(&site, |path, content| stage(offline.convert(path, content)?)),
        );
        staged.push(stage(offline.into_loader()));
    } else {
        staged.extend(invocation.render(&site, |path, content| stage((path, content))));
    }
    invocation.report()?;
    let changes =
        destination.commit(&staged.into_iter().collect::<Result<_, _>>()?, &lessons_of(&site))?;
    for lines in lost_lessons(&destination.last_lessons, &site) {
        terminal::alert("Lost", lines);
    }
    let removed =
        if changes.removed > 0 { format!(", {} removed", changes.removed) } else { String::new() };
    let files = format!("{} of {} written{removed}", changes.written, count(changes.files, "file"));
    invocation.conclude("Built", &site, &format!(" ({}: {files})", folder.display()));
    Ok(())
}

/// One build by a command that then exits. Its results are leaked, as the exit is far faster than
/// their destructors.
pub struct Invocation<'a> {
    root: &'a Path,
    strict: bool,
    started: Instant,
    memo: ManuallyDrop<Memo>,
    inputs: Vec<PathBuf>,
    accepted: Accepted,
    /// Whether diagnostics go to standard output as JSON, in place of the report for people.
    pub prints_json: bool,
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
            accepted: Accepted::default(),
            prints_json: false,
            diagnostics: Vec::new(),
        }
    }

    pub fn load(&mut self, options: &Options) -> Result<ManuallyDrop<Site>, Failure> {
        self.diagnostics.clear();
        let load = |_: &(dyn Fn() + Sync)| {
            coursebook::load(self.root, options, &self.memo, &mut self.diagnostics)
        };
        let loaded = with_progress("Reading", None, load);
        (self.inputs, self.accepted) = (loaded.inputs, loaded.accepted);
        match loaded.site {
            Some(site) => Ok(ManuallyDrop::new(site)),
            None => self.report().and(Err(Failure::Reported)),
        }
    }

    pub fn draw_slides<T: Send>(
        &mut self,
        site: &mut Site,
        last: &(dyn LastOutput + Sync),
        take: impl Fn(String, Content) -> T + Sync,
    ) -> SlideFiles<T> {
        with_progress("Drawing", None, |step| {
            site.draw_slides(last, &mut self.diagnostics, |path, content| {
                step();
                take(path, content)
            })
        })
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

    /// Gives the size of each file.
    pub fn check(&mut self, site: &Site) -> Vec<(String, u64)> {
        with_progress("Checking", Some(site.file_count()), |step| {
            site.check(step, &mut self.diagnostics)
        })
    }

    /// Writes all warnings so far to the site's list of accepted ones, unless there are errors.
    pub fn accept(&mut self) -> Result<(), Failure> {
        if self.findings().errors() > 0 {
            return self.report();
        }
        let (path, text) = (self.root.join(Accepted::FILE), Accepted::text_for(&self.diagnostics));
        fs::write(&path, &text).map_err(cannot("write", &path))?;
        self.accepted = Accepted::of_text(&text);
        Ok(())
    }

    fn findings(&self) -> Findings {
        Findings::new(&self.diagnostics, &self.accepted)
    }

    fn has_failed(&self) -> bool {
        self.findings()
            .shown
            .iter()
            .any(|diagnostic| self.strict || diagnostic.is_error())
    }

    /// Prints the diagnostics, and fails if any is an error.
    pub fn report(&mut self) -> Result<(), Failure> {
        let mut findings = self.findings();
        let only_strict = findings.errors() == 0;
        if self.strict {
            findings
                .shown
                .iter_mut()
                .for_each(|diagnostic| diagnostic.severity = Severity::Error);
        }
        if self.prints_json {
            terminal::data(&format!(
                "{:#}\n",
                findings::as_json(&self.diagnostics, &self.accepted)
            ));
        } else {
            terminal::diagnostics(self.root, &findings.shown);
            terminal::list("Totals", findings.totals());
        }
        if findings.errors() == 0 {
            return Ok(());
        }
        let cause = if only_strict { " (`--strict` makes warnings errors)" } else { "" };
        terminal::failure(format_args!("with {findings}{cause}; nothing was written"));
        Err(Failure::Reported)
    }

    /// Prints each course's count of withheld solutions, and then the site in short.
    pub fn conclude(&self, verb: &str, site: &Site, details: &str) {
        let withheld = site.withheld_solutions().into_iter().map(|(course, withheld)| {
            let (files, sections) =
                (count(withheld.files, "file"), count(withheld.sections, "section"));
            format!("{files} and {sections} of {course}, as solutions")
        });
        terminal::list("Withheld", withheld);
        terminal::status(verb, self.summary(site) + details);
    }

    fn summary(&self, site: &Site) -> String {
        summary(site.summary(), self.started.elapsed(), &self.findings())
    }
}

/// Such as "4 courses, 13 lessons and 24 records in 0.05s, with 2 warnings".
pub fn summary(size: Summary, took: Duration, findings: &Findings) -> String {
    let (courses, lessons) = (count(size.courses, "course"), count(size.lessons, "lesson"));
    let faults = if findings.is_empty() { String::new() } else { format!(", with {findings}") };
    format!(
        "{courses}, {lessons} and {} in {:.2}s{faults}",
        count(size.records, "record"),
        took.as_secs_f64()
    )
}
