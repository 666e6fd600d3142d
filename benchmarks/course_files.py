"""A lecture, its class's hand-ins and a table of data, at any size."""

import json
import zipfile
from itertools import cycle, islice
from pathlib import Path

import numpy as np
from PIL import Image

from lsqlab.viz.lessons import NAMES
from tests.lecture_files import load

WORDS = r"""
title = "Slide NUMBER"
notes = "Allow **NUMBER** seconds."
text = '''
Ridge chooses $$\hat\vx = \arg\min_{\vx} \norm{A\vx - b}^2 + NUMBER\,\lambda \norm{\vx}^2,$$
where $A = \begin{bmatrix} 1 & NUMBER \\ 2 & 3 \end{bmatrix}$.
'''"""
PICTURE = 'title = "Slide NUMBER"\ntext = "![A picture](NUMBER.png)"'
FIGURE = 'lesson = "LESSON"\ncaption = "This is slide NUMBER."'
READOUT = """
lesson = "line"
preset = "three-points"
vary = { lam = [1, 2, 5, 10, 2NUMBER] }
hide = ["ridge"]
text = "Question NUMBER. With λ = {lam}, what is the slope?"
answer = { readout = "slope", within = 0.005 }"""
FORMULA = """
vary = { lam = [1, 2, 5], top = [3, 4, 5, 6] }
text = "The singular values are {top} and NUMBER. What is df at λ = {lam}?"
answer = { value = "top^2/(top^2 + lam) + NUMBER^2/(NUMBER^2 + lam)", within = 0.01 }"""
KINDS = [FIGURE, WORDS, PICTURE, READOUT, FORMULA]


def lecture(folder: Path, slides: int) -> Path:
    """Equally many slides of each kind. The figures go through the lessons."""
    folder.mkdir()
    rng, lessons = np.random.default_rng(slides), cycle(NAMES)
    parts = ["format = 1", 'title = "Week"', r"macros = { vx = '\mathbf{x}', norm = '\left\| #1 \right\|' }"]
    for number, kind in enumerate(islice(cycle(KINDS), slides), 1):
        if kind == PICTURE:
            picture = Image.fromarray(rng.integers(0, 256, (30, 40, 3), np.uint8))
            picture.resize((640, 480), Image.Resampling.BILINEAR).save(folder / f"{number}.png")
        lesson = next(lessons) if kind == FIGURE else ""
        parts += ["[[steps]]", kind.replace("NUMBER", str(number)).replace("LESSON", lesson)]
    (folder / "week.toml").write_text("\n".join(parts), encoding="utf-8")
    return folder / "week.toml"


def submissions(sheet: Path, students: int) -> tuple[Path, Path]:
    """Moodle's zip and grading worksheet. Everyone has tried each question twice."""
    questions, rng = load(sheet).fingerprints, np.random.default_rng(students)
    archive, worksheet = sheet.with_name(f"{students}.zip"), sheet.with_name(f"{students}.csv")
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as files:
        for number in range(students):
            attempts = [
                {"question": question, "id": "", "drawn": "", "at": at, "given": [round(rng.random(), 2)]}
                for at, question in enumerate(2 * list(questions))
            ]
            about = {"kind": "lsqlab hand-in", "format": 2, "student": f"s{number}", "questions": questions}
            path = f"Student {number}_{number}_assignsubmission_file/work.json"
            files.writestr(path, json.dumps(about | {"attempts": attempts}))
    rows = "".join(f"Participant {number},Student {number},,100.00,Yes\n" for number in range(students))
    worksheet.write_text(
        f"Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n{rows}", encoding="utf-8"
    )
    return archive, worksheet


def table(folder: Path, rows: int, columns: int) -> Path:
    """Correlated inputs, of which a third matter, and then y."""
    rng = np.random.default_rng(rows)
    x = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 1))
    y = x[:, ::3].sum(axis=1) + rng.normal(size=rows)
    path, names = folder / f"{rows}x{columns}.csv", [*(f"c{k}" for k in range(columns)), "y"]
    np.savetxt(path, np.column_stack([x, y]), "%.4f", ",", header=",".join(names), comments="")
    return path
