"""The meld calculator and bid advice. Picks arrive in a request's body and are never kept."""

from dataclasses import replace

from flask import Blueprint, jsonify, request, session
from werkzeug.datastructures import MultiDict

from scorekeeper.book import passing
from scorekeeper.photo.model import LONG_SIDE
from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.odds.chances import Odds
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.screens.calculator.page import build_page_for_game, build_standalone_page
from scorekeeper.screens.calculator.photo import build_photo_picks
from scorekeeper.screens.calculator.picks import CalculatorPicks, HolderQuestion
from scorekeeper.screens.controls import CalculatorTab
from scorekeeper.web.forms import load_rule_choices
from scorekeeper.web.guests import allow_night_players
from scorekeeper.web.odds import request_odds
from scorekeeper.web.photos import can_read_photos, read_cards_in_request
from scorekeeper.web.rendering import Reply, is_partial_request, render_page
from scorekeeper.web.storage import get_book, is_guest, load_game

routes = Blueprint("calculator", __name__)


class _OddsForRequest:
    def __init__(self, answer: int | None) -> None:
        self._answer = answer  # to the question about passing

    def settle_cards_passed(self, rules: Rules) -> int | None:
        """Keep the answer if one was given. A night's guest answers for that phone alone."""
        kept, own_key = passing.load_cards_passed(get_book(), rules), f"passed:{rules.key}"
        if self._answer is None:
            return session.get(own_key, kept) if is_guest() else kept
        count = parse_rules(rules.key, {"pass_cards": self._answer}).pass_cards
        if is_guest():
            session[own_key] = count
        elif count != kept:
            passing.save_cards_passed(get_book(), rules, count)
        return count

    def compute_odds(self, rules: Rules, held: Cards, trump: Suit | None) -> Odds:
        return request_odds(rules, held, trump)


@routes.route("/calculator", methods=["GET", "POST"])
@allow_night_players
def show_calculator() -> Reply:
    query = request.args
    # A button comes after the hidden field of the same name, and overrides it.
    form = MultiDict({name: values[-1] for name, values in request.form.lists()})
    picks, source = _parse_picks(form), _OddsForRequest(form.get("passed", type=int))
    record = load_game(query["game"]).record if "game" in query else None
    if record and record.game.rules.has_meld:
        hand_id = query.get("hand", type=int)
        ask, draft = query.get("ask", ""), query.get("draft", "")
        page = build_page_for_game(record, hand_id, ask, draft, picks, source)
    elif "count_only" in form and form.get("rules") in RULE_SETS:  # needs nothing from storage
        page = build_standalone_page(RULE_SETS[form["rules"]], None, picks, source)
    else:
        choices = load_rule_choices(form.get("rules") or query.get("rules")).keep_those_with_meld()
        page = build_standalone_page(choices.rules, choices.picker, picks, source)
    if is_partial_request():
        return render_page("calculator/update.html", page, is_count_only="count_only" in form)
    return render_page(
        "calculator/page.html", page, photo_size=LONG_SIDE if can_read_photos() else None
    )


@routes.post("/calculator/photo")
@allow_night_players
def pick_cards_from_photo() -> Reply:
    max_cards = request.args.get("max_cards", 0, int)
    return jsonify(build_photo_picks(read_cards_in_request(), max_cards))


def _parse_picks(form: MultiDict[str, str]) -> CalculatorPicks:
    holder = form.get("holder", type=int)
    seat = form.get("seat", holder, int)
    blank = CalculatorPicks(
        mode=form.get("mode", type=CalculatorTab)
        or request.args.get("mode", CalculatorTab.CARDS, CalculatorTab),
        holder=seat,
        question=form.get("question", type=HolderQuestion),
    )
    if "clear" in form or holder not in (None, seat):
        return blank
    cards, set_aside = form.get("cards", ""), form.get("set_aside", "")
    if "recount" in form:  # the rules may have changed, so every card gets another chance
        cards, set_aside = f"{cards} {set_aside}", ""
    return replace(
        blank,
        cards=cards,
        set_aside=set_aside,
        melds=form.get("melds", ""),
        card_tapped=form.get("card", ""),
        meld_tapped=form.get("meld", ""),
        trump=form.get("trump", type=Suit),
        odds_suit=form.get("suit", type=Suit),
        asks_about_passing=form.get("passed") == "ask",
        partner="passed" if form.get("partner") == "passed" else form.get("partner", type=int),
        high_bid=max(form.get("high", 0, int), 0) or None,
    )
