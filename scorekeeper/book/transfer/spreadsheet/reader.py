"""Reads the games in a spreadsheet: an export, or old paper games typed in."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from ....pinochle.game import Game, Totals
from ....pinochle.refusal import Refused, listed
from ....pinochle.rules.rule_sets import DEFAULT
from ....pinochle.scoring.result import Outcome
from ....pinochle.scoring.sheet import Sheet, replay
from ....pinochle.validation.games import HandRefused, read_game
from ..source import MOST_GAMES, TOO_MANY, Arrival, Contents, Source
from . import doubts
from .columns import NAMES
from .dates import Dates
from .figures import sorted_out, with_scores
from .grid import Grid
from .groups import grouped, in_order, is_hand
from .hands import hand_in
from .heading import final_totals, heading
from .rows import TypedRow
from .table import Meanings, Table

MOST_REMARKS = 100
_SAME_TABLE = ("date", "rules", "house rules", *NAMES)


def read(source: Source, today: str, meanings: Meanings) -> Contents:
    table, dates = Table(Grid(source, meanings.sheet), meanings), Dates(today)
    for count, rows in enumerate(grouped(sorted_out(table.rows(), table.columns)), 1):
        dates.notice(rows[0])
        if count > MOST_GAMES and not source.is_export:
            raise Refused(TOO_MANY, "file")
    reader = _Reader(dates, list(table.remarks())[:MOST_REMARKS])
    groups = grouped(sorted_out(table.rows(), table.columns))
    return Contents(
        (game for rows in groups for game in reader.games(rows)), remarks=reader.remarks
    )


class _Reader:
    """Takes each game's rows in turn, and remembers what came above."""

    def __init__(self, dates: Dates, remarks: list[str]) -> None:
        self._dates, self.remarks = dates, remarks
        self._said = set[str]()
        self._above: tuple[Game, Sheet] | None = None
        self._sum: Totals = ()  # of every game so far
        self._subtotal: Totals = ()  # of those since the last row of sums
        self._added_up = 0  # how many games that is

    def games(self, rows: list[TypedRow]) -> Iterator[Arrival]:
        top, hands = rows[0], in_order([row for row in rows if is_hand(row)])
        closing = rows[-1] if hands and not is_hand(rows[-1]) else None
        try:
            if not hands and self._is_a_sum(top):
                return
            yield from self._split(top, hands, closing)
        except Refused as refusal:
            placed = str(refusal).startswith("Row ")
            raise (refusal if placed else refusal.at(f"Row {top.number}")) from None

    def _split(
        self, top: TypedRow, hands: list[TypedRow], closing: TypedRow | None
    ) -> Iterator[Arrival]:
        """With nothing to say where a game stops, the hand after its end begins the next."""
        date, about_date = self._dates.read(top)
        said, empty = heading(top, date, has_hands=bool(hands))
        numbered, remarks = bool(top.cells.keys() & {"id", "game"}), list(about_date)
        if not closing and _ends_with_its_sum(empty, hands):
            closing = replace(hands.pop(), by_scores=False, called_a_sum=True)
        self._explain(top, hands)
        while True:
            game, sheet = _read(said, empty, hands)
            if sheet.finished and not numbered and "hand" not in top.cells:
                counted = sum(row.outcome is not Outcome.VOID for row in sheet.rows) or len(hands)
                game = replace(game, hands=game.hands[:counted])
                sheet = replay(game)
            own, hands = hands[: len(game.hands)], hands[len(game.hands) :]
            first, last = (own or [top])[0], [closing] if closing and not hands else []
            remarks += self._about_the_last(game, first)
            remarks += doubts.about_hands(game, sheet, own)
            remarks += doubts.about_the_whole(game, sheet, top, own + last)
            self._add_up(game, sheet)
            closes = last and (numbered or last[0].called_a_sum or _agrees(game, sheet, last[0]))
            remarks += _about_closing(game, sheet, last[0]) if closes else []
            yield Arrival(f"Row {first.number}", game, remarks=tuple(remarks))
            if not hands:
                break
            said |= {"first_dealer": sheet.now.dealer, "start": None, "start_hands": None}
            empty = read_game(said, date)
            remarks = [f"Row {hands[0].number} begins a new game, as the one above it is over."]
        if closing and not closes:
            above = {key: cell for key, cell in top.cells.items() if key in _SAME_TABLE}
            yield from self.games([replace(closing, cells=above | closing.cells)])

    def _explain(self, top: TypedRow, hands: list[TypedRow]) -> None:
        if not top.given("rules"):
            self._once("rules", f"Row {top.number} names no rules, so {DEFAULT.name} is assumed.")
        for row in (row for row in hands if row.by_scores):
            kind = "that hand’s scores" if row.has("score") else "running totals after that hand"
            self._once(kind, f"Row {row.number}, and any like it: the figures are read as {kind}.")
            if row.has("meld"):
                self._once("meld", f"Row {row.number}: with no card points, meld is not kept.")

    def _about_the_last(self, game: Game, first: TypedRow) -> list[str]:
        """Whether the game above may really go on here."""
        if self._above is None or game.id:
            return []
        (above, sheet), place = self._above, f"Row {first.number}"
        same_players, same_date = above.players == game.players, above.date == game.date
        if same_players and same_date and not game.hands:
            self._once(
                "totals",
                f"{place}, and any like it, is read as a whole game’s final totals. If it is one "
                "hand, number the hands, or say what each column is.",
            )
        if above.hands and game.hands and not sheet.finished and same_players != same_date:
            change = "date changes" if same_players else "players change"
            return [f"{place} begins a new game, but may be the same one: the {change} here."]
        return []

    def _is_a_sum(self, row: TypedRow) -> bool:
        """A row of totals that adds up the games above is no game."""
        if self._above is None or "id" in row.cells:
            return False
        totals = tuple(row.whole(f"{'total' if row.has('total') else 'score'} {n}") for n in "123")
        adds_up = tuple(n for n in totals if n is not None) in (self._sum, self._subtotal)
        if not row.called_a_sum and not (adds_up and self._added_up != 1):
            return False
        what = "is the sum of those above" if adds_up else "is called a total"
        if len(self.remarks) < MOST_REMARKS:
            self.remarks.append(f"Row {row.number} {what}, and is left out.")
        self._subtotal, self._added_up = (), 0
        return True

    def _add_up(self, game: Game, sheet: Sheet) -> None:
        def plus(totals: Totals) -> Totals:
            return tuple(map(sum, zip_longest(totals, sheet.now.totals, fillvalue=0)))

        self._sum, self._subtotal = plus(self._sum), plus(self._subtotal)
        self._above, self._added_up = (game, sheet), self._added_up + 1

    def _once(self, kind: str, remark: str) -> None:
        if kind not in self._said:
            self._said.add(kind)
            self.remarks.append(remark)


def _read(said: dict[str, object], empty: Game, rows: list[TypedRow]) -> tuple[Game, Sheet]:
    scored = rows if empty.id and not any(r.by_scores for r in rows) else with_scores(empty, rows)
    hands = [hand_in(empty, n, row, typed=not empty.id) for n, row in enumerate(scored)]
    try:
        game = read_game({**said, "hands": hands}, empty.date, restoring=True)
    except HandRefused as refusal:
        raise refusal.cause.at(f"Row {rows[refusal.index].number}") from None
    sheet = replay(game)
    # Naming the dealer whose turn it was anyway must not pin the deal against later corrections.
    in_turn = [
        replace(line.hand, dealer=None)
        if line.dealer == line.before.dealer and not row.yes("out of turn")
        else line.hand
        for line, row in zip(sheet.rows, rows, strict=True)
    ]
    return replace(game, hands=tuple(in_turn)), sheet


def _ends_with_its_sum(game: Game, hands: list[TypedRow]) -> bool:
    """Under a game's number, a last row of scores may be no hand but their sum."""
    if len(hands) < 3 or not all(row.by_scores and row.has("score") for row in hands):
        return False
    *above, last = ([n or 0 for n in row.each("score", len(game.sides))] for row in hands)
    unmarked = not any(map(hands[-1].given, ("hand", "bidder", "bid")))
    return unmarked and last == list(map(sum, zip(*above, strict=True)))


def _agrees(game: Game, sheet: Sheet, closing: TypedRow) -> bool:
    return tuple(final_totals(game, closing)) == sheet.now.totals


def _about_closing(game: Game, sheet: Sheet, closing: TypedRow) -> list[str]:
    place, totals = f"Row {closing.number}", final_totals(game, closing)
    if _agrees(game, sheet, closing):
        remarks = [f"{place} is the sum of the hands above."]
    elif None in totals:
        remarks = [f"{place} is neither a hand nor every side’s total, and is left out."]
    else:
        remarks = [f"{place}: the file says {listed(totals)}; the hands add up as shown."]
    return remarks + ([f"{place}: its note is not kept."] if "note" in closing.cells else [])
