"""Error handlers. Every failure becomes a sentence: JSON for a program, a page for a person."""

from flask import Flask, Response, current_app, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from scorekeeper.book.errors import StorageError, diagnose_storage_error
from scorekeeper.pinochle import errors

STATUSES = {
    errors.MalformedError: 400,
    errors.StaleVersionError: 412,
    errors.TooLargeError: 413,
    errors.ConflictError: 409,
}
TITLES = {
    404: "Not found",
    413: "Too large",
    429: "Please wait",
    500: "Something went wrong",
    503: "The scorebook cannot be reached",
}
INTERNAL_ERROR = (
    "The program ran into an error, and wrote the details to its log. "
    "Earlier scores are safe. Check whether your last tap is on the score sheet."
)


def install_error_handlers(app: Flask) -> None:
    app.register_error_handler(errors.InputError, _handle_input_error)
    app.register_error_handler(errors.NotFoundError, lambda error: render_error(404, str(error)))
    app.register_error_handler(HTTPException, _handle_http_error)
    for kind in (StorageError, OSError):  # a full disk can also stop an upload
        app.register_error_handler(kind, _handle_storage_error)


def get_http_status(error: errors.InputError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)


def render_error(status: int, message: str, field: str | None = None, title: str = "") -> Response:
    if request.path.startswith("/api/"):
        return make_response(jsonify(error=message, field=field), status)
    if status == 401:
        return make_response(render_template("join.html", typed="", message=""), status)
    title = title or TITLES.get(status, "That did not work")
    return make_response(render_template("error.html", title=title, message=message), status)


def _handle_input_error(error: errors.InputError) -> Response:
    return render_error(get_http_status(error), str(error), error.field)


def _handle_http_error(error: HTTPException) -> Response:
    status, megabytes = error.code or 500, (request.max_content_length or 0) // 10**6
    message = {
        404: "There is no page at this address. Check the link.",
        405: f"This address does not accept a {request.method} request.",
        500: INTERNAL_ERROR,
        413: f"That is too large. The limit is {megabytes} MB.",
    }.get(status, error.description or error.name)
    if isinstance(error, CSRFError):
        message = "That page was out of date, so nothing was saved. Go back, reload, and try again."
    response = render_error(status, message)
    response.headers.extend([h for h in error.get_headers() if h[0] in ("Allow", "Retry-After")])
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _handle_storage_error(error: Exception) -> Response:
    message = diagnose_storage_error(error)
    if message is None:
        raise error  # Flask logs the traceback, and answers with a 500
    current_app.logger.error("%s (%s)", message, error.__cause__ or error)
    return render_error(503, message)
