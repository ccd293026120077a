//! What each kind of page shows.

use crate::{
    decks::PLAIN_PDF,
    support::{Site, assert_holds, assert_lacks},
};

const RUNS: &str = r"
@misc{autumn, title = {CUDA Basics}, author = {Lind, Ada and Okoro, Ben}, eventtitle = {Autumn School},
  venue = {Graz}, eventdate = {2022-10-26/2022-10-28}, keywords = {CUDA}, slides = {deck.pdf}}
@misc{summer, title = {CUDA Basics}, author = {Lind, Ada}, eventtitle = {Summer School}, eventdate = {2022-08-29/2022-09-02}}
@misc{winter, title = {Profiling}, type = {Talk}, year = 2021, month = feb}
@article{warps, title = {On Warps}, author = {Okoro, Ben}, journal = {Kernel Letters}, year = 2022, abstract = {Lanes in step.}}
@book{unread, title = {Never Cited}, author = {Novak, Cy}}
";

fn archive() -> Site {
    let lesson = "---\ntitle: Threads\nobjectives: [Launch a kernel]\nduration: 45\nkeypoints: [Use `blockIdx`]\n---\n\
        ## Grids\n\nSee [@warps].\n\n## Blocks\n\n```cuda file=task/add.cu\n```\n";
    let site = Site::new(&[
        (
            "site.yaml",
            "title: Archive\nlicense: CC0\nrepository: https://example.org/team/notes.git\n",
        ),
        ("content/runs.bib", RUNS),
        ("content/deck.pdf", &PLAIN_PDF),
        (
            "content/courses/cuda.yaml",
            "title: CUDA Basics\nlevel: Beginner\nprerequisites: [Profiling, Some C]\n",
        ),
        ("content/courses/cuda/1-threads.md", lesson),
        (
            "content/courses/cuda/2-memory.md",
            "---\nauthors: Cy Novak\n---\n# Memory\n\nRun `nvprof`.\n",
        ),
        ("content/courses/cuda/task/add.cu", "int main() {\n  cudaMalloc(&p, 4);\n}\n"),
        (
            "content/courses/cuda/solution/add.cu",
            "int main() {\n  cudaMalloc(&p, 4);\n  cudaFree(p);\n}\n",
        ),
    ]);
    site.build_cleanly();
    site
}

#[test]
fn the_home_page_counts_what_the_archive_holds_and_links_its_years() {
    let home = archive().main("");
    assert_holds(
        &home,
        &["<b>2</b> courses", "<b>3</b> runs", "<svg", "years/2021/", "2022: 2 runs"],
    );
}

#[test]
fn a_course_shows_its_prerequisites_runs_lessons_and_cited_works() {
    let course = archive().main("courses/cuda/");
    assert_holds(
        &course,
        &["Beginner", r#"<a href="../profiling/">Profiling</a>"#, "<li>Some C</li>"],
    );
    assert_holds(
        &course,
        &["26–28 October 2022", "Autumn School", "Graz", "Ada Lind", "Ben Okoro", "Summer School"],
    );
    assert_holds(
        &course,
        &[r#"href="../../deck.pdf">Slides"#, "Threads", "45 min", "Memory", "task/", "On Warps"],
    );
    assert_lacks(&course, &["Never Cited"]);
}

#[test]
fn a_course_without_a_folder_has_no_empty_sections() {
    let course = archive().main("courses/profiling/");
    assert_holds(&course, &["February 2021"]);
    assert_lacks(
        &course,
        &["Lessons", "Files", "Editions", "Cited", "Prerequisites", "1 February"],
    );
}

#[test]
fn a_year_lists_teaching_in_calendar_order_and_then_reading() {
    let year = archive().main("years/2022/");
    assert_holds(
        &year,
        &["29 August – 2 September 2022", "26–28 October 2022", "Reading", "On Warps", "../2021/"],
    );
}

#[test]
fn a_lesson_has_its_outline_objectives_references_licence_and_neighbours() {
    let lesson = archive().page("courses/cuda/1-threads/");
    assert_holds(
        &lesson,
        &[r#"aria-current="page">1 Threads"#, "On this page", r##"href="#blocks""##, "<main"],
    );
    assert_holds(
        &lesson,
        &[
            "45 min",
            "Launch a kernel",
            "<code>blockIdx</code>",
            r#"id="ref-warps""#,
            "Licence: CC0",
        ],
    );
    assert_holds(
        &lesson,
        &[
            "team/notes/blob/HEAD/content/courses/cuda/1-threads.md",
            r#"rel="next" href="../2-memory/""#,
        ],
    );
}

#[test]
fn a_lessons_authors_are_only_those_that_it_names() {
    let site = archive();
    assert_lacks(&site.main("courses/cuda/1-threads/"), &["Lind"]);
    assert_holds(&site.main("courses/cuda/2-memory/"), &["people/cy-novak/"]);
    assert_holds(&site.main("people/cy-novak/"), &["Memory", "Never Cited"]);
}

#[test]
fn a_lesson_tells_what_replaced_a_retired_feature() {
    assert_holds(
        &archive().main("courses/cuda/2-memory/"),
        &["retired", "nvprof", "Nsight Systems"],
    );
}

#[test]
fn a_record_shows_its_facts_abstract_citing_lessons_and_bibtex() {
    let site = archive();
    assert_holds(
        &site.main("records/warps/"),
        &["Kernel Letters", "Lanes in step.", "Threads", "@article{warps,"],
    );
    assert_holds(&site.main("records/autumn/"), &["26–28 October 2022", "courses/cuda/"]);
}

#[test]
fn a_source_file_has_its_download_solution_and_users() {
    let source = archive().main("courses/cuda/task/add.cu.html");
    assert_holds(
        &source,
        &[r#"href="add.cu" download"#, "What the solution changes", "cudaFree", "id=L1", "Threads"],
    );
}

#[test]
fn a_source_file_that_is_not_text_is_a_download_only() {
    let site = Site::new(&[]);
    site.write("content/courses/c/old.cu", b"// caf\xe9\n");
    site.build();
    assert_holds(&site.main("courses/c/old.cu.html"), &["not UTF-8", r#"href="old.cu" download"#]);
}

#[test]
fn the_api_index_leads_to_the_lessons_and_files_that_use_a_name() {
    let site = archive();
    assert_holds(&site.main("api/"), &["CUDA", r#"href="cudaFree/""#, r#"href="cudaMalloc/""#]);
    assert_holds(
        &site.main("api/cudaMalloc/"),
        &["Threads", "solution/add.cu.html", "task/add.cu.html"],
    );
}

#[test]
fn api_names_that_differ_in_case_get_addresses_that_differ_in_more() {
    let site = Site::new(&[(
        "content/courses/c/a.cu",
        "cudaMemcpy();\ncudaMemCpy();\n#pragma acc parallel loop\n",
    )]);
    let pages = site
        .build_cleanly()
        .output()
        .into_keys()
        .filter(|path| path.to_lowercase().starts_with("api/cudamemcpy"));
    assert_eq!(
        pages
            .map(|path| path.to_lowercase())
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        2
    );
    assert!(site.publishes("api/cudaMemcpy/") && site.publishes("api/acc-parallel-loop/"));
}

#[test]
fn editions_show_their_changes_and_lead_to_the_newest() {
    let site = Site::new(&[
        ("content/courses/c/2022/kept.md", "# Kept\n\nOld."),
        ("content/courses/c/2022/gone.md", "# Gone"),
        ("content/courses/c/2023/kept.md", "# Kept\n\nNew."),
        ("content/courses/c/2023/fresh.md", "# Fresh"),
    ]);
    site.build_cleanly();
    assert_holds(&site.main("courses/c/"), &["Editions", r#"href="2023/""#, r#"href="2022/""#]);
    assert_holds(
        &site.main("courses/c/2023/"),
        &["Added", "Fresh", "Changed", "Kept", "Dropped", "Gone"],
    );
    assert_holds(
        &site.main("courses/c/2022/kept/"),
        &[r#"href="../../2023/kept/">Go to its newest version"#],
    );
    assert_holds(
        &site.page("courses/c/latest/kept/"),
        &["noindex", "canonical", "0; url=../../2023/kept/"],
    );
}

#[test]
fn every_free_page_can_be_reached_from_the_home_page() {
    let site = Site::new(&[
        ("content/help/deep/vpn.md", "# Remote access"),
        ("content/help/deep/map.png", ""),
    ]);
    site.build_cleanly();
    assert_holds(&site.main(""), &[r#"href="help/deep/""#]);
    assert_holds(&site.main("help/deep/"), &[r#"href="vpn/">Remote access"#, "map.png"]);
}

#[test]
fn a_draft_is_marked_when_it_is_built() {
    let site =
        Site::new(&[("content/courses/c.yaml", "draft: true"), ("content/courses/c/a.md", "# A")]);
    assert_eq!(site.run(&["build", "--drafts"]).status, 0);
    assert_holds(&site.main("courses/c/a/"), &[">Draft<"]);
}

#[test]
fn the_404_page_links_from_the_base_path_and_the_others_are_canonical() {
    let site = Site::new(&[
        ("site.yaml", "base_url: https://example.org/a/b"),
        ("content/about.md", "# About"),
    ]);
    site.build_cleanly();
    assert_holds(
        &site.page("404.html"),
        &[r#"href="/a/b/theme/style.css""#, r#"href="/a/b/about/""#],
    );
    assert_holds(
        &site.page("about/"),
        &[r#"rel="canonical" href="https://example.org/a/b/about/""#, "../feed.xml"],
    );
}

#[test]
fn names_and_front_matter_stay_text_on_every_page() {
    let front = "---\ntitle: <u>T\"\nsummary: <u>S\"\nauthors: <u>A\"\ntopics: <u>K\"\nobjectives: '`<u>`'\n\
        duration: <u>D\nlevel: <u>L\nprerequisites: <u>P\nlicense: <u>C\n---\n{{ 1 + 1 }}";
    let site = Site::new(&[
        ("site.yaml", "title: <u>Site\ndescription: <u>About"),
        ("content/courses/c/index.md", front),
        ("content/courses/c/a.md", front),
        (
            "content/a.bib",
            "@misc{k, title = {<u>R}, author = {<u>N}, eventtitle = {<u>E}, venue = {<u>V}, note = {<u>}}",
        ),
    ]);
    site.build();
    for (path, bytes) in site.output().iter().filter(|(path, _)| path.ends_with(".html")) {
        assert!(!String::from_utf8_lossy(bytes).contains("<u>"), "{path}");
    }
    assert_holds(&site.page("courses/c/a/"), &["&lt;u&gt;T&quot;", "{{ 1 + 1 }}"]);
}

#[test]
fn pages_stay_small_in_a_large_course_and_its_own_page_lists_everything() {
    let site = Site::new(&[("site.yaml", "include: \"*.dat\"")]);
    for number in 1..=600 {
        site.write(
            &format!("content/courses/flat/{number}.md"),
            format!("# Lesson {number}\n\n```c\ncudaFree(p);\n```"),
        );
        site.write(&format!("content/courses/flat/{number}.dat"), "");
    }
    site.build_cleanly();
    let lesson = site.page("courses/flat/300/");
    assert!(lesson.len() < 8_000, "{}", lesson.len());
    assert_holds(
        &lesson,
        &["279 before", "Lesson 299", r#"aria-current="page">Lesson 300"#, "281 more"],
    );
    assert_holds(&site.main("courses/flat/"), &["Lesson 1<", "Lesson 600<", "600.dat"]);
    let uses = |address| site.main(address).matches("<li>").count();
    assert_eq!([uses("api/cudaFree/"), uses("api/cudaFree/2/")], [500, 100]);
}

#[test]
fn only_a_records_own_page_names_all_of_very_many_authors() {
    let authors: Vec<String> = (1..=200).map(|number| format!("Family{number}, Given")).collect();
    let site = Site::new(&[(
        "content/a.bib",
        &format!("@article{{big, title = {{Big}}, author = {{{}}}}}", authors.join(" and ")),
    )]);
    site.build_cleanly();
    assert_holds(&site.main("records/big/"), &["Family200"]);
    let person = site.main("people/given-family100/");
    assert_holds(&person, &["Big", "et al."]);
    assert_lacks(&person, &["Family200"]);
}
