//! The built-in theme, with the site's own files laid over it.

mod direction;
mod languages;
mod templates;
mod unused;
mod words;

use std::{collections::BTreeMap, path::PathBuf, sync::Arc};

use include_dir::{Dir, File, include_dir};
pub use languages::primary_language;
use languages::{Languages, WordFiles};
use templates::Templates;
use tera::Context;
pub use words::Words;

use crate::{
    archive::routes::THEME,
    base::{
        address,
        diagnostic::{Diagnostic, Problem, Report},
        file::SourceFile,
        html::Html,
        memo::Memo,
        output::{Content, Output},
        path::SourcePath,
    },
    courses::selection::Selection,
    files::{
        settings::Config,
        sources::{SiteFolder, Source},
    },
};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/themes/default");

const THEMES: &str = "themes";
const DEFAULT: &str = "default";
const TEMPLATES: &str = "templates";
const STATIC: &str = "static";
const STYLE: &str = "style";
const STYLE_SHEET: &str = "style.css";
const WORDS: &str = "words.yaml";

pub struct Theme {
    templates: Arc<Templates>,
    pub(super) languages: Languages,
    /// The static files, under their paths in the output.
    pub files: Output,
}

/// What the site's theme folder holds. With the site's language, it is all that a [`Theme`] depends
/// on.
#[derive(Default, PartialEq, Eq, Hash)]
struct OwnFiles {
    /// By their names below `templates/`.
    templates: BTreeMap<String, SourceFile>,
    /// The texts that replace parts of the style sheet, by their names below `style/`.
    style: BTreeMap<String, String>,
    words: WordFiles,
    files: BTreeMap<String, PathBuf>,
}

impl Theme {
    /// Does ahead the part of [`Self::load`] that needs nothing of the site.
    pub fn prepare() {
        Templates::prepare();
    }

    pub fn load(
        site: &SiteFolder,
        selection: &Selection,
        config: &Config,
        memo: &Memo,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Arc<Self>> {
        let folder = own_folder(site, config).report(diagnostics)?;
        diagnostics.extend(unused::folders(site, folder.as_ref()));
        let overrides = folder
            .map(|folder| OwnFiles::read(&folder, site, selection, diagnostics))
            .unwrap_or_default();
        let (theme, faults) =
            &*memo.recall((overrides, config.language().to_owned()), |(overrides, language)| {
                let mut faults = Vec::new();
                (Self::new(overrides, language, &mut faults).map(Arc::new), faults)
            });
        diagnostics.extend(faults.iter().cloned());
        theme.clone()
    }

    /// The site's own logo may be in any format.
    pub(super) fn logo(&self) -> String {
        let logos = self
            .files
            .iter()
            .filter(|(path, _)| path.starts_with(&format!("{THEME}/logo.")));
        let logo = logos.min_by_key(|(_, content)| matches!(content, Content::Bytes(_)));
        logo.map(|(path, _)| address::escape(path)).unwrap_or_default()
    }

    pub(super) fn render(&self, template: &str, context: &Context) -> Result<Vec<u8>, Diagnostic> {
        self.templates.render(template, context)
    }

    /// For what goes into a page.
    pub(super) fn render_part(
        &self,
        template: &str,
        context: &Context,
    ) -> Result<Html, Diagnostic> {
        let part = String::from_utf8(self.render(template, context)?);
        Ok(Html::trusted(part.unwrap_or_default()))
    }

    fn new(
        overrides: &OwnFiles,
        language: &str,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let mut defaults = WordFiles::new();
        for (name, text) in BUILT_IN.files().filter_map(name_and_text) {
            defaults.extend(
                languages::of_word_file(name).map(|tag| (tag, SourceFile::new(name, text))),
            );
        }
        let languages = Languages::read(&defaults, &overrides.words, language, diagnostics);
        let templates = Templates::with(&overrides.templates, diagnostics)?;
        let made = [(STYLE_SHEET, style_sheet(&overrides.style)), ("words.js", languages.script())];
        let texts = built_in(STATIC)
            .map(|(name, text)| (name, uncommented(text)))
            .chain(made);
        let own = overrides
            .files
            .iter()
            .map(|(name, path)| (name.as_str(), Content::File(path.clone())));
        let files = texts.map(|(name, text)| (name, text.into())).chain(own);
        Some(Self {
            templates,
            files: files
                .map(|(name, content)| (format!("{THEME}/{name}"), content))
                .collect(),
            languages,
        })
    }
}

pub(super) fn built_in_style() -> Html {
    Html::trusted(style_sheet(&BTreeMap::new()))
}

/// The parts are joined in the order of their names, so that a page makes one request.
fn style_sheet(own: &BTreeMap<String, String>) -> String {
    let ours = built_in(STYLE).map(|(name, text)| (name, uncommented(text)));
    let own = own.iter().map(|(name, text)| (name.as_str(), text.clone()));
    Vec::from_iter(BTreeMap::from_iter(ours.chain(own)).into_values()).join("\n")
}

/// The comments of the built-in styles and scripts are for their readers, which no page should pay
/// for. Each has its lines to itself.
fn uncommented(source: &str) -> String {
    let (mut kept, mut is_in_block) = (String::new(), false);
    for line in source.split_inclusive('\n') {
        let text = line.trim();
        is_in_block |= text.starts_with("/*");
        if !is_in_block && !text.starts_with("//") {
            kept += line;
        }
        is_in_block &= !text.ends_with("*/");
    }
    kept
}

impl OwnFiles {
    fn read(
        top: &Source,
        folder: &SiteFolder,
        selection: &Selection,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut overrides, mut statics) = (Self::default(), Vec::new());
        let is_visible = |source: &Source| {
            !source.path.name().starts_with('.') && selection.rules.may_read(source)
        };
        let listing = folder.walk(top, is_visible);
        diagnostics.extend(selection.rules.faults_that_count(&listing.faults));
        for source in listing.found.into_iter().filter(is_visible) {
            let path = source.path.below(top.path.as_str()).unwrap_or_default();
            match path.split_once('/') {
                Some((part, name)) if is_unchanged_copy(part, name, &source, folder) => {}
                Some((TEMPLATES, name)) if !name.ends_with('~') => {
                    let file = folder.text(&source).report(diagnostics);
                    overrides.templates.extend(file.map(|file| (name.to_owned(), file)));
                }
                Some((STYLE, name))
                    if built_in(STYLE).any(|(ours, _)| ours == name)
                        && selection.allows(&source) =>
                {
                    let file = folder.text(&source).report(diagnostics);
                    overrides
                        .style
                        .extend(file.map(|file| (name.to_owned(), file.text.to_string())));
                }
                Some((STATIC, name)) if selection.allows(&source) => {
                    overrides.files.insert(name.to_owned(), folder.on_disk(&source.real));
                    statics.push((name.to_owned(), source.clone()));
                }
                Some((TEMPLATES | STATIC, _)) => {}
                None if let Some(tag) = languages::of_word_file(path) => {
                    overrides
                        .words
                        .extend(folder.text(&source).report(diagnostics).map(|file| (tag, file)));
                }
                _ => diagnostics.extend(unused::misplaced(&source.path, &top.path)),
            }
        }
        diagnostics.extend(unused::files(&overrides, &statics, folder));
        overrides
    }
}

/// Such a file overrides nothing.
fn is_unchanged_copy(part: &str, name: &str, own: &Source, folder: &SiteFolder) -> bool {
    let ours = BUILT_IN.get_file(format!("{part}/{name}"));
    ours.is_some_and(|ours| {
        folder
            .text(own)
            .is_ok_and(|own| own.text.as_bytes() == ours.contents())
    })
}

/// The folder that `theme` names, or else `themes/default` if there is one.
fn own_folder(site: &SiteFolder, config: &Config) -> Result<Option<Source>, Diagnostic> {
    let name = config.theme.as_ref().map_or(DEFAULT, |theme| &theme.text);
    let path = SourcePath::new(THEMES)
        .join(name)
        .filter(|path| path.below(THEMES).is_some());
    if let Some(path) = &path {
        site.depend_on(path);
    }
    let found = path
        .and_then(|path| site.source(&path).ok())
        .filter(|source| source.is_folder);
    match &config.theme {
        Some(theme) if found.is_none() && name != DEFAULT => {
            let fault = Diagnostic::error(Problem::BadTheme, format!("there is no theme `{name}`"))
                .at(theme.span.clone());
            Err(fault.hint(format!("a theme is a folder in `{THEMES}/`, inside the site's folder")))
        }
        _ => Ok(found),
    }
}

/// The names and texts of the built-in files in a folder.
fn built_in<'a>(folder: &str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
    BUILT_IN
        .get_dir(folder)
        .into_iter()
        .flat_map(Dir::files)
        .filter_map(name_and_text)
}

fn name_and_text<'a>(file: &'a File<'_>) -> Option<(&'a str, &'a str)> {
    Some((file.path().file_name()?.to_str()?, file.contents_utf8()?))
}
