"""Brings a file's nights in, once its games are here."""

from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.evenings import set_night_date
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.models import StoredNight
from scorekeeper.book.night_rows import attach_imported_games, fix_date, insert_night, save_night
from scorekeeper.book.nights import find_night, load_night
from scorekeeper.book.players import Roster
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.night.attendance import set_present
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.seating import normalize_name


def compare_night(
    connection: sa.Connection, book: Scorebook, night: Night
) -> tuple[ImportStatus, Night]:
    """Also the night as it would be here, if it is new or has gone further."""
    try:
        here = find_night(connection, book, night.id)
    except DamagedRowError:
        return ImportStatus.DAMAGED, night
    games = queries.load_games_by_id(connection, book, night.games)
    seated = {each.game.id: each.game.players for each in games if not each.deleted}
    night = _apply_local_names(
        Roster(connection, book), night, seated, here.night if here else None
    )
    if any(each.night not in (None, night.id) for each in games) or any(
        _normalize_names(seated.get(table.game, table.players)) != _normalize_names(table.players)
        for _, _, table in night.iter_tables()
    ):
        return ImportStatus.CHANGED, night
    if here is None:
        return ImportStatus.NEW, night
    status, merged = _merge_nights(here.night, night)
    if status is ImportStatus.FURTHER and {*here.undone_rounds} & {*night.games}:
        return ImportStatus.UNDONE, here.night
    return status, merged


def import_night(
    connection: sa.Connection, book: Scorebook, night: Night, *, update: bool
) -> ImportStatus:
    """Under the write lock."""
    date, (status, night) = night.date, compare_night(connection, book, night)
    if status is ImportStatus.NEW:
        insert_night(connection, book, night)
    elif status is ImportStatus.FURTHER and update:
        save_night(connection, book, load_night(connection, book, night.id), night)
        status = ImportStatus.UPDATED
    if status is not ImportStatus.DAMAGED and (here := find_night(connection, book, night.id)):
        attach_imported_games(connection, book, here)
        _settle_date(connection, book, load_night(connection, book, night.id), date)
    return status


def _settle_date(connection: sa.Connection, book: Scorebook, here: StoredNight, date: str) -> None:
    """Keep a night in one evening: the file's `date`, if the file brought its first scores."""
    has_scores = any(score.finished or any(score.totals) for score in here.scores.values())
    if date != here.night.date and has_scores:
        date = here.night.date if here.is_date_fixed else date
        set_night_date(connection, book, here.night.id, date, is_fixed=True)
    elif has_scores and not here.is_date_fixed:
        fix_date(connection, here)


def list_skipped_game_ids(book: Scorebook, arriving: list[Night], *, update: bool) -> set[str]:
    """The tables of those nights that will be left as they are here."""
    taken = (ImportStatus.NEW, ImportStatus.SAME, *([ImportStatus.FURTHER] if update else []))
    with book.begin_read() as connection:
        left = [each for each in arriving if compare_night(connection, book, each)[0] not in taken]
    return {game_id for each in left for game_id in each.games}


def _merge_nights(here: Night, night: Night) -> tuple[ImportStatus, Night]:
    def details(of: Night) -> tuple[object, ...]:
        return of.name, of.rank_by, {frozenset(each) for each in of.present}

    same_kind = (night.rules, night.has_fixed_pairs) == (here.rules, here.has_fixed_pairs)
    if not same_kind or night.rounds[: len(here.rounds)] != here.rounds[: len(night.rounds)]:
        return ImportStatus.CHANGED, here
    if len(night.rounds) <= len(here.rounds):
        is_same = night.rounds != here.rounds or details(night) == details(here)
        return ImportStatus.SAME if is_same else ImportStatus.CHANGED, here
    only_here = [each for each in here.present if each[0] not in night.entrants_by_name]
    try:
        joined = replace(set_present(here, [*night.entrants, *only_here]), rounds=night.rounds)
        joined = set_present(joined, [*night.present, *only_here])
    except InputError:
        return ImportStatus.CHANGED, here
    return ImportStatus.FURTHER, replace(joined, name=here.name or night.name)


def _apply_local_names(
    roster: Roster, night: Night, seated: dict[str, tuple[str, ...]], here: Night | None
) -> Night:
    """A name that nobody has now has been renamed or merged since."""
    now: dict[str, str] = {}
    for there, ours in zip(night.rounds, here.rounds if here else (), strict=False):
        if there.games == ours.games:
            now.update(zip(there.people, ours.people, strict=False))
    for _, _, table in night.iter_tables():
        now.update(zip(table.players, seated.get(table.game, ()), strict=False))
    taken = {normalize_name(name) for name in night.all_players}

    def name_for(name: str) -> str:
        if (found := roster.find(name)) and found.seated:
            return found.name
        # A new night's own people stay apart, whoever has been merged here.
        return (
            now[name] if name in now and (here or normalize_name(now[name]) not in taken) else name
        )

    return night.rename_players(name_for)


def _normalize_names(names: tuple[str, ...]) -> list[str]:
    return [normalize_name(name) for name in names]
