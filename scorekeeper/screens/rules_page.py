"""The page that says how to play, built from a rule set's own values, and a blank sheet."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import assert_never

from scorekeeper.pinochle.card_points import count_in_deck, group_counters
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.meld import MELD_NAMES, ExtraMeld, count_named_melds, list_meld_cards
from scorekeeper.pinochle.rules import MeldKind, Rules, RunExtras, SaveMeld
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.printed_sheet import SheetColumns
from scorekeeper.screens.rule_choices import RulesPicker
from scorekeeper.screens.rule_wording import describe_rules
from scorekeeper.screens.text import format_rank_names

SHORT_GAME = 4  # three games of this many hands fit on a page
ROWS_ON_A_PAGE = 22


def build_rules_page(
    rules: Rules, *, game_id: str | None = None, picker: RulesPicker | None = None
) -> TemplateData:
    world = [
        f"A marriage in every suit is called {each.name}. "
        f"With its kings and queens around it adds up to {each.points}."
        for each in count_named_melds(rules, Counter([ExtraMeld.WORLD]), Suit.HEARTS)
    ]
    sections = [
        TemplateData(title=title, lines=world + lines, meld_table=_build_meld_table(rules))
        if title == MELD
        else TemplateData(title=title, lines=lines, meld_table=[])
        for title, lines in _explain_rules(rules).items()
    ]
    return TemplateData(
        game_id=game_id,
        picker=picker,
        title=rules.title,
        summary="" if rules.house else rules.summary,
        sections=sections,
    )


def _build_meld_table(rules: Rules) -> list[TemplateData]:
    """With hearts as trump."""
    return [
        TemplateData(
            name=MELD_NAMES[kind].capitalize(),
            cards=list_meld_cards(kind, Suit.CLUBS if kind is MeldKind.MARRIAGE else Suit.HEARTS),
            values=values,
        )
        for kind, values in rules.meld.items()
        if any(values)
    ]


def build_blank_sheet_page(
    rules: Rules,
    wanted_sides: int | None,
    *,
    game_id: str | None = None,
    picker: RulesPicker | None = None,
) -> TemplateData:
    possible = sorted({seating.side_count for seating in rules.seatings})
    sides = wanted_sides if wanted_sides in possible else possible[0]
    short = rules.hands is not None and rules.hands <= SHORT_GAME
    games = "three games" if short else "a game"
    return TemplateData(
        game_id=game_id,
        picker=picker,
        about=f"One page of ruled paper for {games} with {sides} sides.",
        rules=describe_rules(rules),
        other_sides=[other for other in possible if picker and other != sides],
        games=3 if short else 1,
        rows=rules.goal + 1 if short else ROWS_ON_A_PAGE,
        columns=SheetColumns.from_rules(rules, ["Names:"] * sides),
    )


MELD = "Meld"
_TRICK_WINNER = (
    "The highest trump wins, or else the highest of the suit led. Of two equal cards, the first "
    "wins. The winner leads next."
)


def _explain_rules(rules: Rules) -> dict[str, list[str]]:
    words = get_words(rules)
    found = {
        "The deal": _explain_deal(rules),
        words.trump_heading: words.explain_trump(),
        MELD: chain(_explain_meld(rules), words.explain_meld()),
        "Playing the tricks": chain(words.explain_play(), [_TRICK_WINNER]),
        "Scoring": _explain_scoring(rules),
        "Winning": _explain_winning(rules),
    }
    return {title: list(lines) for title, lines in found.items()}


def _explain_deal(rules: Rules) -> Iterator[str]:
    deals = join_words(
        (f"{s.cards_each} each for {s.players} players" for s in rules.seatings), "or"
    )
    size, ranks = count_in_deck(rules, rules.ranks), " ".join(rules.ranks)
    yield f"{size} cards, ranking {ranks}. Deal {deals}. The deal moves left."
    for table in (each for each in rules.seatings if each.has_partners):
        size = len(table.list_seats(0))
        yield f"{table.players} play as {table.side_count} sides of {size}, seated alternately."
    if alone := [each.players for each in rules.seatings if not each.has_partners]:
        yield f"With {join_words(alone, 'or')} players, each plays alone."
    if rules.widow:
        yield (
            f"The last {rules.widow} cards are the widow, which the bidder takes. After melding, "
            f"the bidder discards {rules.widow} unmelded cards face down. They count with the "
            "bidder’s tricks."
        )
    yield from get_words(rules).explain_deal()


def _explain_meld(rules: Rules) -> Iterator[str]:
    sizes = [each.players for each in rules.seatings if each.has_partners]
    partners = "Partners count apart, then add. " if sizes else ""
    if sizes and len(sizes) < len(rules.seatings):
        partners = f"With {join_words(sizes, 'or')} players, {partners.lower()}"
    yield (
        f"{partners}A card can serve once in a run or marriage, once in an around and once in a "
        f"pinochle. {_explain_run_extras(rules)}"
    )


def _explain_run_extras(rules: Rules) -> str:
    match rules.run_extras:
        case RunExtras.NONE:
            return "A run uses up its own king and queen."
        case RunExtras.SPARE:
            spare = rules.meld[MeldKind.ROYAL_MARRIAGE][0]
            return f"Each spare trump king or queen beside a run adds {spare}."
        case RunExtras.MARRIAGE:
            return "A run’s king and queen also count as a royal marriage."
    assert_never(rules.run_extras)


def _explain_scoring(rules: Rules) -> Iterator[str]:
    side = get_words(rules).side_noun
    counters = "; ".join(
        f"{format_rank_names(ranks)} {n}" for n, ranks in group_counters(rules).items()
    )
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


def _explain_winning(rules: Rules) -> Iterator[str]:
    if not rules.target:
        tie = "A tie stands." if rules.ties_stand else "On a tie, play another."
        yield f"The highest total after {rules.hands} hands wins. {tie}"
    else:
        yield get_words(rules).explain_target()
    if rules.railroad:
        yield "Taking every trick wins the game at once: a railroad."
