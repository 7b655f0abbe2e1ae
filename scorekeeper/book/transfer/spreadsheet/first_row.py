"""What a game's first row says about the whole of it."""

import re

from scorekeeper.book.transfer.spreadsheet.columns import PLAYERS, TEAM_PLAYERS, TEAMS
from scorekeeper.book.transfer.spreadsheet.hands import seat_in, side_in, sides_in
from scorekeeper.book.transfer.spreadsheet.rows import Kind, TypedRow
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.scoring.sheet import replay
from scorekeeper.pinochle.validation.games import read_game
from scorekeeper.pinochle.validation.players import read_players
from scorekeeper.pinochle.validation.rules import read_rules
from scorekeeper.pinochle.validation.values import parse_json

_AND = re.compile(r"\s*(?:&|/|\+|\band\b)\s*", re.IGNORECASE)


def game_in(row: TypedRow, date: str, *, has_hands: bool) -> tuple[dict[str, object], Game]:
    """As the validator reads it, and as a game without hands."""
    house, substitutes = (
        parse_json(row.given(c) or "null") for c in ("house rules", "substitutes")
    )
    rules = read_rules(_rule_set(row), house)
    began = Game(rules, read_players(rules, _names(row))).lineup(0)
    said: dict[str, object] = {
        "id": row.cells.get("id"),
        "date": date,
        "rules": rules.key,
        "house_rules": house,
        "players": began.names,
        "first_dealer": seat_in(
            began, row, "first dealer" if "first dealer" in row.cells else "dealer"
        ),
        "start": [total or 0 for total in row.each("start", len(began.seating.sides))],
        "start_hands": row.whole("start hands"),
        "note": row.cells.get("game note"),
        "put_aside": row.yes("put aside"),
        "substitutes": substitutes,
        "goal": row.whole("raised to"),
        "stopped": row.yes("stopped"),
        "awarded": side_in(began, row, "awarded"),
    }
    if not has_hands and not row.is_exported and ("id" not in row.cells or row.kind is Kind.TOTALS):
        said |= _by_its_totals(row, said, read_game(said, date))
    return said, read_game(said, date)


def _by_its_totals(row: TypedRow, said: dict[str, object], game: Game) -> dict[str, object]:
    totals = row.figures(len(game.sides))
    if None in totals or (row.given("hand") and row.kind is not Kind.TOTALS):
        raise Refused("A row needs a hand’s bid, meld and cards, or every side’s final total.")
    note = said["note"] or row.cells.get("note")
    more: dict[str, object] = {"start": totals, "start_hands": game.rules.hands, "note": note}
    sheet = replay(read_game({**said, **more}, game.date))
    stopped = replay(read_game({**said, **more, "stopped": True}, game.date))
    named = sides_in(sheet.lineup, row, "winner")
    if named not in ([], [stopped.now.winner]):
        if not row.yes("railroad") or len(named) > 1:
            raise row.refusal(
                "winner", "the side that these totals make the winner, unless “railroad” is yes"
            )
        more["awarded"] = named[0]
    # The totals are final, even where the rules would play on.
    return {**more, "stopped": game.stopped or not sheet.finished}


def _rule_set(row: TypedRow) -> str | None:
    def letters(text: str) -> str:
        return re.sub(r"[^a-z]", "", text.lower())

    names = {letters(name): key for key, rules in RULE_SETS.items() for name in (key, rules.name)}
    return names.get(letters(row.given("rules")), row.given("rules") or None)


def _names(row: TypedRow) -> list[str]:
    names = [row.cells.get(column, "") for column in PLAYERS]
    if not any(names):
        teams = [_AND.split(row.cells[team]) for team in TEAMS if team in row.cells]
        listed = ([row.cells[c] for c in team if c in row.cells] for team in TEAM_PLAYERS)
        teams = [team for team in listed if team] or teams
        if len({len(team) for team in teams}) > 1:
            raise Refused("The sides must have the same number of players, joined by “&”.")
        names = [name for seats in zip(*teams, strict=True) for name in seats]
    while names and not names[-1]:
        names.pop()
    if not names:
        raise Refused("It names no players.", "players")
    return names
