//! Writes raised and lowered text on one line, so that 10⁹ does not become 109.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Script {
    Raised,
    Lowered,
}

const PLAIN: &str = "0123456789+-−()";
const ORDINALS: [&str; 5] = ["st", "nd", "rd", "th", "e"];

impl Script {
    /// Adds text that is only formatted as a script. Letters after a letter stay as they are, since
    /// they are more often a logo or a trademark than an exponent.
    pub fn push(self, script: &str, text: &mut String) {
        let is_number = script.chars().all(|c| PLAIN.contains(c));
        let is_exponent = text.ends_with(|c: char| c.is_ascii_digit() || c == ')')
            && script.contains(|c: char| c.is_ascii_alphanumeric())
            && !ORDINALS.contains(&script);
        if is_number || is_exponent {
            text.push_str(&self.written(script));
        } else {
            text.push_str(script);
        }
    }

    /// In Unicode's own characters if it has them all, and else as in `2^(n+1)` and `x_i`.
    pub fn written(self, script: &str) -> String {
        let (forms, sign) = match self {
            Self::Raised => ("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾", '^'),
            Self::Lowered => ("₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎", '_'),
        };
        let form_of = |c: char| forms.chars().nth(PLAIN.chars().position(|plain| plain == c)?);
        let in_unicode: Option<String> = script.chars().map(form_of).collect();
        in_unicode.unwrap_or_else(|| format!("{sign}{}", as_operand(script)))
    }
}

/// In brackets, unless it is one number or one word.
pub fn as_operand(text: &str) -> String {
    let is_number = text.chars().all(|c| c.is_ascii_digit() || c == '.');
    if is_number || text.chars().all(char::is_alphabetic) {
        text.to_owned()
    } else {
        format!("({text})")
    }
}
