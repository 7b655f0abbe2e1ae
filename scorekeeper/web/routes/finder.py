"""Help me find our game. The answers so far travel in the address, so Back works."""

from flask import Blueprint, request

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.finder import Deck
from scorekeeper.pinochle.limits import MAX_PLAYERS
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.players import check_player_count
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.screens import finder
from scorekeeper.screens.finder import FinderStep
from scorekeeper.screens.house_rules import build_house_form_page
from scorekeeper.screens.rule_choices import SAVED
from scorekeeper.web.rendering import Reply, redirect_to, render_page
from scorekeeper.web.rules_form import RenderForm, serve_rules_form
from scorekeeper.web.storage import get_book

routes = Blueprint("finder", __name__)
_QUESTION = "finder/question.html"


@routes.route("/find-game", methods=["GET", "POST"])
def find_game() -> Reply:
    query = request.args
    step = query.get("step", FinderStep.PLAYERS, FinderStep)
    if step is FinderStep.PLAYERS:
        return render_page(_QUESTION, finder.ask_player_count(), is_first=True)
    count = query.get("players", type=int)
    players = values.parse_integer(count, "players", "The number of players", 2, MAX_PLAYERS)
    if step is FinderStep.DECK:
        return render_page(_QUESTION, finder.ask_deck(players))
    if step is FinderStep.GAME:
        return render_page(
            _QUESTION, finder.ask_game(players, query.get("deck", Deck.SINGLE, Deck))
        )
    rules = parse_rules(query.get("rules"), values.parse_json(query.get("house", "{}")))
    check_player_count(rules, players)
    if step is FinderStep.RUN and rules.has_meld:
        return render_page(_QUESTION, finder.ask_run_value(players, rules))
    if step is FinderStep.PASSING:
        return render_page(_QUESTION, finder.ask_cards_passed(players, rules))
    if step is FinderStep.SAMPLE:
        return _show_sample_or_save(players, rules)
    return _change_part(
        finder.FORM_PARTS.get(step, finder.FORM_PARTS[FinderStep.ENDING]), players, rules
    )


def _change_part(part: finder.FormPart, players: int, original: Rules) -> Reply:
    def show_sample(rules: Rules, _: RenderForm) -> Reply:
        check_player_count(rules, players)
        return redirect_to(".find_game", **finder.build_query(FinderStep.SAMPLE, players, rules))

    page = build_house_form_page(original, part.rules)
    return serve_rules_form("finder/form.html", page, original, show_sample, heading=part.heading)


def _show_sample_or_save(players: int, rules: Rules) -> Reply:
    message = ""
    if request.method == "POST":
        try:
            name = saved_rules.parse_rules_name(request.form.get("name", ""))
            saved_rules.save_rules(get_book(), name, rules)
            return redirect_to("home.start_new_game", rules=SAVED + name, seats=players)
        except InputError as error:
            message = str(error)
    page = finder.build_sample_page(players, rules, list(saved_rules.load_saved_rules(get_book())))
    return render_page("finder/sample.html", page, message)
