"""What a visitor without a key can do."""

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.scorebooks import KEY_DIGITS
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web import access
from scorekeeper.web.access import describe_scorebook, open_to_all
from scorekeeper.web.rendering import show

routes = Blueprint("joining", __name__)


@routes.get("/join/<key>")
@open_to_all
def link(key: str) -> ResponseReturnValue:
    if book := access.try_ticket(key) or access.try_key(key):
        return _join(book)
    if not access.joined():
        message = "That link’s key is wrong, or has been replaced by a new one."
        return render_template("join.html", typed="", message=message), 401
    return redirect(url_for("home.home"), 303)


@routes.route("/join", methods=["GET", "POST"])
@open_to_all
def typed() -> ResponseReturnValue:
    access.check_csrf()
    if request.method != "POST":
        return render_template("join.html", typed="", message="")
    key = request.form.get("key", "")
    if book := access.try_key(key):
        return _join(book)
    digits = sum(c.isdigit() for c in key)
    message = "That is not the key. Check each group of digits, and ask if it has been replaced."
    if digits != KEY_DIGITS:
        message = f"The key has {KEY_DIGITS} digits, and that has {digits}."
    return render_template("join.html", typed=key, message=message), 401


@routes.post("/start")
@open_to_all
def start() -> ResponseReturnValue:
    if not current_app.config["SETTINGS"].public:
        abort(404)
    access.check_csrf()
    name = request.form.get("name", "").strip()
    name = name and scorebooks.read_name(name)
    if present := _not_yet_left():
        return _ask_to_leave(present, "start", "a new scorebook", url_for(".start"), name=name)
    access.join(access.new_scorebook(name))
    return redirect(url_for("together.invite", new="yes"), 303)


def _join(book: Scorebook) -> ResponseReturnValue:
    if (present := _not_yet_left()) and present != book:
        other = describe_scorebook(book)
        is_alike = other.name == scorebooks.name_of(present)
        name = "another scorebook of the same name" if is_alike else f"“{other.name}”"
        return _ask_to_leave(present, "join", name, url_for(".typed"), key=other.key)
    access.join(book)
    return redirect(url_for("home.home"), 303)


def _ask_to_leave(
    present: Scorebook, verb: str, other: str, action: str, **fields: str
) -> ResponseReturnValue:
    """Ask before a phone gives up its key. Its answer goes to `action`, with the `fields` again."""
    here = describe_scorebook(present)
    question = f"Leave “{here.name}” and {verb} {other}?"
    page = TemplateData(present=here, question=question, agree=f"Leave and {verb}", fields=fields)
    return show("leaving.html", page, action=action)


def _not_yet_left() -> Scorebook | None:
    """The phone's scorebook, unless it has just been shown that key and agreed to give it up."""
    present = access.joined()
    agreed = present and request.form.get("leave") == scorebooks.key_of(present)
    return None if agreed else present
