//! Prints as cargo does: colour and progress bars on a terminal only.
//!
//! Failures to print are ignored, so that a closed pipe does not stop a build halfway.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    time::Duration,
};

use annotate_snippets::Renderer;
use anstyle::{AnsiColor, Style};
use coursebook::base::diagnostic::Diagnostic;
use indicatif::{ProgressBar, ProgressStyle};

use super::report;

const GOOD: Style = AnsiColor::Green.on_default().bold();
const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
const BAD: Style = AnsiColor::Red.on_default().bold();

/// Says how the work is going.
pub fn status(verb: &str, message: impl Display) {
    line(anstream::stderr(), GOOD, verb, message);
}

pub fn failure(message: impl Display) {
    line(anstream::stderr(), BAD, "Failed", message);
}

/// Gives what the user asked for, such as an address, on the standard output.
pub fn result(verb: &str, message: impl Display) {
    line(anstream::stdout(), GOOD, verb, message);
}

/// Several lines under one verb.
pub fn list(verb: &str, lines: impl IntoIterator<Item = impl Display>) {
    for (index, line) in lines.into_iter().enumerate() {
        status(if index == 0 { verb } else { "" }, line);
    }
}

/// Like [`list`], for what needs the user's attention.
pub fn alert(verb: &str, lines: Vec<String>) {
    for (index, text) in lines.into_iter().enumerate() {
        line(anstream::stderr(), DOUBTFUL, if index == 0 { verb } else { "" }, text);
    }
}

/// Writes to the standard output, for programs.
pub fn data(text: &str) {
    let _ = io::stdout().write_all(text.as_bytes());
}

/// Writes to the standard output, without its colours if that is no terminal.
pub fn styled(text: &str) {
    let _ = anstream::stdout().write_all(text.as_bytes());
}

fn line(mut stream: impl Write, style: Style, verb: &str, message: impl Display) {
    let line = format!("{style}{verb:>12}{style:#} {}\n", report::printable(&message.to_string()));
    let _ = stream.write_all(line.as_bytes());
}

/// File names are shown from the current folder, by way of `site`.
pub fn diagnostics<'a>(site: &Path, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let plain = anstream::AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never;
    let renderer = if plain { Renderer::plain() } else { Renderer::styled() };
    let _ = anstream::stderr().write_all(report::render(&renderer, site, diagnostics).as_bytes());
}

/// Runs `work` under a progress bar of `steps` steps, or under a spinner if their number is not
/// known.
pub fn with_progress<T>(
    verb: &'static str,
    steps: Option<usize>,
    work: impl FnOnce(&(dyn Fn() + Sync)) -> T,
) -> T {
    let bar = steps.map_or_else(ProgressBar::new_spinner, |steps| ProgressBar::new(steps as u64));
    if bar.is_hidden() {
        return work(&|| ());
    }
    let gauge = if steps.is_some() { "[{bar:30}] {pos}/{len}" } else { "{spinner}" };
    if let Ok(style) = ProgressStyle::with_template(&format!("{{prefix:>12.cyan.bold}} {gauge}")) {
        bar.set_style(style.progress_chars("=> "));
    }
    bar.set_prefix(verb);
    bar.enable_steady_tick(Duration::from_millis(100));
    let done = work(&|| bar.inc(1));
    bar.finish_and_clear();
    done
}
