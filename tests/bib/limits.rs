use crate::{read, read_cleanly, with};

#[track_caller]
fn assert_refused(text: &str, limit: &str) {
    let (_, faults) = read(text);
    assert!(
        faults
            .iter()
            .any(|fault| fault.starts_with("error") && fault.contains(limit)),
        "{faults:#?}"
    );
    assert!(faults.len() <= 201);
}

fn repeated(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

#[test]
fn three_thousand_authors_are_ordinary() {
    let authors = repeated(3000, |n| format!("Author{n}, A. and "));
    assert_eq!(with(&format!("author = {{{authors}others}}")).authors.names.len(), 3000);
}

#[test]
fn deep_braces_and_huge_values_are_refused() {
    assert_refused(&format!("@misc{{a, title = {}", "{".repeat(100_000)), "limit of 100");
    assert_refused(
        &format!("@misc{{a, title = {{{}}}}}", "x".repeat(2 << 20)),
        "limit of 1048576 bytes",
    );
    assert_refused(&format!("@misc{{a, {}}}", "note = 1,".repeat(6000)), "limit of 5000 fields");
}

#[test]
fn strings_cannot_multiply_without_bound() {
    let doubling = repeated(60, |n| format!("@string{{s{} = s{n} # s{n}}}\n", n + 1));
    assert_refused(&format!("@string{{s0 = {{ha}}}}{doubling}"), "limit of 1048576 bytes");
    let uses = repeated(100, |n| format!("@string{{copy{n} = big}}"));
    assert_refused(
        &format!("@string{{big = {{{}}}}}{uses}", "x".repeat(1_000_000)),
        "limit of 67108864 bytes",
    );
}

#[test]
fn a_long_chain_of_crossrefs_is_refused() {
    assert_refused(
        &repeated(300, |n| format!("@misc{{k{n}, title={{A}}, crossref={{k{}}}}}\n", n + 1)),
        "limit of 64 entries",
    );
}

#[test]
fn faults_do_not_flood() {
    assert_refused(&"@misc{a, title}\n".repeat(5000), "limit of 100 errors");
    let (records, faults) = read(&repeated(1000, |n| format!("@misc{{k{n}}}\n")));
    assert_eq!((records.len(), faults.len()), (1000, 201));
    assert!(faults[200].contains("not shown: 800"));
}

#[test]
fn runs_of_commands_do_not_overflow_the_stack() {
    for command in [r"\emph", r"\'", r"\ensuremath", "$^", r"\sqrt", r"\(", r"\em ", r"\href"] {
        let records =
            read_cleanly(&format!("@misc{{a, title = {{A {} end}}}}", command.repeat(5000)));
        assert!(records[0].title.plain().starts_with('A'), "{command}");
    }
}
