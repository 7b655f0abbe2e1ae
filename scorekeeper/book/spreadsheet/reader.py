"""Reads the games in a spreadsheet: an export, or old paper games typed in."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from scorekeeper.book.models import Identity
from scorekeeper.book.spreadsheet import grouping, warnings
from scorekeeper.book.spreadsheet.columns import DATE, NAMES, NUMBERS, RULES, TEMPLATE
from scorekeeper.book.spreadsheet.dates import DateParser
from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.headings import AUTO_MAPPING, ColumnMapping, MappedSheet
from scorekeeper.book.spreadsheet.parsing import Fields, parse_game_row, parse_hand_row
from scorekeeper.book.spreadsheet.rows import (
    InputRow,
    ManyRowsError,
    Mistakes,
    RowError,
    RowKind,
)
from scorekeeper.book.spreadsheet.sums import RunningSum, drop_subtotal_rows
from scorekeeper.book.transfer.source import (
    MAX_GAMES,
    TOO_MANY,
    InputFile,
    ParsedFile,
    ParsedGame,
    parse_identity,
)
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Outcome
from scorekeeper.pinochle.rule_sets import DEFAULT_RULES
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.sheet import Sheet, score_game
from scorekeeper.pinochle.validation.games import HandError, parse_game
from scorekeeper.pinochle.validation.hands import parse_hand
from scorekeeper.pinochle.validation.values import parse_json, parse_list

MAX_REMARKS = 100
_STAND_IN_DATE = "2000-01-01"  # lets the hands of a game with a wrong date be checked
_TABLE_COLUMNS = (*DATE, *RULES, *NAMES)


def read_spreadsheet(source: InputFile, today: str, mapping: ColumnMapping) -> ParsedFile:
    table = MappedSheet(grid := Grid(source, mapping.sheet), mapping)
    dates, people = DateParser(today, mapping.day_first), list[Identity]()
    for count, rows in enumerate(grouping.group_rows_by_game(table), 1):
        dates.collect_evidence(rows[0])
        people += (person for row in rows if row.is_exported for person in _parse_people(row))
        if count > MAX_GAMES and not source.is_export:
            raise InputError(TOO_MANY, "file")
    remarks = [*dates.list_remarks(), *table.list_remarks()][:MAX_REMARKS]
    games = _drop_examples(_GameReader(table, dates, remarks).parse_sheet(), remarks)
    return ParsedFile(games, remarks=remarks, people=people, sheet=grid.sheet)


def _parse_people(row: InputRow) -> list[Identity]:
    if "player ids" not in row.cells:
        return []
    try:
        return list(map(parse_identity, parse_list(parse_json(row.cells["player ids"]), "people")))
    except InputError:
        raise row.make_cell_error("player ids", "as it was exported, or empty") from None


def _drop_examples(games: Iterator[ParsedGame], remarks: list[str]) -> Iterator[ParsedGame]:
    for parsed in games:
        if parsed.game in _parse_examples():
            remarks.append(
                f"{parsed.place} starts an example from the template, which is left out."
            )
        else:
            yield parsed


@cache
def _parse_examples() -> list[Game]:
    table = MappedSheet(Grid(InputFile("\n".join(TEMPLATE).encode())), AUTO_MAPPING)
    reader = _GameReader(table, DateParser("2000-01-01", None), [])  # its years are in full
    return [parsed.game for parsed in reader.parse_sheet()]


class _GameReader:
    """Parses each game's rows in turn, and remembers the rows above."""

    def __init__(self, table: MappedSheet, dates: DateParser, remarks: list[str]) -> None:
        self._table, self._dates, self.remarks = table, dates, remarks
        self._noted = set[str]()
        self._above: tuple[Game, Sheet] | None = None
        self._names_above: list[str | None] = []
        self._sum = RunningSum()

    def parse_sheet(self) -> Iterator[ParsedGame]:
        """Yield the games. After a mistake, only look for more, and then raise them all."""
        mistakes = self._table.mistakes
        for rows in grouping.group_rows_by_game(self._table):
            games, before = list[ParsedGame](), len(mistakes)
            with mistakes:
                games += self._parse_games(rows)
            for row in rows if len(mistakes) > before else ():  # one may have hidden others
                for column in filter(NUMBERS.__contains__, row.cells):
                    with mistakes:
                        row.parse_number(column)
            yield from () if mistakes else games
        mistakes.raise_if_any()

    def _parse_games(self, rows: list[InputRow]) -> Iterator[ParsedGame]:
        top = rows[0]
        if top.kind is RowKind.SUMMARY:
            self._add_remark(f"Row {top.number} has no date and no players, and is left out.")
            return
        hands = grouping.sort_by_hand_number(list(filter(grouping.is_hand_row, rows)))
        closing = rows[-1] if hands and not grouping.is_hand_row(rows[-1]) else None
        names, above = [top.cells.get(column) for column in NAMES], self._names_above
        self._names_above = names
        may_be_sum = top.kind is RowKind.SUM or (top.kind is RowKind.TOTALS and names == above)
        try:
            if not (may_be_sum and (remark := self._sum.explain_if_sum(top))):
                yield from self._split_into_games(top, hands, closing)
            else:
                self._add_remark(remark)
        except (RowError, ManyRowsError):
            raise
        except InputError as error:
            raise top.make_error(error, error.field) from None

    def _split_into_games(
        self, top: InputRow, hands: list[InputRow], closing: InputRow | None
    ) -> Iterator[ParsedGame]:
        """Yield the games. Unless the rows are numbered, the hand after a game's end starts one."""
        try:
            date, remarks = self._dates.parse_date(top)
        except RowError as error:
            if not hands:  # it may be a title, and no game at all
                raise
            self._table.mistakes.add(error)
            date, remarks = _STAND_IN_DATE, []
        fields, empty = parse_game_row(top, date, has_hands=bool(hands))
        numbered = bool(top.cells.keys() & {"id", "game"})
        hands, left_out = (hands, []) if top.is_exported else drop_subtotal_rows(hands)
        remarks += left_out
        self._note_assumptions(top, hands, empty.rules)
        while True:
            parsed = _parse_hands(self._table.mistakes, empty, hands, typed=not top.is_exported)
            if len(parsed) < len(hands):
                return
            game, sheet = _parse_game_with_hands(self._table.mistakes, fields, empty, parsed, hands)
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
            closes = last and (numbered or last[0].kind is RowKind.SUM)
            if last and not closes:
                closes = tuple(last[0].parse_totals(len(game.sides))) == sheet.now.totals
            remarks += warnings.warn_about_closing_row(game, sheet, last[0]) if closes else []
            yield ParsedGame(f"Row {first.number}", game, remarks=tuple(remarks))
            if not hands:
                break
            fields |= {"first_dealer": sheet.now.dealer, "start": None, "start_hands": None}
            empty = parse_game(fields, date)
            remarks = [f"Row {hands[0].number} starts a new game, because the one above is over."]
        if closing and not closes:
            above = {key: cell for key, cell in top.cells.items() if key in _TABLE_COLUMNS}
            yield from self._parse_games([replace(closing, cells=above | closing.cells)])

    def _note_assumptions(self, top: InputRow, hands: list[InputRow], rules: Rules) -> None:
        if not top.get_text("rules"):
            self._note_once(top, f" names no rules, so {DEFAULT_RULES.name} is assumed.")
        elif "rules" not in self._table.columns:
            self._note_once(top, f", and those below it, are scored by these rules: {rules.title}.")
        for row in (row for row in hands if row.kind is RowKind.BY_SCORES):
            has_scores = row.has_any_side("score")
            kind = "that hand’s scores" if has_scores else "running totals after that hand"
            advice = "If each row is a whole game, label the columns."
            self._note_once(row, f", and any like it: the numbers are read as {kind}. {advice}")
            if row.has_any_side("meld"):
                self._note_once(row, ": with no card points, meld is not kept.")

    def _warn_if_same_game(self, game: Game, first: InputRow) -> list[str]:
        """Return a warning if the game above may really go on here."""
        if self._above is None:
            return []
        (above, sheet), place = self._above, f"Row {first.number}"
        same_players, same_date = above.players == game.players, above.date == game.date
        if same_players and same_date and not game.hands:
            remark = ", and any like it, is read as a whole game’s final totals."
            advice = "If it is one hand, number the hands, or label the columns."
            self._note_once(first, f"{remark} {advice}")
        if above.hands and game.hands and not sheet.is_finished and same_players != same_date:
            change = "date changes" if same_players else "players change"
            return [f"{place} starts a new game, but may be the same one: the {change} here."]
        return []

    def _add_remark(self, remark: str) -> None:
        if len(self.remarks) < MAX_REMARKS:
            self.remarks.append(remark)

    def _note_once(self, row: InputRow, remark: str) -> None:
        if remark not in self._noted:
            self._noted.add(remark)
            self.remarks.append(f"Row {row.number}{remark}")


def _parse_hands(
    mistakes: Mistakes, empty: Game, rows: list[InputRow], *, typed: bool
) -> list[Fields]:
    """Return the fields of each row that can be read, and check them all if one cannot."""
    hands = {}
    for n, row in enumerate(grouping.convert_running_totals(empty, rows) if typed else rows):
        with mistakes:
            hands[n] = parse_hand_row(empty, n, row, typed=typed)
    if len(hands) < len(rows):
        _check_each_hand(mistakes, empty, hands, rows)
    return list(hands.values())


def _check_each_hand(
    mistakes: Mistakes, empty: Game, hands: Mapping[int, Fields], rows: list[InputRow]
) -> None:
    for n, hand in hands.items():
        try:
            parse_hand(empty, n, hand)
        except InputError as error:
            mistakes.add(rows[n].make_error(error, error.field))


def _parse_game_with_hands(
    mistakes: Mistakes, fields: Fields, empty: Game, hands: list[Fields], rows: list[InputRow]
) -> tuple[Game, Sheet]:
    try:
        game = parse_game({**fields, "hands": hands}, empty.date, restoring=True)
    except HandError as error:
        _check_each_hand(mistakes, empty, dict(enumerate(hands)), rows)
        raise rows[error.index].make_error(error.cause, error.field) from None
    sheet = score_game(game)
    # Naming the dealer whose turn it was anyway must not pin the deal against later corrections.
    kept = []
    for line, row in zip(sheet.rows, rows, strict=True):
        in_turn = line.dealer == line.before.dealer and not row.parse_yes_no("out of turn")
        kept.append(replace(line.hand, dealer=None) if in_turn else line.hand)
    return replace(game, hands=tuple(kept)), sheet
