"""One row of a spreadsheet, and how its cells are written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto

from scorekeeper.book.spreadsheet.columns import PLAYERS, YES_OR_NO
from scorekeeper.pinochle.errors import InputError, quote
from scorekeeper.pinochle.limits import MAX_SIDES
from scorekeeper.pinochle.seating import normalize_text

DASHES = ("-", "–", "—")
_BLANK = (*DASHES, "n/a", "na", "null", "none")
_YES, _NO = ("yes", "y", "true", "1", "x", "✓"), ("no", "n", "false", "0", *_BLANK)
_NUMBER = re.compile(r"([+-]?)(\d{1,9}|\d{1,3}(?:[,.' ]\d{3}){1,2})(?:[.,]0{1,2})?", re.ASCII)
_ADDITION = re.compile(r"=?\d{1,9}( ?\+ ?\d{1,9}){1,20}", re.ASCII)
TWO_TOTALS = re.compile(r"-?\d{1,9} ?(?:[-–—:/]|to) ?-?\d{1,9}", re.ASCII)
OWN_COLUMNS = "Each side needs its own column, such as “total 1” and “total 2”."
MAX_MISTAKES = 50
# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
_FORMULA_MARKS = ("=", "+", "-", "@", "＝", "＋", "－", "＠", "'")
OptionalNumbers = list[int | None]


class RowError(InputError):
    """An error whose message already names its row."""

    def __init__(self, row: int, message: str, field: str | None) -> None:
        super().__init__(message, field)
        self.row = row


class ManyRowsError(InputError):
    """All of a sheet's mistakes, a line each."""


class Mistakes:
    """A sheet's mistakes, gathered so that one pass through the file can fix them all."""

    def __init__(self) -> None:
        self._errors: dict[str, RowError] = {}

    def __len__(self) -> int:
        return len(self._errors)

    def __enter__(self) -> None:
        """Begin a block that a mistake ends, and after which reading goes on."""

    def __exit__(self, _type: object, error: BaseException | None, _trace: object) -> bool:
        if isinstance(error, RowError):
            self.add(error)
        return isinstance(error, RowError)

    def add(self, error: RowError) -> None:
        self._errors.setdefault(str(error), error)
        if len(self._errors) > MAX_MISTAKES:
            self.raise_if_any()

    def raise_if_any(self) -> None:
        if errors := sorted(self._errors.values(), key=lambda error: error.row):
            more = ["There are more mistakes below these."] if errors[MAX_MISTAKES:] else []
            lines = [*map(str, errors[:MAX_MISTAKES]), *more]
            raise ManyRowsError("\n".join(lines), errors[0].field)


class RowKind(Enum):
    AS_GIVEN = auto()
    BY_SCORES = auto()  # a hand of which only the scores or running totals are known
    TOTALS = auto()  # a whole game's
    SUM = auto()  # labeled as a total
    SUMMARY = auto()  # other figures about the games above, such as their average


@dataclass(frozen=True)
class InputRow:
    number: int  # as a spreadsheet numbers it
    cells: dict[str, str]  # by column; blank cells are left out
    kind: RowKind = RowKind.AS_GIVEN
    headings: Mapping[str, str] = field(default_factory=dict)  # where the file has its own

    @property
    def is_exported(self) -> bool:
        """Return whether an export wrote the row. A person may have typed an id too."""
        return "id" in self.cells and "start hands" in self.cells

    def make_error(self, message: object, field: str | None) -> RowError:
        return RowError(self.number, f"Row {self.number}: {message}", field)

    def make_cell_error(self, column: str, wanted: str) -> RowError:
        cell = quote(self.cells.get(column, ""))
        heading = self.headings.get(column, column)
        return self.make_error(f"“{heading}” must be {wanted}, not {cell}.", column)

    def get_text(self, column: str) -> str:
        """Return a cell, or "" for a dash. Not for names or notes."""
        cell = self.cells.get(column, "")
        return "" if cell.lower() in _BLANK else cell

    def has_value(self, column: str) -> bool:
        """Return whether a cell holds more than a dash or a no."""
        return self.cells.get(column, "no").lower() not in (_NO if column in YES_OR_NO else _BLANK)

    def parse_number(self, column: str) -> int | None:
        if not (cell := self.get_text(column)):
            return None
        if (number := parse_number_cell(cell)) is None:
            error = self.make_cell_error(column, "a whole number")
            advice = f" {OWN_COLUMNS}" if TWO_TOTALS.fullmatch(cell) else ""
            raise RowError(self.number, f"{error}{advice}", column)
        return number

    def parse_numbers(self, name: str, count: int) -> OptionalNumbers:
        for extra in range(count + 1, len(PLAYERS) + 1):
            if (column := f"{name} {extra}") in self.cells and self.get_text(column):
                raise self.make_cell_error(column, f"empty, as this game has only {count}")
        return [self.parse_number(f"{name} {n}") for n in range(1, count + 1)]

    def parse_totals(self, sides: int) -> OptionalNumbers:
        return self.parse_numbers("total" if self.has_any_side("total") else "score", sides)

    def has_any_side(self, *names: str) -> bool:
        """Return whether any side has a value under any of these names."""
        sides = range(1, MAX_SIDES + 1)
        return any(self.get_text(f"{name} {side}") for name in names for side in sides)

    def parse_yes_no(self, column: str) -> bool:
        cell = self.cells.get(column, "no").lower()
        if cell not in _YES + _NO:
            raise self.make_cell_error(column, "yes or no")
        return cell in _YES


def parse_number_cell(cell: str) -> int | None:
    plain = normalize_text(cell).replace("−", "-").replace("–", "-").removeprefix("'")
    if _ADDITION.fullmatch(plain):
        return sum(map(int, re.findall(r"\d+", plain)))
    plain = re.sub(r"^\((.*)\)$|^(.*)-$", r"-\1\2", plain)  # (285) and 285- are negative
    match = _NUMBER.fullmatch(plain)
    return int(match[1] + re.sub(r"\D", "", match[2])) if match else None


def escape_formula(text: str) -> str:
    return f"'{text}" if text.startswith(_FORMULA_MARKS) else text


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_MARKS) else cell
