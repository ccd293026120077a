use coursebook::{
    base::name::Name,
    formats::bib::{Record, read_name},
};

use crate::{with, with_warning};

fn names(record: &Record) -> Vec<String> {
    record.authors.names.iter().map(Name::family_first).collect()
}

#[test]
fn spellings_of_one_name_are_equal() {
    let spellings: [(&str, &[&str]); 4] = [
        (
            "Müster, Kim",
            &[
                "Kim Müster",
                r#"M\"uster, Kim"#,
                "Kim~Mu\u{308}ster?",
                r#"Kim {M{\"u}ster}$^{*}$"#,
                r"Müster\textsuperscript{1}†, Kim",
            ],
        ),
        (
            "de la Prueba, José",
            &[
                "José de la Prueba",
                r"de la Prueba, Jos\'e",
                "family=Prueba, given=José, prefix=de la",
            ],
        ),
        (
            "Sample, Jr., Lee",
            &[
                "Sample, Jr., Lee",
                "Lee Sample Jr.",
                "Lee Sample, Jr.",
                "Sample Jr., Lee",
                "Sample, Lee, Jr.",
            ],
        ),
        ("Example, A. B.", &["A. B. Example", "A.~B.\\ Example", "Example A. B."]),
    ];
    for (expected, spellings) in spellings {
        for spelling in spellings {
            assert_eq!(read_name(spelling).unwrap().family_first(), expected, "{spelling}");
        }
    }
}

#[test]
fn organisations_are_not_split() {
    for text in ["NVIDIA", "{Tools and Tips, Ltd}", "Example Devices, Inc.", "The Example Project"]
    {
        let names = with(&format!("author = {{{text}}}")).authors.names;
        assert_eq!(names.len(), 1, "{text}");
        assert!(names[0].is_organisation, "{text}");
        assert_eq!(names[0].full(), text.trim_matches(['{', '}']));
    }
}

#[test]
fn lists_are_split_however_they_are_joined() {
    let expected = ["Example, A.", "Muster, K."];
    for list in [
        "A. Example AND\nK. Muster",
        "A. Example, and K. Muster",
        "Example, A.; Muster, K.",
        "A. Example and and K. Muster and",
    ] {
        assert_eq!(names(&with(&format!("author = {{{list}}}"))), expected, "{list}");
    }
    for list in ["A. Example, K. Muster", "Example, A., Muster, K."] {
        assert_eq!(
            names(&with_warning(&format!("author = {{{list}}}"), "commas between names")),
            expected,
            "{list}"
        );
    }
}

#[test]
fn et_al_is_nobody() {
    for list in [
        "Ada Example and {others}",
        "Ada Example et al.",
        "Example, Ada, et~al.",
        "Ada Example and {et al.}",
    ] {
        let record = with(&format!("author = {{{list}}}"));
        assert_eq!(
            (names(&record), record.authors.et_al),
            (vec!["Example, Ada".to_owned()], true),
            "{list}"
        );
    }
}

#[test]
fn people_sort_by_family_name_without_particles_or_accents() {
    let sorted = ["Zoe Ábel", "Marc de la Bahía", "Al Li", "Al Lin", "Ann Łukas", "NVIDIA"]
        .map(|name| read_name(name).unwrap());
    assert!(sorted.is_sorted_by_key(Name::sort_key));
}
