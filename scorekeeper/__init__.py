"""A score keeper for pinochle played with real cards.

`create_app` is the only public name. Every module in the package is internal.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__all__ = ["create_app"]


def create_app() -> "Flask":
    """Return the WSGI application, set up from the SCOREKEEPER_* environment variables."""
    from scorekeeper.web.app import build_app
    from scorekeeper.web.settings import Settings

    return build_app(Settings.from_environment())
