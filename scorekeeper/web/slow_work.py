"""Runs a server's odds and photos one at a time and without holding up anyone's taps."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from werkzeug.exceptions import TooManyRequests

from scorekeeper.web.settings import MAX_WAITING

Result = TypeVar("Result")
# A tap lets go of the interpreter at every query, and by default waits 5 ms to get it back.
SWITCH_SECONDS = 0.0002
_places = threading.BoundedSemaphore(MAX_WAITING)
# Always the same thread, since each one holds on to the memory that it has used.
_worker = ThreadPoolExecutor(1, "slow-work")


def run_in_turn(work: Callable[[], Result]) -> Result:
    """Return the work's result, or refuse if too many are waiting."""
    if not _places.acquire(blocking=False):
        message = "Many phones are asking for odds or sending photos. Try again in a moment."
        raise TooManyRequests(message, retry_after=1)
    try:
        return _worker.submit(_run_between_taps, work).result()
    finally:
        _places.release()


def _run_between_taps(work: Callable[[], Result]) -> Result:
    usual = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        return work()
    finally:
        sys.setswitchinterval(usual)
