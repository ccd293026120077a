//! `init`: a small site to start from.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use coursebook::base::{
    diagnostic::{Diagnostic, Problem},
    text::shell_word,
};

use super::{Failure, terminal};
use crate::commands::publish::cannot;

const WORKFLOW: &str = ".github/workflows/pages.yml";
/// The address of this version's wheel for Linux. Only the release workflow knows one.
const RELEASED_WHEEL: Option<&str> = option_env!("COURSEBOOK_RELEASED_WHEEL");

const STARTER: [(&str, &str); 6] = [
    ("site.yaml", include_str!("starter/site.yaml")),
    ("content/index.md", include_str!("starter/home.md")),
    ("content/records.bib", include_str!("starter/records.bib")),
    ("content/courses/first-steps/index.md", include_str!("starter/course.md")),
    ("content/courses/first-steps/01-first-kernel.md", include_str!("starter/lesson.md")),
    ("content/courses/first-steps/code/saxpy.cu", include_str!("starter/saxpy.cu")),
];

pub fn init(folder: &Path) -> Result<(), Failure> {
    if let Some(found) = ["site.yaml", "content"]
        .into_iter()
        .find(|name| folder.join(name).symlink_metadata().is_ok())
    {
        let fault = Diagnostic::error(
            Problem::CommandFailed,
            format!("`{}` already holds a site: `{found}` exists", folder.display()),
        );
        return Err(fault.hint("`init` overwrites nothing; name a new folder").into());
    }
    for (name, text) in STARTER {
        create(&folder.join(name), text)?;
    }
    if !create(&folder.join(".gitignore"), "/public/\n")? {
        terminal::status("Kept", "your .gitignore; the starter's would hold `/public/`");
    }
    let wheel = RELEASED_WHEEL.unwrap_or_default();
    let workflow = include_str!("starter/pages.yml").replace("RELEASED_WHEEL", wheel);
    let has_workflow = create(&folder.join(WORKFLOW), &workflow)?;
    if !has_workflow {
        terminal::status("Kept", format_args!("your {WORKFLOW}"));
    }
    terminal::status("Created", format_args!("a site in {}", folder.display()));
    let go_there = if folder == Path::new(".") {
        String::new()
    } else {
        format!("cd {} && ", shell_word(&folder.to_string_lossy()))
    };
    terminal::result("Next", format_args!("{go_there}coursebook serve --open"));
    terminal::result("Then", "coursebook add URL, for each course that is in a git repository");
    if has_workflow && wheel.is_empty() {
        terminal::result(
            "Last",
            format_args!("set COURSEBOOK in {WORKFLOW}, to publish on each push"),
        );
    }
    Ok(())
}

/// Writes a file unless there is one, and tells whether it did.
fn create(path: &Path, text: &str) -> Result<bool, Diagnostic> {
    if let Some(parent) = path.parent() {
        fs::create_dir_all(parent).map_err(cannot("create", parent))?;
    }
    match File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
        written => written.map(|()| true).map_err(cannot("write", path)),
    }
}
