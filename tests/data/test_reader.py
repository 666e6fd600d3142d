"""Files as people save them give the clean file's numbers, or a sentence that names the cause."""

import csv
import io
from datetime import UTC, datetime, timedelta

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lsqlab.viz.data import BROWSER_LIMIT, COMMAND_LIMIT, Ambiguous, read_file, read_table, select

CLEAN = "x,y\n1.5,1200.25\n-2,30\n4,5.5\n"
X, Y = [1.5, -2, 4], [1200.25, 30, 5.5]


def read(text, **options):
    return read_table(text.encode(), "test.csv", **options)


FORMS = {
    "clean": CLEAN,
    "windows line ends": CLEAN.replace("\n", "\r\n"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le").decode(),
    "old mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "pasted": CLEAN.replace(",", "\t"),
    "padded": CLEAN.replace(",", " , "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "aligned": "   x        y\n 1.5  1200.25 \n  -2       30 \n   4      5.5 \n",
    "numpy": "# x y\n1.5e+00 1.20025e+03\n-2e+00 3e+01\n4e+00 5.5e+00\n",
    "fortran": "x y\n0.15D+01 1.20025D+03\n-0.2D+01 3.0D+01\n0.4D+01 5.5D+00\n",
    "markdown": "| x | y |\n|---|--:|\n| 1.5 | 1200.25 |\n| -2 | 30 |\n| 4 | 5.5 |\n",
    "decimal commas": "x;y\n1,5;1200,25\n-2;30\n4;5,5\n",
    "decimal commas and spaces": "x y\n1,5 1200,25\n-2,0 30,0\n4,0 5,5\n",
    "quoted decimal commas": 'x,y\n"1,5","1200,25"\n-2,30\n4,"5,5"\n',
    "thousands commas": 'x,y\n1.5,"1,200.25"\n-2,30\n4,5.5\n',
    "thousands points": "x;y\n1,5;1.200,25\n-2;30\n4;5,5\n",
    "thousands spaces": "x;y\n1,5;1\u202f200,25\n-2;30\n4;5,5\n",
    "thousands apostrophes": "x;y\n1.5;1’200.25\n-2;30\n4;5.5\n",
    "typographic minus": CLEAN.replace("-", "−"),
    "accountants' minus": "x,y\n$1.50,1200.25\n($2.00),30\n$4.00,5.5\n",
    "a quotation mark never closed": 'x,y,z\n1.5,1200.25,a\n-2,30,"b\n4,5.5,"d"\n',
    "code fence": f"```csv\n{CLEAN}```\n",
    "currency and units": "x,y\n1.5 kg,$1200.25\n-2 kg,$30\n4 kg,$5.5\n",
    "title": "Bench test, second run\n\n" + CLEAN,
    "metadata": "Operator,Ann\nSamples,3\nRange,0,100\n" + CLEAN,
    "separator line": "sep=,\n" + CLEAN,
    "group titles": "Input,Output\n" + CLEAN,
    "units row": CLEAN.replace("y\n", "y\ns,mV\n"),
    "blank rows": "\n" + CLEAN.replace("30\n", "30\n\n  \n,\n") + ",\n\n",
    "comment": CLEAN.replace("30\n", "30\n# changed the probe\n"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "trailing separators below the header": CLEAN.replace("\n", ",\n").replace("y,", "y"),
    "totals and footnote": CLEAN + "Total,1235.75\nMean,411.9\nMax,1200.25\n\nSource: a notebook\n",
    "subtotal": "site,x,y\nA,1.5,1200.25\nA,-2,30\nSubtotal,-0.5,1230.25\nB,4,5.5\n",
    "text that looks like totals": "who,x,y\nAverage,1.5,1200.25\nAverage,-2,30\nMax,4,5.5\n",
    "awkward text": 'x,y,note\n1.5,1200.25,5" pipe\n-2,30,"a, ""b"""\n4,5.5,"two\nlines"\n',
    "short rows": "x,y,note\n1.5,1200.25,ok\n-2,30\n4,5.5\n",
    "sums beside the table": "x,y,,\n1.5,1200.25,,\n-2,30,sum,1235.75\n4,5.5,,\n",
    "pandas index": ",x,y\n0,1.5,1200.25\n2,-2,30\n7,4,5.5\n",
    "R row names": '"x" "y"\n"1" 1.5 1200.25\n"2" -2 30\n"3" 4 5.5\n',
    "id last": "x,y,ID\n1.5,1200.25,1\n-2,30,2\n4,5.5,3\n",
}


@pytest.mark.parametrize("text", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_clean_result(text):
    data = select(read(text))
    assert (data.x_names, data.y_name, data.dropped) == (("x",), "y", 0)
    assert (data.x[:, 0].tolist(), data.y.tolist()) == (X, Y)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("names", [("Temp °C", "Länge"), ("t (µs)", "area m²"), ("durée", "€")])
def test_encodings(encoding, names):
    table = read_table(CLEAN.replace("x,y", ",".join(names)).encode(encoding), "test.csv")
    assert table.names == names
    assert table.columns[names[1]].tolist() == Y


@pytest.mark.parametrize(("header", "encoding"), [("время,длина", "cp1251"), ("温度,圧力", "cp932")])
def test_other_code_pages_keep_their_numbers(header, encoding):
    assert select(read_table(CLEAN.replace("x,y", header).encode(encoding), "test.csv")).y.tolist() == Y


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("1,2\n3,4\n", ("column 1", "column 2"), 2),
        ("Title\n1,\n3,4\n5,6\n", ("column 1", "column 2"), 3),
        ("dose,400,500\n1,2,3\n4,5,6\n", ("dose", "400", "500"), 2),
        (",0,1\n0,2.5,3\n1,5,6\n", ("column 1", "0", "1"), 2),
        ("x,x,\n1,2,3\n4,5,6\n", ("x", "x (2)", "column 3"), 2),
        ("site,2020,2021\nA,1,2\nB,3,5\n", ("2020", "2021"), 2),
        ("site,code,2020,2021\nA,a,1,2\nB,b,3,5\n", ("2020", "2021"), 2),
        ("site,2010,2020\nA,1.5,2.5\nB,3,5\n", ("2010", "2020"), 2),
        ("7,2005,3\n4,2006,5\n", ("column 1", "column 2", "column 3"), 2),
        ("Operator,Ann\nt,V\n1,2\n3,4\n", ("t", "V"), 2),
        ("Na,K\nn/a,n/a\n1,2\n3,4\n", ("Na", "K"), 3),
        ("σ,λ\n1,2\n3,4\n", ("σ", "λ"), 2),
        ("<script>,=1+1\n1,2\n3,4\n", ("<script>", "=1+1"), 2),
    ],
)
def test_headers(text, names, rows):
    table = read(text)
    assert (table.names, table.rows) == (names, rows)


def test_what_is_left_out_is_said():
    table = read("Run 7\nsite,t,U\n,s,mV\nA,1,2\nB,2,5\nTotal,3,7\n")
    assert table.labels == {"t": "t (s)", "U": "U (mV)"}
    assert all(part in " ".join(table.notes) for part in ("Run 7", "Total,3,7", "'site'"))
    assert read("t (s),y\n1 s,2\n3 s,4\n").labels["t (s)"] == "t (s)"
    assert read(CLEAN).notes == ()


@pytest.mark.parametrize("cell", ["", " ", "NA", "n/a", "NaN", "#DIV/0!", "—", "?"])
def test_missing_values_are_counted(cell):
    data = select(read(CLEAN + f"7,{cell}\n8,9\n"))
    assert (data.y.tolist(), data.dropped) == ([*Y, 9], 1)


@pytest.mark.parametrize(
    "cell", ["3O", "about 3", "inf", "1e999", "1_000", "10³", "<0.1", '"3,0"', '"0,300"']
)
def test_a_typo_is_named_and_does_not_change_the_default_y(cell):
    table = read(f"a,b,y\n1,2,3.5\n\n2,3,{cell}\n4,4,5.5\n")
    with pytest.raises(ValueError, match=r"Line 4 has .* in column 'y'"):
        select(table)
    assert select(table, x=["a"], y="b").y.tolist() == [2, 3, 4]


@pytest.mark.parametrize(("cell", "as_point", "as_comma"), [("1,234", 1234, 1.234), ("1.234", 1.234, 1234)])
def test_an_ambiguous_mark_is_asked_about(cell, as_point, as_comma):
    text = f"x;y\n1;5\n2;{cell}\n"
    with pytest.raises(Ambiguous, match=f"line 3 has '{cell}'") as caught:
        read(text)
    assert caught.value.option == "decimal"
    assert "--" not in str(caught.value)
    assert read(text, decimal=".").columns["y"][1] == as_point
    assert read(text, decimal=",").columns["y"][1] == as_comma


def test_one_slip_does_not_settle_the_mark():
    with pytest.raises(Ambiguous):
        read("x\ty\n1\t2,5\n2\t3.125\n3\t4.375\n")


def test_a_mark_or_a_remark_far_down_is_found():
    table = read("x;y;note\n" + "1;2;\n" * 70_000 + "3;4,5;late\n" + "1;2;\n" * 5)
    assert (table.names, table.columns["y"][70_000]) == (("x", "y"), 4.5)


@pytest.mark.parametrize(
    "form",
    [
        "%Y-%m-%d",
        "%Y/%m/%d %H:%M",
        "%Y-%m-%dT%H:%M:%S.%f%z",
        "%d.%m.%Y %H:%M:%S",
        "%d/%m/%Y",
        "%m/%d/%y %I:%M %p",
        "%d-%b-%y",
        "%B %d, %Y",
        "%b %Y",
        "%Y-%m",
    ],
)
def test_dates_become_days_since_the_earliest(form):
    rng = np.random.default_rng(1)
    cells = [
        (datetime(2020, 1, 1, tzinfo=UTC) + timedelta(d)).strftime(form) for d in rng.uniform(0, 900, 60)
    ]
    times = [datetime.strptime(cell, form) for cell in cells]
    table = read("when;y\n" + "".join(f"{cell};1\n" for cell in cells) + ";2\n")
    assert_allclose(
        table.columns["when"], [(t - min(times)) / timedelta(1) for t in times] + [np.nan], rtol=1e-14
    )
    assert table.labels["when"].startswith(f"when (days since {min(times):%Y-%m-%d}")


def test_time_zones_and_day_numbers():
    assert read("t,y\n2024-03-31T00:00+01:00,1\n2024-03-31T11:00Z,2\n").columns["t"].tolist() == [0, 0.5]
    assert read("Date,y\n45292,1\n45294,2\n").labels["Date"] == "Date (days since 2024-01-01)"


def test_ambiguous_dates_are_asked_about():
    text = "t,y\n01/01/2024,1\n01/02/2024,2\n"
    with pytest.raises(Ambiguous, match="line 3 has '01/02/2024'") as caught:
        read(text)
    assert caught.value.option == "dates"
    assert read(text, dates="dmy").columns["t"].tolist() == [0, 31]
    assert read(text, dates="mdy").columns["t"].tolist() == [0, 1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"x,y\n", "no rows of numbers"),
        (b"x,y\n1,5,2,5\n3,5,4,5\n", "line 2 .* 4 cells under 2 names"),
        (b"x\ty\n2\t8\t9.9\n3\t9\t16\n7\t11\t24\n", "3 cells under 2 names. Give each column a name"),
        (b"x y z\n1 2 3\n4 5\n6 7 8\n", "line 3 .* 2 cells"),
        (b"%PDF-1.7\n1 0 obj\n2 0 obj\n", "is a PDF document"),
        (b'{"x": [1, 2],\n "y": [3, 4]}', "is JSON"),
        (b"[[1, 2],\n [3, 4]]", "is JSON"),
        (b"<!DOCTYPE html><table>1,2", "is a web page"),
        (b"\x89PNG\r\n", "is a picture"),
        (b"x,y\n1,2\n3,4\nu,v\n5,6\n", "line 4 has 'u,v'"),
        (b"t,y\n2023-02-28,1\n2023-02-29,2\n", "'2023-02-29'.* not a date"),
        (b"dilution,y\n1:10,1\n1:20,2\n1:40,3\n", "holds text, such as '1:10'"),
        (b"t,y\n1 Mai 2024,1\n2 Mai 2024,2\n", "'t' holds text, such as '1 Mai 2024'"),
        (b"\xd0\xcf\x11\xe0" + bytes(50), r"old \.xls"),
        (bytes(range(256)) * 4, "neither text"),
        (b"a;b;y\n1.5;1.5;2,5\n2.5;0.5;3,5\n", "'2,5' in column 'y'.* decimal point"),
        (b"x,y\n1.5,\n2.5,\n", "'y' is empty"),
        (b"PK\x03\x04" + bytes(50), "damaged"),
        (b"1," * 500 + b"1\n", "500 columns"),
        (b"1," * 2_000_000, "500 columns"),
        (bytes(BROWSER_LIMIT + 1), "10 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_its_cause(content, cause):
    with pytest.raises(ValueError, match=cause):
        select(read_table(content, "test.csv"))


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(COMMAND_LIMIT + 1)
    with pytest.raises(ValueError, match="200 MB"):
        read_file(tmp_path / "huge.csv")


def test_the_widest_table_matches_pandas():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 500)) * 1e-12).add_prefix("c")
    assert_array_equal(np.column_stack(list(read(frame.to_csv(index=False)).columns.values())), frame)


@pytest.mark.parametrize("seed", range(60))
def test_planted_numbers_survive_any_mix_of_habits(seed):
    rng = np.random.default_rng(seed)
    planted = np.round(rng.normal(size=(rng.integers(5, 150), 3)) * 10.0 ** rng.integers(0, 7, 3), 2)
    planted[2:-1][rng.random(planted[2:-1].shape) < rng.choice([0, 0.05])] = np.nan
    marks = str.maketrans(dict(zip(".,", rng.choice([".,", ",.", ",\xa0", ".'", ", "]), strict=True)))
    form, gap = rng.choice(["{:.2f}", "{:,.2f}", "{:.12e}"]), rng.choice(["", "NA"])
    remarks = rng.choice(["ok", "", "a, b; c", 'said "so"', "two\nlines", "Zoë"], rng.integers(1, 4))
    out = io.StringIO()
    writer = csv.writer(out, delimiter=rng.choice(list(",;\t")), quoting=int(rng.integers(2)))
    writer.writerows([["A title"], []] * rng.integers(2) + [["a", "remark", "b", "c"]])
    for row in planted:
        a, b, c = (gap if np.isnan(value) else form.format(value).translate(marks) for value in row)
        writer.writerows([[a, rng.choice(remarks), b, c]] + [[]] * (rng.random() < 0.02))
    table = read_table(out.getvalue().encode(rng.choice(["utf-8", "utf-16", "cp1252"])), "test.csv")
    assert table.names == ("a", "b", "c")
    assert_array_equal(np.column_stack(list(table.columns.values())), planted)


@pytest.mark.parametrize("seed", range(16))
def test_a_table_of_many_blocks_matches_pandas(seed, monkeypatch):
    """What one block teaches about gaps must not change how the next is read."""
    monkeypatch.setattr("lsqlab.viz.data.rows.BLOCK_CELLS", 0)
    rng = np.random.default_rng(seed)
    separator, decimal = [(",", "."), (";", ","), ("\t", "."), (",", ",")][seed % 4]
    numbers = rng.normal(size=(300, 3))
    numbers[rng.random(numbers.shape) < 0.1] = np.nan
    frame = pd.DataFrame(numbers, columns=["a", "b", "c"])
    frame.insert(1, "note", rng.choice(["ok", "ü, ,, ;; NA", ',"",', "NA"], 300))
    days = np.arange(300) / 8
    frame["t"] = pd.Timestamp("2024-01-13") + pd.to_timedelta(days, "D")
    text = frame.to_csv(
        index=False,
        sep=separator,
        decimal=decimal,
        na_rep=rng.choice(["", "NA", " - "]),
        quoting=seed // 4 % 2,
        date_format=str(rng.choice(["%Y-%m-%d %H:%M:%S", "%d.%m.%Y %H:%M"])),
    )
    assert_array_equal(np.column_stack(list(read(text).columns.values())), np.column_stack([numbers, days]))
