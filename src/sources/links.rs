//! From a link as an author wrote it to the file or folder that it means.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::{Entry, Sources, Unavailable, Withheld};
use crate::base::path::{CONTENT, SourcePath};

/// A link into the site, in its parts.
pub struct LocalLink<'a> {
    /// As written, so a literal `%` or `#` in a name may be escaped.
    pub path: &'a str,
    /// With its `?`.
    pub query: &'a str,
    pub fragment: Option<String>,
}

pub enum Found {
    File(Entry),
    Folder(SourcePath),
}

impl<'a> LocalLink<'a> {
    pub fn parse(written: &'a str) -> Self {
        let (rest, fragment) =
            written.split_once('#').map_or((written, None), |(rest, fragment)| (rest, Some(fragment)));
        let (path, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
        Self {
            path,
            query,
            fragment: fragment.map(|fragment| percent_decode_str(fragment).decode_utf8_lossy().into_owned()),
        }
    }

    /// The paths that the link may mean when it stands in the file `from`, the likeliest first.
    /// `None` stands for one that leaves the site.
    pub fn readings(&self, from: &SourcePath) -> impl Iterator<Item = Option<SourcePath>> + use<> {
        let decoded = percent_decode_str(self.path).decode_utf8_lossy().replace('\\', "/");
        let mut spellings =
            vec![decoded.clone(), decoded.nfc().collect(), decoded.nfd().collect(), self.path.to_owned()];
        spellings.dedup();
        let starts: Vec<SourcePath> = if self.path.starts_with('/') {
            // The root of a repository, of its docs, or of this site.
            let above = from
                .ancestors()
                .skip(1)
                .filter(|folder| from.course_folder().is_some_and(|course| folder.len() >= course.len()));
            above.collect::<Vec<_>>().into_iter().rev().chain([CONTENT]).map(SourcePath::new).collect()
        } else {
            // MkDocs' authors write links from a page's address, which is one folder deeper than its file.
            let address = (from.is_note() && from.index_rank().is_none()).then(|| from.without_extension());
            [from.parent()].into_iter().chain(address).collect()
        };
        starts.into_iter().flat_map(move |start| spellings.clone().into_iter().map(move |path| start.join(&path)))
    }
}

impl Sources {
    pub fn follow(&self, from: &SourcePath, link: &LocalLink<'_>) -> Result<Found, Unavailable> {
        let mut reason = Unavailable::Missing;
        for reading in link.readings(from) {
            let Some(reading) = reading else { return Err(reason.or(Unavailable::Withheld(Withheld::Outside))) };
            for path in std::iter::once(reading.clone()).chain(sources_of_address(&reading)) {
                if self.is_folder(&path) {
                    return Ok(Found::Folder(path));
                }
                match self.find(&path) {
                    Ok(entry) => return Ok(Found::File(entry)),
                    Err(why @ (Unavailable::Missing | Unavailable::Withheld(Withheld::Unlisted))) => {
                        reason = reason.or(why)
                    }
                    Err(why) => return Err(why),
                }
            }
        }
        Err(reason)
    }
}

impl Unavailable {
    fn or(self, other: Self) -> Self {
        if self == Self::Missing { other } else { self }
    }
}

/// What other generators would have published at `x/`, `x.html` or `x/index.html`.
fn sources_of_address(address: &SourcePath) -> impl Iterator<Item = SourcePath> {
    let folder = address.as_str().strip_suffix("/index.html");
    let stem = folder
        .or(address.as_str().strip_suffix(".html"))
        .or(address.as_str().strip_suffix(".md"))
        .unwrap_or(address.as_str());
    folder.map(SourcePath::new).into_iter().chain(SourcePath::new(stem).with_note_extensions())
}
