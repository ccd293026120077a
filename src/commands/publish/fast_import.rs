//! A site in the language of `git fast-import`.

use std::{
    collections::BTreeSet,
    fs::File,
    io::{self, Read, Write},
};

use coursebook::base::output::Content;
use url::Url;

use super::{Deployment, RemoteBranch, manifest};

/// Writes a stream for `git fast-import`, which answers with a draft commit that holds the new
/// tree.
pub fn describe(
    branch: &RemoteBranch,
    site: &Deployment,
    remember: Option<&Url>,
    stream: &mut dyn Write,
    progress: &dyn Fn(),
) -> io::Result<()> {
    const DRAFT: &str = "refs/coursebook/draft";
    let Deployment { output, kept, courses, lessons } = site;
    let paths: BTreeSet<&String> = output.keys().chain(kept.keys()).collect();
    writeln!(stream, "commit {DRAFT}\nmark :1\ncommitter Coursebook <> 0 +0000\ndata 0")?;
    if let Some(tip) = &branch.tip {
        writeln!(stream, "from {tip}")?;
    }
    for stale in branch.replaced().iter().filter(|path| !paths.contains(path)) {
        writeln!(stream, "D {}", quoted(stale))?;
    }
    for (path, content) in *output {
        describe_file(stream, path, content)?;
        progress();
    }
    let manifest = manifest::write(paths.into_iter(), lessons, remember, Some(courses));
    describe_file(stream, manifest::NAME, &manifest.into())?;
    // Without this file, Pages runs Jekyll, which drops every name that starts with `_`.
    describe_file(stream, ".nojekyll", &Content::Bytes(Vec::new()))?;
    // A ref that is reset before the stream ends is never written.
    writeln!(stream, "\nget-mark :1\nreset {DRAFT}\n\ndone")
}

fn describe_file(stream: &mut dyn Write, path: &str, content: &Content) -> io::Result<()> {
    writeln!(stream, "M 100644 inline {}", quoted(path))?;
    match content {
        Content::Bytes(bytes) => {
            writeln!(stream, "data {}", bytes.len())?;
            stream.write_all(bytes)?;
        }
        Content::File(source) => {
            let file = File::open(source)
                .map_err(|error| io::Error::other(format!("`{path}`: {error}")))?;
            let length = file.metadata()?.len();
            writeln!(stream, "data {length}")?;
            if io::copy(&mut file.take(length), stream)? < length {
                return Err(io::Error::other(format!("`{path}` changed while it was read")));
            }
        }
    }
    writeln!(stream)
}

fn quoted(path: &str) -> String {
    format!("\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}
