#!/usr/bin/env python3
"""Reads every PDF below a folder with Coursebook and with pdftotext, and compares their words and CPU time."""

import argparse
import json
import re
import resource
import statistics
import subprocess
import unicodedata
from collections import Counter
from pathlib import Path


def run(command):
    """What a command prints, and the CPU seconds that it takes, its start included."""

    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    output = subprocess.run(command, capture_output=True, check=False).stdout
    return output, used() - before


def words(text):
    """Runs of two or more letters, digits and underscores, in lower case. A bare number is no word."""
    return {word for word in re.findall(r"\w{2,}", unicodedata.normalize("NFKC", text).lower()) if not word.isdigit()}


def pages_of_pdftotext(output):
    """The words of each page, less the lines that a third of the pages share but for their numbers."""
    pages = [page.splitlines() for page in output.decode(errors="replace").split("\f")[:-1]]

    def letters(line):
        return "".join(filter(str.isalpha, line))

    counts = Counter(form for lines in pages for form in set(map(letters, lines)))
    running = {form for form, count in counts.items() if count >= max(3, len(pages) / 3)}
    return [words(" ".join(line for line in lines if letters(line) not in running)) for lines in pages]


def pages_of_coursebook(output):
    """For each page's number, the words of the slide that it is a step of."""
    deck = json.loads(output or "{}").get("Ok", {"slides": []})
    pages = {}
    for slide in deck["slides"]:
        found = words(" ".join([slide["title"] or ""] + [block["text"] for block in slide["blocks"]]))
        pages.update(dict.fromkeys(range(slide["numbers"]["start"], slide["numbers"]["end"] + 1), found))
    return pages


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--coursebook", default="target/release/coursebook")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    files = sorted(arguments.folder.rglob("*.pdf"))
    commands = {
        "pdftotext": lambda file: ["pdftotext", file, "-"],
        "Coursebook": lambda file: [arguments.coursebook, "read-deck", file],

    }

    totals = Counter()
    for file in files:
        output = run(commands["pdftotext"](file))[0]
        theirs, ours = pages_of_pdftotext(output), pages_of_coursebook(run(commands["Coursebook"](file))[0])
        distinct = words(output.decode(errors="replace"))
        counts = Counter(
            pages=len(theirs),
            distinct=len(distinct),
            in_deck=len(distinct & set().union(*ours.values())),
            wanted=sum(map(len, theirs)),
            on_slide=sum(len(page & ours.get(number, set())) for number, page in enumerate(theirs, 1)),
        )
        totals.update(counts)
        print(f"{counts['on_slide']:6} of {counts['wanted']:6} words  {file.relative_to(arguments.folder)}")
    print(f"\n{len(files)} decks, {totals['pages']} pages")
    print(f"Words of each page found on its slide: {totals['on_slide'] / totals['wanted']:.2%} of {totals['wanted']}")
    print(f"Distinct words of each deck found in it: {totals['in_deck'] / totals['distinct']:.2%} of {totals['distinct']}")

    # The programs take turns, so that a busy machine slows all alike.
    seconds = {name: [] for name in commands}
    for _ in range(arguments.runs):
        for name, command in commands.items():
            seconds[name].append(sum(run(command(file))[1] for file in files))
    for name, times in seconds.items():
        median = statistics.median(times)
        print(f"{name}: {median:.2f} CPU seconds, {median / statistics.median(seconds['pdftotext']):.2f} of pdftotext's")


if __name__ == "__main__":
    main()
