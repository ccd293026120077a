#!/usr/bin/env python3
"""Time the preview, from saving a file to serving the change, for Coursebook and Hugo in turn.

    preview.py --coursebook target/release/coursebook --hugo "$(command -v hugo)"

With --site and --note, Coursebook is also timed on a copy of a site of your own, which must have no `base_url`.
"""
import argparse
import os
import re
import shutil
import socket
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path

from make_archive import make

ARGUMENTS = {"coursebook": ["serve"], "hugo": ["server", "--renderToMemory", "--bind", "127.0.0.1"]}
LESSON = "content/courses/course-0/05-lesson.md"
PATIENCE_SECONDS = 300

# The file, what makes its new text from the old one and a mark, and the page that shows the mark.
Edit = tuple[Path, Callable[[str, str], str], str]


def wait_for(url: str, text: str) -> None:
    deadline = time.perf_counter() + PATIENCE_SECONDS
    while time.perf_counter() < deadline:
        try:
            with urllib.request.urlopen(url) as response:
                if text in response.read().decode():
                    return
        except OSError:
            pass
        time.sleep(0.01)
    raise TimeoutError(f"{url} never showed {text!r}")


def note_edits(site: Path, note: str) -> dict[str, Edit]:
    page = str(Path(note).relative_to("content").with_suffix("")) + "/"
    return {"text": (site / note, appending("\nMARK\n"), page), "title": (site / note, retitled, page)}


def other_edits(site: Path) -> dict[str, Edit]:
    record = appending("@misc{MARK, title={MARK}, year=2010}\n")
    return {
        "bibliography": (site / "content/courses/course-0/records.bib", record, "years/2010/"),
        "template": (site / "themes/default/templates/404.html", appending("MARK\n"), "404.html"),
    }


def appending(addition: str) -> Callable[[str, str], str]:
    return lambda text, mark: text + addition.replace("MARK", mark)


def retitled(text: str, mark: str) -> str:
    return f"---\ntitle: {mark}\n---\n" + re.sub(r"(?s)\A---\n.*?\n---\n", "", text)


def measure(command: list[str], site: Path, base: str, edits: dict[str, Edit], runs: int) -> dict[str, float]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    root = f"http://127.0.0.1:{port}{base}"
    quiet = subprocess.DEVNULL
    server = subprocess.Popen([*command, "--port", str(port)], cwd=site, stdout=quiet, stderr=quiet)
    try:
        wait_for(root, "")
        medians = {}
        for kind, (file, change, page) in edits.items():
            file.parent.mkdir(parents=True, exist_ok=True)
            seconds = []
            for run in range(runs):
                time.sleep(2)  # An author's pause, in which either server finishes its work.
                mark = f"edit{kind}{run}x"
                text = change(file.read_text() if file.exists() else "", mark)
                start = time.perf_counter()
                file.write_text(text)
                wait_for(root + page, mark)
                seconds.append(time.perf_counter() - start)
            medians[kind] = round(statistics.median(seconds), 3)
        return medians
    finally:
        server.terminate()
        server.wait()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ARGUMENTS:
        parser.add_argument(f"--{name}", type=os.path.abspath, metavar="PROGRAM")
    parser.add_argument("--courses", type=int, default=100)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--site", type=Path)
    parser.add_argument("--note", help="a Markdown lesson in that site, such as content/courses/cuda/streams.md")
    args = parser.parse_args()
    commands = {name: [getattr(args, name), *rest] for name, rest in ARGUMENTS.items() if getattr(args, name)}
    with tempfile.TemporaryDirectory() as folder:
        for name, command in commands.items():
            site = Path(folder) / name
            make(site, name, args.courses, 1, None)
            edits = note_edits(site, LESSON) | (other_edits(site) if name == "coursebook" else {})
            print(f"{name:11}", measure(command, site, "/archive/", edits, args.runs))
        if args.site:
            site = shutil.copytree(args.site, Path(folder) / "own", symlinks=True)
            print(f"{args.site.name:11}", measure(commands["coursebook"], site, "/", note_edits(site, args.note), args.runs))
