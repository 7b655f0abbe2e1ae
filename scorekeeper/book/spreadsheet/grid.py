"""A CSV file or a workbook's sheet as numbered rows of text."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from scorekeeper.book.spreadsheet import workbook
from scorekeeper.book.spreadsheet.columns import match_heading
from scorekeeper.book.transfer.source import InputFile
from scorekeeper.pinochle.errors import InputError

TOP_ROWS = 50  # the headings are looked for in these
MAX_ROWS = 2_000_000
MAX_ROW_LENGTH = 100_000
NumberedRow = tuple[int, list[str]]


class Grid:
    def __init__(self, source: InputFile, sheet: str = "") -> None:
        self.sheet, self.sheets, delimiters = "", list[str](), ",;\t|"
        if workbook.is_workbook(source):
            source, self.sheet, self.sheets = workbook.read_worksheet(source.data, sheet)
            delimiters = ","
        if not source.read_first_character():
            raise InputError("The file is empty.", "file")
        if max(map(source.data.count, (b"\n", b"\r"))) > MAX_ROWS:
            raise InputError(f"A file can hold {MAX_ROWS:,} rows at most.", "file")
        self._source = source
        tops = {d: list(islice(self._iter_rows(d, strict=False), TOP_ROWS)) for d in delimiters}
        self.delimiter = max(tops, key=lambda delimiter: _score_delimiter(tops[delimiter]))
        self.top = tops[self.delimiter]

    def iter_rows(self) -> Iterator[NumberedRow]:
        return self._iter_rows(self.delimiter, strict=True)

    def _iter_rows(self, delimiter: str, *, strict: bool) -> Iterator[NumberedRow]:
        # A space after a closing quote is harmless, but a strict reader would stop at it.
        padded = re.compile(f'(?<=[^"{delimiter}]") +(?=[{delimiter}\r\n]|$)')
        number = length = 0

        def read_lines(text: TextIO) -> Iterator[str]:
            nonlocal length
            while line := text.readline(MAX_ROW_LENGTH + 1):
                if (length := length + len(line)) > MAX_ROW_LENGTH:
                    raise csv.Error
                yield padded.sub("", line) if '" ' in line else line

        with self._source.open() as text:
            lines = read_lines(text)
            rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
            try:
                for number, cells in enumerate(rows, 1):
                    length = 0
                    yield number, [cell.strip() for cell in cells] if any(cells) else []
            except csv.Error:
                if strict:
                    message = f"Row {number + 1} has a stray quotation mark, or is far too long."
                    raise InputError(message, "file") from None


def _score_delimiter(top: list[NumberedRow]) -> tuple[int, int]:
    """Return a rank for a delimiter: by the known headings it shows, and then by the cells."""
    known = (len(set(map(match_heading, cells[:200])) - {None}) for _, cells in top)
    return max(max(known, default=0), 1), sum(len(cells) for _, cells in top)
