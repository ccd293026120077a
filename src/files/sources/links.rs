//! From a link as an author wrote it to the file or folder that it means.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::{Absent, Source, Sources};
use crate::base::{
    html,
    path::{CONTENT, SourcePath},
};

/// A link into the site, in its parts.
pub struct LocalLink<'a> {
    /// As written, so a literal `%` or `#` in a name may be escaped.
    pub path: &'a str,
    /// With its `?`.
    pub query: &'a str,
    pub fragment: Option<String>,
}

impl<'a> LocalLink<'a> {
    pub fn parse(written: &'a str) -> Self {
        let (rest, fragment) = written
            .split_once('#')
            .map_or((written, None), |(rest, fragment)| (rest, Some(fragment)));
        let (path, query) = rest.split_at(rest.find('?').unwrap_or(rest.len()));
        Self {
            path,
            query,
            fragment: fragment
                .map(|fragment| percent_decode_str(fragment).decode_utf8_lossy().into_owned()),
        }
    }

    /// The paths that the link may mean when it stands in the file `from`, the likeliest first.
    /// `None` stands for one that leaves the site.
    pub fn readings(&self, from: &SourcePath) -> impl Iterator<Item = Option<SourcePath>> + use<> {
        let decoded = percent_decode_str(self.path).decode_utf8_lossy().replace('\\', "/");
        let forms =
            (!decoded.is_ascii()).then(|| [decoded.nfc().collect(), decoded.nfd().collect()]);
        let mut spellings: Vec<String> =
            [decoded].into_iter().chain(forms.into_iter().flatten()).collect();
        spellings.push(self.path.to_owned());
        spellings.dedup();
        let starts: Vec<SourcePath> = if self.path.starts_with('/') {
            // The root of a repository, of its docs, or of this site.
            let above = from.ancestors().skip(1).filter(|folder| {
                from.course_folder()
                    .is_some_and(|course| folder.len() >= course.len())
            });
            let roots: Vec<&str> =
                above.collect::<Vec<_>>().into_iter().rev().chain([CONTENT]).collect();
            // Hugo and Docusaurus publish this folder at the root.
            let statics = roots.iter().map(|root| SourcePath::new(&format!("{root}/static")));
            roots.iter().copied().map(SourcePath::new).chain(statics).collect()
        } else {
            // MkDocs' authors write links from a page's address, which is one folder deeper than its file.
            let address =
                (from.is_note() && from.index_rank().is_none()).then(|| from.without_extension());
            [from.parent()].into_iter().chain(address).collect()
        };
        starts
            .into_iter()
            .flat_map(move |start| spellings.clone().into_iter().map(move |path| start.join(&path)))
    }
}

impl Sources {
    /// The files and folders that a link may mean, the likeliest first. It ends where a reading leaves the site.
    pub fn candidates(
        &self,
        from: &SourcePath,
        link: &LocalLink<'_>,
    ) -> impl Iterator<Item = Result<Source, Absent>> {
        let paths = link.readings(from).flat_map(|reading| {
            let others = reading
                .clone()
                .into_iter()
                .flat_map(|address| sources_of_address(&address));
            std::iter::once(reading).chain(others.map(Some))
        });
        let found = paths.map(|path| self.find(&path.ok_or(Absent::Outside)?));
        found.filter(|found| !matches!(found, Err(Absent::Missing)))
    }

    /// The file that a link or an include in `from` leads to, if it leads to one in the site.
    pub fn file_linked(&self, from: &SourcePath, written: &str) -> Option<Source> {
        let link = LocalLink::parse(written);
        if link.path.is_empty() || html::scheme(written).is_some() {
            return None;
        }
        let is_empty =
            |source: &Source| source.is_folder && self.within(&source.path).next().is_none();
        let first = self
            .candidates(from, &link)
            .map_while(Result::ok)
            .find(|source| !is_empty(source));
        first.filter(|source| !source.is_folder)
    }
}

/// What other generators would have published at `x/`, `x.html` or `x/index.html`.
fn sources_of_address(address: &SourcePath) -> impl Iterator<Item = SourcePath> + use<> {
    let folder = address.as_str().strip_suffix("/index.html");
    let stem = folder
        .or(address.as_str().strip_suffix(".html"))
        .or(address.as_str().strip_suffix(".md"))
        .or(address.as_str().strip_suffix(".rst"))
        .unwrap_or(address.as_str());
    folder
        .map(SourcePath::new)
        .into_iter()
        .chain(SourcePath::new(stem).with_note_extensions())
}
