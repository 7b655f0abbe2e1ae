"""Drawing a round, changing a draw, and ending its tables. Each holds the scorebook's lock."""

from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import edit, games, queries
from scorekeeper.book import stored as stored_games
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.book.nights import queries as nights
from scorekeeper.book.nights import stored
from scorekeeper.book.players import Roster
from scorekeeper.book.stored import NewGame
from scorekeeper.pinochle.entry import corrections
from scorekeeper.pinochle.entry.changes import Amended
from scorekeeper.pinochle.night import people
from scorekeeper.pinochle.night.draw import draw, why_not_draw
from scorekeeper.pinochle.night.night import Table
from scorekeeper.pinochle.refusal import Conflict, Missing, listed
from scorekeeper.pinochle.validation.details import Detail

CHANGED = "The draw has just been changed on another phone, so nothing was done. Look again."


def draw_round(book: Scorebook, night_id: str, number: int) -> StoredNight:
    """If it is drawn already, nothing changes. So two organisers make one round."""
    with book.writing() as connection:
        old = nights.load(connection, book, night_id)
        night, following = old.night, len(old.night.rounds) + 1
        if number < 1:
            raise Missing("Rounds are counted from 1.")
        if number < following:
            return old
        if obstacle := why_not_draw(night, old.scores):
            raise Conflict(obstacle)
        if number > following:
            raise Conflict(f"Round {following} must be drawn first.")
        drawn = draw(night)
        tables = tuple(Table(each.players, games.new_id()) for each in drawn.tables)
        new_games = [NewGame(night.game_at(t), old.player_ids, night=night.id) for t in tables]
        stored_games.insert(connection, book.id, new_games)
        rounds = (*night.rounds, replace(drawn, tables=tables))
        stored.save(connection, book, old, replace(night, rounds=rounds))
        if night.rounds:  # a whole round has been played
            stored.fix_date(connection, old)
        return nights.load(connection, book, night_id)


def take_back(book: Scorebook, night_id: str, first_game: str) -> None:
    """The latest draw, which `first_game` names so that a second tap takes back no other."""
    with book.writing() as connection:
        old = nights.load(connection, book, night_id)
        night = old.night
        if not any(each.games[0] == first_game for each in night.rounds):
            return
        if night.rounds[-1].games[0] != first_game:
            raise Conflict(CHANGED)
        found = nights.games_of(connection, book, night.rounds[-1])
        for number, game_id in enumerate(night.rounds[-1].games, 1):
            _check_not_begun(found.get(game_id), number, "the draw was kept")
        stored_games.remove(connection, [each.pk for each in found.values()])
        stored.save(connection, book, old, replace(night, rounds=night.rounds[:-1]))


def swap(book: Scorebook, night_id: str, one: str, other: str, seen: str) -> None:
    """`seen` is the fingerprint of the round as the phone showed it."""
    with book.writing() as connection:
        old = nights.load(connection, book, night_id)
        if not old.night.rounds or old.night.rounds[-1].fingerprint != seen:
            raise Conflict(CHANGED)
        new = people.swapped(old.night, one, other)
        before, after = old.night.rounds[-1], new.rounds[-1]
        found = nights.games_of(connection, book, before)
        for number, (was, now) in enumerate(zip(before.tables, after.tables, strict=True), 1):
            if was != now and (game := found.get(was.game)):
                _check_not_begun(game, number, "nobody was moved")
                _reseat(connection, book, game, now)
        stored.save(connection, book, old, new)


class Seen(NamedTuple):
    """What a form showed of a table."""

    seats: str  # its fingerprint
    totals: list[int]


def enter_totals(
    book: Scorebook, night_id: str, at: tuple[int, int], totals: object, seen: Seen | None = None
) -> StoredNight:
    """The result of a table that kept paper. `at` is its round's number and its own."""
    with book.writing() as connection:
        table = nights.load(connection, book, night_id).night.table(*at)
        if seen and seen.seats != table.fingerprint:
            raise Conflict(CHANGED)
        game = queries.load(connection, book, table.game)
        if wanted := corrections.kept_on_paper(game.record, totals, over_hands=bool(seen)):
            if seen and seen.totals != list(now := game.sheet.now.totals):
                entered = f"Another phone has just entered {listed(now)}."
                raise Conflict(f"{entered} If yours are right, save them again.")
            edit.make(connection, book, game, wanted, live=bool(seen))
        return nights.load(connection, book, night_id)


def call_time(book: Scorebook, night_id: str, number: int) -> None:
    """Stops every table of this round that is still open."""
    with book.writing() as connection:
        played = nights.load(connection, book, night_id).night.round(number)
        for game in nights.games_of(connection, book, played).values():
            stop = corrections.amend(game.record, Amended.STOPPED, {Detail.STOPPED: True})
            if stop and not (game.deleted or game.sheet.finished):
                edit.make(connection, book, game, stop, live=False)


def _check_not_begun(game: StoredGame | None, number: int, so: str) -> None:
    if game and game.game.has_begun:
        raise Conflict(f"Table {number} has begun, so {so}.")


def _reseat(connection: sa.Connection, book: Scorebook, old: StoredGame, table: Table) -> None:
    """Neither Undo nor a tap still on its way may reach the seats as they were."""
    with Roster(connection, book) as roster:
        game, ids = roster.admit(people.reseated(old.game, table))
    record = replace(
        old.record,
        game=game,
        version=old.record.version + 1,
        next_hand_id=old.record.next_hand_id + 1,
        undo=None,
        redo=(),
    )
    stored_games.save(connection, old, replace(old, record=record, player_ids=ids))
