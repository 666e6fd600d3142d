"""`lsqlab fit` against other libraries and published values."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge, RidgeCV

from lsqlab.viz.cli import main
from tests.fit_command import fit

SAMPLES = Path(__file__).parents[1] / "assets" / "samples"
PEARSON = SAMPLES / "pearson-york.csv"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "data.csv"


@pytest.fixture
def frame(path):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(25, 3)), columns=["a", "b", "c"])
    frame = frame.assign(w=rng.uniform(0.5, 2, 25), y=5 + frame.a - 2 * frame.b + rng.normal(size=25))
    frame.to_csv(path)
    return frame


@pytest.mark.parametrize("lam", [None, 2.5])
def test_weighted_fits_match_scikit_learn(path, frame, lam):
    result = fit(path, "--weights", "w", *(["--lam", lam] if lam else []))
    peer = Ridge(lam or 0).fit(frame[["a", "b", "c"]], frame.y, frame.w)
    assert result["coefficients"] == pytest.approx(dict(zip("abc", peer.coef_, strict=True)))
    assert result["intercept"] == pytest.approx(peer.intercept_)
    assert (result["rows"], result["dropped"], result.get("lam")) == (25, 0, lam)


def test_leave_one_out_matches_ridge_cv(path, frame):
    peer = RidgeCV(np.geomspace(0.001, 10, 1000)).fit(frame[["a", "b", "c"]], frame.y)
    assert fit(path, "--x", "a", "b", "c", "--lam", "loo")["lam"] == pytest.approx(peer.alpha_, rel=0.01)


def test_ridge_reports_the_lam_that_gcv_chose(path, frame):
    chosen = fit(path, "--method", "ridge")
    assert chosen["rule"] == "gcv"
    assert chosen["coefficients"] == fit(path, "--lam", chosen["lam"])["coefficients"]


def test_pearson_and_york():
    plain = fit(PEARSON, "--method", "tls", "--x", "x", "--y", "y")
    assert_allclose([plain["coefficients"]["x"], plain["intercept"]], [-0.5455611975, 5.7840437745])
    york = fit(PEARSON, "--method", "tls", "--sigma-x", "sigma_x", "--sigma-y", "sigma_y")
    assert_allclose([york["coefficients"]["x"], york["intercept"]], [-0.4805334074, 5.4799102240])


def test_a_coordinate_with_no_stated_error_is_exact():
    x, y, sigma = (pd.read_csv(PEARSON)[name] for name in ("x", "y", "sigma_y"))
    weighted = fit(PEARSON, "--method", "tls", "--x", "x", "--y", "y", "--sigma-y", "sigma_y")
    assert_allclose(weighted["coefficients"]["x"], np.polyfit(x, y, 1, w=1 / sigma)[0])


def test_tls_with_several_x_is_the_plane_of_least_variance(path, frame):
    points = frame[["a", "b", "y"]]
    normal = np.linalg.eigh(points.cov())[1][:, 0]
    result = fit(path, "--x", "a", "b", "--method", "tls")
    assert_allclose(list(result["coefficients"].values()), -normal[:2] / normal[2])
    assert_allclose(result["intercept"], points.mean() @ normal / normal[2])


def test_the_load_cell_sample_gives_its_planted_coefficients():
    assert_allclose(
        list(fit(SAMPLES / "load-cell.csv")["coefficients"].values()), [0.01, -0.4, 0.05], rtol=0.15
    )


def test_timestamps_and_tiny_values(path):
    path.write_text("t,y\n" + "".join(f"{1_700_000_000 + i},{3 * i + 1}e-12\n" for i in range(9)))
    assert_allclose(fit(path)["coefficients"]["t"], 3e-12, rtol=1e-12)


def test_a_non_unique_answer_is_said_to_be_so(path, capsys):
    path.write_text("a,b,y\n1,1,2\n2,2,4\n3,3,\n4,4,8\n")
    result = fit(path)
    assert (result["unique"], result["dropped"]) == (False, 1)
    assert result["coefficients"] == pytest.approx({"a": 1, "b": 1})
    main(["fit", str(path)])
    assert "not unique" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (None, "", "Cannot read"),
        ("", "--method ols --lam 1", "--lam has no effect"),
        ("", "--method tls --weights w", "--weights has no effect"),
        ("", "--sigma-y s", "--sigma-y has no effect"),
        ("a,b,s,y\n1,2,1,3\n2,1,1,5\n", "--method tls --sigma-y s", "needs one x column"),
        ("x,y\n1,1\n1,2\n1,4\n", "--method tls", "vertical"),
        ("x;y\n1;1,234\n2;2,345\n", "", "--decimal"),
        ("t,y\n1/2/2024,1\n1/3/2024,2\n", "", "--dates dmy"),
    ],
)
def test_bad_input_gets_one_line(path, capsys, text, options, cause):
    if text is not None:
        path.write_text(text)
    assert main(["fit", str(path), *options.split()]) == 1
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


@pytest.mark.parametrize("lam", ["-1", "nan", "best"])
def test_a_bad_lam_is_refused(capsys, lam):
    with pytest.raises(SystemExit):
        main(["fit", "data.csv", "--lam", lam])
    assert "zero or more" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"openpyxl", "markdown_it", "param"}),
        (["fit", str(SAMPLES / "spring.csv")], {"openpyxl", "pandas"}),
    ],
)
def test_heavy_libraries_stay_unloaded(arguments, unwanted):
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
    script += "from lsqlab.viz.cli import main; sys.exit(main())"
    run = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True
    )
    assert not (unwanted | {"panel", "bokeh"}) & set(run.stdout.splitlines()[-1].split())
