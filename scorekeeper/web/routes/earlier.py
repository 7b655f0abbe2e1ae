"""Bringing back the scorebook of an earlier checkout or installation."""

import secrets
import threading

from flask import Blueprint, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import restoring
from scorekeeper.web import access, errors, storage
from scorekeeper.web.access import open_to_all

routes = Blueprint("earlier", __name__)
_restoring = threading.Lock()


@routes.post("/earlier-scorebook")
@open_to_all
def restore_earlier() -> ResponseReturnValue:
    """Restore the scorebook whose key the form holds, and join it.

    That key is the credential, since the phone's cookie is void by the second half of a double tap.
    """
    key = request.form.get("key", "")
    with _restoring:
        for earlier in () if access.try_key(key) else storage.offer_earlier_scorebooks():
            if secrets.compare_digest(earlier.key.encode(), key.encode()):
                restoring.restore_while_serving(storage.database(), earlier.path)
                storage.install(current_app, storage.database())
        book = access.try_key(key)
    if book is None:
        message = (
            "That scorebook is no longer offered, so nothing was changed. "
            "On the computer, “scorekeeper restore” lists the copies that there are."
        )
        return errors.problem(409 if access.joined() else 401, message)
    access.join(book)
    return redirect(url_for("together.invite", new="restored"), 303)
