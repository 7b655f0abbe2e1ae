"""The built-in rule sets. Each entry gives only what differs from the defaults in `Rules`."""

from dataclasses import replace

from scorekeeper.pinochle import cards, rules
from scorekeeper.pinochle.rules import Counting, GameKind, MeldKind, Rules, SaveMeld
from scorekeeper.pinochle.seating import Seating

_ALL = (
    Rules(
        key="firehouse",
        name="Firehouse",
        summary="A quick single-deck game for two teams, in which each player bids just once.",
        kind=GameKind.FIREHOUSE,
        counting=Counting.TEN_FIVE,
        bid_steps=((0, 5),),
        min_bid=150,
        railroad=True,
        hands=4,
    ),
    Rules(
        key="colliers",
        name="Collier’s 1921",
        summary="The two-handed game, also for 3 or 4. Nobody bids: a card is turned for trump.",
        kind=GameKind.COLLIERS,
        seatings=(
            Seating(players=2, side_count=2, cards_each=12),
            Seating(players=3, side_count=3, cards_each=16),
            Seating(players=4, side_count=2, cards_each=12),
        ),
        counting=Counting.TEN_FIVE,
        meld={**rules.SINGLE_DECK_MELD, MeldKind.RUN: (150, 300), MeldKind.PINOCHLE: (40, 80)},
        nine=10,
        target=1000,
    ),
    Rules(
        key="partnership",
        name="Partnership auction",
        summary="The common single-deck game for two teams of two.",
        bid_steps=((0, 10),),
        min_bid=250,
        stuck_bid=250,
        save_meld=SaveMeld.TRICK,
        throw_in=True,
        target=1500,
    ),
    _double_deck := Rules(
        key="double-deck",
        name="Double deck",
        summary="Two teams of two, with 80 cards and no nines.",
        seatings=(Seating(players=4, side_count=2, cards_each=20),),
        copies=4,
        ranks=(cards.Rank.ACE, cards.Rank.TEN, cards.Rank.KING, cards.Rank.QUEEN, cards.Rank.JACK),
        scale=1,
        last_trick=2,
        meld={
            MeldKind.RUN: (15, 150, 225, 300),
            MeldKind.ROYAL_MARRIAGE: (4, 8, 12, 16),
            MeldKind.MARRIAGE: (2, 4, 6, 8),
            MeldKind.PINOCHLE: (4, 30, 60, 90),
            MeldKind.ACES: (10, 100, 150, 200),
            MeldKind.KINGS: (8, 80, 120, 160),
            MeldKind.QUEENS: (6, 60, 90, 120),
            MeldKind.JACKS: (4, 40, 60, 80),
        },
        bid_steps=((0, 1), (60, 5)),
        min_bid=50,
        stuck_bid=50,
        save_meld=SaveMeld.POINTS,
        min_meld=20,
        min_cards=20,
        throw_in=True,
        target=500,
    ),
    Rules(
        key="three-handed",
        name="Three-handed",
        summary="Three play, each alone. The bidder picks up extra cards, called the widow.",
        seatings=(Seating(players=3, side_count=3, cards_each=15),),
        widow=3,
        bid_steps=((0, 10),),
        min_bid=200,
        stuck_bid=190,
        save_meld=SaveMeld.TRICK,
        throw_in=True,
        target=1000,
    ),
    replace(
        _double_deck,
        key="six-handed",
        name="Six-handed",
        summary="Two teams of three, with two whole decks.",
        seatings=(Seating(players=6, side_count=2, cards_each=16),),
        ranks=tuple(cards.Rank),
        meld={**_double_deck.meld, MeldKind.DIX: (1, 2, 3, 4)},
        save_meld=SaveMeld.TRICK,
        min_meld=0,
        min_cards=0,
    ),
)

RULE_SETS = {rule_set.key: rule_set for rule_set in _ALL}
DEFAULT_RULES = _ALL[0]
MAX_PLAYERS = max(seating.players for rule_set in _ALL for seating in rule_set.seatings)
MAX_SIDES = max(seating.side_count for rule_set in _ALL for seating in rule_set.seatings)
