//! Writes a formula in the TeX that the converter reads, and completes the MathML that comes back.

use std::{collections::BTreeMap, fmt::Write};

use super::{
    Display,
    equations::{DisplayEnvironment, EquationTag, Equations, split_rows},
    mathml::{MAX_NESTING, to_mathml},
    tex::{Tex, TexTokens},
};
use crate::base::{
    address,
    html::{Escaped, Html},
};

/// The converter has no frames, and marks a group only by its colour. This one stands for `\boxed`.
const FRAME_COLOR: &str = "010203";

const TEXT_COMMANDS: [&str; 11] = [
    "text",
    "mbox",
    "hbox",
    "textnormal",
    "textup",
    "textrm",
    "textbf",
    "textit",
    "textsf",
    "texttt",
    "emph",
];
const FONT_SWITCHES: [&str; 6] = ["rm", "bf", "it", "sf", "tt", "cal"];
const STYLE_SWITCHES: [&str; 3] = ["displaystyle", "textstyle", "scriptstyle"];

struct Speller<'n> {
    tex: String,
    /// What the converter will write for a stand-in, and what belongs there.
    fills: Vec<(String, String)>,
    numbers: &'n BTreeMap<String, String>,
    depth: usize,
    fault: Option<String>,
}

/// `numbers` has the number of each label on the page.
pub fn convert(
    equations: Equations,
    display: Display,
    numbers: &BTreeMap<String, String>,
) -> Result<Html, String> {
    let mut speller =
        Speller { tex: String::new(), fills: Vec::new(), numbers, depth: 0, fault: None };
    speller.equations(equations);
    if let Some(fault) = speller.fault {
        return Err(fault);
    }
    let mathml = to_mathml(&speller.tex, display)?;
    if speller.fills.is_empty() {
        return Ok(mathml);
    }
    let mut mathml = mathml.as_str().to_owned();
    for (stand_in, fill) in &speller.fills {
        mathml = mathml.replace(stand_in, fill);
    }
    Ok(Html::trusted(mathml))
}

impl Speller<'_> {
    fn equations(&mut self, Equations { layout, rows, .. }: Equations) {
        let name = match layout {
            DisplayEnvironment::Equation if rows.iter().all(|row| row.tag.is_none()) => None,
            DisplayEnvironment::Equation => Some("equation*"),
            DisplayEnvironment::Align | DisplayEnvironment::Eqnarray => Some("align*"),
            DisplayEnvironment::Gather => Some("gather*"),
            DisplayEnvironment::Multline => Some("multline"),
        };
        self.tex.extend(name.map(|name| format!(r"\begin{{{name}}}")));
        for (index, row) in rows.into_iter().enumerate() {
            self.tex.push_str(if index > 0 { r"\\" } else { "" });
            match layout {
                DisplayEnvironment::Equation => self.lines(row.tokens),
                DisplayEnvironment::Eqnarray => self.math(without_second_tab(row.tokens)),
                DisplayEnvironment::Align => self.math(with_binary_signs(row.tokens)),
                _ => self.math(row.tokens),
            }
            match row.tag {
                Some(tag) => self.tag(&tag),
                None if layout == DisplayEnvironment::Multline => self.tex.push_str(r"\notag "),
                None => {}
            }
        }
        self.tex.extend(name.map(|name| format!(r"\end{{{name}}}")));
    }

    /// MathJax breaks lines at `\\` outside any environment too.
    fn lines(&mut self, tokens: TexTokens) {
        let has_tabs = tokens.0.contains(&Tex::Sign('&'));
        let mut rows = split_rows(tokens);
        match rows.pop() {
            Some(only) if rows.is_empty() && !has_tabs => self.math(only),
            last => self.table(
                if has_tabs { "aligned" } else { "gathered" },
                "",
                rows.into_iter().chain(last),
            ),
        }
    }

    fn math(&mut self, mut rest: TexTokens) {
        while let Some(token) = rest.take() {
            match token {
                Tex::Command(name) => self.command(&name, &mut rest),
                Tex::Sign('#') => self.tex.push_str(r"\#"),
                // A font switch that is used as if it took an argument, as in `x_\rm{max}`.
                Tex::Sign(sign @ ('_' | '^'))
                    if let Some(Tex::Command(switch)) = rest.0.front().cloned()
                        && FONT_SWITCHES.contains(&switch.as_str()) =>
                {
                    rest.take();
                    self.group(&format!(r"{sign}{{\{switch} "), rest.take_argument());
                }
                Tex::Sign(sign) => self.tex.push(sign),
                Tex::Group(group) => self.group("{", group),
                Tex::Environment(name, body) => self.environment(&name, body),
                Tex::Verbatim(tex) => self.tex.push_str(&tex),
            }
        }
    }

    fn group(&mut self, opening: &str, content: TexTokens) {
        self.tex.push_str(opening);
        self.depth += 1;
        if self.depth > MAX_NESTING {
            self.fault = Some(format!("its groups nest deeper than the limit of {MAX_NESTING}"));
        } else {
            self.math(content);
        }
        self.depth -= 1;
        self.tex.push('}');
    }

    fn command(&mut self, name: &str, rest: &mut TexTokens) {
        match name {
            "eqref" | "ref" => self.reference(rest.take_argument().text(), name == "ref"),
            "color" => self.color(rest),
            "boxed" => {
                self.fill(format!(r#" style="color:#{FRAME_COLOR};""#), r#" class="boxed""#.into());
                self.group(&format!(r"{{\color[HTML]{{{FRAME_COLOR}}}"), rest.take_argument());
            }
            "hspace" => {
                rest.take_sign('*');
                let _ = write!(
                    self.tex,
                    r"\hspace{{{}}}",
                    rest.take_argument().text().replace("px", "pt")
                );
            }
            "operatorname" => self.tex.push_str(if rest.take_sign('*') {
                r"\operatorname*"
            } else {
                r"\operatorname"
            }),
            _ if FONT_SWITCHES.contains(&name) || STYLE_SWITCHES.contains(&name) => {
                self.group(&format!(r"{{\{name} "), take_scope(rest));
            }
            _ if TEXT_COMMANDS.contains(&name) => self.text(name, rest.take_argument()),
            _ => self.plain_command(name),
        }
    }

    fn plain_command(&mut self, name: &str) {
        let _ = write!(self.tex, r"\{name}");
        // A blank ends the command, since a macro may have put a letter right after it.
        if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            self.tex.push(' ');
        }
    }

    /// In MathJax's text, `_` and `&` are just signs, and `$` leads back into math.
    fn text(&mut self, command: &str, mut rest: TexTokens) {
        let _ = write!(self.tex, r"{{\{command}{{");
        while let Some(token) = rest.take() {
            match token {
                Tex::Sign('$')
                    if let Some(end) = rest.0.iter().position(|token| *token == Tex::Sign('$')) =>
                {
                    self.group("}{", TexTokens(rest.0.drain(..end).collect()));
                    rest.take();
                    let _ = write!(self.tex, r"\{command}{{");
                }
                other => self.text_token(other),
            }
        }
        self.tex.push_str("}}");
    }

    fn text_token(&mut self, token: Tex) {
        match token {
            Tex::Sign(sign @ ('_' | '&' | '#')) => self.tex.extend(['\\', sign]),
            Tex::Sign('^') => self.tex.push('ˆ'),
            Tex::Command(name) => self.plain_command(&name),
            Tex::Group(group) => {
                self.tex.push('{');
                for token in group.0 {
                    self.text_token(token);
                }
                self.tex.push('}');
            }
            other => self.tex.push_str(&TexTokens([other].into()).to_string()),
        }
    }

    fn color(&mut self, rest: &mut TexTokens) {
        let model = rest.take_option().unwrap_or_default().text();
        let color = rest.take_argument().text();
        let opening = match color.strip_prefix('#') {
            Some(digits) => format!(r"{{\color[HTML]{{{digits}}}"),
            None if model.is_empty() => format!(r"{{\color{{{color}}}"),
            None => format!(r"{{\color[{model}]{{{color}}}"),
        };
        // Whoever writes `\color{red}{x}` means that group alone, as MathJax 2 has it.
        let colored = if matches!(rest.0.front(), Some(Tex::Group(_))) {
            rest.take_argument()
        } else {
            take_scope(rest)
        };
        self.group(&opening, colored);
        // The theme lightens such a colour in the dark, as it does those of raw HTML.
        self.fill(r#" style="color:#"#.into(), r#" style="color:var(--color);--color:#"#.into());
    }

    fn environment(&mut self, name: &str, mut body: TexTokens) {
        let own = match (name, DisplayEnvironment::named(name)) {
            (_, Some(DisplayEnvironment::Equation)) => return self.lines(body),
            (_, Some(DisplayEnvironment::Eqnarray)) => {
                return self.table(
                    "aligned",
                    "",
                    split_rows(body).into_iter().map(without_second_tab),
                );
            }
            ("split" | "alignedat", _) | (_, Some(DisplayEnvironment::Align)) => "aligned",
            (_, Some(DisplayEnvironment::Gather | DisplayEnvironment::Multline)) => "gathered",
            ("smallmatrix", _) => "matrix",
            _ => name,
        };
        let columns = if own.ends_with("array") { take_columns(&mut body) } else { String::new() };
        self.table(own, &columns, split_rows(body));
    }

    fn table(&mut self, name: &str, columns: &str, rows: impl IntoIterator<Item = TexTokens>) {
        let _ = write!(self.tex, r"\begin{{{name}}}{columns}");
        for (index, row) in rows.into_iter().enumerate() {
            self.tex.push_str(if index > 0 { r"\\" } else { "" });
            self.math(if name == "aligned" { with_binary_signs(row) } else { row });
        }
        let _ = write!(self.tex, r"\end{{{name}}}");
    }

    /// The converter takes only a few signs in a tag.
    fn tag(&mut self, tag: &EquationTag) {
        let stand_in = format!("tag{}", self.fills.len());
        let _ = write!(self.tex, r"\tag{{{stand_in}}}");
        self.fill(format!(">({stand_in})<"), format!(">{}<", shown(&tag.text, tag.is_bare)));
    }

    fn reference(&mut self, label: String, is_bare: bool) {
        let Some(number) = self.numbers.get(&label) else {
            self.fault = Some(format!("no equation on this page has the label `{label}`"));
            return;
        };
        let stand_in = format!("ref{}", self.fills.len());
        let _ = write!(self.tex, r"\eqref{{{stand_in}}}");
        let link = format!(r#""{}">{}<"#, address::fragment(&label), shown(number, is_bare));
        self.fill(format!(r##""#{stand_in}">(??)<"##), link);
    }

    fn fill(&mut self, stand_in: String, fill: String) {
        // A frame's stand-in looks like a colour's, so it goes first.
        let at = if stand_in.contains(FRAME_COLOR) { 0 } else { self.fills.len() };
        if !self.fills.iter().any(|(known, _)| *known == stand_in) {
            self.fills.insert(at, (stand_in, fill));
        }
    }
}

fn shown(number: &str, is_bare: bool) -> String {
    if is_bare { Escaped(number).to_string() } else { format!("({})", Escaped(number)) }
}

/// What a switch applies to. The converter would let it run past the end of its cell.
fn take_scope(rest: &mut TexTokens) -> TexTokens {
    let mut scope = TexTokens::default();
    let mut open_fences = 0;
    while let Some(token) = rest.0.front() {
        open_fences += i32::from(token.is_command("left")) - i32::from(token.is_command("right"));
        if open_fences < 0 || *token == Tex::Sign('&') {
            break;
        }
        scope.0.extend(rest.take());
    }
    scope
}

/// `a &=& b` as `a &= b`.
fn without_second_tab(mut row: TexTokens) -> TexTokens {
    if let Some(second) = (0..row.0.len()).filter(|at| row.0[*at] == Tex::Sign('&')).nth(1) {
        row.0.remove(second);
    }
    row
}

/// In `a &+ b`, the sign joins two terms, and has the spaces of one that does.
fn with_binary_signs(mut rest: TexTokens) -> TexTokens {
    let mut row = TexTokens::default();
    while let Some(token) = rest.take() {
        let next = || rest.0.iter().find(|token| !token.is_blank());
        let needs_term = token == Tex::Sign('&') && matches!(next(), Some(Tex::Sign('+' | '-')));
        row.push(token);
        row.0.extend(needs_term.then(|| Tex::Group(TexTokens::default())));
    }
    row
}

/// An array's alignments and rules, without the widths and fillers that the converter refuses.
fn take_columns(body: &mut TexTokens) -> String {
    body.take_option();
    let column = |token: Tex| match token {
        Tex::Sign(sign @ ('l' | 'c' | 'r' | '|' | ':')) => Some(sign),
        Tex::Sign('p' | 'm' | 'b') => Some('l'),
        _ => None,
    };
    let columns: String = body.take_argument().0.into_iter().filter_map(column).collect();
    format!("{{{}}}", if columns.is_empty() { "c" } else { &columns })
}
