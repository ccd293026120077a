//! Copies of other people's projects, which bring notes, decks and code that no course teaches.

/// Without dots, hyphens and underscores. A plain `reveal` is as likely a lesson on Cray's tool.
const FOLDERS: [&str; 10] = [
    "thirdparty",
    "3rdparty",
    "vendored",
    "revealjs",
    "remark",
    "remarkjs",
    "impress",
    "impressjs",
    "mathjax",
    "katex",
];
/// Quarto's and CMake's. Without the underscore they are ordinary words.
const TOOLS_FOLDERS: [&str; 2] = ["_extensions", "_deps"];

/// Whether a folder, given from its course's, is such a copy or lies in one.
pub fn is_folder(folder: &str) -> bool {
    // What lies right inside `vendor/` is as likely an exercise on a vendor's library.
    let is_below_vendor = folder.rsplit('/').skip(1).any(|name| name == "vendor");
    is_below_vendor || folder.split('/').any(is_name)
}

/// A version or a branch may follow, as in `reveal.js-4.3.1` and `MathJax-master`.
fn is_name(name: &str) -> bool {
    let unversioned = name.trim_end_matches(|c: char| c.is_ascii_digit() || "-.v".contains(c));
    let word = unversioned
        .trim_end_matches("-master")
        .to_lowercase()
        .replace(['.', '-', '_'], "");
    FOLDERS.contains(&word.as_str()) || TOOLS_FOLDERS.contains(&name)
}
