"""A place in the list of games, as it appears in an address."""

import re
from urllib.parse import urlencode

from flask import request

from scorekeeper.book.models import Cursor
from scorekeeper.pinochle.errors import InputError


def parse_cursor() -> Cursor | None:
    if "after" not in request.args:
        return None
    if match := re.fullmatch(r"(\d{4}-\d\d-\d\d)\.(\d{1,9})", request.args["after"], re.ASCII):
        return match[1], int(match[2])
    message = "“after” is not a place in the list. Follow the link to the next page."
    raise InputError(message, "after")


def format_cursor(cursor: Cursor) -> str:
    return f"{cursor[0]}.{cursor[1]}"


def build_next_page_url(cursor: Cursor | None) -> str | None:
    if cursor is None:
        return None
    query = urlencode({**request.args.to_dict(), "after": format_cursor(cursor)})
    return f"{request.script_root}{request.path}?{query}"
