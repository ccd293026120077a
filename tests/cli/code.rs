//! Listings, source pages, diffs, the API index and retired features.

use crate::support::{Site, assert_holds, assert_lacks};

const SAXPY: &str = "\
#include <cstdio>
// saxpy() is defined below; cudaFree(x) is not called.
__global__ void saxpy(float *y);

// ANCHOR: kernel
__global__ void saxpy(float *y) {
    // ANCHOR: body
    if (threadIdx.x < 8)
        y[threadIdx.x] = 1;
    // ANCHOR_END: body
}
// ANCHOR_END: kernel

int main() { cudaDeviceSynchronize(); puts(\"cudaMemset(x)\"); }
";

const LESSON: &str = "courses/gpu/lesson/";

/// A course with one lesson, `saxpy.cu` and these other files.
fn course(lesson: &str, files: &[(&str, &str)]) -> Site {
    let site = Site::new(&[("content/courses/gpu/saxpy.cu", SAXPY)]);
    site.write("content/courses/gpu/lesson.md", format!("# Lesson\n\n{lesson}"));
    for (name, text) in files {
        site.write(&format!("content/courses/gpu/{name}"), text);
    }
    site
}

fn fence(info: &str) -> String {
    format!("```{info}\n```\n")
}

/// The markup of a page's first listing.
fn listing(page: &str) -> &str {
    let start = page
        .find("<figure class=\"listing")
        .unwrap_or_else(|| panic!("no listing in:\n{page}"));
    page[start..].split("</figure>").next().unwrap()
}

/// The code of a listing, without its tags.
fn code(listing: &str) -> String {
    let (_, markup) = listing.split_once("<pre").unwrap();
    let text: String = markup
        .split('<')
        .filter_map(|part| Some(part.split_once('>')?.1))
        .collect();
    html_escape::decode_html_entities(&text).into_owned()
}

fn shown(lesson: &str, files: &[(&str, &str)]) -> String {
    listing(&course(lesson, files).build_cleanly().page(LESSON)).to_owned()
}

#[test]
fn cuda_is_highlighted_whatever_its_label() {
    for label in ["cuda", "C++", "c", "{.cpp}", ""] {
        let listing =
            shown(&format!("```{label}\n__global__ void k();\nk<<<1, n>>>();\n```\n"), &[]);
        assert_holds(
            &listing,
            &["<span class=g>__global__</span>", "<span class=g>&lt;&lt;&lt;</span>"],
        );
    }
}

#[test]
fn output_and_unknown_languages_stay_plain_text() {
    for label in ["", "output", "no-such-language"] {
        let listing = shown(&format!("```{label}\nif <b> & 12 cudaMalloc calls\n```\n"), &[]);
        assert_holds(&listing, &["<code>if &lt;b&gt; &amp; 12 cudaMalloc calls\n</code>"]);
    }
}

#[test]
fn a_transcript_marks_what_is_not_to_be_copied() {
    let listing = shown("```console\n$ ./a\nok\n```\n", &[]);
    assert_holds(&listing, &["<code><span class=r>$ </span>./a\n<span class=o>ok\n</span></code>"]);
}

#[test]
fn a_region_loses_its_anchors_and_its_indentation() {
    assert_eq!(
        code(&shown(&fence("file=saxpy.cu region=body"), &[])),
        "if (threadIdx.x < 8)\n    y[threadIdx.x] = 1;\n"
    );
    assert_lacks(&shown(&fence("cuda file=saxpy.cu"), &[]), &["ANCHOR"]);
}

#[test]
fn a_region_a_symbol_and_a_range_select_the_same_kernel() {
    for selector in ["region=kernel", "symbol=saxpy", "lines=6-11"] {
        let listing =
            shown(&fence(&format!("cuda file=saxpy.cu {selector} title=\"<The> kernel\"")), &[]);
        let kernel = "__global__ void saxpy(float *y) {\n    if (threadIdx.x < 8)\n        y[threadIdx.x] = 1;\n}\n";
        assert_eq!(code(&listing), kernel);
        assert_holds(
            &listing,
            &["<figcaption>&lt;The&gt; kernel <a href=\"../saxpy.cu.html#L6\">saxpy.cu</a>"],
        );
    }
}

#[test]
fn a_file_saved_on_windows_gives_the_same_listing() {
    let lesson = fence("cuda file=saxpy.cu region=kernel");
    let windows = format!("\u{feff}{}", SAXPY.replace('\n', "\r\n"));
    assert_eq!(shown(&lesson, &[("saxpy.cu", &windows)]), shown(&lesson, &[]));
}

#[test]
fn numbers_are_the_files_and_highlights_count_from_the_listing() {
    let listing = shown(&fence("cuda file=saxpy.cu region=kernel linenums highlight=2"), &[]);
    let second =
        "<span style=\"counter-set:line 7\"></span><span class=\"l h\">    <span class=k>if";
    assert_holds(&listing, &["listing numbered", "counter-reset:line 5", "<span class=l>", second]);
}

#[test]
fn a_bad_selection_is_an_error_at_the_fence_that_says_what_there_is() {
    let odd = "// ANCHOR: open\n// ANCHOR_END: opne\n// ANCHOR: empty\n// ANCHOR_END: empty\n\
        // ANCHOR: twice\nvoid f(int) {}\n// ANCHOR_END: twice\n// ANCHOR: twice\nvoid f(char) {}\n// ANCHOR_END: twice\n";
    let faults = [
        ("file=saxpi.cu", "cannot include `saxpi.cu`", "saxpy.cu"),
        (
            "file=saxpy.cu region=kernal",
            "has no region `kernal`",
            "its regions are `body`, `kernel`",
        ),
        (
            "file=saxpy.cu symbol=puts",
            "has no definition of `puts`",
            "its definitions are `main`, `saxpy`",
        ),
        ("file=saxpy.cu lines=10-15", "has no line 15", "it ends at line 14"),
        (
            "file=saxpy.cu region=body highlight=8",
            "cannot highlight line 8",
            "counts from the listing's first line",
        ),
        ("file=saxpy.cu regoin=body", "unknown listing option `regoin`", "did you mean `region`?"),
        ("file=odd.c region=open", "is never closed", "`opne`"),
        ("file=odd.c region=empty", "is empty", "region=empty"),
        ("file=odd.c region=twice", "is marked more than once", "opened here"),
        ("file=odd.c symbol=f", "defines `f` 2 times", "void f(char)"),
        ("file=saxpy.cu diff=odd.c region=body", "odd.c` has no region `body`", "`twice`"),
    ];
    for (options, message, detail) in faults {
        let site = course(&fence(&format!("c {options}")), &[("odd.c", odd)]);
        assert_holds(&site.build_fails(), &[message, "lesson.md:3", detail]);
        assert!(!site.publishes(LESSON));
    }
}

#[test]
fn a_diff_shows_what_changed_in_the_same_part_of_another_file() {
    let faster = SAXPY.replace("< 8", "< 32").replace("puts", "printf");
    let listing =
        shown(&fence("cuda file=faster.cu diff=saxpy.cu symbol=saxpy"), &[("faster.cu", &faster)]);
    assert_holds(
        &listing,
        &["listing diff", "\"l d\"", "<span class=n>8<", "\"l a\"", "<span class=n>32<"],
    );
    assert_lacks(&listing, &["puts", "printf", "\"l x\""]);
}

#[test]
fn a_source_page_shows_the_whole_file_with_line_links_and_its_lessons() {
    let site = course(&fence("cuda file=saxpy.cu region=body"), &[]);
    let page = site.build_cleanly().page("courses/gpu/saxpy.cu.html");
    assert_eq!(code(listing(&page)), SAXPY);
    assert_holds(&page, &["<span class=l id=L14><a href=#L14 "]);
    assert_holds(&page, &["href=\"saxpy.cu\""]);
    assert_holds(&page, &["href=\"lesson/"]);
    assert_eq!(site.page("courses/gpu/saxpy.cu"), SAXPY);
}

#[test]
fn a_file_that_is_too_large_or_not_utf8_is_a_download_only() {
    let site = course("", &[("table.h", &"1,\n".repeat(400_000))]);
    site.write("content/courses/gpu/latin.c", b"// J\xfclich\n");
    let output = site.build_cleanly().output();
    assert_eq!(output["courses/gpu/latin.c"], b"// J\xfclich\n");
    assert_eq!(output["courses/gpu/table.h"].len(), 1_200_000);
    for name in ["table.h", "latin.c"] {
        let page = site.page(&format!("courses/gpu/{name}.html"));
        assert_holds(&page, &[&format!("href=\"{name}\"")]);
        assert_lacks(&page, &["<pre"]);
    }

    site.write("content/courses/gpu/lesson.md", fence("c file=table.h lines=1"));
    assert_holds(&site.build_fails(), &["table.h", "1 MiB"]);
}

#[test]
fn the_page_of_a_long_column_of_data_stays_near_its_size() {
    let site = course("", &[("samples.txt", &"1\n".repeat(60_000))]);
    site.write("site.yaml", "include: samples.txt");
    assert!(site.build_cleanly().page("courses/gpu/samples.txt.html").len() < 200_000);
}

#[test]
fn a_solution_shows_what_it_changes_with_the_rest_folded() {
    let solved = SAXPY.replace("= 1;", "= 2;");
    let site = course(
        "",
        &[("solution/saxpy.cu", &solved), ("same.c", "int a;\n"), ("same_solution.c", "int a; ")],
    );
    let page = site.build_cleanly().page("courses/gpu/solution/saxpy.cu.html");
    let diff = listing(&page[page.find("<figure class=\"listing diff").unwrap()..]);
    assert_holds(
        diff,
        &["\"l x\"", "\"l d\"", "<span class=n>1<", "\"l a\"", "<span class=n>2<", "\"l x\""],
    );
    assert_holds(diff, &["<span class=folded hidden>", "cstdio", "</span></span>"]);
    assert_lacks(&site.page("courses/gpu/same_solution.c.html"), &["listing diff"]);
}

#[test]
fn the_api_index_lists_what_code_uses_but_not_what_it_mentions() {
    let site = course("```fortran\n!$acc parallel loop gang\ncall mpi_send(a)\n```\n", &[]);
    let index = site.build_cleanly().page("api/");
    for name in ["cudaDeviceSynchronize", "acc parallel loop", "MPI_Send"] {
        assert_holds(&index, &[name]);
    }
    assert_lacks(&index, &["cudaFree", "cudaMemset"]);
}

#[test]
fn a_lesson_names_what_replaced_a_retired_feature_without_a_warning() {
    let site = course(
        "Run `cuda-memcheck`.\n\n```c\ncudaThreadSynchronize(); // cudaThreadExit()\n```\n",
        &[],
    );
    let page = site.build_cleanly().page(LESSON);
    assert_holds(&page, &["compute-sanitizer", "cudaDeviceSynchronize"]);
    assert_lacks(&page, &["cudaDeviceReset"]);
}

#[test]
fn minified_generated_and_vendored_files_keep_a_plain_page_and_stay_out_of_the_indexes() {
    let call = "int zebrafish() { cudaMemPrefetchAsync(p); }";
    let foreign = [
        ("third_party/a.cu", call.to_owned()),
        ("vendor/library/a.cu", call.to_owned()),
        ("stubs.cu", format!("// Code generated by stubgen.\n// DO NOT EDIT.\n{call}")),
        ("packed.cu", call.repeat(30)),
    ];
    let own = [
        ("vendor/blas.cu", "int a;"),
        ("task.cu", "// Do not edit this part: the input is generated below.\nint a;"),
        ("k.ptx", "// Generated by NVIDIA NVVM Compiler\n.reg .b32 %r;"),
    ];
    let site = course("", &own);
    foreign
        .iter()
        .for_each(|(name, text)| site.write(&format!("content/courses/gpu/{name}"), text));
    site.build_cleanly();
    for (name, text) in &foreign {
        let page = site.page(&format!("courses/gpu/{name}.html"));
        assert_eq!(&code(listing(&page)), text);
        assert_holds(listing(&page), &["id=L1"]);
        assert_lacks(listing(&page), &["<span class=t>"]);
    }
    for (name, _) in own {
        assert_holds(&site.page(&format!("courses/gpu/{name}.html")), &["<span class=t>"]);
    }
    assert_lacks(&site.page("api/"), &["cudaMemPrefetchAsync"]);
    let output = site.output();
    let index = output.iter().filter(|(path, _)| path.starts_with("search/"));
    let index: String = index.map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    assert!(index.contains("threadIdx") && !index.contains("zebrafish"));
}

#[test]
fn names_as_long_as_a_file_system_allows_get_pages_that_links_reach() {
    let stem = "é".repeat(125);
    let names = [".cu", "a.cu", "ab.cu", ".rst"].map(|ending| format!("{stem}{ending}"));
    let lesson: String = names.iter().map(|name| format!("[long]({name})\n")).collect();
    let site = course(&lesson, &names.each_ref().map(|name| (name.as_str(), &name[stem.len()..])));
    assert_eq!(site.run(&["check", "--strict"]).status, 0);
    let page = site.build_cleanly().main(LESSON);
    let links = regex::Regex::new(r#"href="\.\./([^"]*)">long<"#).unwrap();
    assert_eq!(links.find_iter(&page).count(), names.len());
    for (link, name) in links.captures_iter(&page).zip(&names[..3]) {
        let address = percent_encoding::percent_decode_str(&link[1]).decode_utf8_lossy();
        assert_eq!(
            code(listing(&site.page(&format!("courses/gpu/{address}")))),
            name[stem.len()..]
        );
        assert!(site.publishes(&format!("courses/gpu/{name}")));
    }
}

#[test]
fn only_the_newest_architecture_that_a_file_names_can_be_retired() {
    let flags = |numbers: &[u8]| -> String {
        let line = |n| format!("GENCODE_SM{n} := -gencode arch=compute_{n},code=sm_{n}\n");
        numbers.iter().map(line).collect()
    };
    let (all, old) = (flags(&[30, 50, 70, 80, 90]), flags(&[30, 60]) + "# Later: sm_80\n");
    let site = course("", &[("all.mk", &all), ("old.mk", &old)]);
    assert_lacks(&site.build_cleanly().main("courses/gpu/all.mk.html"), &["retired"]);
    let page = site.main("courses/gpu/old.mk.html");
    assert_holds(&page, &["retired", "sm_50–sm_72"]);
    assert_lacks(&page, &["sm_10–sm_37"]);
}
