"""The game's values as the database's columns hold them, and back. Players are held by id."""

import json
from collections.abc import Mapping
from dataclasses import astuple, fields
from functools import lru_cache
from typing import Any

from scorekeeper.pinochle.cards import Rank
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.game import Game, Substitute
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.night.night import Score
from scorekeeper.pinochle.rules.rules import BothOut, Counting, MeldKind, Rules, RunExtras, SaveMeld
from scorekeeper.pinochle.scoring.sheet import EndedBy, Ending
from scorekeeper.pinochle.scoring.summary import BidTaken, Stretch, Summary, summarise
from scorekeeper.pinochle.seating import Lineup, Seating

Columns = Mapping[Any, Any]
Ids = Mapping[str, int]  # of players, by name
Names = Mapping[int, str]  # of players, by id
Sitting = tuple[int, int, int]  # from which hand, which seat, and the player's id
FROM_THE_START = 0
UNREADABLE = (ValueError, KeyError, TypeError, AttributeError)  # what damaged JSON can raise

dump = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def dump_rules(rules: Rules) -> str:
    values = {field.name: getattr(rules, field.name) for field in fields(Rules)}
    return dump({**values, "seatings": [astuple(seating) for seating in rules.seatings]})


@lru_cache(maxsize=256)
def load_rules(stored: str) -> Rules:
    values = json.loads(stored)
    values.update(
        seatings=tuple(Seating(*seating) for seating in values["seatings"]),
        ranks=tuple(map(Rank, values["ranks"])),
        counting=Counting(values["counting"]),
        meld={MeldKind(kind): tuple(row) for kind, row in values["meld"].items()},
        run_extras=RunExtras(values["run_extras"]),
        save_meld=SaveMeld(values["save_meld"]),
        bid_steps=tuple(map(tuple, values["bid_steps"])),
        both_out=BothOut(values["both_out"]),
    )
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
        start=tuple(json.loads(details["start"])) or None,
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
    rules, hands = load_rules(row["rules"]), json.loads(row["hands"])
    seating = rules.seating(sum(since == FROM_THE_START for since, _, _ in seated))
    said = tuple(Hand.from_trusted(seating, facts) for _, facts in hands)
    return Record(
        load_game(row["id"], rules, row, seated, names, hands=said),
        hand_ids=tuple(hand_id for hand_id, _ in hands),
        next_hand_id=row["next_hand"],
        version=row["version"],
        undo=row["undo"],
        redo=tuple(json.loads(row["redo"])),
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
    _, totals, ending, *_ = json.loads(stored)
    return Score(tuple(totals), finished=bool(ending), winner=ending[1] if ending else None)


def load_summary(stored: str, rules: Rules, names: Names) -> Summary:
    def lineup(players: list[int]) -> Lineup:
        return Lineup(rules.seating(len(players)), tuple(names[player] for player in players))

    credited, totals, ending, comeback, stretches = json.loads(stored)
    return Summary(
        lineup=lineup(credited),
        totals=tuple(totals),
        ending=ending and Ending(EndedBy(ending[0]), ending[1]),
        comeback=comeback,
        stretches=[
            Stretch(lineup(players), [BidTaken(*bid) for bid in bids], melds)
            for players, bids, melds in stretches
        ],
    )
