"""Works out odds for a request, without holding up anyone's taps."""

import sys
import threading

from flask import current_app
from werkzeug.exceptions import TooManyRequests

from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.odds.chances import Odds, check_odds_request, compute_odds
from scorekeeper.pinochle.rules import Rules
from scorekeeper.web.settings import MAX_WAITING_FOR_ODDS, get_edition

# A tap lets go of the interpreter at every query, and by default waits 5 ms to get it back.
SWITCH_SECONDS = 0.0002
_places = threading.BoundedSemaphore(MAX_WAITING_FOR_ODDS)
_turn = threading.Lock()


def request_odds(rules: Rules, held: Cards, trump: Suit | None) -> Odds:
    """Return the odds. A server works on one request at a time, and refuses too many."""
    check_odds_request(rules, held)
    if not get_edition().networked:
        return compute_odds(rules, held, trump)
    if not _places.acquire(blocking=False):
        message = "Many phones are asking for odds right now. Try again in a moment."
        raise TooManyRequests(message, retry_after=1)
    try:
        current_app.extensions["limiter"].check_odds()
        with _turn:
            usual = sys.getswitchinterval()
            sys.setswitchinterval(SWITCH_SECONDS)
            try:
                return compute_odds(rules, held, trump)
            finally:
                sys.setswitchinterval(usual)
    finally:
        _places.release()
