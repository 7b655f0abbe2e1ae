"""The rules page, and a blank sheet to go with it."""

from dataclasses import replace

from flask import Blueprint, request

from scorekeeper.screens.rules_page import build_blank_sheet_page, build_rules_page
from scorekeeper.web.forms import load_rule_choices
from scorekeeper.web.guests import allow_night_players
from scorekeeper.web.rendering import Reply, render_page
from scorekeeper.web.storage import load_game

routes = Blueprint("rules", __name__)


@routes.get("/rules")
@allow_night_players
def show_how_to_play() -> Reply:
    if "game" in request.args:
        game = load_game(request.args["game"]).game
        this_table = replace(game.rules, seatings=(game.seating,))
        return render_page("rules.html", build_rules_page(this_table, game_id=game.id))
    choices = load_rule_choices(request.args.get("rules"))
    return render_page("rules.html", build_rules_page(choices.rules, picker=choices.picker))


@routes.get("/blank-sheet")
@allow_night_players
def show_blank_sheet() -> Reply:
    if "game" in request.args:
        game = load_game(request.args["game"]).game
        page = build_blank_sheet_page(game.rules, len(game.sides), game_id=game.id)
    else:
        choices = load_rule_choices(request.args.get("rules"))
        sides = request.args.get("sides", type=int)
        page = build_blank_sheet_page(choices.rules, sides, picker=choices.picker)
    return render_page("blank_sheet.html", page)
