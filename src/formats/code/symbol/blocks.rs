//! The definitions in languages whose blocks begin and end with lines.

use super::{Definition, is_name_char, split_name};
use crate::formats::code::lines::line_ranges;

const FORTRAN_UNITS: [&str; 7] =
    ["subroutine", "function", "program", "module", "submodule", "interface", "type"];

pub(super) fn fortran(code: &str) -> Vec<Definition<'_>> {
    let mut found = Vec::new();
    let mut open: Vec<(&str, &str, usize)> = Vec::new();
    for line in line_ranges(code) {
        let statement = code[line.clone()].trim();
        if !ends_unit(statement, open.last().map_or("", |(unit, ..)| unit)) {
            open.extend(begun_unit(statement).map(|(unit, name)| (unit, name, line.start)));
        } else if let Some((_, name, start)) = open.pop() {
            let (outer, scope, _) = open.last().copied().unwrap_or_default();
            // An interface only declares what it holds.
            if outer != "interface" && !name.is_empty() {
                let start = start + code[start..].len() - code[start..].trim_start().len();
                found.push(Definition { scope, name, range: start..line.end });
            }
        }
    }
    found
}

/// Whether the statement is `end`, `end subroutine` or `endsubroutine`, rather than `end do`.
fn ends_unit(statement: &str, unit: &str) -> bool {
    let statement = statement.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let rest = statement
        .split_at_checked(3)
        .filter(|(end, _)| end.eq_ignore_ascii_case("end"));
    rest.is_some_and(|(_, rest)| {
        rest.is_empty() || !unit.is_empty() && split_name(rest).0.eq_ignore_ascii_case(unit)
    })
}

/// The kind and name of the unit that a statement begins.
fn begun_unit(statement: &str) -> Option<(&'static str, &str)> {
    // Brackets hold only kinds, attributes and arguments.
    let mut depth = 0_usize;
    let mut outside = statement.split_inclusive(['(', ')']).filter(|part| {
        let is_outside = depth == 0;
        depth = (depth + usize::from(part.ends_with('(')))
            .saturating_sub(usize::from(part.ends_with(')')));
        is_outside
    });
    let mut words = Vec::new();
    for part in &mut outside {
        if part.contains(['=', '"', '!', '#']) {
            return None;
        }
        words.extend(part.split(|c| !is_name_char(c)).filter(|word| !word.is_empty()));
    }
    let unit = |word: &str| FORTRAN_UNITS.into_iter().find(|unit| unit.eq_ignore_ascii_case(word));
    let procedure = words.windows(2).find_map(|pair| {
        Some((unit(pair[0]).filter(|u| FORTRAN_UNITS[..2].contains(u))?, pair[1]))
    });
    match (unit(words.first()?), &words[1..]) {
        _ if procedure.is_some()
            && !statement.contains("::")
            && !words[0].eq_ignore_ascii_case("end") =>
        {
            procedure
        }
        (None, [second])
            if unit(second) == Some("interface") && words[0].eq_ignore_ascii_case("abstract") =>
        {
            Some(("interface", ""))
        }
        (Some("interface"), rest) => Some(("interface", rest.first().copied().unwrap_or_default())),
        // Neither `type(grid) :: g` nor `type is (grid)` defines one.
        (Some("type"), [.., name]) if !split_name(statement).1.trim_start().starts_with('(') => {
            Some(("type", *name)).filter(|_| !name.eq_ignore_ascii_case("is"))
        }
        (Some(unit @ ("program" | "module" | "submodule")), [name]) => Some((unit, name)),
        _ => None,
    }
}

pub(super) fn python(code: &str) -> Vec<Definition<'_>> {
    let mut found = Vec::new();
    // Each open definition, with its indentation.
    let mut open: Vec<(usize, Definition)> = Vec::new();
    let (mut decorated, mut brackets, mut end) = (None, 0, 0);
    for line in line_ranges(code).filter(|line| !code[line.clone()].trim().is_empty()) {
        let text = code[line.clone()].trim_start();
        let indent = line.len() - text.len();
        if brackets == 0 && !code[..end].trim_end().ends_with('\\') {
            while let Some((_, closed)) = open.pop_if(|(own, _)| *own >= indent) {
                found.push(Definition { range: closed.range.start..end, ..closed });
            }
            let start = decorated.take().unwrap_or(line.start + indent);
            match split_name(text.strip_prefix("async ").unwrap_or(text)) {
                ("def" | "class", rest) => {
                    let scope = open.last().map_or("", |(_, outer)| outer.name);
                    open.push((
                        indent,
                        Definition { scope, name: split_name(rest).0, range: start..line.end },
                    ));
                }
                _ if text.starts_with('@') => decorated = Some(start),
                _ => {}
            }
        }
        brackets += text.matches(['(', '[', '{']).count();
        brackets = brackets.saturating_sub(text.matches([')', ']', '}']).count());
        end = line.end;
    }
    found.extend(
        open.into_iter()
            .map(|(_, closed)| Definition { range: closed.range.start..end, ..closed }),
    );
    found
}

/// `name() {` or `function name {`, up to the line on which its braces are balanced again.
pub(super) fn shell(code: &str) -> Vec<Definition<'_>> {
    let mut found = Vec::new();
    let (mut open, mut depth) = (None, 0);
    for line in line_ranges(code) {
        let text = code[line.clone()].trim_start();
        if open.is_none() {
            let after_keyword = text.strip_prefix("function ");
            let head = after_keyword.unwrap_or(text).trim_start();
            let (name, rest) =
                head.split_at(head.find(|c| !is_name_char(c) && c != '-').unwrap_or(head.len()));
            let is_function = !name.is_empty()
                && (after_keyword.is_some() || rest.trim_start().starts_with("()"));
            (open, depth) = (is_function.then_some((name, line.end - text.len())), 0);
        }
        depth = (depth + text.matches('{').count()).saturating_sub(text.matches('}').count());
        if let Some((name, start)) = open.take_if(|_| depth == 0 && text.contains('}')) {
            found.push(Definition { scope: "", name, range: start..line.end });
        }
    }
    found
}
