//! Tera's templates, and its errors as diagnostics.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use tera::{Context, ErrorKind, Kwargs, State, Tera};

use super::{TEMPLATES, THEMES, built_in, direction::is_right_to_left};
use crate::base::{
    diagnostic::{Diagnostic, Problem},
    file::{SourceFile, Span, lines},
};

/// Built-in templates bear this prefix. A name without it finds the site's own first, which can so
/// extend ours.
const BUILT_IN_PREFIX: &str = "default/";

/// With this much room, few pages have to be moved as they grow.
const LONG_PAGE_BYTES: usize = 32_000;

/// All that a site without templates of its own needs.
static BUILT_IN_ONLY: LazyLock<Option<Arc<Templates>>> =
    LazyLock::new(|| Templates::compile(&BTreeMap::new(), &mut Vec::new()).map(Arc::new));

pub struct Templates {
    tera: Tera,
    files: BTreeMap<String, SourceFile>,
}

impl Templates {
    pub fn prepare() {
        LazyLock::force(&BUILT_IN_ONLY);
    }

    pub fn with(
        own: &BTreeMap<String, SourceFile>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Arc<Self>> {
        let prepared = own.is_empty().then(|| BUILT_IN_ONLY.clone()).flatten();
        prepared.or_else(|| Self::compile(own, diagnostics).map(Arc::new))
    }

    fn compile(
        own: &BTreeMap<String, SourceFile>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Self> {
        let built_in = built_in(TEMPLATES).map(|(name, text)| {
            let path = format!("(built-in) {THEMES}/{BUILT_IN_PREFIX}{TEMPLATES}/{name}");
            (format!("{BUILT_IN_PREFIX}{name}"), SourceFile::new(&path, &unindented(text)))
        });
        let mut templates =
            Self { tera: Tera::new(), files: built_in.chain(own.clone()).collect() };
        let Self { tera, files } = &mut templates;
        tera.autoescape_on([""]);
        tera.register_test("right_to_left", |tag: &str, _: Kwargs, _: &State| {
            is_right_to_left(tag)
        });
        let added = tera.set_fallback_prefixes([BUILT_IN_PREFIX]);
        let Err(error) = added.and_then(|()| {
            tera.add_raw_templates(files.iter().map(|(name, file)| (name, &file.text)))
        }) else {
            return Some(templates);
        };
        // Tera stops at the first file that it cannot parse.
        let alone = own
            .iter()
            .filter_map(|(name, file)| Tera::new().add_raw_template(name, &file.text).err());
        let unparsed = alone.filter(|error| matches!(error.kind(), ErrorKind::SyntaxError(_)));
        diagnostics.extend(unparsed.chain([error]).flat_map(|error| templates.faults(&error)));
        None
    }

    pub fn render(&self, template: &str, context: &Context) -> Result<Vec<u8>, Diagnostic> {
        let mut page = Vec::with_capacity(LONG_PAGE_BYTES);
        self.tera.render_to(template, context, &mut page).map_err(|error| {
            self.faults(&error).pop().unwrap_or_else(|| fault(&error.to_string()))
        })?;
        Ok(page)
    }

    fn faults(&self, error: &tera::Error) -> Vec<Diagnostic> {
        let at =
            |name: &str, text: &str| self.files.get(name).map(|file| file.whole().narrow(text));
        let (message, span) = match error.kind() {
            ErrorKind::SyntaxError(report) | ErrorKind::RenderingError(report) => {
                let span = self
                    .files
                    .get(report.filename())
                    .map(|file| file.span(report.span().range.clone()));
                (report.message().to_owned(), span)
            }
            ErrorKind::MissingParent { current, parent } => {
                (format!("there is no template `{parent}`"), at(current, parent))
            }
            ErrorKind::CircularExtend { tpl, .. } => {
                let hint =
                    format!("to build on the built-in one, extend \"{BUILT_IN_PREFIX}{tpl}\"");
                let fault = Diagnostic::error(Problem::BadTheme, format!("`{tpl}` extends itself"));
                return vec![placed(fault, at(tpl, "extends")).hint(hint)];
            }
            ErrorKind::CircularInclude { tpl, .. } => {
                (format!("`{tpl}` includes itself"), at(tpl, "include"))
            }
            ErrorKind::Msg(reports) => {
                return reports
                    .split("\n\nerror: ")
                    .map(|report| self.read_report(report))
                    .collect();
            }
            other => (other.to_string(), None),
        };
        vec![placed(fault(&message), span)]
    }

    /// Of unknown filters, components and blocks Tera gives only text: a message, then
    /// `--> name:line:column`.
    fn read_report(&self, report: &str) -> Diagnostic {
        let mut text = report.trim_start_matches("error: ").lines();
        let fault = fault(text.next().unwrap_or_default());
        let span = text.next().and_then(|place| {
            let mut parts = place.trim_start_matches([' ', '-', '>']).rsplitn(3, ':');
            let (column, line) =
                (parts.next()?.parse::<usize>().ok()?, parts.next()?.parse::<usize>().ok()?);
            let file = self.files.get(parts.next()?)?;
            let (start, line) = lines(&file.text).nth(line.checked_sub(1)?)?;
            let at = start + line.char_indices().nth(column.checked_sub(1)?)?.0;
            Some(file.span(at..at + 1))
        });
        placed(fault, span)
    }
}

/// The built-in templates are indented for their readers, which no page should pay for.
fn unindented(template: &str) -> String {
    template
        .split_inclusive('\n')
        .map(|line| line.trim_start_matches(' '))
        .collect()
}

fn placed(fault: Diagnostic, span: Option<Span>) -> Diagnostic {
    match span {
        Some(span) => fault.at(span),
        None => fault,
    }
}

/// The list of what is defined differs from page to page. As a hint, it lets one fault be reported
/// once.
fn fault(message: &str) -> Diagnostic {
    let (message, defined) = message
        .split_once(". Available ")
        .map_or((message, None), |(a, b)| (a, Some(b)));
    let mut letters = message.trim_end_matches('.').chars();
    let message: String = letters
        .next()
        .map(|first| first.to_ascii_lowercase())
        .into_iter()
        .chain(letters)
        .collect();
    match defined {
        Some(defined) => {
            Diagnostic::error(Problem::BadTheme, message).hint(format!("there are these {defined}"))
        }
        None => Diagnostic::error(Problem::BadTheme, message),
    }
}
