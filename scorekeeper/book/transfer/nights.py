"""Compares a file's nights with the scorebook's, and imports their new rounds."""

from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.evenings import set_night_date
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.night_ends import postpone_end
from scorekeeper.book.night_rows import attach_imported_games, fix_date, insert_night, save_night
from scorekeeper.book.nights import find_night, load_night
from scorekeeper.book.players import Roster
from scorekeeper.book.transfer.report import ImportStatus
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.night.attendance import set_present
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.seating import normalize_name

NightMatch = tuple[ImportStatus, Night]
Seated = dict[str, tuple[str, ...]]  # each game's players here, by its id


def compare_night(connection: sa.Connection, book: Scorebook, night: Night) -> NightMatch:
    """Return a night's status, and the night as it would be here if it is new or newer."""
    try:
        here = find_night(connection, book, night.id)
    except DamagedRowError:
        return ImportStatus.DAMAGED, night
    games = queries.load_games_by_id(connection, book, night.games)
    seated = {stored.game.id: stored.game.players for stored in games if not stored.deleted}
    night = _rename_players(Roster(connection, book), night, seated, here.night if here else None)
    if any(stored.night not in (None, night.id) for stored in games):
        return ImportStatus.CHANGED, night
    for _, _, table in night.iter_tables():
        players = seated.get(table.game, table.players)
        if list(map(normalize_name, players)) != list(map(normalize_name, table.players)):
            return ImportStatus.CHANGED, night
    if here is None:
        return ImportStatus.NEW, night
    status, merged = _merge_nights(here.night, night)
    if status is ImportStatus.NEWER and {*here.undone_rounds} & {*night.games}:
        return ImportStatus.UNDONE, here.night
    return status, merged


def import_night(
    connection: sa.Connection, book: Scorebook, night: Night, *, update: bool
) -> ImportStatus:
    """Add or update a night, under the write lock, and return its status."""
    date, (status, night) = night.date, compare_night(connection, book, night)
    if status is ImportStatus.NEW:
        insert_night(connection, book, night)
    elif status is ImportStatus.NEWER and update:
        save_night(connection, book, load_night(connection, book, night.id), night)
        status = ImportStatus.UPDATED
    if status is not ImportStatus.DAMAGED and (here := find_night(connection, book, night.id)):
        attach_imported_games(connection, book, here)
        # Keep a night in one evening: the file's date, if the file brought its first scores.
        here = load_night(connection, book, night.id)
        has_scores = any(score.finished or any(score.totals) for score in here.scores.values())
        if date != here.night.date and has_scores:
            date = here.night.date if here.is_date_fixed else date
            set_night_date(connection, book, here.night.id, date, is_fixed=True)
        elif has_scores and not here.is_date_fixed:
            fix_date(connection, here)
        if status in (ImportStatus.NEW, ImportStatus.UPDATED):
            postpone_end(connection, book, here.night.id, has_score=has_scores)
    return status


def list_skipped_game_ids(book: Scorebook, nights: list[Night], *, update: bool) -> set[str]:
    """Return the game ids of those nights that will be left as they are here."""
    taken = (ImportStatus.NEW, ImportStatus.SAME, *([ImportStatus.NEWER] if update else []))
    with book.begin_read() as connection:
        left = [night for night in nights if compare_night(connection, book, night)[0] not in taken]
    return {game_id for night in left for game_id in night.games}


def _merge_nights(here: Night, night: Night) -> NightMatch:
    same_kind = (night.rules, night.has_fixed_pairs) == (here.rules, here.has_fixed_pairs)
    if not same_kind or night.rounds[: len(here.rounds)] != here.rounds[: len(night.rounds)]:
        return ImportStatus.CHANGED, here
    if len(night.rounds) <= len(here.rounds):
        is_same = night.rounds != here.rounds or _list_details(night) == _list_details(here)
        return ImportStatus.SAME if is_same else ImportStatus.CHANGED, here
    only_here = [entrant for entrant in here.present if entrant[0] not in night.entrants_by_name]
    try:
        joined = replace(set_present(here, [*night.entrants, *only_here]), rounds=night.rounds)
        joined = set_present(joined, [*night.present, *only_here])
    except InputError:
        return ImportStatus.CHANGED, here
    joined = replace(joined, movement=night.movement, bye=night.bye)  # as its rounds were played
    return ImportStatus.NEWER, replace(joined, name=here.name or night.name)


def _list_details(night: Night) -> list[object]:
    return [night.name, night.rank_by, night.movement, night.bye, {*map(frozenset, night.present)}]


def _rename_players(roster: Roster, night: Night, seated: Seated, here: Night | None) -> Night:
    """Return the night with each unknown name replaced, as one renamed or merged since."""
    renamed: dict[str, str] = {}
    for theirs, ours in zip(night.rounds, here.rounds if here else (), strict=False):
        if theirs.games == ours.games:
            renamed.update(zip(theirs.people, ours.people, strict=False))
    for _, _, table in night.iter_tables():
        renamed.update(zip(table.players, seated.get(table.game, ()), strict=False))
    taken = {normalize_name(name) for name in night.all_players}

    def get_local_name(name: str) -> str:
        if (found := roster.find(name)) and found.seated:
            return found.name
        # A new night's own people stay apart, whoever has been merged here.
        is_renamed = name in renamed and (here or normalize_name(renamed[name]) not in taken)
        return renamed[name] if is_renamed else name

    return night.rename_players(get_local_name)
