"""Starting games, and changing what belongs to a game as a whole."""

import hashlib
import secrets
from dataclasses import replace

from ..pinochle import game as pure
from ..pinochle.game import Game
from ..pinochle.refusal import Conflict
from ..pinochle.validation import values as read
from ..pinochle.validation.games import read_date, read_players
from ..pinochle.validation.rules import with_raised_goal
from . import queries, tables
from .database import Scorebook
from .edit import editing
from .kept import Kept, dump_players, new_row
from .players import Roster


def new_id(made_from: object = None) -> str:
    """Random, or always the same for the same thing. No spreadsheet takes it for a number."""
    seed = secrets.token_bytes() if made_from is None else ascii(made_from).encode()
    return "g" + hashlib.sha256(seed).hexdigest()[:17]


def create(book: Scorebook, game: Game) -> tuple[Kept, bool]:
    """The game with this id, and whether it is new."""
    with book.writing() as connection:
        if game.id and (kept := queries.find(connection, book, game.id)):
            if kept.deleted:
                raise Conflict("A game with that id was deleted. Bring it back from the history.")
            return kept, False
        return _insert(Roster(connection, book), game), True


def _insert(roster: Roster, game: Game) -> Kept:
    game = replace(game, id=game.id or new_id(), players=roster.seat(game.players, game.date))
    roster.connection.execute(tables.game.insert(), new_row(roster.book.id, game))
    return queries.load(roster.connection, roster.book, game.id)


def rematch(book: Scorebook, game_id: str, date: str, *, swap: bool) -> Kept:
    """Starts the next game, or returns it if another tap already has."""
    with editing(book, game_id) as edit:
        kept, connection = edit.kept, edit.connection
        following = queries.find(connection, book, kept.row["rematch"] or "")
        if following and not following.deleted:
            return following
        if not kept.sheet.finished:
            raise Conflict("This game is not over yet.")
        game = pure.rematch(kept.game, kept.sheet.now.dealer, swap=swap)
        following = _insert(
            Roster(connection, book), replace(game, rules=kept.first_rules, date=date)
        )
        edit.set_columns("rematch", undoable=False, rematch=following.game.id)
        return following


def step_back(book: Scorebook, game_id: str, tap: str, version: int, *, redo: bool) -> None:
    with editing(book, game_id, tap) as edit:
        if not edit.repeated:
            (edit.redo if redo else edit.undo)(version)


def put_aside(book: Scorebook, game_id: str, aside: bool) -> None:
    with editing(book, game_id) as edit:
        edit.set_columns("putting aside" if aside else "carrying on", put_aside=aside)


def set_deleted(book: Scorebook, game_id: str, deleted: bool) -> None:
    with editing(book, game_id, deleted=True) as edit:
        edit.set_columns("delete" if deleted else "bring back", undoable=False, deleted=deleted)


def set_watched(book: Scorebook, game_id: str, watched: bool) -> None:
    with editing(book, game_id) as edit:
        token = (edit.kept.row["watch"] or secrets.token_hex(9)) if watched else None
        edit.set_columns("watch link", undoable=False, watch=token)


def change_details(book: Scorebook, game_id: str, changes: dict[str, object]) -> None:
    """Any of date, note, goal, first_dealer and a seat's player, by its number."""
    with editing(book, game_id) as edit:
        game = edit.kept.game
        names = [changes.get(str(seat), name) for seat, name in enumerate(game.players)]
        dealer = changes.get("first_dealer", game.first_dealer)
        players = Roster(edit.connection, book).spelled(read_players(game.rules, names))
        edit.set_columns(
            "the change of details",
            players=dump_players(players),
            date=read_date(changes.get("date", game.date)),
            note=read.note(changes.get("note", game.note)),
            first_dealer=read.whole(dealer, "first_dealer", "The dealer’s seat", 0, game.seats[-1]),
            goal=_goal(edit.kept, changes["goal"]) if "goal" in changes else edit.kept.row["goal"],
        )


def _goal(kept: Kept, value: object) -> int | None:
    rules = with_raised_goal(kept.first_rules, value)
    return rules.goal if rules.raised_from else None
