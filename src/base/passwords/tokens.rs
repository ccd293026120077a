//! Access tokens, known by the shapes that their issuers give them.

use std::{ops::Range, sync::LazyLock};

use regex::bytes::Regex;

/// Where a shape has a group, the token is that group alone.
const SHAPES: &[&str] = &[
    // GitHub
    r"gh[pousr]_[A-Za-z0-9]{36,}",
    r"github_pat_\w{82,}",
    // GitLab
    r"gl(?:pat|dt|rt|ptt|cbt|ft|oas|agent)-[\w-]{20,}(?:\.[a-z0-9]{2})?(?:\.[a-z0-9]{9})?",
    // Hugging Face
    r"hf_[A-Za-z0-9]{34}\b",
    r"api_org_[A-Za-z]{34}\b",
    // AWS. Its secret keys have no prefix, so the names of their settings give them away.
    r"A[KS]IA[A-Z2-7]{16}\b",
    r#"(?:secret_access_key|SECRET_ACCESS_KEY|SecretAccessKey)[ =:"'\\\]]+([A-Za-z0-9+/]{40,})"#,
    r#"(?:session_token|SESSION_TOKEN|SessionToken)[ =:"'\\\]]+([A-Za-z0-9+/]{100,}=*)"#,
    // Slack
    r"(?:xox[abeprs]|xapp)-[0-9]+-[A-Za-z0-9-]{18,}",
    r"hooks\.slack\.com/services/([A-Za-z0-9/]{43,})",
    // OpenAI and Anthropic
    r"sk-[\w-]{20,}T3BlbkFJ[\w-]{20,}",
    r"sk-(?:proj|svcacct|admin|ant)-[\w-]{40,}",
    // NVIDIA NGC
    r"nvapi-[\w-]{60,}",
    // Google
    r"AIza[\w-]{35}",
    // PyPI, TestPyPI and npm
    r"pypi-AgE[\w-]{60,}",
    r"npm_[A-Za-z0-9]{36}\b",
];

/// What an author types in place of a token's random letters, in lower case.
const STAND_INS: [&str; 4] = ["xxxxxx", "example", "your_", "your-"];

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(&format!("(?-u){}", SHAPES.join("|"))).expect("the pattern is valid")
});

pub fn find(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    TOKEN.captures_iter(text).filter_map(|groups| {
        let range = groups.iter().flatten().last()?.range();
        let token = str::from_utf8(&text[range.clone()]).ok()?;
        let is_token = starts_word(&text[..range.start])
            && !is_inside_base64(token, &text[..range.start], &text[range.end..])
            && !is_stand_in(token)
            && looks_random(token);
        is_token.then_some(range)
    })
}

/// Whether a word starts after this text. Its last letter may belong to an escape: `\n`, `%3D`, or
/// the terminal's colour code in a notebook's traceback.
fn starts_word(before: &[u8]) -> bool {
    match before {
        [.., b'\\', _] | [.., b'%', _, _] | [.., b'\\', b'u', _, _, _, _] => true,
        [.., b'0'..=b'9' | b'[', b'm'] => {
            before
                .iter()
                .rev()
                .skip(1)
                .find(|byte| !b"0123456789;".contains(byte))
                == Some(&b'[')
        }
        [.., last] => !last.is_ascii_alphanumeric(),
        [] => true,
    }
}

/// A prefix of letters alone turns up by chance in the megabytes of an embedded picture.
fn is_inside_base64(token: &str, before: &[u8], after: &[u8]) -> bool {
    let goes_on = after
        .first()
        .is_some_and(|next| next.is_ascii_alphanumeric() || b"+/".contains(next));
    token.starts_with("AIza") && (goes_on || before.ends_with(b"+") || before.ends_with(b"/"))
}

fn is_stand_in(token: &str) -> bool {
    let token = token.to_ascii_lowercase();
    let end = &token.as_bytes()[token.len() - 8..];
    STAND_INS.iter().any(|word| token.contains(word)) || end.iter().all(|byte| *byte == end[0])
}

/// Tells a token from the names and data that happen to have its shape.
fn looks_random(token: &str) -> bool {
    let capitals = token.bytes().filter(u8::is_ascii_uppercase).count();
    let digits = token.bytes().filter(u8::is_ascii_digit).count();
    if token.starts_with("AKIA") || token.starts_with("ASIA") {
        // A protein's sequence has neither digits nor these letters.
        digits > 0 || token.contains(['B', 'J', 'O', 'U', 'X', 'Z'])
    } else if token.starts_with("hf_") {
        // A name in camel case, as in a Hartree-Fock program, has few capitals.
        capitals + digits > 6
    } else {
        capitals + digits > 0
    }
}
