"""Every change to a game, kept so that it can be undone and so that no tap is applied twice."""

import json
import time
from typing import Any, NamedTuple, assert_never

import sqlalchemy as sa

from scorekeeper.book import columns
from scorekeeper.book.columns import Names, dump
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import GameEvening, Ids, JournalEntry, Reach, StoredGame
from scorekeeper.book.tables import journal
from scorekeeper.pinochle.entry.changes import (
    Act,
    Amended,
    Answered,
    Change,
    HandChange,
    HandPut,
    HandRemoved,
    Worded,
)
from scorekeeper.pinochle.entry.facts import all_facts
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand

_OF_GAME = journal.c.game_pk == sa.bindparam("pk")
_INSERT = journal.insert()
_ENTRY = journal.select().where(_OF_GAME, journal.c.version == sa.bindparam("version"))
_TAPPED = sa.select(journal.c.version).where(_OF_GAME, journal.c.tap == sa.bindparam("tap"))
_ACTS = sa.select(journal.c.version, journal.c.act).where(
    _OF_GAME, journal.c.version.in_([sa.bindparam("undo"), sa.bindparam("redo")])
)


class DateChange(NamedTuple):
    """What a change did to a game's evening."""

    before: GameEvening
    after: GameEvening
    night_date: str | None  # the date that its night had, if this was the night's first score


class PastChange(NamedTuple):
    change: Change
    parent: int | None  # the version of the change before it
    made_at: float
    dates: DateChange | None  # earlier releases kept none


def within_reach(book: Scorebook, stored: StoredGame) -> Reach:
    record = stored.record
    undo, redo = record.undo, record.redo[-1] if record.redo else None
    if not undo and not redo:
        return Reach()
    with book.reading() as connection:
        rows = connection.execute(_ACTS, {"pk": stored.pk, "undo": undo, "redo": redo})
        entries = {
            row.version: JournalEntry(row.version, _load_act(stored.game, row.act)) for row in rows
        }
    return Reach(entries.get(undo), entries.get(redo))


def has_tap(connection: sa.Connection, stored: StoredGame, tap: str | None) -> bool:
    values = {"pk": stored.pk, "tap": tap}
    return tap is not None and connection.scalar(_TAPPED, values) is not None


def add(
    connection: sa.Connection,
    old: StoredGame,
    new: StoredGame,
    tap: str | None,
    change: Change | None = None,
    dates: DateChange | None = None,
) -> None:
    """An undo or a redo has no change of its own: its entry only remembers the tap."""
    made = change and {**_change_json(change, old.player_ids, new.player_ids), "dates": dates}
    entry = {
        "game_pk": old.pk,
        "version": new.record.version,
        "tap": tap,
        "at": time.time(),
        "act": dump(change and _act_json(change.act)),
        "change": dump(made),
        "parent": old.record.undo,
    }
    connection.execute(_INSERT, entry)


def load(connection: sa.Connection, stored: StoredGame, version: int, names: Names) -> PastChange:
    """Return the change that was made at this version."""
    entry = connection.execute(_ENTRY, {"pk": stored.pk, "version": version}).one()
    return _parse_entry(stored, entry, names)


def list_changes(connection: sa.Connection, stored: StoredGame, names: Names) -> list[Change]:
    """Return every change ever made to a game, whether or not it was undone."""
    query = journal.select().where(_OF_GAME, journal.c.change != dump(None))
    entries = connection.execute(query.order_by(journal.c.version), {"pk": stored.pk})
    return [_parse_entry(stored, entry, names).change for entry in entries]


def _parse_entry(stored: StoredGame, entry: sa.Row[Any], names: Names) -> PastChange:
    game, said = stored.game, json.loads(entry.change)

    def hand(facts: dict[str, Any] | None) -> Hand | None:
        return None if facts is None else Hand.from_trusted(game.seating, facts)

    def details(differences: dict[str, Any]) -> Game:
        values = {**_details_json(game, stored.player_ids), **differences}
        seated = [(since, seat, player) for since, seat, player in values["seats"]]
        return columns.load_game(game.id, game.rules.as_begun, values, seated, names)

    hands = tuple(HandChange(key, at, hand(old), hand(new)) for key, at, old, new in said["hands"])
    both = (details(said["old"]), details(said["new"])) if "new" in said else None
    if dates := said.get("dates"):
        dates = DateChange(GameEvening(*dates[0]), GameEvening(*dates[1]), dates[2])
    return PastChange(
        Change(_load_act(game, entry.act), hands, both), entry.parent, entry.at, dates
    )


def _change_json(change: Change, old_ids: Ids, new_ids: Ids) -> dict[str, object]:
    hands = [
        [each.hand_id, each.index, each.old and each.old.as_json(), each.new and each.new.as_json()]
        for each in change.hands
    ]
    if not change.details:
        return {"hands": hands}
    old, new = _details_json(change.details[0], old_ids), _details_json(change.details[1], new_ids)
    differ = [key for key in old if old[key] != new[key]]
    return {"hands": hands, "old": {k: old[k] for k in differ}, "new": {k: new[k] for k in differ}}


def _details_json(game: Game, ids: Ids) -> dict[str, object]:
    return {**columns.detail_columns(game), "seats": columns.sittings(game, ids)}


def _act_json(act: Act) -> list[object]:
    match act:
        case Answered():
            return ["answered", act.index, str(act.fact), act.answer]
        case HandPut():
            return ["put", act.number]
        case HandRemoved():
            return ["removed", act.number]
        case Amended():
            return ["amended", act]
        case Worded():
            return ["worded", act.words]
    assert_never(act)


def _load_act(game: Game, stored: str) -> Act:
    match json.loads(stored):
        case ["answered", index, fact, answer]:
            return Answered(index, all_facts(game.seating)[fact], answer)
        case ["put", number]:
            return HandPut(number)
        case ["removed", number]:
            return HandRemoved(number)
        case ["amended", what]:
            return Amended(what)
        case ["worded", words]:
            return Worded(words)
    raise ValueError(f"The journal holds an unknown act: {stored}")
