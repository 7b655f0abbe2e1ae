"""Random rules, and random games played through the same steps as a phone takes."""

from dataclasses import replace

from hypothesis import assume
from hypothesis import strategies as st

from scorekeeper.pinochle.entry import facts, steps, suggestions, taps
from scorekeeper.pinochle.entry.drafts import IncompleteCorrectionError
from scorekeeper.pinochle.entry.record import GameRecord, do_change
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.samples import ALL_PLAYERS, TODAY

HOUSE_RULE_VALUES = {
    "run_extras": ["none", "spare", "marriage"],
    "counting": ["ten-five", "tens", "eleven-four"],
    "scale": [1, 10],
    "ties_stand": [True],
    "set_to_opponents": [True],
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
    "moon_failed": [0, 1500],
    "moon_bonus": [True],
    "bidder_scores": ["bid"],
    "throw_in_bonus": [50],
    "lose_at": [-30, -300],
    "win_by": [40, 400],
    "bid_steps": [[[0, 1], [30, 5]], [[0, 10], [400, 50]]],
    "sides": [2, 3, 4, 8],
    "units": [[[250, 2], [300, 3], [350, 4]]],
    "spades_double": [False],
    "kitty": [True],
    "pass_cards": [3],
    "notes": ["=No table talk,\nplease"],
    "meld": [{"royal_marriage": [40, 300]}, {"dix": [0, 0]}, {"run": [25, 150, 225, 300]}],
}


@st.composite
def generate_rules(draw, key=None):
    key, house = key or draw(st.sampled_from(list(RULE_SETS))), {}
    for name in draw(st.lists(st.sampled_from(list(HOUSE_RULE_VALUES)), max_size=6)):
        trial = {**house, name: draw(st.sampled_from(HOUSE_RULE_VALUES[name]))}
        try:
            parse_rules(key, trial)
        except InputError:
            continue
        house = trial
    return parse_rules(key, house)


def pick_unprompted_fact(random, game):
    """Return a random fact and value that the current step does not ask for."""
    seat, side = random.choice(game.seats), random.choice(game.sides)
    return random.choice(
        [
            (facts.Adjustment(side), random.choice([-50, 20])),
            (facts.Dealer(), seat),
            (facts.PlayerMeld(seat), 40),
            (facts.AddedMeld(side), 40),
            (facts.ThrownIn(), random.choice(["yes", "unseen"])),
            (facts.Renege(), side),
            (facts.Conceded(), "yes"),
            (facts.MidHandCall(side), random.choice([0, 20, 200])),
            (facts.AuctionCall(seat), random.choice(["pass", 300])),
            (facts.Bid(), "moon"),
            (facts.HandScore(side), random.choice([-33, 0, 410, "none"])),
            (facts.Note(), random.choice(["Renege", "=1+1", 'a "b", c;\nd', "'x"])),
        ]
    )


def pick_answer(random, game, row, fact):
    totals = row.before.totals
    values = {
        "bidder": lambda: [*game.seats, "pass"],
        "dealer": lambda: game.seats,
        "partner": lambda: game.seats,
        "bidder_cards": lambda: suggestions.suggest_card_points(game, row, fact),
        "renege": lambda: [*game.sides, "none"],
        "conceded": lambda: ["yes", "none"],
        "bid": lambda: suggestions.suggest_bids(game, row),
        "call": lambda: ["pass", *suggestions.suggest_auction_calls(game, row, fact)[:2]],
        "trump": lambda: "SHDC",
        "nine": lambda: [*game.sides, "none"],
        "thrown_in": lambda: ["yes", "none"],
        "moon": lambda: ["made", "failed"],
        "cards": lambda: suggestions.suggest_card_points(game, row, fact),
        "called": lambda: get_kind(game).list_possible_callers(row.hand, totals) or ["none"],
        "tricks": lambda: [
            fact.format_value(sides)
            for sides in get_kind(game).list_trick_answers(row.hand, totals)
        ],
    }.get(fact.name, lambda: suggestions.suggest_melds(game))()
    return random.choice(values if random.random() < 0.8 else [values[0], values[-1]])


def make_tap(record, row, fact, value):
    """Return the tap that an up-to-date phone would send."""
    seen = taps.encode_seen_answers(record.game, row, fact)
    return taps.Tap(
        record.get_hand_id(row), str(fact), str(value), seen, not record.is_current(row)
    )


def pick_next_tap(random, record):
    """Return a random tap, which usually answers the current question."""
    game, row = record.game, record.sheet.current
    if random.random() < 0.2:
        return make_tap(record, row, *pick_unprompted_fact(random, game))
    fact = steps.find_next_fact(game, row)
    return make_tap(record, row, fact, pick_answer(random, game, row, fact))


def play_random_taps(random, game, count):
    """Yields each tap that changes the game, and the record after it."""
    record = GameRecord.from_game(game)
    for _ in range(count):
        if record.sheet.is_finished:
            return
        tap = pick_next_tap(random, record)
        try:
            change = taps.merge_tap(record, tap)
        except (InputError, IncompleteCorrectionError, taps.UnlikelyMeldError):
            continue
        if change:
            record = do_change(record, change)
            yield tap, record


@st.composite
def generate_empty_games(draw, key=None):
    rules = draw(generate_rules(key))
    players = tuple(ALL_PLAYERS[: draw(st.sampled_from(rules.player_counts))])
    game = Game(rules, players, draw(st.sampled_from(range(len(players)))), date=TODAY)
    near = st.sampled_from([-20, 0, 10, max(0, (rules.target or 0) - 30)])
    start = tuple(draw(near) for _ in game.sides)
    return replace(game, start=start if any(start) else None)


@st.composite
def generate_games(draw, key=None):
    game, random = draw(generate_empty_games(key)), draw(st.randoms(use_true_random=True))
    played = [
        after.game for _, after in play_random_taps(random, game, random.choice([4, 15, 40, 80]))
    ]
    assume(played and played[-1].hands)
    return played[-1]
