use crate::{read_cleanly, with};

#[test]
fn an_entry_is_teaching_by_the_documented_rule() {
    for (kind, fields, teaches) in [
        ("misc", "typ = {PUB:(DE-HGF)17}", true),
        ("inproceedings", "typ = {PUB:(DE-HGF)1 / PUB:(DE-HGF)6}", true),
        ("inproceedings", "typ = {PUB:(DE-HGF)8 / PUB:(DE-HGF)7}", false),
        ("article", "typ = {PUB:(DE-HGF)16}", false),
        ("misc", "typ = {PUB:(DE-HGF)24}, eventtitle = {Expo}", false),
        ("unpublished", "eventtitle = {GPU School}", true),
        ("inproceedings", "eventtitle = {GPU School}", false),
        ("misc", "type = {Invited Talk}", true),
        ("misc", "entrysubtype = {tutorial}", true),
        ("misc", "type = {Workshop report}", false),
        ("book", "type = {course}", false),
    ] {
        assert_eq!(
            read_cleanly(&format!("@{kind}{{a, title = {{A}}, {fields}}}"))[0].teaches,
            teaches,
            "@{kind} {fields}"
        );
    }
}

#[test]
fn a_join2_event_is_split_into_name_place_and_days() {
    for (organization, expected) in [
        (
            "Clouds, Grids and GPUs, Bonn (Germany), 29 Aug 2016 - 2 Sep 2016",
            "Clouds, Grids and GPUs|Bonn (Germany)|2016-08-29|2016-09-02",
        ),
        (
            "Expo (Part 2), San Jose, CA (USA), 26 Mar 2018 - 26 Mar 2018",
            "Expo (Part 2)|San Jose, CA (USA)|2018-03-26|",
        ),
        (
            "School, online (Germany), 30 Dec 2021 - 2 Jan 2022",
            "School|online|2021-12-30|2022-01-02",
        ),
        ("School, Bonn (Germany),", "School|Bonn (Germany)||"),
    ] {
        let event = with(&format!("typ = {{PUB:(DE-HGF)17}}, organization = {{{organization}}}"))
            .event
            .unwrap();
        let [first, last] = [event.first_day, event.last_day]
            .map(|day| day.map(|day| day.to_string()).unwrap_or_default());
        assert_eq!(
            format!("{}|{}|{first}|{last}", event.name.unwrap().plain(), event.place.unwrap()),
            expected
        );
    }
    assert_eq!(with("organization = {Numerics Group, Example University (Spain)}").event, None);
}

#[test]
fn teaching_is_held_where_and_when_any_field_says() {
    let held =
        with("year = 2021, eventdate = {2020-12-01}, booktitle = {Winter School}, venue = {Hall 2}, address = {Bonn}")
            .held();
    assert_eq!(held.first_day.unwrap().to_string(), "2020-12-01");
    assert_eq!(held.name.unwrap().plain(), "Winter School");
    assert_eq!(held.place.unwrap(), "Hall 2, Bonn");
}
