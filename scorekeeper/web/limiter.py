"""Counts attempts by visitor, in this process's memory."""

import ipaddress
import threading
import time

from flask import request

MOST_VISITORS = 10_000


class Limiter:
    """Allows each visitor `most` different attempts in any `seconds`."""

    def __init__(self, most: int, seconds: float) -> None:
        self.most, self.seconds = most, seconds
        self._attempts: dict[str, dict[object, float]] = {}
        self._lock = threading.Lock()

    def allows(self, who: str, attempt: object) -> bool:
        """Counts the attempt, unless it is over the limit."""
        now = time.monotonic()
        with self._lock:
            earlier = self._attempts.pop(who, {})
            recent = {what: when for what, when in earlier.items() if now - when < self.seconds}
            self._attempts[who] = recent
            if len(self._attempts) > MOST_VISITORS:
                del self._attempts[next(iter(self._attempts))]
            if attempt not in recent and len(recent) >= self.most:
                return False
            recent.setdefault(attempt, now)
            return True

    def forgive(self, who: str, attempt: object) -> None:
        with self._lock:
            self._attempts.get(who, {}).pop(attempt, None)


def visitor() -> str:
    """The request's address. One IPv6 household holds a whole /64, so that counts as one."""
    address = request.remote_addr or ""
    if ":" in address and "." not in address:
        try:
            return str(ipaddress.ip_network(f"{address.strip('[]')}/64", strict=False))
        except ValueError:
            pass
    return address
