"""Saying no, and why."""

import json
from collections.abc import Iterable


class Refused(ValueError):
    """Input that cannot be accepted. The message is a sentence for the person who gave it."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field

    def at(self, place: str) -> "Refused":
        """The same refusal, saying where in a larger whole it arose."""
        return Refused(f"{place}: {self}", self.field)


class Unreadable(Refused):
    """Input that is not even in the right language, as against input that breaks a rule."""


class TooLargeError(Refused):
    """Input for which there is no room."""


class Conflict(Refused):
    """A request that was sound when it was made, but the game has moved on."""


class Stale(Conflict):
    """The writer's version of the game is not the current one."""


class Missing(LookupError):
    """No such game or hand."""


def shown(value: object) -> str:
    """A short, printable quotation of a bad value."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    quoted = value if isinstance(value, str) else json.dumps(value, default=str)
    quoted = "".join(c if c.isprintable() else "?" for c in quoted[:41])
    quoted = quoted if len(quoted) <= 40 else quoted[:40] + "…"
    return f"“{quoted}”" if isinstance(value, str) else quoted


def listed(words: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, words)
    return f"{', '.join(most)} {last} {final}" if most else final
