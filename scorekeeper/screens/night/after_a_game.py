"""What the end of a table's game says about its night."""

from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.pinochle.night.draw import draw, why_not_draw
from scorekeeper.pinochle.night.night import Round
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night.heading import title, together
from scorekeeper.screens.night.seating import who_sits_out
from scorekeeper.screens.night.standings import night_standings


def after_a_game(stored: StoredNight, game: StoredGame) -> TemplateData:
    at, table = stored.night.place_of(game.game.id)
    one_table = stored.night.round(at).only_game
    is_latest = at == len(stored.night.rounds)
    credit = "In the standings, the result goes to the player drawn for the seat."
    return TemplateData(
        night_id=stored.night.id,
        round=at,
        where=f"{title(stored.night)}: round {at}{'' if one_table else f', table {table}'}",
        credit=credit if game.game.substitutes else "",
        obstacle=why_not_draw(stored.night, stored.scores) if one_table and is_latest else "",
        next_up=_next_up(stored, at) if one_table else None,
        standings=night_standings(stored) if one_table else None,
    )


def _next_up(stored: StoredNight, after: int) -> TemplateData | None:
    def worded(number: int, drawn: Round) -> TemplateData | None:
        table, *others = drawn.tables
        sides = list(map(together, table.sides))
        return (
            None
            if others
            else TemplateData(
                round=number, sides=sides, byes=who_sits_out(drawn), game_id=table.game
            )
        )

    night = stored.night
    if after < len(night.rounds):
        return worded(after + 1, night.round(after + 1))
    can_draw = night.has_one_table and not why_not_draw(night, stored.scores)
    return worded(after + 1, draw(night)) if can_draw else None
