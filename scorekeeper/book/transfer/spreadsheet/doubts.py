"""A word about everything in a game's rows that is not taken as it stands."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

from scorekeeper.book.transfer.spreadsheet.columns import NAMES, OF_THE_FIRST_ROW, TEAMS
from scorekeeper.book.transfer.spreadsheet.hands import sides_in
from scorekeeper.book.transfer.spreadsheet.rows import Kind, TypedRow
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry.steps import next_fact
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Refused, listed, shown
from scorekeeper.pinochle.result import Outcome, Row
from scorekeeper.pinochle.scoring.sheet import Sheet


def about_hands(game: Game, sheet: Sheet, rows: list[TypedRow]) -> Iterator[str]:
    """`rows` has one for each hand."""
    pairs = list(zip(rows, sheet.rows, strict=True))
    slips = (slip for typed, row in pairs if (slip := _slip(game, typed, row)))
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
        lacking = _lacking(game, pairs[-1][1])
        yield f"Row {rows[-1].number} has no {lacking}, so that hand is unfinished and not counted."
    elif not sheet.finished:
        yield f"The hands stop at row {rows[-1].number}, before the game’s end."
    yield from _about_the_order(game, rows)


def _about_the_order(game: Game, rows: list[TypedRow]) -> Iterator[str]:
    last, last_passed = game.start_hands, True  # an all-pass may share the next hand's number
    for typed, hand in zip(rows, game.hands, strict=True):
        number = typed.whole("hand") or last + 1
        if number > last + 1:
            yield f"Row {typed.number} is hand {number}, and hand {number - 1} is not with it."
        elif number == last and not (last_passed or hand.passed):
            yield f"Row {typed.number} is a second hand {number} in the same game."
        last, last_passed = number, hand.passed
    after_gaps = [row.number for above, row in pairwise(rows) if row.number > above.number + 1]
    unnumbered = not rows[0].cells.keys() & {"game", "hand", "id"}
    if unnumbered and 0 < len(after_gaps) < len(rows) - 1:
        yield f"Row {after_gaps[0]} goes on with the same game, despite the gap above it."


def _lacking(game: Game, row: Row) -> str:
    with_any_trump = replace(row, hand=replace(row.hand, trump=Suit.SPADES, no_nine=True))
    return next_fact(game, with_any_trump).key.replace("_", " ")


def _slip(game: Game, typed: TypedRow, row: Row) -> str | None:
    """Scores and totals are worked out afresh. The file's own are only compared."""
    if row.result is None:
        return None
    for name, worked_out in (("score", row.result.scores), ("total", row.after.totals)):
        said = typed.each(name, len(game.sides))
        if any(a not in (b, None) for a, b in zip(said, worked_out, strict=True)):
            given = listed("a blank" if n is None else n for n in said)
            return (
                f"Row {typed.number}: the file says {given} under “{name}”, but the hands come to "
                f"{listed(worked_out)}."
            )
    return None


def about_the_whole(game: Game, sheet: Sheet, top: TypedRow, rows: list[TypedRow]) -> Iterator[str]:
    """`rows` are all of the game's, with any that closes it."""
    if top.cells.keys() & (set(NAMES) - set(TEAMS)) and top.cells.keys() & set(TEAMS):
        yield f"Row {top.number}: the teams’ names are not read, as the players are given."
    for column in OF_THE_FIRST_ROW:
        for row in (row for row in rows if row.given(column) not in ("", top.given(column))):
            yield f"Row {row.number}: “{column}” is read only in a game’s first row."
            break
    last = next((row for row in reversed(rows) if row.given("winner")), None)
    if last and game.hands and not _names_the_winner(sheet, last):
        said = shown(last.cells["winner"])
        yield f"Row {last.number}: “winner” is {said}, but the hands decide as shown."
    finals = next((row for row in reversed(rows) if row.has("final")), None)
    if finals and tuple(totals := finals.each("final", len(game.sides))) != sheet.now.totals:
        yield f"Row {finals.number}: the file says {listed(totals)}; the hands add up as shown."
    if top.kind is Kind.TOTALS:
        yield from _beside_totals(top)
    for name in () if top.is_exported else game.players:
        if not any(map(str.isalnum, name)):
            yield f"Row {top.number}: {shown(name)} is read as a player’s name."


def _beside_totals(row: TypedRow) -> Iterator[str]:
    if row.yes("railroad"):
        yield f"Row {row.number}: with no hands, the railroad is kept only as a win."
    for name in filter(row.has, ("start", "meld", "adjust")):
        yield f"Row {row.number}: beside a game’s final totals, “{name}” is not kept."
    if {"note", "game note"} <= row.cells.keys():
        yield f"Row {row.number}: beside a note on the game, “note” is not kept."


def _names_the_winner(sheet: Sheet, row: TypedRow) -> bool:
    winner = sheet.now.winner
    if winner is not None and row.cells["winner"] == sheet.lineup.side_name(winner):
        return True
    with suppress(Refused):
        return sides_in(sheet.lineup, row, "winner") == [winner]
    return False
