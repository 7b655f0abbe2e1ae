"""The rules in sentences, built from a rule set's own values."""

from collections.abc import Iterator
from typing import assert_never

from scorekeeper.pinochle import advice, auction
from scorekeeper.pinochle.card_points import counter_groups, in_deck
from scorekeeper.pinochle.refusal import listed
from scorekeeper.pinochle.rules.rules import BothOut, MeldKind, Rules, RunExtras, SaveMeld
from scorekeeper.screens.words import rank_names

MELD = "Meld"


def sections(rules: Rules) -> dict[str, list[str]]:
    found = {
        "The deal": _deal(rules),
        **({"Bidding": _bidding(rules)} if rules.bidding else {"Trump": _turned(rules)}),
        MELD: _meld(rules),
        "Playing the tricks": _play(rules),
        "Scoring": _scoring(rules),
        "Winning": _winning(rules),
    }
    return {title: list(lines) for title, lines in found.items()}


def _deal(rules: Rules) -> Iterator[str]:
    deals = listed((f"{s.cards_each} each for {s.players} players" for s in rules.seatings), "or")
    size, ranks = in_deck(rules, rules.ranks), " ".join(rules.ranks)
    yield f"{size} cards, ranking {ranks}. Deal {deals}. The deal moves left."
    for table in (each for each in rules.seatings if each.has_partners):
        size = len(table.seats_of(0))
        yield f"{table.players} play as {table.side_count} sides of {size}, seated alternately."
    if alone := [each.players for each in rules.seatings if not each.has_partners]:
        yield f"With {listed(alone, 'or')} players, each plays alone."
    if rules.widow:
        yield (
            f"The last {rules.widow} cards are the widow, which the bidder takes. After melding, "
            f"the bidder discards {rules.widow} unmelded cards face down. They count with the "
            "bidder’s tricks."
        )
    if _has_stock(rules):
        yield "With 2 players, the cards left over lie face down as the stock."


def _has_stock(rules: Rules) -> bool:
    return any(map(rules.melds_in_play, rules.seatings))


def _side(rules: Rules) -> str:
    return "side" if any(each.has_partners for each in rules.seatings) else "player"


def _turned(rules: Rules) -> Iterator[str]:
    yield "Deal four at a time, and turn the last card for trump. There is no bidding."
    if _has_stock(rules):
        yield "With 2 players, turn the top card of the stock instead."
    if rules.nine:
        yield (
            f"A turned nine scores {rules.nine} for the dealer. Otherwise a player with a trump "
            f"nine may exchange it for the turned card and score {rules.nine}; the dealer’s left "
            "has first right. That nine is not melded again."
        )


def _bidding(rules: Rules) -> Iterator[str]:
    steps = ", then ".join(
        f"by {step} above {above}" if above else f"by {step}" for above, step in rules.bid_steps
    )
    stuck = (
        f"the dealer has {rules.stuck_bid}" if rules.stuck_bid else "the same player deals again"
    )
    yield f"Start left of the dealer. Bids go from {rules.min_bid}, {steps}. If all pass, {stuck}."
    if rules.one_round:
        yield (
            "Each player speaks once. A bid ending in 5 asks to name trump. One ending in 0 tells "
            f"partner that you hold the bid less {auction.BID_BASE} in meld."
        )
        yield (
            f"To play, bid {advice.RUN_BID} with a run or {auction.BID_BASE} without, plus your "
            "other meld and any that partner has shown."
        )
    if rules.three_aces_bid:
        yield f"A bid of {auction.THREE_ACES} means three aces and little else."
    if rules.moon:
        yield f"Shooting the moon is a bid for every trick. It wins or loses {rules.moon}."


def _meld(rules: Rules) -> Iterator[str]:
    sizes = [each.players for each in rules.seatings if each.has_partners]
    partners = "Partners count apart, then add. " if sizes else ""
    if sizes and len(sizes) < len(rules.seatings):
        partners = f"With {listed(sizes, 'or')} players, {partners.lower()}"
    yield (
        f"{partners}A card can serve once in a run or marriage, once in an around and once in a "
        f"pinochle. {_beside_a_run(rules)}"
    )
    if _has_stock(rules):
        yield "Two players lay meld down during play, a piece after each trick won."


def _beside_a_run(rules: Rules) -> str:
    match rules.run_extras:
        case RunExtras.NONE:
            return "A run uses up its own king and queen."
        case RunExtras.SPARE:
            spare = rules.meld[MeldKind.ROYAL_MARRIAGE][0]
            return f"Each spare trump king or queen beside a run adds {spare}."
        case RunExtras.MARRIAGE:
            return "A run’s king and queen also count as a royal marriage."
    assert_never(rules.run_extras)


def _play(rules: Rules) -> Iterator[str]:
    if rules.bidding:
        yield (
            "The bidder names trump, all lay down their meld, and the bidder leads. Follow suit, "
            "and beat the card led if you can. Without the suit, trump, and overtrump if you can. "
            "With neither, play anything."
        )
    else:
        yield (
            "The dealer’s left leads. Follow suit, or else trump, or else play anything. Beat a "
            "trump if you can."
        )
    if _has_stock(rules):
        yield (
            "With 2 players, each draws from the stock after a trick, the winner first. Until the "
            "stock is gone, any card may be played."
        )
    yield (
        "The highest trump wins, or else the highest of the suit led. Of two equal cards, the "
        "first wins. The winner leads next."
    )


def _scoring(rules: Rules) -> Iterator[str]:
    side = _side(rules)
    bidder = "bidder’s side that" if side == "side" else "bidder who"
    counters = "; ".join(f"{rank_names(ranks)} {n}" for n, ranks in counter_groups(rules).items())
    yield (
        f"{counters.capitalize()}; the last trick {rules.last_trick}: {rules.card_points} in all. "
        f"Each {side} scores meld plus card points."
    )
    if rules.set_to_opponents:
        yield f"A {bidder} falls short is set and scores 0, and the others add the bid."
    elif rules.bidding:
        yield f"A {bidder} falls short is set, and scores minus the bid instead."
    if rules.save_meld is not SaveMeld.ALWAYS:
        lacking = "trick" if rules.save_meld is SaveMeld.TRICK else "card points"
        yield f"A {side} with no {lacking} scores no meld."
    if rules.min_meld:
        yield f"Meld under {rules.min_meld} counts as 0."
    if rules.min_cards:
        yield f"A {side} with under {rules.min_cards} in cards scores nothing."
    if rules.throw_in:
        yield "The bidder may throw the hand in and be set. The others keep their meld."


def _winning(rules: Rules) -> Iterator[str]:
    side = _side(rules)
    if not rules.target:
        tie = "A tie stands." if rules.ties_stand else "On a tie, play another."
        yield f"The highest total after {rules.hands} hands wins. {tie}"
    elif rules.ends_at_once:
        yield (
            f"The first {side} to {rules.target:,} wins at once, even in mid-hand. If several get "
            "there together, the first to call game wins. If a hand begins with the leaders tied "
            "there, the highest total after its cards wins."
        )
    elif rules.bidder_must_go_out:
        yield f"Game is at {rules.target:,}, and a {side} can go out only by making a bid."
    else:
        bidder = "a bidder who made the bid goes out; otherwise "
        first = bidder if rules.both_out is BothOut.BIDDER else ""
        yield f"Game is at {rules.target:,}. If several get there, {first}the highest total wins."
    if rules.railroad:
        yield "Taking every trick wins the game at once: a railroad."
