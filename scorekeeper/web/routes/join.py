"""Joining a scorebook, starting one, and bringing back that of an earlier installation."""

import secrets
import threading

from flask import Blueprint, abort, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import restore
from scorekeeper.book.database import Scorebook
from scorekeeper.book.scorebooks import KEY_DIGITS, get_key, get_name, parse_scorebook_name
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web import access, errors, storage
from scorekeeper.web.rendering import render_page

routes = Blueprint("join", __name__)


@routes.get("/join/<key>")
@access.allow_without_key
def join_by_link(key: str) -> ResponseReturnValue:
    if book := access.redeem_ticket(key) or access.find_book_by_key(key):
        return _join_or_ask(book)
    if not access.find_joined_scorebook():
        message = "That link’s key is wrong, or has been replaced by a new one."
        return render_template("join.html", typed="", message=message), 401
    return redirect(url_for("home.show_home"), 303)


@routes.route("/join", methods=["GET", "POST"])
@access.allow_without_key
def join_by_typed_key() -> ResponseReturnValue:
    access.check_csrf()
    if request.method != "POST":
        return render_template("join.html", typed="", message="")
    key = request.form.get("key", "")
    if book := access.find_book_by_key(key):
        return _join_or_ask(book)
    digits = sum(c.isdigit() for c in key)
    message = "That is not the key. Check each group of digits, and ask if it has been replaced."
    if digits != KEY_DIGITS:
        message = f"The key has {KEY_DIGITS} digits, and that has {digits}."
    return render_template("join.html", typed=key, message=message), 401


@routes.post("/start")
@access.allow_without_key
def start_scorebook() -> ResponseReturnValue:
    if not current_app.config["SETTINGS"].public:
        abort(404)
    access.check_csrf()
    name = request.form.get("name", "").strip()
    name = name and parse_scorebook_name(name)
    if present := _find_scorebook_to_leave():
        return _ask_to_leave(
            present, "start", "a new scorebook", url_for(".start_scorebook"), name=name
        )
    access.join_scorebook(access.create_visitor_scorebook(name))
    return redirect(url_for("sharing.show_invitation", new="yes"), 303)


def _join_or_ask(book: Scorebook) -> ResponseReturnValue:
    if (present := _find_scorebook_to_leave()) and present != book:
        other = access.describe_scorebook(book)
        is_alike = other.name == get_name(present)
        name = "another scorebook of the same name" if is_alike else f"“{other.name}”"
        return _ask_to_leave(present, "join", name, url_for(".join_by_typed_key"), key=other.key)
    access.join_scorebook(book)
    return redirect(url_for("home.show_home"), 303)


def _ask_to_leave(
    present: Scorebook, verb: str, other: str, action: str, **fields: str
) -> ResponseReturnValue:
    """Ask before a phone gives up its key. Its answer goes to `action`, with the `fields` again."""
    here = access.describe_scorebook(present)
    question = f"Leave “{here.name}” and {verb} {other}?"
    page = TemplateData(present=here, question=question, agree=f"Leave and {verb}", fields=fields)
    return render_page("leaving.html", page, action=action)


def _find_scorebook_to_leave() -> Scorebook | None:
    """The phone's scorebook, unless it has just been shown that key and agreed to give it up."""
    present = access.find_joined_scorebook()
    agreed = present and request.form.get("leave") == get_key(present)
    return None if agreed else present


_restoring = threading.Lock()


@routes.post("/earlier-scorebook")
@access.allow_without_key
def restore_earlier_scorebook() -> ResponseReturnValue:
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
            "That scorebook is no longer offered, so nothing was changed. "
            "On the computer, “scorekeeper restore” lists the copies that there are."
        )
        return errors.render_error(409 if access.find_joined_scorebook() else 401, message)
    access.join_scorebook(book)
    return redirect(url_for("sharing.show_invitation", new="restored"), 303)
