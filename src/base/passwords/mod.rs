//! Finds the secrets in a text: passwords in addresses, and access tokens.

mod addresses;
mod escapes;
mod stream;
mod tokens;

use std::ops::Range;

use escapes::Unescaped;
pub use stream::find_in_stream;

use super::diagnostic::{Diagnostic, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecretKind {
    Password,
    Token,
}

pub struct Secret {
    pub range: Range<usize>,
    pub kind: SecretKind,
}

/// The secrets in order, none overlapping another. The text may be in any extension of ASCII.
pub fn find(text: &[u8]) -> Vec<Secret> {
    let unescaped = Unescaped::new(text);
    let passwords = addresses::find(&unescaped.text).map(|range| (range, SecretKind::Password));
    let tokens = tokens::find(&unescaped.text).map(|range| (range, SecretKind::Token));
    let mut secrets: Vec<Secret> = passwords
        .chain(tokens)
        .map(|(range, kind)| Secret { range: unescaped.original(range), kind })
        .collect();
    secrets.sort_by_key(|secret| secret.range.start);
    merge_overlapping(&mut secrets);
    secrets
}

/// The text without its secrets, and the offsets in it at which they stood. `None` if it has none.
pub fn remove(text: &str) -> Option<(String, Vec<(usize, SecretKind)>)> {
    let (mut rest, mut places) = (String::new(), Vec::new());
    let mut done = 0;
    for Secret { range, kind } in find(text.as_bytes()) {
        rest.push_str(&text[done..range.start]);
        places.push((rest.len(), kind));
        done = range.end;
    }
    (!places.is_empty()).then(|| (rest + &text[done..], places))
}

/// A token may be the password of an address.
fn merge_overlapping(secrets: &mut Vec<Secret>) {
    secrets.dedup_by(|next, secret| {
        let overlaps = next.range.start < secret.range.end;
        if overlaps {
            secret.range.end = secret.range.end.max(next.range.end);
        }
        overlaps
    });
}

impl SecretKind {
    /// Says that such a secret is left out. The caller adds the place.
    pub fn warning(self) -> Diagnostic {
        let (message, hint) = match self {
            Self::Password => (
                "an address here holds a password, which is left out",
                "remove it, and change it if others have the file; in an example, write \
                 `PASSWORD` or `$PASSWORD`",
            ),
            Self::Token => (
                "an access token stands here, and is left out",
                "remove it, and revoke it if others have the file; in an example, write `XXXXXX` \
                 for a part of it",
            ),
        };
        Diagnostic::warning(Problem::Credential, message).hint(hint)
    }
}
