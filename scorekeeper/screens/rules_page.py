"""The page that says how to play, built from a rule set's own values, and a blank sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import assert_never

from scorekeeper.pinochle.card_points import count_in_deck, group_counters
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.meld import MELD_NAMES, ExtraMeld, count_named_melds, list_meld_cards
from scorekeeper.pinochle.rules import MeldKind, Rules, RunExtras, SaveMeld
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.printed_sheet import build_sheet_columns
from scorekeeper.screens.rule_choices import RulesPicker
from scorekeeper.screens.rule_wording import describe_rules
from scorekeeper.screens.text import format_rank_names

_TRICK_WINNER = (
    "The highest trump wins, or else the highest of the suit led. Of two equal cards, the first "
    "wins. The winner leads next."
)

SHORT_GAME = 4  # three games of this many hands fit on a page
ROWS_ON_A_PAGE = 22


def build_rules_page(
    rules: Rules, *, game_id: str | None = None, picker: RulesPicker | None = None
) -> TemplateData:
    words, meld_table = get_words(rules), _build_meld_table(rules)
    sections = [
        _build_section("The deal", *_explain_deal(rules)),
        _build_section(words.trump_heading, *words.explain_trump_rules()),
        _build_section("Meld", *_explain_meld(rules), *words.explain_meld_rules(), meld=meld_table),
        _build_section("Playing the tricks", *words.explain_trick_rules(), _TRICK_WINNER),
        _build_section("Scoring", *_explain_scoring(rules)),
        _build_section("Winning", *_explain_winning(rules)),
    ]
    summary = "" if rules.house else rules.summary
    return TemplateData(
        game_id=game_id, picker=picker, title=rules.title, summary=summary, sections=sections
    )


def _build_meld_table(rules: Rules) -> Iterator[TemplateData]:
    """Yield a row for each meld that scores, with hearts as trump."""
    for kind, values in rules.meld.items():
        if any(values):
            cards = list_meld_cards(kind, Suit.CLUBS if kind is MeldKind.MARRIAGE else Suit.HEARTS)
            yield TemplateData(name=MELD_NAMES[kind].capitalize(), cards=cards, values=values)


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
        columns=build_sheet_columns(rules, ["Names:"] * sides),
    )


def _build_section(title: str, *lines: str, meld: Iterable[TemplateData] = ()) -> TemplateData:
    return TemplateData(title=title, lines=list(lines), meld_table=list(meld))


def _explain_deal(rules: Rules) -> Iterator[str]:
    deals = [f"{table.cards_each} each for {table.players} players" for table in rules.seatings]
    size, ranks = count_in_deck(rules, rules.ranks), " ".join(rules.ranks)
    yield f"{size} cards, ranking {ranks}. Deal {join_words(deals, 'or')}. The deal moves left."
    for table in (table for table in rules.seatings if table.has_partners):
        size = len(table.list_side_seats(0))
        yield f"{table.players} play as {table.side_count} sides of {size}, seated alternately."
    if alone := [table.players for table in rules.seatings if not table.has_partners]:
        yield f"With {join_words(alone, 'or')} players, each plays alone."
    if rules.widow:
        yield (
            f"The last {rules.widow} cards are the widow, which the bidder takes. After melding, "
            f"the bidder discards {rules.widow} unmelded cards face down. They count with the "
            "bidder’s tricks."
        )
    yield from get_words(rules).explain_deal_rules()


def _explain_meld(rules: Rules) -> Iterator[str]:
    for world in count_named_melds(rules, Counter([ExtraMeld.WORLD]), Suit.HEARTS):
        yield (
            f"A marriage in every suit is called {world.name}. "
            f"With its kings and queens around it adds up to {world.points}."
        )
    sizes = [table.players for table in rules.seatings if table.has_partners]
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
    side, groups = get_words(rules).side_noun, group_counters(rules)
    counters = "; ".join(f"{format_rank_names(ranks)} {n}" for n, ranks in groups.items())
    yield (
        f"{counters.capitalize()}; the last trick {rules.last_trick}: {rules.card_points} in all. "
        f"Each {side} scores meld plus card points."
    )
    yield from get_words(rules).explain_set_rules()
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
        yield get_words(rules).explain_target_rules()
    if rules.railroad:
        yield "Taking every trick wins the game at once: a railroad."
