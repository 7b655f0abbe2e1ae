"""The organiser's page: one round's tables, and what to do next."""

from collections.abc import Mapping

from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.pinochle.night.draw import why_not_draw
from scorekeeper.pinochle.seating import name_key
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night.heading import heading, people, together
from scorekeeper.screens.night.reminders import loose_ends, newcomers, numbered, since_the_draw
from scorekeeper.screens.night.seating import Pairing, TableCard, seating
from scorekeeper.screens.night.standings import night_standings
from scorekeeper.screens.results import how_ended
from scorekeeper.screens.scoreboard import scoreboard
from scorekeeper.screens.words import counted

STANDINGS_IN_SIGHT = 7
TABLES_NAMED = 4


def organiser_page(
    stored: StoredNight,
    version: str,
    number: int,
    games: Mapping[str, StoredGame],
    known: list[str],
) -> TemplateData:
    """Return the page for one round, or for round 0 before the first draw."""
    night = stored.night
    tables, byes, playing, begun = [], "", [], []
    if number:
        seats = seating(night, stored.scores, number)
        tables, byes = [_state(card, games.get(card.game_id)) for card in seats.tables], seats.byes
        playing = night.round(number).open_tables(stored.scores)
        begun = [each.game.has_begun for each in games.values()]
    is_latest, obstacle = number == len(night.rounds), why_not_draw(night, stored.scores)
    return TemplateData(
        heading=heading(stored),
        version=version,
        round=number,
        rounds=len(night.rounds),
        news=_news(stored, playing, len(tables)),
        here=people(night, len(night.present)),
        names=[] if number else sorted(map(together, night.present), key=name_key),
        newcomers="" if number else newcomers(night, known),
        since_the_draw=since_the_draw(night) if is_latest and playing and not all(begun) else "",
        loose_ends=loose_ends(stored),
        tables=tables,
        byes=byes,
        may_draw=is_latest and not obstacle,
        obstacle=obstacle if is_latest and not playing else "",
        one_table=bool(number and night.round(number).only_game),
        playing=bool(playing),
        may_swap=is_latest and not all(begun),
        may_take_back=is_latest and bool(tables) and not any(begun),
        standings=night_standings(stored, STANDINGS_IN_SIGHT),
    )


def _news(stored: StoredNight, playing: list[int], tables: int) -> str:
    if not tables:
        return f"{people(stored.night, len(stored.night.present))} are here."
    if tables == 1:
        return ""
    if not playing:
        return "Every table has finished."
    if len(playing) > TABLES_NAMED or len(playing) == tables:
        return f"{counted(len(playing), 'table')} still playing."
    return f"Still playing: {numbered(playing)}."


def _state(card: TableCard, found: StoredGame | None) -> TemplateData:
    if found is None or card.deleted:
        state = "Deleted, so it scores nothing"
        return TemplateData(
            number=card.number,
            game_id=card.game_id,
            sides=card.sides,
            state=state,
            wants_attention=False,
            paper="",
            deleted=True,
        )
    game, sheet, board = found.game, found.sheet, scoreboard(found.game, found.sheet)
    nothing_entered = not found.has_score
    if sheet.finished:
        state = how_ended(game, sheet) if game.hands or game.awarded is not None else "From paper"
        state = "Stopped with no score" if nothing_entered and game.stopped else state
    else:
        state = "Put aside" if game.put_aside else board.progress
        state = state if game.has_begun else "No score yet"
    sides = [
        Pairing(drawn.names, now.total if game.has_begun else "", now.won)
        for drawn, now in zip(card.sides, board.sides, strict=True)
    ]
    played_out = bool(game.hands) and sheet.finished and not game.stopped
    on_paper = sheet.finished and game.carried_over and not game.hands
    return TemplateData(
        number=card.number,
        game_id=card.game_id,
        sides=sides,
        state=state,
        wants_attention=nothing_entered or not sheet.finished,
        paper="" if played_out else "Correct totals" if on_paper else "Enter totals",
        deleted=False,
    )
