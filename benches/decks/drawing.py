#!/usr/bin/env python3
"""What a slide's picture costs a cold build, beside `pdftoppm -jpeg` at the same size, for every PDF below a folder."""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from compare import run


def build(coursebook: str, site: Path, has_pictures: bool) -> float:
    shutil.rmtree(site / "public", ignore_errors=True)
    (site / "site.yaml").write_text(f"slide_pictures: {str(has_pictures).lower()}\n")
    return run([coursebook, "build", site])[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--coursebook", default="target/release/coursebook")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    files = sorted(arguments.folder.rglob("*.pdf"))
    with tempfile.TemporaryDirectory() as scratch:
        site, theirs = Path(scratch, "site"), Path(scratch, "pdftoppm")
        (site / "content/courses/c").mkdir(parents=True)
        theirs.mkdir()
        for number, file in enumerate(files):
            shutil.copy(file, site / f"content/courses/c/{number}.pdf")

        # The programs take turns, so that a busy machine slows both alike.
        text, whole, again, poppler = [], [], [], []
        for _ in range(arguments.runs):
            text.append(build(arguments.coursebook, site, has_pictures=False))
            whole.append(build(arguments.coursebook, site, has_pictures=True))
            again.append(run([arguments.coursebook, "build", site])[1])
            commands = [["pdftoppm", "-jpeg", "-scale-to", "1024", file, theirs / str(n)] for n, file in enumerate(files)]
            poppler.append(sum(run(command)[1] for command in commands))

        text, whole, again, poppler = map(statistics.median, [text, whole, again, poppler])
        print(f"{len(files)} decks. CPU seconds of a build: {whole:.2f} cold, {text:.2f} without pictures, {again:.2f} again")
        for name, folder, seconds in [("Coursebook", site / "public", whole - text), ("pdftoppm", theirs, poppler)]:
            sizes = [picture.stat().st_size for picture in folder.rglob("*.jpg")]
            each = f"{seconds / len(sizes) * 1000:.1f} ms and {statistics.mean(sizes) / 1000:.0f} KB each"
            print(f"{name}: {len(sizes)} pictures in {seconds:.2f} CPU seconds, {each}")


if __name__ == "__main__":
    main()
