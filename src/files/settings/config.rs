//! `site.yaml`. The file and each of its keys are optional.

use std::collections::BTreeMap;

use url::Url;

use super::{
    keys::{Settings, without_credentials},
    patterns::Patterns,
};
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        file::{Located, SourceFile},
        path::{CONTENT, SourcePath},
    },
    files::sources::{Absent, SiteFolder},
};

#[derive(Debug, Default)]
pub struct Config {
    pub title: Option<String>,
    pub description: Option<String>,
    language: Option<String>,
    /// Ends in `/`.
    pub base_url: Option<Url>,
    pub license: Option<String>,
    pub repository: Option<Url>,
    pub theme: Option<Located>,
    pub bibliography: Vec<Located>,
    pub teaching: Vec<Located>,
    pub citation_style: Option<Located>,
    /// Each name as it is shown, with its other spellings.
    pub people: BTreeMap<String, Vec<String>>,
    pub exclude: Patterns,
    pub include: Patterns,
    pub solutions: Solutions,
    pub slide_pictures: Option<bool>,
    /// Each old path or address, with the new one.
    pub redirects: Vec<(Located, Located)>,
    /// For each file extension, the words of a command.
    pub compile: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solutions {
    #[default]
    Shown,
    Hidden,
}

impl Solutions {
    pub fn read(settings: &mut Settings<'_>) -> Option<Self> {
        let Located { text, span } = settings.located("solutions")?;
        match text.to_lowercase().as_str() {
            "shown" => Some(Self::Shown),
            "hidden" => Some(Self::Hidden),
            _ => {
                settings.report(
                    Diagnostic::error(
                        Problem::BadSetting,
                        "`solutions` must be `shown` or `hidden`",
                    )
                    .at(span),
                );
                None
            }
        }
    }
}

impl Config {
    /// `base_url` overrides the file's.
    pub fn read(
        folder: &SiteFolder,
        base_url: Option<Url>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Result<Self, Diagnostic> {
        let content = SourcePath::new(CONTENT);
        folder.depend_on(&content);
        // Passing over the other spelling would publish what it excludes.
        let config = match ["site.yaml", "site.yml"]
            .map(|name| folder.source(&SourcePath::new(name)))
        {
            [Ok(_), Ok(other)] => {
                return Err(Diagnostic::error(Problem::BadSetting, "there is a site.yaml too")
                    .in_file(&other.path)
                    .hint("keep one of them"));
            }
            [Ok(source), _] | [_, Ok(source)] => Self::parse(&folder.text(&source)?, diagnostics)?,
            [Err(Absent::Outside), _] => {
                return Err(Diagnostic::error(
                    Problem::BadSetting,
                    "site.yaml is a link that leads out of the site's folder",
                ));
            }
            _ if matches!(folder.source(&content), Err(Absent::Missing)) => {
                let fault = Diagnostic::error(
                    Problem::BadSetting,
                    format!(
                        "`{}` is not a site: it has no content/ and no site.yaml",
                        folder.root().display()
                    ),
                );
                return Err(
                    fault.hint("name the site's folder, or start one with `coursebook init DIR`")
                );
            }
            _ => Self::default(),
        };
        Ok(Self {
            base_url: base_url.map(without_credentials).map(as_folder).or(config.base_url),
            ..config
        })
    }

    /// Where the site's root lies on its host, with a `/` at both ends.
    pub fn base_path(&self) -> &str {
        self.base_url.as_ref().map_or("/", Url::path)
    }

    fn parse(file: &SourceFile, diagnostics: &mut Vec<Diagnostic>) -> Result<Self, Diagnostic> {
        let mut settings = Settings::of_file(file, diagnostics)?;
        let config = Self {
            title: settings.text("title"),
            description: settings.text("description"),
            language: settings.language(),
            base_url: settings.web_address("base_url").map(as_folder),
            license: settings.text("license"),
            repository: settings.web_address("repository"),
            theme: settings.located("theme"),
            bibliography: settings.list("bibliography"),
            teaching: settings.list("teaching"),
            citation_style: settings.located("citation_style"),
            people: settings.table("people"),
            exclude: settings.patterns("exclude"),
            include: settings.patterns("include"),
            solutions: Solutions::read(&mut settings).unwrap_or_default(),
            slide_pictures: settings.flag("slide_pictures"),
            redirects: settings.pairs("redirects"),
            compile: settings.table("compile").into_iter().map(compile_command).collect(),
        };
        settings.deny_unread();
        Ok(config)
    }

    /// A BCP 47 tag.
    pub fn language(&self) -> &str {
        self.language.as_deref().unwrap_or("en")
    }
}

/// The same address with a `/` at its end, so that paths join below it.
fn as_folder(mut url: Url) -> Url {
    url.set_path(&format!("{}/", url.path().trim_end_matches('/')));
    url.set_query(None);
    url.set_fragment(None);
    url
}

/// A command may be one string of words, and its extension may have a dot.
fn compile_command((extension, words): (String, Vec<String>)) -> (String, Vec<String>) {
    let words = match words.as_slice() {
        [line] => line.split_whitespace().map(str::to_owned).collect(),
        _ => words,
    };
    (extension.trim_start_matches('.').to_owned(), words)
}
