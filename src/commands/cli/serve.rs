//! `serve`: load, show, wait for a change, and again.

use std::{
    collections::HashSet,
    net::{Ipv4Addr, SocketAddr},
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use annotate_snippets::Renderer;
use coursebook::{
    Accepted, Options,
    base::{
        diagnostic::{Diagnostic, Problem},
        memo::Memo,
        path::SourcePath,
    },
};

use super::{Failure, arguments, build::summary, findings::Findings, report, terminal};
use crate::commands::{
    preview::{self, Faults, Preview, Watcher},
    publish::cannot,
};

/// The audit renders every page. It holds back for this long, so that browsers get theirs first.
const AUDIT_DELAY: Duration = Duration::from_millis(200);
/// The terminal has the rest.
const MAX_OVERLAY_FAULTS: usize = 200;

pub fn serve(arguments: arguments::Serve) -> Result<(), Failure> {
    let root = arguments
        .site
        .canonicalize()
        .map_err(cannot("open the site", &arguments.site))?;
    let listener = preview::listen(&arguments.host, arguments.port)?;
    let socket = listener.local_addr().map_err(cannot("serve", &root))?;
    let mut session = Session {
        root: &root,
        typed_root: &arguments.site,
        options: Options { drafts: arguments.drafts, ..Options::default() },
        socket,
        memo: Memo::default(),
        preview: Arc::new(Preview::new()),
        printed: None,
        newest: HashSet::new(),
    };
    let mut load = session.load();
    // A site with faults is watched until they are mended. A folder that holds no site at all is a
    // mistake.
    if !load.inputs.iter().any(|input| input.exists()) {
        terminal::diagnostics(session.typed_root, &load.diagnostics);
        return Err(Failure::Reported);
    }

    let _server = preview::start(listener, Arc::clone(&session.preview), &root)
        .map_err(cannot("serve", &root))?;
    if !socket.ip().is_loopback() {
        terminal::status("Listening", format_args!("on {socket}, open to other machines"));
    }
    terminal::result("Serving", format_args!("{} (Ctrl-C stops)", session.address()));
    if arguments.open
        && let Err(error) = open::that_detached(session.address())
    {
        terminal::diagnostics(
            Path::new(""),
            [&Diagnostic::warning(
                Problem::CommandFailed,
                format!("cannot open a browser: {error}"),
            )],
        );
    }

    let mut watcher = Watcher::new(root.clone(), arguments.poll);
    loop {
        let may_have_missed_a_change = watcher.follow(&load.inputs)?;
        if !may_have_missed_a_change {
            if session.audit(&mut load, &watcher) {
                session.print(load);
            }
            watcher.wait();
        }
        load = session.load();
    }
}

struct Session<'a> {
    /// Absolute, since the working directory stays with the old folder when the site's is replaced.
    root: &'a Path,
    /// For messages.
    typed_root: &'a Path,
    options: Options,
    socket: SocketAddr,
    memo: Memo,
    preview: Arc<Preview>,
    /// Each warning is printed when it appears, not again at every save.
    printed: Option<HashSet<Identity>>,
    /// The warnings that appeared last. Those that the site started with never count.
    newest: HashSet<Identity>,
}

/// What stays the same of a fault while the lines around it move.
type Identity = (Option<SourcePath>, String);

fn identity(fault: &Diagnostic) -> Identity {
    (fault.path().cloned(), fault.message.clone())
}

struct Load {
    inputs: Vec<PathBuf>,
    diagnostics: Vec<Diagnostic>,
    accepted: Accepted,
    /// `None` if errors left no site.
    summary: Option<coursebook::Summary>,
    took: Duration,
}

impl Session<'_> {
    fn address(&self) -> String {
        let mut socket = self.socket;
        if socket.ip().is_unspecified() {
            socket.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{socket}/{}", self.preview.base().trim_start_matches('/'))
    }

    fn load(&mut self) -> Load {
        let started = Instant::now();
        let mut diagnostics = Vec::new();
        self.memo.advance();
        let loaded = coursebook::load(self.root, &self.options, &self.memo, &mut diagnostics);
        let (took, summary) =
            (started.elapsed(), loaded.site.as_ref().map(coursebook::Site::summary));
        if let Some(site) = loaded.site {
            self.preview.show(site);
        }
        self.overlay(&Findings::new(&diagnostics, &loaded.accepted));
        Load { inputs: loaded.inputs, diagnostics, accepted: loaded.accepted, summary, took }
    }

    /// Adds the faults that only rendering finds. Returns false if a new change came first.
    fn audit(&mut self, load: &mut Load, watcher: &Watcher) -> bool {
        if watcher.changes_within(AUDIT_DELAY) {
            return false;
        }
        let complete = load.summary.is_none()
            || self.preview.audit(&|| watcher.has_changed(), &mut load.diagnostics);
        if complete {
            self.overlay(&Findings::new(&load.diagnostics, &load.accepted));
        }
        complete
    }

    fn overlay(&mut self, findings: &Findings) {
        let (errors, warnings): (Vec<_>, Vec<_>) =
            findings.shown.iter().partition(|fault| fault.is_error());
        if let Some(printed) = &self.printed {
            let appeared: HashSet<_> = warnings
                .iter()
                .copied()
                .map(identity)
                .filter(|id| !printed.contains(id))
                .collect();
            if !appeared.is_empty() {
                self.newest = appeared;
            }
        }
        let (new, old): (Vec<_>, Vec<_>) = warnings
            .into_iter()
            .partition(|fault| self.newest.contains(&identity(fault)));
        let render = |faults: Vec<&Diagnostic>| {
            report::render(
                &Renderer::plain(),
                self.typed_root,
                faults.into_iter().take(MAX_OVERLAY_FAULTS),
            )
        };
        self.preview.show_faults(Faults {
            has_errors: !errors.is_empty(),
            tally: findings.to_string(),
            news: render(new),
            text: render([errors, old].concat()),
        });
    }

    fn print(&mut self, load: Load) {
        let findings = Findings::new(&load.diagnostics, &load.accepted);
        let mut printed = self.printed.take().unwrap_or_default();
        let is_news = |fault: &&Diagnostic| fault.is_error() || !printed.contains(&identity(fault));
        terminal::diagnostics(self.typed_root, findings.shown.iter().filter(is_news));
        match load.summary {
            Some(size) if findings.errors() == 0 => {
                printed = findings.shown.iter().map(identity).collect();
                let summary = summary(size, load.took, &findings);
                terminal::status("Loaded", format_args!("{summary}, at {}", self.address()));
            }
            _ => {
                printed.extend(findings.shown.iter().map(identity));
                terminal::failure(format_args!("with {findings}; watching for changes"));
            }
        }
        self.printed = Some(printed);
    }
}
