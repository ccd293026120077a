//! What each command does. One that we do not know keeps its arguments, or else its name.

use unicode_normalization::UnicodeNormalization;

use super::{Mode, TexReader, command_name, formula_before, symbols};
use crate::formats::bib::link;

enum Effect {
    /// Sets its argument in this element.
    Element(&'static str),
    /// Sets the rest of the group in this element.
    Switch(&'static str),
    Script(&'static str),
    /// Puts its argument between these.
    Enclose(&'static str, &'static str),
    /// Drops its first argument.
    Hide,
    /// Has no meaning outside a typeset page.
    Nothing,
}

fn effect(name: &str) -> Option<Effect> {
    Some(match name {
        "emph" | "textit" | "textsl" | "mkbibemph" | "mkbibitalic" => Effect::Element("i"),
        "textbf" | "mkbibbold" => Effect::Element("b"),
        "texttt" | "code" | "lstinline" => Effect::Element("code"),
        "em" | "it" | "itshape" | "sl" | "slshape" => Effect::Switch("i"),
        "bf" | "bfseries" => Effect::Switch("b"),
        "tt" | "ttfamily" => Effect::Switch("code"),
        "textsuperscript" | "mkbibsuperscript" => Effect::Script("sup"),
        "textsubscript" | "mkbibsubscript" => Effect::Script("sub"),
        "enquote" | "mkbibquote" | "textquote" | "say" => Effect::Enclose("“", "”"),
        "mkbibparens" => Effect::Enclose("(", ")"),
        "cite" | "citep" | "citet" | "parencite" | "textcite" | "autocite" | "mkbibbrackets" => {
            Effect::Enclose("[", "]")
        }
        "noopsort" | "noop" | "sortnoop" | "SortNoop" | "NoopSort" | "phantom" | "vphantom"
        | "hphantom" | "hspace" | "vspace" | "label" | "index" | "thanks" | "footnote" | "inst"
        | "orcid" | "orcidlink" | "begin" | "end" | "color" | "textcolor" | "foreignlanguage"
        | "selectlanguage" | "hyphenation" | "bibinfo" | "raisebox" | "fontencoding" => {
            Effect::Hide
        }
        "relax" | "protect" | "rm" | "sc" | "sf" | "cal" | "rmfamily" | "sffamily" | "scshape"
        | "upshape" | "mdseries" | "normalfont" | "selectfont" | "tiny" | "scriptsize"
        | "footnotesize" | "small" | "normalsize" | "large" | "Large" | "LARGE" | "huge"
        | "Huge" | "boldmath" | "displaystyle" | "textstyle" | "scriptstyle" | "left" | "right"
        | "big" | "Big" | "limits" | "nobreak" | "allowbreak" | "unskip" | "ignorespaces"
        | "noindent" | "xspace" | "mathrm" | "mathbf" | "mathit" | "mathcal" | "mathbb"
        | "mathsf" | "mathtt" | "mbox" | "hbox" | "textrm" | "textsc" | "textsf" | "textup"
        | "textnormal" | "/" | "@" | "!" => Effect::Nothing,
        _ => return None,
    })
}

impl TexReader<'_> {
    /// Reads what follows a backslash.
    pub(super) fn command(&mut self) {
        let name = self.take(command_name(self.rest).len());
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic());
        if let Some(mark) = symbols::accent(name) {
            self.accent(name, mark);
        } else if let Some(symbol) = symbols::symbol(name) {
            self.out.text(symbol);
            if is_word && self.mode != Mode::Math {
                self.skip_spaces();
            }
        } else if let Some(effect) = effect(name) {
            if is_word {
                self.eat("*");
                self.skip_spaces();
            }
            self.apply(&effect);
        } else {
            self.special(name, is_word);
        }
    }

    fn apply(&mut self, effect: &Effect) {
        match *effect {
            Effect::Element(element) => {
                let (outside, argument) = (self.out.open_elements(), self.argument());
                self.out.open(element);
                self.read_inner(argument, if element == "code" { Mode::Code } else { self.mode });
                self.out.close_to(outside);
            }
            Effect::Switch(element) => self.out.open(element),
            Effect::Script(element) => self.script(element),
            Effect::Enclose(before, after) => {
                self.skip_option();
                let argument = self.argument();
                self.out.text(before);
                self.read_inner(argument, self.mode);
                self.out.text(after);
            }
            Effect::Hide => drop(self.argument()),
            Effect::Nothing => {}
        }
    }

    fn special(&mut self, name: &str, is_word: bool) {
        match name {
            // One `\-` only allows a line break, but people also escape each hyphen of a dash.
            "-" if self.eat("\\-\\-") => self.out.text("—"),
            "-" if self.eat("\\-") => self.out.text("–"),
            "-" => {}
            "par" => self.out.paragraph(),
            "url" | "nolinkurl" | "path" => {
                let address = link::unescaped(self.verbatim_argument());
                self.out.link(&address);
            }
            "doi" => {
                let doi = link::unescaped(self.verbatim_argument());
                self.link(link::doi_address(&doi), |reader| reader.out.text(&doi));
            }
            "href" => {
                let (address, label) = (link::unescaped(self.argument()), self.argument());
                self.link(link::web_address(&address), |reader| {
                    reader.read_inner(label, reader.mode)
                });
            }
            "verb" => {
                let (outside, code) = (self.out.open_elements(), self.verbatim_argument());
                self.out.open("code");
                self.out.text(code);
                self.out.close_to(outside);
            }
            "texorpdfstring" => {
                let (tex, _) = (self.argument(), self.argument());
                self.read_inner(tex, self.mode);
            }
            "ensuremath" => {
                let formula = self.argument();
                self.formula(formula);
            }
            "(" | "[" => match formula_before(self.rest, if name == "(" { "\\)" } else { "\\]" }) {
                Some(formula) => {
                    self.take(formula.len() + 2);
                    self.formula(formula);
                }
                None => self.out.text(name),
            },
            "frac" | "tfrac" | "dfrac" | "nicefrac" => {
                self.operand();
                self.out.text("/");
                self.operand();
            }
            "sqrt" => {
                self.out.text("√");
                self.operand();
            }
            // Mendeley writes the line breaks of an abstract as `\n`.
            _ if let Some(word) = name
                .strip_prefix('n')
                .filter(|word| !word.starts_with(char::is_lowercase)) =>
            {
                self.out.text(&format!(" {word}"))
            }
            _ if is_word => self.unknown(name),
            _ => self.out.text(name.trim_matches(char::is_control)),
        }
    }

    fn unknown(&mut self, name: &str) {
        if let Some(symbol) = symbols::math_symbol(name) {
            let is_operator = symbol.len() > 1 && symbol.is_ascii();
            let is_tight =
                name.starts_with("text") || self.mode == Mode::Math && !self.out.is_at_word_start();
            self.out
                .text(&if is_operator { format!(" {symbol}") } else { symbol });
            if is_tight && !is_operator {
                self.skip_spaces();
            }
            return;
        }
        self.skip_option();
        match self.group().filter(|argument| !argument.is_empty()) {
            Some(argument) => self.read_inner(argument, self.mode),
            None => return self.out.text(symbols::journal(name).unwrap_or(name)),
        }
        while let Some(argument) = self.group() {
            self.out.text(if argument.is_empty() { "" } else { " " });
            self.read_inner(argument, self.mode);
        }
    }

    fn accent(&mut self, name: &str, mark: char) {
        let argument = self.argument();
        let base = self.plain_of(argument, self.mode);
        let mut letters = base.chars();
        let accented: String = match letters.next() {
            // Crystallographers write `\=1` for a negative index.
            Some(digit @ '0'..='9') if name == "=" => {
                [digit, mark].into_iter().chain(letters).collect()
            }
            // Those who write `\~5` or `\^{}` mean the sign itself.
            first
                if !first.is_some_and(char::is_alphabetic)
                    && !name.starts_with(char::is_alphabetic) =>
            {
                format!("{name}{base}")
            }
            None => String::new(),
            Some('ı') => ['i', mark].into_iter().chain(letters).nfc().collect(),
            Some('ȷ') => ['j', mark].into_iter().chain(letters).nfc().collect(),
            Some(letter) => [letter, mark].into_iter().chain(letters).nfc().collect(),
        };
        self.out.text(&accented);
    }

    /// Sets a label as a link to `address`, or as text if that is not one that we link to.
    fn link(&mut self, address: Option<String>, label: impl FnOnce(&mut Self)) {
        let outside = self.out.open_elements();
        if let Some(address) = address {
            self.out.open_link(&address);
        }
        label(self);
        self.out.close_to(outside);
    }

    /// One side of a fraction, in brackets if it has several terms.
    fn operand(&mut self) {
        let argument = self.argument();
        let text = self.plain_of(argument, Mode::Math);
        self.out.text(&if text.contains(['+', '-', ' ', '/']) {
            format!("({text})")
        } else {
            text
        });
    }

    fn skip_option(&mut self) {
        let end = self
            .rest
            .strip_prefix('[')
            .and_then(|option| option.find([']', '[', '\\']));
        if let Some(end) = end.filter(|end| self.rest[end + 1..].starts_with("]{")) {
            self.take(end + 2);
        }
    }
}

impl<'a> TexReader<'a> {
    /// A group, the text between two of a sign as in `\verb|x|`, or else a word.
    fn verbatim_argument(&mut self) -> &'a str {
        self.skip_spaces();
        if let Some(group) = self.group() {
            return group;
        }
        let (argument, rest) = match self.rest.chars().next() {
            Some(sign) if sign.is_ascii_punctuation() => {
                self.rest[1..].split_once(sign).unwrap_or((&self.rest[1..], ""))
            }
            _ => self.rest.split_at(link::length_in_text(self.rest)),
        };
        self.rest = rest;
        argument
    }
}
