"""The form on which the user unchecks rows of a spreadsheet."""

import re
from collections.abc import Collection
from itertools import islice

from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.headings import ColumnMapping
from scorekeeper.screens.controls import TemplateData

ROWS_PER_PAGE = 100
ROW_LENGTH = 160


def build_rows_page(grid: Grid, mapping: ColumnMapping, first: int) -> TemplateData:
    """Return a page of the rows from number `first`, with the other pages' unchecked rows."""
    start, skipped = max(first, mapping.heading_row + 1), set(mapping.skipped_rows)
    filled = ((n, cells) for n, cells in grid.iter_rows() if n >= start and any(cells))
    found = list(islice(filled, ROWS_PER_PAGE + 1))
    rows = [
        TemplateData(
            number=number,
            text=" · ".join(filter(None, cells))[:ROW_LENGTH],
            checked=number not in skipped,
        )
        for number, cells in found[:ROWS_PER_PAGE]
    ]
    shown = {number for number, _ in found[:ROWS_PER_PAGE]}
    return TemplateData(
        rows=rows,
        listed=" ".join(map(str, sorted(skipped | shown))),
        following=found[-1][0] if found[ROWS_PER_PAGE:] else None,
        has_pages=bool(found[ROWS_PER_PAGE:]) or start > mapping.heading_row + 1,
    )


def parse_rows_form(listed: str, checked: Collection[str]) -> list[int]:
    """Return the numbers of the unchecked rows, from the form of `build_rows_page`."""
    return [int(number) for number in re.findall("[0-9]{1,9}", listed) if number not in checked]
