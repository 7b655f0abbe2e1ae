"""Rows that give only figures: are they a game's totals, a hand's scores, or running totals?"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, pairwise

from scorekeeper.book.spreadsheet import sums
from scorekeeper.book.spreadsheet.columns import ALL_PASS, CONTRACT, FIGURES, HAND_FACTS
from scorekeeper.book.spreadsheet.rows import InputRow, RowKind
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.rule_sets import MAX_SIDES

_NO_ROW = InputRow(0, {})
_FIGURE = re.compile(f"({'|'.join(FIGURES)}) [1-{MAX_SIDES}]")
_PLAY = {
    name for name in HAND_FACTS - CONTRACT if not re.match("railroad|out of turn|adjust", name)
}
_MELD = {column for column in _PLAY if "meld" in column}


def classify_rows(rows: Iterable[InputRow], columns: list[str]) -> Iterator[InputRow]:
    """Marks the hands known only by their scores, and names every figure `score` or `total`."""
    # Meld alone cannot score a hand, so a file with no card points goes by its scores.
    play = _PLAY if any(column.startswith("cards") for column in columns) else _PLAY - _MELD
    if not any(map(_FIGURE.fullmatch, columns)):
        yield from rows
        return
    above = _NO_ROW
    for row, below in pairwise(chain(rows, [_NO_ROW])):
        if row.is_exported:  # an export says what it means
            yield row
            continue
        row = sums.mark_if_labeled_total(row)
        kind = row.kind
        if kind is not RowKind.SUM and _has_only_scores(row, play):
            kind = RowKind.BY_SCORES if _is_a_hand(row, (above, below), play) else RowKind.TOTALS
        yield replace(row, cells=_rename_score_columns(row), kind=kind)
        above = row


def _has_only_scores(row: InputRow, play: set[str]) -> bool:
    all_pass = row.cells.get("bidder", "").lower() in ALL_PASS
    facts = all_pass or any(map(row.has_value, play & row.cells.keys()))
    return not facts and any(map(row.has_any_side, FIGURES))


def _is_a_hand(row: InputRow, beside: Iterable[InputRow], play: set[str]) -> bool:
    if row.has_any_side("hand score") or row.has_any_side("running total"):
        return True
    if row.has_any_side("final"):
        return row.has_any_side("score") or row.has_any_side("total")
    game = [row.cells.get(column) for column in ("game", "date")]
    numbered_alike = game[0] and any(
        _has_only_scores(other, play)
        and other.cells.get("game") == game[0]
        and (None in (game[1], other.cells.get("date")) or other.cells["date"] == game[1])
        for other in beside
    )
    both = row.has_any_side("score") and row.has_any_side("total")
    return bool(numbered_alike or both or any(map(row.get_text, ("hand", *CONTRACT))))


def _rename_score_columns(row: InputRow) -> dict[str, str]:
    """A game's final totals that stand beside one of its hands are kept apart, to be compared."""
    beside_a_hand = any(
        map(row.has_any_side, ("score", "total", "hand score", "running total", "cards"))
    )
    names = {"hand score": "score", "running total": "total"}
    names |= {} if beside_a_hand else {"final": "total"}
    cells = {}
    for column, cell in row.cells.items():
        name, _, side = column.rpartition(" ")
        if name in names and f"{names[name]} {side}" in row.cells:
            raise row.make_cell_error(column, f"empty, as “{names[name]} {side}” is given")
        cells[f"{names[name]} {side}" if name in names else column] = cell
    return cells


def convert_running_totals(game: Game, rows: list[InputRow]) -> Iterator[InputRow]:
    """One game's hands, with running totals turned into each hand's scores."""
    sides = len(game.sides)
    before: list[int | None] = list(game.opening_totals)
    for row in rows:
        totals = row.parse_numbers("total", sides)
        if row.kind is RowKind.BY_SCORES:
            cells = {column: cell for column, cell in row.cells.items() if column not in _MELD}
            cells |= {} if row.has_any_side("score") else _subtract_totals(row, before, totals)
            yield replace(row, cells={**cells, "scores only": "yes"})
        else:
            yield row
        counts = (
            row.has_any_side("score")
            or row.has_any_side("total")
            or row.has_any_side("cards")
            or row.has_any_side("meld")
        )
        before = totals if counts else before


def _subtract_totals(
    row: InputRow, before: list[int | None], after: list[int | None]
) -> dict[str, str]:
    cells = {}
    for side, (old, new) in enumerate(zip(before, after, strict=True), 1):
        if old is None or new is None:
            raise row.make_cell_error(f"total {side}", "a running total, as must the one above it")
        cells[f"score {side}"] = str(new - old)
    return cells
