"""Drawing a round, changing a draw, and ending its tables. Each holds the scorebook's lock."""

from dataclasses import replace
from typing import NamedTuple

import sqlalchemy as sa

from scorekeeper.book import edit, games, night_ends, night_rows, nights, players, queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import (
    NewGame,
    insert_games,
    remove_games,
    save_game,
    update_columns,
)
from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.pinochle.entry import corrections
from scorekeeper.pinochle.entry.record import Amendment, GameRecord
from scorekeeper.pinochle.errors import ConflictError, NotFoundError, join_words
from scorekeeper.pinochle.night import swaps
from scorekeeper.pinochle.night.draw import draw_next_round, explain_draw_obstacle
from scorekeeper.pinochle.night.models import Table
from scorekeeper.pinochle.validation.games import Detail

CHANGED = "Another phone just changed the seating, so nothing was saved. Check it and try again."
TableAt = tuple[int, int]  # the number of a table's round, and its own


def draw_round(book: Scorebook, night_id: str, number: int) -> StoredNight:
    """Draw a round. If it is drawn already nothing changes, so two organizers make one round."""
    with book.begin_write() as connection:
        old = nights.load_night(connection, book, night_id)
        night, following = old.night, len(old.night.rounds) + 1
        if number < 1:
            raise NotFoundError("Rounds are counted from 1.")
        if number < following:
            return old
        if obstacle := explain_draw_obstacle(night, old.scores):
            raise ConflictError(obstacle)
        if number > following:
            raise ConflictError(f"Round {following} must be seated first.")
        drawn = draw_next_round(night, old.scores)
        ids = _generate_table_ids(connection, book, old, len(drawn.tables))
        tables = tuple(map(Table, (table.players for table in drawn.tables), ids))
        records = [GameRecord.from_game(night.create_table_game(table)) for table in tables]
        new = [NewGame(record, old.player_ids, night=night.id) for record in records]
        insert_games(connection, book.id, new)
        rounds = (*night.rounds, replace(drawn, tables=tables))
        night_rows.save_night(connection, book, old, replace(night, rounds=rounds))
        if night.rounds:  # a whole round has been played
            night_rows.fix_date(connection, old)
        if old.has_ended:
            night_ends.set_ended(connection, old.pk, ended=False)
        return nights.load_night(connection, book, night_id)


def _generate_table_ids(
    connection: sa.Connection, book: Scorebook, old: StoredNight, count: int
) -> list[str]:
    """Return ids for the next round's games. Another copy of the night gives them the same."""
    draw = (old.night.id, len(old.night.rounds), len(old.undone_rounds))
    ids = [games.generate_id((*draw, table)) for table in range(count)]
    is_taken = ids[0] in old.undone_rounds or queries.list_existing_ids(connection, book, ids)
    return [games.generate_id() for _ in ids] if is_taken else ids


def undo_draw(book: Scorebook, night_id: str, first_game: str) -> None:
    """Undo the latest draw. `first_game` names it, so that a second tap undoes no other."""
    with book.begin_write() as connection:
        old = nights.load_night(connection, book, night_id)
        night = old.night
        if not any(draw.games[0] == first_game for draw in night.rounds):
            return
        if night.rounds[-1].games[0] != first_game:
            raise ConflictError(CHANGED)
        found = nights.load_round_games(connection, book, night.rounds[-1])
        for number, game_id in enumerate(night.rounds[-1].games, 1):
            if game_id in found and found[game_id].game.has_begun:
                outcome = "so the seating was not changed"
                raise ConflictError(f"Table {number} has started playing, {outcome}.")
        remove_games(connection, [game.pk for game in found.values()])
        night_rows.save_night(connection, book, old, replace(night, rounds=night.rounds[:-1]))


def swap_players(book: Scorebook, night_id: str, number: int, names: list[str], seen: str) -> None:
    """Swap two entrants in a round. `seen` is its fingerprint as the phone showed it."""
    with book.begin_write() as connection:
        old = nights.load_night(connection, book, night_id)
        before = old.night.get_round(number)
        if before.fingerprint != seen:
            raise ConflictError(CHANGED)
        new = swaps.swap_entrants(old.night, number, *names)
        found = nights.load_round_games(connection, book, before)
        for was, now in zip(before.tables, new.get_round(number).tables, strict=True):
            if was != now and (game := found.get(was.game)):
                _reseat_game(connection, book, game, now)
        night_rows.save_night(connection, book, old, new)


class ShownTable(NamedTuple):
    """What a form showed of a table."""

    seats: str  # its fingerprint
    totals: list[int]


def enter_totals(
    book: Scorebook,
    night_id: str,
    at: TableAt,
    totals: object,
    award: corrections.Details,
    seen: ShownTable | None = None,
) -> StoredNight:
    """Enter the result of a table that kept paper. `award` may name or clear a winner."""
    with book.begin_write() as connection:
        table = nights.load_night(connection, book, night_id).night.get_table(*at)
        if seen and seen.seats != table.fingerprint:
            raise ConflictError(CHANGED)
        game = queries.load_game_or_raise(connection, book, table.game)
        if change := corrections.set_final_totals(
            game.record, totals, award, over_hands=bool(seen)
        ):
            if seen and seen.totals != list(now := game.sheet.now.totals):
                entered = f"Another phone just entered {join_words(now)}."
                raise ConflictError(f"{entered} If yours are right, save them again.")
            edit.apply_change(connection, book, game, change, live=bool(seen))
        return nights.load_night(connection, book, night_id)


def call_time(book: Scorebook, night_id: str, number: int) -> None:
    """Stop a round's unfinished games, and lock the finished ones against the players."""
    with book.begin_write() as connection:
        draw = nights.load_night(connection, book, night_id).night.get_round(number)
        for game in nights.load_round_games(connection, book, draw).values():
            stop = corrections.amend_details(game.record, Amendment.STOPPED, {Detail.STOPPED: True})
            if game.sheet.is_finished:
                lock = {"locked_version": game.record.version, "locked_hands": len(game.game.hands)}
                update_columns(connection, game, **lock)
            elif stop and not game.deleted:
                edit.apply_change(connection, book, game, stop, live=False)


def _reseat_game(connection: sa.Connection, book: Scorebook, old: StoredGame, table: Table) -> None:
    """Reseat a game, so that neither Undo nor a tap on its way can reach the old seats."""
    with players.Roster(connection, book) as roster:
        game, ids = roster.register_players(swaps.reseat_game(old.game, table))
    version, next_hand_id = old.record.version + 1, old.record.next_hand_id + 1
    record = replace(old.record, version=version, next_hand_id=next_hand_id, undo=None, redo=())
    save_game(connection, old, replace(old, record=replace(record, game=game), player_ids=ids))
