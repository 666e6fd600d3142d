"""An Excel workbook as a grid of what its sheet shows, so that it meets the same rules as any other table."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from datetime import timedelta
from typing import Any
from xml.etree.ElementTree import iterparse

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from lsqlab.viz.data.cells import is_value
from lsqlab.viz.data.doubts import listed, quoted
from lsqlab.viz.data.grid import Grid, join
from lsqlab.viz.data.limits import BROWSER_LIMIT, COLUMN_LIMIT, Refused, check_size, check_width
from lsqlab.viz.data.numbered import NumberedText
from lsqlab.viz.data.options import Options

LAST_ROW = 2**20
_STRICT = {
    b"purl.oclc.org/ooxml/spreadsheetml/main": b"schemas.openxmlformats.org/spreadsheetml/2006/main",
    b"purl.oclc.org/ooxml/officeDocument/": b"schemas.openxmlformats.org/officeDocument/2006/",
}
"""The namespaces of Strict Open XML, with the usual ones, which are all that openpyxl knows."""


def sheet_grid(content: bytes, options: Options, limit: int) -> Grid:
    """The sheet that is named; or the one that was open on saving; or else the first with numbers."""
    limit = max(limit, 5 * BROWSER_LIMIT)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            check_size(sum(part.file_size for part in archive.infolist()), limit, "the unpacked workbook")
            index = archive.read("xl/workbook.xml")
            uncomputed = re.search(rb'fullCalcOnLoad="(1|true)"', index)
            content = _with_usual_namespaces(archive) if any(name in index for name in _STRICT) else content
            book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            sheets = sorted(book.worksheets, key=lambda sheet: sheet is not book.active)
            titles = [sheet.title for sheet in sheets if sheet.sheet_state == "visible"]
            named = [
                sheet.title for sheet in sheets if sheet.title.casefold() == str(options.sheet).casefold()
            ]
            if options.sheet and not named:
                raise Refused(f"there is no sheet {quoted(options.sheet)}, only {_listed(titles)}.")
            for title in named if options.sheet else titles:
                grid = Grid(
                    NumberedText(""), "\t", sheets=(title, *(other for other in titles if other != title))
                )
                rows = _cells(book[title], grid, options.decimal or ".", limit)
                _apply_markup(book[title], grid, rows, bool(uncomputed), limit)
                if options.sheet or sum(sum(map(is_value, row)) > 1 for row in rows[:5000]) > 1:
                    width = max(map(len, rows))
                    check_size(width * len(rows), limit, "the unpacked workbook")
                    texts = (join(row + [""] * (width - len(row)), "\t") if row else "" for row in rows[1:])
                    grid.text = NumberedText("\n".join(texts))
                    if len(grid.sheets) > 1:
                        grid.notes.append(f"Read sheet {quoted(title)}, not {_listed(grid.sheets[1:])}.")
                    return grid
            raise Refused("the workbook has no sheet with rows of numbers.")
    except Refused:
        raise
    except Exception as error:  # openpyxl lets whatever a damaged part causes escape
        raise Refused("the file is damaged or is not an Excel workbook. Save it as .xlsx or CSV.") from error


def _with_usual_namespaces(archive: zipfile.ZipFile) -> bytes:
    with zipfile.ZipFile(out := io.BytesIO(), "w") as copy:
        for name in archive.namelist():
            part = archive.read(name)
            for strict, usual in _STRICT.items():
                part = part.replace(strict, usual)
            copy.writestr(name, part)
    return out.getvalue()


def _listed(titles: Iterable[str]) -> str:
    return listed("sheet", [quoted(title) for title in titles])


def _cells(sheet: Any, grid: Grid, decimal: str, limit: int) -> list[list[str]]:
    sheet.reset_dimensions()  # some programs state them wrongly
    rows: list[list[str]] = [[]]
    size = 0
    for row in sheet.iter_rows(max_row=LAST_ROW):
        cells = [_shown(cell, decimal) for cell in row]
        check_size(size := size + len(cells) + sum(map(len, cells)), limit, "the unpacked workbook")
        while cells and not cells[-1]:
            cells.pop()
        check_width(len(cells))
        if not grid.decimal and any(isinstance(cell.value, float) for cell in row):
            grid.decimal = decimal
        rows.append(cells)
    return rows


def _shown(cell: Any, decimal: str) -> str:
    value = cell.value
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    if type(value) not in (int, float):
        return "" if value is None else " ".join(str(value).split())[:200]
    percent = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format or "")
    return (f"{100 * value:.15g}%" if percent else repr(value)).replace(".", decimal)


def _apply_markup(sheet: Any, grid: Grid, rows: list[list[str]], uncomputed: bool, limit: int) -> None:
    """Hidden rows, merged cells and formulas, which openpyxl does not report while it streams a sheet."""
    results: dict[str, str] = {}
    merged, size = [], 0
    for _, element in iterparse(sheet._get_source()):
        tag, hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "c" and len(element) and element[0].tag.endswith("}f") and element.get("t", "n") == "n":
            results.setdefault(element.findtext("{*}v") or "", element.get("r", ""))
        elif tag == "row":
            grid.hidden.update([int(element.get("r", 0))] * hidden)
            element.clear()
        elif tag == "col" and hidden:
            grid.hidden_columns.update(
                range(COLUMN_LIMIT)[int(element.attrib["min"]) - 1 : int(element.attrib["max"])]
            )
        elif tag == "mergeCell":
            left, top, _, bottom = range_boundaries(element.attrib["ref"])
            if top < bottom and top < len(rows) and is_value(cell := "".join(rows[top][left - 1 : left])):
                merged.append(element.attrib["ref"])
                check_size(size := size + (bottom - top) * left, limit, "the unpacked workbook")
                for row in rows[top + 1 : bottom + 1]:
                    row += [""] * (left - len(row))
                    row[left - 1] = cell
    # A script that cannot work formulas out saves nothing or 0 for each, and asks the spreadsheet to do it.
    if "" in results or (uncomputed and list(results) == ["0"]):
        raise Refused(
            f"cell {results.get('') or results['0']} has a formula with no saved result. "
            "Open the workbook in a spreadsheet program and save it again."
        )
    if merged:
        grid.notes.append(f"A merged cell counts for each of its rows: {listed('range', merged)}.")
