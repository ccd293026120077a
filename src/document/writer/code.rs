//! Writes listings and formulas.

use super::Writer;
use crate::{
    base::{
        diagnostic::Diagnostic,
        html::{Escaped, markup},
    },
    code::Listing,
    document::{Need, tree::CodeBlock},
    math::{self, Display},
};

impl Writer<'_> {
    pub(super) fn code_block(&mut self, CodeBlock { fence, code }: CodeBlock<'_>) {
        if fence.file.is_some() {
            if !code.trim().is_empty() {
                let fault = Diagnostic::error("the text inside this fence would be lost, as `file=` replaces it");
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
        self.document.usage.api.extend(listing.usage.api);
        self.document.usage.retired.extend(listing.usage.retired);
    }

    pub(super) fn formula(&mut self, tex: &str, display: Display) {
        let html = &mut self.document.html;
        match math::to_mathml(tex, display) {
            Ok(mathml) if display == Display::Inline => html.push(&mathml),
            Ok(mathml) => markup!(html, r#"<span class="formula" tabindex="0">{mathml}</span>"#),
            Err(reason) => {
                let sign = if display == Display::Inline { "$" } else { "$$" };
                markup!(html, r#"<code class="tex">{sign}{}{sign}</code>"#, Escaped(tex));
                let hint = r"it is shown as typed; write `\$` for a dollar sign";
                self.report(Diagnostic::warning(format!("cannot convert this formula: {reason}")).hint(hint));
            }
        }
    }
}
