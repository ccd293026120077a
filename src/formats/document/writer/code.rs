//! Writes listings.

use super::Writer;
use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        html::{Escaped, markup},
    },
    formats::{
        code::Listing,
        document::{Need, Word, tree::CodeBlock},
    },
};

impl Writer<'_> {
    pub(super) fn missing(&mut self, path: &str) {
        self.document.html.push_markup(r#"<p class="missing">"#);
        self.gap(Need::Word(Word::Missing));
        markup!(self.document.html, " <code>{}</code></p>", Escaped(path));
    }

    pub(super) fn code_block(&mut self, CodeBlock { fence, code }: CodeBlock<'_>) {
        if fence.file.is_some() {
            if !code.trim().is_empty() {
                let fault = Diagnostic::error(
                    Problem::BadListing,
                    "the text inside this fence would be lost, as `file=` replaces it",
                );
                self.report(
                    fault.hint("look for a forgotten closing fence; to show the text, write `title=` for `file=`"),
                );
            }
            self.range.end = self.range.start + self.first_line().range.len();
            return self.gap(Need::Include(Box::new(fence)));
        }
        let listing = Listing::inline(&fence, &code);
        listing.write(&mut self.document.html, None);
        self.section.code.extend([listing.code(), "\n"]);
        self.document.languages.insert(listing.language().name());
        self.document.usage.api.extend(listing.usage.api);
        self.document
            .api_sections
            .resize(self.document.usage.api.len(), self.document.sections.len() as u32);
        self.document.usage.retired.extend(listing.usage.retired);
    }
}
