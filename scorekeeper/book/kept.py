"""A game as the scorebook keeps it, and its translation to and from a row."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from typing import Any

from ..pinochle.cards import Rank
from ..pinochle.game import Game, sides_for
from ..pinochle.hand import Hand
from ..pinochle.rules.rules import BothOut, Counting, MeldKind, Rules, RunExtras, SaveMeld
from ..pinochle.scoring.sheet import Sheet, replay
from ..pinochle.scoring.summary import tally
from ..pinochle.seating import Seating

Columns = Mapping[Any, Any]
dump = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


@dataclass(frozen=True)
class Kept:
    row: Columns
    game: Game
    hand_ids: tuple[int, ...]

    @classmethod
    def of(cls, row: Columns) -> "Kept":
        hands, rules = json.loads(row["hands"]), load_rules(row["rules"])
        game = Game(
            rules=_raised(rules, row["goal"]) if row["goal"] else rules,
            players=load_players(row["players"]),
            first_dealer=row["first_dealer"],
            hands=tuple(Hand.from_trusted(facts) for _, facts in hands),
            start=tuple(json.loads(row["start"])),
            start_hands=row["start_hands"],
            date=row["date"],
            note=row["note"],
            put_aside=row["put_aside"],
            id=row["id"],
        )
        return cls(row, game, tuple(hand_id for hand_id, _ in hands))

    @cached_property
    def sheet(self) -> Sheet:
        return replay(self.game)

    @property
    def version(self) -> int:
        return int(self.row["version"])

    @property
    def deleted(self) -> bool:
        return bool(self.row["deleted"])

    @property
    def first_rules(self) -> Rules:
        """Before any raised target or added hands."""
        return load_rules(self.row["rules"])

    def hand_id(self, index: int) -> int:
        """The hand after the last already has its id, so all phones agree on it."""
        return self.hand_ids[index] if index < len(self.hand_ids) else int(self.row["next_hand"])

    def fingerprint(self, index: int) -> str:
        return str(zlib.crc32(dump(self.game.hands[index].as_json()).encode()))

    def index_of(self, hand_id: int | None) -> int | None:
        ids = (*self.hand_ids, self.row["next_hand"])
        return ids.index(hand_id) if hand_id in ids else None


def new_row(book: int, game: Game, *, deleted: bool = False) -> dict[str, Any]:
    return {
        "book_id": book,
        "id": game.id,
        "version": 1,
        "date": game.date,
        "players": dump_players(game.players),
        "rules": dump_rules(game.rules),
        "goal": None,
        "first_dealer": game.first_dealer,
        "start": dump(game.start),
        "start_hands": game.start_hands,
        "hands": dump([[n, hand.as_json()] for n, hand in enumerate(game.hands, 1)]),
        "note": game.note,
        "put_aside": game.put_aside,
        "deleted": deleted,
        "next_hand": len(game.hands) + 1,
        "undo": None,
        "redo": "[]",
        "rule_set": game.rules.key,
        **derived(game, replay(game), deleted),
    }


def derived(game: Game, sheet: Sheet, deleted: bool) -> dict[str, Any]:
    playing = not (sheet.finished or game.put_aside or deleted)
    return {"playing": playing, "tally": dump(tally(game, sheet))}


def dump_players(names: Sequence[str]) -> str:
    """Names hold no line breaks, so one can be searched for exactly."""
    return "\n".join(["", *names, ""])


def load_players(stored: str) -> tuple[str, ...]:
    return tuple(stored.split("\n")[1:-1])


def _raised(rules: Rules, goal: int) -> Rules:
    house = {**rules.house, "target" if rules.target else "hands": goal}
    return replace(rules.with_goal(goal), house=house, raised_from=None)


def dump_rules(rules: Rules) -> str:
    values = {field.name: getattr(rules, field.name) for field in fields(Rules)}
    values["deals"] = [(table.players, table.cards_each) for table in values.pop("seatings")]
    return dump(values)


@lru_cache(maxsize=256)
def load_rules(stored: str) -> Rules:
    values = json.loads(stored)
    values.update(
        seatings=tuple(Seating(n, sides_for(n), cards) for n, cards in values.pop("deals")),
        ranks=tuple(map(Rank, values["ranks"])),
        counting=Counting(values["counting"]),
        meld={MeldKind(kind): tuple(row) for kind, row in values["meld"].items()},
        run_extras=RunExtras(values["run_extras"]),
        save_meld=SaveMeld(values["save_meld"]),
        bid_steps=tuple(map(tuple, values["bid_steps"])),
        both_out=BothOut(values["both_out"]),
    )
    return Rules(**values)
