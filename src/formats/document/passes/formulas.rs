//! Converts a note's formulas together, since macros, numbers and labels last through its page.

use crate::{
    base::{
        diagnostic::{Diagnostic, Problem},
        html::{Escaped, Html, markup},
    },
    formats::{
        document::{
            Label,
            tree::{Element, Node, walk, walk_mut},
        },
        math::{Display, Formula, Formulas},
    },
};

/// Gives each formula its anchors and its markup as children. Returns the number of each labelled
/// equation.
pub fn convert(nodes: &mut [Node<'_>]) -> Vec<(Label, String)> {
    let mut formulas = Formulas::default();
    let mut added = Vec::new();
    walk(nodes, &mut |node| {
        if let Element::Formula(tex, display) = &node.element {
            added.push(formulas.add(tex, *display, node.label.as_ref().map(Label::as_str)));
        }
    });
    if added.is_empty() {
        return Vec::new();
    }
    let mut added = added.into_iter();
    walk_mut(nodes, &mut |node| {
        if matches!(node.element, Element::Formula(..))
            && let Some(formula) = added.next()
        {
            fill(node, formula, &formulas);
        }
    });
    formulas
        .numbers
        .into_iter()
        .filter_map(|(label, number)| Some((Label::new(label)?, number)))
        .collect()
}

fn fill(node: &mut Node<'_>, formula: Result<Formula, String>, formulas: &Formulas) {
    let Element::Formula(tex, written) = &node.element else { return };
    let child = |element| Node::new(element, node.range.clone());
    let mut children = Vec::new();
    let mut display = *written;
    match &formula {
        Ok(formula) if formula.is_empty() => {
            node.element = Element::Anchor;
            return;
        }
        Ok(formula) => {
            display = formula.display;
            children.extend(
                formula
                    .labels
                    .iter()
                    .map(|label| child(Element::Anchor).labelled(Label::new(&**label))),
            );
        }
        Err(_) => children.push(child(Element::Anchor).labelled(node.label.clone())),
    }
    let mut html = Html::default();
    match formula.and_then(|formula| formulas.convert(formula)) {
        Ok(mathml) if display == Display::Inline => html = mathml,
        Ok(mathml) => markup!(html, r#"<span class="formula" tabindex="0">{mathml}</span>"#),
        Err(reason) => {
            let sign = if *written == Display::Inline { "$" } else { "$$" };
            markup!(html, r#"<code class="tex">{sign}{}{sign}</code>"#, Escaped(tex));
            let fault = Diagnostic::warning(
                Problem::BadFormula,
                format!("cannot convert this formula: {reason}"),
            );
            let hint = r"it is shown as typed; write `\$` for a dollar sign";
            children.push(child(Element::Fault(Box::new(fault.hint(hint)))));
        }
    }
    children.push(child(Element::Markup(html)));
    node.label = None;
    node.children = children;
}
