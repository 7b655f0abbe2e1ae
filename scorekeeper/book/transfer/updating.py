"""Takes a file's copy of a game in place of the one here, if it has only gone further."""

import sqlalchemy as sa

from ...pinochle.entry.changes import catching_up
from ...pinochle.entry.further import has_gone_further
from ...pinochle.game import Game
from ...pinochle.refusal import Refused
from ...pinochle.seating import name_key
from ...pinochle.validation.players import check_lineups
from .. import edit, queries
from ..database import Scorebook


def is_ahead(game: Game, of: Game) -> bool:
    try:
        check_lineups(game)  # a substitute there may be one of the players, by their name here
    except Refused:
        return False
    return has_gone_further(game.with_names(name_key), of.with_names(name_key))


def take(connection: sa.Connection, book: Scorebook, game: Game) -> bool:
    """Under the write lock. False if the game here has changed so that something would be lost."""
    here = queries.find(connection, book, game.id)
    if here is None or here.deleted or not is_ahead(game, here.game):
        return False
    edit.make(connection, book, here, catching_up(here.record, game), live=False)
    return True
