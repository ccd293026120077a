//! The built-in theme, with the site's own files laid over it.

mod direction;
mod templates;
mod words;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use include_dir::{Dir, include_dir};
use tera::Context;

pub use words::Words;

use crate::{
    base::{
        address,
        diagnostic::{Diagnostic, Report},
        file::SourceFile,
        html::Html,
        memo::Memo,
        output::{Content, Output},
        path::SourcePath,
    },
    routes::THEME,
    selection::Selection,
    settings::Config,
    sources::{SiteFolder, Source},
};
use templates::Templates;

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/default");

const THEMES: &str = "themes";
const DEFAULT: &str = "default";
const TEMPLATES: &str = "templates";
const STATIC: &str = "static";
const WORDS: &str = "words.yaml";

pub struct Theme {
    templates: Templates,
    pub(super) words: Words,
    /// The static files, under their paths in the output.
    pub files: Output,
}

/// What the site's theme folder holds, and so all that a [`Theme`] depends on.
#[derive(Default, PartialEq, Eq, Hash)]
struct Overrides {
    /// By their names below `templates/`.
    templates: BTreeMap<String, SourceFile>,
    words: Option<SourceFile>,
    files: BTreeMap<String, PathBuf>,
}

impl Theme {
    pub fn load(
        site: &SiteFolder,
        selection: &Selection,
        config: &Config,
        memo: &Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Arc<Self>> {
        let folder = own_folder(site, config).report(diagnostics)?;
        let overrides = folder.map(|folder| Overrides::read(&folder, site, selection, diagnostics)).unwrap_or_default();
        let (theme, faults) = &*memo.recall(overrides, |overrides| {
            let mut faults = Vec::new();
            (Self::new(overrides, &mut faults).map(Arc::new), faults)
        });
        diagnostics.extend(faults.iter().cloned());
        theme.clone()
    }

    /// The site's own logo may be in any format.
    pub(super) fn logo(&self) -> String {
        let logos = self.files.iter().filter(|(path, _)| path.starts_with(&format!("{THEME}/logo.")));
        let logo = logos.min_by_key(|(_, content)| matches!(content, Content::Bytes(_)));
        logo.map(|(path, _)| address::escape(path)).unwrap_or_default()
    }

    pub(super) fn render(&self, template: &str, context: &Context) -> Result<String, Diagnostic> {
        self.templates.render(template, context)
    }

    fn new(overrides: &Overrides, diagnostics: &mut Vec<Diagnostic>) -> Option<Self> {
        let defaults = SourceFile::new(WORDS, BUILT_IN.get_file(WORDS)?.contents_utf8()?);
        let words = Words::read(&defaults, overrides.words.as_ref(), diagnostics);
        let templates = Templates::compile(&overrides.templates, &words, diagnostics)?;
        let texts = built_in(STATIC).map(|(name, text)| (name, text.to_owned())).chain([("words.js", words.script())]);
        let own = overrides.files.iter().map(|(name, path)| (name.as_str(), Content::File(path.clone())));
        let files = texts.map(|(name, text)| (name, text.into())).chain(own);
        Some(Self {
            templates,
            files: files.map(|(name, content)| (format!("{THEME}/{name}"), content)).collect(),
            words,
        })
    }
}

pub(super) fn built_in_style() -> Html {
    Html::trusted(built_in(STATIC).find(|(name, _)| *name == "style.css").map_or("", |(_, text)| text))
}

impl Overrides {
    fn read(top: &Source, folder: &SiteFolder, selection: &Selection, diagnostics: &mut Vec<Diagnostic>) -> Self {
        let mut overrides = Self::default();
        let is_visible = |source: &Source| !source.path.name().starts_with('.') && selection.rules.may_read(source);
        let (files, faults) = folder.walk(top, is_visible);
        diagnostics.extend(selection.rules.faults_that_count(&faults));
        for source in files.into_iter().filter(is_visible) {
            let path = source.path.below(top.path.as_str()).unwrap_or_default();
            match path.split_once('/') {
                Some((TEMPLATES, name)) if !name.ends_with('~') => {
                    overrides
                        .templates
                        .extend(folder.text(&source).report(diagnostics).map(|file| (name.to_owned(), file)));
                }
                Some((STATIC, name)) if selection.allows(&source) => {
                    overrides.files.insert(name.to_owned(), folder.on_disk(&source.real));
                }
                Some((TEMPLATES | STATIC, _)) => {}
                None if path == WORDS => overrides.words = folder.text(&source).report(diagnostics),
                _ => diagnostics.extend(misplaced(&source.path, &top.path)),
            }
        }
        overrides
    }
}

/// The folder that `theme` names, or else `themes/default` if there is one.
fn own_folder(site: &SiteFolder, config: &Config) -> Result<Option<Source>, Diagnostic> {
    let name = config.theme.as_ref().map_or(DEFAULT, |theme| &theme.text);
    let path = SourcePath::new(THEMES).join(name).filter(|path| path.below(THEMES).is_some());
    path.iter().for_each(|path| site.depend_on(path));
    let found = path.and_then(|path| site.source(&path).ok()).filter(|source| source.is_folder);
    match &config.theme {
        Some(theme) if found.is_none() && name != DEFAULT => {
            let fault = Diagnostic::error(format!("there is no theme `{name}`")).at(theme.span.clone());
            Err(fault.hint(format!("a theme is a folder in `{THEMES}/`, inside the site's folder")))
        }
        _ => Ok(found),
    }
}

/// A theme may hold a README or a licence, but a template or a style sheet in the wrong place is a slip.
fn misplaced(path: &SourcePath, theme: &SourcePath) -> Option<Diagnostic> {
    let place = match path.extension() {
        "html" => format!("{TEMPLATES}/{}", path.name()),
        _ if path.stem() == "words" => WORDS.to_owned(),
        extension if ["css", "js"].contains(&extension) || path.stem() == "logo" => format!("{STATIC}/{}", path.name()),
        _ => return None,
    };
    let fault = Diagnostic::warning("the theme does not use this file").in_file(path);
    Some(fault.hint(format!("move it to `{theme}/{place}`")))
}

/// The names and texts of the built-in files in a folder.
fn built_in<'a>(folder: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    let files = BUILT_IN.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents_utf8()?)))
}
