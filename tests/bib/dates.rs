use coursebook::formats::bib::Record;

use crate::{with, with_warning};

fn date(record: &Record) -> String {
    record.date.map(|date| date.to_string()).unwrap_or_default()
}

#[test]
fn months_are_read_in_many_languages_and_forms() {
    for month in [
        "3",
        "03",
        "mar",
        "{Mar.}",
        "MARCH",
        "{März}",
        r#"{M{\"a}rz}"#,
        "{mars}",
        "{marzo}",
        "{maart}",
        "{3-4}",
        "mar # {/} # apr",
    ] {
        assert_eq!(date(&with(&format!("year = 2020, month = {month}"))), "2020-03", "{month}");
    }
}

#[test]
fn a_date_says_no_more_than_its_fields() {
    for (fields, expected) in [
        ("year = 2020, month = oct, day = 5", "2020-10-05"),
        ("year = 2020, month = {5~} # oct", "2020-10-05"),
        ("year = 2020, month = {Oct 5th--7th}", "2020-10-05"),
        ("year = 2020, day = 5", "2020"),
        ("year = 2020, month = {Spring}", "2020"),
        ("year = 2020, month = {00}", "2020"),
        ("year = {c 2011}", "2011"),
        ("year = {2001--}", "2001"),
        ("year = {2011/12}", "2011"),
        ("year = {2012a}", "2012"),
        (r"year = {{\noopsort{1999}}2003}", "2003"),
        ("year = {n.d.}", ""),
        ("date = {2020}, month = may", "2020-05"),
        ("date = {2020-05-06T10:30:00+02:00}", "2020-05-06"),
        ("date = {6.5.2020}", "2020-05-06"),
        ("date = {May 6, 2020}", "2020-05-06"),
        ("date = {10/26/2020}", "2020-10-26"),
        ("date = {26/10/2020}", "2020-10-26"),
        ("urldate = {2020-05-06}, note = {Accessed: 2020-05-06}", ""),
    ] {
        assert_eq!(date(&with(fields)), expected, "{fields}");
    }
}

#[test]
fn a_doubtful_date_keeps_what_is_sure_and_warns() {
    for (fields, fault, expected) in [
        ("year = 2020, month = {Febuary}", "is read as February", "2020-02"),
        ("year = 2020, month = {soon}", "is not a month", "2020"),
        ("year = 2020, month = 13", "not in the calendar", "2020"),
        ("date = {2021-02-29}", "not in the calendar", "2021-02"),
        ("date = {01/02/2024}", "day or its month first", "2024"),
        ("date = {2020-05}, year = 2021", "disagrees", "2020-05"),
        ("year = {forthcoming}", "holds no year", ""),
    ] {
        assert_eq!(date(&with_warning(fields, fault)), expected, "{fields}");
    }
}

#[test]
fn ranges_have_both_ends() {
    for range in [
        "2022-10-26/2022-10-28",
        "2022-10-26 -- 2022-10-28",
        "2022-10-26/28",
        "26--28 October 2022",
        "26.--28.10.2022",
    ] {
        let held = with(&format!("eventdate = {{{range}}}")).held();
        assert_eq!(
            [held.first_day, held.last_day].map(|day| day.unwrap().to_string()),
            ["2022-10-26", "2022-10-28"],
            "{range}"
        );
    }
    assert_eq!(with("eventdate = {2022-10-26/..}").held().last_day, None);
}

#[test]
fn one_end_of_a_range_lends_the_other_no_day_or_month() {
    for (written, first, last) in [
        ("2024-06-03/2024-07", "2024-06-03", "2024-07"),
        ("2024-06/2024-07-15", "2024-06", "2024-07-15"),
        ("2024-06-03/2025", "2024-06-03", "2025"),
        ("2024-06/07", "2024-06", "2024-07"),
        ("2024-06-03/07-01", "2024-06-03", "2024-07-01"),
        ("3 June -- July 2024", "2024-06-03", "2024-07"),
        ("June 3 -- July 2024", "2024-06-03", "2024-07"),
        ("June -- 3 July 2024", "2024-06", "2024-07-03"),
        ("June to July 3, 2024", "2024-06", "2024-07-03"),
        ("03.06.2024 - 07.2024", "2024-06-03", "2024-07"),
    ] {
        let held = with(&format!("eventdate = {{{written}}}")).held();
        assert_eq!(
            [held.first_day, held.last_day].map(|day| day.unwrap().to_string()),
            [first, last],
            "{written}"
        );
    }
}
