//! Lectures in formats that have no reader here, without which a course may look nearly empty.

use std::collections::BTreeMap;

use super::{Archive, MaterialId};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    courses::contents::Contents,
    files::sources::Source,
};

const FORMATS: [(&str, &[&str]); 7] = [
    ("LaTeX", &["tex", "Rnw"]),
    ("AsciiDoc", &["adoc", "asciidoc"]),
    ("Org", &["org"]),
    ("Typst", &["typ"]),
    ("Word", &["docx", "doc", "odt"]),
    ("Keynote or OpenDocument slides", &["key", "odp"]),
    ("old PowerPoint", &["ppt"]),
];
/// A course may well have a stray handout or two.
const MANY_FILES: usize = 3;

impl Archive {
    /// The formats of which a folder holds many files, each with their number.
    pub fn unread_formats(
        &self,
        folder: MaterialId,
        contents: &Contents,
    ) -> BTreeMap<&'static str, usize> {
        let mut formats = BTreeMap::new();
        for source in contents.sources.within(&self[folder].path) {
            if let Some((name, _)) = FORMATS
                .iter()
                .find(|(_, extensions)| source.path.has_extension(extensions))
                && self.is_lost(source, contents)
            {
                *formats.entry(*name).or_default() += 1;
            }
        }
        formats.retain(|_, files| *files >= MANY_FILES);
        formats
    }

    pub(super) fn unread_warning(
        &self,
        folder: MaterialId,
        contents: &Contents,
    ) -> Option<Diagnostic> {
        let formats = self.unread_formats(folder, contents);
        let (format, files) = formats.into_iter().max_by_key(|(_, files)| *files)?;
        let (path, lessons) = (&self[folder].path, self.outline.lesson_count(folder));
        let message =
            format!("this course is mostly {format} ({files} files), which gives no lessons");
        let warning = Diagnostic::warning(Problem::UnreadableFormat, message)
            .in_file(path)
            .about(format);
        let hint = format!(
            "copy its PDFs to a new folder, such as `{path}/pdf/`, or name each as `slides` in a record"
        );
        (files > lessons).then(|| warning.hint(hint))
    }

    /// Not a figure's source, nor one that has its PDF beside it.
    fn is_lost(&self, Source { path, class, .. }: &Source, contents: &Contents) -> bool {
        let has_pdf = self
            .material
            .at(&format!("{}.pdf", path.without_extension()))
            .is_some();
        !has_pdf
            && !class.is_asset
            && !class.is_vendored
            && !contents.selection.rules.is_kept_back(path)
    }
}
