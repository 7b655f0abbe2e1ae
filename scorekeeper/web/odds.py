"""Works out odds for a request."""

from scorekeeper.pinochle.cards import Cards, Suit
from scorekeeper.pinochle.odds.chances import Odds, check_odds_request, compute_odds
from scorekeeper.pinochle.rules import Rules
from scorekeeper.web.access import get_limiter
from scorekeeper.web.settings import get_edition
from scorekeeper.web.slow_work import run_in_turn


def request_odds(rules: Rules, held: Cards, trump: Suit | None) -> Odds:
    check_odds_request(rules, held)
    if not get_edition().networked:
        return compute_odds(rules, held, trump)
    get_limiter().check_odds()
    return run_in_turn(lambda: compute_odds(rules, held, trump))
