#!/usr/bin/env python3
"""Edit one lesson of a site in several ways, and count the published files that each edit changes.

    benches/search/deploys.py COURSEBOOK SITE LESSON OTHER

LESSON and OTHER are Markdown files. OTHER gives the new text, so take it from another site. A new lesson
changes nothing in a course that publishes only what its outline lists. SITE is left as it is.
"""
import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def published(coursebook, site):
    """Each file's digest and size."""
    subprocess.run([coursebook, "build", site], check=True, capture_output=True)
    output = site / "public"
    files = {}
    for path in output.rglob("*"):
        if path.is_file():
            data = path.read_bytes()
            files[str(path.relative_to(output))] = hashlib.md5(data).digest(), len(data)
    return files


def report(name, before, after):
    changed = [path for path in before.keys() | after.keys() if before.get(path) != after.get(path)]
    in_index = sum(path.startswith("search/") for path in changed)
    written = sum(after[path][1] for path in changed if path in after)
    share = len(changed) / len(after)
    print(f"{name}: {len(changed)} of {len(after)} ({share:.2%}), {in_index} in the index, {written / 1e6:.1f} MB")


def main(coursebook, site, lesson, other):
    text, new_text = lesson.read_text(), other.read_text()
    paragraphs = [it for it in new_text.split("\n\n") if it[:1].isalpha()]
    new_words = re.findall(r"[A-Za-z]+", " ".join(paragraphs))
    middle = text.index("\n## ", len(text) // 3)
    edits = {
        "a new word": "Zebrafish",
        "a paragraph of 50 words": " ".join(new_words[:50]),
        "a section of 300 words": "## A new section\n\n" + " ".join(new_words[:300]),
    }
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(site, Path(scratch, "site"), symlinks=True)
        lesson = copy / lesson.relative_to(site)
        before = published(coursebook, copy)
        for name, addition in edits.items():
            lesson.write_text(f"{text[:middle]}\n{addition}\n{text[middle:]}")
            report(name, before, published(coursebook, copy))
        lesson.write_text(text)
        lesson.with_name("a-new-lesson.md").write_text(new_text)
        report("a new lesson", before, published(coursebook, copy))


if __name__ == "__main__":
    main(*(Path(argument).absolute() for argument in sys.argv[1:]))
