"""Reads the photo in a request's body. It is neither stored nor logged."""

import json
from functools import cache
from importlib.util import find_spec

from flask import abort, request

from scorekeeper.photo.corners import CardRead, find_cards
from scorekeeper.web.settings import INSTALLED, get_edition
from scorekeeper.web.slow_work import run_in_turn

MAX_PHOTO_BYTES = 40_000_000
INSTALL = 'pip install ".[photo]"' if INSTALLED else 'pip install -e ".[photo]"'
NOT_INSTALLED = (
    "Photo support is not installed. Stop the program, and run this in its folder, "
    f"with its own pip: {INSTALL}"
)


def can_read_photos() -> bool:
    return not get_edition().networked or is_photo_extra_installed()


@cache
def is_photo_extra_installed() -> bool:
    return all(map(find_spec, ("onnxruntime", "PIL")))


def set_photo_size_limit(endpoint: str | None, _values: object) -> None:
    """Let the photo routes take a larger request, before the form token's check opens it."""
    if endpoint in ("api.read_photo", "calculator.pick_cards_from_photo"):
        request.max_content_length = MAX_PHOTO_BYTES


def read_cards_in_request() -> list[CardRead]:
    """Return the cards. The pocket edition's page runs the model, and sends only what it found."""
    if not get_edition().networked:
        return find_cards(json.loads(request.get_data()))
    if not is_photo_extra_installed():
        abort(501, NOT_INSTALLED)
    body = request.stream  # read in its turn, so that only one photo is in memory
    return run_in_turn(lambda: _read_photo(body.read()))


def _read_photo(photo: bytes) -> list[CardRead]:
    from scorekeeper.photo.reader import run_model  # slow and large, so not until it is needed

    return find_cards(run_model(photo))
