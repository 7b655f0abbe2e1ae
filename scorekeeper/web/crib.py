"""The rules in sentences, built from a rule set's own values."""

from ..pinochle import advice, auction
from ..pinochle.card_points import counter_groups
from ..pinochle.cards import SUITS
from ..pinochle.refusal import listed
from ..pinochle.rules.rules import MeldKind, Rules
from .words import rank_names


def sections(rules: Rules) -> dict[str, list[str]]:
    found = {
        "The deal": _deal(rules),
        "Bidding" if rules.bidding else "Trump": _bidding(rules)
        if rules.bidding
        else _turned(rules),
        "Meld": _meld(rules),
        "Playing the tricks": _play(rules),
        "Scoring": _scoring(rules),
        "Winning": _winning(rules),
    }
    return {title: list(filter(None, lines)) for title, lines in found.items()}


def _deal(rules: Rules) -> list[str]:
    size = len(rules.ranks) * len(SUITS) * rules.copies
    deals = listed((f"{s.cards_each} each for {s.players} players" for s in rules.seatings), "or")
    return [
        f"{size} cards, ranking {' '.join(rules.ranks)}. Deal {deals}. The deal moves left.",
        "Four play as two pairs, with partners facing." * (4 in rules.player_counts),
        f"The last {rules.widow} cards are the widow, which the bidder takes." * bool(rules.widow),
    ]


def _turned(rules: Rules) -> list[str]:
    return [
        "Deal four at a time, and turn the last card for trump. There is no bidding.",
        f"A turned nine scores {rules.nine} for the dealer. Otherwise a player with a trump nine "
        f"may exchange it for the turned card and score {rules.nine}; the dealer’s left has first "
        "right. That nine is not melded again." * bool(rules.nine),
    ]


def _bidding(rules: Rules) -> list[str]:
    steps = ", then ".join(
        f"by {step}" + (f" above {above}" if above else "") for above, step in rules.bid_steps
    )
    stuck = (
        f"the dealer has {rules.stuck_bid}" if rules.stuck_bid else "the same player deals again"
    )
    base, one_round = auction.BID_BASE, rules.one_round
    return [
        f"Start left of the dealer. Bids go from {rules.min_bid}, {steps}. If all pass, {stuck}.",
        f"Each player speaks once. A bid ending in 5 asks to name trump. One ending in 0 tells "
        f"partner that you hold the bid less {base} in meld." * one_round,
        f"To play, bid {advice.RUN_BID} with a run or {base} without, plus your other meld and any "
        "that partner has shown." * one_round,
        f"A bid of {auction.THREE_ACES} means three aces and little else." * rules.three_aces_bid,
        f"Shooting the moon is a bid for every trick. It wins or loses {rules.moon}."
        * bool(rules.moon),
    ]


def _meld(rules: Rules) -> list[str]:
    spare = rules.meld[MeldKind.ROYAL_MARRIAGE][0]
    beside_a_run = {
        "none": "A run uses up its own king and queen.",
        "spare": f"Each spare trump king or queen beside a run adds {spare}.",
        "marriage": "A run’s king and queen also count as a royal marriage.",
    }
    return [
        "Partners count apart, then add. A card can serve once in a run or marriage, once in an "
        f"around and once in a pinochle. {beside_a_run[rules.run_extras]}",
        "Two players lay meld down during play, a piece at a time."
        * (2 in rules.player_counts and not rules.bidding),
    ]


def _play(rules: Rules) -> list[str]:
    if rules.bidding:
        duty = (
            "The bidder names trump, all lay down their meld, and the bidder leads. Follow suit, "
            "and beat the card led if you can. Without the suit, trump, and overtrump if you can. "
            "With neither, play anything."
        )
    else:
        duty = (
            "The dealer’s left leads. Follow suit, or else trump, or else play anything. Beat a "
            "trump if you can."
        )
    return [
        duty,
        "The highest trump wins, or else the highest of the suit led. Of two equal cards, the "
        "first wins. The winner leads next.",
    ]


def _scoring(rules: Rules) -> list[str]:
    counters = "; ".join(f"{rank_names(ranks)} {n}" for n, ranks in counter_groups(rules).items())
    saved = {"trick": "takes no trick", "points": "takes no card points"}.get(rules.save_meld)
    return [
        f"{counters.capitalize()}; the last trick {rules.last_trick}: {rules.card_points} in all. "
        "Each side scores its meld plus its card points.",
        "A bidder’s side that falls short is set, and scores minus the bid instead."
        * rules.bidding,
        f"A side that {saved} loses its meld." * bool(saved),
        f"Meld under {rules.min_meld} counts as 0." * bool(rules.min_meld),
        f"A side with under {rules.min_cards} in cards scores nothing." * bool(rules.min_cards),
        "The bidder may throw the hand in and be set. The others keep their meld." * rules.throw_in,
    ]


def _winning(rules: Rules) -> list[str]:
    if not rules.target:
        end = f"The highest total after {rules.hands} hands wins. On a tie, play another."
    elif rules.ends_at_once:
        end = (
            f"The first side to {rules.target:,} wins at once, even in mid-hand. If several get "
            "there together, the first to call game wins."
        )
    elif rules.bidder_must_go_out:
        end = f"Game is at {rules.target:,}, and only a side that has just made its bid can go out."
    else:
        first = "a bidder who made the bid goes out; otherwise " * (rules.both_out == "bidder")
        end = f"Game is at {rules.target:,}. If several get there, {first}the highest total wins."
    return [
        end,
        "A side that takes every trick wins the game at once: a railroad." * rules.railroad,
    ]
