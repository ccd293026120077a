//! Whether a block shows, by its name, its classes and its condition.

use serde_json::Value;

use crate::{
    base::text::is_listed,
    formats::{
        dialect::{Dialect, Input, is_truthy},
        document::{
            Attributes,
            tree::{Directive, Element, Notation},
        },
    },
};

/// The tags that Sphinx sets when it writes web pages.
const TAGS: [&str; 3] = ["html", "format_html", "builder_html"];
/// No script sets these while Sphinx writes web pages.
const OTHER_BUILDERS: &str = "latex epub man text texinfo";
/// Bounds the recursion.
const MAX_BYTES: usize = 500;

/// Whether something shows. `None` if that depends on what we cannot know, and then it does not.
type Shows = Option<bool>;

pub fn hides(element: &Element<'_>, input: &Input<'_>) -> bool {
    shows(element, input) != Some(true)
}

/// Whether these attributes hide the span, listing or section that has them.
pub fn attributes_hide(attributes: &Attributes, input: &Input<'_>) -> bool {
    by_attributes(attributes, input) != Some(true)
}

pub fn shows(element: &Element<'_>, input: &Input<'_>) -> Shows {
    match element {
        Element::Directive(directive) if directive.notation == Notation::Directive => {
            by_directive(directive, input)
        }
        Element::Directive(div) => {
            let mut attributes = div.options.clone();
            attributes.classes.push(div.name.to_string());
            by_attributes(&attributes, input)
        }
        Element::Raw(tag) | Element::RawStart(tag) if input.dialect.abilities().classed_tags => {
            let classes = tag
                .get("class")
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned)
                .collect();
            by_attributes(&Attributes { classes, pairs: tag.attributes.clone() }, input)
        }
        _ => Some(true),
    }
}

fn by_directive(directive: &Directive<'_>, input: &Input<'_>) -> Shows {
    let (condition, options) = (&directive.typed_argument, &directive.options);
    match directive.name.to_lowercase().as_str() {
        "only" => tags_hold(condition, input.dialect),
        "ifconfig" => settings_hold(condition, input.dialect),
        "todo" => Some(input.dialect.setup().shows_todos),
        // A toctree with `:hidden:` still orders the lessons.
        "toctree" => Some(true),
        "solution" if input.dialect.setup().omits_solutions => Some(false),
        // Quarto's classes without their dot.
        name @ ("hidden" | "content-hidden" | "content-visible") => Some(name == "content-visible"),
        _ => Some(!["hidden", "hide", "hide-code"].iter().any(|key| options.has(key))),
    }
}

/// Quarto's conditional content. All of a block's conditions must hold for its class to apply.
fn by_attributes(attributes: &Attributes, input: &Input<'_>) -> Shows {
    let has_class = |name: &str| attributes.classes.iter().any(|class| class == name);
    if has_class("hidden") || attributes.get("visibility") == Some("hidden") {
        return Some(false);
    }
    let shows_if_met = has_class("content-visible");
    if !shows_if_met && !has_class("content-hidden") {
        return Some(true);
    }
    let mut are_met = Some(true);
    for (key, value) in &attributes.pairs {
        let Some((sense @ ("when" | "unless"), subject)) = key.split_once('-') else { continue };
        let holds = match subject {
            "format" => Some(input.traits().format.is(value)),
            "profile" => Some(input.dialect.setup().tags.contains(value)),
            _ => None,
        };
        match holds {
            Some(holds) if holds == (sense == "when") => {}
            Some(_) => return Some(!shows_if_met),
            None => are_met = None,
        }
    }
    are_met.map(|_| shows_if_met)
}

/// As in `html and not instructor`.
fn tags_hold(condition: &str, dialect: &Dialect) -> Option<bool> {
    let setup = dialect.setup();
    let is_name =
        |tag: &str| !tag.is_empty() && tag.chars().all(|c| c.is_alphanumeric() || c == '_');
    holds(condition, &|tag| {
        let is_set = TAGS.contains(&tag) || setup.tags.contains(tag);
        let is_known = is_set || !setup.has_unknown_tags || is_listed(OTHER_BUILDERS, tag);
        (is_name(tag) && is_known && !setup.undecided.contains(tag)).then_some(is_set)
    })
}

/// As in `level in ('alpha', 'beta')`, over what `conf.py` states literally.
fn settings_hold(condition: &str, dialect: &Dialect) -> Option<bool> {
    holds(condition, &|comparison| {
        let end = comparison.find([' ', '=', '!']).unwrap_or(comparison.len());
        let (name, setup) = (&comparison[..end], dialect.setup());
        let setting = setup
            .variables
            .get(name)
            .filter(|it| !it.is_null() && !setup.undecided.contains(name))?;
        let test = comparison[end..].trim();
        if test.is_empty() {
            return Some(is_truthy(setting));
        }
        let operators = [("==", true), ("!=", false), ("in ", true), ("not in ", false)];
        let (values, wanted) = operators
            .iter()
            .find_map(|(sign, wanted)| Some((test.strip_prefix(sign)?, wanted)))?;
        let values = values
            .trim()
            .trim_matches(['(', ')', '[', ']'])
            .split(',')
            .filter(|value| !value.trim().is_empty());
        let values: Vec<Value> = values.map(literal).collect::<Option<_>>()?;
        Some(values.contains(setting) == *wanted)
    })
}

fn literal(python: &str) -> Option<Value> {
    match python.trim() {
        "True" => Some(true.into()),
        "False" => Some(false.into()),
        other => serde_json::from_str(&other.replace('\'', "\"")).ok(),
    }
}

/// Reads `or`, `and`, `not` and brackets, and leaves the rest to `operand`.
fn holds(condition: &str, operand: &dyn Fn(&str) -> Option<bool>) -> Option<bool> {
    let condition = Some(condition.trim()).filter(|condition| condition.len() <= MAX_BYTES)?;
    if let Some((left, right)) = split_outside_brackets(condition, " or ") {
        Some(holds(left, operand)? | holds(right, operand)?)
    } else if let Some((left, right)) = split_outside_brackets(condition, " and ") {
        Some(holds(left, operand)? & holds(right, operand)?)
    } else if let Some(negated) = condition
        .strip_prefix("not")
        .filter(|rest| rest.starts_with([' ', '(']))
    {
        Some(!holds(negated, operand)?)
    } else if let Some(inside) = condition.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'))
    {
        holds(inside, operand)
    } else {
        operand(condition)
    }
}

fn split_outside_brackets<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let is_outside =
        |at: &usize| text[..*at].matches('(').count() == text[..*at].matches(')').count();
    let at = text.match_indices(word).map(|(at, _)| at).find(is_outside)?;
    Some((&text[..at], &text[at + word.len()..]))
}
