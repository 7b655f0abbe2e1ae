import pytest

from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.validation.games import parse_game
from scorekeeper.pinochle.validation.values import parse_sum
from tests.tools.samples import PLAYERS, REFERENCE_HAND, TODAY, make_game


@pytest.mark.parametrize(
    ("change", "field", "cause"),
    [
        ({"cards": [120, 140]}, "cards", "add up to 260, not 250"),
        ({"cards": [120, 100]}, "cards", "add up to 220, not 250"),
        ({"cards": [255, None]}, "cards", "only 250 card points"),
        ({"cards": [152, 98]}, "cards", "steps of 5"),
        ({"cards": [260, -10]}, "cards", "not -10"),
        ({"cards": [250]}, "cards", "one per side"),
        ({"bid": 145}, "bid", "lowest bid is 150"),
        ({"bid": 287}, "bid", "steps of 5"),
        ({"bid": "285"}, "bid", "whole number"),
        ({"bid": True}, "bid", "whole number"),
        ({"bid": 285.5}, "bid", "whole number"),
        ({"bid": 10**30}, "bid", "20,000"),
        ({"meld": [75, 40]}, "meld", "steps of 10"),
        ({"meld": 70}, "meld", "must be a list"),
        ({"bidder": 4}, "bidder", "0 to 3"),
        ({"trump": "X"}, "trump", "S, H, D or C"),
        ({"no_tricks": [1]}, "no_tricks", "100 card points without taking a trick"),
        ({"no_tricks": [0, 1]}, "no_tricks", "Somebody"),
        ({"no_tricks": [1, 1]}, "no_tricks", "twice"),
        ({"passed": True}, "bidder", "everyone passed"),
        ({"thrown_in": True}, "thrown_in", "cannot be thrown in"),
        ({"nine": 0}, "nine", "no nine"),
        ({"called": 0}, "called", "nobody calls"),
        ({"moon": "made"}, "moon", "nobody shoots"),
        ({"player_meld": [50, 20, 30, 20]}, "player_meld", "add up to 80, not 70"),
        ({"auction": [285, None, 290, None]}, "auction", "Max won the bid at 290"),
        ({"auction": [285, 200, 160, None]}, "auction", "160 does not beat 200"),
        ({"note": "a\0b"}, "note", "cannot be shown"),
        ({"note": "x" * 1001}, "note", "1,000 characters"),
        ({"bids": 3}, "bids", "unknown key"),
    ],
)
def test_invalid_hand_error_names_the_field_and_the_cause(change, field, cause):
    with pytest.raises(InputError, match=cause) as caught:
        make_game({**REFERENCE_HAND, **change})
    assert caught.value.field == field


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"players": ["Pat", "Al", "pat ", "Jo"]}, "Pat is seated twice"),
        ({"players": ["Zoë", "Al", "Zoe\u0308", "Jo"]}, "seated twice"),
        ({"players": ["Pat", " ", "Al", "Jo"]}, "player 2 cannot be empty"),
        ({"players": ["Pat", "\u200b", "Al", "Jo"]}, "player 2 cannot be empty"),
        ({"players": ["x" * 61, "Pat", "Al", "Jo"]}, "60 characters"),
        ({"players": ["\ud800", "Pat", "Al", "Jo"]}, "cannot be shown"),
        ({"players": PLAYERS[:3]}, "for 4 players, not 3"),
        ({"players": None}, "needs its players"),
        ({"rules": "whist"}, "firehouse, colliers"),
        ({"date": "2026-02-30"}, "not a date"),
        ({"first_dealer": 4}, "0 to 3"),
        ({"id": "../x"}, "An id is"),
        ({"start": [1]}, "one per side"),
        ({"hands": [{"passed": True}] * 501}, "500 hands"),
        ({"hands": [{"bidder": 0}, REFERENCE_HAND]}, "Hand 1: It is unfinished"),
        ({"id": "x", "hands": [{"bidder": 0}, REFERENCE_HAND]}, "Hand 1: It is unfinished"),
        ({"hands": [3]}, "must be a JSON object"),
    ],
)
def test_invalid_game_error_names_the_cause(change, cause):
    with pytest.raises(InputError, match=cause):
        parse_game({"players": PLAYERS, **change}, TODAY)


@pytest.mark.parametrize(
    ("typed", "value"), [("20+40+150", 210), (" 70 ", 70), ("−50", -50), ("20 + 0+", 20)]
)
def test_typed_sums_are_added(typed, value):
    assert parse_sum(typed, "meld") == value


@pytest.mark.parametrize("typed", ["", "+", "2x", "1.5", "20 40", "20++40", "²", "9" * 5000])
def test_malformed_sum_is_rejected(typed):
    with pytest.raises(InputError):
        parse_sum(typed, "meld")
