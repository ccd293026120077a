//! Reads the chunks of R Markdown and Quarto: ```` ```{r, echo=FALSE} ````. Nothing is run, so a
//! chunk is its code.

use std::{borrow::Cow, ops::Range, sync::LazyLock};

use regex::Regex;

use super::{MarkdownReader, blocks::code_block, pandoc::raw_format};
use crate::{
    base::diagnostic::Diagnostic,
    formats::{
        document::{
            Exposure, ReadsMarkup, Word, is_solution_tag,
            tree::{Element, Picture},
        },
        markdown::braces::Braces,
    },
};

impl<'a> MarkdownReader<'_, 'a> {
    /// A fence, which is a chunk if its info string is a name in braces.
    pub(super) fn fenced_code(&mut self, info: &str, code: Cow<'a, str>, range: Range<usize>) {
        let braces = Braces::parse_all(info.trim());
        if braces.as_ref().is_some_and(|braces| self.hides(braces)) {
            return;
        }
        if let Some(format) = raw_format(info.trim()) {
            return self.raw_text(format, &code, range);
        }
        let Some(header) = info
            .trim()
            .strip_prefix('{')
            .filter(|header| header.starts_with(char::is_alphabetic))
        else {
            self.leaf(code_block(info, code), range);
            let classes = braces.map(|braces| braces.attributes().classes).unwrap_or_default();
            if self.input.dialect.hides_solutions && classes.iter().any(|it| is_solution_tag(it)) {
                self.wrap_last("solution");
            }
            return;
        };
        let mut visibility = self.tree.cell_defaults;
        visibility.read_arguments(header);
        let options = visibility.read_option_lines(&code);
        for label in header
            .split([',', '}'])
            .take(2)
            .flat_map(str::split_whitespace)
            .take_while(|it| !it.contains('='))
        {
            visibility.read_label(label);
        }
        visibility.read_comments(&code);
        visibility.hide_solution(self.input.dialect);
        let code = match code {
            Cow::Borrowed(code) => Cow::Borrowed(code[options..].trim_start_matches('\n')),
            Cow::Owned(code) => Cow::Owned(code[options..].trim_start_matches('\n').to_owned()),
        };
        // knitr's way to comment a passage out.
        if header.split([' ', ',', '}']).next() == Some("comment") {
            return;
        }
        if let Some(doubt) = visibility.doubt() {
            self.report(doubt, range.clone());
        }
        self.read_chunk_defaults(&code);
        let picture = included_picture(&code)
            .filter(|_| visibility.output.max(visibility.figures) != Exposure::Removed);
        let place = self.locate(range);
        visibility.cell.add(Word::HiddenCell, &place, self.tree, |tree| {
            visibility.input.add(Word::HiddenInput, &place, tree, |tree| {
                tree.leaf(code_block(info, code), place.clone());
            });
            if let Some(picture) = picture.filter(|_| visibility.input == Exposure::Removed) {
                tree.leaf(Element::Picture(Box::new(picture)), place.clone());
            }
        });
    }

    /// `` `r 1 + 1` `` and `` `{python} x` `` would be replaced by their values.
    pub(super) fn report_inline_chunk(&mut self, code: &str, range: &Range<usize>) {
        if self.input.dialect.has_chunks
            && ["r ", "{r} ", "{python} ", "{julia} "]
                .iter()
                .any(|start| code.starts_with(start))
        {
            let fault = Diagnostic::unrendered("inline R and other inline expressions");
            self.report(
                fault.hint("nothing is run, so the code is shown in place of its value"),
                range.clone(),
            );
        }
    }

    /// `knitr::opts_chunk$set(echo = FALSE)` holds for the chunks that follow.
    fn read_chunk_defaults(&mut self, code: &str) {
        const CALL: &str = "opts_chunk$set(";
        if code.contains(CALL) {
            let is_comment = |line: &&str| line.trim_start().starts_with('#');
            let lines = code.lines().filter(|line| !is_comment(line));
            let code: Vec<&str> =
                lines.map(|line| line.split(" # ").next().unwrap_or(line)).collect();
            for arguments in code.join(" ").split(CALL).skip(1) {
                self.tree.cell_defaults.read_arguments(arguments);
            }
        }
    }
}

/// The picture of a chunk that is no more than `include_graphics("path")`, as R Markdown's figures
/// are written.
fn included_picture(code: &str) -> Option<Picture<'static>> {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"^(?:knitr::)?include_graphics\((?:path *= *)?["']([^"']+)["']\)$"#)
            .expect("the pattern is valid")
    });
    let path = code
        .contains("include_graphics")
        .then(|| CALL.captures(code.trim()))??
        .get(1)?
        .as_str();
    Some(Picture { target: path.to_owned().into(), ..Picture::default() })
}
