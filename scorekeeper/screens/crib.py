"""The rules in sentences, built from a rule set's own values."""

from collections.abc import Iterator
from itertools import chain
from typing import assert_never

from scorekeeper.pinochle.card_points import counter_groups, in_deck
from scorekeeper.pinochle.refusal import listed
from scorekeeper.pinochle.rules.rules import MeldKind, Rules, RunExtras, SaveMeld
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.words import rank_names

MELD = "Meld"
_TRICK_WINNER = (
    "The highest trump wins, or else the highest of the suit led. Of two equal cards, the first "
    "wins. The winner leads next."
)


def sections(rules: Rules) -> dict[str, list[str]]:
    words = get_words(rules)
    found = {
        "The deal": _deal(rules),
        words.trump_heading: words.explain_trump(),
        MELD: chain(_meld(rules), words.explain_meld()),
        "Playing the tricks": chain(words.explain_play(), [_TRICK_WINNER]),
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
    yield from get_words(rules).explain_deal()


def _meld(rules: Rules) -> Iterator[str]:
    sizes = [each.players for each in rules.seatings if each.has_partners]
    partners = "Partners count apart, then add. " if sizes else ""
    if sizes and len(sizes) < len(rules.seatings):
        partners = f"With {listed(sizes, 'or')} players, {partners.lower()}"
    yield (
        f"{partners}A card can serve once in a run or marriage, once in an around and once in a "
        f"pinochle. {_beside_a_run(rules)}"
    )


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


def _scoring(rules: Rules) -> Iterator[str]:
    side = get_words(rules).side_noun
    counters = "; ".join(f"{rank_names(ranks)} {n}" for n, ranks in counter_groups(rules).items())
    yield (
        f"{counters.capitalize()}; the last trick {rules.last_trick}: {rules.card_points} in all. "
        f"Each {side} scores meld plus card points."
    )
    yield from get_words(rules).explain_set()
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
    if not rules.target:
        tie = "A tie stands." if rules.ties_stand else "On a tie, play another."
        yield f"The highest total after {rules.hands} hands wins. {tie}"
    else:
        yield get_words(rules).explain_target()
    if rules.railroad:
        yield "Taking every trick wins the game at once: a railroad."
