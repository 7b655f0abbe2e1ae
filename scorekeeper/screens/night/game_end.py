"""What the end of a table's game says about its night."""

from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.pinochle.night.draw import draw_next_round, explain_draw_obstacle
from scorekeeper.pinochle.night.movement import find_places_after
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import summary, wording


def build_night_panel(stored: StoredNight, game: StoredGame) -> TemplateData:
    night = stored.night
    number, table = night.locate_game(game.game.id)
    one_table = night.get_round(number).only_game
    draws_next = one_table and number == len(night.rounds)
    moves_on = night.moves_by_results and not one_table and game.sheet.is_finished
    where = f"{summary.format_night_title(night)}: round {number}"
    substitute_note = "In the standings, a substitute’s result goes to the player they replaced."
    return TemplateData(
        night_id=night.id,
        round=number,
        where=where if one_table else f"{where}, table {table}",
        substitute_note=substitute_note if game.game.substitutes else "",
        obstacle=explain_draw_obstacle(night, stored.scores) if draws_next else "",
        next_up=_build_next_game(stored, number + 1) if one_table else None,
        moves=_build_moves(stored, number, table) if moves_on else None,
        standings=summary.build_standings_table(stored) if one_table else None,
    )


def _build_moves(stored: StoredNight, number: int, table: int) -> TemplateData:
    us, them = stored.night.get_table(number, table).sides
    places = find_places_after(stored.night, stored.scores, number)
    return TemplateData(
        round=number + 1,
        places={name: wording.label_place(places[name]) for name in (*us, *them)},
        is_seated=number < len(stored.night.rounds),
    )


def _build_next_game(stored: StoredNight, number: int) -> TemplateData | None:
    night = stored.night
    if number <= len(night.rounds):
        drawn = night.get_round(number)
    elif night.has_one_table and not explain_draw_obstacle(night, stored.scores):
        drawn = draw_next_round(night, stored.scores)
    else:
        return None
    table, *others = drawn.tables
    sides, byes = list(map(summary.join_names, table.sides)), summary.describe_byes(drawn)
    next_game = TemplateData(round=number, sides=sides, byes=byes, game_id=table.game)
    return None if others else next_game
