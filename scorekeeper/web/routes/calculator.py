"""The meld calculator and bid advice. Picks arrive in a request's body and are never kept."""

from dataclasses import replace

from flask import Blueprint, request

from scorekeeper.pinochle.cards import Suit
from scorekeeper.screens.calculator.page import build_page_for_game, build_standalone_page
from scorekeeper.screens.calculator.picks import CalculatorPicks
from scorekeeper.screens.controls import CalculatorTab
from scorekeeper.web.forms import load_rule_choices
from scorekeeper.web.guests import allow_night_players
from scorekeeper.web.rendering import Reply, render_page
from scorekeeper.web.storage import load_game

routes = Blueprint("calculator", __name__)


@routes.route("/calculator", methods=["GET", "POST"])
@allow_night_players
def show_calculator() -> Reply:
    query = request.args
    if "game" in query:
        record, hand_id = load_game(query["game"]).record, query.get("hand", type=int)
        page = build_page_for_game(record, hand_id, _parse_picks(), query.get("draft", ""))
    else:
        page = build_standalone_page(load_rule_choices(query.get("rules")), _parse_picks())
    return render_page("calculator/page.html", page)


def _parse_picks() -> CalculatorPicks:
    form, query = request.form, request.args
    holder = form.get("holder", type=int)
    named = form.get("seat", holder, int)
    blank = CalculatorPicks(
        mode=form.get("mode", type=CalculatorTab)
        or query.get("mode", CalculatorTab.CARDS, CalculatorTab),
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
