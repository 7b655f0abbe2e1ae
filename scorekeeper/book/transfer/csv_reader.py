"""Reads the games in a CSV file: an export, or old paper games typed in."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...pinochle.game import Game
from ...pinochle.refusal import Refused, listed, shown
from ...pinochle.rules.rule_sets import RULE_SETS
from ...pinochle.scoring.sheet import Sheet, replay
from ...pinochle.validation.games import HandRefused, read_game
from ...pinochle.validation.players import read_players
from ...pinochle.validation.rules import read_rules
from ...pinochle.validation.values import parse_json
from .csv_columns import PLAYERS, TEAMS
from .csv_dates import Dates
from .csv_groups import grouped, in_order, is_hand
from .csv_hands import hand_in, seat_in, side_in, sides_in
from .csv_rows import CsvRow, CsvTable
from .source import Arrival, Contents, Source

_SAME_TABLE = ("date", "rules", "house rules", *PLAYERS, *TEAMS)


def read(source: Source, today: str) -> Contents:
    table = CsvTable(source)
    dates = Dates(table.rows(), today)
    games = (game for rows in grouped(table) for game in _games(rows, dates))
    remarks = [f"The column {shown(heading)} is not read." for heading in table.unknown_headings]
    return Contents(games, remarks=remarks)


def _games(rows: list[CsvRow], dates: Dates) -> Iterator[Arrival]:
    top, hands = rows[0], in_order([row for row in rows if is_hand(row)])
    closing = rows[-1] if hands and not is_hand(rows[-1]) else None
    numbered = top.cells.keys() & {"id", "game"}
    try:
        said, empty = _heading(top, dates, has_hands=bool(hands))
        while True:
            game, sheet = _read(said, empty, hands)
            # With nothing to say where a game stops, the hand after its end begins the next.
            splits = sheet.finished and not numbered and "hand" not in top.cells
            used = sum(row.outcome != "void" or not splits for row in sheet.rows) or len(hands)
            own, hands = hands[:used], hands[used:]
            last = closing if closing and numbered and not hands else (own or rows)[-1]
            game = replace(game, hands=game.hands[:used])
            yield Arrival(f"Row {(own or rows)[0].number}", game, remark=_doubt(game, sheet, last))
            if not hands:
                break
            said |= {"first_dealer": sheet.now.dealer, "start": None, "start_hands": None}
    except HandRefused as refusal:
        raise refusal.cause.at(f"Row {hands[refusal.index].number}") from None
    except Refused as refusal:
        placed = str(refusal).startswith("Row ")
        raise (refusal if placed else refusal.at(f"Row {top.number}")) from None
    if closing and not numbered and tuple(_totals(game, closing)) != sheet.now.totals:
        above = {key: cell for key, cell in top.cells.items() if key in _SAME_TABLE}
        yield from _games([replace(closing, cells=above | closing.cells)], dates)


def _heading(row: CsvRow, dates: Dates, *, has_hands: bool) -> tuple[dict[str, object], Game]:
    """What a game's first row says about the whole of it, and that game without hands."""
    house, substitutes = (
        parse_json(row.given(c) or "null") for c in ("house rules", "substitutes")
    )
    rules = read_rules(_rule_set(row), house)
    game = Game(rules, read_players(rules, _names(row)))
    start, played = row.each("start", len(game.sides)), row.whole("start hands")
    note = row.cells.get("game note")
    if not has_hands and "id" not in row.cells:
        start, played = _totals(game, row), rules.hands
        if None in start or "hand" in row.cells:
            raise Refused("A row needs a hand’s bid, meld and cards, or every side’s final total.")
        note = note or row.cells.get("note")
    first_dealer = seat_in(
        game.lineup(-1), row, "first dealer" if "first dealer" in row.cells else "dealer"
    )
    said = {
        "id": row.cells.get("id"),
        "date": dates.read(row),
        "rules": rules.key,
        "house_rules": house,
        "players": game.players,
        "first_dealer": first_dealer,
        "start": [total or 0 for total in start],
        "start_hands": played,
        "note": note,
        "put_aside": row.yes("put aside"),
        "substitutes": substitutes,
        "goal": row.whole("raised to"),
        "stopped": row.yes("stopped"),
        "awarded": side_in(game.lineup(-1), row, "awarded"),
    }
    game = read_game(said, today="")
    if not has_hands and "id" not in row.cells and not replay(game).finished:
        said["stopped"] = True  # the totals are final, even where the rules would play on
    return said, game


def _rule_set(row: CsvRow) -> str | None:
    def letters(text: str) -> str:
        return re.sub(r"[^a-z]", "", text.lower())

    names = {letters(name): key for key, rules in RULE_SETS.items() for name in (key, rules.name)}
    return names.get(letters(row.given("rules")), row.given("rules") or None)


def _names(row: CsvRow) -> list[str]:
    names = [row.cells.get(column, "") for column in PLAYERS]
    if not any(names):
        teams = [
            re.split(r"\s*(?:&|/|\+|\band\b)\s*", row.cells[c]) for c in TEAMS if c in row.cells
        ]
        names = [team[n] for n in range(3) for team in teams if len(team) == len(teams[0]) > n]
    while names and not names[-1]:
        names.pop()
    return names


def _totals(game: Game, row: CsvRow) -> list[int | None]:
    by_score = not row.given("total 1") and not is_hand(row)
    return row.each("score" if by_score else "total", len(game.sides))


def _read(said: dict[str, object], empty: Game, rows: list[CsvRow]) -> tuple[Game, Sheet]:
    hands = [hand_in(empty, n, row, typed=not empty.id) for n, row in enumerate(rows)]
    game = read_game({**said, "hands": hands}, empty.date, restoring=True)
    sheet = replay(game)
    # Naming the dealer whose turn it was anyway must not pin the deal against later corrections.
    in_turn = [
        replace(line.hand, dealer=None)
        if line.dealer == line.before.dealer and not row.yes("out of turn")
        else line.hand
        for line, row in zip(sheet.rows, rows, strict=True)
    ]
    return replace(game, hands=tuple(in_turn)), sheet


def _doubt(game: Game, sheet: Sheet, last: CsvRow) -> str:
    """Totals and winners are worked out afresh; where the file's own differ, that is said."""
    if (
        not game.hands
        and not game.id
        and sides_in(sheet.lineup, last, "winner") not in ([], [sheet.now.winner])
    ):
        raise last.refusal("winner", "the side that these totals make the winner")
    totals = _totals(game, last)
    if None in totals or tuple(totals) == sheet.now.totals:
        return ""
    return f"The file says {listed(totals)}; the hands add up as shown."
