//! Finds a formula's environments, its rows, and what each row says of its number.

use std::mem;

use super::{
    mathml::MAX_NESTING,
    tex::{Tex, TexTokens},
};

const MAX_TAG_BYTES: usize = 256;

/// An environment that is a whole displayed formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DisplayEnvironment {
    Equation,
    Align,
    /// Like `align`, with a second `&` after the relation.
    Eqnarray,
    Gather,
    Multline,
}

/// A formula's outermost layout.
pub struct Equations {
    pub layout: DisplayEnvironment,
    pub rows: Vec<EquationRow>,
    /// Whether the author wrote an environment for it.
    pub is_explicit: bool,
}

#[derive(Default)]
pub struct EquationRow {
    pub tokens: TexTokens,
    pub is_numbered: bool,
    /// The author's own mark in place of a number.
    pub tag: Option<EquationTag>,
    pub labels: Vec<String>,
}

#[derive(Clone)]
pub struct EquationTag {
    pub text: String,
    /// `\tag*` has no parentheses.
    pub is_bare: bool,
}

impl DisplayEnvironment {
    pub fn named(name: &str) -> Option<Self> {
        Some(match name.trim_end_matches('*') {
            "equation" | "displaymath" => Self::Equation,
            "align" | "alignat" | "flalign" => Self::Align,
            "eqnarray" => Self::Eqnarray,
            "gather" => Self::Gather,
            "multline" => Self::Multline,
            _ => return None,
        })
    }
}

impl Equations {
    pub fn new(formula: TexTokens) -> Result<Self, String> {
        let mut formula = formula;
        let mut whole = EquationRow {
            tokens: take_environments(&mut formula, None, 0)?,
            ..EquationRow::default()
        };
        let is_content = |token: &&Tex| !token.is_blank() && !token.is_command("\\");
        let mut outside = EquationRow::default();
        let mut bare = whole.tokens.clone();
        outside.take_marks(&mut bare, false);
        if let [Tex::Environment(name, body)] =
            &bare.0.iter().filter(is_content).collect::<Vec<_>>()[..]
            && let Some(layout) = DisplayEnvironment::named(name)
        {
            return Ok(Self::explicit(layout, is_numbered(name), body.clone(), outside));
        }
        whole.is_numbered = bare
            .0
            .iter()
            .any(|token| matches!(token, Tex::Environment(name, _) if is_numbered(name)));
        Ok(Self {
            layout: DisplayEnvironment::Equation,
            rows: vec![whole.with_marks_taken()],
            is_explicit: false,
        })
    }

    /// `outside` has the marks that stand beside the environment, which belong to its last row.
    fn explicit(
        layout: DisplayEnvironment,
        is_numbered: bool,
        body: TexTokens,
        outside: EquationRow,
    ) -> Self {
        let lines =
            if layout == DisplayEnvironment::Equation { vec![body] } else { split_rows(body) };
        let count = lines.len();
        let mut rows = Vec::new();
        for (index, tokens) in lines.into_iter().enumerate() {
            let is_numbered =
                is_numbered && (layout != DisplayEnvironment::Multline || index + 1 == count);
            rows.push(
                EquationRow { tokens, is_numbered, ..EquationRow::default() }.with_marks_taken(),
            );
        }
        if let Some(last) = rows.last_mut() {
            last.labels.extend(outside.labels);
            last.tag = last.tag.take().or(outside.tag);
        }
        Self { layout, rows, is_explicit: true }
    }
}

impl EquationRow {
    fn with_marks_taken(mut self) -> Self {
        let mut tokens = mem::take(&mut self.tokens);
        self.take_marks(&mut tokens, true);
        Self { tokens, ..self }
    }

    /// Moves `\tag`, `\label` and `\nonumber` out of `tokens`.
    fn take_marks(&mut self, tokens: &mut TexTokens, enters_environments: bool) {
        let mut rest = mem::take(tokens);
        while let Some(mut token) = rest.take() {
            match &mut token {
                Tex::Command(name) if name == "label" => {
                    self.labels.push(rest.take_argument().text())
                }
                Tex::Command(name) if name == "nonumber" || name == "notag" => {
                    self.is_numbered = false
                }
                Tex::Command(name) if name == "tag" => {
                    self.tag = Some(EquationTag {
                        is_bare: rest.take_sign('*'),
                        text: tag_text(rest.take_argument()),
                    });
                }
                Tex::Group(inner) | Tex::Environment(_, inner) if enters_environments => {
                    self.take_marks(inner, true);
                    tokens.push(token);
                }
                _ => tokens.push(token),
            }
        }
    }
}

/// The lines between `\\`, less a last one that is empty. There is always one.
pub fn split_rows(mut rest: TexTokens) -> Vec<TexTokens> {
    let (mut rows, mut row) = (Vec::new(), TexTokens::default());
    let mut open_fences = 0usize;
    while let Some(token) = rest.take() {
        open_fences += usize::from(token.is_command("left"));
        open_fences = open_fences.saturating_sub(usize::from(token.is_command("right")));
        if token.is_command("\\") && open_fences == 0 {
            rows.push(mem::take(&mut row));
            // `\\[2pt]` asks for more space. After a blank, the bracket starts the next row.
            if matches!(
                (rest.0.front(), rest.0.get(1)),
                (Some(Tex::Sign('[')), Some(Tex::Sign('0'..='9' | '.' | '-')))
            ) {
                rest.take_option();
            }
        } else {
            row.push(token);
        }
    }
    if rows.is_empty() || !row.is_blank() {
        rows.push(row);
    }
    rows
}

fn is_numbered(environment: &str) -> bool {
    DisplayEnvironment::named(environment).is_some()
        && !environment.ends_with('*')
        && environment != "displaymath"
}

/// Takes tokens up to the end of the environment `open`, with those inside it made into one token
/// each.
fn take_environments(
    rest: &mut TexTokens,
    open: Option<&str>,
    depth: usize,
) -> Result<TexTokens, String> {
    if depth > MAX_NESTING {
        return Err(format!("its environments nest deeper than the limit of {MAX_NESTING}"));
    }
    let mut tokens = TexTokens::default();
    while let Some(token) = rest.take() {
        match token {
            Tex::Group(mut group) => {
                tokens.push(Tex::Group(take_environments(&mut group, None, depth + 1)?))
            }
            Tex::Command(command) if command == "begin" => {
                let name = rest.take_argument().text();
                // The number of columns, which the rows tell as well.
                if name.starts_with("alignat") || name == "alignedat" {
                    rest.take_argument();
                }
                let body = take_environments(rest, Some(&name), depth + 1)?;
                if name == "subequations" {
                    tokens.append(body)
                } else {
                    tokens.push(Tex::Environment(name, body))
                }
            }
            Tex::Command(command) if command == "end" => {
                let name = rest.take_argument().text();
                return if open == Some(&name) {
                    Ok(tokens)
                } else {
                    Err(format!(r"`\end{{{name}}}` has no `\begin`"))
                };
            }
            other => tokens.push(other),
        }
    }
    open.map_or(Ok(tokens), |name| Err(format!(r"`\begin{{{name}}}` is never ended")))
}

fn tag_text(tag: TexTokens) -> String {
    let mut text = String::new();
    for token in tag.0 {
        match token {
            Tex::Sign(sign) if sign != '$' => text.push(sign),
            Tex::Group(group) => text.push_str(&tag_text(group)),
            Tex::Command(name) => text.push_str(match name.as_str() {
                "ast" => "∗",
                "star" => "⋆",
                "dagger" | "dag" => "†",
                "ddagger" | "ddag" => "‡",
                "prime" => "′",
                _ => "",
            }),
            _ => {}
        }
    }
    // A tag's length is bounded, since each reference to the equation repeats it.
    text.truncate(text.floor_char_boundary(MAX_TAG_BYTES));
    text
}
