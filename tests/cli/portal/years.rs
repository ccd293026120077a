//! A year as an annual report, the charts, and `runs.csv`.

use crate::support::{Site, assert_holds, assert_lacks};

const RUNS: &str = r#"
@misc{old, title={CUDA}, type={course}, author={Example, Ada}, eventdate={2022-12-30/2023-01-02}, participants={5}}
@misc{a, title={CUDA}, type={course}, author={Example, Ada and Muster, Kim}, eventdate={2024-04-24/2024-04-26},
  participants={300}, pnm={Programme 1 / Project "Zwölf"}}
@misc{b, title={Term}, type={lecture}, author={Example, Ada}, eventdate={2024-10-01/2024-12-20}, participants={117}}
@misc{c, title={MPI}, type={course}, author={Never, Nia}, eventdate={2024-11-05}, participants={1000},
  pubstate={Cancelled}, registration={https://example.org/join}}
@misc{d, title={CUDA}, type={course}, eventdate={2024-12-05}, participants={Lee Private and Kim Muster}}
"#;

fn site() -> Site {
    Site::new(&[("site.yaml", "base_url: https://example.org/"), ("content/a.bib", RUNS)])
}

#[test]
fn a_year_has_its_text_totals_months_and_new_courses() {
    let site = site();
    site.write("content/years/2024.md", "# A new machine\n\nA busy year, after [2019](2019.md).");
    site.write("content/years/2019.md", "Planning.");
    let page = site.build_cleanly().main("years/2024/");
    assert_holds(&page, &["2024: A new machine", "<b>3</b> runs", "<b>4</b> days", "2 of 3 runs"]);
    assert_holds(
        &page,
        &["<b>2</b> instructors", "<b>417</b> participants", r#"after <a href="../2019/">"#],
    );
    assert_holds(
        &page,
        &["Through the year", "24–26 April 2024", "--start:31.5%", "5 November 2024: Cancelled"],
    );
    let new = page
        .split("New this year")
        .nth(1)
        .unwrap()
        .split("<h2")
        .next()
        .unwrap();
    assert_holds(new, &["courses/term/"]);
    assert_lacks(new, &["courses/cuda/", "courses/mpi/"]);
    assert_holds(&site.main("years/2019/"), &["Planning."]);
    assert_holds(&site.page("years/2024-md/"), &["url=../2024/"]);
    assert_holds(&site.page("years-files/"), &["url=../years/"]);
}

#[test]
fn the_charts_count_a_run_in_the_year_in_which_it_began() {
    let page = site().build_cleanly().main("years/");
    assert_holds(
        &page,
        &[
            "<b>4</b> runs",
            "<b>422</b> participants",
            "2022: 1 run",
            "2023: 0 runs",
            "2024: 3 runs",
        ],
    );
    assert_holds(
        &page,
        &["2022: 4 days", "2024: 2 instructors", "2024: 417 participants", "runs.csv"],
    );
    assert_lacks(&page, &["<script"]);
}

#[test]
fn a_cancelled_run_is_marked_wherever_it_is_named() {
    let site = site();
    site.build_cleanly();
    for page in ["", "years/2024/", "records/c/", "courses/mpi/", "people/nia-never/"] {
        assert_holds(&site.main(page), &["Cancelled"]);
        assert_lacks(&site.page(page), &["1000", "example.org/join"]);
    }
    assert_holds(&site.page("records/c/"), &["EventCancelled"]);
    assert_holds(&site.page("feed.xml"), &["MPI (Cancelled)"]);
    let calendar = site.page("events.ics");
    assert_holds(&calendar, &["STATUS:CANCELLED\r\nSUMMARY:MPI"]);
    assert_eq!(calendar.matches("STATUS").count(), 1);
}

#[test]
fn participants_are_read_only_as_a_number() {
    let site = site();
    site.write(
        "content/b.bib",
        "@misc{e, title={HIP}, type={course}, year=2024, participants={ca. 40}}",
    );
    let run = site.build();
    assert_eq!(run.warnings(), 1);
    assert_holds(&run.stderr, &["`participants` is no whole number"]);
    for (path, bytes) in site.output() {
        assert!(!String::from_utf8_lossy(&bytes).to_lowercase().contains("lee private"), "{path}");
    }
}

#[test]
fn the_table_of_runs_opens_as_text() {
    let site = site();
    let formula =
        "@misc{f, title={=SUM(1)}, type={course}, eventdate={2025-01-02}, venue={Here;=2+2}}";
    site.write("content/b.bib", formula);
    let table = site.build_cleanly().page("runs.csv");
    let rows: Vec<&str> = table.split_terminator("\r\n").collect();
    assert_eq!(rows.len(), 7);
    assert!(rows[0].starts_with("\u{feff}first_day,last_day,days,title,"));
    assert_eq!(
        rows[2],
        r#"2024-04-24,2024-04-26,3,CUDA,CUDA,course,,,"Ada Example; Kim Muster",300,,"Programme 1; Project ""Zwölf""",a,https://example.org/records/a/"#
    );
    assert_holds(rows[4], &["2024-11-05,,MPI", "Nia Never,,cancelled"]);
    assert_holds(rows[6], &[",'=SUM(1),'=SUM(1),", r#""Here;'=2+2""#]);
}
