"""Carries what the user said about one spreadsheet over to the next with the same headings."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict, replace

from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.headings import ColumnMapping


def hash_cells(cells: list[str]) -> str:
    """Return a hash of a row, whatever its case and however many blank cells end it."""
    text = "\0".join(cells).rstrip("\0").casefold()
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def dump_answers(grid: Grid, mapping: ColumnMapping) -> str:
    """Return the answers as JSON. Rows may move, so those unchecked are known by their cells."""
    skipped = set(mapping.skipped_rows)
    rows = [label for number, label in _label_rows(grid) if number in skipped] if skipped else []
    # The next file's games were most likely played on another day.
    whole_file = {column: cell for column, cell in mapping.whole_file.items() if column != "date"}
    return json.dumps(asdict(mapping) | {"whole_file": whole_file, "skipped_rows": rows})


def list_answered_sheets(remembered: Mapping[str, str]) -> list[str]:
    """Return the names of the worksheets that answers were given for, the latest first."""
    names = (json.loads(answers)["sheet"] for answers in reversed(list(remembered.values())))
    return list(dict.fromkeys(filter(None, names)))


def recall_answers(grid: Grid, remembered: Mapping[str, str]) -> ColumnMapping | None:
    """Return the answers for a sheet's headings, if any. `remembered` is by the headings' hash."""
    for heading_row, cells in grid.top:
        if any(cells) and (found := remembered.get(hash_cells(cells))):
            answers = json.loads(found)
            skipped = set(answers.pop("skipped_rows"))
            rows = [n for n, label in _label_rows(grid) if label in skipped] if skipped else []
            place = {"sheet": grid.sheet, "heading_row": heading_row, "skipped_rows": rows}
            return replace(ColumnMapping(**answers | place), is_remembered=True)
    return None


def _label_rows(grid: Grid) -> Iterator[tuple[int, str]]:
    """Yield each row's number, with a label that tells it even from an identical row."""
    seen = Counter[str]()
    for number, cells in grid.iter_rows():
        seen[digest := hash_cells(cells)] += 1
        yield number, f"{digest}.{seen[digest]}"
