//! Names as parts of addresses. A slug depends on its own name alone, so new content never moves a
//! page.

use unicode_normalization::char::is_combining_mark;

use super::text::caseless;

/// Leaves room for a suffix within the 255 bytes that file systems allow a name.
const MAX_BYTES: usize = 100;

/// For titles, people and topics, where letter case and punctuation do not tell two apart, though
/// `+` and `#` do. Names with one slug are one thing.
pub fn of_name(name: &str) -> String {
    let mut spelt = caseless(name);
    if spelt.contains(['+', '#']) {
        spelt = spelt.replace('+', " plus ").replace('#', " sharp ");
    }
    let letters = spelt.chars().filter(|c| !matches!(c, '\'' | '’'));
    let slug = hyphenate(letters, |c| c.is_alphanumeric() || is_combining_mark(c));
    if slug.is_empty() || slug.len() > MAX_BYTES { fingerprinted(&slug, &spelt) } else { slug }
}

/// For keys, where every character but letter case counts: `a:b` and `a-b` get different slugs.
pub fn of_key(key: &str) -> String {
    let key = key.to_lowercase();
    let slug = hyphenate(key.chars(), |c| c.is_alphanumeric() || c == '_');
    if slug == key && (1..=MAX_BYTES).contains(&slug.len()) {
        slug
    } else {
        fingerprinted(&slug, &key)
    }
}

/// `slug`, told apart from its like by a few characters that are made from `identity`.
pub fn fingerprinted(slug: &str, identity: &str) -> String {
    let slug = &slug[..slug.floor_char_boundary(MAX_BYTES)];
    let mark = fingerprint(identity.as_bytes()) >> 40;
    format!("{slug}-{mark:06x}").trim_start_matches('-').to_owned()
}

/// FNV-1a with a final mix. It is spelt out here because published addresses depend on it never
/// changing.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    let hash = bytes.iter().fold(0xcbf2_9ce4_8422_2325_u64, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// One hyphen stands for all that is between two words.
fn hyphenate(text: impl Iterator<Item = char>, keep: impl Fn(char) -> bool) -> String {
    let (mut slug, mut follows_gap) = (String::with_capacity(32), false);
    for c in text {
        let is_kept = keep(c);
        if is_kept {
            if follows_gap && !slug.is_empty() {
                slug.push('-');
            }
            slug.push(c);
        }
        follows_gap = !is_kept;
    }
    slug
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn languages_that_differ_by_a_sign_stay_apart() {
        assert_eq!(["C", "C++", "C#"].map(of_name), ["c", "c-plus-plus", "c-sharp"]);
    }

    #[test]
    fn keys_that_differ_in_punctuation_stay_apart() {
        assert_eq!(of_key("a-b"), "a-b");
        assert_ne!(of_key("a:b"), of_key("a.b"));
    }
}
