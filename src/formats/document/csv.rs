//! The CSV of `csv-table`. Unlike RFC 4180, and the crates that follow it, it allows blanks before
//! an opening quote.

use std::mem;

/// The cells of each row, trimmed. Blank lines are no rows.
pub fn rows(text: &str, delimiter: char, quote: char) -> Vec<Vec<String>> {
    let (mut rows, mut row, mut cell) = (Vec::new(), Vec::new(), String::new());
    let mut is_quoted = false;
    let mut signs = text.chars().chain(['\n']).peekable();
    while let Some(sign) = signs.next() {
        if is_quoted && signs.peek().is_some() {
            is_quoted = sign != quote || signs.next_if_eq(&quote).is_some();
            cell.extend(is_quoted.then_some(sign));
        } else if sign == quote && cell.is_empty() {
            is_quoted = true;
        } else if sign == delimiter || (sign == '\n' && !(row.is_empty() && cell.is_empty())) {
            row.push(mem::take(&mut cell).trim().to_owned());
            if sign == '\n' {
                rows.push(mem::take(&mut row));
            }
        } else if !(cell.is_empty() && sign.is_whitespace()) {
            cell.push(sign);
        }
    }
    rows
}
