"""The errors that refuse input, and the wording of their messages."""

import json
from collections.abc import Iterable


class InputError(ValueError):
    """Input that cannot be accepted. The message is a sentence for the person who gave it."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field

    def prefix_location(self, place: str) -> "InputError":
        """Return the same error, saying where in a larger input it arose."""
        return InputError(f"{place}: {self}", self.field)


class MalformedError(InputError):
    """Input that cannot be parsed at all, as opposed to input that breaks a rule."""


class TooLargeError(InputError):
    """Input for which there is no room."""


class ConflictError(InputError):
    """A request that was valid when it was made, but the game has since changed."""


class StaleVersionError(ConflictError):
    """A write based on a version of the game that is not the current one."""


class NotFoundError(LookupError):
    """A request for a game, hand, round or table that does not exist."""


def quote(value: object) -> str:
    """Return a short, printable quotation of a bad value."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    quoted = value if isinstance(value, str) else json.dumps(value, default=str)
    quoted = "".join(c if c.isprintable() else "?" for c in quoted[:41])
    quoted = quoted if len(quoted) <= 40 else quoted[:40] + "…"
    return f"“{quoted}”" if isinstance(value, str) else quoted


def join_words(words: Iterable[object], last: str = "and") -> str:
    *others, final = map(str, words)
    return f"{', '.join(others)} {last} {final}" if others else final
