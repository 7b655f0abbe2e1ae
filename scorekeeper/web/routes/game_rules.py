"""Changing the rules of a game that has begun."""

from dataclasses import replace

from flask import Blueprint, request

from scorekeeper.book import saved_rules
from scorekeeper.book.games import generate_id
from scorekeeper.pinochle.entry.record import Change, GameRecord
from scorekeeper.pinochle.entry.rule_changes import change_rules
from scorekeeper.pinochle.rules import Rules
from scorekeeper.screens.game.rule_change import offer_rules, preview_rule_change
from scorekeeper.screens.house_rules import build_house_form_page
from scorekeeper.web import forms
from scorekeeper.web.rendering import Reply, redirect_to_game
from scorekeeper.web.rules_form import RenderForm, serve_rules_form
from scorekeeper.web.storage import change_game, get_book, load_game

routes = Blueprint("game_rules", __name__)


@routes.route("/games/<game_id>/rules", methods=["GET", "POST"])
def change_game_rules(game_id: str) -> Reply:
    shown, saved = load_game(game_id).record, saved_rules.load_saved_rules(get_book())
    wanted = request.args.get("rules", "")
    original, picker = offer_rules(shown, forms.load_rule_choices(None), wanted)
    # The saved rules may have been changed since the game began, and must then be left alone.
    name = original.saved_name if saved.get(original.saved_name) == original.original_rules else ""

    def preview_or_save(typed: Rules, render: RenderForm) -> Reply:
        updates_saved = bool(name) and "update_saved" in request.form
        is_as_named = updates_saved or replace(typed, house=original.house) == original
        rules = replace(typed, saved_name=original.saved_name if is_as_named else "")

        def decide(record: GameRecord) -> Change | None:
            planned = change_rules(record, rules)
            forms.check_previewed(generate_id(preview_rule_change(record, planned)))
            return planned.change

        try:
            change_game(game_id, decide, forms.make_tap_id(*request.form))
        except forms.PreviewNeededError:
            record = load_game(game_id).record
            preview = preview_rule_change(record, change_rules(record, rules))
            return render(preview=preview, previewed=generate_id(preview))
        if updates_saved:
            saved_rules.save_rules(get_book(), name, rules, replacing=name)
        return redirect_to_game(game_id)

    more = {"game_id": game_id, "picker": picker, "saved_name": name, "preview": None}
    page = build_house_form_page(original)
    return serve_rules_form("game/rules.html", page, original, preview_or_save, **more)
