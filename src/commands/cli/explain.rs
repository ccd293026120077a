//! `explain`: what was decided about a course or a file, and why.

use std::path::{self, Path, PathBuf};

use anstyle::{AnsiColor, Style};
use coursebook::{
    Options, Row, Table,
    base::{
        diagnostic::{Diagnostic, Problem},
        path::{CONTENT, COURSES, SourcePath},
    },
};
use unicode_width::UnicodeWidthStr;

use super::{Failure, arguments, build::Invocation, report::printable, terminal};
use crate::commands::import;

const HEADING: Style = AnsiColor::Green.on_default().bold();
const REMARK: Style = Style::new().dimmed();
/// A longer cell pushes the rest of its own line aside, and not the whole column.
const MAX_COLUMN: usize = 56;

pub fn explain(arguments: &arguments::Explain) -> Result<(), Failure> {
    let (root, path) = locate(&arguments.path)?;
    import::finish_interrupted(&root)?;
    let site = Invocation::new(&root, false).load(&Options::default())?;
    let sections: Vec<String> = site.explain(&path)?.iter().map(laid_out).collect();
    terminal::styled(&sections.join("\n"));
    Ok(())
}

/// The site's folder, and the path from there. Outside `content/` a path starts at the courses.
fn locate(given: &Path) -> Result<(PathBuf, SourcePath), Diagnostic> {
    let is_content = |folder: &&Path| {
        folder.ends_with(CONTENT)
            && (folder.join("courses").is_dir() || folder.with_file_name("site.yaml").is_file())
    };
    let in_site = |path: &Path| {
        let path = path::absolute(path).ok()?;
        // A course may have a `content/` of its own, so the outermost counts.
        let root = path.ancestors().filter(is_content).last()?.parent()?;
        let rest = path
            .strip_prefix(root)
            .ok()?
            .to_str()?
            .replace(path::MAIN_SEPARATOR, "/");
        Some((root.to_owned(), SourcePath::default().join(&rest)?))
    };
    in_site(given)
        .or_else(|| in_site(&Path::new(COURSES).join(given)))
        .ok_or_else(|| {
            let message = format!("`{}` does not lie in a site's content/", given.display());
            Diagnostic::error(Problem::CommandFailed, message)
                .hint("give a path such as content/courses/NAME, or in the site's folder just NAME")
        })
}

fn laid_out(Table { heading, rows }: &Table) -> String {
    let mut widths: Vec<usize> = Vec::new();
    for Row { cells, .. } in rows {
        widths.resize(widths.len().max(cells.len()), 0);
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = cell.width().min(MAX_COLUMN).max(*width);
        }
    }
    let mut text = format!("{HEADING}{}{HEADING:#}\n", printable(heading));
    for Row { cells, remark } in rows {
        let mut line = String::new();
        for (cell, width) in cells.iter().zip(&widths) {
            line +=
                &format!("  {}{}", printable(cell), " ".repeat(width.saturating_sub(cell.width())));
        }
        if !remark.is_empty() {
            line += &format!("  {REMARK}{}{REMARK:#}", printable(remark));
        }
        text += line.trim_end();
        text.push('\n');
    }
    text
}
