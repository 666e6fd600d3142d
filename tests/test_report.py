"""The lab report, from `lsqlab fit` and from the page's host."""

import html
import os
import re
import subprocess
from base64 import b64encode
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.stats import linregress

from lsqlab.viz.cli import main
from lsqlab.viz.protocol.host import Host
from lsqlab.viz.protocol.source import Source, lesson_with
from lsqlab.viz.report.words import rounded
from tests.fit_command import fit
from tests.servers import BIN

SAMPLES = Path(__file__).parents[1] / "assets" / "samples"
SPRING, LOAD_CELL, PEARSON = (SAMPLES / f"{name}.csv" for name in ("spring", "load-cell", "pearson-york"))


def loaded(host, content, roles=None, **options):
    key = host.answer({"op": "read", "name": "mine.csv", "content": b64encode(content).decode(), **options})[
        "key"
    ]
    return {"key": key, "roles": roles or {}}


def test_a_line_has_scipys_errors():
    x, y = pd.read_csv(SPRING).to_numpy().T
    peer, ours = linregress(x, y), fit(SPRING)
    assert_allclose(
        [ours["errors"]["load (N)"], ours["intercept_error"], ours["r2"], ours["condition"]],
        [peer.stderr, peer.intercept_stderr, peer.rvalue**2, np.linalg.cond(np.c_[x**0, x])],
    )
    origin = fit(SPRING, "--no-intercept")
    assert (origin["intercept"], origin["coefficients"]["load (N)"]) == (0, pytest.approx(x @ y / (x @ x)))


def test_constant_errors_give_demings_slope():
    (sxx, sxy), (_, syy) = pd.read_csv(SPRING).cov().to_numpy()
    gap = syy - (2 / 0.5) ** 2 * sxx
    slope = (gap + np.hypot(gap, 2 * 4 * sxy)) / (2 * sxy)
    ours = fit(SPRING, "--method", "tls", "--sigma-x", "0.5", "--sigma-y", "2")
    assert ours["coefficients"]["load (N)"] == pytest.approx(slope)


@pytest.mark.parametrize(("standardize", "scaling"), [(False, "own units"), (True, "standardised")])
def test_the_page_and_the_command_pick_one_lam(standardize, scaling):
    ours = fit(LOAD_CELL, "--method", "ridge", *["--standardize"] * standardize)
    assert ours["scaling"] == scaling and "errors" not in ours and 2 < ours["dof"] < 3
    host = Host()
    request = {"op": "report", "fit": {"method": "ridge", "standardize": standardize}}
    article = host.answer(request | {"data": loaded(host, LOAD_CELL.read_bytes())})["article"]
    assert f'data-statistic="lam">{ours["lam"]:.6g}<' in article.replace("−", "-") and scaling in article
    if standardize:
        lesson = lesson_with(Source.of(LOAD_CELL), "calibration")
        assert lesson.lam == pytest.approx(ours["lam"], rel=1e-3)


def test_data_that_ask_for_no_penalty_get_least_squares(tmp_path, capsys):
    (path := tmp_path / "exact.csv").write_text("x,y\n1,3\n2,5\n4,9\n7,15\n")
    assert main(["fit", str(path), "--lam", "gcv"]) == 0
    assert "ask for no penalty" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("file", "options"),
    [
        (SPRING, ""),
        (SPRING, "--method tls --no-intercept"),
        (LOAD_CELL, "--lam loo --standardize"),
        (LOAD_CELL, "--method tls"),
        (PEARSON, "--weights sigma_y --lam 2 --no-intercept"),
        (PEARSON, "--method tls --sigma-x sigma_x --sigma-y 0.3 --rho 0.2"),
        ("long.csv", "--missing=-999 --lines 2-1400"),
    ],
)
def test_the_reports_python_repeats_the_fit(tmp_path, monkeypatch, capsys, file, options):
    monkeypatch.chdir(tmp_path)
    Path("long.csv").write_text("x,y\n1,-999\n" + "".join(f"{i},{i * i % 11}\n" for i in range(1500)))
    ours = fit(file, *options.split(), "--report", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    exec(html.unescape(re.search("<pre>(.*)</pre>", page, re.DOTALL)[1]))
    repeated = capsys.readouterr().out.splitlines()[0].split()
    assert_allclose(
        np.array(repeated, float), [ours["intercept"], *ours["coefficients"].values()], rtol=1e-12
    )
    assert page.count("<svg") == 2 and not re.search("<script|https?:|nan", page)


def test_the_report_says_what_was_left_out_and_keeps_words_as_text(tmp_path):
    path, report = tmp_path / "<i>.csv", tmp_path / "report.html"
    path.write_text("<img src=x>,</pre><b>\n1,2\n# <u>\n2,\n3,5\n4,9\n")
    fit(path, "--report", report)
    page = report.read_text(encoding="utf-8")
    assert "line 3 (a comment)" in page and "line 4 (a missing value)" in page
    assert not re.search("<(img|b>|u>|i>)", page)


def test_an_influential_row_is_fitted_and_named_with_the_fit_without_it(tmp_path, capsys):
    path, report = Path(__file__).parent / "data" / "files" / "far-last-point.csv", tmp_path / "report.html"
    x, y = pd.read_csv(path).to_numpy().T
    ours, peer = fit(path, "--report", report), linregress(x[:-1], y[:-1])
    [row] = ours["influential"]
    assert (ours["rows"], row["line"]) == (6, 7)
    without = row["without"]["intercept"], *row["without"]["coefficients"].values()
    assert_allclose(without, [peer.intercept, peer.slope])
    main(["fit", str(path)])
    for text in (capsys.readouterr().out, report.read_text(encoding="utf-8")):
        assert "Line 7 moves the answer a lot" in text and f"{peer.slope:.6g}" in text
    assert fit(SPRING)["influential"] == []


def test_a_closed_pipe_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    command = [BIN / "lsqlab", "fit", str(SPRING)]
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_report_never_replaces_the_data(tmp_path, capsys):
    (path := tmp_path / "data.csv").write_text(text := "x,y\n1,2\n3,5\n")
    assert main(["fit", str(path), "--report", str(path)]) == 1
    assert (path.read_text(), ".html" in capsys.readouterr().err) == (text, True)


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (8.17203, 0.3141, "(8.17 ± 0.31)"),
        (1234.5, 99.7, "(1230 ± 100)"),
        (3.14159e-12, 2.7e-14, "(3.142 ± 0.027)e-12"),
        (3482258.6, 890420.4, "(3.48 ± 0.89)e6"),
        (2.0, 0.0, "2"),
    ],
)
def test_a_value_is_rounded_to_its_error(value, error, text):
    assert rounded(value, error) == text


@pytest.mark.parametrize("content", [b"x,y\n1,1e200\n2,2e200\n3,4e200\n", b"x,y\n1,1\n2,2\n3,1e200\n4,5\n"])
def test_a_file_holding_1e200_is_refused_and_the_present_data_stay(content):
    host = Host()
    present = {"op": "grid", "data": loaded(host, b"a,b\n1,1\n2,2\n3,2\n")}
    before = host.answer(present)
    reply = host.answer({"op": "grid", "data": loaded(host, content, missing=["none"])})
    assert "too large to compute with" in reply["doubt"]["text"] and "roles" not in reply
    assert host.answer(present) == before


def test_visitors_see_only_the_numbers_of_a_given_file(tmp_path):
    (path := tmp_path / "marks.csv").write_text("who,x,y\n\nAnn,1,2\nBob,2,4\nCy,4,7\n")
    host = Host(Source.of(path))
    key = host.answer({"op": "read", "name": "", "skip": [4]})["key"]
    replies = [host.answer({"op": "grid", "data": {"key": k, "roles": {}}}) for k in (key, "given")]
    assert replies[0]["rows"][2:4] == ((3, ["1.0", "2.0"], ""), (4, ["2.0", "4.0"], "skipped"))
    assert "Bob" not in str(replies)


def test_a_source_from_a_data_frame():
    when = pd.to_datetime(["2024-01-01", "2024-01-03", "2024-01-04", "2024-01-08"])
    frame = pd.DataFrame({"when": when, "who": list("abcd"), "y": pd.array([1, None, 3, 4], "Int64")})
    data = Source.of(frame, sigma_y=0.5).whole
    assert (data.x.tolist(), data.y.tolist(), data.sigma_y.tolist()) == (
        [[0], [3], [7]],
        [1, 3, 4],
        [0.5] * 3,
    )
    with pytest.raises(ValueError, match="one length"):
        Source.of({"x": [1, 2], "y": [1, 2, 3]})
