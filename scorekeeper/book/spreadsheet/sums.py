"""Finds the rows of a spreadsheet that only add up other rows."""

import re
from dataclasses import replace
from itertools import zip_longest

from scorekeeper.book.spreadsheet.columns import NAMES
from scorekeeper.book.spreadsheet.rows import InputRow, RowKind
from scorekeeper.pinochle.game import Totals
from scorekeeper.pinochle.limits import MAX_SIDES

_TOTAL_LABEL = re.compile("(grand |sub ?|season |final )?(total|sum)s?:*")


def mark_if_labeled_total(row: InputRow) -> InputRow:
    """Return the row, marked as a sum if it is labeled one and that is no player's name."""
    labels = {name for name, cell in row.cells.items() if _TOTAL_LABEL.fullmatch(cell.lower())}
    rest = {name: cell for name, cell in row.cells.items() if name not in labels}
    is_sum = labels and (not rest.keys() & set(NAMES) or labels & {"date", "hand", "game"})
    return replace(row, cells=rest, kind=RowKind.SUM) if is_sum else row


class RunningSum:
    """The sums of every row so far, and of the rows since the last row of sums."""

    def __init__(self) -> None:
        self._all: Totals = ()
        self._recent: Totals = ()
        self._rows = 0

    def add(self, figures: Totals) -> None:
        self._all = tuple(map(sum, zip_longest(self._all, figures, fillvalue=0)))
        self._recent = tuple(map(sum, zip_longest(self._recent, figures, fillvalue=0)))
        self._rows += 1

    def explain_if_sum(self, row: InputRow) -> str | None:
        """Return a remark if the row is a sum. A repeat of a single row may be a real one."""
        figures = tuple(n for n in row.parse_totals(MAX_SIDES) if n is not None)
        adds_up = any(figures) and figures in (self._all, self._recent)
        if row.kind is not RowKind.SUM and not (adds_up and self._rows != 1):
            return None
        self._recent, self._rows = (), 0
        what = "is the sum of those above" if adds_up else "is labeled as a total"
        return f"Row {row.number} {what}, and is left out."


def drop_subtotal_rows(rows: list[InputRow]) -> tuple[list[InputRow], list[str]]:
    """Return a game's rows without subtotals or an opening row of zeros, and remarks on those."""
    hands, remarks, running = list[InputRow](), [], RunningSum()
    for row in rows:
        bare = row.kind is RowKind.BY_SCORES and not any(map(row.get_text, ("bidder", "bid")))
        unnumbered = bare and not row.parse_number("hand")
        if unnumbered and not hands and rows[1:] and not any(row.parse_totals(MAX_SIDES)):
            remarks.append(f"Row {row.number} is only the score at the start, and is left out.")
        elif unnumbered and not row.has_any_side("total") and (why := running.explain_if_sum(row)):
            remarks.append(why)
        else:
            hands.append(row)
            running.add(tuple(n for n in row.parse_numbers("score", MAX_SIDES) if n is not None))
    return hands, remarks
