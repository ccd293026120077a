//! Rewrites a page's links and module scripts. It reads the finished HTML, so it works with any
//! template.

use std::borrow::Cow;

use coursebook::{
    Site,
    base::{
        address::Address,
        html::{self, Escaped},
        path::SourcePath,
    },
};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use percent_encoding::percent_decode_str;
use serde_json::json;

use super::{LOADER, downloads::Download};

struct PageRewriter<'a> {
    site: &'a Site,
    folder: SourcePath,
    root: String,
    has_loader: bool,
}

pub fn convert(html: &str, path: &str, site: &Site) -> String {
    let (folder, root) = (SourcePath::new(path).parent(), Address::new(path).to_root());
    let mut page = PageRewriter { site, folder, root, has_loader: false };
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (mut converted, mut done) = (String::with_capacity(html.len()), 0);
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        if let Token::StartTag(tag) = token
            && let Some(replacement) = page.replacement(&tag)
        {
            converted.extend([&html[done..tag.span.start], &replacement]);
            done = tag.span.end;
        }
    }
    converted + &html[done..]
}

impl PageRewriter<'_> {
    /// What takes the place of a start tag, if anything must.
    fn replacement(&mut self, tag: &StartTag<usize>) -> Option<String> {
        let attribute =
            |name: &str| tag.attributes.get(name.as_bytes()).map(|value| text(&value.value));
        if tag.name.as_slice() != b"script" || attribute("type").as_deref() != Some("module") {
            return self.with_local_links(tag);
        }
        let mut markup = String::new();
        if !self.has_loader {
            self.has_loader = true;
            markup = format!(r#"<script src="{}{LOADER}"></script>"#, self.root);
        }
        markup += r#"<script type="module">"#;
        // An import map applies to imports, but not to `src`.
        if let Some(source) = attribute("src") {
            let source = self
                .local(&source)
                .map_or(source.to_string(), |local| format!("./{local}"));
            markup += &format!("import {};", json!(source));
        }
        Some(markup)
    }

    fn with_local_links(&self, tag: &StartTag<usize>) -> Option<String> {
        let (mut markup, mut has_changed) = (format!("<{}", text(&tag.name)), false);
        let download = self.download(tag);
        for (name, value) in &tag.attributes {
            let (name, value) = (text(name), text(&value.value));
            let local = match (&*name, &download) {
                ("href", Some(download)) => Some(download.address.clone()),
                ("download", Some(download)) if value.is_empty() => Some(download.name.clone()),
                ("href" | "src" | "action" | "poster" | "data", _) => self.local(&value),
                ("content", _) if tag.attributes.contains_key(b"http-equiv".as_slice()) => value
                    .split_once("url=")
                    .and_then(|(delay, link)| Some(format!("{delay}url={}", self.local(link)?))),
                _ => None,
            };
            has_changed |= local.as_ref().is_some_and(|local| *local != value);
            markup += &format!(r#" {name}="{}""#, Escaped(local.as_deref().unwrap_or(&value)));
        }
        has_changed.then(|| markup + if tag.self_closing { "/>" } else { ">" })
    }

    fn download(&self, tag: &StartTag<usize>) -> Option<Download> {
        tag.attributes.get(b"download".as_slice())?;
        let link = self.local(&text(&tag.attributes.get(b"href".as_slice())?.value))?;
        let file = self.folder.join(&percent_decode_str(&link).decode_utf8_lossy())?;
        Download::of(self.site, &file)
    }

    /// A link within the site, as a relative one that names a file.
    fn local(&self, link: &str) -> Option<String> {
        let (path, suffix) = link.split_at(link.find(['?', '#']).unwrap_or(link.len()));
        if path.is_empty() || path.starts_with("//") || html::scheme(path).is_some() {
            return None;
        }
        let path = if path.starts_with('/') {
            format!("{}{}", self.root, path.strip_prefix(self.site.base_path())?)
        } else {
            path.to_owned()
        };
        let index = if path.ends_with('/') {
            "index.html"
        } else if self.is_folder(&path) {
            "/index.html"
        } else {
            ""
        };
        Some(format!("{path}{index}{suffix}"))
    }

    fn is_folder(&self, link: &str) -> bool {
        let index = self
            .folder
            .join(&format!("{}/index.html", percent_decode_str(link).decode_utf8_lossy()));
        index.is_some_and(|index| self.site.has_file(index.as_str()))
    }
}

fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}
