"""What the end of a table's game says about its night."""

from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.pinochle.night.draw import draw_next_round, explain_draw_obstacle
from scorekeeper.pinochle.night.models import Round
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import summary


def build_night_panel(stored: StoredNight, game: StoredGame) -> TemplateData:
    at, table = stored.night.locate_game(game.game.id)
    one_table = stored.night.get_round(at).only_game
    is_latest = at == len(stored.night.rounds)
    credit = "In the standings, the result goes to the player drawn for the seat."
    return TemplateData(
        night_id=stored.night.id,
        round=at,
        where=f"{summary.format_night_title(stored.night)}: round {at}"
        + ("" if one_table else f", table {table}"),
        credit=credit if game.game.substitutes else "",
        obstacle=explain_draw_obstacle(stored.night, stored.scores)
        if one_table and is_latest
        else "",
        next_up=_build_next_round(stored, at) if one_table else None,
        standings=summary.build_standings_table(stored) if one_table else None,
    )


def _build_next_round(stored: StoredNight, after: int) -> TemplateData | None:
    def worded(number: int, drawn: Round) -> TemplateData | None:
        table, *others = drawn.tables
        sides = list(map(summary.together, table.sides))
        return (
            None
            if others
            else TemplateData(
                round=number, sides=sides, byes=summary.describe_byes(drawn), game_id=table.game
            )
        )

    night = stored.night
    if after < len(night.rounds):
        return worded(after + 1, night.get_round(after + 1))
    can_draw = night.has_one_table and not explain_draw_obstacle(night, stored.scores)
    return worded(after + 1, draw_next_round(night)) if can_draw else None
