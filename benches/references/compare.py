#!/usr/bin/env python3
"""Compares Coursebook's references with pandoc's, field by field. See docs/measurements.md.

    benches/references/compare.py COURSEBOOK STYLE.csl FILE.bib... [--show VARIABLE]

A field differs when one program's reference shows all its words and the other's does not.
"""

import argparse
import collections
import html
import json
import pathlib
import re
import shutil
import subprocess
import tempfile
import unicodedata

NOT_PRINTED = {"id", "type", "abstract", "keyword", "annote", "language", "custom", "title-short"}


def words(text):
    letters = unicodedata.normalize("NFKD", text.casefold())
    return set(re.findall(r"[^\W\d_]+|\d+", "".join(c for c in letters if not unicodedata.combining(c))))


def text_of(markup):
    return " ".join(html.unescape(re.sub(r"<annotation.*?</annotation>|<[^>]*>", "", markup, flags=re.S)).split())


def value_words(value):
    """Of people, the family names. Of a date, the year."""
    if isinstance(value, list):
        return words(" ".join(name.get("family") or name.get("literal", "") for name in value))
    if isinstance(value, dict):
        return words(" ".join(str(date[0]) for date in value.get("date-parts", []) if date))
    return words(text_of(str(value)))


def of_coursebook(program, style, bibliography):
    """For each key, its CSL item and its reference."""
    with tempfile.TemporaryDirectory() as folder:
        site = pathlib.Path(folder)
        shutil.copy(style, site / "style.csl")
        shutil.copy(bibliography, site / "all.bib")
        (site / "site.yaml").write_text("citation_style: style.csl\nbibliography: all.bib\n")
        subprocess.run([program, "build", site], check=True, capture_output=True)
        found = {}
        for item in json.loads((site / "public/records.json").read_text()):
            page = (site / "public" / item["custom"]["page"] / "index.html").read_text()
            found[item["id"]] = item, text_of(re.search(r'<p class="prose[^>]*>(.*?)</p>', page, re.S)[1])
        return found


def of_pandoc(style, bibliography):
    def pandoc(*arguments, text=None):
        return subprocess.run(["pandoc", *arguments], input=text, check=True, capture_output=True, text=True).stdout

    items = json.loads(pandoc("--from=biblatex", "--to=csljson", bibliography))
    cite_all = '---\nnocite: "@*"\n---\n'
    page = pandoc("--citeproc", "--wrap=none", f"--csl={style}", f"--bibliography={bibliography}", text=cite_all)
    listed = re.findall(r'<div id="ref-(.*?)" class="csl-entry"[^>]*>\n(.*?)\n</div>', page, re.S)
    references = {html.unescape(key): re.sub(r"^\[\d+\] ", "", text_of(markup)) for key, markup in listed}
    return {item["id"]: (item, references[item["id"]]) for item in items if item["id"] in references}


def shown_only_by(one, other):
    (item, reference), (_, other_reference) = one, other
    for variable, value in item.items():
        if variable not in NOT_PRINTED:
            wanted = value_words(value)
            if wanted and wanted <= words(reference) and not wanted <= words(other_reference):
                yield variable


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("coursebook")
    parser.add_argument("style")
    parser.add_argument("bibliographies", nargs="+")
    parser.add_argument("--show", action="append", default=[], help="print the references that differ in this variable")
    arguments = parser.parse_args()

    compared = agreeing = 0
    differences = collections.defaultdict(collections.Counter)
    for bibliography in arguments.bibliographies:
        ours = of_coursebook(arguments.coursebook, arguments.style, bibliography)
        try:
            theirs = of_pandoc(arguments.style, bibliography)
        except subprocess.CalledProcessError:
            print(f"pandoc cannot read {bibliography} ({len(ours)} records)")
            continue
        for key in sorted(ours.keys() & theirs.keys()):
            found = [("pandoc", variable) for variable in shown_only_by(theirs[key], ours[key])]
            found += [("coursebook", variable) for variable in shown_only_by(ours[key], theirs[key])]
            compared += 1
            agreeing += not found
            for program, variable in found:
                differences[variable][program] += 1
                if variable in arguments.show:
                    print(f"{variable} only in {program}: {key}\n  C {ours[key][1]}\n  P {theirs[key][1]}")

    print(f"{agreeing} of {compared} references show the same fields\n\n{'shown only by':20} pandoc coursebook")
    for variable, counts in sorted(differences.items()):
        print(f"{variable:20} {counts['pandoc']:6} {counts['coursebook']:10}")


if __name__ == "__main__":
    main()
