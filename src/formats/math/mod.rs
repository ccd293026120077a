//! TeX formulas as MathML, so that pages need no script or font to show them.
//!
//! Authors write for MathJax, and `math-core` reads less than that, one formula at a time. So a
//! note's formula has its macros expanded, its rows numbered and its spelling changed before the
//! converter sees it.

mod delimiters;
mod dollars;
mod equations;
mod formulas;
mod macros;
mod mathml;
mod spelling;
mod tex;

pub use delimiters::{Delimited, Leniency, formula_at, without_delimiters};
pub use dollars::{is_formula, is_formula_in_note};
pub use formulas::{Formula, Formulas};
pub use math_core::MathDisplay as Display;
pub use mathml::to_mathml;
