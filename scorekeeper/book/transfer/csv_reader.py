"""Gathers the rows of a CSV file into games: an export, or old paper games typed in."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...pinochle.game import Game
from ...pinochle.game_file import HandRefused, read_game, read_players
from ...pinochle.house_rules import read_rules
from ...pinochle.reading import MOST_HANDS, Refused, listed, name_key, parse_json, shown
from ...pinochle.rule_sets import RULE_SETS
from ...pinochle.sheet import Sheet, replay
from .csv_columns import HAND_FACTS, PLAYERS, TEAMS
from .csv_dates import Dates
from .csv_hands import hand_in, seat_in, sides_in
from .csv_rows import CsvRow, CsvTable
from .source import Arrival, Contents, Source

# Left blank, each of these groups is taken from the row above.
_CARRIED_DOWN = (["date"], [*PLAYERS, *TEAMS], ["rules", "house rules"])


def read(source: Source, today: str) -> Contents:
    table = CsvTable(source)
    dates = Dates(table.rows(), today)
    games = (game for rows in _grouped(table) for game in _games(rows, dates))
    remarks = [f"The column {shown(heading)} is not read." for heading in table.unknown_headings]
    return Contents(games, remarks=remarks)


def _is_hand(row: CsvRow) -> bool:
    exported = "id" in row.cells and "hand" in row.cells
    return exported or any(row.given(column) for column in HAND_FACTS & row.cells.keys())


def _grouped(table: CsvTable) -> Iterator[list[CsvRow]]:
    rows: list[CsvRow] = []
    for row in table.rows():
        if rows and _starts_a_game(rows, row):
            yield rows
            for group in _CARRIED_DOWN:
                if "id" not in row.cells and not row.cells.keys() & group:
                    row.cells.update(
                        {key: rows[0].cells[key] for key in rows[0].cells.keys() & group}
                    )
            rows = []
        rows.append(row)
        if len(rows) > MOST_HANDS:
            raise Refused(f"Row {row.number}: a game holds {MOST_HANDS} hands at most.", "hands")
    if rows:
        yield rows


def _starts_a_game(rows: list[CsvRow], row: CsvRow) -> bool:
    first = rows[0].cells
    differs = [
        column
        for column in ("id", "game", "date", "rules", *PLAYERS, *TEAMS)
        if column in row.cells and name_key(row.cells[column]) != name_key(first.get(column, ""))
    ]
    # Games may be numbered afresh each evening. Otherwise one number is one game, and this a slip.
    label = "id" if "id" in row.cells else "game" if "date" not in differs else ""
    if differs and label in row.cells and label not in differs:
        said = shown(first.get(differs[0], ""))
        raise row.refusal(differs[0], f"{said}, as in row {rows[0].number} of the same game")
    if differs:
        return True
    if not (_is_hand(row) and _is_hand(rows[-1])):
        return True
    named = first.keys() & {"id", "game"}
    return not named and (row.whole("hand") or MOST_HANDS) <= (rows[-1].whole("hand") or 0)


def _games(rows: list[CsvRow], dates: Dates) -> Iterator[Arrival]:
    top, hands = rows[0], _in_order(rows) if _is_hand(rows[0]) else []
    try:
        said, empty = _heading(top, dates, has_hands=bool(hands))
        while True:
            game, sheet = _read(said, empty, hands)
            # With nothing to say where a game stops, the hand after its end begins the next.
            after_the_end = [row.outcome for row in sheet.rows].count("void")
            unmarked = not top.cells.keys() & {"id", "game", "hand"}
            used = len(hands) - after_the_end if unmarked and sheet.finished else len(hands)
            own, hands = hands[: used or len(hands)], hands[used or len(hands) :]
            remark = _doubt(game, sheet, own[-1] if own else top)
            game = replace(game, hands=game.hands[: len(own)])
            yield Arrival(f"Row {(own or rows)[0].number}", game, remark=remark)
            if not hands:
                return
            said |= {"first_dealer": sheet.now.dealer, "start": None, "start_hands": None}
    except HandRefused as refusal:
        raise refusal.cause.at(f"Row {hands[refusal.index].number}") from None
    except Refused as refusal:
        raise (
            refusal if str(refusal).startswith("Row ") else refusal.at(f"Row {top.number}")
        ) from None


def _in_order(rows: list[CsvRow]) -> list[CsvRow]:
    """By hand number, in case the sheet was sorted. An all-pass may share the next one's number."""
    numbers = [row.whole("hand") for row in rows]
    for n, row in enumerate(rows):
        if numbers[n] is not None and any(row.cells == other.cells for other in rows[:n]):
            raise Refused(
                f"Row {row.number}: hand {numbers[n]} of this game is given twice.", "hand"
            )
    return rows if None in numbers else sorted(rows, key=lambda row: row.whole("hand") or 0)


def _heading(row: CsvRow, dates: Dates, *, has_hands: bool) -> tuple[dict[str, Any], Game]:
    """What a game's first row says about the whole of it, and that game without hands."""
    house = parse_json(row.given("house rules")) if row.given("house rules") else None
    rules = read_rules(_rule_set(row), house)
    game = Game(rules, read_players(rules, _names(row)))
    start, played = row.each("start", len(game.sides)), row.whole("start hands")
    note = row.cells.get("game note")
    if not has_hands and "id" not in row.cells:
        start, played = _final_totals(game, row), rules.hands
        note = note or row.cells.get("note")
    first_dealer = seat_in(game, row, "first dealer" if "first dealer" in row.cells else "dealer")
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
    }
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
        names = [team[n] for n in range(2) for team in teams if len(team) == len(teams[0]) > n]
    while names and not names[-1]:
        names.pop()
    return names


def _final_totals(game: Game, row: CsvRow) -> list[int | None]:
    totals = row.each("total" if row.given("total 1") else "score", len(game.sides))
    if None in totals or "hand" in row.cells:
        raise Refused("A row needs a hand’s bid, meld and cards, or every side’s final total.")
    return totals


def _read(said: dict[str, Any], empty: Game, rows: list[CsvRow]) -> tuple[Game, Sheet]:
    hands = [hand_in(empty, row, typed=not said["id"]) for row in rows]
    game = read_game({**said, "hands": hands}, said["date"])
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
        and sides_in(game, last, "winner") not in ([], [sheet.now.winner])
    ):
        raise last.refusal("winner", "the side that these totals make the winner")
    totals = last.each("total", len(game.sides))
    if None in totals or tuple(totals) == sheet.now.totals:
        return ""
    return f"The file says {listed(totals)}; the hands add up as shown."
