"""Takes a file's copy of a game in place of the one here, if it has only gone further."""

from dataclasses import replace

import sqlalchemy as sa

from scorekeeper.book import edit, journal, queries
from scorekeeper.book.database import Scorebook
from scorekeeper.book.models import StoredGame
from scorekeeper.book.players import Roster
from scorekeeper.pinochle.entry.changes import Change, catching_up
from scorekeeper.pinochle.entry.further import brings_back, has_gone_further
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.seating import name_key
from scorekeeper.pinochle.validation.players import check_lineups


def is_ahead(game: Game, of: Game) -> bool:
    try:
        check_lineups(game)  # a substitute there may be one of the players, by their name here
    except Refused:
        return False
    return has_gone_further(game.with_names(name_key), of.with_names(name_key))


def holds_undone(connection: sa.Connection, book: Scorebook, game: Game, here: StoredGame) -> bool:
    """Return whether a copy that is ahead holds something that was removed or undone here."""

    def respell(change: Change) -> Change:
        both = change.details
        return replace(change, details=both and (spell(both[0]), spell(both[1])))

    def spell(each: Game) -> Game:
        return each.with_names(name_key)

    history = journal.list_changes(connection, here, Roster(connection, book).names)
    record = replace(here.record, game=spell(here.game))
    return brings_back(spell(game), record, list(map(respell, history)))


def take(connection: sa.Connection, book: Scorebook, game: Game, played_on: str | None) -> bool:
    """Under the write lock. False if the game here has changed so that something would be lost."""
    here = queries.find(connection, book, game.id)
    if here is None or here.deleted or not is_ahead(game, here.game):
        return False
    if holds_undone(connection, book, game, here):
        return False
    change = catching_up(here.record, game)
    edit.make(connection, book, here, change, live=False, played_on=played_on)
    return True
