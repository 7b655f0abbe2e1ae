"""A scorebook's saved house rules, and the form that edits them."""

from flask import Blueprint, request

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.screens import house_rules
from scorekeeper.web.rendering import Reply, redirect_to, render_page
from scorekeeper.web.rules_form import RenderForm, serve_rules_form
from scorekeeper.web.storage import get_book

routes = Blueprint("house_rules", __name__, url_prefix="/house-rules")


@routes.get("")
def list_saved_rules() -> Reply:
    page = house_rules.build_house_rules_page(saved_rules.load_saved_rules(get_book()))
    return render_page("house_rules.html", page)


@routes.route("/delete", methods=["GET", "POST"])
def delete_saved_rules() -> Reply:
    """Ask whether to delete the saved rules that the address names, or delete them."""
    name = request.args.get("name", "")
    rules = saved_rules.load_saved_rules(get_book()).get(name)
    if rules and request.method != "POST":
        return render_page("delete_rules.html", house_rules.build_saved_rules_card(name, rules))
    if rules:
        saved_rules.delete_rules(get_book(), name)
    return redirect_to(".list_saved_rules")


@routes.route("/edit", methods=["GET", "POST"])
def edit_house_rules() -> Reply:
    """Change the saved rules `name`, or make new ones as a `copy` of those or `from` a rule set."""
    saved, query = saved_rules.load_saved_rules(get_book()), request.args
    name = query["name"] if query.get("name") in saved else ""
    original = saved.get(name or query.get("copy", "")) or parse_rules(query.get("from"))
    typed_name = request.form.get("name", name)

    def save_rules(rules: Rules, _: RenderForm) -> Reply:
        saved_rules.save_rules(get_book(), saved_rules.parse_rules_name(typed_name), rules, name)
        return redirect_to(".list_saved_rules")

    page = house_rules.build_house_form_page(original)
    copy_of = original.saved_name if not name else ""
    return serve_rules_form(
        "house_form.html", page, original, save_rules, name=typed_name, copy_of=copy_of
    )
