#!/usr/bin/env python3
"""Time each command on a site for each feature, as the site grows tenfold.

    features.py target/release/coursebook [FEATURE...]

A command's figures are CPU seconds, its children's included, and the peak of its largest process. The two waits for
`serve` are wall seconds, and its CPU time covers its start and three edits. `deploy` pushes to an empty local repository.
"""
import io
import os
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from textwrap import indent
from urllib.parse import urljoin

from make_archive import Writer, bibtex
from preview import wait_for
from shapes import COURSE, Files

Site = tuple[Files, str, str]  # The files, the one that holds MARK and is edited, and the page that shows it; all from the course.
CONTENT = "../.."
MARK = "revision0"
SIZES = {"usual": (1, 1), "10 times the files": (10, 1), "10 times as long": (1, 10)}
# A small parent starts each command, since a child inherits its peak.
MEASURE = ("import os,sys;p=os.spawnvp(os.P_NOWAIT,sys.argv[1],sys.argv[1:]);print(p,flush=True);"
           "_,s,u=os.wait4(p,0);print(s,u.ru_utime+u.ru_stime,u.ru_maxrss)")
GIT = {"GIT_CONFIG_GLOBAL": os.devnull} | {
    f"GIT_{role}_{key}": "bench@example.org" for role in ["AUTHOR", "COMMITTER"] for key in ["NAME", "EMAIL"]}


def sphinx(w: Writer, many: int, long: int) -> Site:
    """Sphinx: 40 notes of 6 sections"""
    def section(n: int, s: int) -> str:
        other = w.rng.randrange(40 * many)
        return (f".. _s{n}-{s}:\n\n{w.words(3)}\n{'-' * 60}\n\n{w.paragraph()} See :ref:`s{other}-{s}` and :doc:`n{other}`.\n\n"
                f".. note::\n\n   |gpu| {w.words(20)} :math:`n^{{{s}}}`\n\n.. literalinclude:: k{n}.cu\n   :lines: 2-14\n\n"
                f".. tabs::\n\n   .. tab:: CUDA\n\n      .. code-block:: cuda\n\n{indent(w.listing(), ' ' * 9)}\n\n"
                f".. list-table::\n\n   * - {w.words(2)}\n     - {w.words(4)}\n\n")
    files: Files = {"conf.py": "project = 'Sphinx'\nrst_epilog = '.. |gpu| replace:: GPU'\n",
                    "index.rst": "Sphinx\n======\n\n.. toctree::\n\n" + "".join(f"   n{n}\n" for n in range(40 * many))}
    for n in range(40 * many):
        files[f"n{n}.rst"] = f"Lesson {n}\n{'=' * 20}\n\n{MARK}\n\n" + "".join(section(n, s) for s in range(6 * long))
        files[f"k{n}.cu"] = w.listing()
    return files, "n0.rst", "n0/"


def liquid(w: Writer, many: int, long: int) -> Site:
    """Jekyll: 20 notes of 6 sections, with a loop over all notes in each"""
    def section(s: int) -> str:
        return (f"## {w.words(3)} {s}\n\n{w.paragraph()} {{{{ site.cluster | upcase }}}}\n\n"
                f'{{% include box.md text="{w.words(20)}" %}}\n\n{{% highlight cuda %}}\n{w.listing()}\n{{% endhighlight %}}\n\n'
                "{% for q in site.data.queues %}{% if q.gpus > 1 %}- {{ q.name }}: {{ q.gpus }}\n{% endif %}{% endfor %}\n")
    files: Files = {"_config.yml": "title: Jekyll\ncluster: tiny\ncollections: {episodes: {output: true}}\n",
                    "_data/queues.yml": "".join(f"- {{name: {w.coin()}, gpus: {n % 4}}}\n" for n in range(12)),
                    "_includes/box.md": "> {{ include.text | capitalize }}\n{: .callout}\n",
                    "_includes/near.md": "{% for e in site.episodes %}{% assign gap = e.number | minus: page.number | abs %}"
                                         "{% if gap == 1 %}- [{{ e.title }}]({{ e.url | relative_url }})\n{% endif %}{% endfor %}"}
    for n in range(20 * many):
        sections = "".join(map(section, range(6 * long)))
        files[f"_episodes/n{n}.md"] = f"---\ntitle: Lesson {n}\nnumber: {n}\n---\n{MARK}\n\n{sections}\n{{% include near.md %}}\n"
    return files, "_episodes/n0.md", "_episodes/n0/"


def pdf(slides: list[list[str]]) -> bytes:
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(slides)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(slides)}/Kids[{kids}]>>",
               "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for n, (title, *lines) in enumerate(slides):
        text = f"BT /F 30 Tf 40 350 Td ({title}) Tj /F 16 Tf {''.join(f'0 -36 Td ({line}) Tj ' for line in lines)}ET"
        objects += [f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 720 405]/Resources<</Font<</F 3 0 R>>>>/Contents {5 + 2 * n} 0 R>>",
                    f"<</Length {len(text)}>>\nstream\n{text}\nendstream"]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for n, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{n} 0 obj\n{content}\nendobj\n"
    return f"{body}{table}trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n".encode()


def pptx(slides: list[list[str]]) -> bytes:
    def shape(kind: str, lines: list[str]) -> str:
        text = "".join(f"<a:p><a:r><a:t>{line}</a:t></a:r></a:p>" for line in lines)
        return f'<p:sp><p:nvSpPr><p:nvPr><p:ph type="{kind}"/></p:nvPr></p:nvSpPr><p:txBody>{text}</p:txBody></p:sp>'
    def links(kind: str, targets: list[str]) -> str:
        rows = (f'<Relationship Id="r{n}" Type="{relations}/{kind}" Target="{to}"/>' for n, to in enumerate(targets))
        return f'<Relationships xmlns="{schemas}/package/2006/relationships">{"".join(rows)}</Relationships>'
    schemas = "http://schemas.openxmlformats.org"
    relations = f"{schemas}/officeDocument/2006/relationships"
    spaces = f'xmlns:p="{schemas}/presentationml/2006/main" xmlns:a="{schemas}/drawingml/2006/main" xmlns:r="{relations}"'
    ids = "".join(f'<p:sldId id="{256 + n}" r:id="r{n}"/>' for n in range(len(slides)))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("_rels/.rels", links("officeDocument", ["ppt/presentation.xml"]))
        parts.writestr("ppt/presentation.xml", f"<p:presentation {spaces}><p:sldIdLst>{ids}</p:sldIdLst></p:presentation>")
        parts.writestr("ppt/_rels/presentation.xml.rels", links("slide", [f"slides/slide{n}.xml" for n in range(len(slides))]))
        for n, (title, *lines) in enumerate(slides):
            shapes = shape("title", [title]) + shape("body", lines)
            parts.writestr(f"ppt/slides/slide{n}.xml", f"<p:sld {spaces}><p:cSld><p:spTree>{shapes}</p:spTree></p:cSld></p:sld>")
    return data.getvalue()


def slides(w: Writer, count: int) -> list[list[str]]:
    return [[w.words(3), MARK]] + [[w.words(3), *(w.words(8) for _ in range(6)), "cudaFree(p);"] for _ in range(count - 1)]


def decks(w: Writer, many: int, long: int) -> Site:
    """Decks: 10 PDFs and 10 PowerPoint files of 40 slides, without pictures"""
    files: Files = {f"{n}-{form.__name__}.{form.__name__}": form(slides(w, 40 * long)) for n in range(10 * many) for form in [pdf, pptx]}
    return files | {"../c.yaml": "slide_pictures: false\n"}, "0-pdf.pdf", "0-pdf.pdf.html"


def pictures(w: Writer, many: int, long: int) -> Site:
    """Slide pictures: 4 PDFs of 20 slides"""
    return {f"{n}-talk.pdf": pdf(slides(w, 20 * long)) for n in range(4 * many)}, "0-talk.pdf", "0-talk.pdf.html"


def bundle(w: Writer, many: int, long: int) -> Site:
    """Bundle: 100 CUDA files, and 2 MB of data in 20 files"""
    files: Files = {"README.md": "---\ninclude: '*.dat'\n---\n# Exercises\n"}
    files |= {f"hw{n // 5}/k{n}.cu": "\n".join([f"// {MARK}", *(w.listing() for _ in range(3 * long))]) for n in range(100 * many)}
    files |= {f"hw{n}/input.dat": w.rng.randbytes(100_000 * long) for n in range(20 * many)}
    return files, "hw0/k0.cu", "hw0/k0.cu.html"


def transcripts(w: Writer, many: int, long: int) -> Site:
    """Transcripts: 20 lessons, each with an hour of captions"""
    def clock(seconds: int) -> str:
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.000"
    files: Files = {}
    for n in range(20 * many):
        cues = (f"{clock(at)} --> {clock(at + 4)}\n{w.words(10) if at else MARK}.\n" for at in range(0, 3600 * long, 4))
        files |= {f"{n}-talk.md": f"# Talk {n}\n\n{w.paragraph()}\n", f"{n}-talk.en.vtt": "\n".join(["WEBVTT\n", *cues])}
    return files, "0-talk.en.vtt", "0-talk.en.vtt.html"


def lessons(w: Writer, count: int, long: int) -> Files:
    def lesson(n: int) -> str:
        text = "\n".join(w.lesson(["k"], "cuda") for _ in range(long))
        return f"---\nduration: 20 min\n---\n# Lesson {n}\n\n{MARK}, and [the first](0-lesson.md).\n\n{text}"
    return {f"{n}-lesson.md": lesson(n) for n in range(count)} | {"k.bib": "@book{k, author={Doe, Jo}, title={K}, year=2020}"}


def whole_course(w: Writer, many: int, long: int) -> Site:
    """A whole course on one page: 40 lessons"""
    return lessons(w, 40 * many, long), "0-lesson.md", "../../print/c/"


def paths(w: Writer, many: int, long: int) -> Site:
    """Learning paths: 20 of 10 steps, through 20 courses of 10 short lessons"""
    courses = ["c", *(f"c{n}" for n in range(1, 20 * many))]
    files: Files = {f"../{course}/{n}-lesson.md": f"---\nduration: 20 min\n---\n# {w.words(3)}\n\n{MARK} {w.paragraph()}\n"
                    for course in courses for n in range(10)}
    places = courses + [name.removeprefix("../") for name in files]
    for n in range(20 * many):
        files[f"{CONTENT}/paths/p{n}.md"] = f"---\nsteps: {w.rng.sample(places, 10 * long)}\n---\n# Path {n}\n\n{MARK}\n"
    return files, f"{CONTENT}/paths/p0.md", "../../paths/p0/"


def runs(w: Writer, count: int, years: int, people: list[str]) -> Files:
    """Each title is that of ten runs, which so make a course."""
    titles = [w.words(4).capitalize() for _ in range(count // 10)]
    records = ({"key": f"r{n}", "run": True, "title": titles[n // 10], "year": 2025 - n % years, "abstract": w.words(40),
                "people": w.rng.sample(people, 3), "topics": [w.words(1)]} for n in range(count))
    return {f"{CONTENT}/runs.bib": "".join(map(bibtex, records)), "0-lesson.md": "# Lesson\n"}


def names(w: Writer, count: int) -> list[str]:
    return sorted({f"{w.coin().capitalize()} {w.coin().capitalize()}" for _ in range(count)})


def years(w: Writer, many: int, long: int) -> Site:
    """Years: 10 with 30 runs each"""
    files = runs(w, 300 * many * long, 10 * many, names(w, 50 * many * long))
    return files | {f"{CONTENT}/years/2025.md": f"{MARK}\n"}, f"{CONTENT}/years/2025.md", "../../years/2025/"


def profiles(w: Writer, many: int, long: int) -> Site:
    """Profiles: 50 people, each in 12 runs"""
    people = names(w, 50 * many)
    slugs = [name.lower().replace(" ", "-") for name in people]
    files = runs(w, 200 * many * long, 10, people)
    files |= {f"{CONTENT}/people/{slug}.md": f"---\naffiliation: {w.words(3)}\n---\n{MARK} {w.paragraph()}\n" for slug in slugs}
    return files, f"{CONTENT}/people/{slugs[0]}.md", f"../../people/{slugs[0]}/"


def editions(w: Writer, many: int, long: int) -> Site:
    """Editions: 3 of a course of 20 lessons, 40 CUDA files and a deck; a fifth changes each year"""
    course = lessons(w, 20, long) | {f"hw/k{n}.cu": "\n".join(w.listing() for _ in range(3 * long)) for n in range(40)}
    files: Files = {"k.bib": course.pop("k.bib"), "../c.yaml": "slide_pictures: false\n"}
    deck = pdf(slides(w, 40 * long))
    for age in range(3 * many):
        folder = f"../c@{2025 - age}/" if age else ""
        files |= {folder + name: data for name, data in (course | {"talk.pdf": deck}).items()}
        course |= {name: f"{course[name]}\n// {w.words(9)}\n" for name in w.rng.sample(sorted(course), len(course) // 5)}
    return files, "0-lesson.md", "0-lesson/"


FEATURES: list[Callable[[Writer, int, int], Site]] = [
    sphinx, liquid, decks, pictures, transcripts, bundle, whole_course, paths, years, profiles, editions]


@contextmanager
def measured(command: list[str], site: Path, figures: list[str]) -> Iterator[int]:
    """Starts the command and yields its process id. Once it has ended, adds its cost to `figures`."""
    with tempfile.TemporaryFile("w+") as errors, subprocess.Popen(
            [sys.executable, "-S", "-c", MEASURE, *command], cwd=site, env=os.environ | GIT,
            stdout=subprocess.PIPE, stderr=errors, text=True) as parent:
        assert parent.stdout
        yield int(parent.stdout.readline())
        status, seconds, peak_kb = parent.stdout.readlines()[-1].split()
        if int(status) not in (0, signal.SIGTERM):
            errors.seek(0)
            sys.exit(errors.read()[-800:])
    figures.append(f"{float(seconds):.2f} s, {int(peak_kb) // 1024} MB")


def serve(program: str, site: Path, edited: str, page: str, figures: list[str]) -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url, file = urljoin(f"http://127.0.0.1:{port}/courses/c/", page), site / COURSE / edited
    original, waits, start = file.read_bytes(), [], time.perf_counter()
    with measured([program, "serve", "--port", str(port)], site, figures) as server:
        try:
            wait_for(url, MARK)
            first = time.perf_counter() - start
            for mark in ["revision1", "revision2", "revision3"]:  # As long as MARK, so a PDF's offsets stay true.
                time.sleep(0.3)
                start = time.perf_counter()
                file.write_bytes(original.replace(MARK.encode(), mark.encode()))
                wait_for(url, mark)
                waits.append(time.perf_counter() - start)
        finally:
            os.kill(server, signal.SIGTERM)
    figures += [f"{first:.2f} s", f"{statistics.median(waits):.2f} s"]


def row(program: str, files: Files, edited: str, page: str) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        site, remote = Path(folder, "site"), f"{folder}/remote.git"
        for name, data in files.items():
            (site / COURSE / name).parent.mkdir(parents=True, exist_ok=True)
            (site / COURSE / name).write_bytes(data.encode() if isinstance(data, str) else data)
        for arguments in [["init", "-q", "--bare", remote], ["init", "-q"], ["remote", "add", "origin", remote]]:
            subprocess.run(["git", *arguments], cwd=site, env=os.environ | GIT, check=True)
        figures = [f"{sum(map(len, files.values())) / 1e6:.1f} MB"]
        for arguments in [["build", "--strict"], ["build", "--offline", "--output", f"{folder}/offline"], ["check"], ["deploy"]]:
            with measured([program, *arguments], site, figures):
                pass
        serve(program, site, edited, page, figures)
        return figures


if __name__ == "__main__":
    program, chosen = os.path.abspath(sys.argv[1]), sys.argv[2:]
    print("| Course | Input | `build` | `build --offline` | `check` | `deploy` | `serve` | First page | An edit |")
    print("|---" + "|--:" * 8 + "|")
    for feature in (feature for feature in FEATURES if not chosen or feature.__name__ in chosen):
        for size, scale in SIZES.items():
            title = str(feature.__doc__) if size == "usual" else size
            print("|", " | ".join([title, *row(program, *feature(Writer(1, None), *scale))]), "|", flush=True)
