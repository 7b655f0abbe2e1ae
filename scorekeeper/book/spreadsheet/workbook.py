"""Workbooks (.xlsx). A sheet is turned into CSV, and read as any other."""

import csv
import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

from scorekeeper.book.spreadsheet.columns import TEMPLATE
from scorekeeper.book.transfer.source import MAX_FILE_BYTES, TOO_LARGE, InputFile
from scorekeeper.pinochle.errors import InputError

if TYPE_CHECKING:
    from openpyxl import Workbook

MAX_CELLS = 20_000_000
MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_UNREADABLE = "That spreadsheet cannot be read. Save it as .xlsx or CSV, and import that."
Worksheet = tuple[InputFile, str, list[str]]  # as CSV, its name, and all nonempty sheets' names


def is_workbook(source: InputFile) -> bool:
    """Return whether the file is an archive or an .xls. `read_worksheet` refuses all but .xlsx."""
    return source.start.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_worksheet(data: bytes, wanted: str) -> Worksheet:
    """Return the sheet named, or else the first."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_FILE_BYTES:
                raise InputError(f"{TOO_LARGE} An Excel file is measured uncompressed.", "file")
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            return _convert_to_csv(data, wanted)
    except InputError:
        raise
    except Exception as error:  # a damaged workbook can make openpyxl raise almost anything
        raise InputError(_UNREADABLE, "file") from error


def _convert_to_csv(data: bytes, wanted: str) -> Worksheet:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    with (
        closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as values,
        closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
    ):
        titles = (sheet.title for sheet in formulas.worksheets)
        names = [title for title in titles if any(map(any, _iter_cell_rows(formulas, title)))]
        if not names:
            raise InputError("The file is empty.", "file")
        name, text = wanted if wanted in names else names[0], io.StringIO()
        rows = zip(_iter_cell_rows(values, name), _iter_cell_rows(formulas, name), strict=True)
        for computed, typed in rows:
            # A formula that was never worked out is passed on as typed, rather than as a blank.
            csv.writer(text).writerow(a or b for a, b in zip(computed, typed, strict=True))
            if text.tell() > MAX_FILE_BYTES:
                raise InputError(TOO_LARGE, "file")
    return InputFile(text.getvalue().encode("utf-8-sig")), name, names


def _iter_cell_rows(book: "Workbook", name: str) -> Iterator[list[str]]:
    sheet, cells = book[name], 0
    sheet.reset_dimensions()  # some programs write them wrongly
    for row in sheet.iter_rows(values_only=True):
        if (cells := cells + len(row) + 10) > MAX_CELLS:
            raise InputError(f"The sheet “{name}” has too many cells.", "file")
        yield [_format_cell(value) for value in row]


def _format_cell(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.date().isoformat()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def build_template() -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, saved = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Games", "A2"
    for row in csv.reader(TEMPLATE):
        sheet.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    for heading in sheet[1]:
        heading.font = Font(bold=True)
    sheet.column_dimensions["B"].width = 12
    book.save(saved)
    return saved.getvalue()
