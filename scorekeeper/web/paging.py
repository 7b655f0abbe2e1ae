"""A place in the list of games, as it appears in an address."""

import re
from urllib.parse import urlencode

from flask import request

from scorekeeper.book.models import Cursor
from scorekeeper.pinochle.refusal import Refused


def cursor_text(cursor: Cursor) -> str:
    return f"{cursor[0]}.{cursor[1]}"


def read_cursor() -> Cursor | None:
    if "after" not in request.args:
        return None
    match = re.fullmatch(r"(\d{4}-\d\d-\d\d)\.(\d{1,9})", request.args["after"], re.ASCII)
    if not match:
        raise Refused(
            "“after” is not a place in the list. Follow the link to the next page.", "after"
        )
    return match[1], int(match[2])


def page_after(cursor: Cursor | None) -> str | None:
    """The same list from its next page on."""
    if cursor is None:
        return None
    query = urlencode({**request.args.to_dict(), "after": cursor_text(cursor)})
    return f"{request.script_root}{request.path}?{query}"
