//! PDF, PowerPoint and Markdown decks.

mod downloads;
mod faults;
mod files;
mod markdown;
mod pictures;
mod reading;
mod taking_part;
mod transcripts;

pub use files::{PLAIN_PDF, Pdf, pptx, shape, slide};

use crate::support::Site;

/// A site of one course, `c`.
fn course(files: &[(&str, &[u8])]) -> Site {
    let site = Site::new(&[]);
    for (path, bytes) in files {
        site.write(&format!("content/courses/c/{path}"), bytes);
    }
    site
}

/// All that the site publishes as text, its search index included.
fn all_text(site: &Site) -> String {
    let texts = site
        .output()
        .into_iter()
        .filter(|(path, _)| !path.ends_with(".pdf") && !path.ends_with(".pptx"));
    texts
        .map(|(_, bytes)| String::from_utf8_lossy(&bytes).into_owned())
        .collect()
}
