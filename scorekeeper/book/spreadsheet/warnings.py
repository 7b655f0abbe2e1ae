"""Warnings about everything in a game's rows that is not imported as it stands."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from scorekeeper.book.spreadsheet.columns import FIRST_ROW_ONLY, NAMES, TEAMS
from scorekeeper.book.spreadsheet.parsing import parse_sides_cell
from scorekeeper.book.spreadsheet.rows import InputRow, RowKind
from scorekeeper.pinochle.errors import InputError, join_words, quote
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Outcome, Row
from scorekeeper.pinochle.sheet import Sheet


def warn_about_hands(game: Game, sheet: Sheet, rows: list[InputRow]) -> Iterator[str]:
    """Yield warnings about a game's hands, given one row for each."""
    pairs = list(zip(rows, sheet.rows, strict=True))
    mistakes = (_warn_about_wrong_score(game, typed, row) for typed, row in pairs)
    yield from islice(filter(None, mistakes), 1)  # as each running total after it differs too
    if not rows or rows[0].is_exported:
        return
    if late := [typed.number for typed, row in pairs if row.outcome is Outcome.VOID]:
        rest = f", like the {len(late) - 1} below it," if late[1:] else ""
        end = f"{game.rules.goal} hands" if game.rules.hands else f"game at {game.rules.goal}"
        about = f"{game.rules.name}, {end}" if game.rules.goal else game.rules.name
        remark = f"Row {late[0]}{rest} comes after the game’s end ({about})."
        yield f"{remark} It is kept, but not counted."
    if (last := sheet.rows[-1]).is_open:
        lacking = get_kind(game).name_missing_fact(last)
        yield f"Row {rows[-1].number} has no {lacking}, so that hand is unfinished and not counted."
    elif not sheet.is_finished and game.rules.goal:
        yield f"The hands stop at row {rows[-1].number}, before the game’s end."
    yield from _warn_about_hand_order(game, rows)


def _warn_about_hand_order(game: Game, rows: list[InputRow]) -> Iterator[str]:
    last, last_passed = game.start_hands, True  # an all-pass may share the next hand's number
    for typed, hand in zip(rows, game.hands, strict=True):
        number = typed.parse_number("hand") or last + 1
        if number > last + 1:
            yield f"Row {typed.number} is hand {number}, and hand {number - 1} is missing."
        elif number == last and not (last_passed or hand.passed):
            yield f"Row {typed.number} is a second hand {number} in the same game."
        last, last_passed = number, hand.passed
    after_gaps = [row.number for above, row in pairwise(rows) if row.number > above.number + 1]
    unnumbered = not rows[0].cells.keys() & {"game", "hand", "id"}
    if unnumbered and 0 < len(after_gaps) < len(rows) - 1:
        yield f"Row {after_gaps[0]} continues the same game, despite the gap above it."


def _warn_about_wrong_score(game: Game, typed: InputRow, row: Row) -> str | None:
    """Return a warning if the file's scores or totals differ from the computed ones."""
    if row.result is None:
        return None
    for name, computed in (("score", row.result.scores), ("total", row.after.totals)):
        numbers = typed.parse_numbers(name, len(game.sides))
        if any(a not in (b, None) for a, b in zip(numbers, computed, strict=True)):
            given = join_words("a blank" if n is None else n for n in numbers)
            claim = f"Row {typed.number}: the file says {given} under “{name}”"
            return f"{claim}, but the hands add up to {join_words(computed)}."
    return None


def warn_about_game(game: Game, sheet: Sheet, top: InputRow, rows: list[InputRow]) -> Iterator[str]:
    """Yield warnings about a whole game, given all its rows, with any that closes it."""
    if top.cells.keys() & (set(NAMES) - set(TEAMS)) and top.cells.keys() & set(TEAMS):
        yield f"Row {top.number}: the teams’ names are not read, because the players are given."
    for column in FIRST_ROW_ONLY:
        expected = ("", top.get_text(column))
        if row := next((row for row in rows if row.get_text(column) not in expected), None):
            yield f"Row {row.number}: “{column}” is read only in a game’s first row."
    last = next((row for row in reversed(rows) if row.get_text("winner")), None)
    if last and game.hands and not _is_winner_cell_right(sheet, last):
        cell = quote(last.cells["winner"])
        yield f"Row {last.number}: “winner” is {cell}, but the hands decide as shown."
    finals = next((row for row in reversed(rows) if row.has_any_side("final")), None)
    totals = finals.parse_numbers("final", len(game.sides)) if finals else []
    if finals and tuple(totals) != sheet.now.totals:
        yield f"Row {finals.number}: the file says {join_words(totals)}; the hands add up as shown."
    if top.kind is RowKind.TOTALS:
        if top.parse_yes_no("railroad"):
            yield f"Row {top.number}: with no hands, the railroad is kept only as a win."
        elif game.awarded is not None and not top.get_text("awarded"):
            yield f"Row {top.number}: the winner is not ahead, so the win is kept as a forfeit."
        for name in filter(top.has_any_side, ("start", "meld", "adjust")):
            yield f"Row {top.number}: in a row of final totals, “{name}” is not kept."
        if {"note", "game note"} <= top.cells.keys():
            yield f"Row {top.number}: the game already has a note, so “note” is not kept."
    for name in () if top.is_exported else game.players:
        if not any(map(str.isalnum, name)):
            yield f"Row {top.number}: {quote(name)} is read as a player’s name."


def _is_winner_cell_right(sheet: Sheet, row: InputRow) -> bool:
    winner = sheet.now.winner
    if winner is not None and row.cells["winner"] == sheet.lineup.format_side_name(winner):
        return True
    with suppress(InputError):
        return parse_sides_cell(sheet.lineup, row, "winner") == [winner]
    return False


def warn_about_closing_row(game: Game, sheet: Sheet, row: InputRow) -> Iterator[str]:
    place, totals = f"Row {row.number}", row.parse_totals(len(game.sides))
    if tuple(totals) == sheet.now.totals:
        yield f"{place} is the sum of the hands above."
    elif None in totals:
        yield f"{place} is neither a hand nor every team’s total, and is left out."
    else:
        yield f"{place}: the file says {join_words(totals)}; the hands add up as shown."
    if "note" in row.cells:
        yield f"{place}: its note is not kept."
