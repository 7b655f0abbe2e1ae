"""The meld calculator and bid advice. Picks arrive in a request's body and are never kept."""

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from ...book import queries
from ...pinochle.cards import Suit
from ...screens.calculator.page import for_game, on_its_own
from ...screens.calculator.picks import Picks
from ...screens.controls import Mode
from ...screens.rule_choices import rule_choices
from ..access import book
from ..rendering import show

routes = Blueprint("calculator", __name__)


@routes.route("/calculator", methods=["GET", "POST"])
def calculator() -> ResponseReturnValue:
    query = request.args
    if "game" in query:
        page = for_game(
            queries.get(book(), query["game"]).record, query.get("hand", type=int), _picks()
        )
    else:
        page = on_its_own(rule_choices(book(), query.get("rules")), _picks())
    return show("calculator/page.html", page)


def _picks() -> Picks:
    form, query = request.form, request.args
    cleared = "clear" in form
    return Picks(
        mode=form.get("mode", type=Mode) or query.get("mode", Mode.CARDS, Mode),
        cards="" if cleared else form.get("cards", ""),
        tiles="" if cleared else form.get("tiles", ""),
        card_tapped=form.get("card", ""),
        tile_tapped=form.get("tile", ""),
        trump=form.get("trump", type=Suit),
        partner="passed" if form.get("partner") == "passed" else form.get("partner", type=int),
        high_bid=form.get("high", type=int),
        seat=form.get("seat", query.get("seat", type=int), int),
    )
