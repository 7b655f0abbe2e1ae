"""Finds the table in a CSV file, however it was saved, and reads single cells."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from ...pinochle.refusal import Refused, shown
from ...pinochle.seating import name_key
from .csv_columns import PLAYERS, column_for, unescaped
from .source import Source

ROWS_BEFORE_HEADER = 50
_BLANK = ("-", "–", "—", "n/a", "na", "null", "none")
_YES, _NO = ("yes", "y", "true", "1", "x", "✓"), ("no", "n", "false", "0", *_BLANK)
_NUMBER = re.compile(r"([+-]?)(\d{1,9}|\d{1,3}(?:[,.' ]\d{3}){1,2})(?:[.,]0{1,2})?", re.ASCII)


@dataclass(frozen=True)
class CsvRow:
    number: int  # as a spreadsheet numbers it
    cells: dict[str, str]  # by column; blank cells are left out

    def refusal(self, column: str, wanted: str) -> Refused:
        said = shown(self.cells.get(column, ""))
        return Refused(f"Row {self.number}: “{column}” must be {wanted}, not {said}.", column)

    def given(self, column: str) -> str:
        """A cell in which a dash means nothing. Not for names or notes."""
        cell = self.cells.get(column, "")
        return "" if cell.lower() in _BLANK else cell

    def whole(self, column: str) -> int | None:
        if not (cell := self.given(column)):
            return None
        plain = name_key(cell).replace("−", "-").replace("–", "-")
        plain = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", plain)  # (285) and 285- are negative
        if not (match := _NUMBER.fullmatch(plain.removeprefix("'"))):
            raise self.refusal(column, "a whole number")
        return int(match[1] + re.sub(r"\D", "", match[2]))

    def each(self, name: str, count: int) -> list[int | None]:
        for extra in range(count + 1, len(PLAYERS) + 1):
            if f"{name} {extra}" in self.cells and self.given(f"{name} {extra}"):
                raise self.refusal(f"{name} {extra}", f"empty, as this game has only {count}")
        return [self.whole(f"{name} {n}") for n in range(1, count + 1)]

    def yes(self, column: str) -> bool:
        cell = self.cells.get(column, "no").lower()
        if cell not in _YES + _NO:
            raise self.refusal(column, "yes or no")
        return cell in _YES


class CsvTable:
    def __init__(self, source: Source) -> None:
        self.source = source
        found = [header for delimiter in ",;\t|" if (header := self._header(delimiter))]
        if not found:
            raise Refused(
                "No row of headings was found. The file needs at least “date”, “player 1” and "
                "“player 2”: the template shows how.",
                "file",
            )
        _, self.delimiter, self.header_row, self.headings = max(found, key=lambda each: each[0])
        self.columns = [column_for(heading) for heading in self.headings]
        for column in filter(None, self.columns):
            if self.columns.count(column) > 1:
                raise Refused(f"Row {self.header_row}: two columns are both “{column}”.", column)

    @property
    def unknown_headings(self) -> list[str]:
        return [
            h for h, column in zip(self.headings, self.columns, strict=True) if h and not column
        ]

    def rows(self) -> Iterator[CsvRow]:
        for number, cells in islice(self._records(self.delimiter), self.header_row, None):
            if any(cells[len(self.columns) :]):
                message = f"Row {number} has more cells than there are headings."
                raise Refused(f"{message} Text with “{self.delimiter}” in it needs quotes.", "file")
            pairs = zip(self.columns, cells, strict=False)
            named = {column: unescaped(cell) for column, cell in pairs if column and cell}
            if named and cells != self.headings:
                yield CsvRow(number, named)

    def _header(self, delimiter: str) -> tuple[int, str, int, list[str]] | None:
        for number, cells in islice(self._records(delimiter, strict=False), ROWS_BEFORE_HEADER):
            known = set(map(column_for, cells[:200])) - {None}
            if known & {"player 1", "team 1"} and len(known) > 1:
                return len(known), delimiter, number, cells[:200]
        return None

    def _records(self, delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
        number = 0
        with self.source.open() as text:
            # A space after a closing quote is harmless, but a strict reader would stop at it.
            padded = re.compile(f'(?<=[^"{delimiter}]") +(?=[{delimiter}\r\n]|$)')
            lines = (padded.sub("", line) if '" ' in line else line for line in text)
            reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)
            try:
                for number, cells in enumerate(reader, 1):
                    yield number, [cell.strip() for cell in cells]
            except csv.Error:
                if strict:
                    message = f"Row {number + 1} has a stray quotation mark, or a huge cell."
                    raise Refused(message, "file") from None
