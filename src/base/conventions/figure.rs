//! Files that illustrate or dress a lesson. Each list of folders here includes the one before.

use crate::base::text::is_listed_in_any_case;

const PICTURE_FOLDERS: &str = "img imgs image images fig figs figure figures logos pics pictures";
/// These may be a lesson's subject too, so they say nothing of the notes in them.
const FIGURE_FOLDERS: &str = "plots diagrams graphics theme themes templates";
const ASSET_FOLDERS: &str = "overrides partials layouts includes static css js lib plugin plugins";
const FILE_WORDS: &str = "chart diagram fig figure logo plot";

/// It holds pictures, and at most a README about them.
pub fn is_picture_folder(name: &str) -> bool {
    is_listed_in_any_case(PICTURE_FOLDERS, name.trim_start_matches('_'))
}

/// A PDF in it is a figure, and gets no page.
pub fn is_figure_folder(name: &str) -> bool {
    is_picture_folder(name) || is_listed_in_any_case(FIGURE_FOLDERS, name.trim_start_matches('_'))
}

/// A PDF or a web page in it is no lesson.
pub fn is_asset_folder(name: &str) -> bool {
    is_figure_folder(name) || is_listed_in_any_case(ASSET_FOLDERS, name.trim_start_matches('_'))
}

/// Whether a file's name, less its extension, calls it a figure.
pub fn is_name(stem: &str) -> bool {
    stem.split(|c: char| !c.is_alphabetic())
        .any(|word| is_listed_in_any_case(FILE_WORDS, word))
}
