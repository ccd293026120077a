use proptest::{prelude::*, sample::select, test_runner::RngSeed};
use serde_json::json;

use super::{
    TracedText,
    context::{Context, Scanner},
    expand,
};
use crate::{
    base::{file::SourceFile, path::SourcePath},
    formats::{
        dialect::{
            Dialect, Fetched, FileAccess, Flavor, Input, MacroOptions, Refusal, Setup,
            SnippetOptions,
        },
        markdown::syntax::CodeRanges,
    },
};

const FLAVORS: [Flavor; 8] = {
    use Flavor::{Hugo, Jekyll, MdBook, Mdx, MkDocs, Myst, Pandoc, Quarto};
    [Myst, MkDocs, MdBook, Quarto, Pandoc, Jekyll, Hugo, Mdx]
};

/// The markup of all dialects. Lines of `Ω` stand for the prose between it.
const PIECES: &str = "\n~\n~\n\n~ ~    ~> ~- ~é~\"~'~\\~`~```~```c\n~\n```\n~<!--~-->~{~}~{{~}}~{%~%}~-~|~:~(~)~[~]~a~1~.~\
    {{ a }}~{{ a | split: '' | sort | join: a }}~{% assign a = 'é' %}~{% if a %}~{% else %}~{% endif %}~{% for a in (1..3) %}~\
    {% endfor %}~{% break %}~{% capture a %}~{% endcapture %}~{% raw %}~{% endraw %}~{% highlight c %}~{% endhighlight %}~\
    {% include b.c %}~{% include-markdown \"b.c\" %}~{% comment %}~{% endcomment %}~{#~#}~{::comment}~{: .tip}~{:toc}~$$~<div>~</div>~::: a~\t~{:/}~{/*~*/}~\
    \n--8<-- \"b.c\"\n~\n--8<-- \"b.c:2:\"\n~\n--8<--\n~;~--8<-- [start:a]~{{#include b.c}}~{{#include b.c:2}}~{{#playground b.c}}~\
    {{<~>}}~{{</*~*/>}}~{{< include b.c >}}~{{< figure src=a >}}~{{< highlight c >}}~{{< /highlight >}}~{{% note %}}~{{% /note %}}";

/// The text of `b.c`.
struct OneFile(String);

impl FileAccess for OneFile {
    fn fetch(&self, path: &SourcePath) -> Result<Option<Fetched>, Refusal> {
        Ok((path.name() == "b.c")
            .then(|| Fetched { file: SourceFile::new(path.as_str(), &self.0), start: 0 }))
    }
}

fn texts() -> impl Strategy<Value = String> {
    let pieces: Vec<&str> = PIECES.split('~').chain(["\nΩ\n"; 4]).collect();
    prop::collection::vec(select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

/// Lines of fences and prose, in quotes, lists and admonitions at any indentation.
fn nested_fences() -> impl Strategy<Value = String> {
    let marks = ["", " ", "  ", "    ", "\t", "> ", ">", "- ", "1. ", "2.  "];
    let contents = ["", "Ω", "Ω", "```", "```c", "````", "~~~", "# a"];
    let line = (prop::collection::vec(select(marks.to_vec()), 0..3), select(contents.to_vec()))
        .prop_map(|(marks, content)| format!("{}{content}\n", marks.concat()));
    let lines = prop_oneof![9 => line, 1 => Just("\n!!! note\n".to_owned())];
    // Unlike CommonMark, the parser lets a quote's mark follow a whole tab.
    prop::collection::vec(lines, 0..12).prop_map(|lines| lines.concat().replace("\t>", "    >"))
}

/// The expanded text, and the text that each `Ω` in it is traced to.
fn expanded(flavor: Flavor, note: &str, other: &str) -> (String, Vec<String>) {
    let folder = SourcePath::new("c");
    let setup = Setup {
        root: Some(folder.clone()),
        snippets: Some(SnippetOptions {
            folders: vec![folder.clone()],
            ..SnippetOptions::default()
        }),
        macros: Some(MacroOptions::default()),
        has_include_markdown: true,
        link_definitions: Some(folder.child("b.c")),
        includes_folder: Some(folder),
        substitutions: Some(json!({ "a": "x\ny" })),
        ..Setup::default()
    };
    let dialect = Dialect::new(flavor, setup);
    let (file, files) = (SourceFile::new("c/a.md", note), OneFile(other.to_owned()));
    let input = Input::new(&file, &dialect, &files);
    let Some(expansion) = expand(TracedText::new(note, 0), &input, &mut Vec::new()) else {
        return (note.to_owned(), Vec::new());
    };
    let origin = |(at, _)| {
        input
            .span(expansion.map.locate(at + 1..at + 1 + 'Ω'.len_utf8()))
            .text()
            .to_owned()
    };
    let origins = expansion.text.match_indices("\nΩ\n").map(origin).collect();
    (expansion.text, origins)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn text_is_traced_to_where_it_was_written(flavor in select(&FLAVORS[..]), note in texts(), other in texts()) {
        // A value is traced to the tag that shows it.
        for origin in expanded(flavor, &note, &other).1 {
            prop_assert!(origin == "Ω" || origin.starts_with('{'), "{origin:?}");
        }
    }

    #[test]
    fn text_without_markup_stays_as_it_is(flavor in select(&FLAVORS[..]), note in "([a-c é`>*\n}%<:|-]|\\{ a){0,40}\n") {
        let (text, _) = expanded(flavor, &note, "");
        prop_assert_eq!(text.trim_end(), note.trim_end());
    }

    #[test]
    fn the_scanner_finds_the_fences_that_the_parser_does(note in nested_fences()) {
        let code = CodeRanges::of(&note, &Dialect::default()).unwrap();
        let mut scanner = Scanner::default();
        for (at, _) in note.match_indices('Ω') {
            let is_code = scanner.context(&note[..at], &note[at..]) == Context::Code;
            let is_span = code.is_delimited(at) && !code.is_in_listing(at);
            let may_be_span = is_span || (is_code && scanner.fence(&note[..at]).is_none());
            prop_assert!(may_be_span || is_code == code.is_delimited(at), "at {at} in {note:?}");
        }
    }

    #[test]
    fn a_comment_shows_only_in_code(note in nested_fences()) {
        let note = note.replace('Ω', "{/* § */}");
        let (text, _) = expanded(Flavor::Mdx, &note, "");
        let code = CodeRanges::of(&note, &Dialect::default()).unwrap();
        let in_code = note.match_indices('§').filter(|(at, _)| code.is_delimited(*at));
        prop_assert_eq!(text.matches('§').count(), in_code.count(), "{:?}", note);
    }

    #[test]
    fn nothing_in_a_comment_shows(inside in texts(), after in texts()) {
        for (flavor, start, end) in [(Flavor::Jekyll, "{% comment %}", "{% endcomment %}"), (Flavor::MkDocs, "{# ", "#}"), (Flavor::Mdx, "{/*", "*/}")] {
            let inside = inside.replace("comment", "").replace(['#', '*'], "");
            let (text, _) = expanded(flavor, &format!("{start}§{inside}§{end}{after}"), "");
            prop_assert!(!text.contains('§'), "{text:?}");
        }
    }
}
