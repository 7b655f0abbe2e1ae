"""Every failure becomes a sentence: JSON for a program, a page for a person."""

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from scorekeeper.book.trouble import StorageTrouble, explain
from scorekeeper.pinochle.refusal import (
    Conflict,
    Missing,
    Refused,
    Stale,
    TooLargeError,
    Unreadable,
)

TITLES = {
    404: "Not here",
    413: "No room for that",
    429: "One moment",
    500: "A fault in the program",
    503: "The scorebook cannot be reached",
}
FAULT = (
    "The program has run into a fault of its own, and has written the details to its log. "
    "Earlier scores are safe. Check whether your last tap is on the sheet."
)


def install(app: Flask) -> None:
    app.register_error_handler(Refused, _refused)
    app.register_error_handler(Missing, lambda error: problem(404, str(error)))
    app.register_error_handler(HTTPException, _http)
    for kind in (StorageTrouble, OSError):  # a full disk can also stop an upload
        app.register_error_handler(kind, _storage)


def status_of(refusal: Refused) -> int:
    kinds = ((Unreadable, 400), (Stale, 412), (TooLargeError, 413), (Conflict, 409))
    return next((status for kind, status in kinds if isinstance(refusal, kind)), 422)


def problem(status: int, message: str, field: str | None = None, title: str = "") -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message, field=field), status)
    if status == 401:
        return make_response(render_template("join.html", typed="", message=""), status)
    title = title or TITLES.get(status, "That did not work")
    return make_response(render_template("problem.html", title=title, message=message), status)


def _refused(refusal: Refused) -> Response:
    return problem(status_of(refusal), str(refusal), refusal.field)


def _http(error: HTTPException) -> Response:
    status, megabytes = error.code or 500, (request.max_content_length or 0) // 10**6
    message = {
        404: "There is nothing at this address.",
        405: f"This address does not take a {request.method} request.",
        500: FAULT,
        413: f"That is too much at once: the limit is {megabytes} MB.",
    }.get(status, error.description or error.name)
    if isinstance(error, CSRFError):
        message = "That page was out of date, so nothing was saved. Go back, reload, and try again."
    response = problem(status, message)
    response.headers.extend([h for h in error.get_headers() if h[0] in ("Allow", "Retry-After")])
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _storage(error: Exception) -> Response:
    message = explain(error)
    if message is None:
        raise error  # Flask logs the traceback, and answers with a 500
    current_app.logger.error("%s (%s)", message, error.__cause__ or error)
    return problem(503, message)
