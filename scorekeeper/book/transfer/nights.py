"""Brings a file's nights in, once its games are here."""

from dataclasses import replace

import sqlalchemy as sa

from ...pinochle.night.night import Night
from ...pinochle.night.people import with_present
from ...pinochle.refusal import Refused
from ...pinochle.seating import name_key
from .. import queries
from ..database import Scorebook
from ..nights import queries as nights
from ..nights import stored
from ..players import Roster
from ..stored import Damaged
from ..tables import game
from .matching import Status


def take(connection: sa.Connection, book: Scorebook, night: Night, *, dry_run: bool) -> Status:
    """A night that is new, or has only more rounds than here. Either way nothing is lost."""
    try:
        here = nights.find(connection, book, night.id)
    except Damaged:
        return Status.DAMAGED
    tables = {table.game: table for _, _, table in night.tables()}
    games = queries.with_ids(connection, book, list(tables))
    seated = {each.game.id: each.game.players for each in games}
    night = _as_named_here(Roster(connection, book), night, seated, here.night if here else None)
    if any(each.night not in (None, night.id) for each in games) or any(
        _keys(seated.get(table.game, table.players)) != _keys(table.players)
        for _, _, table in night.tables()
    ):
        return Status.CHANGED
    status, night = _compared(night, here.night) if here else (Status.NEW, night)
    if status in (Status.NEW, Status.UPDATED) and not dry_run:
        if here:
            stored.save(connection, book, here, night)
        else:
            stored.insert(connection, book, night)
        its = game.update().where(game.c.pk.in_([each.pk for each in games if not each.night]))
        connection.execute(its.values(night=night.id))
    return status


def _compared(night: Night, here: Night) -> tuple[Status, Night]:
    same_kind = (night.rules, night.fixed_pairs) == (here.rules, here.fixed_pairs)
    if not same_kind or night.rounds[: len(here.rounds)] != here.rounds[: len(night.rounds)]:
        return Status.CHANGED, here
    if len(night.rounds) <= len(here.rounds):
        return Status.SAME, here
    try:
        joined = with_present(with_present(here, night.entrants), night.present)
    except Refused:
        return Status.CHANGED, here
    return Status.UPDATED, replace(joined, rounds=night.rounds)


def _as_named_here(
    roster: Roster, night: Night, seated: dict[str, tuple[str, ...]], here: Night | None
) -> Night:
    """A name that nobody has now has been renamed or merged since."""
    now: dict[str, str] = {}
    for there, ours in zip(night.rounds, here.rounds if here else (), strict=False):
        now.update(zip(there.byes, ours.byes, strict=False))
    for _, _, table in night.tables():
        now.update(zip(table.players, seated.get(table.game, ()), strict=False))
    taken = {name_key(name) for name in night.everyone}

    def name_for(name: str) -> str:
        if (found := roster.find(name)) and found.seated:
            return found.name
        # A new night's own people stay apart, whoever has been merged here.
        return now[name] if name in now and (here or name_key(now[name]) not in taken) else name

    return night.with_names(name_for)


def _keys(names: tuple[str, ...]) -> list[str]:
    return [name_key(name) for name in names]
