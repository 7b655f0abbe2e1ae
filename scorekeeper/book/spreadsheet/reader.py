"""Reads the games in a spreadsheet: an export, or old paper games typed in."""

from collections.abc import Iterator
from dataclasses import replace

from scorekeeper.book.spreadsheet import grouping, sums, warnings
from scorekeeper.book.spreadsheet.classification import classify_rows, convert_running_totals
from scorekeeper.book.spreadsheet.columns import NAMES
from scorekeeper.book.spreadsheet.dates import DateParser
from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.headings import ColumnMapping, MappedSheet
from scorekeeper.book.spreadsheet.parsing import parse_game_row, parse_hand_row
from scorekeeper.book.spreadsheet.rows import InputRow, RowError, RowKind
from scorekeeper.book.transfer.source import (
    MAX_GAMES,
    TOO_MANY,
    ImportSource,
    ParsedFile,
    ParsedGame,
)
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Outcome
from scorekeeper.pinochle.rule_sets import DEFAULT_RULES
from scorekeeper.pinochle.sheet import Sheet, score_game
from scorekeeper.pinochle.validation.games import HandError, parse_game

MAX_REMARKS = 100
_SAME_TABLE = ("date", "rules", "house rules", *NAMES)


def read_spreadsheet(source: ImportSource, today: str, meanings: ColumnMapping) -> ParsedFile:
    table, dates = (
        MappedSheet(Grid(source, meanings.sheet), meanings),
        DateParser(today, meanings.day_first),
    )
    for count, rows in enumerate(
        grouping.group_rows_by_game(classify_rows(table.iter_rows(), table.columns)), 1
    ):
        dates.collect_evidence(rows[0])
        if count > MAX_GAMES and not source.is_export:
            raise InputError(TOO_MANY, "file")
    reader = _GameReader(dates, [*dates.list_remarks(), *table.list_remarks()][:MAX_REMARKS])
    groups = grouping.group_rows_by_game(classify_rows(table.iter_rows(), table.columns))
    return ParsedFile(
        (game for rows in groups for game in reader.parse_games(rows)), remarks=reader.remarks
    )


class _GameReader:
    """Takes each game's rows in turn, and remembers what came above."""

    def __init__(self, dates: DateParser, remarks: list[str]) -> None:
        self._dates, self.remarks = dates, remarks
        self._said = set[str]()
        self._above: tuple[Game, Sheet] | None = None
        self._names_above: list[str | None] = []
        self._sum = sums.RunningSum()

    def parse_games(self, rows: list[InputRow]) -> Iterator[ParsedGame]:
        top, hands = (
            rows[0],
            grouping.sort_by_hand_number([row for row in rows if grouping.is_hand_row(row)]),
        )
        closing = rows[-1] if hands and not grouping.is_hand_row(rows[-1]) else None
        names, above = [top.cells.get(column) for column in NAMES], self._names_above
        self._names_above = names
        may_be_a_sum = top.kind is RowKind.SUM or (top.kind is RowKind.TOTALS and names == above)
        try:
            if not (may_be_a_sum and (why := self._sum.explain_if_sum(top))):
                yield from self._split_into_games(top, hands, closing)
            elif len(self.remarks) < MAX_REMARKS:
                self.remarks.append(why)
        except RowError:
            raise
        except InputError as refusal:
            raise RowError(f"Row {top.number}: {refusal}", refusal.field) from None

    def _split_into_games(
        self, top: InputRow, hands: list[InputRow], closing: InputRow | None
    ) -> Iterator[ParsedGame]:
        """With nothing to say where a game stops, the hand after its end begins the next."""
        date, remarks = self._dates.parse_date(top)
        said, empty = parse_game_row(top, date, has_hands=bool(hands))
        numbered = bool(top.cells.keys() & {"id", "game"})
        hands, left_out = (hands, []) if top.is_exported else sums.drop_subtotal_rows(hands)
        remarks += left_out
        self._note_assumptions(top, hands)
        while True:
            game, sheet = _parse_game_with_hands(said, empty, hands, typed=not top.is_exported)
            if sheet.is_finished and not numbered and "hand" not in top.cells:
                counted = sum(row.outcome is not Outcome.VOID for row in sheet.rows) or len(hands)
                game = replace(game, hands=game.hands[:counted])
                sheet = score_game(game)
            own, hands = hands[: len(game.hands)], hands[len(game.hands) :]
            first, last = (own or [top])[0], [closing] if closing and not hands else []
            remarks += [] if top.is_exported else self._warn_if_same_game(game, first)
            remarks += warnings.warn_about_hands(game, sheet, own)
            remarks += warnings.warn_about_game(game, sheet, top, own + last)
            self._above = game, sheet
            self._sum.add(sheet.now.totals)
            closes = last and (numbered or sums.is_closing_row(game, sheet, last[0]))
            remarks += sums.warn_about_closing_row(game, sheet, last[0]) if closes else []
            yield ParsedGame(f"Row {first.number}", game, remarks=tuple(remarks))
            if not hands:
                break
            said |= {"first_dealer": sheet.now.dealer, "start": None, "start_hands": None}
            empty = parse_game(said, date)
            remarks = [f"Row {hands[0].number} begins a new game, as the one above it is over."]
        if closing and not closes:
            above = {key: cell for key, cell in top.cells.items() if key in _SAME_TABLE}
            yield from self.parse_games([replace(closing, cells=above | closing.cells)])

    def _note_assumptions(self, top: InputRow, hands: list[InputRow]) -> None:
        if not top.get_text("rules"):
            self._add_remark_once(
                "rules", f"Row {top.number} names no rules, so {DEFAULT_RULES.name} is assumed."
            )
        for row in (row for row in hands if row.kind is RowKind.BY_SCORES):
            kind = (
                "that hand’s scores"
                if row.has_any_side("score")
                else "running totals after that hand"
            )
            self._add_remark_once(
                kind,
                f"Row {row.number}, and any like it: the figures are read as {kind}. If each row "
                "is a whole game, say what each column is.",
            )
            if row.has_any_side("meld"):
                self._add_remark_once(
                    "meld", f"Row {row.number}: with no card points, meld is not kept."
                )

    def _warn_if_same_game(self, game: Game, first: InputRow) -> list[str]:
        """Whether the game above may really go on here."""
        if self._above is None:
            return []
        (above, sheet), place = self._above, f"Row {first.number}"
        same_players, same_date = above.players == game.players, above.date == game.date
        if same_players and same_date and not game.hands:
            self._add_remark_once(
                "totals",
                f"{place}, and any like it, is read as a whole game’s final totals. If it is one "
                "hand, number the hands, or say what each column is.",
            )
        if above.hands and game.hands and not sheet.is_finished and same_players != same_date:
            change = "date changes" if same_players else "players change"
            return [f"{place} begins a new game, but may be the same one: the {change} here."]
        return []

    def _add_remark_once(self, kind: str, remark: str) -> None:
        if kind not in self._said:
            self._said.add(kind)
            self.remarks.append(remark)


def _parse_game_with_hands(
    said: dict[str, object], empty: Game, rows: list[InputRow], *, typed: bool
) -> tuple[Game, Sheet]:
    scored = convert_running_totals(empty, rows) if typed else rows
    hands = [parse_hand_row(empty, n, row, typed=typed) for n, row in enumerate(scored)]
    try:
        game = parse_game({**said, "hands": hands}, empty.date, restoring=True)
    except HandError as refusal:
        raise RowError(
            f"Row {rows[refusal.index].number}: {refusal.cause}", refusal.field
        ) from None
    sheet = score_game(game)
    # Naming the dealer whose turn it was anyway must not pin the deal against later corrections.
    in_turn = [
        replace(line.hand, dealer=None)
        if line.dealer == line.before.dealer and not row.parse_yes_no("out of turn")
        else line.hand
        for line, row in zip(sheet.rows, rows, strict=True)
    ]
    return replace(game, hands=tuple(in_turn)), sheet
