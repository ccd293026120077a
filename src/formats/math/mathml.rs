//! The converter, and the guards around it.

use std::{panic::catch_unwind, sync::LazyLock};

use math_core::{LatexToMathML, MathCoreConfig};
use regex::Regex;

use super::Display;
use crate::base::{html::Html, text::nesting};

// The converter recurses, so limits on a formula's length and depth bound its stack.
pub const MAX_LENGTH: usize = 16 * 1024;
pub const MAX_NESTING: usize = 100;

static CONVERTER: LazyLock<LatexToMathML> = LazyLock::new(|| {
    let synonyms = [
        ("mbox", "text"),
        ("hbox", "text"),
        ("textnormal", "text"),
        ("textup", "text"),
        ("mathbbm", "mathbb"),
    ];
    let macros = synonyms
        .map(|(name, known)| (name.to_owned(), format!("\\{known}")))
        .into();
    let config =
        MathCoreConfig { macros, allow_unreliable_rendering: true, ..MathCoreConfig::default() };
    LatexToMathML::new(config).expect("the macros are valid")
});

pub fn check_limits(tex: &str) -> Result<(), String> {
    if tex.len() > MAX_LENGTH {
        return Err(format!("it is longer than the limit of {MAX_LENGTH} bytes"));
    }
    if nesting(tex, b"{", b"}") > MAX_NESTING {
        return Err(format!("its braces nest deeper than the limit of {MAX_NESTING}"));
    }
    Ok(())
}

/// Converts a formula that stands for itself, or says why it cannot.
pub fn to_mathml(tex: &str, display: Display) -> Result<Html, String> {
    check_limits(tex)?;
    // It panics on some slips, such as an `&` in the place of an argument.
    let converted = catch_unwind(|| CONVERTER.convert_with_local_state(tex, display))
        .map_err(|_| "it is malformed")?;
    let mathml = converted.map_err(|error| error.error_message())?.mathml;
    // The converter copies the name of an operator without escaping it.
    if tex.contains("\\operatorname") && !has_only_mathml_tags(&mathml) {
        return Err("the name of an operator cannot hold `<`".into());
    }
    // The HTML checker rejects this attribute on a table. It only repeats the default.
    Ok(Html::trusted(if mathml.contains("<mtable") {
        mathml.replace(r#" scriptlevel="0""#, "")
    } else {
        mathml
    }))
}

fn has_only_mathml_tags(mathml: &str) -> bool {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        let element = "math|m(?:i|n|o|row|text|space|frac|sqrt|root|su[bp]|subsup|over|under|underover|table|t[rd]|padded|phantom|style|multiscripts|prescripts|enclose)|span|[bi]|code|sub|sup";
        // No attribute that starts with `o` or `h`: no event handler, no `href`.
        let attribute = r#" (?:height|[a-gi-np-z][a-z]*)="[^"<]*""#;
        Regex::new(&format!("</?(?:{element})(?:{attribute})*/?>")).expect("the pattern is valid")
    });
    TAG.find_iter(mathml).count() == mathml.matches('<').count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_operator_name_cannot_carry_markup() {
        assert!(to_mathml(r"\operatorname{erf}(x) < \frac{1}{2}", Display::Inline).is_ok());
        assert!(to_mathml(r"\operatorname{<script>}", Display::Inline).is_err());
    }
}
