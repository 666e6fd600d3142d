"""Builds the whole course for a static host, with the example lectures and homework: `make site`."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlsplit

from lsqlab.core.errors import InputError
from lsqlab.viz.commands.content import warn
from lsqlab.viz.export.writer import INDEX, Export
from lsqlab.viz.files import write
from lsqlab.viz.lectures.lecture import LectureFile, PlayedLecture, goals_that_need_live, read_lecture
from lsqlab.viz.lessons import NAMES
from lsqlab.viz.lessons.kit.guide import contents
from lsqlab.viz.lessons.kit.script import script
from lsqlab.viz.wording.choose import choose
from lsqlab.viz.wording.overlay import Wording
from tools.reference import prose

ROOT = Path(__file__).parents[1]
PREVIEW = ROOT / "docs/images/preview.png"
DESCRIPTION = "Interactive lessons on ridge regression and total least squares, with lectures and homework."
PICTURE = "A line that flattens, a valley that becomes a bowl, filter factors, and orthogonal residuals"
LECTURES = "lectures"
"""The site's folder for them, so that one may have a lesson's name."""


def base_address(url: str) -> str:
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.netloc or parts.query or parts.fragment):
        raise InputError(f"The site's address must be like https://example.org/course/, not {url!r}.")
    return url and url.rstrip("/") + "/"


def preview(base: str, path: str, title: str, description: str) -> dict[str, str]:
    """A page's meta tags. Open Graph takes only whole addresses, so there is no picture without `base`."""
    tags = {"description": description, "og:title": title, "og:description": description}
    tags |= {"og:type": "website", "og:site_name": "lsqlab"}
    if base:
        tags |= {"og:url": base + path, "og:image": base + PREVIEW.name, "og:image:alt": PICTURE}
        tags |= {"twitter:card": "summary_large_image"}
    return tags


def read(path: Path) -> tuple[PlayedLecture, Wording]:
    """A lecture, in the notation, language and words that its file asks for."""
    file = LectureFile(path)
    wording = choose(*file.wording_keys(), warn)
    lecture = read_lecture(file, strict=True, wording=wording)
    for warning in lecture.warnings:
        warn(warning)
    return lecture, wording


def summary(lecture: PlayedLecture) -> tuple[str, str]:
    """Its heading on the contents page, and a sentence. It is homework if most steps are questions."""
    steps = lecture["steps"]
    questions = sum("answer" in step for step in steps)
    if 2 * questions > len(steps):
        return "Homework", f"Homework that marks itself, with {questions} question{'s' * (questions > 1)}."
    return "Lectures", f"A lecture in {len(steps)} slide{'s' * (len(steps) > 1)}, to present or to read."


def build(lessons: list[str], lectures: Sequence[Path], url: str, live: bool, **how: Any) -> dict[str, Any]:
    """Files by their path in the site. `how` has further arguments of `Export`."""
    base, files, links = base_address(url), {PREVIEW.name: PREVIEW.read_bytes()}, []
    # All are read first, so that a mistake in the last does not wait for the others' tables.
    for path, (lecture, wording) in [(path, read(path)) for path in lectures]:
        used = {step["state"]["lesson"] for step in lecture["steps"] if step["state"]}
        page = f"{LECTURES}/{path.stem}.html"
        group, text = summary(lecture)
        export = Export(
            [name for name in NAMES if name in used] or lessons[:1],
            lecture=lecture,
            wording=wording,
            live=bool(goals_that_need_live(lecture)),
            meta={INDEX: preview(base, quote(page), lecture["title"], text)},
            **how,
        )
        files[page] = export.single_file().encode()
        links.append({"group": group, "href": quote(page), "title": lecture["title"], "text": text})
    links.sort(key=lambda link: link["group"] == "Homework")
    meta = {INDEX: preview(base, "", f"{contents().title} · lsqlab", DESCRIPTION)}
    for name in lessons:
        words = script(name)
        lead = words.lead if live else words.plain_lead or words.lead
        meta[name] = preview(base, f"{name}.html", words.headline, prose(lead).replace("$", ""))
    return files | Export(lessons, live=live, meta=meta, links=links, **how).site()


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="make site", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--url", default="", help="the address at which the site will be published")
    parser.add_argument("--lessons", nargs="+", choices=NAMES, default=NAMES, metavar="LESSON")
    parser.add_argument("--lectures", nargs="*", type=Path, default=sorted(ROOT.glob("examples/*.toml")))
    parser.add_argument("--plain", action="store_true", help="leave out the engine of a live export")
    options = parser.parse_args(arguments)
    lessons = [name for name in NAMES if name in options.lessons]
    if len(lessons) < 2 and options.lectures:
        parser.error("Lectures are linked from the contents page, which needs at least two lessons.")
    if len({path.stem for path in options.lectures}) < len(options.lectures):
        parser.error("Each lecture's file needs a name of its own, since its page takes that name.")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or the workers would fight over the cores
    how = {"workers": min(os.cpu_count() or 1, 8), "say": lambda message: print(message, file=sys.stderr)}
    try:
        files = build(lessons, options.lectures, options.url, not options.plain, **how)
        (options.folder / LECTURES).mkdir(parents=True, exist_ok=True)
        write(files, options.folder)
    except (InputError, OSError) as error:
        raise SystemExit(str(error)) from None
    print(f"Wrote {options.folder} ({sum(map(len, files.values())) / 1e6:.1f} MB).")
    if not options.url:
        print("Links to it will have no preview picture, unless you set SITE_URL to the site's address.")


if __name__ == "__main__":
    main()
