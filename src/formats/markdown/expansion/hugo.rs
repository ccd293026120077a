//! Hugo's shortcodes. A course's own templates are not run: their names and a few words in them tell what they are for.

use foldhash::HashMap;

use super::{
    arguments::Arguments,
    context::Context,
    listings::{self, FENCE},
    output::{Output, literal},
    passage::Passage,
    shortcodes::{Form, Shortcode, Token, tokens, unrendered},
    variables,
};
use crate::{
    base::path::SourcePath,
    formats::document::{VIMEO, YOUTUBE, is_known_div},
};

/// What a shortcode with a closing tag does with the text between the two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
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
    out: &'s mut Output<'a>,
    purposes: HashMap<String, Purpose>,
}

pub fn expand(text: Passage<'_>, out: &mut Output<'_>) {
    Hugo { out, purposes: HashMap::default() }.expand(text);
}

impl Hugo<'_, '_> {
    fn expand(&mut self, text: Passage<'_>) {
        let tokens = tokens(text);
        let partners = partners(&tokens);
        let mut index = 0;
        while index < tokens.len() && !self.out.has_refused() {
            match (&tokens[index], partners[index]) {
                (Token::Text(text), _) => self.out.copy(*text),
                (Token::Shortcode(shortcode), partner) => {
                    match (self.purpose(shortcode.name), partner) {
                        (Purpose::Hides, Some(end)) => index = end,
                        (Purpose::Hides, None)
                            if shortcode.form == Form::Opening && shortcode.name == "comment" =>
                        {
                            return self.out.report(super::comments::never_closed(), shortcode.tag);
                        }
                        (Purpose::Hides, None) => {}
                        (purpose, Some(_)) => self.paired(shortcode, purpose),
                        (purpose, None) => self.single(shortcode, purpose),
                    }
                }
            }
            index += 1;
        }
    }

    fn purpose(&mut self, name: &str) -> Purpose {
        if let Some(purpose) = self.purposes.get(name) {
            return *purpose;
        }
        let input = self.out.input;
        let folders = [variables::project_folder(input)];
        let read = |folder| input.peek(&format!("layouts/{folder}/{name}.html"), &folders).ok()?;
        let template = read("shortcodes").or_else(|| read("_shortcodes"));
        let says = |word: &str| {
            template
                .as_ref()
                .is_some_and(|template| template.file.text.contains(word))
        };
        let purpose = match name {
            "comment" => Purpose::Hides,
            _ if template
                .as_ref()
                .is_some_and(|template| prints_nothing(&template.file.text)) =>
            {
                Purpose::Hides
            }
            "highlight" => Purpose::Highlights,
            _ if name == "mermaid" || says(r#"class="mermaid""#) => Purpose::Draws,
            _ if matches!(name, "details" | "expand" | "spoiler") || says("<details") => {
                Purpose::Folds
            }
            _ if says("readFile") || says("os.ReadFile") || name == "readfile" => {
                Purpose::ReadsFile
            }
            _ if is_known_div(directive_name(name)) => Purpose::Directive,
            _ if says("<pre") || says("```") => Purpose::Highlights,
            _ => Purpose::Unknown,
        };
        self.purposes.insert(name.to_owned(), purpose);
        purpose
    }

    /// Writes the opening or the closing tag of a pair.
    fn paired(
        &mut self,
        Shortcode { name, arguments, form, tag, .. }: &Shortcode<'_>,
        purpose: Purpose,
    ) {
        let line = match (purpose, form) {
            (Purpose::Highlights | Purpose::Draws, Form::Closing) => FENCE.to_owned(),
            (Purpose::Folds | Purpose::Directive, Form::Closing) => ":::".to_owned(),
            (Purpose::Highlights, _) => {
                let language = arguments.get_or_first(&["lang", "language"]).unwrap_or_default();
                format!(
                    "{FENCE}{language} {}",
                    highlight_options(arguments.at(1).unwrap_or_default())
                )
            }
            (Purpose::Draws, _) => format!("{FENCE}mermaid"),
            (Purpose::Folds, _) => {
                format!(
                    "::: dropdown {}",
                    arguments
                        .get_or_first(&["summary", "title", "text"])
                        .unwrap_or_default()
                )
            }
            (Purpose::Directive, _) => directive_line(directive_name(name), arguments),
            (_, Form::Closing) => return,
            _ => return self.out.report(unrendered(name), *tag),
        };
        self.out.write_line(line.replace('\n', " ").trim_end(), *tag);
    }

    fn single(&mut self, shortcode: &Shortcode<'_>, purpose: Purpose) {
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
            _ if purpose == Purpose::ReadsFile => {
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
            Some(variables::project_folder(input)),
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

    /// Hugo looks for a page beside the note, then from the root, and then anywhere by its name alone.
    fn reference(&self, written: &str) -> String {
        let (path, fragment) = written.split_at(written.find('#').unwrap_or(written.len()));
        let input = self.out.input;
        let (Some(root), false) = (input.dialect.root(), path.is_empty() || path.starts_with('/'))
        else {
            return written.to_owned();
        };
        let name = SourcePath::new(path.trim_end_matches('/'));
        let name = if name.is_note() { name.without_extension() } else { name };
        let pages = input.dialect.setting("pages");
        let is_page = |path: SourcePath| {
            path.below(root.as_str())
                .is_some_and(|rest| pages.get(rest).is_some())
        };
        if input.file.path.parent().join(name.as_str()).is_some_and(is_page) {
            return written.to_owned();
        }
        let page = if pages.get(name.as_str()).is_some() { Some(name.as_str()) } else { None };
        let by_name = || input.dialect.setting("pages_by_name")[name.as_str()].as_str();
        page.or_else(by_name)
            .map_or_else(|| written.to_owned(), |page| format!("/{page}{fragment}"))
    }

    fn parameter(&self, key: &str) -> Option<String> {
        let input = self.out.input;
        let tables =
            [&input.front_matter, &input.front_matter["params"], input.dialect.setting("params")];
        tables
            .into_iter()
            .find_map(|table| variables::look_up(table, key))
            .and_then(variables::shown)
    }
}

/// For each token, the index of the tag that opens or closes it.
fn partners(tokens: &[Token<'_>]) -> Vec<Option<usize>> {
    let mut partners = vec![None; tokens.len()];
    let mut open: HashMap<&str, Vec<usize>> = HashMap::default();
    for (index, token) in tokens.iter().enumerate() {
        match token {
            Token::Shortcode(Shortcode { name, form: Form::Opening, .. }) => {
                open.entry(name).or_default().push(index)
            }
            Token::Shortcode(Shortcode { name, form: Form::Closing, .. }) => {
                if let Some(opening) = open.get_mut(name).and_then(Vec::pop) {
                    (partners[opening], partners[index]) = (Some(index), Some(index));
                }
            }
            _ => {}
        }
    }
    partners
}

/// Whether a template is all conditions, assignments and comments, as those that authors write for private notes are.
fn prints_nothing(template: &str) -> bool {
    template.split("}}").all(|piece| {
        let (text, action) = piece.split_once("{{").unwrap_or((piece, "end"));
        let action = action.trim_start_matches(['-', ' ']);
        let is_silent = ["if ", "end", "/*"].iter().any(|word| action.starts_with(word))
            || action.contains(":=");
        is_silent && (text.trim().is_empty() || text.trim().starts_with("<!--"))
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
