//! A formula as TeX sees it: commands, signs and groups.

use std::{collections::VecDeque, fmt, mem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Tex {
    /// Without its backslash.
    Command(String),
    Sign(char),
    Group(TexTokens),
    /// What stands between `\begin{name}` and `\end{name}`. Macros may hide either, so these are
    /// found last.
    Environment(String, TexTokens),
    /// TeX for the converter, which no later step looks into.
    Verbatim(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TexTokens(pub VecDeque<Tex>);

impl Tex {
    pub fn is_command(&self, name: &str) -> bool {
        matches!(self, Self::Command(own) if own == name)
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Sign(sign) if sign.is_whitespace())
    }
}

impl TexTokens {
    /// A brace that has no partner is left for the converter to report.
    pub fn parse(tex: &str) -> Self {
        let (mut outer, mut tokens) = (Vec::new(), Self::default());
        let mut rest = tex;
        while let Some(sign) = rest.chars().next() {
            let before = &tex[..tex.len() - rest.len()];
            rest = &rest[sign.len_utf8()..];
            match sign {
                '\\' => tokens.push(Tex::Command(take_name(&mut rest))),
                '{' => outer.push(mem::take(&mut tokens)),
                '}' if let Some(parent) = outer.pop() => {
                    let group = mem::replace(&mut tokens, parent);
                    tokens.push(Tex::Group(group));
                }
                // `50%` and the remainder in `i % 2` are no comments.
                '%' => match rest
                    .find('\n')
                    .filter(|_| !before.ends_with(|c: char| c.is_ascii_digit()))
                {
                    Some(end) => rest = &rest[end..],
                    None => tokens.push(Tex::Command("%".into())),
                },
                _ => tokens.push(Tex::Sign(sign)),
            }
        }
        while let Some(mut parent) = outer.pop() {
            parent.push(Tex::Sign('{'));
            parent.append(tokens);
            tokens = parent;
        }
        tokens
    }

    pub fn push(&mut self, token: Tex) {
        self.0.push_back(token);
    }

    pub fn append(&mut self, mut other: Self) {
        self.0.append(&mut other.0);
    }

    pub fn take(&mut self) -> Option<Tex> {
        self.0.pop_front()
    }

    /// Takes `sign` if it comes next, blanks aside.
    pub fn take_sign(&mut self, sign: char) -> bool {
        let next = self
            .0
            .iter()
            .position(|token| !token.is_blank())
            .filter(|at| self.0[*at] == Tex::Sign(sign));
        next.map(|at| self.0.drain(..=at)).is_some()
    }

    /// Takes a group's content, or one token.
    pub fn take_argument(&mut self) -> Self {
        while let Some(token) = self.take() {
            match token {
                Tex::Group(group) => return group,
                _ if token.is_blank() => {}
                _ => return Self([token].into()),
            }
        }
        Self::default()
    }

    /// Takes an argument in brackets, if one comes next.
    pub fn take_option(&mut self) -> Option<Self> {
        if !self.take_sign('[') {
            return None;
        }
        let mut option = Self::default();
        while let Some(token) = self.take().filter(|token| *token != Tex::Sign(']')) {
            option.push(token);
        }
        Some(option)
    }

    pub fn is_blank(&self) -> bool {
        self.0.iter().all(Tex::is_blank)
    }

    /// As it was typed, without the blanks around it.
    pub fn text(&self) -> String {
        self.to_string().trim().to_owned()
    }
}

impl fmt::Display for TexTokens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for token in &self.0 {
            match token {
                Tex::Command(name) => write!(f, "\\{name}")?,
                Tex::Sign(sign) => write!(f, "{sign}")?,
                Tex::Group(group) => write!(f, "{{{group}}}")?,
                Tex::Environment(name, body) => {
                    write!(f, "\\begin{{{name}}}{body}\\end{{{name}}}")?
                }
                Tex::Verbatim(tex) => f.write_str(tex)?,
            }
        }
        Ok(())
    }
}

/// Takes the letters of a command's name, or its one sign.
fn take_name(rest: &mut &str) -> String {
    let letters = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (name, after) = rest.split_at(rest.ceil_char_boundary(letters.max(1)));
    *rest = after;
    name.replace('\n', " ")
}
