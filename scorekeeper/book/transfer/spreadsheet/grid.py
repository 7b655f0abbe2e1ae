"""A CSV file or a workbook's sheet as numbered rows of text."""

import csv
import re
from collections.abc import Iterator
from itertools import islice
from typing import TextIO

from scorekeeper.book.transfer.source import Source
from scorekeeper.book.transfer.spreadsheet import workbook
from scorekeeper.book.transfer.spreadsheet.columns import column_for
from scorekeeper.pinochle.refusal import Refused

TOP_ROWS = 50  # the headings are looked for in these
MOST_ROWS = 2_000_000
LONGEST_ROW = 100_000
Record = tuple[int, list[str]]


class Grid:
    def __init__(self, source: Source, sheet: str = "") -> None:
        self.sheet, self.sheets, delimiters = "", list[str](), ",;\t|"
        if workbook.is_workbook(source):
            source, self.sheet, self.sheets = workbook.sheet_of(source.data, sheet)
            delimiters = ","
        if not source.first_character():
            raise Refused("The file is empty.", "file")
        if max(map(source.data.count, (b"\n", b"\r"))) > MOST_ROWS:
            raise Refused(f"A file can hold {MOST_ROWS:,} rows at most.", "file")
        self._source = source
        tops = {d: list(islice(self._records(d, strict=False), TOP_ROWS)) for d in delimiters}
        self.delimiter = max(tops, key=lambda delimiter: _likelihood(tops[delimiter]))
        self.top = tops[self.delimiter]

    def records(self) -> Iterator[Record]:
        return self._records(self.delimiter, strict=True)

    def _records(self, delimiter: str, *, strict: bool) -> Iterator[Record]:
        # A space after a closing quote is harmless, but a strict reader would stop at it.
        padded = re.compile(f'(?<=[^"{delimiter}]") +(?=[{delimiter}\r\n]|$)')
        number = length = 0

        def lines(text: TextIO) -> Iterator[str]:
            nonlocal length
            while line := text.readline(LONGEST_ROW + 1):
                if (length := length + len(line)) > LONGEST_ROW:
                    raise csv.Error
                yield padded.sub("", line) if '" ' in line else line

        with self._source.open() as text:
            rows = csv.reader(
                lines(text), delimiter=delimiter, skipinitialspace=True, strict=strict
            )
            try:
                for number, cells in enumerate(rows, 1):
                    length = 0
                    yield number, [cell.strip() for cell in cells] if any(cells) else []
            except csv.Error:
                if strict:
                    message = f"Row {number + 1} has a stray quotation mark, or is far too long."
                    raise Refused(message, "file") from None


def _likelihood(top: list[Record]) -> tuple[int, int]:
    """The right delimiter shows the most known headings, or failing that the most cells."""
    known = (len(set(map(column_for, cells[:200])) - {None}) for _, cells in top)
    return max(max(known, default=0), 1), sum(len(cells) for _, cells in top)
