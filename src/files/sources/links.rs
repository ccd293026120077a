//! From a link as an author wrote it to the file or folder that it means.

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::{Absent, Source, Sources};
use crate::base::{
    html,
    path::{CONTENT, SourcePath},
};

/// Many sites publish what this folder holds at their root.
const STATIC_FOLDER: &str = "static";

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
        let starts = if self.path.starts_with('/') { roots_above(from) } else { bases_of(from) };
        starts
            .into_iter()
            .flat_map(move |start| spellings.clone().into_iter().map(move |path| start.join(&path)))
    }
}

impl Sources {
    /// The files and folders that a link may mean, the likeliest first. It ends where a reading
    /// leaves the site.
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
        // The authors of an added course have no say over the site's other files.
        let bound = from
            .course_folder()
            .filter(|_| self.locks.holds(from))
            .map(str::to_owned);
        let found = paths.map(move |path| {
            let source = self.find(&path.ok_or(Absent::Outside)?)?;
            let is_beyond = bound.as_ref().is_some_and(|it| source.real.below(it).is_none());
            if is_beyond && !source.is_folder { Err(Absent::Outside) } else { Ok(source) }
        });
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

/// Where a link that starts with `/` may start: at the root of a repository, of its docs, or of
/// this site.
fn roots_above(file: &SourcePath) -> Vec<SourcePath> {
    let depth = file.within_course().map_or(0, |rest| rest.split('/').count());
    let mut roots: Vec<_> = file.ancestors().skip(1).take(depth).map(SourcePath::new).collect();
    roots.reverse();
    roots.push(SourcePath::new(CONTENT));
    let statics: Vec<_> = roots.iter().map(|root| root.child(STATIC_FOLDER)).collect();
    [roots, statics].concat()
}

/// Where a relative link may start: at the file's folder, or at its page's address, which is one
/// folder deeper.
fn bases_of(file: &SourcePath) -> Vec<SourcePath> {
    let mut bases = vec![file.parent()];
    if file.is_note() && file.index_rank().is_none() {
        bases.push(file.without_extension());
    }
    bases
}

/// The notes and folders that a site could have published at `x/`, `x.html` or `x/index.html`.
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
        .chain([SourcePath::new(&format!("{stem}.html"))])
        .chain(pictures_matching(address))
}

/// In Sphinx, `name.*` is the picture of that name that a browser can show.
fn pictures_matching(pattern: &SourcePath) -> Vec<SourcePath> {
    let Some(stem) = pattern.as_str().strip_suffix(".*") else { return Vec::new() };
    ["svg", "png", "gif", "jpg", "jpeg", "webp"]
        .map(|extension| SourcePath::new(&format!("{stem}.{extension}")))
        .into()
}
