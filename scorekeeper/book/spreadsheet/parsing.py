"""A spreadsheet's rows as hands and games, in the shape that the validator reads."""

import re
from dataclasses import replace
from typing import assert_never

from scorekeeper.book.spreadsheet.columns import ALL_PASS, PLAYERS, TEAM_PLAYERS, TEAMS
from scorekeeper.book.spreadsheet.rows import DASHES, InputRow, OptionalNumbers, RowKind
from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.errors import InputError, join_words
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import VALUE_TYPES, HandKey, ValueType
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.seating import BySide, Lineup, Seat, Side, normalize_name
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation.games import parse_game
from scorekeeper.pinochle.validation.players import parse_players
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.pinochle.validation.values import parse_json

_SUITS = {word: suit for suit in Suit for word in (suit.word, suit.word[:-1])}
_COLUMNS = {key: key.replace("_", " ") for key in HandKey}
_AND = re.compile(r"\s*(?:&|/|\+|\band\b)\s*", re.IGNORECASE)
_NOT_LETTER = re.compile("[^a-z]")
_RULE_NAMES = {name: key for key, rules in RULE_SETS.items() for name in (key, rules.name)}
_RULE_KEYS = {_NOT_LETTER.sub("", name.lower()): key for name, key in _RULE_NAMES.items()}
Fields = dict[str, object]  # of a game or a hand, as in JSON


def _parse_seat_cell(lineup: Lineup, row: InputRow, column: str) -> Seat | None:
    """Return the seat of the player that a cell names or numbers."""
    if column not in row.cells:
        return None
    cell, numbers = normalize_name(row.cells[column]), [str(n + 1) for n in lineup.seating.seats]
    for labels in ([normalize_name(name) for name in lineup.names], numbers):
        if cell in labels:
            return labels.index(cell)
    if row.get_text(column):
        raise row.make_cell_error(column, join_words(lineup.names, "or"))
    return None


def parse_sides_cell(lineup: Lineup, row: InputRow, column: str) -> list[Side]:
    """Return the sides that a cell numbers, or names by any of their players."""
    if not (cell := normalize_name(row.get_text(column))):
        return []
    seating = lineup.seating
    numbers = {str(side + 1): side for side in seating.sides}
    labels = {normalize_name(name): seating.get_side(n) for n, name in enumerate(lineup.names)}
    labels |= numbers
    cell = cell if cell in labels else cell.removesuffix(".0")
    words = [cell] if cell in labels else re.split(r"\s*(?:&|,|/|\band\b)\s*", cell)
    if any(word not in labels for word in words):
        wanted = f"a team: {join_words(numbers, 'or')}, or a player’s name"
        raise row.make_cell_error(column, wanted)
    return sorted({labels[word] for word in words if word})


def _parse_side_cell(lineup: Lineup, row: InputRow, column: str) -> Side | None:
    found = parse_sides_cell(lineup, row, column)
    if len(found) > 1:
        raise row.make_cell_error(column, "one side")
    return found[0] if found else None


def parse_hand_row(game: Game, index: int, row: InputRow, *, typed: bool) -> Fields:
    """Return a hand's fields. A typed row may leave out card points that follow from the rest."""
    lineup = game.get_lineup(index)
    fields = {str(key): _parse_hand_key(lineup, row, key) for key in _COLUMNS}
    cards = BySide(row.parse_numbers("cards", len(game.sides)))
    if typed and not row.get_text("called"):
        hand = replace(game.blank_hand, cards=cards)
        fields["cards"] = cards = fill_card_points(game.rules, hand)
    is_over = cards.has_any or row.has_value("bidder cards") or row.has_value("renege")
    if typed and (is_over or row.parse_yes_no("thrown in")):
        fields["meld"] = _parse_meld_with_dashes(lineup, row)
    if typed and is_over and row.cells.get("bidder meld") in DASHES:
        fields["bidder_meld"] = 0
    if row.parse_yes_no("railroad"):
        fields["no_tricks"] = shut_out = [side for side in game.sides if not cards[side]]
        if len(shut_out) != len(game.sides) - 1:
            raise row.make_cell_error("railroad", "empty unless one team has all the card points")
    return fields


def _parse_hand_key(lineup: Lineup, row: InputRow, key: HandKey) -> object:
    column, sides = _COLUMNS[key], len(lineup.seating.sides)
    match key:
        case HandKey.MELD | HandKey.CARDS | HandKey.ADJUST:
            return row.parse_numbers(column, sides)
        case HandKey.PLAYER_MELD:
            return row.parse_numbers(column, lineup.seating.players)
        case HandKey.SCORES:  # a row's scores take in its adjustment, which a hand keeps apart
            if not row.parse_yes_no("scores only"):
                return None
            scores, adjusts = row.parse_numbers("score", sides), row.parse_numbers("adjust", sides)
            pairs = zip(scores, adjusts, strict=True)
            return [None if score is None else score - (adjust or 0) for score, adjust in pairs]
        case HandKey.DEALER:
            return _parse_seat_cell(lineup, row, column)
        case HandKey.BIDDER:
            return None if _is_all_pass(lineup, row) else _parse_seat_cell(lineup, row, column)
        case HandKey.PASSED:
            return _is_all_pass(lineup, row) or row.parse_yes_no(column) or None
        case HandKey.TRUMP:
            return _SUITS.get(row.get_text(column).lower(), row.get_text(column) or None)
        case HandKey.NO_TRICKS:
            return parse_sides_cell(lineup, row, column) or None
        case HandKey.MOON:
            return row.get_text(column).lower() or None
        case HandKey.AUCTION | HandKey.AUCTION_SO_FAR:
            words = row.get_text(column).lower().split()
            if not all(re.fullmatch(r"pass|[0-9]{1,9}", word) for word in words):
                raise row.make_cell_error(column, "bids and passes, such as “170 pass 385 pass”")
            return [None if word == "pass" else int(word) for word in words] or None
        case HandKey.NOTE:
            return row.cells.get(column)
    return _parse_typed_cell(lineup, row, column, VALUE_TYPES[key])


def _parse_typed_cell(lineup: Lineup, row: InputRow, column: str, value_type: ValueType) -> object:
    match value_type:
        case ValueType.SEAT:
            return _parse_seat_cell(lineup, row, column)
        case ValueType.SIDE:
            return _parse_side_cell(lineup, row, column)
        case ValueType.POINTS:
            return row.parse_number(column)
        case ValueType.FLAG:
            return row.parse_yes_no(column) or None
    assert_never(value_type)


def _parse_meld_with_dashes(lineup: Lineup, row: InputRow) -> OptionalNumbers:
    """Return the meld with a dash as 0, except for a bidder who threw in, whose meld is ignored."""
    bidder = _parse_seat_cell(lineup, row, "bidder") if row.parse_yes_no("thrown in") else None
    uncounted = None if bidder is None else lineup.seating.get_side(bidder)
    return [
        0 if row.cells.get(f"meld {side + 1}") in DASHES and side != uncounted else meld
        for side, meld in enumerate(row.parse_numbers("meld", len(lineup.seating.sides)))
    ]


def _is_all_pass(lineup: Lineup, row: InputRow) -> bool:
    bidder = row.cells.get("bidder", "").lower()
    return bidder in ALL_PASS and bidder not in map(normalize_name, lineup.names)


def parse_game_row(row: InputRow, date: str, *, has_hands: bool) -> tuple[Fields, Game]:
    """Return a game's fields for the validator, and the game without its hands."""
    house = parse_json(row.get_text("house rules") or "null")
    substitutes = parse_json(row.get_text("substitutes") or "null")
    name = row.get_text("rules")
    rules = parse_rules(_RULE_KEYS.get(_NOT_LETTER.sub("", name.lower()), name or None), house)
    names = _parse_player_names(row)
    for team in (team for team in TEAMS if "," in row.cells.get(team, "")):
        if len(names) not in rules.player_counts:
            raise row.make_cell_error(team, "its players joined by “&”, such as Ruth & Max")
    lineup = Game(rules, parse_players(rules, names)).get_lineup(0)
    dealer_column = "first dealer" if "first dealer" in row.cells else "dealer"
    fields: Fields = {
        "id": row.cells.get("id"),
        "date": date,
        "rules": rules.key,
        "house_rules": house,
        "rules_name": row.cells.get("rules name"),
        "players": lineup.names,
        "first_dealer": _parse_seat_cell(lineup, row, dealer_column),
        "start": [total or 0 for total in row.parse_numbers("start", len(lineup.seating.sides))],
        "start_hands": row.parse_number("start hands"),
        "note": row.cells.get("game note"),
        "put_aside": row.parse_yes_no("put aside"),
        "substitutes": substitutes,
        "goal": row.parse_number("raised to"),
        "stopped": row.parse_yes_no("stopped"),
        "awarded": _parse_side_cell(lineup, row, "awarded"),
    }
    may_be_totals = "id" not in row.cells or row.kind is RowKind.TOTALS
    if may_be_totals and not has_hands and not row.is_exported:
        fields |= _parse_final_totals(row, fields, parse_game(fields, date))
    return fields, parse_game(fields, date)


def _parse_final_totals(row: InputRow, fields: Fields, game: Game) -> Fields:
    totals = row.parse_totals(len(game.sides))
    if None in totals or (row.get_text("hand") and row.kind is not RowKind.TOTALS):
        raise InputError("A row needs a hand’s bid, meld and cards, or every team’s final total.")
    note = fields["note"] or row.cells.get("note")
    more: Fields = {"start": totals, "start_hands": game.rules.hands, "note": note}
    sheet = score_game(parse_game({**fields, **more}, game.date))
    stopped = score_game(parse_game({**fields, **more, "stopped": True}, game.date))
    named = parse_sides_cell(sheet.lineup, row, "winner")
    if named not in ([], [stopped.now.winner]):
        went_out = game.rules.lets_bidder_win_with(sheet.now.totals[named[0]])
        if not (went_out or row.parse_yes_no("railroad")) or len(named) > 1:
            wanted = "the team that wins on these totals, unless “railroad” is yes"
            raise row.make_cell_error("winner", wanted)
        more["awarded"] = named[0]
    # The totals are final, even where the rules would play on.
    return {**more, "stopped": game.stopped or not sheet.is_finished}


def _parse_player_names(row: InputRow) -> list[str]:
    names = [row.cells.get(column, "") for column in PLAYERS]
    if not any(names):
        teams = [_AND.split(row.cells[team]) for team in TEAMS if team in row.cells]
        listed = ([row.cells[c] for c in team if c in row.cells] for team in TEAM_PLAYERS)
        teams = [team for team in listed if team] or teams
        if len({len(team) for team in teams}) > 1:
            raise InputError("The teams must have the same number of players, joined by “&”.")
        names = [name for seats in zip(*teams, strict=True) for name in seats]
    while names and not names[-1]:
        names.pop()
    if not names:
        raise InputError("It names no players.", "players")
    return names
