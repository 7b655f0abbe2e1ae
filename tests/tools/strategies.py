"""Random rules, and random games played through the same steps as a phone takes."""

from dataclasses import replace

from hypothesis import assume
from hypothesis import strategies as st

from scorekeeper.pinochle.card_points import trick_answers
from scorekeeper.pinochle.entry import answers, facts, steps
from scorekeeper.pinochle.entry.facts import Fact
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.rules.rule_sets import RULE_SETS
from scorekeeper.pinochle.scoring.score import rivals_for_game
from scorekeeper.pinochle.scoring.sheet import replay
from scorekeeper.pinochle.validation.rules import read_rules
from tests.tools.samples import PLAYERS, TODAY

HOUSE = {
    "run_extras": ["none", "spare", "marriage"],
    "counting": ["ten-five", "tens", "eleven-four"],
    "scale": [1],
    "min_bid": [50, 200, 300],
    "stuck_bid": [None, 10, 50],
    "hands": [1, 3, 6],
    "target": [60, 300, 700],
    "both_out": ["bidder", "higher"],
    "bidder_must_go_out": [True],
    "save_meld": ["always", "trick", "points"],
    "min_meld": [0, 20],
    "min_cards": [0, 20],
    "throw_in": [True, False],
    "railroad": [True, False],
    "three_aces_bid": [True],
    "moon": [500],
    "meld": [{"royal_marriage": [40, 300]}, {"dix": [0, 0]}, {"run": [25, 150, 225, 300]}],
}


@st.composite
def any_rules(draw, key=None):
    key, house = key or draw(st.sampled_from(list(RULE_SETS))), {}
    for name in draw(st.lists(st.sampled_from(list(HOUSE)), max_size=6)):
        trial = {**house, name: draw(st.sampled_from(HOUSE[name]))}
        try:
            read_rules(key, trial)
        except Refused:
            continue
        house = trial
    return read_rules(key, house)


def _next_tap(random, game, row):
    """Usually the answer to the question asked; now and then something out of turn."""
    fact, side = steps.next_fact(game, row), random.choice(game.sides)
    if random.random() < 0.2:
        return random.choice(
            [
                (Fact("adjust", side), random.choice([-50, 20])),
                (Fact("dealer"), random.choice(game.seats)),
                (Fact("share", random.choice(game.seats)), 40),
                (Fact("more", side), 40),
                (Fact("thrown_in"), "yes"),
                (Fact("claim", side), random.choice([0, 20, 200])),
                (Fact("call", 0), random.choice(["pass", 300])),
                (Fact("bid"), "moon"),
                (Fact("note"), random.choice(["Renege", "=1+1", 'a "b", c;\nd', "'x"])),
            ]
        )
    totals = row.before.totals
    values = {
        "bidder": lambda: [*game.seats, "pass"],
        "trump": lambda: "SHDC",
        "nine": lambda: game.sides,
        "moon": lambda: ["made", "failed"],
        "called": lambda: rivals_for_game(game, row.hand, totals),
        "tricks": lambda: [facts.tricks_value(a) for a in trick_answers(game, row.hand, totals)],
        "call": lambda: ["pass", *steps.likely_values(game, row, fact)[:2]],
    }.get(fact.name, lambda: steps.likely_values(game, row, fact))()
    return fact, random.choice(values if random.random() < 0.8 else [values[0], values[-1]])


def random_taps(random, game, count):
    """Yields the index of the hand, the fact, the value and the game after each accepted tap."""
    for _ in range(count):
        sheet = replay(game)
        if sheet.current is None:
            return
        row = sheet.row(sheet.current)
        fact, value = _next_tap(random, game, row)
        try:
            hand = answers.answer(game, row, facts.read_fact(game, str(fact)), str(value))
        except Refused:
            continue
        if hand != row.hand and hand.as_json():
            game = replace(game, hands=(*game.hands[: sheet.current], hand))
            yield sheet.current, fact, str(value), game


@st.composite
def empty_games(draw, key=None):
    rules = draw(any_rules(key))
    players = tuple(PLAYERS[: draw(st.sampled_from(rules.player_counts))])
    game = Game(rules, players, draw(st.sampled_from(range(len(players)))), date=TODAY)
    near = st.sampled_from([-20, 0, 10, max(0, (rules.target or 0) - 30)])
    start = tuple(draw(near) for _ in game.sides)
    return replace(game, start=start if any(start) else ())


@st.composite
def games(draw, key=None):
    game, random = draw(empty_games(key)), draw(st.randoms(use_true_random=True))
    played = [after for *_, after in random_taps(random, game, random.choice([4, 15, 40, 80]))]
    assume(played)
    return played[-1]
