"""Joining a scorebook, starting one, and restoring one from an earlier installation."""

import secrets
import threading

from flask import Blueprint, abort, current_app, render_template, request, url_for

from scorekeeper.book import restore, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web import access, errors, storage
from scorekeeper.web.rendering import Reply, redirect_to, render_page
from scorekeeper.web.settings import get_settings

routes = Blueprint("join", __name__)
_restoring = threading.Lock()


@routes.get("/join/<key>")
@access.allow_without_key
def join_by_link(key: str) -> Reply:
    if book := access.redeem_ticket(key) or access.find_book_by_key(key):
        return _join_or_ask(book)
    if not access.find_joined_scorebook():
        message = "That link’s key is wrong, or has been replaced. Ask for a new link."
        return render_template("join.html", typed="", message=message), 401
    return redirect_to("home.show_home")


@routes.route("/join", methods=["GET", "POST"])
@access.allow_without_key
def join_by_typed_key() -> Reply:
    access.check_csrf()
    if request.method != "POST":
        return render_template("join.html", typed="", message="")
    key = request.form.get("key", "")
    if book := access.find_book_by_key(key):
        return _join_or_ask(book)
    digits = sum(c.isdigit() for c in key)
    message = "That is not the key. Check each group of digits, and ask if it has been replaced."
    if digits != scorebooks.KEY_DIGITS:
        message = (
            f"The key has {scorebooks.KEY_DIGITS} digits, but you typed {digits}. Check it again."
        )
    return render_template("join.html", typed=key, message=message), 401


@routes.post("/start")
@access.allow_without_key
def start_scorebook() -> Reply:
    if not get_settings().public:
        abort(404)
    access.check_csrf()
    name = request.form.get("name", "").strip()
    name = name and scorebooks.parse_scorebook_name(name)
    if current := _find_scorebook_to_leave():
        return _ask_to_leave(current, "start", "a new scorebook", ".start_scorebook", name=name)
    access.get_limiter().check_new_scorebook()
    access.join_scorebook(scorebooks.create_scorebook(storage.get_database(), name))
    return redirect_to("sharing.show_invitation", new="yes")


def _join_or_ask(book: Scorebook) -> Reply:
    if (current := _find_scorebook_to_leave()) and current != book:
        other = access.describe_scorebook(book)
        is_alike = other.name == scorebooks.get_name(current)
        name = "another scorebook with the same name" if is_alike else f"“{other.name}”"
        return _ask_to_leave(current, "join", name, ".join_by_typed_key", key=other.key)
    access.join_scorebook(book)
    return redirect_to("home.show_home")


def _ask_to_leave(current: Scorebook, verb: str, other: str, endpoint: str, **fields: str) -> Reply:
    """Ask before a phone gives up its key. Its answer goes to `endpoint`, with the `fields`."""
    here = access.describe_scorebook(current)
    question = f"Leave “{here.name}” and {verb} {other}?"
    label = f"Leave and {verb}"
    page = TemplateData(current=here, question=question, confirm_label=label, fields=fields)
    return render_page("switch_scorebook.html", page, action=url_for(endpoint))


def _find_scorebook_to_leave() -> Scorebook | None:
    """Return the phone's scorebook, unless it has just seen that key and agreed to give it up."""
    current = access.find_joined_scorebook()
    agreed = current and request.form.get("leave") == scorebooks.get_key(current)
    return None if agreed else current


@routes.post("/earlier-scorebook")
@access.allow_without_key
def restore_earlier_scorebook() -> Reply:
    """Restore the scorebook whose key the form holds, and join it.

    That key is the credential, since the phone's cookie is void by the second half of a double tap.
    """
    key = request.form.get("key", "")
    with _restoring:
        for earlier in () if access.find_book_by_key(key) else storage.offer_earlier_scorebooks():
            if secrets.compare_digest(earlier.key.encode(), key.encode()):
                restore.restore_while_serving(storage.get_database(), earlier.path)
                storage.install_database(current_app, storage.get_database())
        book = access.find_book_by_key(key)
    if book is None:
        message = (
            "That scorebook can no longer be restored from here, so nothing was changed. "
            "To list the saved copies, run “scorekeeper restore” on the computer."
        )
        return errors.render_error(409 if access.find_joined_scorebook() else 401, message)
    access.join_scorebook(book)
    return redirect_to("sharing.show_invitation", new="restored")
