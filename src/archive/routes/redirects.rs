//! The addresses that lead on to a page which stands elsewhere.

use super::{Page, Routes, Target, material::published_path};
use crate::{
    archive::catalog::{Archive, MaterialId, MaterialKind, Move},
    base::{
        address::Address,
        diagnostic::{Diagnostic, Problem},
        path::SourcePath,
    },
};

impl Routes {
    /// A front page's own address, a project's root, and the second path to a lesson that a
    /// symbolic link makes.
    pub(super) fn add_redirects(&mut self, archive: &Archive) {
        for (path, id) in archive.material.other_paths() {
            let page = match archive[*id].kind {
                _ if path.is_note() => format!("{}/", published_path(&path.page())),
                _ if path.is_web_page() && archive[*id].note.is_some() => published_path(path),
                MaterialKind::Folder => format!("{}/", published_path(path)),
                MaterialKind::Source => format!("{}.html", published_path(path)),
                _ => continue,
            };
            self.redirect(Address::new(page), *id);
        }
        for (id, material) in archive.material.iter() {
            let Some(path) = material.note.as_ref().map(|note| &note.file.path) else { continue };
            if path.is_web_page() {
                self.redirect(Address::new(published_path(path)), id);
            } else if path.has_extension(&["rst"]) {
                // Such a file was once shown as source, at this address.
                self.redirect(Address::new(format!("{}.html", published_path(path))), id);
            }
        }
    }

    /// The addresses that authors ask for. They come last, and one that is taken is reported.
    pub(super) fn add_moves(&mut self, moves: &[Move], diagnostics: &mut Vec<Diagnostic>) {
        for Move { from, to, span } in moves {
            let address = old_address(from);
            if let Some(address) = &address {
                self.redirect(address.clone(), *to);
            }
            let leads_there =
                match address.as_ref().and_then(|address| self.claims.at(&address.file())) {
                    Some(Target::Page(Page::Moved(other, _))) => other == *to,
                    Some(Target::Page(page)) => self.page_of(*to) == Some(page),
                    _ => false,
                };
            if let Some(span) = span.as_ref().filter(|_| !leads_there) {
                let (from, why) = match address {
                    Some(address) => {
                        (format!("/{}", address.as_str()), "something else stands there")
                    }
                    None => (from.clone(), "it is no address within the site"),
                };
                let to = self.shown_at(*to).map_or("", Address::as_str);
                diagnostics.push(
                    Diagnostic::warning(
                        Problem::BadRedirect,
                        format!("`{from}` cannot lead to `/{to}`: {why}"),
                    )
                    .at(span.clone()),
                );
            }
        }
    }

    /// It never displaces a page or a file.
    pub(super) fn redirect(&mut self, from: Address, to: MaterialId) {
        if self.shown_at(to).is_some() && self.claims.is_free(&from) {
            self.fix(from, Target::Page(Page::Moved(to, self.addresses.len())));
        }
    }
}

/// A name without `.html` is a folder's.
fn old_address(written: &str) -> Option<Address> {
    let decoded = percent_encoding::percent_decode_str(written).decode_utf8_lossy();
    let is_plain = |name: &str| {
        !name.starts_with('.')
            && !name.contains(|c: char| c.is_control() || r#"\:?#*"<>|"#.contains(c))
    };
    let path = SourcePath::default()
        .join(&decoded)
        .filter(|path| path.as_str().split('/').all(is_plain))?;
    Some(Address::new(match path.name() {
        "" => String::new(),
        "index.html" => path.as_str().trim_end_matches("index.html").to_owned(),
        _ if path.is_web_page() => path.to_string(),
        _ => format!("{path}/"),
    }))
}
