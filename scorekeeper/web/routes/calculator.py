"""The meld calculator and bid advice. Picks arrive in a request's body and are never kept."""

from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from scorekeeper.book import queries
from scorekeeper.pinochle.cards import Suit
from scorekeeper.screens.calculator.page import for_game, on_its_own
from scorekeeper.screens.calculator.picks import Picks
from scorekeeper.screens.controls import Mode
from scorekeeper.web.access import book
from scorekeeper.web.forms import load_rule_choices
from scorekeeper.web.guests import open_to_players
from scorekeeper.web.rendering import show

routes = Blueprint("calculator", __name__)


@routes.route("/calculator", methods=["GET", "POST"])
@open_to_players
def calculator() -> ResponseReturnValue:
    query = request.args
    if "game" in query:
        record = queries.get(book(), query["game"]).record
        page = for_game(record, query.get("hand", type=int), _picks(), query.get("draft", ""))
    else:
        page = on_its_own(load_rule_choices(query.get("rules")), _picks())
    return show("calculator/page.html", page)


def _picks() -> Picks:
    form, query = request.form, request.args
    holder = form.get("holder", type=int)
    named = form.get("seat", holder, int)
    blank = Picks(
        mode=form.get("mode", type=Mode) or query.get("mode", Mode.CARDS, Mode),
        holder=named,
        changing_holder="whose" in form,
        # The link's seat is whose turn it is, which need not be who has the phone.
        recording="seat" in query,
    )
    if "clear" in form or holder not in (None, named):
        return blank
    return replace(
        blank,
        cards=form.get("cards", ""),
        tiles=form.get("tiles", ""),
        card_tapped=form.get("card", ""),
        tile_tapped=form.get("tile", ""),
        trump=form.get("trump", type=Suit),
        partner="passed" if form.get("partner") == "passed" else form.get("partner", type=int),
        high_bid=form.get("high", type=int),
    )
