"""A game as it is being kept, with what lets several phones change it safely."""

import zlib
from dataclasses import dataclass
from functools import cached_property

from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.scoring.sheet import Sheet, replay

HandId = int  # permanent, unlike a hand's place on the sheet


@dataclass(frozen=True)
class Record:
    game: Game
    hand_ids: tuple[HandId, ...]
    next_hand_id: HandId  # the hand after the last already has one, so all phones agree on it
    version: int = 1
    undo: int | None = None  # the version whose change Undo would reverse
    redo: tuple[int, ...] = ()  # the versions undone since the last change
    undone_at: int = 0  # the version that the latest Undo made

    @staticmethod
    def begin(game: Game) -> "Record":
        following = len(game.hands) + 1
        return Record(game, hand_ids=tuple(range(1, following)), next_hand_id=following)

    @cached_property
    def sheet(self) -> Sheet:
        return replay(self.game)

    @property
    def hands(self) -> dict[HandId, Hand]:
        return dict(zip(self.hand_ids, self.game.hands, strict=True))

    def id_of(self, row: Row) -> HandId:
        return (*self.hand_ids, self.next_hand_id)[row.index]

    def row_of(self, hand_id: HandId | None) -> Row | None:
        ids = (*self.hand_ids, self.next_hand_id)
        return self.sheet.row(ids.index(hand_id)) if hand_id in ids else None

    def is_recorded(self, row: Row) -> bool:
        return row.index < len(self.hand_ids)

    def is_current(self, row: Row) -> bool:
        return self.sheet.current is not None and self.sheet.current.index == row.index


def fingerprint(hand: Hand) -> str:
    """Differs once anything in the hand does."""
    return str(zlib.crc32(ascii(hand.as_json()).encode()))
