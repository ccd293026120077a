//! Liquid in a Jekyll course.

use crate::{
    includes::{LESSON, assert_keeps_secret, course, lesson},
    support::{assert_holds, assert_lacks},
};

const CONFIG: (&str, &str) = (
    "_config.yml",
    "url: https://example.org\nbaseurl: /old\nsched:\n  name: Slurm\nparts: /slurm\nnodes: [b, c, a]\n",
);

#[test]
fn tags_and_filters_read_as_in_jekyll() {
    let cases = [
        (
            "{{ site.sched.name }} {{ site['sched'].name.size }} {{ page.title }}{{ site.no.such }}",
            "Slurm 5 A",
        ),
        ("{% if site.no or page.n > 2 and true %}a{% elsif 0 %}b{% else %}c{% endif %}", "a"),
        (
            "{% unless site.nodes contains 'a' %}a{% else %}b{% endunless %}{% if '' == empty junk %}c{% endif %}",
            "bc",
        ),
        ("{% case page.n %}{% when 1, 3 %}odd{% else %}even{% endcase %}", "odd"),
        (
            "{% for n in site.nodes reversed limit: 2 %}{{ forloop.index }}{{ n }}{% endfor %}",
            "1c2b",
        ),
        (
            "{% for i in (1..page.n) %}{% if i == 2 %}{% continue %}{% endif %}{{ i }}{% cycle 'x', 'y' %}{% endfor %}",
            "1x3y",
        ),
        ("{% for n in site.no %}a{% else %}none{% endfor %}", "none"),
        (
            "{% assign all = site.nodes | sort | join: '-' %}{% capture c %}{{ all | upcase }}{% endcapture %}{{ c }}",
            "A-B-C",
        ),
        (
            "{{ 7 | divided_by: 2 }} {{ 7 | divided_by: 2.0 }} {{ -7 | modulo: 3 }} {{ '2' | plus: 1 }}",
            "3 3.5 2 3",
        ),
        (
            "{{ 'a,b,,' | split: ',' | size }} {{ 'abc' | slice: -1 }} {{ site.no | default: 'd' }}",
            "2 c d",
        ),
        (
            "{{ '2024-03-05' | date: '%b %-d' }} {{ 'one two three' | truncatewords: 2 }}",
            "Mar 5 one two...",
        ),
        ("a {{- ' b' -}} \n c {%- assign x = 1 -%} d", "a bcd"),
        ("{% raw %}{{ kept }}{% endraw %} {{1, 2}} {{0}} {% ", "{{ kept }} {{1, 2}} {{0}} {%"),
    ];
    let text: String = cases.iter().map(|(template, _)| format!("{template}\n\n")).collect();
    let page = lesson(&[CONFIG, ("a.md", &format!("---\ntitle: A\nn: 3\n---\n{text}"))]);
    for (_, expected) in cases {
        assert_holds(&page, &[&format!("<p>{expected}</p>")]);
    }
}

#[test]
fn includes_take_parameters_and_names_with_variables() {
    let page = lesson(&[
        CONFIG,
        (
            "a.md",
            "---\n---\n{% include {{ site.parts }}/job.snip n=\"a \\\"b\\\"\" s=site.sched.name %}\n{{ set }} {% include_relative b.txt %}\n",
        ),
        ("_includes/slurm/job.snip", "*{{ include.n }}* {{ include.s }}{% assign set = 'set' %}"),
        ("b.txt", "beside"),
    ]);
    assert_holds(&page, &["<em>a ", "b", "</em> Slurm\nset beside"]);
}

#[test]
fn addresses_lead_to_our_pages() {
    let config = "url: https://example.org\nbaseurl: /old\ncollections: {episodes: {output: true}}\ndefaults:\n- values: {root: .}\n";
    let text = "---\n---\n[1]({{ site.url }}{{ site.baseurl }}/a.html) [2]({{ page.root }}{% link a.md %}) [3]({{ 'a' | relative_url }}) {{ site.url }}\n";
    let site = course(&[("_config.yml", config), ("a.md", "# A\n"), ("_episodes/b.md", text)]);
    let page = site.build_cleanly().main("courses/c/_episodes/b/");
    assert_holds(
        &page,
        &["\"../../a/\">1", "\"../../a/\">2", "\"../../a/\">3", "https://example.org"],
    );
}

#[test]
fn data_and_collections_hold_only_what_may_be_published() {
    let text = "---\n---\n{% for e in site.episodes %}[{{ e.title }}]({{ e.url }}) {% endfor %}\n\n\
        {{ site.data.staff | where: 'role', 'lead' | map: 'name' }} {{ site.data.more.rooms[0].name }}{{ site.data.keys.a }}\n";
    let site = course(&[
        ("_config.yml", "collections: {episodes: {output: true}}\n"),
        ("index.md", "---\nexclude: [_episodes/3.md, _data/keys.yml]\n---\n"),
        ("a.md", text),
        ("_episodes/1.md", "---\ntitle: One\n---\nText\n"),
        ("_episodes/2.md", "---\ntitle: zebra\npublished: false\n---\n"),
        ("_episodes/3.md", "---\ntitle: zebra\n---\n"),
        ("_data/staff.yml", "- {name: Ada, role: lead}\n- {name: zebra}\n"),
        ("_data/more/rooms.csv", "name,seats\nAula,90\n"),
        ("_data/keys.yml", "a: zebra\n"),
    ]);
    assert_holds(&site.build().stderr, &["cannot read", "keys.yml"]);
    assert_holds(&site.main(LESSON), &["\"../_episodes/1/\">One</a></p>", "<p>Ada Aula</p>"]);
    assert_keeps_secret(&site);
}

#[test]
fn highlight_is_a_listing_even_in_a_quote() {
    let page = lesson(&[
        CONFIG,
        (
            "a.md",
            "---\n---\n> {% highlight text %}\n> run {{ site.sched.name }}\n> {% endhighlight %}\n> *After*\n",
        ),
    ]);
    assert_holds(
        &page,
        &["<blockquote>", "<pre", "run Slurm", "</pre>", "<em>After</em>", "</blockquote>"],
    );
}

#[test]
fn what_a_plugin_or_a_remote_theme_would_do_is_reported_once() {
    let text = "---\n---\n{% include base_path.html %}{% include banner.html %}{% gist 1 %} {% gist 2 %} {% box %}Inner{% endbox %}\n";
    let site = course(&[("_config.yml", "remote_theme: a/b\n"), ("a.md", text)]);
    let run = site.build();
    assert_holds(
        &run.stderr,
        &["the theme's include `banner.html`", "the tag `gist`", "the tag `box`"],
    );
    assert_eq!(run.warnings(), 3);
    assert_holds(&site.main(LESSON), &["{% gist 1 %}", "Inner"]);
    assert_lacks(&site.main(LESSON), &["banner", "endbox"]);
}

#[test]
fn liquid_can_be_switched_off() {
    assert_holds(
        &lesson(&[CONFIG, ("a.md", "---\nrender_with_liquid: false\n---\n{{ a }}\n")]),
        &["{{ a }}"],
    );
}

#[test]
fn endless_templates_are_refused() {
    for (template, message) in [
        ("{% for i in (1..9999999999) %}{% endfor %}", "limit of 2000000 steps"),
        (
            "{% assign a = 'x' %}{% for i in (1..99) %}{% assign a = a | append: a %}{% endfor %}",
            "limit of 2000000 steps",
        ),
        (
            "{% for i in (1..99999) %}{% assign a = '' | split: '' | push: a %}{% endfor %}",
            "limit of 2000000 steps",
        ),
        ("{% include self.html %}", "`self.html` includes itself"),
        (&"{% if a %}".repeat(99), "nest deeper than the limit of 32"),
    ] {
        let site = course(&[
            CONFIG,
            ("a.md", template),
            ("_includes/self.html", "{% include self.html %}"),
        ]);
        assert_holds(&site.build_fails(), &[message]);
    }
}

#[test]
fn a_command_keeps_the_sites_whole_address() {
    let text = "---\n---\n`wget {{ site.url }}{{ site.baseurl }}/a.tar`, `curl {{ 'b.tar' | absolute_url }}`\n";
    assert_holds(
        &lesson(&[CONFIG, ("a.md", text)]),
        &["https://example.org/old/a.tar", "https://example.org/old/b.tar"],
    );
}

#[test]
fn html_is_no_code_however_it_is_indented() {
    let text = "---\n---\n<div>\n    <p>One</p>\n\n    {% if true %}\n    <p>Two</p>\n    {% endif %}\n</div>\n\n    <p>Code</p>\n";
    assert_holds(
        &lesson(&[CONFIG, ("a.md", text)]),
        &["<p>One</p>", "<p>Two</p>", "</div>", "<pre", "Code"],
    );
}

#[test]
fn the_carpentries_reference_gathers_the_key_points() {
    let page = lesson(&[
        ("_config.yml", "collections: {episodes: {output: true}}\n"),
        ("a.md", "---\nlayout: reference\n---\nGlossary\n"),
        ("_episodes/1.md", "---\ntitle: One\nkeypoints: ['Use `srun`.']\n---\nText\n"),
    ]);
    assert_holds(
        &page,
        &["callout-keypoints", "\"../_episodes/1/\">One", "<code>srun</code>", "Glossary"],
    );
}

#[test]
fn kramdowns_attributes_and_formulas_are_read() {
    let text = "---\ntitle: A\n---\n* TOC\n{:toc}\n\n## Head\n{: .no_toc #own}\n\n{:auto_ids}\nterm\n: meaning\n\n{: .warning }\n> Quote\n\n\
        Paragraph\n{: .tip}\n\n*Red*{: .red} $$x$$ and `$$y$$`\n\n~~~\nint x;\n~~~\t\n{: .source .language-c}\n\n~~~\n{:toc}\n~~~\n";
    let page = lesson(&[CONFIG, ("a.md", text)]);
    assert_holds(
        &page,
        &["<h2 id=\"own\">", "<dt>term", "callout-warning", "Quote", "callout-tip", "Paragraph"],
    );
    assert_holds(
        &page,
        &["<em>Red</em> <math>", "<code>$$y$$</code>", "data-language=\"C\"", "<pre", "{:toc}"],
    );
    assert_lacks(&page, &["TOC", "auto_ids", ".source"]);
}

#[test]
fn a_link_whose_target_is_undefined_is_still_a_tag() {
    assert_lacks(
        &lesson(&[CONFIG, ("a.md", "---\n---\n<a href=\"{{ include.url }}\">Text</a>\n")]),
        &["&lt;a"],
    );
}

#[test]
fn times_unset_limits_and_dollars_in_indented_code_are_as_in_jekyll() {
    let note = "---\nstart: 2024-05-01 09:30:00\nxs: [a, b]\n---\n\
        At {{ page.start | date: \"%H:%M\" }}: {% for x in page.xs limit: page.max %}{{ x }}{% endfor %}\n\n    \
        cc $$f -o $$f.x\n";
    let site = crate::support::Site::course(&[CONFIG, ("a.md", note)]);
    assert_holds(&site.build_cleanly().main("courses/c/a/"), &["At 09:30: ab", "cc $$f -o $$f.x"]);
}

#[test]
fn dollars_in_html_for_code_are_no_formula() {
    let note = "---\n---\n<pre>\necho $$ and $$\n\nkill $$ $$\n</pre>\n\n\
        Run <code>cc $$f -o $$f.x</code>, in `<pre>` or not, $$n$$ times.\n";
    assert_holds(
        &lesson(&[CONFIG, ("a.md", note)]),
        &["echo $$ and $$", "kill $$ $$", "cc $$f -o $$f.x", "or not, <math>"],
    );
}
