"""Every change to a game, kept so that it can be undone and so that no tap is applied twice."""

import json
import time
from typing import Any, NamedTuple, assert_never

import sqlalchemy as sa

from scorekeeper.book import serialization, tables
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import GameEvening, JournalEntry, PlayerIds, StoredGame, UndoRedo
from scorekeeper.book.serialization import PlayerNames, dump_json
from scorekeeper.book.tables import journal
from scorekeeper.pinochle.entry import record
from scorekeeper.pinochle.entry.facts import map_facts_by_name
from scorekeeper.pinochle.entry.record import Change, HandChange
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand

Edit = tuple[Change, "DateChange"]
_OF_GAME = journal.c.game_pk == sa.bindparam("pk")
_IS_LATER = journal.c.version > sa.bindparam("v")
_INSERT = journal.insert()
_ENTRY = journal.select().where(_OF_GAME, journal.c.version == sa.bindparam("version"))
_TAPPED = sa.select(journal.c.version).where(_OF_GAME, journal.c.tap == sa.bindparam("tap"))
_IS_UNDO_OR_REDO = journal.c.version.in_([sa.bindparam("undo"), sa.bindparam("redo")])
_ACTS = sa.select(journal.c.version, journal.c.act).where(_OF_GAME, _IS_UNDO_OR_REDO)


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


def load_undo_redo(book: Scorebook, stored: StoredGame) -> UndoRedo:
    undo, redo = stored.record.undo, stored.record.redo[-1] if stored.record.redo else None
    if not undo and not redo:
        return UndoRedo()
    with book.begin_read() as connection:
        rows = connection.execute(_ACTS, {"pk": stored.pk, "undo": undo, "redo": redo})
        entries = {at: JournalEntry(at, _load_action(stored.game, act)) for at, act in rows}
    return UndoRedo(entries.get(undo), entries.get(redo))


def has_tap(connection: sa.Connection, stored: StoredGame, tap: str | None) -> bool:
    values = {"pk": stored.pk, "tap": tap}
    return tap is not None and connection.scalar(_TAPPED, values) is not None


def add_entry(
    connection: sa.Connection,
    old: StoredGame,
    new: StoredGame,
    tap: str | None = None,
    edit: Edit | None = None,
) -> None:
    """Record an edit. An undo or redo has none, so its entry only remembers the tap."""
    act = edit and _dump_action(edit[0].act)
    change = edit and {**_dump_change(edit[0], old.player_ids, new.player_ids), "dates": edit[1]}
    entry = {"game_pk": old.pk, "version": new.record.version, "parent": old.record.undo}
    details = {"tap": tap, "at": time.time(), "act": dump_json(act), "change": dump_json(change)}
    connection.execute(_INSERT, entry | details)


def forget_changes(connection: sa.Connection, stored: StoredGame) -> None:
    """Empty a game's entries, which no longer fit it. They still show that it was edited."""
    blank = {"act": dump_json(None), "change": dump_json(None)}
    connection.execute(journal.update().where(journal.c.game_pk == stored.pk).values(blank))


def remove_entries_after(connection: sa.Connection, stored: StoredGame, version: int) -> None:
    connection.execute(journal.delete().where(_OF_GAME, _IS_LATER), {"pk": stored.pk, "v": version})


def has_entry_after(connection: sa.Connection, stored: StoredGame, version: int) -> bool:
    query = sa.select(journal.c.version).where(_OF_GAME, _IS_LATER).limit(1)
    return connection.scalar(query, {"pk": stored.pk, "v": version}) is not None


def list_edited_games(connection: sa.Connection, book: Scorebook) -> set[str]:
    """Return the ids of the games that have been changed since they were created or imported."""
    game = tables.game
    is_edited = sa.exists().where(journal.c.game_pk == game.c.pk)
    return set(connection.scalars(sa.select(game.c.id).where(game.c.book_id == book.id, is_edited)))


def can_load_change(connection: sa.Connection, stored: StoredGame, version: int) -> bool:
    entry = connection.execute(_ENTRY, {"pk": stored.pk, "version": version}).first()
    return entry is not None and entry.change != dump_json(None)


def load_change(
    connection: sa.Connection, stored: StoredGame, version: int, names: PlayerNames
) -> PastChange:
    entry = connection.execute(_ENTRY, {"pk": stored.pk, "version": version}).one()
    return _parse_entry(stored, entry, names)


def list_changes(connection: sa.Connection, stored: StoredGame, names: PlayerNames) -> list[Change]:
    """Return every change ever made to a game, whether or not it was undone."""
    query = journal.select().where(_OF_GAME, journal.c.change != dump_json(None))
    entries = connection.execute(query.order_by(journal.c.version), {"pk": stored.pk})
    return [_parse_entry(stored, entry, names).change for entry in entries]


def _parse_entry(stored: StoredGame, entry: sa.Row[Any], names: PlayerNames) -> PastChange:
    game, data = stored.game, json.loads(entry.change)

    def load_hand(facts: dict[str, Any] | None) -> Hand | None:
        return None if facts is None else Hand.from_valid_json(game.seating, facts)

    def load_details(differences: dict[str, Any]) -> Game:
        values = {"id": game.id, **_dump_details(game, stored.player_ids), **differences}
        rules = serialization.load_rules(values["rules"])
        return serialization.load_game(rules, values, values["seats"], names)

    hands = [HandChange(key, at, *map(load_hand, pair)) for key, at, *pair in data["hands"]]
    details = (load_details(data["old"]), load_details(data["new"])) if "new" in data else None
    if dates := data.get("dates"):
        dates = DateChange(GameEvening(*dates[0]), GameEvening(*dates[1]), dates[2])
    change = Change(_load_action(game, entry.act), tuple(hands), details)
    return PastChange(change, entry.parent, entry.at, dates)


def _dump_change(change: Change, old_ids: PlayerIds, new_ids: PlayerIds) -> dict[str, object]:
    hands = [
        [hand.hand_id, hand.index, hand.old and hand.old.as_json(), hand.new and hand.new.as_json()]
        for hand in change.hands
    ]
    if not change.details:
        return {"hands": hands}
    old, new = _dump_details(change.details[0], old_ids), _dump_details(change.details[1], new_ids)
    keys = [key for key in old if old[key] != new[key]]
    return {"hands": hands, "old": {k: old[k] for k in keys}, "new": {k: new[k] for k in keys}}


def _dump_details(game: Game, ids: PlayerIds) -> dict[str, object]:
    seats = serialization.list_seat_assignments(game, ids)
    return serialization.dump_details(game) | serialization.dump_game_rules(game) | {"seats": seats}


def _dump_action(act: record.Action) -> list[object]:
    match act:
        case record.Answer():
            return ["answered", act.index, str(act.fact), act.answer]
        case record.HandPut():
            return ["put", act.number]
        case record.HandRemoval():
            return ["removed", act.number]
        case record.HandInsertion():
            return ["inserted", act.number]
        case record.Amendment():
            return ["amended", act]
        case record.LabeledAction():
            return ["worded", act.words]
    assert_never(act)


def _load_action(game: Game, stored: str) -> record.Action:
    match json.loads(stored):
        case ["answered", index, fact, answer]:
            return record.Answer(index, map_facts_by_name(game.seating)[fact], answer)
        case ["put", number]:
            return record.HandPut(number)
        case ["removed", number]:
            return record.HandRemoval(number)
        case ["inserted", number]:
            return record.HandInsertion(number)
        case ["amended", what]:
            return record.Amendment(what)
        case ["worded", words]:
            return record.LabeledAction(words)
    raise ValueError(f"The journal holds an unknown act: {stored}")
