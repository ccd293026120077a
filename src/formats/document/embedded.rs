//! Directives whose text has to be read again as markup: includes, glossaries, CSV tables and the
//! like.
//!
//! Only a reader can do that, so these are taken apart while the note is read, and not in a pass.

use std::ops::Range;

use super::{
    Attributes, Closer, Label, RawHtml, TreeBuilder, csv,
    passes::{
        conditions,
        directives::{Embedded, Meaning},
    },
    tree::{CodeBlock, Directive, Element, Node},
};
use crate::{
    base::diagnostic::{Diagnostic, Problem},
    formats::{
        code::Fence,
        dialect::{Input, OwnPaths},
    },
};

/// What the readers of all syntaxes share. Ranges are those of the text being read.
pub trait ReadsMarkup<'a> {
    fn tree(&mut self) -> &mut TreeBuilder<'a>;
    fn input(&self) -> &'a Input<'a>;
    /// From a range of the text to a range of the note.
    fn locate(&self, range: Range<usize>) -> Range<usize>;
    /// Adds `text` to the tree.
    fn read(&mut self, text: &'a str, syntax: BodySyntax, placement: TextLocation);

    /// Makes a copied text last as long as the tree.
    fn keep(&mut self, text: String) -> &'a str {
        self.tree().count_copied(text.len());
        self.input().keep(text)
    }

    fn node(&self, element: Element<'a>, range: Range<usize>) -> Node<'a> {
        Node::new(element, self.locate(range))
    }

    fn leaf(&mut self, element: Element<'a>, range: Range<usize>) {
        let node = self.node(element, range);
        self.tree().push(node);
    }

    fn open(&mut self, element: Element<'a>, range: Range<usize>) {
        let node = self.node(element, range);
        self.tree().open(node, Closer::Parser);
    }

    fn close(&mut self) {
        self.tree().close(&Closer::Parser);
    }

    fn report(&mut self, fault: Diagnostic, range: Range<usize>) {
        self.leaf(Element::Fault(Box::new(fault)), range);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BodySyntax {
    /// Inlines in the reader's own syntax.
    Inlines,
    /// Blocks in the reader's own syntax.
    Blocks,
    Markdown,
    Rst,
}

/// Where a text stands in the note.
#[derive(Clone)]
pub enum TextLocation {
    /// Byte for byte, from this offset.
    From(usize),
    /// Somewhere in this range.
    Within(Range<usize>),
}

impl TextLocation {
    /// From a range of the text to a range of the note.
    pub fn locate(&self, range: Range<usize>) -> Range<usize> {
        match self {
            Self::From(offset) => offset + range.start..offset + range.end,
            Self::Within(whole) => whole.clone(),
        }
    }
}

/// Adds a directive whose body is its `text`.
pub fn add_directive<'a>(
    directive: Directive<'a>,
    range: Range<usize>,
    reader: &mut impl ReadsMarkup<'a>,
) {
    let Some(Meaning::Embedded(embedded)) = Meaning::of_directive(&directive.name) else {
        return add_with_caption(directive, &range, reader);
    };
    let input = reader.input();
    // A file that only hidden text asks for is not even opened.
    if reader
        .tree()
        .ancestors()
        .any(|element| conditions::hides(element, input))
    {
        return reader.tree().leaf(Element::Directive(Box::new(directive)), range);
    }
    let path = directive
        .options
        .get("file")
        .unwrap_or(&directive.typed_argument)
        .to_owned();
    let (text, placement) = if embedded == Embedded::Include || directive.options.has("file") {
        // Sphinx starts from the note that is being read, and docutils from the file that holds the
        // directive.
        let folders = [input.file.path.parent(), input.folder_at(range.start)];
        if input.hidden_solution(&path, &folders).is_some() {
            // Linking puts a notice in the place of a listing of a hidden solution.
            let mut fence = Fence::default();
            (fence.file, fence.is_lenient) = (Some(path), true);
            return reader
                .tree()
                .leaf(Element::CodeBlock(Box::new(CodeBlock { fence, code: "".into() })), range);
        }
        let is_verbatim = directive.options.has("literal")
            || directive.options.has("code")
            || embedded == Embedded::Raw;
        let fetch = if is_verbatim { Input::include_verbatim } else { Input::include };
        match fetch(input, &path, &folders, range.clone()) {
            Ok(included) => {
                input.give_own_paths(OwnPaths {
                    links: directive.options.get("relative-docs").map(str::to_owned),
                    pictures: directive.options.has("relative-images"),
                });
                (included.text, TextLocation::From(included.offset))
            }
            Err(fault) => return mark_missing(path, fault, range, reader.tree()),
        }
    } else {
        (reader.keep(directive.text.clone()), TextLocation::Within(range.clone()))
    };
    match embedded {
        Embedded::Include => include(directive, text, &placement, range, reader),
        Embedded::Rst => reader.read(text, BodySyntax::Rst, placement),
        Embedded::Raw
            if directive
                .typed_argument
                .to_lowercase()
                .split_whitespace()
                .any(|format| format == "html") =>
        {
            RawHtml::in_note(text).read(text, range, reader.tree());
        }
        Embedded::Raw => {}
        Embedded::ParsedLiteral => {
            open(Element::Directive(Box::new(directive)), &range, reader);
            // Line by line, since a reader of inlines drops indentation and blank lines.
            for (index, line) in text.lines().enumerate() {
                let (indent, words) = line.split_at(line.len() - line.trim_start().len());
                let margin = [if index > 0 { "\n" } else { "" }, indent].concat();
                reader.tree().leaf(Element::Text(margin.into()), range.clone());
                reader.read(words, BodySyntax::Inlines, TextLocation::Within(range.clone()));
            }
            reader.close();
        }
        Embedded::Glossary => glossary(text, &range, reader),
        Embedded::CsvTable => csv_table(directive, text, &range, reader),
    }
}

/// A listing's caption becomes its children, if it may hold markup. Most are a file's name.
fn add_with_caption<'a>(
    directive: Directive<'a>,
    range: &Range<usize>,
    reader: &mut impl ReadsMarkup<'a>,
) {
    let meaning = Meaning::of_directive(&directive.name);
    let is_listing = matches!(meaning, Some(Meaning::Code | Meaning::LiteralInclude));
    let has_markup = |caption: &&str| ["`", "](", "**", "$"].iter().any(|it| caption.contains(it));
    let caption = directive
        .options
        .get("caption")
        .filter(|it| is_listing && has_markup(it));
    let caption = caption.map(|caption| reader.keep(caption.to_owned()));
    open(Element::Directive(Box::new(directive)), range, reader);
    if let Some(caption) = caption {
        reader.read(caption, BodySyntax::Inlines, TextLocation::Within(range.clone()));
    }
    reader.close();
}

fn mark_missing(path: String, fault: Diagnostic, range: Range<usize>, tree: &mut TreeBuilder<'_>) {
    if fault.is_error() {
        return tree.refuse(fault, range);
    }
    tree.leaf(Element::Missing(path), range.clone());
    tree.leaf(Element::Fault(Box::new(fault)), range);
}

fn include<'a>(
    directive: Directive<'a>,
    text: &'a str,
    placement: &TextLocation,
    range: Range<usize>,
    reader: &mut impl ReadsMarkup<'a>,
) {
    let options = &directive.options;
    let part = match included_part(text, options) {
        Ok(part) => part,
        Err(mark) => {
            let path = directive.typed_argument.clone();
            let fault = Diagnostic::warning(
                Problem::BadInclude,
                format!("cannot include `{path}`: it does not hold `{mark}`"),
            );
            return mark_missing(path, fault, range, reader.tree());
        }
    };
    let (text, placement) = (&text[part.clone()], TextLocation::From(placement.locate(part).start));
    if options.has("literal") || options.has("code") {
        let (name, language) = ("code".into(), options.get("code").unwrap_or_default().to_owned());
        let code = Directive { name, typed_argument: language, text: text.to_owned(), ..directive };
        return reader.tree().leaf(Element::Directive(Box::new(code)), range);
    }
    let syntax = match options.get("parser") {
        Some("rst" | "restructuredtext") => BodySyntax::Rst,
        Some(_) => BodySyntax::Markdown,
        // Read in the other syntax, a file's comments would show.
        None if directive.name == "mdinclude" || directive.typed_argument.ends_with(".md") => {
            BodySyntax::Markdown
        }
        None if directive.typed_argument.ends_with(".rst") => BodySyntax::Rst,
        None => BodySyntax::Blocks,
    };
    reader.read(text, syntax, placement);
}

/// The error is the mark that was not found.
fn included_part<'o>(text: &str, options: &'o Attributes) -> Result<Range<usize>, &'o str> {
    // Lines count from 0, and from the end if the number is negative.
    let line_start = |key: &str| {
        let line: isize = options.get(key)?.parse().ok()?;
        let line = usize::try_from(line)
            .unwrap_or_else(|_| text.lines().count().saturating_add_signed(line));
        Some(text.split_inclusive('\n').take(line).map(str::len).sum::<usize>())
    };
    let mut start = line_start("start-line").unwrap_or(0);
    let mut end = line_start("end-line").unwrap_or(text.len()).max(start);
    if let Some(mark) = options.get("start-after") {
        start += text[start..end].find(mark).ok_or(mark)? + mark.len();
    }
    if let Some(mark) = options.get("end-before") {
        end = start + text[start..end].find(mark).ok_or(mark)?;
    }
    Ok(start..end)
}

/// Terms stand at the margin, and each definition is indented below its terms or starts with a
/// colon.
fn glossary<'a>(text: &'a str, range: &Range<usize>, reader: &mut impl ReadsMarkup<'a>) {
    let is_in_definition =
        |line: &&str| line.is_empty() || line.starts_with([' ', '\t']) || line.starts_with(": ");
    let placement = TextLocation::Within(range.clone());
    let mut lines = text.lines().peekable();
    open(Element::DefinitionList, range, reader);
    while let Some(line) = lines.next() {
        let mut definition = Vec::new();
        while let Some(line) = lines.next_if(is_in_definition) {
            definition.push(
                line.strip_prefix(": ")
                    .map_or(line.to_owned(), |rest| format!("  {rest}")),
            );
        }
        if line.starts_with("..") || line.starts_with('%') || line.trim().is_empty() {
            continue;
        }
        // What follows ` : ` says where an index files the term.
        let term = line.split(" : ").next().unwrap_or(line);
        let label = Label::of_term(&term.replace(['`', '*'], ""));
        reader
            .tree()
            .open(Node::new(Element::Term, range.clone()).labelled(label), Closer::Parser);
        reader.read(term, BodySyntax::Inlines, placement.clone());
        reader.close();
        let lines = definition.iter().filter(|line| !line.trim().is_empty());
        if let Some(margin) = lines
            .map(|line| line.len() - line.trim_start_matches([' ', '\t']).len())
            .min()
        {
            let text = definition
                .iter()
                .flat_map(|line| [line.get(margin..).unwrap_or_default(), "\n"])
                .collect();
            open(Element::Definition, range, reader);
            let text = reader.keep(text);
            reader.read(text, BodySyntax::Blocks, placement.clone());
            reader.close();
        }
    }
    reader.close();
}

/// It becomes a `list-table`: a list of rows, each with a list of cells.
fn csv_table<'a>(
    mut directive: Directive<'a>,
    text: &str,
    range: &Range<usize>,
    reader: &mut impl ReadsMarkup<'a>,
) {
    let options = &mut directive.options;
    let sign = |key: &str| match options.get(key)? {
        "tab" => Some('\t'),
        "space" => Some(' '),
        other => other.chars().next(),
    };
    let (delimiter, quote) = (sign("delim").unwrap_or(','), sign("quote").unwrap_or('"'));
    let header = options.get("header").unwrap_or_default();
    let mut rows =
        csv::rows(header, if header.contains(delimiter) { delimiter } else { ',' }, quote);
    let header_rows = rows.len().saturating_add(options.number("header-rows").unwrap_or(0));
    options
        .pairs
        .insert(0, ("header-rows".into(), header_rows.to_string()));
    rows.extend(csv::rows(text, delimiter, quote));

    let mut cells = reader.keep(rows.iter().flatten().map(String::as_str).collect());
    open(
        Element::Directive(Box::new(Directive { name: "list-table".into(), ..directive })),
        range,
        reader,
    );
    open(Element::List(None), range, reader);
    for row in &rows {
        open(Element::Item, range, reader);
        open(Element::List(None), range, reader);
        for cell in row {
            let text;
            (text, cells) = cells.split_at(cell.len());
            open(Element::Item, range, reader);
            let syntax = if text.contains('\n') { BodySyntax::Blocks } else { BodySyntax::Inlines };
            reader.read(text, syntax, TextLocation::Within(range.clone()));
            reader.close();
        }
        reader.close();
        reader.close();
    }
    reader.close();
    reader.close();
}

/// Unlike [`ReadsMarkup::open`], it takes a range of the note.
fn open<'a>(element: Element<'a>, range: &Range<usize>, reader: &mut impl ReadsMarkup<'a>) {
    reader.tree().open(Node::new(element, range.clone()), Closer::Parser);
}
