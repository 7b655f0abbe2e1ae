"""The rules page, and a blank sheet to go with it."""

from collections import Counter
from typing import Any

from flask import Blueprint, render_template, request

from ...book import queries
from ...pinochle import meld
from ...pinochle.cards import Suit
from ...pinochle.game import sides_for
from .. import crib
from ..access import book
from ..rule_choices import RuleChoices

routes = Blueprint("rules", __name__)


def _asked_for() -> dict[str, Any]:
    if "game" in request.args:
        game = queries.get(book(), request.args["game"]).game
        return {"game": game, "choices": None, "rules": game.rules}
    choices = RuleChoices.of(book())
    return {"game": None, "choices": choices, "rules": choices.rules(request.args.get("rules"))}


@routes.get("/rules")
def rules() -> str:
    asked = _asked_for()
    rules = asked["rules"]
    table = [
        (
            meld.NAMES[key],
            meld.cards_for(key, Suit.CLUBS if key == "marriage" else Suit.HEARTS),
            values,
        )
        for key, values in rules.meld.items()
        if any(values)
    ]
    world = meld.add_up(rules, Counter([meld.Extra.WORLD]), Suit.HEARTS)
    return render_template(
        "rules.html", table=table, world=world, sections=crib.sections(rules), **asked
    )


@routes.get("/blank-sheet")
def blank_sheet() -> str:
    asked = _asked_for()
    tables = [len(asked["game"].players)] if asked["game"] else asked["rules"].player_counts
    possible, sides = sorted(set(map(sides_for, tables))), request.args.get("sides", type=int)
    sides = sides if sides in possible else possible[0]
    return render_template("blank_sheet.html", sides=sides, possible=possible, **asked)
