"""Reads the games in a spreadsheet: an export, or old paper games typed in."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.book.transfer.source import MOST_GAMES, TOO_MANY, Arrival, Contents, Source
from scorekeeper.book.transfer.spreadsheet import doubts, sums
from scorekeeper.book.transfer.spreadsheet.columns import NAMES
from scorekeeper.book.transfer.spreadsheet.dates import Dates
from scorekeeper.book.transfer.spreadsheet.figures import sorted_out, with_scores
from scorekeeper.book.transfer.spreadsheet.first_row import game_in
from scorekeeper.book.transfer.spreadsheet.grid import Grid
from scorekeeper.book.transfer.spreadsheet.groups import grouped, in_order, is_hand
from scorekeeper.book.transfer.spreadsheet.hands import hand_in
from scorekeeper.book.transfer.spreadsheet.rows import Kind, RowError, TypedRow
from scorekeeper.book.transfer.spreadsheet.table import Meanings, Table
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.result import Outcome
from scorekeeper.pinochle.rules.rule_sets import DEFAULT
from scorekeeper.pinochle.scoring.sheet import Sheet, replay
from scorekeeper.pinochle.validation.games import HandRefused, read_game

MOST_REMARKS = 100
_SAME_TABLE = ("date", "rules", "house rules", *NAMES)


def read(source: Source, today: str, meanings: Meanings) -> Contents:
    table, dates = Table(Grid(source, meanings.sheet), meanings), Dates(today, meanings.day_first)
    for count, rows in enumerate(grouped(sorted_out(table.rows(), table.columns)), 1):
        dates.notice(rows[0])
        if count > MOST_GAMES and not source.is_export:
            raise Refused(TOO_MANY, "file")
    reader = _Reader(dates, [*dates.remarks(), *table.remarks()][:MOST_REMARKS])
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
        self._names_above: list[str | None] = []
        self._sum = sums.RunningSum()

    def games(self, rows: list[TypedRow]) -> Iterator[Arrival]:
        top, hands = rows[0], in_order([row for row in rows if is_hand(row)])
        closing = rows[-1] if hands and not is_hand(rows[-1]) else None
        names, above = [top.cells.get(column) for column in NAMES], self._names_above
        self._names_above = names
        may_be_a_sum = top.kind is Kind.SUM or (top.kind is Kind.TOTALS and names == above)
        try:
            if not (may_be_a_sum and (why := self._sum.left_out(top))):
                yield from self._split(top, hands, closing)
            elif len(self.remarks) < MOST_REMARKS:
                self.remarks.append(why)
        except RowError:
            raise
        except Refused as refusal:
            raise RowError(f"Row {top.number}: {refusal}", refusal.field) from None

    def _split(
        self, top: TypedRow, hands: list[TypedRow], closing: TypedRow | None
    ) -> Iterator[Arrival]:
        """With nothing to say where a game stops, the hand after its end begins the next."""
        date, remarks = self._dates.read(top)
        said, empty = game_in(top, date, has_hands=bool(hands))
        numbered = bool(top.cells.keys() & {"id", "game"})
        hands, left_out = (hands, []) if top.is_exported else sums.only_hands(hands)
        remarks += left_out
        self._explain(top, hands)
        while True:
            game, sheet = _read(said, empty, hands, typed=not top.is_exported)
            if sheet.finished and not numbered and "hand" not in top.cells:
                counted = sum(row.outcome is not Outcome.VOID for row in sheet.rows) or len(hands)
                game = replace(game, hands=game.hands[:counted])
                sheet = replay(game)
            own, hands = hands[: len(game.hands)], hands[len(game.hands) :]
            first, last = (own or [top])[0], [closing] if closing and not hands else []
            remarks += [] if top.is_exported else self._about_the_last(game, first)
            remarks += doubts.about_hands(game, sheet, own)
            remarks += doubts.about_the_whole(game, sheet, top, own + last)
            self._above = game, sheet
            self._sum.add(sheet.now.totals)
            closes = last and (numbered or sums.closes(game, sheet, last[0]))
            remarks += sums.about_closing(game, sheet, last[0]) if closes else []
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
        for row in (row for row in hands if row.kind is Kind.BY_SCORES):
            kind = "that hand’s scores" if row.has("score") else "running totals after that hand"
            self._once(
                kind,
                f"Row {row.number}, and any like it: the figures are read as {kind}. If each row "
                "is a whole game, say what each column is.",
            )
            if row.has("meld"):
                self._once("meld", f"Row {row.number}: with no card points, meld is not kept.")

    def _about_the_last(self, game: Game, first: TypedRow) -> list[str]:
        """Whether the game above may really go on here."""
        if self._above is None:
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

    def _once(self, kind: str, remark: str) -> None:
        if kind not in self._said:
            self._said.add(kind)
            self.remarks.append(remark)


def _read(
    said: dict[str, object], empty: Game, rows: list[TypedRow], *, typed: bool
) -> tuple[Game, Sheet]:
    scored = with_scores(empty, rows) if typed else rows
    hands = [hand_in(empty, n, row, typed=typed) for n, row in enumerate(scored)]
    try:
        game = read_game({**said, "hands": hands}, empty.date, restoring=True)
    except HandRefused as refusal:
        raise RowError(
            f"Row {rows[refusal.index].number}: {refusal.cause}", refusal.field
        ) from None
    sheet = replay(game)
    # Naming the dealer whose turn it was anyway must not pin the deal against later corrections.
    in_turn = [
        replace(line.hand, dealer=None)
        if line.dealer == line.before.dealer and not row.yes("out of turn")
        else line.hand
        for line, row in zip(sheet.rows, rows, strict=True)
    ]
    return replace(game, hands=tuple(in_turn)), sheet
