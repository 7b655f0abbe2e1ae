"""The game's values as the database's columns hold them, and back. Players are held by id."""

import json
from collections.abc import Mapping
from dataclasses import astuple, fields
from functools import lru_cache
from typing import Any

from scorekeeper.book import decoding
from scorekeeper.book.models import PlayerIds
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.game import Game, Substitute, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.night.models import TableScore
from scorekeeper.pinochle.result import EndedBy, Ending
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Lineup, Seating
from scorekeeper.pinochle.summary import BidTaken, GameSummary, LineupSpan, summarize_game

RowValues = Mapping[Any, Any]
PlayerNames = Mapping[int, str]  # of players, by id
SeatAssignment = tuple[int, int, int]  # from which hand, which seat, and the player's id
JsonObject = Mapping[str, object]
FROM_THE_START = 0
_HANDS = list[tuple[int, JsonObject]]
_STRETCH = tuple[list[int], list[tuple[int, int, bool]], list[list[int | None]]]
_SUMMARY = tuple[list[int], Totals, tuple[EndedBy, int | None] | None, int, list[_STRETCH]]

dump_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def dump_rules(rules: Rules) -> str:
    values = {field.name: getattr(rules, field.name) for field in fields(Rules)}
    return dump_json({**values, "seatings": [astuple(seating) for seating in rules.seatings]})


@lru_cache(maxsize=256)
def load_rules(stored: str) -> Rules:
    values = decoding.decode_fields(Rules, decoding.decode_json(JsonObject, stored))
    if not {"key", "name", "summary"} <= values.keys():
        raise decoding.DamagedDataError("The rules have no name.")
    return Rules(**values)


def list_seat_assignments(game: Game, ids: PlayerIds) -> list[SeatAssignment]:
    began = [(FROM_THE_START, seat, ids[name]) for seat, name in enumerate(game.players)]
    return began + [(each.from_hand, each.seat, ids[each.player]) for each in game.substitutes]


def dump_details(game: Game) -> dict[str, object]:
    """What can be amended of a game as a whole, apart from who sat where."""
    return {
        "date": game.date,
        "goal": game.rules.goal if game.rules.raised_from else None,
        "first_dealer": game.first_dealer,
        "start": dump_json(game.start or []),
        "start_hands": game.start_hands,
        "stopped": game.stopped,
        "awarded": game.awarded,
        "note": game.note,
        "put_aside": game.put_aside,
    }


def load_game(
    game_id: str,
    rules: Rules,
    details: RowValues,
    seated: list[SeatAssignment],
    names: PlayerNames,
    hands: tuple[Hand, ...] = (),
) -> Game:
    """`rules` are those that the game began with."""
    everyone = [Substitute(since, seat, names[player]) for since, seat, player in sorted(seated)]
    return Game(
        rules=rules.change_goal(details["goal"]) if details["goal"] else rules,
        players=tuple(each.player for each in everyone if each.from_hand == FROM_THE_START),
        substitutes=tuple(each for each in everyone if each.from_hand != FROM_THE_START),
        first_dealer=details["first_dealer"],
        hands=hands,
        start=decoding.decode_json(Totals, details["start"]) or None,
        start_hands=details["start_hands"],
        stopped=details["stopped"],
        awarded=details["awarded"],
        date=details["date"],
        note=details["note"],
        put_aside=details["put_aside"],
        id=game_id,
    )


def dump_record(record: GameRecord, ids: PlayerIds) -> dict[str, object]:
    return {
        **dump_details(record.game),
        "hands": dump_json([[hand_id, hand.as_json()] for hand_id, hand in record.hands.items()]),
        "next_hand": record.next_hand_id,
        "version": record.version,
        "undo": record.undo,
        "redo": dump_json(record.redo),
        "undone_at": record.undone_at,
        **dump_derived_columns(record, ids),
    }


def load_record(row: RowValues, seated: list[SeatAssignment], names: PlayerNames) -> GameRecord:
    rules, hands = load_rules(row["rules"]), decoding.decode_json(_HANDS, row["hands"])
    blank = vars(Hand.blank(_find_seating(rules, sum(n == FROM_THE_START for n, _, _ in seated))))
    said = tuple(Hand(**blank | decoding.decode_fields(Hand, facts)) for _, facts in hands)
    return GameRecord(
        load_game(row["id"], rules, row, seated, names, hands=said),
        hand_ids=tuple(hand_id for hand_id, _ in hands),
        next_hand_id=row["next_hand"],
        version=row["version"],
        undo=row["undo"],
        redo=decoding.decode_json(tuple[int, ...], row["redo"]),
        undone_at=row["undone_at"],
    )


def dump_derived_columns(record: GameRecord, ids: PlayerIds) -> dict[str, object]:
    return {
        "playing": not (record.sheet.is_finished or record.game.put_aside),
        "summary": _dump_summary(summarize_game(record.game, record.sheet), ids),
    }


def _dump_summary(summary: GameSummary, ids: PlayerIds) -> str:
    def players(lineup: Lineup) -> list[int]:
        return [ids[name] for name in lineup.names]

    ending = summary.ending and (summary.ending.by, summary.ending.winner)
    stretches = [(players(each.lineup), each.bids, each.melds) for each in summary.stretches]
    return dump_json([players(summary.lineup), summary.totals, ending, summary.comeback, stretches])


def load_score(stored: str) -> TableScore:
    """From a summary."""
    _, totals, ending, _, _ = decoding.decode_json(_SUMMARY, stored)
    return TableScore(totals, finished=bool(ending), winner=ending[1] if ending else None)


def load_summary(stored: str, rules: Rules, names: PlayerNames) -> GameSummary:
    def lineup(players: list[int]) -> Lineup:
        seated = tuple([decoding.look_up_stored_key(names, player) for player in players])
        return Lineup(_find_seating(rules, len(players)), seated)

    credited, totals, ending, comeback, stretches = decoding.decode_json(_SUMMARY, stored)
    return GameSummary(
        lineup=lineup(credited),
        totals=totals,
        ending=ending and Ending(*ending),
        comeback=comeback,
        stretches=[
            LineupSpan(lineup(players), [BidTaken(*bid) for bid in bids], melds)
            for players, bids, melds in stretches
        ],
    )


def _find_seating(rules: Rules, players: int) -> Seating:
    if players not in rules.player_counts:
        raise decoding.DamagedDataError(f"These rules are not for {players} players.")
    return rules.get_seating(players)
