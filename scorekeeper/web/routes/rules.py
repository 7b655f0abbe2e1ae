"""How to play, and a blank score sheet."""

from flask import Blueprint, request

from scorekeeper.screens.blank_sheet import build_blank_sheet_page
from scorekeeper.screens.rules_page import build_rules_page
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
        page = build_rules_page(game.rules, len(game.players), game_id=game.id)
    else:
        choices = load_rule_choices(request.args.get("rules"))
        usual = None if "rules" in request.args else choices.last_players
        players = request.args.get("players", usual, type=int)
        page = build_rules_page(choices.rules, players, picker=choices.picker)
    return render_page("rules/page.html", page)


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
