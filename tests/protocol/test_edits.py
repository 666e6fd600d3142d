"""The figure, the report and both kinds of copied Python come from one table, with its edits listed."""

import contextlib
import html
import io
import json
import re
from base64 import b64encode
from pathlib import Path

import numpy as np
import pytest

from lsqlab.viz.protocol.host import Host

FILES = Path(__file__).parents[1] / "data" / "files"


class Page:
    """Asks as the page does, through JSON."""

    def __init__(self, text, name="mine.csv", **options):
        self.host, self.upload = Host(), {"name": name, "content": b64encode(text.encode()).decode()}
        self.change(**options)

    def ask(self, op, **request):
        reply = json.loads(self.host.answer_text(json.dumps({"op": op, **request})))
        assert "error" not in reply
        return reply

    def change(self, **options):
        self.upload |= options
        self.data = {"key": self.ask("read", **self.upload)["key"], "roles": {}}

    def report(self):
        """Its text, and the intercept and slope that its Python prints."""
        text = html.unescape(self.ask("report", data=self.data, fit={})["article"])
        return text, [*map(float, printed(re.search("<pre>(.*)</pre>", text, re.DOTALL)[1])[0].split())]


def printed(script):
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(script, {})
    return output.getvalue().splitlines()


@pytest.mark.parametrize("form", ["{}", "2024-03-0{}"])
def test_moved_removed_added_and_typed_points_reach_the_report_and_the_python(form):
    rows = "".join(f"{form.format(t)},{y}\n" for t, y in ((1, 2), (2, 4), (3, 7), (4, 8)))
    page = Page(f"t,y\n{rows}", edits=[[4, 1, "6.5"]])
    points = (
        [[], [1.5, 3], [2, 6.5], [3, 8], [6, 11]]
        if "-" in form
        else [[], [2.5, 3], [3, 6.5], [4, 8], [7, 11]]
    )
    slope = pytest.approx(np.polyfit(*np.transpose(points[1:]), 1)[0])
    state = {"lesson": "line", "preset": "data", "values": {"lam": 0, "points": points}, "data": page.data}
    script = page.ask("python", **state)["text"]
    assert float(dict(line.split(" ", 1) for line in printed(script))["slope"]) == slope

    other = {"lesson": "calibration", "preset": "data", "values": {"lam": 0}}
    other_script = page.ask("python", **other, data=page.data | {"points": points})["text"]
    assert float(printed(other_script)[0].split()[1]) == slope

    changes = page.ask("points", data=page.data, points=points)["changes"]
    page.change(edits=page.upload["edits"] + changes["edits"], skip=changes["skip"])
    report, (_, reported) = page.report()
    assert reported == slope
    for text in (script, other_script, report):
        assert "Line 4, column 'y': changed from '7' to '6.5'" in text
        assert "Line 3, column 'y': moved from 4 to 3" in text and "Line 6, column 'y': set to 11" in text
        assert re.search("(Removed|Left out) line 2", text)


@pytest.mark.parametrize("rows", [70, 1500])
def test_the_python_for_pasted_cells_needs_no_file(rows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    t, y = np.random.default_rng(rows).normal(size=(2, rows))
    page = Page("t\ty\n" + "".join(f"{a}\t{b}\n" for a, b in zip(t, y, strict=True)), name="")
    slope, intercept = np.polyfit(t, y, 1)
    assert page.report()[1] == pytest.approx([intercept, slope])
    script = page.ask("python", lesson="line", preset="data", values={"lam": 0}, data=page.data)["text"]
    assert float(dict(line.split(" ", 1) for line in printed(script))["slope"]) == pytest.approx(slope)


def test_the_python_for_a_long_file_repeats_its_edits_and_answers(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.csv").write_text(text := "t,y\n" + "".join(f"{i},{i % 5}\n" for i in range(1500)))
    page = Page(text, edits=[[2, 1, "900"]], skip=[3], by_column={"1": {"missing": ["0"]}})
    kept = [(0, 900), *((i, i % 5) for i in range(2, 1500) if i % 5)]
    assert page.report()[1] == pytest.approx(np.polyfit(*np.transpose(kept), 1)[::-1])


@pytest.mark.parametrize("file", ["short-units-row.csv", "units-row.csv"])
def test_units_stay_with_their_columns_when_one_is_added(file):
    page = Page((FILES / file).read_text(encoding="utf-8"))
    before = page.ask("grid", data=page.data)
    page.change(edits=[[1, len(before["columns"]), "more"]])
    after = page.ask("grid", data=page.data)
    assert after["columns"][-1]["name"] == "more" and after["plot"] == before["plot"]
