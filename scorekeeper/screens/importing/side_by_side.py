"""Two copies of a game or night, as a table of what differs."""

from collections.abc import Callable, Iterator, Mapping
from itertools import zip_longest
from typing import NamedTuple, TypeVar, assert_never

from scorekeeper.book.transfer.wording import name_hand_part
from scorekeeper.pinochle.dates import format_short_date
from scorekeeper.pinochle.entry.differences import list_hand_differences
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import VALUE_TYPES, HandKey, ValueType
from scorekeeper.pinochle.night.models import Night, Table
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.screens import results
from scorekeeper.screens.night.wording import describe_bye_credit
from scorekeeper.screens.rule_wording import list_rule_changes
from scorekeeper.screens.text import format_signed

BLANK = "–"
MAX_PARTS = 12
_FROM_PAPER = "Totals from paper"
Played = TypeVar("Played", Game, Night)


class Difference(NamedTuple):
    label: str
    ours: list[str]  # a line for each side, player or other item
    theirs: list[str]


class Comparison(NamedTuple):
    differences: list[Difference]
    more: int


def compare_games(ours: Game, theirs: Game) -> Comparison:
    found = [*_compare_parts(ours, theirs, _list_game_parts), *_compare_hands(ours, theirs)]
    if not ours.hands and not theirs.hands:  # the totals below say the same
        found = [difference for difference in found if difference.label != _FROM_PAPER]
    totals = Difference("Totals", _list_totals(ours), _list_totals(theirs))
    return Comparison([*found[:MAX_PARTS], totals], len(found[MAX_PARTS:]))


def compare_nights(ours: Night, theirs: Night) -> Comparison:
    found = [*_compare_parts(ours, theirs, _list_night_parts), *_compare_rounds(ours, theirs)]
    if {*ours.present} != {*theirs.present}:
        only = (_list_only_present(ours, theirs), _list_only_present(theirs, ours))
        found.insert(0, Difference("Present in only one copy", *only))
    return Comparison(found[:MAX_PARTS], len(found[MAX_PARTS:]))


def _compare_parts(
    ours: Played, theirs: Played, list_parts: Callable[[Played], Mapping[str, list[str]]]
) -> Iterator[Difference]:
    left, right = list_parts(ours), list_parts(theirs)
    return (
        Difference(label, left[label], right[label])
        for label in left
        if left[label] != right[label]
    )


def _list_game_parts(game: Game) -> dict[str, list[str]]:
    sides = game.get_lineup(0).side_names
    ending = ["Stopped"] * game.stopped + ["Saved for later"] * game.put_aside
    ending += [] if game.awarded is None else [f"{sides[game.awarded]} won by forfeit"]
    carried = [format_signed(total) for total in game.start or ()]
    return {
        "Date": [format_short_date(game.date)],
        "Players": list(sides),
        "Substitutes": [
            f"{results.describe_substitution(game, sub)} from hand {sub.from_hand}"
            for sub in game.substitutes
        ],
        "Rules": _describe_rules(game.rules),
        "First dealer": [f"Seat {game.first_dealer + 1}"],
        _FROM_PAPER: carried,
        "Hands on paper": [str(game.start_hands)],
        "Ending": ending,
        "Note": [game.note] if game.note else [],
    }


def _describe_rules(rules: Rules) -> list[str]:
    return [
        rules.name,
        *map(str, list_rule_changes(rules)),
        *([f"Raised to {rules.goal}"] if rules.raised_from else []),
    ]


def _compare_hands(ours: Game, theirs: Game) -> Iterator[Difference]:
    copies = [(game, score_game(game).rows) for game in (ours, theirs)]
    for position, keys in list_hand_differences(ours, theirs):
        hand = f"Hand {position + 1}"
        if not keys:
            whole = (
                _describe_hand(game, rows[position]) if rows[position:] else ["Not played"]
                for game, rows in copies
            )
            yield Difference(hand, *whole)
        for key in keys:
            parts = (_describe_hand_part(game, rows[position], key) for game, rows in copies)
            yield Difference(f"{hand}: {name_hand_part(key)}", *parts)


def _describe_hand(game: Game, row: Row) -> list[str]:
    scores = " and ".join(map(format_signed, row.result.scores)) if row.result else ""
    bid, outcome = results.format_bidder_and_bid(game, row), results.describe_hand_result(game, row)
    return list(filter(None, [bid, outcome, scores]))


def _describe_hand_part(game: Game, row: Row, key: HandKey) -> list[str]:
    if key not in row.hand.as_json():
        return []
    lineup, value = game.get_lineup(row.index), getattr(row.hand, key)
    match key:
        case HandKey.MELD | HandKey.CARDS | HandKey.SCORES | HandKey.ADJUST | HandKey.PLAYER_MELD:
            names = lineup.names if key is HandKey.PLAYER_MELD else lineup.side_names
            pairs = zip(names, value, strict=True)
            return [f"{name}: {format_signed(number) or BLANK}" for name, number in pairs]
        case HandKey.DEALER | HandKey.BIDDER:
            return [lineup.get_name(value)]
        case HandKey.NO_TRICKS:
            return list(map(lineup.format_side_name, value))
        case HandKey.AUCTION | HandKey.AUCTION_SO_FAR:
            return [", ".join(str(bid or "pass") for bid in value)]
        case HandKey.TRUMP:
            return [value.word.capitalize()]
        case HandKey.PASSED:
            return ["Yes"]
        case HandKey.MOON | HandKey.NOTE:
            return [str(value)]
    match value_type := VALUE_TYPES[key]:
        case ValueType.SEAT:
            return [lineup.get_name(value)]
        case ValueType.SIDE:
            return [lineup.format_side_name(value)]
        case ValueType.POINTS:
            return [format_signed(value)]
        case ValueType.FLAG:
            return ["Yes"]
    assert_never(value_type)


def _list_totals(game: Game) -> list[str]:
    sheet = score_game(game)
    totals = zip(sheet.lineup.side_names, sheet.now.totals, strict=True)
    lines = [f"{name}: {format_signed(total)}" for name, total in totals]
    return [
        *lines,
        results.format_winner(game, sheet, past=True) if sheet.is_finished else "Not over",
    ]


def _list_night_parts(night: Night) -> dict[str, list[str]]:
    return {
        "Name": [night.name] if night.name else [],
        "Date": [format_short_date(night.date)],
        "Rules": _describe_rules(night.rules),
        "Ranked by": [night.rank_by.capitalize()],
        "Seating": [night.movement.capitalize()],
        "Sitting out": [describe_bye_credit(night)],
    }


def _list_only_present(night: Night, other: Night) -> list[str]:
    return [" & ".join(entrant) for entrant in night.present if entrant not in other.present]


def _compare_rounds(ours: Night, theirs: Night) -> Iterator[Difference]:
    for number, pair in enumerate(zip_longest(ours.rounds, theirs.rounds), 1):
        tables = zip_longest(*(draw.tables if draw else () for draw in pair))
        for table, (left, right) in enumerate(tables, 1):
            if left != right:
                label = f"Round {number}, table {table}"
                same_seats = left and right and left.players == right.players
                label += ": a separate game in each" if same_seats else ""
                yield Difference(label, _list_teams(left), _list_teams(right))


def _list_teams(table: Table | None) -> list[str]:
    return [" & ".join(side) for side in table.sides] if table else ["Not seated"]
