//! The preview's HTTP side.

use std::{
    io::{self, ErrorKind},
    net::{IpAddr, TcpListener},
    path::{Path, PathBuf},
    process,
    sync::Arc,
};

use axum::{
    Router,
    body::Body,
    extract::{Request, State},
    http::{HeaderValue, Method, StatusCode, header, uri::Authority},
    response::{IntoResponse, Redirect, Response},
    serve::ListenerExt,
};
use coursebook::base::{
    diagnostic::{Diagnostic, Problem},
    html::Escaped,
    output::Content,
};
use mime_guess::{Mime, mime};
use tokio::runtime::Runtime;
use tower_http::services::ServeFile;

use super::{Preview, Reply, Status};

const DEFAULT_PORTS: std::ops::Range<u16> = 8000..8100;

/// The preview's own addresses. They answer under any folder, so a page still finds them after
/// `base_url` changes.
const SCRIPT: &str = "/.coursebook/preview.js";
const STATUS: &str = "/.coursebook/status";

const BLANK_PAGE: &str = "<!doctype html><meta charset=utf-8><title>Coursebook</title>";

struct Server {
    preview: Arc<Preview>,
    root: PathBuf,
    is_local: bool,
}

/// Takes the port that was asked for, or else the first free one of the usual.
pub fn listen(host: &str, port: Option<u16>) -> Result<TcpListener, Diagnostic> {
    let host = host.trim_matches(['[', ']']);
    let is_taken = |bound: &io::Result<_>| {
        bound
            .as_ref()
            .is_err_and(|error| error.kind() == ErrorKind::AddrInUse)
    };
    let ports = port.map_or_else(|| DEFAULT_PORTS.collect(), |port| vec![port]);
    match ports
        .iter()
        .map(|port| TcpListener::bind((host, *port)))
        .find(|bound| !is_taken(bound))
    {
        Some(bound) => bound.map_err(|error| {
            Diagnostic::error(Problem::CommandFailed, format!("cannot listen on `{host}`: {error}"))
        }),
        None => Err(Diagnostic::error(
            Problem::CommandFailed,
            format!("port {} is already in use on {host}", ports[0]),
        )
        .hint("name another with `--port`, or leave the option out to get a free one")),
    }
}

/// Serves for as long as the runtime is kept. Ctrl-C ends the process, which has nothing to tidy
/// up.
pub fn start(listener: TcpListener, preview: Arc<Preview>, root: &Path) -> io::Result<Runtime> {
    let is_local = listener.local_addr()?.ip().is_loopback();
    let server = Arc::new(Server { preview, root: root.canonicalize()?, is_local });
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    let runtime = runtime
        .worker_threads(1)
        .thread_stack_size(crate::STACK_BYTES)
        .enable_all()
        .build()?;
    listener.set_nonblocking(true)?;
    let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?;
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    runtime.spawn(async {
        tokio::select! {
            biased;
            Ok(()) = tokio::signal::ctrl_c() => process::exit(0),
            _ = axum::serve(listener, Router::new().fallback(answer).with_state(server)) => {}
        }
    });
    Ok(runtime)
}

async fn answer(State(server): State<Arc<Server>>, request: Request) -> Response {
    let path = request.uri().path();
    let mut response = if server.is_local && !names_this_machine(&request) {
        (
            StatusCode::FORBIDDEN,
            "This preview answers only to localhost. See `coursebook serve --help`.\n",
        )
            .into_response()
    } else if ![Method::GET, Method::HEAD].contains(request.method()) {
        (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")]).into_response()
    } else if path.ends_with(SCRIPT) {
        typed(&mime::TEXT_JAVASCRIPT, include_str!("preview.js"))
    } else if path.ends_with(STATUS) {
        server.next_status(request.uri().query()).await
    } else {
        server
            .site_file(request)
            .await
            .unwrap_or_else(|_| StatusCode::NOT_FOUND.into_response())
    };
    response
        .headers_mut()
        .insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// Guards against DNS rebinding, where a web page points its own domain at this machine to read the
/// preview.
fn names_this_machine(request: &Request) -> bool {
    let host = request
        .headers()
        .get(header::HOST)
        .and_then(|host| Authority::try_from(host.as_bytes()).ok());
    host.is_some_and(|authority| {
        let name = authority.host().trim_matches(['[', ']', '.']).to_ascii_lowercase();
        name == "localhost"
            || name.ends_with(".localhost")
            || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback())
    })
}

impl Server {
    /// A long poll: answers once the status differs from the one that the page has `seen`.
    async fn next_status(&self, query: Option<&str>) -> Response {
        let seen = query.and_then(|query| query.strip_prefix("seen=")?.parse().ok());
        let mut changes = self.preview.status.subscribe();
        let status = changes.wait_for(|status| Some(status.serial) != seen).await;
        let json = status.ok().and_then(|status| serde_json::to_string(&*status).ok());
        typed(&mime::APPLICATION_JSON, json.unwrap_or_default())
    }

    async fn site_file(&self, request: Request) -> io::Result<Response> {
        // The version is taken first. If it goes up while the page renders, the page must reload.
        let script = script_tag(&self.preview.status.borrow());
        let (preview, path) = (Arc::clone(&self.preview), request.uri().path().to_owned());
        let (status, page) =
            match tokio::task::spawn_blocking(move || preview.fetch(&path)).await? {
                Reply::Redirect(to) => {
                    let query = request
                        .uri()
                        .query()
                        .map(|query| format!("?{query}"))
                        .unwrap_or_default();
                    return Ok((StatusCode::MOVED_PERMANENTLY, Redirect::to(&(to + &query)))
                        .into_response());
                }
                Reply::Found(name, content) => {
                    match mime_guess::from_path(name).first_or_octet_stream() {
                        kind if kind == mime::TEXT_HTML => (StatusCode::OK, Some(content)),
                        kind => return self.as_it_is(&kind, content, request).await,
                    }
                }
                Reply::Missing(page) => (StatusCode::NOT_FOUND, page),
                Reply::Broken => (StatusCode::INTERNAL_SERVER_ERROR, None),
            };
        let mut html = match page {
            Some(Content::Bytes(bytes)) => bytes,
            Some(Content::File(path)) => tokio::fs::read(self.inside_site(&path)?).await?,
            None => BLANK_PAGE.into(),
        };
        // Browsers move what follows `</html>` into the body, so this suits any page without a look
        // inside it.
        html.extend(script.bytes());
        Ok((status, typed(&mime::TEXT_HTML, html)).into_response())
    }

    async fn as_it_is(
        &self,
        kind: &Mime,
        content: Content,
        request: Request,
    ) -> io::Result<Response> {
        match content {
            Content::Bytes(bytes) => Ok(typed(kind, bytes)),
            Content::File(path) => {
                let mut file =
                    ServeFile::new_with_mime(self.inside_site(&path)?, &with_charset(kind));
                Ok(file.try_call(request).await?.map(Body::new))
            }
        }
    }

    /// The last good site can be older than the disk, where a symlink to elsewhere may have
    /// replaced a file.
    fn inside_site(&self, path: &Path) -> io::Result<PathBuf> {
        Some(path.canonicalize()?)
            .filter(|real| real.starts_with(&self.root))
            .ok_or(ErrorKind::NotFound.into())
    }
}

fn script_tag(Status { base, version, .. }: &Status) -> String {
    let (folder, base) = (Escaped(base.trim_end_matches('/')), Escaped(base));
    format!(
        r#"<script src="{folder}{SCRIPT}" data-base="{base}" data-version="{version}"></script>"#
    )
}

fn typed(kind: &Mime, body: impl Into<Body>) -> Response {
    ([(header::CONTENT_TYPE, with_charset(kind).as_ref())], body.into()).into_response()
}

fn with_charset(kind: &Mime) -> Mime {
    let named = (kind.type_() == mime::TEXT).then(|| format!("{kind}; charset=utf-8").parse().ok());
    named.flatten().unwrap_or_else(|| kind.clone())
}
