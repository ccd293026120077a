//! Addresses in fields. TeX's rules for text do not apply to them: `~`, `--` and `%` stay, and `\-`
//! is a hyphen.

use foldhash::HashSet;
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::{
    entry::{BibEntry, Field},
    tex,
};
use crate::base::{diagnostic::Diagnostic, file::Span, html, text::address_length};

const DOI_RESOLVER: &str = "https://doi.org/";
pub const ARXIV: &str = "https://arxiv.org/abs/";
const HANDLE_RESOLVER: &str = "https://hdl.handle.net/";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordLink {
    pub kind: LinkKind,
    pub target: LinkTarget,
    pub span: Span,
}

/// In the order in which a record lists its links.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LinkKind {
    Slides,
    Video,
    Code,
    Pdf,
    Poster,
    Supplement,
    Doi,
    Eprint,
    Url,
    /// Where to sign up for a run.
    Registration,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum LinkTarget {
    /// An absolute address that is safe to link to.
    Url(String),
    /// A path as it was written, to be looked up from the folder of the link's file.
    Relative(String),
}

impl LinkKind {
    /// A stable name, for the theme to translate.
    pub fn name(self) -> &'static str {
        match self {
            Self::Slides => "slides",
            Self::Video => "video",
            Self::Code => "code",
            Self::Pdf => "pdf",
            Self::Poster => "poster",
            Self::Supplement => "supplement",
            Self::Doi => "doi",
            Self::Eprint => "eprint",
            Self::Url => "url",
            Self::Registration => "registration",
        }
    }

    pub(super) fn of_field(name: &str) -> Option<Self> {
        Some(match name {
            "slides" => Self::Slides,
            "video" => Self::Video,
            "code" => Self::Code,
            "pdf" => Self::Pdf,
            "poster" => Self::Poster,
            "supp" => Self::Supplement,
            "registration" => Self::Registration,
            "doi" => Self::Doi,
            "eprint" | "arxiv" => Self::Eprint,
            "url" | "html" | "website" | "blog" | "howpublished" => Self::Url,
            _ => return None,
        })
    }
}

pub fn read(entry: &BibEntry, diagnostics: &mut Vec<Diagnostic>) -> Vec<RecordLink> {
    let mut links = Vec::new();
    for field in entry.fields.iter().filter(|field| !field.value.is_empty()) {
        let Some(kind) = LinkKind::of_field(field.name) else { continue };
        let mut add = |target: LinkTarget| {
            let is_doi = kind == LinkKind::Url
                && matches!(&target, LinkTarget::Url(url) if url.starts_with(DOI_RESOLVER));
            links.push(RecordLink {
                kind: if is_doi { LinkKind::Doi } else { kind },
                target,
                span: entry.span_of(field),
            });
        };
        if field.name == "howpublished" {
            addresses_in(&field.value).map(LinkTarget::Url).for_each(add);
            continue;
        }
        let value = unescaped(&field.value);
        if html::is_dangerous(&value) {
            diagnostics.push(entry.warning(field, "is no web address, so it is left out"));
        } else if kind == LinkKind::Eprint {
            eprint_address(entry, field)
                .map(LinkTarget::Url)
                .into_iter()
                .for_each(add);
        } else if kind == LinkKind::Doi {
            match doi_address(&value)
                .or_else(|| handle_address(&value))
                .or_else(|| web_address(&value))
            {
                Some(address) => add(LinkTarget::Url(address)),
                None => diagnostics.push(
                    entry
                        .warning(field, "is not a DOI")
                        .hint("a DOI looks like `10.1000/182`"),
                ),
            }
        } else if web_address(&value).is_some()
            && value.matches("://").count() > 1
            && value.contains(' ')
        {
            addresses_in(&field.value).map(LinkTarget::Url).for_each(add);
        } else {
            add(web_address(&value).map_or(LinkTarget::Relative(value), LinkTarget::Url));
        }
    }
    if links.len() > 1 {
        links.sort_by_key(|link| link.kind);
        // A DOI is the same in any letter case.
        let mut seen = HashSet::default();
        links.retain(|link| match &link.target {
            // The page to register on is often the event's own.
            _ if link.kind == LinkKind::Registration => true,
            LinkTarget::Url(url) if url.starts_with(DOI_RESOLVER) => {
                seen.insert(url.to_lowercase())
            }
            LinkTarget::Url(address) | LinkTarget::Relative(address) => {
                seen.insert(address.clone())
            }
        });
    }
    links
}

/// An address without the TeX that protects it.
pub fn unescaped(tex: &str) -> String {
    let tex = tex.trim();
    let mut rest = tex
        .strip_prefix('$')
        .and_then(|inside| inside.strip_suffix('$'))
        .unwrap_or(tex);
    let mut address = String::with_capacity(rest.len());
    while let Some(at) = memchr::memchr3(b'\\', b'{', b'}', rest.as_bytes()) {
        address.push_str(&rest[..at]);
        let is_command = rest[at..].starts_with('\\');
        rest = &rest[at + 1..];
        if !is_command {
            continue;
        }
        let name = tex::command_name(rest);
        rest = &rest[name.len()..];
        let sign = match name {
            "href" => {
                rest = tex::split_group(rest).map_or(rest, |(address, _)| address);
                ""
            }
            "textasciitilde" | "texttildelow" | "sim" => "~",
            "textunderscore" => "_",
            "textless" => "<",
            "textgreater" => ">",
            "slash" => "/",
            "\\" | "url" | "newline" | "linebreak" | "allowbreak" | "tt" | "protect" => "",
            _ if name.len() > 1 && rest.starts_with('{') => "",
            _ => {
                // A path as Windows writes it.
                address.extend(name.starts_with(char::is_alphanumeric).then_some('/'));
                address.push_str(name);
                continue;
            }
        };
        rest = rest.trim_start();
        if address.ends_with('$') && rest.starts_with('$') {
            address.pop();
            rest = &rest[1..];
        }
        address.push_str(sign);
    }
    address.push_str(rest);
    address.trim().to_owned()
}

/// The absolute address that `text` means, if it is one that we link to.
pub fn web_address(text: &str) -> Option<String> {
    let text = text
        .strip_prefix('<')
        .and_then(|inside| inside.strip_suffix('>'))
        .unwrap_or(text);
    let host = text.split('/').next().unwrap_or_default();
    let is_host = |ending| {
        host.strip_suffix(ending).is_some_and(|name| name.ends_with('.'))
            && !host.contains([' ', '@', ':'])
    };
    if (text.starts_with("10.") || text.starts_with("doi:") || host_is_doi_resolver(text))
        && let Some(address) = doi_address(text)
    {
        return Some(address);
    }
    let address = match html::scheme(text) {
        _ if html::is_dangerous(text) => return None,
        Some(scheme)
            if scheme == "mailto"
                || text.split_once("://").is_some_and(|(_, rest)| !rest.is_empty()) =>
        {
            text.to_owned()
        }
        None if host.starts_with("www.")
            || ["org", "com", "net", "edu", "gov", "io", "eu", "de"]
                .into_iter()
                .any(is_host) =>
        {
            format!("https://{text}")
        }
        _ => return None,
    };
    Some(if address.contains(' ') { address.replace(' ', "%20") } else { address })
}

fn host_is_doi_resolver(address: &str) -> bool {
    let rest = address.split_once("://").map_or(address, |(_, rest)| rest);
    ["doi.org/", "dx.doi.org/", "www.doi.org/"]
        .iter()
        .any(|host| rest.starts_with(host))
}

/// The link for a DOI, with whatever prefix it was written.
pub fn doi_address(text: &str) -> Option<String> {
    const RESERVED: &AsciiSet = &CONTROLS
        .add(b'"')
        .add(b'#')
        .add(b'%')
        .add(b'<')
        .add(b'>')
        .add(b'?')
        .add(b'\\');
    // A short DOI, such as `10/abc12`, has no registrant.
    let start = text
        .match_indices("10")
        .find(|(at, _)| !text[..*at].ends_with(|c: char| c.is_ascii_digit() || c == '.'))?
        .0;
    let doi = percent_decode_str(&text[start..])
        .decode_utf8_lossy()
        .replace(' ', "");
    let (registrant, item) = doi.split_once('/')?;
    let is_doi = !item.is_empty()
        && (registrant == "10" || registrant.starts_with("10.") && is_numeric(registrant));
    is_doi.then(|| format!("{DOI_RESOLVER}{}", utf8_percent_encode(&doi, RESERVED)))
}

/// Repositories put their handles, such as `20.500.1234/5`, in the `doi` field.
fn handle_address(text: &str) -> Option<String> {
    let (prefix, _) = text.split_once('/')?;
    (is_numeric(prefix) && (prefix.starts_with("20.") || prefix.starts_with("21.")))
        .then(|| format!("{HANDLE_RESOLVER}{text}"))
}

fn is_numeric(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

/// The DOI that [`doi_address`] made this address of.
pub fn doi_of(address: &str) -> Option<String> {
    Some(
        percent_decode_str(address.strip_prefix(DOI_RESOLVER)?)
            .decode_utf8_lossy()
            .into_owned(),
    )
}

pub fn eprint_address(entry: &BibEntry, field: &Field) -> Option<String> {
    let id = unescaped(&field.value);
    if let Some(address) = web_address(&id) {
        return Some(address);
    }
    let (named, id) = id
        .split_once(':')
        .filter(|(archive, _)| archive.eq_ignore_ascii_case("arxiv"))
        .unwrap_or(("", &id));
    let archive = entry
        .text(&["eprinttype", "archiveprefix"])
        .filter(|_| named.is_empty() && field.name == "eprint");
    let base = match archive.map(|archive| archive.plain().to_lowercase()).as_deref() {
        Some("arxiv") => ARXIV,
        None if is_arxiv_id(id) => ARXIV,
        Some("hal") => "https://hal.science/",
        Some("hdl" | "handle") => HANDLE_RESOLVER,
        Some("jstor") => "https://www.jstor.org/stable/",
        Some("pubmed" | "pmid") => "https://pubmed.ncbi.nlm.nih.gov/",
        Some("pmcid" | "pmc") => "https://www.ncbi.nlm.nih.gov/pmc/articles/",
        Some("googlebooks") => "https://books.google.com/books?id=",
        Some("iacr") => "https://eprint.iacr.org/",
        Some("ascl") => "https://ascl.net/",
        _ => return None,
    };
    Some(format!("{base}{}", id.split_whitespace().next()?))
}

/// `2101.01234` or `hep-th/9901001`.
fn is_arxiv_id(id: &str) -> bool {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    match (id.split_once('/'), id.split_once('.')) {
        (Some((_, number)), _) => digits(number) == 7,
        (None, Some((month, number))) => {
            month.len() == 4 && digits(month) == 4 && digits(number) >= 4
        }
        (None, None) => false,
    }
}

/// The addresses among other words.
fn addresses_in(tex: &str) -> impl Iterator<Item = String> {
    tex.split(' ').filter_map(|word| {
        let start = ["http://", "https://", "ftp://", "www."]
            .iter()
            .filter_map(|start| word.find(start))
            .min();
        let address = match start {
            Some(start) => &word[start..start + length_in_text(&word[start..])],
            None => tex::split_group(word.split_once("\\url")?.1)?.0,
        };
        web_address(&unescaped(address))
    })
}

/// The length of the address that `tex` starts with, less the punctuation of the sentence around
/// it.
pub fn length_in_text(tex: &str) -> usize {
    address_length(tex, &['$', '\\'])
}
