//! The filters of Liquid and Jekyll, and Jinja's names for the same.

use std::{cmp::Ordering, collections::BTreeMap};

use foldhash::HashSet;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::{
    render::STEP,
    value::{Object, index_from},
};
use crate::{
    base::{date::Date, html::Escaped, text::single_spaced},
    formats::markdown::expansion::variables::markdownify,
};

const IN_QUERY: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');
const IN_ADDRESS: &AsciiSet = &IN_QUERY
    .remove(b'/')
    .remove(b':')
    .remove(b'?')
    .remove(b'=')
    .remove(b'&')
    .remove(b'#');

/// `None` for a filter that we do not know.
pub fn apply(name: &str, value: &Object, arguments: &[Object]) -> Option<Object> {
    let argument = |index: usize| arguments.get(index).cloned().unwrap_or_default();
    let (first, second) = (argument(0), argument(1));
    of_list(name, value, &first, &second)
        .or_else(|| of_number(name, value, &first))
        .or_else(|| of_text(name, &value.to_string(), &first, &second))
}

/// At most how much more a filter makes or reads than it is given, for those where that is not in
/// proportion.
pub fn growth(name: &str, value: &Object, arguments: &[Object]) -> usize {
    let text = |index: usize| arguments.get(index).map(Object::to_string).unwrap_or_default();
    match name {
        "replace" => value
            .to_string()
            .matches(&text(0))
            .count()
            .saturating_mul(text(1).len()),
        "split" => value.to_string().matches(&text(0)).count() * STEP,
        "join" | "map" | "where" | "find" | "sort" | "sort_natural" | "group_by" => {
            value.size().saturating_mul(text(0).len() + text(1).len())
        }
        "markdownify" => value.weight() * 16,
        _ => 0,
    }
}

fn of_list(name: &str, value: &Object, first: &Object, second: &Object) -> Option<Object> {
    let items = || value.items().to_vec().into_iter();
    let property = |item: &Object| match first {
        Object::Nil => item.clone(),
        path => path
            .to_string()
            .split('.')
            .fold(item.clone(), |value, key| value.member(&key.into())),
    };
    let matches = |item: &Object| match (property(item), second) {
        (own, Object::Nil) => own.is_true(),
        (own, Object::Empty) => own.is_empty(),
        (own, _) => own.items().iter().any(|own| own.to_string() == second.to_string()),
    };
    Some(match name {
        "default" if value.is_true() && !value.is_empty() => value.clone(),
        "default" => first.clone(),
        "size" | "length" => value.size().into(),
        "first" | "last" => value.member(&name.into()),
        "join" => {
            let separator = if first.is_true() { first.to_string() } else { " ".to_owned() };
            items()
                .map(|item| item.to_string())
                .collect::<Vec<_>>()
                .join(&separator)
                .into()
        }
        "reverse" => items().rev().collect(),
        "compact" => items().filter(|item| !matches!(item, Object::Nil)).collect(),
        "concat" => items().chain(first.items().iter().cloned()).collect(),
        "push" => items().chain([first.clone()]).collect(),
        "unshift" => [first.clone()].into_iter().chain(items()).collect(),
        "shift" => items().skip(1).collect(),
        "pop" => items().take(value.size().saturating_sub(1)).collect(),
        "map" => items().map(|item| property(&item)).collect(),
        "where" => items().filter(matches).collect(),
        "find" => items().find(matches).unwrap_or_default(),
        "uniq" => {
            let mut seen = HashSet::default();
            items()
                .filter(|item| seen.insert(format!("{:?}", property(item))))
                .collect()
        }
        "sort" | "sort_natural" => {
            let key = |item: &Object| match property(item) {
                Object::Text(text) if name == "sort_natural" => text.to_lowercase().into(),
                key => key,
            };
            let mut keyed: Vec<(Object, Object)> = items().map(|item| (key(&item), item)).collect();
            keyed.sort_by(|(a, _), (b, _)| order(a, b));
            keyed.into_iter().map(|(_, item)| item).collect()
        }
        "group_by" => group(items().map(|item| (property(&item).to_string(), item))),
        "slice" if matches!(value, Object::List(_)) => {
            slice(items(), value.size(), first, second).collect()
        }
        _ => return None,
    })
}

fn of_number(name: &str, value: &Object, other: &Object) -> Option<Object> {
    let (a, b) = (value.float(), other.float());
    let whole = |float: f64| Object::Integer(float as i64);
    let result = match name {
        "plus" => a + b,
        "minus" => a - b,
        "times" => a * b,
        "divided_by" => a / b,
        "modulo" => a - b * (a / b).floor(),
        "abs" => a.abs(),
        "at_least" => a.max(b),
        "at_most" => a.min(b),
        "round" if b >= 1.0 => {
            return Some(Object::Float((a * 10f64.powf(b)).round() / 10f64.powf(b)));
        }
        "round" => return Some(whole(a.round())),
        "ceil" => return Some(whole(a.ceil())),
        "floor" => return Some(whole(a.floor())),
        "to_integer" | "int" => return Some(whole(a)),
        _ => return None,
    };
    Some(match (value.number(), other.number()) {
        _ if !result.is_finite() => Object::Nil,
        (Object::Integer(_), Object::Integer(_)) => whole(result.floor()),
        _ => Object::Float(result),
    })
}

fn of_text(name: &str, text: &str, first: &Object, second: &Object) -> Option<Object> {
    let (a, b) = (first.to_string(), second.to_string());
    let count = |default: usize| {
        if first.is_true() { first.integer().try_into().unwrap_or(0) } else { default }
    };
    let ellipsis = if second.is_true() { &b } else { "..." };
    let result = match name {
        // Such a path is resolved with the note's other links.
        "relative_url" | "absolute_url" if crate::base::html::scheme(text).is_some() => {
            text.to_owned()
        }
        "relative_url" | "absolute_url" if text.starts_with(['/', '.']) => text.to_owned(),
        "relative_url" | "absolute_url" => format!("/{text}"),
        "append" => format!("{text}{a}"),
        "prepend" => format!("{a}{text}"),
        "upcase" | "upper" => text.to_uppercase(),
        "downcase" | "lower" => text.to_lowercase(),
        "capitalize" => {
            let (initial, rest) = text.split_at(text.ceil_char_boundary(1));
            initial.to_uppercase() + &rest.to_lowercase()
        }
        "strip" | "trim" => text.trim().to_owned(),
        "lstrip" => text.trim_start().to_owned(),
        "rstrip" => text.trim_end().to_owned(),
        "strip_newlines" => text.replace('\n', ""),
        "newline_to_br" => text.replace('\n', "<br>\n"),
        "normalize_whitespace" => single_spaced(text),
        "replace" => text.replace(&a, &b),
        "replace_first" => text.replacen(&a, &b, 1),
        "remove" => text.replace(&a, ""),
        "remove_first" => text.replacen(&a, "", 1),
        "slice" => slice(text.chars(), text.chars().count(), first, second).collect(),
        "truncate" if text.chars().count() > count(50) => {
            text.chars()
                .take(count(50).saturating_sub(ellipsis.chars().count()))
                .collect::<String>()
                + ellipsis
        }
        "truncatewords" if text.split_whitespace().count() > count(15) => {
            text.split_whitespace().take(count(15)).collect::<Vec<_>>().join(" ") + ellipsis
        }
        "truncate" | "truncatewords" | "smartify" | "safe" | "string" => text.to_owned(),
        "escape" | "xml_escape" | "e" => Escaped(text).to_string(),
        "escape_once" => Escaped(&html_escape::decode_html_entities(text)).to_string(),
        "url_encode" | "cgi_escape" => {
            utf8_percent_encode(text, IN_QUERY).to_string().replace("%20", "+")
        }
        "uri_escape" => utf8_percent_encode(text, IN_ADDRESS).to_string(),
        "slugify" => {
            let words = text
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty());
            words.collect::<Vec<_>>().join("-").to_lowercase()
        }
        "markdownify" => markdownify(text),
        "strip_html" => strip_html(text),
        "number_of_words" => return Some(text.split_whitespace().count().into()),
        "split" => return Some(split(text, &a)),
        "date" => format_date(text, &a),
        "date_to_string" => format_date(text, "%d %b %Y"),
        "date_to_long_string" => format_date(text, "%d %B %Y"),
        _ => return None,
    };
    Some(result.into())
}

/// Nil comes first, then numbers, then texts.
fn order(a: &Object, b: &Object) -> Ordering {
    let rank = |value: &Object| match value {
        Object::Integer(_) | Object::Float(_) => (1, value.float()),
        Object::Text(_) => (2, 0.0),
        _ => (0, 0.0),
    };
    let ((rank_a, number_a), (rank_b, number_b)) = (rank(a), rank(b));
    rank_a
        .cmp(&rank_b)
        .then(number_a.total_cmp(&number_b))
        .then(a.compare(b).unwrap_or(Ordering::Equal))
}

/// The groups keep the order of their first items.
fn group(keyed: impl Iterator<Item = (String, Object)>) -> Object {
    let mut positions = BTreeMap::new();
    let mut groups: Vec<(String, Vec<Object>)> = Vec::new();
    for (name, item) in keyed {
        let position = *positions.entry(name.clone()).or_insert(groups.len());
        if position == groups.len() {
            groups.push((name, Vec::new()));
        }
        groups[position].1.push(item);
    }
    let table = |(name, items): (String, Vec<Object>)| {
        Object::table([
            ("name", name.into()),
            ("size", items.len().into()),
            ("items", Object::List(items.into())),
        ])
    };
    groups.into_iter().map(table).collect()
}

fn slice<I: Iterator>(
    items: I,
    size: usize,
    start: &Object,
    length: &Object,
) -> std::iter::Take<std::iter::Skip<I>> {
    let length = if length.is_true() { length.integer().try_into().unwrap_or(0) } else { 1 };
    items
        .skip(index_from(start.integer(), size).unwrap_or(size))
        .take(length)
}

/// As in Ruby, a space stands for any run of them, and empty parts at the end are dropped.
fn split(text: &str, separator: &str) -> Object {
    let mut parts: Vec<&str> = match separator {
        " " => text.split_whitespace().collect(),
        "" => text.split("").skip(1).collect(),
        _ => text.split(separator).collect(),
    };
    while parts.pop_if(|part| part.is_empty()).is_some() {}
    parts.into_iter().map(Object::from).collect()
}

fn strip_html(html: &str) -> String {
    let mut text = String::new();
    let mut rest = html;
    while let Some((before, tag)) = rest.split_once('<') {
        text.push_str(before);
        rest = tag
            .split_once(if tag.starts_with("!--") { "-->" } else { ">" })
            .map_or("", |(_, after)| after);
    }
    text + rest
}

/// What is no whole date stays as it is. That holds for `now` too, so that a build does not depend
/// on the clock.
fn format_date(text: &str, format: &str) -> String {
    let day = Date::parse(text).and_then(Date::exact);
    let time = text.get("2024-05-01 ".len().."2024-05-01 09:30".len());
    let time = time.and_then(|time| time.parse().ok()).unwrap_or_default();
    let formatted =
        day.and_then(|day| jiff::fmt::strtime::format(format, day.to_datetime(time)).ok());
    formatted.unwrap_or_else(|| text.to_owned())
}
