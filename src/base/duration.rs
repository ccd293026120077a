//! How long a lesson takes, as authors write it.

/// The minutes in "45 min", "1h30m" or "1.5 hours". Anything else is not guessed at.
pub fn minutes_in(text: &str) -> Option<u64> {
    let (mut rest, mut minutes) = (text.trim(), 0.0);
    while !rest.is_empty() {
        let (number, tail) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let tail = tail.trim_start();
        let (unit, tail) =
            tail.split_at(tail.find(|c: char| !c.is_alphabetic()).unwrap_or(tail.len()));
        let unit = match unit.to_lowercase().trim_end_matches('s') {
            "m" | "min" | "minute" | "minuten" => 1.0,
            "h" | "hr" | "hour" | "std" | "stunde" | "stunden" => 60.0,
            _ => return None,
        };
        minutes += number.parse::<f64>().ok()? * unit;
        rest = tail.trim_start_matches([' ', ',', '.']);
    }
    (1.0..1e6).contains(&minutes).then(|| minutes.round() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_are_converted_or_left_out() {
        let minutes = ["45 min", "1h30m", "1.5 Hours", "2 h, 5 mins."].map(minutes_in);
        assert_eq!(minutes, [45, 90, 90, 125].map(Some));
        assert_eq!(["", "half a day", "30-45 min", "2 days", "90"].map(minutes_in), [None; 5]);
    }
}
