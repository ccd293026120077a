//! The formulas of one page, which share their macros, numbers and labels.

use std::collections::BTreeMap;

use super::{
    Display,
    equations::{EquationTag, Equations},
    macros::Macros,
    mathml::check_limits,
    spelling,
    tex::TexTokens,
};
use crate::base::html::Html;

/// A formula may refer to a later one, so all are added before any is converted.
#[derive(Default)]
pub struct Formulas {
    macros: Macros,
    count: usize,
    /// The number or tag of each label.
    pub numbers: BTreeMap<String, String>,
}

/// A formula with its macros expanded and its numbers given.
pub struct Formula {
    equations: Equations,
    pub display: Display,
    /// Its labels, less those that an earlier formula has.
    pub labels: Vec<String>,
}

impl Formulas {
    /// Takes the page's next formula. `label` is one that it was given outside its TeX. Any label
    /// gives a row a number.
    pub fn add(
        &mut self,
        tex: &str,
        mut display: Display,
        label: Option<&str>,
    ) -> Result<Formula, String> {
        check_limits(tex)?;
        let mut equations = Equations::new(self.macros.expand(TexTokens::parse(tex))?)?;
        let first_numbered = equations
            .rows
            .iter()
            .position(|row| row.is_numbered || row.tag.is_some());
        let labelled_row = first_numbered.unwrap_or(equations.rows.len() - 1);
        equations.rows[labelled_row].labels.extend(label.map(str::to_owned));
        let mut labels = Vec::new();
        for row in &mut equations.rows {
            if row.tag.is_none() && (row.is_numbered || !row.labels.is_empty()) {
                self.count += 1;
                row.tag = Some(EquationTag { text: self.count.to_string(), is_bare: false });
            }
            let Some(tag) = &row.tag else { continue };
            display = Display::Block;
            for label in row.labels.drain(..) {
                if !self.numbers.contains_key(&label) {
                    self.numbers.insert(label.clone(), tag.text.clone());
                    labels.push(label);
                }
            }
        }
        if equations.is_explicit {
            display = Display::Block;
        }
        Ok(Formula { equations, display, labels })
    }

    /// Gives the MathML, or says why it cannot.
    pub fn convert(&self, formula: Formula) -> Result<Html, String> {
        spelling::convert(formula.equations, formula.display, &self.numbers)
    }
}

impl Formula {
    /// Whether it shows nothing, as when it only defines macros.
    pub fn is_empty(&self) -> bool {
        self.equations
            .rows
            .iter()
            .all(|row| row.tokens.is_blank() && row.tag.is_none())
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    const PIECES: &[&str] = &[
        "x",
        "é",
        " ",
        "\n",
        "{",
        "}",
        "[",
        "]",
        "&",
        "$",
        "%",
        "#1",
        "_",
        "^",
        "<b>",
        r"\\",
        r"\",
        r"\a",
        r"\def\a",
        r"\def\a#1",
        r"\let\a",
        r"\newcommand{\a}[1]",
        r"\text",
        r"\tag",
        r"\label",
        r"\eqref",
        r"\boxed",
        r"\color",
        r"\begin{align}",
        r"\end{align}",
        r"\begin{array}",
        r"\end{array}",
        r"\left(",
        r"\right)",
        r"\operatorname",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_formula_ends_and_carries_no_markup(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..12)) {
            let mut formulas = Formulas::default();
            let formula = formulas.add(&pieces.concat(), Display::Block, None);
            if let Ok(mathml) = formula.and_then(|formula| formulas.convert(formula)) {
                prop_assert!(!mathml.as_str().contains("<b>"), "{mathml}");
            }
        }
    }
}
