use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::{
    base::{file::SourceFile, html::Html},
    formats::code::{Fence, IndexedFile, Language, Listing, SourceListing, diff},
};

const LABELS: &[&str] = &[
    "cuda", "f90", "f77", "sh", "console", "py", "make", "cmake", "ptx", "yaml", "toml", "json",
    "js", "rust", "julia", "r", "lua", "text",
];

/// Text that is rich in what grammars react to.
fn code() -> impl Strategy<Value = String> {
    let pieces = "\n~\n~\n~ ~\t~\\~\"~'~\"\"\"~/*~*/~//~#~!~R\"x(~)x\"~<<<~>>>~<<A~A~$(~${~$ ~(~)~{~}~;~::~&amp;~</span>~1.~é~\
        #pragma acc ~!$omp ~parallel~cudaFree(~mpi_~void f()~def f():~subroutine f~end~// ANCHOR: a\n~// ANCHOR_END: a\n";
    let piece = prop_oneof![9 => select(pieces.split('~').collect::<Vec<_>>()).prop_map(String::from), 1 => ".{0,4}"];
    prop::collection::vec(piece, 0..40).prop_map(|pieces| pieces.concat())
}

/// The text of a figure's code, less the lines of the given class.
fn text(html: &Html, without: &str) -> String {
    let (_, code) = html.as_str().split_once("<pre").unwrap();
    let lines = code
        .split("<span class=\"l ")
        .map(|part| match part.starts_with(without) {
            true => part.find("<span class=l").map_or("", |next| &part[next..]).to_owned(),
            false => format!("<{part}"),
        });
    let markup: String = lines.collect();
    let text: String = markup
        .split('<')
        .filter_map(|part| Some(part.split_once('>')?.1))
        .collect();
    html_escape::decode_html_entities(&text).into_owned()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, cases: 600, ..<_>::default() })]

    #[test]
    fn without_its_tags_a_listing_is_its_source(code in code(), label in select(LABELS), options in "( linenums)?( highlight=2)?") {
        let mut html = Html::default();
        Listing::inline(&Fence::parse(&format!("{label}{options}")).unwrap(), &code).write(&mut html, None);
        prop_assert_eq!(&text(&html, "d"), &code);
        let page = SourceListing::new(&SourceFile::new("a", &code), Language::from_label(label).unwrap());
        prop_assert_eq!(&text(&page.html, "d"), &code);
    }

    #[test]
    fn a_diff_holds_both_versions(old in "([ab]\n){0,4}", new in "([bc]\n){0,4}") {
        let html = diff(&SourceFile::new("a", &old), &SourceFile::new("b", &new), Language::CUDA);
        prop_assert_eq!(html.is_none(), old == new);
        if let Some(html) = html {
            prop_assert_eq!((text(&html, "a"), text(&html, "d")), (old, new));
        }
    }

    #[test]
    fn a_selection_is_made_of_the_files_own_lines(
        code in code(),
        label in select(LABELS),
        selector in "region=a|symbol=f|lines=[1-3]-[3-5]?",
    ) {
        let fence = Fence::parse(&format!("{label} file=a {selector}")).unwrap();
        if let Ok(listing) = Listing::included(&fence, &IndexedFile::new(SourceFile::new("a", &code)), None) {
            prop_assert!(listing.code().lines().all(|line| code.contains(line)));
        }
    }
}
