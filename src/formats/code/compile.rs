//! `check --compile`: the one place where anything that a site names is run.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Seek},
    path::{self, Path},
    process::{Child, Command, ExitStatus, Stdio},
    thread,
    time::{Duration, Instant},
};

use crate::base::{
    diagnostic::{Diagnostic, Problem, Report, in_parallel},
    file::{SourceFile, Span},
};

const TIME_LIMIT: Duration = Duration::from_secs(120);

/// How much of what a compiler prints is read, and how much of that is shown.
const MAX_OUTPUT_BYTES: u64 = 1 << 20;
const MAX_SHOWN_LINES: usize = 12;
const MAX_SHOWN_LINE_BYTES: usize = 300;

const PLACEHOLDER: &str = "{file}";

/// Runs on each program the command for its extension, and tells how many compiled. Others are
/// passed over.
pub fn compile(
    root: &Path,
    commands: &BTreeMap<String, Vec<String>>,
    programs: &[SourceFile],
    progress: &(dyn Fn() + Sync),
    diagnostics: &mut Vec<Diagnostic>,
) -> usize {
    if commands.is_empty() {
        diagnostics.push(
            Diagnostic::error(Problem::CompileFailed, "there is no command to compile with")
                .hint("give one for each extension under `compile` in site.yaml, such as `cu: nvcc -c {file}`"),
        );
        return 0;
    }
    let mut faults = Vec::new();
    let compiled = in_parallel(programs, &mut faults, |program, faults| {
        let extension = program.path.extension();
        let words = commands
            .get(extension)
            .or_else(|| commands.get(&extension.to_lowercase()));
        let compiled =
            words.and_then(|words| compile_one(root, words, program, TIME_LIMIT).report(faults));
        progress();
        compiled
    });
    // A compiler that is missing is missing for every program, and is reported once.
    crate::base::diagnostic::sort(&mut faults);
    diagnostics.append(&mut faults);
    compiled.into_iter().flatten().count()
}

fn compile_one(
    root: &Path,
    words: &[String],
    program: &SourceFile,
    limit: Duration,
) -> Result<(), Diagnostic> {
    let Some((compiler, arguments)) = words.split_first() else {
        return Err(Diagnostic::error(
            Problem::CompileFailed,
            format!("the `compile` command for `{}` is empty", program.path.extension()),
        ));
    };
    let file = in_site(root, program.path.as_str());
    let ran = run(command(root, compiler, arguments, &file), limit);
    let (status, output) = ran.map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => Diagnostic::error(
            Problem::CompileFailed,
            format!("the compiler `{compiler}` was not found"),
        )
        .hint("install it and put it on the PATH, or change `compile` in site.yaml"),
        _ => Diagnostic::error(Problem::CompileFailed, format!("cannot run `{compiler}`: {error}")),
    })?;
    match status {
        Some(status) if status.success() => Ok(()),
        Some(status) => {
            let fault = Diagnostic::error(
                Problem::CompileFailed,
                format!("`{compiler}` failed on `{}` ({status})", program.path),
            );
            // On Windows this also turns the separators, so that `place` finds the program.
            let output = output.replace(&file, program.path.as_str());
            Err(explained(fault, program, &output.replace(&in_site(root, ""), "")))
        }
        None => Err(Diagnostic::error(
            Problem::CompileFailed,
            format!("`{compiler}` was stopped at the limit of {} seconds", limit.as_secs()),
        )
        .in_file(&program.path)),
    }
}

fn command(root: &Path, compiler: &str, arguments: &[String], file: &str) -> Command {
    // The command runs in a scratch folder, but `./build.sh` is meant from the site's folder.
    let mut command = if compiler.contains('/') {
        Command::new(in_site(root, compiler))
    } else {
        Command::new(compiler)
    };
    command.args(arguments.iter().map(|word| word.replace(PLACEHOLDER, file)));
    if !arguments.iter().any(|word| word.contains(PLACEHOLDER)) {
        command.arg(file);
    }
    command
}

/// A path from the site's folder, as a compiler can open it from anywhere.
fn in_site(root: &Path, path: &str) -> String {
    let root = path::absolute(root).unwrap_or_else(|_| root.to_owned());
    without_verbatim_prefix(&root.join(path).to_string_lossy())
}

/// On Windows a canonical path starts with `\\?\`, which few compilers understand.
fn without_verbatim_prefix(path: &str) -> String {
    match path.strip_prefix(r"\\?\UNC\") {
        Some(share) => format!(r"\\{share}"),
        None => path.strip_prefix(r"\\?\").unwrap_or(path).to_owned(),
    }
}

/// Runs a command in a scratch folder. Gives its status, or `None` if it timed out, and its output.
fn run(mut command: Command, limit: Duration) -> io::Result<(Option<ExitStatus>, String)> {
    let scratch = tempfile::tempdir().map_err(io::Error::other)?;
    // A file, unlike a pipe, neither fills up nor waits for a child that the compiler left behind.
    let mut log: File = tempfile::tempfile().map_err(io::Error::other)?;
    command
        .current_dir(&scratch)
        .stdin(Stdio::null())
        .stdout(log.try_clone()?)
        .stderr(log.try_clone()?);
    let (mut child, started) = (start(&mut command)?, Instant::now());
    let status = loop {
        match child.try_wait()? {
            Some(status) => break Some(status),
            None if started.elapsed() < limit => thread::sleep(Duration::from_millis(10)),
            None => break stop(&mut child).map(|()| None)?,
        }
    };
    let mut output = Vec::new();
    log.rewind()?;
    log.take(MAX_OUTPUT_BYTES).read_to_end(&mut output)?;
    Ok((status, String::from_utf8_lossy(&output).into_owned()))
}

fn start(command: &mut Command) -> io::Result<Child> {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    command.spawn()
}

/// Kills a compiler together with its child processes.
fn stop(child: &mut Child) -> io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    )?;
    #[cfg(not(unix))]
    child.kill()?;
    child.wait().map(drop)
}

/// Puts the fault at the line of the compiler's first error, with what the compiler said from there
/// on.
fn explained(fault: Diagnostic, program: &SourceFile, output: &str) -> Diagnostic {
    let lines: Vec<&str> = output.lines().filter(|line| !line.trim().is_empty()).collect();
    let is_error = |line: &&str| {
        ["error:", "Error:", "error #", "-S-"]
            .iter()
            .any(|sign| line.contains(sign))
    };
    let error = lines.iter().position(is_error);
    let place = |at: usize| Some((at, place(program, lines[at])?));
    // gfortran names the place some lines before the error.
    let found = error
        .and_then(|error| (0..=error).rev().find_map(place))
        .or_else(|| (0..lines.len()).find_map(place));
    let first = found.as_ref().map(|(at, _)| *at).or(error).unwrap_or(0);
    let fault = match found {
        Some((_, span)) => fault.at(span),
        None => fault.in_file(&program.path),
    };
    let shown = lines[first..].iter().take(MAX_SHOWN_LINES);
    let shown: Vec<&str> = shown
        .map(|line| &line[..line.floor_char_boundary(MAX_SHOWN_LINE_BYTES)])
        .collect();
    if shown.is_empty() { fault } else { fault.hint(shown.join("\n")) }
}

/// The line of the program that a message names: as `a.c:12`, as `a.cu(12)` or as `"a.c", line 12`.
fn place(program: &SourceFile, message: &str) -> Option<Span> {
    let (_, rest) = message.split_once(program.path.as_str())?;
    let rest = rest
        .strip_prefix([':', '('])
        .or_else(|| rest.strip_prefix("\", line "))?;
    let number: usize = rest
        .trim_start()
        .split(|c: char| !c.is_ascii_digit())
        .next()?
        .parse()
        .ok()?;
    let mut lines = program.text.split_inclusive('\n');
    let start: usize = lines.by_ref().take(number.checked_sub(1)?).map(str::len).sum();
    let line = lines.next()?;
    Some(program.span(start + line.len() - line.trim_start().len()..start + line.trim_end().len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_is_read_from_each_compilers_first_error() {
        let program = SourceFile::new("code/a.x", "one\ntwo\nthree\n");
        let outputs = [
            "code/a.x:1:1: warning: unused\ncode/a.x:2:5: error: expected ';'",
            "code/a.x(2): error: identifier is undefined\ncode/a.x(3): error: again",
            "code/a.x:2:10:\n\n    2 | two\n      |   1\nError: Syntax error at (1)",
            "\"code/a.x\", line 2: error: expected a \";\"",
        ];
        for output in outputs {
            let fault =
                explained(Diagnostic::error(Problem::CompileFailed, "failed"), &program, output);
            assert_eq!(
                fault.place,
                crate::base::diagnostic::Place::Span(program.span(4..7)),
                "{output}"
            );
        }
    }

    #[test]
    fn a_compiler_gets_a_windows_path_as_people_write_it() {
        assert_eq!(without_verbatim_prefix(r"\\?\C:\site\a.cu"), r"C:\site\a.cu");
        assert_eq!(without_verbatim_prefix(r"\\?\UNC\host\home\a.cu"), r"\\host\home\a.cu");
        assert_eq!(without_verbatim_prefix("/site/a.cu"), "/site/a.cu");
    }

    /// The pipe closes only when every process that holds it has ended.
    #[cfg(unix)]
    #[test]
    fn stopping_a_compiler_stops_its_children() {
        let mut command = Command::new("sh");
        command
            .args(["-c", "(echo started; sleep 600; echo survived) & wait"])
            .stdout(Stdio::piped());
        let mut child = start(&mut command).unwrap();
        let mut pipe = child.stdout.take().unwrap();
        pipe.read_exact(&mut [0; "started\n".len()]).unwrap();
        stop(&mut child).unwrap();
        assert_eq!(io::read_to_string(pipe).unwrap(), "");
    }

    #[cfg(unix)]
    #[test]
    fn a_compiler_that_runs_out_of_time_is_an_error() {
        let words = ["sh", "-c", "sleep 600"].map(String::from);
        let fault =
            compile_one(Path::new("."), &words, &SourceFile::new("a.cu", ""), Duration::ZERO)
                .unwrap_err();
        assert_eq!(fault.message, "`sh` was stopped at the limit of 0 seconds");
    }
}
