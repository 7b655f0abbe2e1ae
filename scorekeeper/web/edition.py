"""How the two editions differ. Whatever differs between them asks this, and nothing else.

`web/app.py` puts the served edition together, and `pocket/engine.py` the pocket one.
"""

from dataclasses import dataclass

from flask import current_app


@dataclass(frozen=True)
class Edition:
    networked: bool  # other devices can reach it, so it has keys, invitations and watch links
    has_threads: bool
    framed_by: str  # who may put its pages in a frame
    if_silent: str  # what to try when it does not answer


SERVED = Edition(
    networked=True, has_threads=True, framed_by="'none'", if_silent="Is the computer awake?"
)
POCKET = Edition(
    networked=False, has_threads=False, framed_by="'self'", if_silent="Close it and open it again."
)


def edition() -> Edition:
    found: Edition = current_app.config["EDITION"]
    return found
