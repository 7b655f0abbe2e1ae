"""The game's values as the database's columns hold them, and back. Players are held by id."""

import json
from collections.abc import Mapping
from dataclasses import astuple, fields
from functools import lru_cache
from typing import Any

from scorekeeper.book.decoding import DamagedDataError, decode_fields, decode_json, look_up
from scorekeeper.book.models import Ids
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.game import Game, Substitute, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.night.night import Score
from scorekeeper.pinochle.result import EndedBy, Ending
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.scoring.summary import BidTaken, Stretch, Summary, summarise
from scorekeeper.pinochle.seating import Lineup, Seating

Columns = Mapping[Any, Any]
Names = Mapping[int, str]  # of players, by id
Sitting = tuple[int, int, int]  # from which hand, which seat, and the player's id
JsonObject = Mapping[str, object]
FROM_THE_START = 0
_HANDS = list[tuple[int, JsonObject]]
_STRETCH = tuple[list[int], list[tuple[int, int, bool]], list[list[int | None]]]
_SUMMARY = tuple[list[int], Totals, tuple[EndedBy, int | None] | None, int, list[_STRETCH]]

dump = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def dump_rules(rules: Rules) -> str:
    values = {field.name: getattr(rules, field.name) for field in fields(Rules)}
    return dump({**values, "seatings": [astuple(seating) for seating in rules.seatings]})


@lru_cache(maxsize=256)
def load_rules(stored: str) -> Rules:
    values = decode_fields(Rules, decode_json(JsonObject, stored))
    if not {"key", "name", "summary"} <= values.keys():
        raise DamagedDataError("The rules have no name.")
    return Rules(**values)


def sittings(game: Game, ids: Ids) -> list[Sitting]:
    began = [(FROM_THE_START, seat, ids[name]) for seat, name in enumerate(game.players)]
    return began + [(each.from_hand, each.seat, ids[each.player]) for each in game.substitutes]


def detail_columns(game: Game) -> dict[str, object]:
    """What can be amended of a game as a whole, apart from who sat where."""
    return {
        "date": game.date,
        "goal": game.rules.goal if game.rules.raised_from else None,
        "first_dealer": game.first_dealer,
        "start": dump(game.start or []),
        "start_hands": game.start_hands,
        "stopped": game.stopped,
        "awarded": game.awarded,
        "note": game.note,
        "put_aside": game.put_aside,
    }


def load_game(
    game_id: str,
    rules: Rules,
    details: Columns,
    seated: list[Sitting],
    names: Names,
    hands: tuple[Hand, ...] = (),
) -> Game:
    """`rules` are those that the game began with."""
    everyone = [Substitute(since, seat, names[player]) for since, seat, player in sorted(seated)]
    return Game(
        rules=rules.with_goal(details["goal"]) if details["goal"] else rules,
        players=tuple(each.player for each in everyone if each.from_hand == FROM_THE_START),
        substitutes=tuple(each for each in everyone if each.from_hand != FROM_THE_START),
        first_dealer=details["first_dealer"],
        hands=hands,
        start=decode_json(Totals, details["start"]) or None,
        start_hands=details["start_hands"],
        stopped=details["stopped"],
        awarded=details["awarded"],
        date=details["date"],
        note=details["note"],
        put_aside=details["put_aside"],
        id=game_id,
    )


def record_columns(record: Record, ids: Ids) -> dict[str, object]:
    return {
        **detail_columns(record.game),
        "hands": dump([[hand_id, hand.as_json()] for hand_id, hand in record.hands.items()]),
        "next_hand": record.next_hand_id,
        "version": record.version,
        "undo": record.undo,
        "redo": dump(record.redo),
        "undone_at": record.undone_at,
        **derived_columns(record, ids),
    }


def load_record(row: Columns, seated: list[Sitting], names: Names) -> Record:
    rules, hands = load_rules(row["rules"]), decode_json(_HANDS, row["hands"])
    blank = vars(Hand.blank(_find_seating(rules, sum(n == FROM_THE_START for n, _, _ in seated))))
    said = tuple(Hand(**blank | decode_fields(Hand, facts)) for _, facts in hands)
    return Record(
        load_game(row["id"], rules, row, seated, names, hands=said),
        hand_ids=tuple(hand_id for hand_id, _ in hands),
        next_hand_id=row["next_hand"],
        version=row["version"],
        undo=row["undo"],
        redo=decode_json(tuple[int, ...], row["redo"]),
        undone_at=row["undone_at"],
    )


def derived_columns(record: Record, ids: Ids) -> dict[str, object]:
    return {
        "playing": not (record.sheet.finished or record.game.put_aside),
        "summary": _dump_summary(summarise(record.game, record.sheet), ids),
    }


def _dump_summary(summary: Summary, ids: Ids) -> str:
    def players(lineup: Lineup) -> list[int]:
        return [ids[name] for name in lineup.names]

    ending = summary.ending and (summary.ending.by, summary.ending.winner)
    stretches = [(players(each.lineup), each.bids, each.melds) for each in summary.stretches]
    return dump([players(summary.lineup), summary.totals, ending, summary.comeback, stretches])


def load_score(stored: str) -> Score:
    """From a summary."""
    _, totals, ending, _, _ = decode_json(_SUMMARY, stored)
    return Score(totals, finished=bool(ending), winner=ending[1] if ending else None)


def load_summary(stored: str, rules: Rules, names: Names) -> Summary:
    def lineup(players: list[int]) -> Lineup:
        seated = tuple([look_up(names, player) for player in players])
        return Lineup(_find_seating(rules, len(players)), seated)

    credited, totals, ending, comeback, stretches = decode_json(_SUMMARY, stored)
    return Summary(
        lineup=lineup(credited),
        totals=totals,
        ending=ending and Ending(*ending),
        comeback=comeback,
        stretches=[
            Stretch(lineup(players), [BidTaken(*bid) for bid in bids], melds)
            for players, bids, melds in stretches
        ],
    )


def _find_seating(rules: Rules, players: int) -> Seating:
    if players not in rules.player_counts:
        raise DamagedDataError(f"These rules are not for {players} players.")
    return rules.seating(players)
