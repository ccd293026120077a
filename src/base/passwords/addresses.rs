//! Passwords in addresses, as in `https://ada:secret@example.org`.

use std::ops::Range;

use crate::base::text::is_listed_in_any_case;

/// A longer name before the `@` of a web address is an access token.
const MAX_USER_BYTES: usize = 30;

/// What a stand-in such as `your_password` is made of.
const PLACEHOLDER_WORDS: &str = "your my the personal access api github gitlab here \
    password passwd pass pwd pw token key yourpassword mypassword yourtoken";

/// The credentials of each address that holds a secret, from after its `://` to after its `@`.
pub fn find(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    memchr::memmem::find_iter(text, "://").filter_map(|at| credentials_at(text, at + "://".len()))
}

fn credentials_at(text: &[u8], start: usize) -> Option<Range<usize>> {
    let word = text[start..].split(|byte| b"/ \n".contains(byte)).next()?;
    let (credentials, host) = authority(word.utf8_chunks().next()?.valid()).rsplit_once('@')?;
    // `docker://ubuntu:22.04@sha256:…` pins an image.
    if host.starts_with("sha256:") {
        return None;
    }
    let (user, password) = credentials.split_once(':').unwrap_or((credentials, ""));
    let is_token = user.len() > MAX_USER_BYTES || user.starts_with("glpat-");
    let is_secret = is_token
        && user.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c))
        && !is_placeholder(user)
        || !user.contains(['?', '#', ','])
            && !is_placeholder(password)
            && !starts_with_port(password);
    is_secret.then(|| start..start + credentials.len() + 1)
}

/// What stands before the path. A backslash may protect a sign from TeX or Markdown; before a
/// letter it is JSON's `\n`.
fn authority(text: &str) -> &str {
    let ends = |&(at, c): &(usize, char)| match c {
        '\\' => text[at + 1..].starts_with(char::is_alphabetic),
        _ => c.is_whitespace() || "/\"'`<>[]{}|".contains(c),
    };
    &text[..text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)]
}

/// As in `http://localhost:8888?user=ada@example.org`.
fn starts_with_port(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < text.len() && rest.starts_with(|c: char| "?#,;)".contains(c) || !c.is_ascii())
}

/// A variable, a format's `%s`, a row of stars, or words that tell the reader what to put in.
fn is_placeholder(text: &str) -> bool {
    let is_name =
        |name: &str| !name.contains(|c: char| !c.is_ascii_alphabetic() && !"_()%".contains(c));
    let is_placeholder_word = |word: &str| {
        word.chars().all(|c| "xX*.…".contains(c)) || is_listed_in_any_case(PLACEHOLDER_WORDS, word)
    };
    text.trim_start_matches('\\')
        .strip_prefix(['$', '%'])
        .is_some_and(is_name)
        || text.split(['_', '-', '\\']).all(is_placeholder_word)
}

#[cfg(test)]
mod tests {
    use crate::base::passwords::{SecretKind::Password, remove};

    #[test]
    fn secrets_go() {
        let token = format!("ghp_{}", "aB3".repeat(12));
        for credentials in [
            "me:hunter2",
            ":hunter2",
            "me:1234",
            "me:p@s#s!",
            r"me:a\_b\%40",
            "a@b.org:sécret",
            &token,
        ] {
            let text = format!(
                "(ftp://{credentials}@example.org:21/a@b) or <https://{credentials}@[::1]>"
            );
            assert_eq!(
                remove(&text),
                Some((
                    "(ftp://example.org:21/a@b) or <https://[::1]>".into(),
                    vec![(7, Password), (39, Password)]
                ))
            );
        }
    }

    #[test]
    fn users_ports_and_placeholders_stay() {
        for text in [
            "ssh://git@example.org:22/a:b@c",
            "http://localhost:8888?user=ada@example.org",
            r"http://localhost:8888\nada@example.org",
            "https://example.org,mailto:ada@example.org",
            "https://example.org?to=mailto:ada@example.org",
            "https://oauth2:$TOKEN@example.org https://me:${TOKEN}@example.org https://%s:%s@%s",
            "http://user:password@proxy https://me:YOUR_TOKEN@example.org",
            "https://me:<secret>@example.org ftp://me:***@a",
        ] {
            assert_eq!(remove(text), None, "{text}");
        }
    }
}
