"""Brings a file's nights in, once its games are here."""

from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.dating import set_night_date
from scorekeeper.book.models import StoredNight
from scorekeeper.book.nights import queries as nights
from scorekeeper.book.nights import stored
from scorekeeper.book.players import Roster
from scorekeeper.book.stored import Damaged
from scorekeeper.book.transfer.report import Status
from scorekeeper.pinochle.night.night import Night
from scorekeeper.pinochle.night.people import with_present
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.seating import name_key


def compare(connection: sa.Connection, book: Scorebook, night: Night) -> tuple[Status, Night]:
    """Also the night as it would be here, if it is new or has gone further."""
    try:
        here = nights.find(connection, book, night.id)
    except Damaged:
        return Status.DAMAGED, night
    games = queries.with_ids(connection, book, night.games)
    seated = {each.game.id: each.game.players for each in games if not each.deleted}
    night = _as_named_here(Roster(connection, book), night, seated, here.night if here else None)
    if any(each.night not in (None, night.id) for each in games) or any(
        _keys(seated.get(table.game, table.players)) != _keys(table.players)
        for _, _, table in night.tables()
    ):
        return Status.CHANGED, night
    if here is None:
        return Status.NEW, night
    status, merged = _beside(here.night, night)
    if status is Status.FURTHER and {*here.undone_rounds} & {*night.games}:
        return Status.UNDONE, here.night
    return status, merged


def take(connection: sa.Connection, book: Scorebook, night: Night, *, update: bool) -> Status:
    """Under the write lock."""
    date, (status, night) = night.date, compare(connection, book, night)
    if status is Status.NEW:
        stored.insert(connection, book, night)
    elif status is Status.FURTHER and update:
        stored.save(connection, book, nights.load(connection, book, night.id), night)
        status = Status.UPDATED
    if status is not Status.DAMAGED and (here := nights.find(connection, book, night.id)):
        stored.claim_games(connection, book, here)
        _settle_date(connection, book, nights.load(connection, book, night.id), date)
    return status


def _settle_date(connection: sa.Connection, book: Scorebook, here: StoredNight, date: str) -> None:
    """Keep a night in one evening: the file's `date`, if the file brought its first scores."""
    has_scores = any(score.finished or any(score.totals) for score in here.scores.values())
    if date != here.night.date and has_scores:
        date = here.night.date if here.is_date_fixed else date
        set_night_date(connection, book, here.night.id, date, is_fixed=True)
    elif has_scores and not here.is_date_fixed:
        stored.fix_date(connection, here)


def games_left_out(book: Scorebook, arriving: list[Night], *, update: bool) -> set[str]:
    """The tables of those nights that will be left as they are here."""
    taken = (Status.NEW, Status.SAME, *([Status.FURTHER] if update else []))
    with book.reading() as connection:
        left = [each for each in arriving if compare(connection, book, each)[0] not in taken]
    return {game_id for each in left for game_id in each.games}


def _beside(here: Night, night: Night) -> tuple[Status, Night]:
    def details(of: Night) -> tuple[object, ...]:
        return of.name, of.rank_by, {frozenset(each) for each in of.present}

    same_kind = (night.rules, night.fixed_pairs) == (here.rules, here.fixed_pairs)
    if not same_kind or night.rounds[: len(here.rounds)] != here.rounds[: len(night.rounds)]:
        return Status.CHANGED, here
    if len(night.rounds) <= len(here.rounds):
        is_same = night.rounds != here.rounds or details(night) == details(here)
        return Status.SAME if is_same else Status.CHANGED, here
    only_here = [each for each in here.present if each[0] not in night.entrant_of]
    try:
        joined = replace(with_present(here, [*night.entrants, *only_here]), rounds=night.rounds)
        joined = with_present(joined, [*night.present, *only_here])
    except Refused:
        return Status.CHANGED, here
    return Status.FURTHER, replace(joined, name=here.name or night.name)


def _as_named_here(
    roster: Roster, night: Night, seated: dict[str, tuple[str, ...]], here: Night | None
) -> Night:
    """A name that nobody has now has been renamed or merged since."""
    now: dict[str, str] = {}
    for there, ours in zip(night.rounds, here.rounds if here else (), strict=False):
        if there.games == ours.games:
            now.update(zip(there.people, ours.people, strict=False))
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
