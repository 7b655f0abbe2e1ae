"""A word about everything in a game's rows that is not taken as it stands."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from scorekeeper.book.spreadsheet.columns import NAMES, OF_THE_FIRST_ROW, TEAMS
from scorekeeper.book.spreadsheet.parsing import parse_sides_cell
from scorekeeper.book.spreadsheet.rows import InputRow, RowKind
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.steps import find_next_fact
from scorekeeper.pinochle.errors import InputError, join_words, quote
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Outcome, Row
from scorekeeper.pinochle.sheet import Sheet


def warn_about_hands(game: Game, sheet: Sheet, rows: list[InputRow]) -> Iterator[str]:
    """`rows` has one for each hand."""
    pairs = list(zip(rows, sheet.rows, strict=True))
    slips = (slip for typed, row in pairs if (slip := _warn_about_wrong_score(game, typed, row)))
    if slip := next(slips, None):  # the first, as each running total after it differs too
        yield slip
    if not rows or rows[0].is_exported:
        return
    if late := [typed.number for typed, row in pairs if row.outcome is Outcome.VOID]:
        rest = f", like the {len(late) - 1} below it," if late[1:] else ""
        end = f"{game.rules.goal} hands" if game.rules.hands else f"game at {game.rules.goal}"
        yield (
            f"Row {late[0]}{rest} comes after the game’s end ({game.rules.name}, {end}). "
            "It is kept, but not counted."
        )
    if pairs[-1][1].is_open:
        lacking = _name_missing_fact(game, pairs[-1][1])
        yield f"Row {rows[-1].number} has no {lacking}, so that hand is unfinished and not counted."
    elif not sheet.is_finished:
        yield f"The hands stop at row {rows[-1].number}, before the game’s end."
    yield from _warn_about_hand_order(game, rows)


def _warn_about_hand_order(game: Game, rows: list[InputRow]) -> Iterator[str]:
    last, last_passed = game.start_hands, True  # an all-pass may share the next hand's number
    for typed, hand in zip(rows, game.hands, strict=True):
        number = typed.parse_number("hand") or last + 1
        if number > last + 1:
            yield f"Row {typed.number} is hand {number}, and hand {number - 1} is not with it."
        elif number == last and not (last_passed or hand.passed):
            yield f"Row {typed.number} is a second hand {number} in the same game."
        last, last_passed = number, hand.passed
    after_gaps = [row.number for above, row in pairwise(rows) if row.number > above.number + 1]
    unnumbered = not rows[0].cells.keys() & {"game", "hand", "id"}
    if unnumbered and 0 < len(after_gaps) < len(rows) - 1:
        yield f"Row {after_gaps[0]} goes on with the same game, despite the gap above it."


def _name_missing_fact(game: Game, row: Row) -> str:
    with_any_trump = replace(row, hand=replace(row.hand, trump=Suit.SPADES, no_nine=True))
    return find_next_fact(game, with_any_trump).key.replace("_", " ")


def _warn_about_wrong_score(game: Game, typed: InputRow, row: Row) -> str | None:
    """Scores and totals are worked out afresh. The file's own are only compared."""
    if row.result is None:
        return None
    for name, worked_out in (("score", row.result.scores), ("total", row.after.totals)):
        said = typed.parse_numbers(name, len(game.sides))
        if any(a not in (b, None) for a, b in zip(said, worked_out, strict=True)):
            given = join_words("a blank" if n is None else n for n in said)
            return (
                f"Row {typed.number}: the file says {given} under “{name}”, but the hands come to "
                f"{join_words(worked_out)}."
            )
    return None


def warn_about_game(game: Game, sheet: Sheet, top: InputRow, rows: list[InputRow]) -> Iterator[str]:
    """`rows` are all of the game's, with any that closes it."""
    if top.cells.keys() & (set(NAMES) - set(TEAMS)) and top.cells.keys() & set(TEAMS):
        yield f"Row {top.number}: the teams’ names are not read, as the players are given."
    for column in OF_THE_FIRST_ROW:
        for row in (row for row in rows if row.get_text(column) not in ("", top.get_text(column))):
            yield f"Row {row.number}: “{column}” is read only in a game’s first row."
            break
    last = next((row for row in reversed(rows) if row.get_text("winner")), None)
    if last and game.hands and not _is_winner_cell_right(sheet, last):
        said = quote(last.cells["winner"])
        yield f"Row {last.number}: “winner” is {said}, but the hands decide as shown."
    finals = next((row for row in reversed(rows) if row.has_any_side("final")), None)
    if (
        finals
        and tuple(totals := finals.parse_numbers("final", len(game.sides))) != sheet.now.totals
    ):
        yield f"Row {finals.number}: the file says {join_words(totals)}; the hands add up as shown."
    if top.kind is RowKind.TOTALS:
        yield from _warn_about_ignored_cells(top)
    for name in () if top.is_exported else game.players:
        if not any(map(str.isalnum, name)):
            yield f"Row {top.number}: {quote(name)} is read as a player’s name."


def _warn_about_ignored_cells(row: InputRow) -> Iterator[str]:
    if row.parse_yes_no("railroad"):
        yield f"Row {row.number}: with no hands, the railroad is kept only as a win."
    for name in filter(row.has_any_side, ("start", "meld", "adjust")):
        yield f"Row {row.number}: beside a game’s final totals, “{name}” is not kept."
    if {"note", "game note"} <= row.cells.keys():
        yield f"Row {row.number}: beside a note on the game, “note” is not kept."


def _is_winner_cell_right(sheet: Sheet, row: InputRow) -> bool:
    winner = sheet.now.winner
    if winner is not None and row.cells["winner"] == sheet.lineup.format_side_name(winner):
        return True
    with suppress(InputError):
        return parse_sides_cell(sheet.lineup, row, "winner") == [winner]
    return False
