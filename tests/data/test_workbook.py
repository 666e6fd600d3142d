"""Excel workbooks."""

import io
import re
import zipfile
from datetime import datetime, timedelta

import pytest
from openpyxl import Workbook

from lsqlab.viz.data import read_table, select


def saved(*sheets, active=0):
    book = Workbook()
    for i, rows in enumerate(sheets):
        sheet = book.create_sheet(f"Run {i}") if i else book.active
        for row in rows:
            sheet.append(row)
    book.active = active
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("decimal", [None, ".", ","])
def test_cells_keep_their_values_with_either_decimal_mark(decimal):
    rows = [
        ["Cooling"],
        [],
        [None, "when", "who", "heat\nloss"],
        [None, datetime(2024, 1, 2), "Ann", 1.234],
        [None, datetime(2024, 1, 3, 12), None, -2.5e-12, None, "mean", 0.6],
        [None, datetime(2024, 1, 4), "Bo", "#N/A"],
        [None, datetime(2024, 1, 5), "Bo", "7"],
        [None, "Total", None, 8.234],
    ]
    data = select(read_table(saved(rows), "book.xlsx", decimal=decimal))
    assert (data.y_name, data.y.tolist(), data.dropped) == ("heat loss", [1.234, -2.5e-12, 7], 1)
    assert data.x.tolist() == [[0], [1.5], [3]]


@pytest.mark.parametrize(("active", "used"), [(0, 1), (1, 1), (2, 2)])
def test_the_open_sheet_is_read_if_it_has_numbers_and_is_named(active, used):
    content = saved([["Read me"]], *([["x", "y"], [1, i], [2, i]] for i in (1, 2)), active=active)
    table = read_table(content, "book.xlsx")
    assert table.columns["y"][0] == used
    assert f"'Run {used}'" in table.notes[0]


def test_a_formula_with_no_saved_result_is_not_taken_for_a_gap():
    with pytest.raises(ValueError, match="cell C2 has a formula"):
        read_table(saved([["a", "b", "y"], [1, 2, "=A2+B2"], [3, 4, "=A3+B3"]]), "book.xlsx")


def test_limits():
    with pytest.raises(ValueError, match="500 columns"):
        read_table(saved([list(range(501))] * 2), "book.xlsx")
    packed = io.BytesIO(saved([[1, 2], [3, 4]]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", bytes(51 * 2**20))
    with pytest.raises(ValueError, match="unpacked workbook is larger"):
        read_table(packed.getvalue(), "book.xlsx")


def test_a_sheet_is_chosen_by_name():
    content = saved(*([["x", "y"], [1, i], [2, i]] for i in (0, 1)))
    assert read_table(content, "book.xlsx", sheet="run 1").columns["y"].tolist() == [1, 1]
    with pytest.raises(ValueError, match="no sheet 'Run 2', only sheets 'Sheet', 'Run 1'"):
        read_table(content, "book.xlsx", sheet="Run 2")


def test_the_fit_is_of_what_the_sheet_shows():
    book, out = Workbook(), io.BytesIO()
    sheet = book.active
    for row in (
        ["t", "y", "old"],
        [timedelta(hours=25), 0.5, 9],
        [timedelta(0), 7, 8],
        [timedelta(0, 1.5), 0.25, 3],
    ):
        sheet.append(row)
    for cell in sheet["B"]:
        cell.number_format = "0%"
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["C"].hidden = True
    book.save(out)
    data = select(read_table(out.getvalue(), "book.xlsx"))
    assert (data.x.tolist(), data.y.tolist(), data.y_label) == ([[90_000], [1.5]], [50, 25], "y (%)")
    assert select(read_table(out.getvalue(), "book.xlsx", lines="2-4")).y.tolist() == [50, 700, 25]


def test_a_strict_open_xml_workbook_is_read():
    source, out = zipfile.ZipFile(io.BytesIO(saved([["a", "b"], [1, 2], [3, 5]]))), io.BytesIO()
    with zipfile.ZipFile(out, "w") as strict:
        for name in source.namelist():
            part = re.sub(
                rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/",
                rb"purl.oclc.org/ooxml/\1/",
                source.read(name),
            )
            strict.writestr(name, part)
    assert select(read_table(out.getvalue(), "strict.xlsx")).y.tolist() == [2, 5]


@pytest.mark.parametrize("total", [(15, 30.1), (12, 23.9)], ids=["SUM", "SUBTOTAL"])
def test_a_sum_is_left_out_whether_or_not_it_counts_a_hidden_row(total):
    book, out = Workbook(), io.BytesIO()
    points = [(f"P{x}", x, y) for x, y in enumerate([2.1, 3.9, 6.2, 8.1, 9.8], 1)]
    for row in [("id", "x", "y"), *points, ("Summe", *total)]:
        book.active.append(row)
    book.active.row_dimensions[4].hidden = True
    book.save(out)
    assert select(read_table(out.getvalue(), "book.xlsx")).y.tolist() == [2.1, 3.9, 8.1, 9.8]
