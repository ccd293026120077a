//! Keeps a deploy from taking a course off the live site by accident.

use std::collections::{BTreeMap, BTreeSet};

use coursebook::{
    Site,
    base::{
        diagnostic::{Diagnostic, Problem},
        output::{Content, Output},
        path::{CONTENT, COURSES, SourcePath},
        text::shell_word,
    },
};

use super::{LessonTitles, RemoteBranch, checkout::Checkout, lessons_of};

/// What makes a page a redirect.
const REFRESH: &str = r#"<meta http-equiv="refresh""#;
const SPARSE_HINT: &str = "`git sparse-checkout disable` checks out all files";

/// The courses and editions that the user lets go.
pub struct Removals<'a> {
    pub names: &'a [String],
    /// All of them, provided that the new site has no material in any course.
    pub all: bool,
}

/// A built site that is about to replace the live one.
pub struct Deployment<'a> {
    pub output: &'a Output,
    /// The files of the branch that stay as they are, with their sizes.
    pub kept: BTreeMap<String, u64>,
    /// The courses that publish a file of their own folder, and not only a page made of records.
    pub courses: BTreeSet<String>,
    pub lessons: LessonTitles,
}

/// How much of a course a site has. Redirects count for nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Extent {
    Nothing,
    /// The page that a record or a settings file gives a course without a folder.
    PageOnly,
    Material,
}

impl<'a> Deployment<'a> {
    pub fn new(site: &Site, output: &'a Output, kept: BTreeMap<String, u64>) -> Self {
        let courses = site
            .files()
            .filter(|(path, address)| address.is_ok() && !path.ends_with('/'))
            .filter_map(|(path, _)| Some(course_below(COURSES, &path)?.to_owned()))
            .collect();
        Self { output, kept, courses, lessons: lessons_of(site) }
    }

    fn extent(&self, course: &str) -> Extent {
        if self.courses.contains(course) {
            Extent::Material
        } else if self
            .output
            .get(&page_of(course))
            .is_some_and(|page| !is_redirect(page))
        {
            Extent::PageOnly
        } else {
            Extent::Nothing
        }
    }
}

impl Removals<'_> {
    /// Errors for all that `new` would take off the branch without the user's word.
    pub fn check(
        &self,
        branch: &RemoteBranch,
        new: &Deployment,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let mut faults = Vec::from_iter(sparse_site(branch.checkout()));
        let mut losses = losses(branch, new)?;
        for name in self.names {
            if losses.remove(name.as_str()).is_none() && new.courses.contains(name) {
                faults.push(still_there(name));
            }
        }
        let lets_all_go = self.all && new.courses.is_empty();
        if !losses.is_empty() && !lets_all_go {
            faults.push(refusal(branch, &losses));
        }
        Ok(faults)
    }
}

/// The live courses that would go, in whole or in part, each with the reason in words.
fn losses<'a>(
    branch: &'a RemoteBranch,
    new: &Deployment,
) -> Result<BTreeMap<&'a str, String>, Diagnostic> {
    let mut live: BTreeMap<&str, Vec<&String>> = BTreeMap::new();
    for path in branch.replaced() {
        if let Some(course) = course_below("courses", path) {
            live.entry(course).or_default().push(path);
        }
    }
    let mut losses = BTreeMap::new();
    for (course, files) in live {
        let extent = new.extent(course);
        let loss = if extent == Extent::Material {
            let loses_files = files.iter().any(|path| !new.output.contains_key(*path));
            loses_files
                .then(|| sparse_course(branch.checkout(), course))
                .flatten()
        } else if live_extent(branch, course)? <= extent {
            None
        } else if extent == Extent::PageOnly {
            Some("would keep its page, but none of its material".to_owned())
        } else {
            Some("would go".to_owned())
        };
        losses.extend(loss.map(|loss| (course, loss)));
    }
    Ok(losses)
}

fn live_extent(branch: &RemoteBranch, course: &str) -> Result<Extent, Diagnostic> {
    let listed = branch.courses();
    if listed.is_some_and(|courses| courses.contains(course)) {
        return Ok(Extent::Material);
    }
    let files = branch.files_without(REFRESH, &format!("courses/{course}/"))?;
    // Only the files can tell on a branch whose manifest lists no courses.
    Ok(if !files.contains(&page_of(course)) {
        Extent::Nothing
    } else if listed.is_none() && files.len() > 1 {
        Extent::Material
    } else {
        Extent::PageOnly
    })
}

fn sparse_course(site: &Checkout, course: &str) -> Option<String> {
    let left_out = site.inner(&format!("{COURSES}/{course}")).left_out(&["."]);
    let example = left_out.first()?;
    Some(format!("would lose files, and a sparse checkout leaves out `{example}`"))
}

/// Without its settings a site might publish what they exclude, and without its records lose them.
fn sparse_site(site: &Checkout) -> Option<Diagnostic> {
    let left_out = site.left_out(&["site.yaml", CONTENT, "themes"]);
    let example = left_out
        .iter()
        .map(|path| SourcePath::new(path))
        .find(|path| path.below(COURSES).is_none() || path.is_course_settings())?;
    let message = format!("the site is not whole: a sparse checkout leaves out `{example}`");
    Some(Diagnostic::error(Problem::CommandFailed, message).hint(SPARSE_HINT))
}

fn refusal(branch: &RemoteBranch, losses: &BTreeMap<&str, String>) -> Diagnostic {
    let mut reasons = Vec::new();
    let mut options = Vec::new();
    for (course, loss) in losses {
        reasons.push(format!("`{course}` {loss}"));
        options.push(format!("--remove {}", shell_word(course)));
    }
    let what = if losses.len() == 1 { "a course" } else { "courses" };
    Diagnostic::error(Problem::LostAddress, format!("this would take {what} off `{branch}`"))
        .hint(reasons.join("\n"))
        .hint(format!("see whether {COURSES}/ is complete; {SPARSE_HINT}"))
        .hint(format!("if you mean it, add `{}`", options.join(" ")))
}

fn still_there(course: &str) -> Diagnostic {
    let message = format!("`--remove` names `{course}`, which is still part of the site");
    Diagnostic::error(Problem::CommandFailed, message)
        .hint("first delete its folder, or list it under `exclude` in site.yaml")
}

/// The name of the folder directly in `courses` that holds a path.
fn course_below<'a>(courses: &str, path: &'a str) -> Option<&'a str> {
    Some(path.strip_prefix(courses)?.strip_prefix('/')?.split_once('/')?.0)
}

fn page_of(course: &str) -> String {
    format!("courses/{course}/index.html")
}

fn is_redirect(page: &Content) -> bool {
    matches!(page, Content::Bytes(html) if memchr::memmem::find(html, REFRESH.as_bytes()).is_some())
}
