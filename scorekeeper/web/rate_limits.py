"""How often one visitor may guess a key, start a scorebook or ask for odds, in this process."""

import ipaddress
from collections import deque
from contextlib import suppress

from flask import request
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from werkzeug.exceptions import TooManyRequests

GUESSES = parse("10 per minute")
SAME_GUESS = parse("1 per minute")
ODDS = parse("60 per minute")
NEW_SCOREBOOKS = parse("5 per hour")


class RateLimiter:
    def __init__(self) -> None:
        self._counts = MovingWindowRateLimiter(MemoryStorage())
        # Whoever has given a right key is not guessing it, so a neighbor cannot shut them out.
        self._right_keys: deque[tuple[str, str]] = deque(maxlen=200)

    def check_key_attempt(self, key: str) -> None:
        visitor = identify_visitor()
        if (visitor, key) not in self._right_keys and not self._counts.test(GUESSES, visitor):
            message = "Too many wrong keys. Wait a minute, then try again."
            raise TooManyRequests(message, retry_after=60)

    def record_key_attempt(self, key: str, *, right: bool) -> None:
        if right and (identify_visitor(), key) not in self._right_keys:
            self._right_keys.append((identify_visitor(), key))
        if not right and self._counts.hit(SAME_GUESS, identify_visitor(), key):
            self._counts.hit(GUESSES, identify_visitor())

    def check_new_scorebook(self) -> None:
        if not self._counts.hit(NEW_SCOREBOOKS, identify_visitor()):
            message = "Several scorebooks were just started from here. Try again in an hour."
            raise TooManyRequests(message, retry_after=3600)

    def check_odds(self) -> None:
        if not self._counts.hit(ODDS, identify_visitor()):
            message = f"Odds can be worked out {ODDS.amount} times a minute. Wait a minute."
            raise TooManyRequests(message, retry_after=60)


def identify_visitor() -> str:
    """Return the request's address. An IPv6 household's whole /64 counts as one."""
    address = request.remote_addr or ""
    if ":" in address and "." not in address:
        with suppress(ValueError):
            return str(ipaddress.ip_network(f"{address.strip('[]')}/64", strict=False))

    return address
