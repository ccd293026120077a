//! Expands macros. Those that a formula defines hold for the rest of its page, as in MathJax.

use std::{collections::BTreeMap, sync::LazyLock};

use super::{
    mathml::{MAX_LENGTH, MAX_NESTING},
    tex::{Tex, TexTokens},
};

/// What the macros of one page may add up to, so that many short formulas cannot each grow to the
/// longest allowed.
const MAX_PAGE_TOKENS: usize = 2_000_000;

static SYNONYMS: LazyLock<Macros> = LazyLock::new(|| {
    let mut macros = Macros::default();
    let mut tokens = TexTokens::parse(include_str!("synonyms.tex"));
    while let Some(token) = tokens.take() {
        if let Tex::Command(definer) = token {
            macros.define(&definer, &mut tokens);
        }
    }
    macros
});

#[derive(Default)]
pub struct Macros {
    defined: BTreeMap<String, Macro>,
    /// How many tokens expansion has made, in this formula and on the page.
    formula_tokens: usize,
    page_tokens: usize,
}

#[derive(Clone, Default)]
struct Macro {
    parameters: usize,
    /// Makes the first parameter optional.
    default: Option<TexTokens>,
    body: TexTokens,
}

impl Macros {
    /// Leaves no definition and no use of a macro.
    pub fn expand(&mut self, formula: TexTokens) -> Result<TexTokens, String> {
        self.formula_tokens = 0;
        self.expand_group(formula, 0)
    }

    fn expand_group(&mut self, mut rest: TexTokens, depth: usize) -> Result<TexTokens, String> {
        if depth > MAX_NESTING {
            return Err(format!("its macros nest deeper than the limit of {MAX_NESTING}"));
        }
        let mut expanded = TexTokens::default();
        while let Some(token) = rest.take() {
            match token {
                Tex::Group(group) => {
                    expanded.push(Tex::Group(self.expand_group(group, depth + 1)?))
                }
                Tex::Command(name) if self.define(&name, &mut rest) => {}
                Tex::Command(name) if let Some(known) = self.get(&name) => {
                    let known = known.clone();
                    let arguments = known.take_arguments(&mut rest);
                    for token in self.substitute(known.body, &arguments, depth)?.0.into_iter().rev()
                    {
                        rest.0.push_front(token);
                    }
                }
                other => expanded.push(other),
            }
        }
        Ok(expanded)
    }

    fn get(&self, name: &str) -> Option<&Macro> {
        self.defined.get(name).or_else(|| SYNONYMS.defined.get(name))
    }

    /// Takes a definition off `rest`, if `definer` is a command that starts one.
    fn define(&mut self, definer: &str, rest: &mut TexTokens) -> bool {
        let (name, meaning) = match definer {
            "newcommand" | "renewcommand" | "providecommand" => {
                rest.take_sign('*');
                let name = rest.take_argument();
                let parameters = rest
                    .take_option()
                    .and_then(|count| count.text().parse().ok())
                    .unwrap_or(0)
                    .min(9);
                (
                    name,
                    Macro { parameters, default: rest.take_option(), body: rest.take_argument() },
                )
            }
            "def" | "gdef" => {
                let name = rest.take_argument();
                let mut parameters = 0;
                while rest.take_sign('#') && rest.take().is_some() {
                    parameters += 1;
                }
                (name, Macro { parameters, default: None, body: rest.take_argument() })
            }
            "DeclareMathOperator" => {
                let operator =
                    if rest.take_sign('*') { r"\operatorname*" } else { r"\operatorname" };
                let name = rest.take_argument();
                (
                    name,
                    Macro::of([Tex::Verbatim(operator.into()), Tex::Group(rest.take_argument())]),
                )
            }
            "let" => {
                let name = rest.take_argument();
                rest.take_sign('=');
                // `\let` copies the present meaning, which holds even if the original is redefined
                // later.
                let old = rest.take_argument().text();
                let known = self.get(old.trim_start_matches('\\')).cloned();
                (name, known.unwrap_or_else(|| Macro::of([Tex::Verbatim(format!("{old} "))])))
            }
            _ => return false,
        };
        let name = name.text().trim_start_matches('\\').to_owned();
        if definer != "providecommand" || !self.defined.contains_key(&name) {
            self.defined.insert(name, meaning);
        }
        true
    }

    /// A copy of `body` with the arguments in place of `#1` and the like.
    fn substitute(
        &mut self,
        mut body: TexTokens,
        arguments: &[TexTokens],
        depth: usize,
    ) -> Result<TexTokens, String> {
        self.count_token(depth)?;
        let mut copy = TexTokens::default();
        while let Some(token) = body.take() {
            self.count_token(depth)?;
            match (token, body.0.front()) {
                (Tex::Sign('#'), Some(Tex::Sign(digit @ '1'..='9')))
                    if let Some(argument) = arguments.get(*digit as usize - '1' as usize) =>
                {
                    body.take();
                    copy.append(self.substitute(argument.clone(), &[], depth)?);
                }
                (Tex::Group(group), _) => {
                    copy.push(Tex::Group(self.substitute(group, arguments, depth + 1)?))
                }
                (other, _) => copy.push(other),
            }
        }
        Ok(copy)
    }

    fn count_token(&mut self, depth: usize) -> Result<(), String> {
        self.formula_tokens += 1;
        self.page_tokens += 1;
        if self.formula_tokens > MAX_LENGTH || depth > MAX_NESTING {
            return Err("a macro in it uses itself, or grows past the limits of a formula".into());
        }
        if self.page_tokens > MAX_PAGE_TOKENS {
            return Err(format!(
                "this page's macros grow past the limit of {MAX_PAGE_TOKENS} tokens"
            ));
        }
        Ok(())
    }
}

impl Macro {
    fn of<const N: usize>(body: [Tex; N]) -> Self {
        Self { body: TexTokens(body.into()), ..Self::default() }
    }

    fn take_arguments(&self, rest: &mut TexTokens) -> Vec<TexTokens> {
        let mut arguments = Vec::new();
        if let Some(default) = &self.default {
            arguments.push(rest.take_option().unwrap_or_else(|| default.clone()));
        }
        while arguments.len() < self.parameters {
            arguments.push(rest.take_argument());
        }
        arguments
    }
}
