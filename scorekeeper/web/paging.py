"""A place in the list of games, as it appears in an address."""

import re
from urllib.parse import urlencode

from flask import request

from scorekeeper.book.models import Cursor
from scorekeeper.pinochle.errors import InputError


def format_cursor(cursor: Cursor) -> str:
    return f"{cursor[0]}.{cursor[1]}"


def parse_cursor() -> Cursor | None:
    if "after" not in request.args:
        return None
    match = re.fullmatch(r"(\d{4}-\d\d-\d\d)\.(\d{1,9})", request.args["after"], re.ASCII)
    if not match:
        raise InputError(
            "“after” is not a place in the list. Follow the link to the next page.", "after"
        )
    return match[1], int(match[2])


def build_next_page_url(cursor: Cursor | None) -> str | None:
    """The same list from its next page on."""
    if cursor is None:
        return None
    query = urlencode({**request.args.to_dict(), "after": format_cursor(cursor)})
    return f"{request.script_root}{request.path}?{query}"
