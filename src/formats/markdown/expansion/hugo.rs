//! Hugo's shortcodes. A course's own templates are not run: their names tell what they are for,
//! unless they print nothing.

use foldhash::HashMap;

use super::{
    arguments::Arguments,
    context::Context,
    listings::{self, FENCE},
    rewriter::{Rewriter, literal},
    shortcodes::{Lexeme, Shortcode, TagForm, tokens, unrendered},
    traced::TracedText,
    variables,
};
use crate::{
    base::path::SourcePath,
    formats::{
        dialect::Setup,
        document::{VIMEO, YOUTUBE, is_known_div, without_comments},
    },
};

/// What a shortcode with a closing tag does with the text between the two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum ShortcodeKind {
    Hides,
    Highlights,
    Draws,
    Folds,
    /// It is a callout, a tab or another block that we know by the same name.
    Directive,
    /// It has no inner text, and shows a file.
    ReadsFile,
    Unknown,
}

struct Hugo<'s, 'a> {
    out: &'s mut Rewriter<'a>,
    purposes: HashMap<String, ShortcodeKind>,
}

pub fn expand(text: TracedText<'_>, out: &mut Rewriter<'_>) {
    Hugo { out, purposes: HashMap::default() }.expand(text);
}

impl Hugo<'_, '_> {
    fn expand(&mut self, text: TracedText<'_>) {
        let tokens = tokens(text);
        let partners = partners(&tokens);
        let mut index = 0;
        while index < tokens.len() && !self.out.has_refused() {
            match (&tokens[index], partners[index]) {
                (Lexeme::Text(text), _) => self.out.copy(*text),
                (Lexeme::Shortcode(shortcode), partner) => {
                    match (self.purpose(shortcode.name), partner) {
                        (ShortcodeKind::Hides, Some(end)) => index = end,
                        (ShortcodeKind::Hides, None)
                            if shortcode.form == TagForm::Opening
                                && shortcode.name == "comment" =>
                        {
                            return self.out.report(super::comments::never_closed(), shortcode.tag);
                        }
                        (ShortcodeKind::Hides, None) => {}
                        (purpose, Some(_)) => self.paired(shortcode, purpose),
                        (purpose, None) => self.single(shortcode, purpose),
                    }
                }
            }
            index += 1;
        }
    }

    fn purpose(&mut self, name: &str) -> ShortcodeKind {
        if let Some(purpose) = self.purposes.get(name) {
            return *purpose;
        }
        let input = self.out.input;
        let folders = [input.dialect.setup().project_folder.clone()];
        let read = |folder| input.peek(&format!("layouts/{folder}/{name}.html"), &folders).ok()?;
        let template = read("shortcodes").or_else(|| read("_shortcodes"));
        let purpose = match name {
            "comment" => ShortcodeKind::Hides,
            _ if template
                .as_ref()
                .is_some_and(|template| prints_nothing(&template.file.text)) =>
            {
                ShortcodeKind::Hides
            }
            "highlight" => ShortcodeKind::Highlights,
            "mermaid" => ShortcodeKind::Draws,
            "details" | "expand" | "spoiler" => ShortcodeKind::Folds,
            "readfile" => ShortcodeKind::ReadsFile,
            _ if is_known_div(directive_name(name)) => ShortcodeKind::Directive,
            _ => ShortcodeKind::Unknown,
        };
        self.purposes.insert(name.to_owned(), purpose);
        purpose
    }

    /// Writes the opening or the closing tag of a pair.
    fn paired(
        &mut self,
        Shortcode { name, arguments, form, tag, .. }: &Shortcode<'_>,
        purpose: ShortcodeKind,
    ) {
        let line = match (purpose, form) {
            (ShortcodeKind::Highlights | ShortcodeKind::Draws, TagForm::Closing) => {
                FENCE.to_owned()
            }
            (ShortcodeKind::Folds | ShortcodeKind::Directive, TagForm::Closing) => ":::".to_owned(),
            (ShortcodeKind::Highlights, _) => {
                let language = arguments.get_or_first(&["lang", "language"]).unwrap_or_default();
                format!(
                    "{FENCE}{language} {}",
                    highlight_options(arguments.at(1).unwrap_or_default())
                )
            }
            (ShortcodeKind::Draws, _) => format!("{FENCE}mermaid"),
            (ShortcodeKind::Folds, _) => {
                format!(
                    "::: dropdown {}",
                    arguments
                        .get_or_first(&["summary", "title", "text"])
                        .unwrap_or_default()
                )
            }
            (ShortcodeKind::Directive, _) => directive_line(directive_name(name), arguments),
            (_, TagForm::Closing) => return,
            _ => return self.out.report(unrendered(name), *tag),
        };
        self.out.write_line(line.replace('\n', " ").trim_end(), *tag);
    }

    fn single(&mut self, shortcode: &Shortcode<'_>, purpose: ShortcodeKind) {
        let Shortcode { name, arguments, tag, following, .. } = shortcode;
        let text = match *name {
            "ref" | "relref" => arguments.get_or_first(&["path"]).map(|path| self.reference(path)),
            "param" => arguments.at(0).and_then(|key| self.parameter(key)),
            "figure" => figure(arguments),
            "youtube" => video_link(YOUTUBE, arguments),
            "video" => arguments
                .get_or_first(&["src"])
                .map(|source| format!("![](<{source}>)")),
            "vimeo" => video_link(VIMEO, arguments),
            _ if purpose == ShortcodeKind::ReadsFile => {
                match arguments.get_or_first(&["file", "path", "src"]) {
                    Some(path) => return self.read_file(path, shortcode),
                    None => None,
                }
            }
            _ if name.starts_with("youtube") => video_link(YOUTUBE, arguments),
            _ if self.out.context(following) == Context::Code => return self.out.copy(*tag),
            // What a shortcode does with a file, a link to the file comes closest to.
            _ => arguments.get(&["file", "src", "href", "url"]).map(|target| {
                self.out.report(unrendered(name), *tag);
                let file_name = literal(target.rsplit('/').next().unwrap_or(target));
                format!("[{}](<{target}>)", arguments.get(&["text", "title"]).unwrap_or(&file_name))
            }),
        };
        match text {
            Some(text) if *name == "figure" && self.out.is_at_line_start() => {
                // With no blank line after it, HTML would swallow the Markdown that follows.
                let indentation = self.out.indentation();
                self.out.write(&format!("{text}\n{indentation}"), *tag);
                self.out.write_line(" ", *tag);
            }
            Some(text) => self.out.write(&text, *tag),
            None => self.out.fail(unrendered(name), *tag),
        }
    }

    /// Hugo reads a file from the project's folder, or else from that of its content.
    fn read_file(&mut self, path: &str, Shortcode { arguments, tag, .. }: &Shortcode<'_>) {
        let input = self.out.input;
        let folders = [
            Some(input.dialect.setup().project_folder.clone()),
            input.dialect.root().cloned(),
            Some(input.file.path.parent()),
        ];
        let folders: Vec<SourcePath> = folders.into_iter().flatten().collect();
        let Some(file) = self.out.include(path.trim_start_matches('/'), &folders, *tag) else {
            return;
        };
        if SourcePath::new(path).is_note() {
            self.expand(file);
        } else {
            listings::write_fenced(
                file,
                arguments.get(&["lang", "language"]).unwrap_or_default(),
                *tag,
                self.out,
            );
        }
    }

    /// Hugo looks for a page beside the note, then from the root, and then anywhere by its name
    /// alone.
    fn reference(&self, written: &str) -> String {
        let (path, fragment) = written.split_at(written.find('#').unwrap_or(written.len()));
        let input = self.out.input;
        let (Some(root), false) = (input.dialect.root(), path.is_empty() || path.starts_with('/'))
        else {
            return written.to_owned();
        };
        let name = SourcePath::new(path.trim_end_matches('/'));
        let name = if name.is_note() { name.without_extension() } else { name };
        let Setup { pages, pages_by_name, .. } = input.dialect.setup();
        let is_page =
            |path: SourcePath| path.below(root.as_str()).is_some_and(|rest| pages.contains(rest));
        if input.file.path.parent().join(name.as_str()).is_some_and(is_page) {
            return written.to_owned();
        }
        pages
            .get(name.as_str())
            .or(pages_by_name.get(name.as_str()))
            .map_or_else(|| written.to_owned(), |page| format!("/{page}{fragment}"))
    }

    fn parameter(&self, key: &str) -> Option<String> {
        let input = self.out.input;
        let tables =
            [&input.front_matter, &input.front_matter["params"], &input.dialect.setup().variables];
        tables
            .into_iter()
            .find_map(|table| variables::look_up(table, key))
            .and_then(variables::shown)
    }
}

/// For each token, the index of the tag that opens or closes it.
fn partners(tokens: &[Lexeme<'_>]) -> Vec<Option<usize>> {
    let mut partners = vec![None; tokens.len()];
    let mut open: HashMap<&str, Vec<usize>> = HashMap::default();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Lexeme::Shortcode(Shortcode { name, form: TagForm::Opening, .. }) => {
                open.entry(name).or_default().push(index)
            }
            Lexeme::Shortcode(Shortcode { name, form: TagForm::Closing, .. }) => {
                if let Some(opening) = open.get_mut(name).and_then(Vec::pop) {
                    (partners[opening], partners[index]) = (Some(index), Some(index));
                }
            }
            _ => {}
        }
    }
    partners
}

/// Whether a template is all conditions, assignments and comments, as those that authors write for
/// private notes are.
fn prints_nothing(template: &str) -> bool {
    without_comments(template).split("}}").all(|piece| {
        let (text, action) = piece.split_once("{{").unwrap_or((piece, "end"));
        let action = action.trim_start_matches(['-', ' ']);
        let is_silent = ["if ", "end", "/*"].iter().any(|word| action.starts_with(word))
            || action.contains(":=");
        is_silent && text.trim().is_empty()
    })
}

/// The names that popular themes have for blocks that we know.
fn directive_name(name: &str) -> &str {
    match name {
        "notice" | "hint" | "pageinfo" => "callout",
        "tabpane" => "tabs",
        "speaker_note" => "speaker-notes",
        _ => name,
    }
}

/// `{{% alert warning %}}` names its kind, and `{{% tab "C" %}}` its title.
fn directive_line(name: &str, arguments: &Arguments<'_>) -> String {
    let is_generic = matches!(name, "alert" | "callout");
    let kind = arguments
        .get_or_first(&["type", "style", "color"])
        .filter(|_| is_generic);
    let kind =
        kind.filter(|kind| is_known_div(kind))
            .unwrap_or(if is_generic { "note" } else { name });
    let title = arguments
        .get(&["title", "header", "name", "tabName"])
        .or(arguments.at(usize::from(is_generic)));
    format!("::: {kind} {}", title.filter(|_| name != "tabs").unwrap_or_default())
}

/// `linenos=table,hl_lines=8 15-17` as a fence's options.
fn highlight_options(options: &str) -> String {
    let pairs = options.split(',').filter_map(|pair| pair.split_once('='));
    pairs
        .map(|(key, value)| format!(r#"{}="{}" "#, key.trim(), value.trim()))
        .collect()
}

fn figure(arguments: &Arguments<'_>) -> Option<String> {
    let caption: Vec<&str> = ["title", "caption", "attr"]
        .iter()
        .filter_map(|key| arguments.get(&[key]))
        .collect();
    let alt = arguments
        .get(&["alt", "caption", "title"])
        .unwrap_or_default()
        .replace(['*', '`'], "");
    let width = arguments
        .get(&["width"])
        .map(|width| format!(r#" width="{}""#, literal(width)))
        .unwrap_or_default();
    let mut html = format!(
        r#"<img src="{}" alt="{}"{width}>"#,
        literal(arguments.get(&["src"])?),
        literal(&alt)
    );
    if let Some(link) = arguments.get(&["link"]) {
        html = format!(r#"<a href="{}">{html}</a>"#, literal(link));
    }
    if !caption.is_empty() {
        let caption = variables::markdownify(&caption.join(" "));
        let caption = caption
            .trim()
            .trim_start_matches("<p>")
            .trim_end_matches("</p>")
            .replace('\n', " ");
        html = format!("{html}<figcaption>{caption}</figcaption>");
    }
    Some(format!("<figure>{html}</figure>"))
}

fn video_link(start: &str, arguments: &Arguments<'_>) -> Option<String> {
    let address = format!("{start}{}", arguments.get_or_first(&["id"])?);
    Some(format!("[{}](<{address}>)", literal(arguments.get(&["title"]).unwrap_or(&address))))
}
