"""A game as the scorebook keeps it, and its translation to and from a row."""

import json
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property, lru_cache
from typing import Any

from ..pinochle.game import Game
from ..pinochle.hand import Hand
from ..pinochle.house_rules import with_end
from ..pinochle.rules import Rules
from ..pinochle.sheet import Sheet, replay
from ..pinochle.tally import tally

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
            rules=with_end(rules, row["goal"]) if row["goal"] else rules,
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


def dump_rules(rules: Rules) -> str:
    return dump({field.name: getattr(rules, field.name) for field in fields(Rules)})


@lru_cache(maxsize=256)
def load_rules(stored: str) -> Rules:
    def frozen(value: Any) -> Any:
        return tuple(map(frozen, value)) if isinstance(value, list) else value

    values = {key: frozen(value) for key, value in json.loads(stored).items()}
    values["meld"] = {key: tuple(row) for key, row in values["meld"].items()}
    return Rules(**values)
