"""The rules page, and a blank sheet to go with it."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.book import queries
from scorekeeper.screens.rules import blank_sheet_page, rules_page
from scorekeeper.web.access import book
from scorekeeper.web.forms import load_rule_choices
from scorekeeper.web.guests import open_to_players
from scorekeeper.web.rendering import show

routes = Blueprint("rules", __name__)


@routes.get("/rules")
@open_to_players
def rules() -> ResponseReturnValue:
    if "game" in request.args:
        game = queries.get(book(), request.args["game"]).game
        this_table = replace(game.rules, seatings=(game.seating,))
        return show("rules.html", rules_page(this_table, game_id=game.id))
    choices = load_rule_choices(request.args.get("rules"))
    return show("rules.html", rules_page(choices.rules, picker=choices.picker))


@routes.get("/blank-sheet")
@open_to_players
def blank_sheet() -> ResponseReturnValue:
    if "game" in request.args:
        game = queries.get(book(), request.args["game"]).game
        page = blank_sheet_page(game.rules, len(game.sides), game_id=game.id)
    else:
        choices, sides = (
            load_rule_choices(request.args.get("rules")),
            request.args.get("sides", type=int),
        )
        page = blank_sheet_page(choices.rules, sides, picker=choices.picker)
    return show("blank_sheet.html", page)
