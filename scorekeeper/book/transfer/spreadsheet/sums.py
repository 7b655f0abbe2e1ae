"""Rows that only add up those above them, and so are neither hands nor games."""

from dataclasses import replace
from itertools import zip_longest

from scorekeeper.book.transfer.spreadsheet.columns import NAMES
from scorekeeper.book.transfer.spreadsheet.rows import Kind, TypedRow
from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.refusal import listed
from scorekeeper.pinochle.rules.rule_sets import MAX_SIDES
from scorekeeper.pinochle.scoring.sheet import Sheet

_LABELS = {
    f"{which}{what}"
    for which in ("", "grand ", "sub", "sub ", "season ", "final ")
    for what in ("total", "totals", "sum", "sums")
}


def if_labelled(row: TypedRow) -> TypedRow:
    """Marks a row that calls itself a total, as against one with a player of that name."""
    labels = {name for name, cell in row.cells.items() if cell.lower().rstrip(":") in _LABELS}
    rest = {name: cell for name, cell in row.cells.items() if name not in labels}
    is_sum = labels and (not rest.keys() & set(NAMES) or labels & {"date", "hand", "game"})
    return replace(row, cells=rest, kind=Kind.SUM) if is_sum else row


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

    def left_out(self, row: TypedRow) -> str | None:
        """Why, if the row is a sum. One that repeats a single row above may be its twin."""
        figures = tuple(n for n in row.figures(MAX_SIDES) if n is not None)
        adds_up = any(figures) and figures in (self._all, self._lately)
        if row.kind is not Kind.SUM and not (adds_up and self._rows != 1):
            return None
        self._lately, self._rows = (), 0
        what = "is the sum of those above" if adds_up else "is called a total"
        return f"Row {row.number} {what}, and is left out."


def only_hands(rows: list[TypedRow]) -> tuple[list[TypedRow], list[str]]:
    """A game's rows of scores, without an opening row of zeros or any subtotal, and why."""
    hands, remarks, running = list[TypedRow](), [], RunningSum()
    for row in rows:
        bare = row.kind is Kind.BY_SCORES and not any(map(row.given, ("bidder", "bid")))
        unnumbered = bare and not row.whole("hand")
        if unnumbered and not hands and rows[1:] and not any(row.figures(MAX_SIDES)):
            remarks.append(f"Row {row.number} is only the score at the start, and is left out.")
        elif unnumbered and not row.has("total") and (why := running.left_out(row)):
            remarks.append(why)
        else:
            hands.append(row)
            running.add(tuple(n for n in row.each("score", MAX_SIDES) if n is not None))
    return hands, remarks


def closes(game: Game, sheet: Sheet, row: TypedRow) -> bool:
    return row.kind is Kind.SUM or tuple(row.figures(len(game.sides))) == sheet.now.totals


def about_closing(game: Game, sheet: Sheet, row: TypedRow) -> list[str]:
    place, totals = f"Row {row.number}", row.figures(len(game.sides))
    if tuple(totals) == sheet.now.totals:
        remark = f"{place} is the sum of the hands above."
    elif None in totals:
        remark = f"{place} is neither a hand nor every side’s total, and is left out."
    else:
        remark = f"{place}: the file says {listed(totals)}; the hands add up as shown."
    return [remark, *([f"{place}: its note is not kept."] if "note" in row.cells else [])]
