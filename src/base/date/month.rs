//! The names of the months.

use crate::base::{
    diagnostic::nearest,
    text::{folded, is_listed},
};

const ENGLISH: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// Folded, in English, German, French, Spanish, Italian, Portuguese, Dutch, the Nordic languages,
/// Polish, Czech and Russian.
const NAMES: [&str; 12] = [
    "january januar janner janvier enero gennaio janeiro januari tammikuu styczen stycznia leden январь января",
    "february februar fevrier febrero febbraio fevereiro februari helmikuu luty lutego unor февраль февраля",
    "march marz maerz mrz mars marzo marco maart mrt marts maaliskuu marzec marca brezen март марта",
    "april avril abril aprile huhtikuu kwiecien kwietnia duben апрель апреля",
    "may mai mayo maggio maio mei maj maja toukokuu kveten маи мая",
    "june juni juin junio giugno junho kesakuu czerwiec czerwca cerven июнь июня",
    "july juli juillet julio luglio julho heinakuu lipiec lipca cervenec июль июля",
    "august aout agosto augustus augusti elokuu sierpien sierpnia srpen август августа",
    "september septembre septiembre setiembre settembre setembro syyskuu wrzesien wrzesnia zari сентябрь сентября",
    "october oktober octobre octubre ottobre outubro lokakuu pazdziernik pazdziernika rijen октябрь октября",
    "november novembre noviembre novembro marraskuu listopad listopada ноябрь ноября",
    "december dezember decembre diciembre dicembre dezembro desember joulukuu grudzien grudnia prosinec декабрь декабря",
];

const SEASONS: &str = "spring summer autumn fall winter fruhling fruhjahr sommer herbst printemps ete automne hiver \
    primavera verano otono invierno estate autunno inverno";

/// What BibTeX's own `jan` to `dec` stand for.
pub fn of_macro(name: &str) -> Option<&'static str> {
    ENGLISH
        .into_iter()
        .find(|month| month[..3].eq_ignore_ascii_case(name))
}

/// The inverse of [`of_macro`].
pub fn to_macro(value: &str) -> Option<String> {
    ENGLISH.contains(&value).then(|| value[..3].to_ascii_lowercase())
}

pub fn english(month: u8) -> &'static str {
    ENGLISH[usize::from(month - 1)]
}

/// The month, from 1, that a word names or is three letters or more of.
pub fn named(word: &str) -> Option<u8> {
    word.chars().nth(2)?;
    let english = (1..).zip(ENGLISH).find(|(_, name)| {
        name.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    });
    english.map(|(month, _)| month).or_else(|| {
        let word = folded(word);
        names()
            .find(|(_, name)| name.starts_with(&word))
            .map(|(month, _)| month)
    })
}

/// The month that a misspelt word most likely means.
pub fn guessed(word: &str) -> Option<u8> {
    word.chars().nth(3)?;
    named(nearest(&folded(word), names().map(|(_, name)| name))?)
}

pub fn is_season(word: &str) -> bool {
    let word = folded(word);
    is_listed(SEASONS, &word)
}

fn names() -> impl Iterator<Item = (u8, &'static str)> {
    (1..)
        .zip(NAMES)
        .flat_map(|(month, names)| names.split(' ').map(move |name| (month, name)))
}
