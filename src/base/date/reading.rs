//! From the words and numbers of a text to years, months and days.

use super::{Date, Period, month};

/// What had to be guessed or left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    NoYear,
    NoMonth,
    DayOrMonthFirst,
    Misspelt {
        word: String,
        month: u8,
    },
    /// With the part of the date that is.
    NotInCalendar(Date),
}

/// A month or a day that one end of a range does not give.
const UNKNOWN: u8 = 0;

/// The first and the last of the values that were seen.
#[derive(Clone, Copy, Default)]
struct Ends<T>(Option<(T, T)>);

impl<T: Copy> Ends<T> {
    fn of(value: T) -> Self {
        Self(Some((value, value)))
    }

    fn push(&mut self, value: T) {
        self.0 = Some((self.0.map_or(value, |(first, _)| first), value));
    }

    fn get(self, last: bool) -> Option<T> {
        self.0.map(|ends| if last { ends.1 } else { ends.0 })
    }
}

/// The parts of a date as they were written. They may name no real day.
#[derive(Default)]
pub struct DateReading {
    years: Ends<i16>,
    months: Ends<u8>,
    days: Ends<u8>,
    doubt: Option<Doubt>,
    /// The text says outright that there is no date.
    undated: bool,
}

#[derive(Clone, Copy)]
enum DatePart<'a> {
    Year(i16),
    /// A day or a month, and the sign before it.
    Number(u8, char),
    Word(&'a str),
}

fn tokens(text: &str) -> Vec<DatePart<'_>> {
    let mut tokens = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(char::is_alphanumeric) {
        let sign = rest[..start].trim_end().chars().next_back().unwrap_or(' ');
        rest = &rest[start..];
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit());
        let end = rest
            .find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != is_number)
            .unwrap_or(rest.len());
        let (run, after) = rest.split_at(end);
        rest = after;
        match (run.len(), run.parse::<u32>()) {
            // A time of day, with its zone.
            (..=2, Ok(_)) if after.starts_with(':') => {
                rest = after.trim_start_matches(|c| c != '/' && c != ' ')
            }
            (..=2, Ok(number)) => tokens.push(DatePart::Number(number as u8, sign)),
            (4, Ok(year @ 1..)) => tokens.push(DatePart::Year(year as i16)),
            (8, Ok(day @ 10_000_000..)) => {
                let [month, day_of_month] =
                    [day / 100, day].map(|part| DatePart::Number((part % 100) as u8, '-'));
                tokens.extend([DatePart::Year((day / 10_000) as i16), month, day_of_month]);
            }
            _ => tokens.push(DatePart::Word(run)),
        }
    }
    tokens
}

fn before_each_year<'t, 'a>(
    tokens: &'t [DatePart<'a>],
) -> impl Iterator<Item = &'t [DatePart<'a>]> {
    let parts = tokens.split_inclusive(|token| matches!(token, DatePart::Year(_)));
    parts.filter_map(|part| {
        if let [numbers @ .., DatePart::Year(_)] = part { Some(numbers) } else { None }
    })
}

impl DateReading {
    pub fn of_date(text: &str) -> Self {
        let mut tokens = tokens(text);
        let mut parts = Self::of_words(&tokens);
        if parts.months.0.is_none() {
            tokens.retain(|token| !matches!(token, DatePart::Word(_)));
            parts.days = Ends::default();
            parts.read_numbers(&tokens);
        }
        parts.undated = parts.years.0.is_none()
            && matches!(
                text.to_lowercase().replace(['.', ' '], "").as_str(),
                "" | "nd" | "nodate" | "undated" | "oj"
            );
        parts
    }

    /// Where months have names, the order does not matter: "26 Oct - 2 Nov 2022", "October 26,
    /// 2022".
    fn of_words(tokens: &[DatePart]) -> Self {
        let mut parts = Self::default();
        for token in tokens {
            match *token {
                DatePart::Year(year) => parts.years.push(year),
                DatePart::Number(day, _) => parts.days.push(day),
                DatePart::Word(word) if let Some(month) = month::named(word) => {
                    parts.months.push(month)
                }
                DatePart::Word(_) => {}
            }
        }
        parts.keep_lone_day_to_its_month(tokens);
        parts
    }

    /// "3 June – July 2024" gives no day in July, and "June – 3 July 2024" none in June.
    fn keep_lone_day_to_its_month(&mut self, tokens: &[DatePart]) {
        let is_month = |token: &DatePart| matches!(token, DatePart::Word(word) if month::named(word).is_some());
        let mut days =
            tokens
                .split_inclusive(is_month)
                .enumerate()
                .flat_map(|(months_before, part)| {
                    part.iter().enumerate().filter_map(move |(at, token)| match *token {
                        DatePart::Number(day, sign) => {
                            Some((day, months_before, at == 0 && !"-–—/".contains(sign)))
                        }
                        _ => None,
                    })
                });
        let (Some((day, months_before, follows_month)), None) = (days.next(), days.next()) else {
            return;
        };
        if tokens.iter().filter(|token| is_month(token)).count() == 2 {
            let is_first = months_before == 0 || months_before == 1 && follows_month;
            self.days = Ends(Some(if is_first { (day, UNKNOWN) } else { (UNKNOWN, day) }));
        }
    }

    fn read_numbers(&mut self, tokens: &[DatePart]) {
        use DatePart::{Number, Year};
        match *tokens {
            // "1968–90" and "2019/20" are years. ISO 8601 numbers the seasons from 21.
            [Year(year), Number(end, sign)]
                if sign == '–' || sign == '/' && i16::from(end) == (year + 1) % 100 =>
            {
                self.years.push(year - year % 100 + i16::from(end));
            }
            [Year(_), Number(21.., _)] | [Number(32.., _), Year(_)] => {}
            // A range that leaves out what its ends share: "2022-10-26/28".
            [Year(_), Number(month, _), Number(first, _), Number(last, _)] => {
                (self.months, self.days) = (Ends::of(month), Ends(Some((first, last))));
            }
            [Year(_), Number(first, '-'), Number(last @ ..=12, '/')] => {
                self.months = Ends(Some((first, last)))
            }
            [Year(_), ..] => {
                for numbers in tokens.split(|token| matches!(token, Year(_))).skip(1) {
                    self.push_month_and_day(numbers.first(), numbers.get(1));
                    if let [_, _, month, day] = numbers {
                        self.push_month_and_day(Some(month), Some(day));
                    }
                }
            }
            [Number(a, _), Number(b, sign), Year(_), ..]
                if sign != '.' && a != b && a.max(b) <= 12 =>
            {
                self.doubt = Some(Doubt::DayOrMonthFirst);
            }
            [Number(_, _), Number(13.., '/' | '-'), Year(_), ..] => {
                for numbers in before_each_year(tokens) {
                    self.push_month_and_day(numbers.first(), numbers.get(1));
                }
            }
            // The month stands just before the year: "10/2022", "26.–28.10.2022".
            _ => {
                for numbers in before_each_year(tokens) {
                    let (month, days) =
                        numbers.split_last().unwrap_or((&Number(UNKNOWN, ' '), &[]));
                    match days {
                        [first, first_month, last] => {
                            self.push_month_and_day(Some(first_month), Some(first));
                            self.push_month_and_day(Some(month), Some(last));
                        }
                        _ => {
                            self.push_month_and_day(Some(month), days.first());
                            self.push_month_and_day(Some(month), days.last());
                        }
                    }
                }
            }
        }
    }

    fn push_month_and_day(&mut self, month: Option<&DatePart>, day: Option<&DatePart>) {
        for (ends, token) in [(&mut self.months, month), (&mut self.days, day)] {
            ends.push(if let Some(DatePart::Number(number, _)) = token {
                *number
            } else {
                UNKNOWN
            });
        }
    }

    /// For a date whose year, month and day are written apart.
    pub fn of_parts(year: i16, month: &str, day: Option<&str>) -> Self {
        let mut parts = Self { years: Ends::of(year), ..Self::of_month(month) };
        if let Some(day) = day.filter(|_| parts.days.0.is_none()) {
            parts.days = Self::of_words(&tokens(day)).days;
        }
        parts
    }

    fn of_month(text: &str) -> Self {
        let tokens = tokens(text);
        let mut parts = Self::of_words(&tokens);
        if parts.months.0.is_some() {
            return parts;
        }
        match tokens
            .iter()
            .find_map(|token| if let DatePart::Word(word) = token { Some(*word) } else { None })
        {
            Some(word) if month::is_season(word) => {}
            Some(word) if let Some(month) = month::guessed(word) => {
                parts.months = Ends::of(month);
                parts.doubt = Some(Doubt::Misspelt { word: word.to_owned(), month });
            }
            _ if parts.days.0.is_some() => parts.months = std::mem::take(&mut parts.days),
            Some(_) => parts.doubt = Some(Doubt::NoMonth),
            None => {}
        }
        parts
    }

    fn date(&self, last: bool) -> Option<Date> {
        let year = self.years.get(last)?;
        let month = self.months.get(last).filter(|month| (1..=12).contains(month));
        let exists =
            |month: u8, day: u8| jiff::civil::Date::new(year, month as i8, day as i8).is_ok();
        Some(Date {
            year,
            month,
            day: self
                .days
                .get(last)
                .filter(|&day| month.is_some_and(|month| exists(month, day))),
        })
    }

    pub fn period(&self) -> Option<Period> {
        let first = self.date(false)?;
        Some(Period { first, last: self.date(true).filter(|last| *last > first) })
    }

    pub fn doubt(&self) -> Option<Doubt> {
        // Databases write zero for a part that they do not know.
        let lost = |given: Ends<u8>, kept: Option<u8>| {
            given.get(false).is_some_and(|part| part > 0) && kept.is_none()
        };
        match self.date(false) {
            None if self.undated => None,
            None => Some(Doubt::NoYear),
            Some(date)
                if lost(self.months, date.month)
                    || date.month.is_some() && lost(self.days, date.day) =>
            {
                Some(Doubt::NotInCalendar(date))
            }
            Some(_) => self.doubt.clone(),
        }
    }
}
