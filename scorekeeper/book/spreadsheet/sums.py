"""Rows that only add up those above them, and so are neither hands nor games."""

from dataclasses import replace
from itertools import zip_longest

from scorekeeper.book.spreadsheet.columns import NAMES
from scorekeeper.book.spreadsheet.rows import InputRow, RowKind
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.rule_sets import MAX_SIDES
from scorekeeper.pinochle.sheet import Sheet

_LABELS = {
    f"{which}{what}"
    for which in ("", "grand ", "sub", "sub ", "season ", "final ")
    for what in ("total", "totals", "sum", "sums")
}


def mark_if_labeled_total(row: InputRow) -> InputRow:
    """Marks a row that calls itself a total, as against one with a player of that name."""
    labels = {name for name, cell in row.cells.items() if cell.lower().rstrip(":") in _LABELS}
    rest = {name: cell for name, cell in row.cells.items() if name not in labels}
    is_sum = labels and (not rest.keys() & set(NAMES) or labels & {"date", "hand", "game"})
    return replace(row, cells=rest, kind=RowKind.SUM) if is_sum else row


class RunningSum:
    """Of every row so far, and of those since the last row of sums."""

    def __init__(self) -> None:
        self._all: Totals = ()
        self._lately: Totals = ()
        self._rows = 0

    def add(self, figures: Totals) -> None:
        self._all, self._lately = (
            tuple(map(sum, zip_longest(each, figures, fillvalue=0)))
            for each in (self._all, self._lately)
        )
        self._rows += 1

    def explain_if_sum(self, row: InputRow) -> str | None:
        """Why, if the row is a sum. One that repeats a single row above may be its twin."""
        figures = tuple(n for n in row.parse_totals(MAX_SIDES) if n is not None)
        adds_up = any(figures) and figures in (self._all, self._lately)
        if row.kind is not RowKind.SUM and not (adds_up and self._rows != 1):
            return None
        self._lately, self._rows = (), 0
        what = "is the sum of those above" if adds_up else "is called a total"
        return f"Row {row.number} {what}, and is left out."


def drop_subtotal_rows(rows: list[InputRow]) -> tuple[list[InputRow], list[str]]:
    """A game's rows of scores, without an opening row of zeros or any subtotal, and why."""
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


def is_closing_row(game: Game, sheet: Sheet, row: InputRow) -> bool:
    return row.kind is RowKind.SUM or tuple(row.parse_totals(len(game.sides))) == sheet.now.totals


def warn_about_closing_row(game: Game, sheet: Sheet, row: InputRow) -> list[str]:
    place, totals = f"Row {row.number}", row.parse_totals(len(game.sides))
    if tuple(totals) == sheet.now.totals:
        remark = f"{place} is the sum of the hands above."
    elif None in totals:
        remark = f"{place} is neither a hand nor every side’s total, and is left out."
    else:
        remark = f"{place}: the file says {join_words(totals)}; the hands add up as shown."
    return [remark, *([f"{place}: its note is not kept."] if "note" in row.cells else [])]
