"""An Excel workbook as tab-separated text, so that it meets the same rules as any other table."""

import csv
import io
import warnings
import zipfile
from decimal import Decimal
from typing import Any

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from lsqlab.viz.data.limits import BROWSER_LIMIT, Refused, check_size, check_width
from lsqlab.viz.data.records import is_value
from lsqlab.viz.data.table import quoted

LAST_ROW = 2**20


def sheet_text(content: bytes, limit: int) -> tuple[str, list[str]]:
    """The sheet that was open on saving, or else the first with numbers, a line a row; and notes."""
    limit = max(limit, 5 * BROWSER_LIMIT)
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), limit, "the unpacked workbook")
        with warnings.catch_warnings(action="ignore"):  # about styles and other parts that are not read
            return _first_table(content, limit)
    except Refused:
        raise
    except Exception as error:  # openpyxl lets whatever a damaged part causes escape
        raise Refused("the file is damaged or is not an Excel workbook. Save it as .xlsx or CSV.") from error


def _first_table(content: bytes, limit: int) -> tuple[str, list[str]]:
    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sorted(sheets, key=lambda sheet: sheet is not book.active):
        text, blanks, has_table = _text(sheet, limit)
        if blanks:
            _check_formulas(load_workbook(io.BytesIO(content), read_only=True)[sheet.title], blanks)
        if has_table:
            note = f"Read sheet {quoted(sheet.title)} of {len(sheets)}. For another, save with that one open."
            return text, [note] * (len(sheets) > 1)
    raise Refused("the workbook has no sheet with rows of numbers.")


def _rows(sheet: Any) -> Any:
    sheet.reset_dimensions()  # some programs state them wrongly
    return sheet.iter_rows(max_row=LAST_ROW)


def _text(sheet: Any, limit: int) -> tuple[str, set[tuple[int, int]], bool]:
    """The text, the cells that exist but have no value, and whether two rows hold two values."""
    out = io.StringIO()
    writer = csv.writer(out, delimiter="\t", lineterminator="\n")
    blanks: set[tuple[int, int]] = set()
    numeric_rows = size = 0
    for row in _rows(sheet):
        size += len(row)
        check_size(size + out.tell(), limit, "the unpacked workbook")
        empty = [cell for cell in row if cell.value is None and cell is not EMPTY_CELL]
        blanks.update((cell.row, cell.column) for cell in empty if cell.data_type == "n")
        cells = [_spelled(cell.value) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        check_width(len(cells))
        numeric_rows += numeric_rows < 2 and sum(map(is_value, cells)) > 1
        writer.writerow(cells)
    return out.getvalue(), blanks, numeric_rows > 1


def _spelled(value: object) -> str:
    if isinstance(value, float):  # 1.234 as 1234e-3, which means the same with either decimal mark
        sign, digits, exponent = Decimal(repr(value)).as_tuple()
        return f"{'-' * sign}{''.join(map(str, digits))}e{exponent}"
    return "" if value is None else " ".join(str(value).split())


def _check_formulas(sheet: Any, blanks: set[tuple[int, int]]) -> None:
    for row in _rows(sheet):
        for cell in row:
            if cell.data_type == "f" and (cell.row, cell.column) in blanks:
                raise Refused(
                    f"cell {cell.coordinate} has a formula with no saved result. "
                    "Open the workbook in a spreadsheet program and save it again."
                )
