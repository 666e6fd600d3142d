"""A file gives the right rows or a question, and each answer that the question offers does what it says."""

import json
from pathlib import Path

import numpy as np
import pytest
from sklearn import datasets

from lsqlab.viz.cli import main
from lsqlab.viz.data import Ambiguous, read_table, select

FILES = Path(__file__).with_name("files")
CASES = json.loads((FILES / "cases.json").read_text(encoding="utf-8"))

X, Y = [1, 2, 3, 4, 5, 6], [2.1, 3.9, 6.2, 8.1, 9.8, 12.3]


def rows(form, start=0, stop=6):
    people = ["Ann", "Bob", "Cleo", "Dev", "Eve", "Finn"]
    return "".join(form.format(x=X[i], y=Y[i], who=people[i]) + "\n" for i in range(start, stop))


BARE, SERIES, PEOPLE = (
    "x,y\n" + rows("{x},{y}"),
    "id,x,y\n" + rows("S{x},{x},{y}"),
    "who,x,y\n" + rows("{who},{x},{y}"),
)


def chosen(text, **options):
    roles = {role: options.pop(role) for role in ("x", "y") if role in options}
    return select(read_table(text.encode(), "test.csv", **options), **roles)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_files_that_people_bring(case, capsys):
    def fit(*options):
        status = main(["fit", str(FILES / case["file"]), "--json", *options])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    result = fit(*case.get("args", ()))
    if isinstance(result, str) or "must_stop" in case:
        assert case.get("must_stop", case.get("may_stop")) in result
        if "settled_by" not in case:
            return
        result = fit(*case["settled_by"])
    assert (result["rows"], *result["coefficients"].values()) == pytest.approx((case["rows"], case["slope"]))
    assert set(case.get("labels", ())) <= set(result["labels"].values())


SETTLED = {
    "a mean in Finnish": SERIES + "Keskiarvo,3.5,7.07\n",
    "a sum in Greek": SERIES + "Σύνολο,21,42.4\n",
    "a sum with no label under labels": SERIES + ",21,42.4\n",
    "a mean and an SD under names": PEOPLE + "Moyenne,3.5,7.07\nÉcart-type,1.87,3.78\n",
    "a block of statistics": SERIES + "\nMean,3.50,7.07\nMin,1,2.1\nMax,6,12.3\nn,6,6\nSEM,0.76,1.54\n",
    "subtotals in German": "id,x,y\n"
    + rows("S{x},{x},{y}", 0, 3)
    + "Summe,6,12.2\n"
    + rows("S{x},{x},{y}", 3)
    + "Summe,15,30.2\nGesamt,21,42.4\n",
    "subtotals in a second column of labels": "region,site,x,y\n"
    + rows("North,{who},{x},{y}", 0, 3)
    + "North,Total,6,12.2\n"
    + rows("South,{who},{x},{y}", 3)
    + "South,Total,15,30.2\n",
    "a spreadsheet's subtotals": "region,x,y\n"
    + rows("North,{x},{y}", 0, 3)
    + "North Total,6,12.2\n"
    + rows("South,{x},{y}", 3)
    + "South Total,15,30.2\nGrand Total,21,42.4\n",
    "a subtotal in the x column": "x,y\n" + rows("{x},{y}", 0, 3) + "Total,12.2\n" + rows("{x},{y}", 3),
    "results under the data": BARE + "\nslope,2.017\nintercept,0.007\nMeasured on 3 May by Ann\n",
    "a row commented out": BARE.replace("4,", "#3.5,99\n4,", 1),
    "a row commented out as in C": SERIES.replace("S4", "// S9,45,99\nS4"),
    "a row commented out as in MATLAB": "% x y\n" + rows("{x} {y}", 0, 3) + "% 9 99\n" + rows("{x} {y}", 3),
    "a quoted row commented out": SERIES.replace("S4", '"# S9",45,99\nS4'),
    "samples called #1, #2": "#,x,y\n" + rows("#{x},{x},{y}"),
    "two files joined, with titles": "Run log\nx,y\ns,V\n"
    + rows("{x},{y}", 0, 3)
    + "Run log\nx,y\ns,V\n"
    + rows("{x},{y}", 3),
    "errors of spreadsheets abroad": BARE + "7,#¡VALOR!\n8,#ДЕЛ/0!\n9,#N/D\n10,Err:502\n11,####\n",
    "an error in the first column": BARE.replace("4,", "#N/A,7\n4,", 1),
    "names that are isotopes": "13C,18O\n" + rows("{x},{y}"),
    "names that are wavelengths": "400 nm;500 nm\n" + rows("{x};{y}"),
    "units between spaces": "load (N) length (mm)\n" + rows("{x} {y}"),
    "names of two words, lined up": "applied load    spring length\n" + rows("{x}      {y}"),
    "a sentence above spaces": "Spring number 4 on the second bench\n" + rows("{x} {y}"),
    "tabs and spaces mixed": "x y\n" + rows("{x}\t {y}", 0, 3) + rows("{x} {y}", 3),
    "R's row names with tabs": "x\ty\n" + rows("{who}\t{x}\t{y}"),
    "many settings above": "".join(f"Setting {c},{i}\n" for i, c in enumerate("abcdefghijklmnop")) + BARE,
    "a setting shaped like the data": "Range,0,100\n" + SERIES,
    "errors in German, named after their column": "x,y,y_Fehler\n" + rows("{x},{y},0.{x}"),
    "errors named after their columns": "x,x_err,y,y_err\n" + rows("{x},0.{x},{y},0.2"),
    "errors with Greek names": "x,y,σx,σy\n" + rows("{x},{y},0.{x},0.2"),
    "a counter that restarts": "Trial no.,x,y\n" + rows("{x},{x},{y}", 0, 3) + "1,4,8.1\n2,5,9.8\n3,6,12.3\n",
    "minutes and seconds": "x,y\n" + rows("0:0{x}.0,{y}"),
    "values with their errors": "x,y\n" + rows("{x},{y} ± 0.1"),
    "a remark that says average": "x,y,note\n" + rows("{x},{y},").replace("6.2,", "6.2,average of two"),
    "dates in German beside the numbers": "x,y,when\n" + rows("{x},{y},{x} Mär 2024"),
    "two files joined, each with a byte order mark": "\ufeff" + BARE.replace("4,", "\ufeffx,y\n4,", 1),
    "a footnote with a number in it": BARE + "Source: lab 3, 2024\n",
    "the time of each reading": "t,x,y\n" + rows("10:0{x}:00,{x},{y}"),
    "times beside row numbers": "id,x,y\n" + rows("{x},0:00:0{x},{y}"),
    "a remark after a point": "x y\n" + rows("{x} {y}").replace("6.2", "6.2  # zeroed again"),
    "errors in the last digits": "x,y\n" + rows("{x},{y}(2)"),
    "a frame as pandas prints it": "   x     y\n"
    + "".join(f"{2 * x}{x:>{4 - len(str(2 * x))}}{Y[x - 1]:6}\n" for x in X),
    "R's row names from a subset": '"x","y"\n' + rows('"{x}0",{x},{y}'),
    "a gap in the first row": BARE.replace("y\n", "y\n0,\n"),
}


@pytest.mark.parametrize("text", SETTLED.values(), ids=SETTLED)
def test_what_the_file_settles_needs_no_option(text):
    data = chosen(text)
    assert (data.x.tolist(), data.y.tolist()) == ([[x] for x in X], Y)


DOUBTFUL = {
    "bare sums": (BARE + "21,42.4\n", "21,42.4", "summary"),
    "a bare mean and SD": (BARE + "3.5,7.067\n1.871,3.778\n", "3.5,7.067", "summary"),
    "one word under names": (PEOPLE + "Toplam,21,42.4\n", "Toplam", "summary"),
    "a total that does not add up": (PEOPLE + "Total,22,50\n", "Total", "summary"),
    "a sum that is older than a gap": (SERIES + "S7,7,n/a\nSumme,28,56.5\n", "Summe", "summary"),
    "a lone maximum": (SERIES + "Highest,6,12.3\n", "Highest", "summary"),
    "a row typed with another separator": (BARE + "7;14.2\n", "7;14.2", "skip"),
    "a mean above the data": (SERIES.replace("S1", "Media,3.5,7.067\nS1"), "Media", "summary"),
    "a label on the right": ("x,y,z\n" + rows("{x},{y},a") + "21,42.4,Summe\n", "Summe", "summary"),
    "a second table": (BARE + "\nt,V\n10,1\n20,2\n", "t,V", "above"),
    "a code of nines": (BARE + "7,9999\n", "9999", "missing"),
    "a code with decimals": (BARE + "7,-99.99\n8,-99.99\n", "-99.99", "missing"),
    "a code close to the readings": (BARE + "7,-9.99\n", "-9.99", "missing"),
    "a converter's last step": (BARE + "7,65535\n", "65535", "missing"),
    "a code in x": (BARE + "-999.25,7\n", "-999.25", "missing"),
    "a meter's word": (BARE + "7,OVLD\n", "OVLD", "missing"),
    "a limit of detection": (BARE.replace("y\n", "y\n0,<0.1\n"), "<0.1", "skip"),
    "a doubtful value in brackets": (BARE.replace("8.1", "(8.1)"), "(8.1)", "positive"),
    "a dash after a value": (BARE.replace("8.1", "8.1-"), "8.1-", "positive"),
    "column numbers": (BARE.replace("y\n", "y\n(1),(2)\n"), "(1)", "skip"),
    "a row with a cell too many": (BARE + "7,14,2\n", "7,14,2", "skip"),
    "errors with no column's name": ("x,y,sd\n" + rows("{x},{y},0.{x}"), "sd", "unused"),
    "errors in Finnish": ("x,y,y_virhe\n" + rows("{x},{y},0.{x}"), "y_virhe", "unused"),
    **{
        f"errors under {name}": (f"x,y,{name}\n" + rows("{x},{y},0.{x}"), name, "unused")
        for name in (
            "Standard deviation",
            "Uncertainties",
            "Fehler",
            "Messunsicherheit (mm)",
            "Standardabweichung",
            "Incertidumbre",
            "Desviación típica",
            "Incertitude",
            "Écart-type",
        )
    },
    "errors as dx and dy": ("x,y,dx,dy\n" + rows("{x},{y},0.{x},0.2"), "dx", "unused"),
    "a bare SD": (BARE + "1.871,3.777\n", "1.871", "summary"),
    "bare subtotals": (BARE.replace("4,", "6,12.2\n\n4,", 1) + "15,30.2\n", "6,12.2", "summary"),
    "a bare mean above the data": (BARE.replace("y\n", "y\n3.5,7.067\n\n"), "7.067", "summary"),
    "sums of squares": (SERIES + "Quadrate,91,371\n", "Quadrate", "summary"),
    "two series side by side": ("x,y,,x,y\n" + rows("{x},{y},,1{x},2{y}"), "x (2)", "unused"),
    "pandas' names for two columns": (BARE.replace("x,y", "0,1"), "0,1", "not_data"),
    "two years as names": (BARE.replace("x,y", "2020,2021"), "2020,2021", "not_data"),
    "a starred row": (SERIES.replace("S4", "*S9,45,70\nS4"), "*S9", "comment"),
    "a row commented out as in SQL": (SERIES.replace("S4", "-- S9,45,70\nS4"), "-- S9", "comment"),
    "errors under +/-": ("x,y,+/-\n" + rows("{x},{y},{x}"), "+/-", "unused"),
    "a mean above that is out of date": (
        PEOPLE.replace("Ann", "Mean,3.9,7.5\nAnn"),
        "Mean",
        "summary",
    ),
    "a national mean above": (PEOPLE.replace("Ann", "Suomi,3.5,7.07\nAnn"), "Suomi", "summary"),
    "a weighted mean": (PEOPLE + "EU average,3,7.5\n", "EU average", "summary"),
    "a median among names": (PEOPLE + "中央値,3.5,7.15\n", "中央値", "summary"),
    "a table above": ("t,V\n10,1\n20,2\n\n" + BARE, "x,y", "below"),
    "names that are bare numbers": ("id,400,500\n" + rows("S{x},{x}.0,{y}"), "id,400,500", "not_data"),
}


@pytest.mark.parametrize(("text", "quote", "answer"), DOUBTFUL.values(), ids=DOUBTFUL)
def test_what_the_file_leaves_open_is_asked(text, quote, answer):
    with pytest.raises(Ambiguous) as caught:
        chosen(text)
    assert quote in str(caught.value) and f"{caught.value.option}=" in str(caught.value)
    data = chosen(text, **caught.value.choices[answer])
    assert (data.x.tolist(), data.y.tolist()) == ([[x] for x in X], Y)


@pytest.mark.parametrize(
    ("text", "options", "last"),
    [
        (BARE + "21,42.4\n", {"lines": "2-"}, 42.4),
        (SERIES + "Mean,3.5,7.07\n", {"lines": "1-8"}, 7.07),
        (BARE + "# 7,14\n", {"lines": "2-8"}, 14),
        (BARE + "# a remark\n# 7,14\n", {"keep": [9]}, 14),
        (BARE + "7,-999\n", {"missing": "none"}, -999),
        (BARE + "7,(14)\n", {"brackets": "negative"}, -14),
        (BARE + "7,14-\n", {"brackets": "negative"}, -14),
        (BARE, {"edits": [(8, 0, "7"), (8, 1, "14")]}, 14),
    ],
)
def test_the_user_has_the_last_word(text, options, last):
    data = chosen(text, **options)
    assert (data.y.tolist(), data.y_name) == ([*Y, last], "y")


def test_a_summary_stays_out_when_the_rows_above_it_change():
    assert chosen(SERIES + "Summa,21,42.4\n", skip=[7]).y.tolist() == Y[:5]
    assert chosen(SERIES + "# S7,7,14\nSumma,21,42.4\n", keep=[8]).y.tolist() == [*Y, 14]


def test_lines_picks_a_table_with_its_own_heading():
    data = chosen(BARE + "\nt;V;I\n10;1,5;3\n20;2,5;4\n30;3,5;6\n", lines="10,12")
    assert (data.x_names, data.x.tolist(), data.lines.tolist()) == (
        ("t", "V"),
        [[10, 1.5], [30, 3.5]],
        [10, 12],
    )
    assert data.without([10]).x.tolist() == [[30, 3.5]]


@pytest.mark.parametrize("lines", ["0-3", "5-2", "2;3", "two", "99", "2-3,"])
def test_bad_lines_are_refused(lines):
    with pytest.raises(ValueError, match="lines must be like 2-9"):
        chosen(BARE, lines=lines)


def test_a_named_encoding_gives_the_names():
    assert read_table("时间,长度\n1,2\n3,5\n".encode("gbk"), "a", encoding="gbk").names == ("时间", "长度")
    with pytest.raises(ValueError, match="encoding called 'klingon'"):
        read_table(b"1,2\n", "a", encoding="klingon")


@pytest.mark.parametrize(
    ("cells", "options", "days"),
    [
        (["20240228", "20240229", "20240301", "20240401"], {}, [0, 1, 2, 33]),
        (["202402281800", "202402290000", "202402290600", "202403010000"], {}, [0, 0.25, 0.5, 1.25]),
        (["28022024", "29022024", "1032024", "01042024"], {}, [0, 1, 2, 33]),
        (["02282024", "02292024", "03012024", "04012024"], {}, [0, 1, 2, 33]),
        (["2/28/24 12:00\u202fAM", "2/28/24 12:00\u202fPM", "2/28/24 6:00 p.m."], {}, [0, 0.5, 0.75]),
        (["2016-12-31 18:00:00", "2016-12-31 23:59:60"], {}, [0, 0.25]),
        (["202311", "202312", "202401", "202402"], {}, [0, 30, 61, 92]),
        (["2024-02-28;23:00", "2024-02-29;5:00"], {}, [0, 0.25]),
        (["2024-02-28;11:00 PM", "2024-02-29;5:00 AM"], {}, [0, 0.25]),
        (["24.02.28", "24.03.01"], {"dates": "ymd"}, [0, 2]),
        (["28.02.24", "01.03.24"], {"dates": "dmy"}, [0, 2]),
        (["2/28/24", "3/1/24"], {}, [0, 2]),
        (["2024-02-28;23:00:00", "2024-02-29;05:00:00"], {}, [0, 0.25]),
        (["2024-02-28 12:00 GMT+3", "2024-02-28 15:00 UTC"], {}, [0, 0.25]),
    ],
)
def test_one_reading_serves_a_whole_column_of_dates(cells, options, days):
    text = "".join(f"{cell};{i * i}\n" for i, cell in enumerate(cells))
    assert chosen(text, **options).x.tolist() == [[day] for day in days]


@pytest.mark.parametrize(
    ("cells", "quote"),
    [
        (["24.02.28", "24.03.01"], "24.02.28"),
        (["240228", "240301"], "240228"),
        (["13/01/2024", "14/01/2024", "01/15/2024"], "01/15/2024"),
        (["23:58:00", "23:59:00", "00:00:00"], "midnight"),
        (["23:58", "23:59", "0:00"], "midnight"),
    ],
)
def test_a_date_or_time_that_reads_two_ways_is_asked_about(cells, quote):
    with pytest.raises(Ambiguous, match=quote):
        chosen("date,y\n" + "".join(f"{cell},{i}\n" for i, cell in enumerate(cells)))


@pytest.mark.parametrize(
    ("cells", "x", "label"),
    [
        (["0:30", "1:15", "100:00"], [0.5, 1.25, 100], "t (h, or min if m:ss)"),
        (["11:30 AM", "12:00 PM", "1:00 PM"], [41_400, 43_200, 46_800], "t (s)"),
    ],
)
def test_a_time_of_two_parts_has_a_value_that_is_right_in_either_unit(cells, x, label):
    data = chosen("t,y\n" + "".join(f"{cell},{i * i}\n" for i, cell in enumerate(cells)))
    assert (data.x[:, 0].tolist(), data.x_labels) == (x, (label,))


@pytest.mark.parametrize(
    ("column", "code"),
    [([5, -999, -2000.5, 1500], "-999"), ([1000, 9999, 1001, 1003], "9999")],
)
def test_a_code_is_asked_about_wherever_it_lies(column, code):
    with pytest.raises(Ambiguous, match=f"Line 3 has '{code}'"):
        chosen("x,y\n" + "".join(f"{i},{value}\n" for i, value in enumerate(column)))


def test_a_long_table_is_shown_by_its_ends_and_its_doubt():
    rows = [f"{i},{i % 7}.5" for i in range(5000)]
    rows[2500] = "2500,3O"
    table = read_table("\n".join(["x,y", *rows]).encode(), "long.csv")
    assert {1, 2, 2502, 5001} <= {row.line for row in table.excerpt}
    assert len(table.excerpt) < 300


@pytest.mark.parametrize("codes", [("9.9E37", "9.91E37"), ("-999", "9999"), ("32767", "-32768")])
def test_one_code_does_not_hide_another(codes):
    text, missing = BARE + "7,{}\n8,{}\n".format(*codes), []
    for _ in codes:
        with pytest.raises(Ambiguous, match="often a code") as caught:
            chosen(text, missing=missing)
        missing += caught.value.choices["missing"]["missing"]
    assert chosen(text, missing=missing).y.tolist() == Y


@pytest.mark.parametrize("x", [[0, 1, 2, 3], [0, 5, 10, 15], [0, 0.1, 0.2, 0.3], [2**n for n in range(14)]])
def test_the_next_step_of_a_series_is_no_sum(x):
    assert chosen("x,y\n" + "".join(f"{v},{2 * v}\n" for v in x)).x[:, 0].tolist() == x


@pytest.mark.parametrize("x", [[-1, -1, 1, 1], [-1, -1, 0, 0, 1, 1], [-1, 1, 3, 5]])
def test_the_levels_of_a_designed_experiment_are_no_codes(x):
    assert chosen("x,y\n" + "".join(f"{v},{i}.3\n" for i, v in enumerate(x))).x[:, 0].tolist() == x


@pytest.mark.parametrize(
    "rows",
    [
        "200,7 500,5 800,3 1100,1 1400,-1 1500,-1",
        "0,0 50,101 52,104 54,109 56,112 58,117",
        "0,40 50,101 52,104 54,109 56,112 58,117",
        "1,2 2,4.1 3,5.9 4,8.2 5,9.9",
        "0,1 1,0.37 2,0.14 3,0.05 4,0.02",
        "1,2.1 2,3.9 3,6.2 4,8.1 5,9.8 6,30",
        "1,2.1 2,3.9 3,6.2 4,8.1 5,9.8 2,20",
        "1,2.1 2,3.9 3,6.2 4,8.1 5,9.8 20,5",
        "100,50 50,25 25,12.5 12.5,6.25 6.25,3.125",
        "1,2.1 2,3.9 3,5.2 5,6.1 7.5,6.4",
        "4,9 3,7 2,4 1,3 0,1",
        "1,2.1 2,3.9 3,6.2 4,8.1 5,9.8 700,-1234.56789",
        "-1,-2 1,2.1 2,3.9 3,6.2 4,8.1 0,0 0,0 6,6",
        "1,2.1 2,-1 3,6.2 4,-888 5,1e20 6,0",
        "1,997 2,998 3,999 4,1000.5",
    ],
)
def test_a_point_is_fitted_however_far_off_or_made_up_it_looks(rows):
    data = chosen("x,y\n" + rows.replace(" ", "\n"))
    assert data.y.tolist() == [float(row.split(",")[1]) for row in rows.split()]


def test_a_label_that_comes_again_on_a_point_is_not_dropped_for_equalling_a_sum():
    with pytest.raises(Ambiguous, match="B12,16,32"):
        chosen("who,x,y\nlow,8,16\nhigh,2,4\nlow,6,12\nB12,16,32\nlow,1,2\nhigh,7,14\nB12,14,28\n")


def test_ordinary_tables_are_read_whole():
    """Chance must seldom bring a question, and never cost a row."""
    rng, asked = np.random.default_rng(0), 0
    labels = [
        None,
        "S{}".format,
        lambda i: rng.choice(["control", "low dose", "B12"]),
        lambda i: f"{'abcdefg'[i % 7]}x{'yz'[i % 2] * i}",
    ]
    for trial in range(120):
        count, label = rng.integers(3, 25), labels[trial % 4]
        x = [np.arange(1, count + 1), rng.integers(0, 20, count), rng.lognormal(0, 2, count).round(3)][
            trial % 3
        ]
        y = (2 * x + rng.normal(size=count) * rng.choice([0, 0.3, 5])).round(rng.integers(3))
        text = "".join((f"{label(i)}," if label else "") + f"{x[i]},{y[i]}\n" for i in range(count))
        try:
            assert chosen("who," * bool(label) + "x,y\n" + text).y.tolist() == y.tolist(), text
        except Ambiguous:
            asked += 1
    assert asked <= 1


def test_rows_whose_first_cell_is_a_word_under_numbers_are_no_footnotes():
    text = "pos,x,y\n" + rows("{x}B,{x},{y}", 0, 3) + rows("C,{x},{y}", 3)
    assert chosen(text, x=["x"], y="y").y.tolist() == Y


def test_a_code_belongs_to_the_column_that_is_named():
    text = "t,temp,volts\n0,-999,1\n1,5,-999\n2,7,0\n3,8,4\n"
    with pytest.raises(Ambiguous, match="'-999' in column 'volts'") as caught:
        chosen(text, missing=["temp=none"])
    data = chosen(text, missing=["temp=none", *caught.value.choices["missing"]["missing"], " Volts =0"])
    assert (data.x.tolist(), data.y.tolist()) == ([[0, -999], [3, 8]], [1, 4])
    with pytest.raises(ValueError, match="'volt=0' names no column"):
        chosen(text, missing="volt=0")


def test_a_state_called_sd_is_a_point():
    assert chosen(PEOPLE.replace("Finn", "SD")).y.tolist() == Y


@pytest.mark.parametrize("name", ["iris", "diabetes", "wine", "linnerud"])
def test_published_tables_need_no_option(name):
    frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
    for table in (frame, frame.iloc[:, :-1].rename(columns=lambda name: name.removesuffix(" (cm)"))):
        data = chosen(table.to_csv(index=False))
        assert np.column_stack([data.x, data.y]).tolist() == table.to_numpy().tolist()


def test_the_zeros_of_a_yes_or_no_column_are_no_codes():
    text = (
        "manual,weight,mpg\n1,2.6,21\n1,2.8,22\n0,3.2,21.4\n1,2.3,22.8\n0,3.4,18.7\n1,2.2,32.4\n1,1.6,30.4\n"
    )
    assert len(chosen(text).y) == 7


@pytest.mark.parametrize("label", ["Summe", "Σύνολο", "Total"])
@pytest.mark.parametrize("statistic", [np.sum, np.mean])
@pytest.mark.parametrize("counts_the_code", [True, False])
@pytest.mark.parametrize("answer", [{"missing": "y=-999"}, {"by_column": {"2": {"missing": ["-999"]}}}])
def test_naming_a_code_never_turns_a_summary_into_a_point(label, statistic, counts_the_code, answer):
    last = f"{label},{statistic([*X, 7]):.8g},{statistic(Y + [-999] * counts_the_code):.8g}\n"
    data = chosen(SERIES + "S7,7,-999\n" + last, **answer)
    assert (data.x.tolist(), data.y.tolist()) == ([[x] for x in X], Y)


def test_an_unlabelled_sum_that_counts_a_code_is_still_asked_about():
    with pytest.raises(Ambiguous, match="may sum up"):
        chosen(BARE + "7,-999\n28,-956.6\n", missing="-999")
