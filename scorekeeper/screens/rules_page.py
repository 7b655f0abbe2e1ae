"""How to play: a lesson built from a table's own rules, of which the bare rules are printed."""

from collections.abc import Iterator
from typing import assert_never

from scorekeeper.pinochle.card_points import count_in_deck, group_counters
from scorekeeper.pinochle.cards import Card, Cards, Rank, Suit
from scorekeeper.pinochle.example import NAMES, TRUMP, build_example_hand
from scorekeeper.pinochle.meld import MELD_NAMES, ExtraMeld, count_meld, list_meld_cards
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.rules import MeldKind, Rules, RunExtras
from scorekeeper.pinochle.seating import Seating
from scorekeeper.pinochle.tricks import find_trick_winner
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.example_hand import build_example_steps
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.rule_choices import RulesPicker
from scorekeeper.screens.rule_wording import MULTIPLES, list_rule_changes
from scorekeeper.screens.text import (
    format_rank_names,
    format_signed,
    join_sentences,
    pluralize,
)

_MELD_DESCRIPTIONS = {
    MeldKind.RUN: "The top five cards of trump",
    MeldKind.ROYAL_MARRIAGE: "King and queen of trump",
    MeldKind.MARRIAGE: "King and queen of any other suit",
    MeldKind.DIX: "Also called the dix (“deece”)",
    MeldKind.PINOCHLE: "Always these two cards",
    MeldKind.ACES: "An ace of each suit",
    MeldKind.KINGS: "A king of each suit",
    MeldKind.QUEENS: "A queen of each suit",
    MeldKind.JACKS: "A jack of each suit",
}
# The sample tricks, of which a table plays as many cards as it has players.
_FOLLOWED = (Rank.KING, Rank.TEN, Rank.JACK, Rank.QUEEN) * 2
_TRUMPED = (Rank.ACE, Rank.QUEEN, Rank.KING, Rank.JACK, Rank.TEN, Rank.QUEEN, Rank.KING)


def build_rules_page(
    rules: Rules,
    players: int | None,
    *,
    game_id: str | None = None,
    picker: RulesPicker | None = None,
) -> TemplateData:
    """Return the page for a table of this many players, or else for the rules' smallest."""
    seating = rules.get_seating(players) if players in rules.player_counts else rules.seatings[0]
    counts = rules.player_counts
    outline = TemplateData(
        game_id=game_id,
        picker=picker,
        title=rules.title,
        summary=_summarize_rules(rules, seating),
        based_on=rules.name,
        is_named=bool(rules.saved_name),
        changes=[change for change in list_rule_changes(rules) if change.rule != "notes"],
        notes=rules.notes,
        players=seating.players,
        sides=seating.side_count,
        player_counts=counts if picker and len(counts) > 1 and rules.has_meld else (),
        winning=list(_explain_winning(rules, seating)),
        has_lesson=rules.has_meld,
    )
    return (
        TemplateData(**vars(outline), **vars(_build_lesson(rules, seating)))
        if rules.has_meld
        else outline
    )


def _summarize_rules(rules: Rules, seating: Seating) -> str:
    words = get_words(rules)
    reseated = join_sentences(words.describe_seating(seating), words.describe_game())
    return reseated if rules.sides else RULE_SETS[rules.key].summary


def _build_lesson(rules: Rules, seating: Seating) -> TemplateData:
    words = get_words(rules)
    deal = f"Deal {seating.cards_each} cards each. After every hand, the deal moves left."
    return TemplateData(
        trump=TRUMP,
        aim=_describe_aim(rules, seating),
        steps=words.list_hand_steps(seating),
        deck=_describe_deck(rules),
        ranks=[Card(rank, Suit.SPADES) for rank in rules.ranks],
        deal=[words.explain_seating(seating), deal, *words.explain_deal_rules(seating)],
        tricks=list(_build_sample_tricks(words.count_players_in_trick(seating))),
        trick_rules=list(words.explain_trick_rules(seating)),
        counters=list(_build_counters(rules)),
        last_trick=rules.last_trick,
        card_points=rules.card_points,
        meld_timing=words.introduce_meld_timing(seating),
        melds=list(_build_melds(rules)),
        roundhouse=_build_roundhouse(rules),
        meld_rules=[*words.explain_meld_rules(seating), *_explain_meld(rules, seating)],
        trump_heading=words.trump_heading,
        trump_intro=words.introduce_trump(seating),
        trump_rules=list(words.explain_trump_rules(seating)),
        scoring=list(words.explain_scoring(seating)),
        example=build_example_steps(build_example_hand(rules, seating)),
    )


def _describe_aim(rules: Rules, seating: Seating) -> str:
    who = "You and your partner want" if seating.has_partners else "You want"
    if len(seating.list_side_seats(0)) > 2:
        who = "You and your partners want"
    if not rules.goal:
        return f"{who} to be ahead when the table stops playing."
    if rules.hands:
        return f"{who} the most points after {pluralize(rules.hands, 'hand')}."
    return f"{who} to be first to {rules.goal:,} points."


def _describe_deck(rules: Rules) -> str:
    size = count_in_deck(rules, rules.ranks)
    return f"The deck has {size} cards: {rules.copies} of each of these in every suit."


def _build_sample_tricks(players: int) -> Iterator[TemplateData]:
    followed = [Card(rank, Suit.CLUBS) for rank in _FOLLOWED[:players]]
    yield _build_trick(followed, "Nobody played trump, and the ten is the highest club.")
    trumped = [Card(rank, Suit.SPADES) for rank in _TRUMPED[: players - 1]]
    reason = "{winner} had no spades and played trump. Any trump beats even an ace."
    yield _build_trick([*trumped, Card(Rank.JACK, TRUMP)], reason)


def _build_trick(cards: list[Card], reason: str) -> TemplateData:
    winner = NAMES[find_trick_winner(cards, TRUMP)]
    plays = list(zip(NAMES, cards, strict=False))
    return TemplateData(plays=plays, winner=winner, reason=reason.format(winner=winner))


def _build_counters(rules: Rules) -> Iterator[TemplateData]:
    blanks = [rank for rank in rules.ranks if rank not in rules.counters]
    for points, ranks in {**group_counters(rules), 0: blanks}.items():
        cards = [Card(rank, Suit.CLUBS) for rank in ranks]
        yield TemplateData(name=format_rank_names(ranks).capitalize(), cards=cards, points=points)


def _build_melds(rules: Rules) -> Iterator[TemplateData]:
    for kind, values in rules.meld.items():
        if any(values):
            yield TemplateData(
                name=MELD_NAMES[kind].capitalize(),
                about=_MELD_DESCRIPTIONS[kind],
                cards=list_meld_cards(kind, Suit.CLUBS if kind is MeldKind.MARRIAGE else TRUMP),
                values=values,
                multiples=list(zip(MULTIPLES, values[1:], strict=False)),
            )


def _build_roundhouse(rules: Rules) -> TemplateData | None:
    cards = [card for suit in Suit for card in list_meld_cards(MeldKind.MARRIAGE, suit)]
    melds = count_meld(rules, Cards(cards), TRUMP)
    found = (meld for meld in melds if meld.kind is ExtraMeld.WORLD)
    return next((TemplateData(cards=cards, points=meld.points) for meld in found), None)


def _explain_meld(rules: Rules, seating: Seating) -> Iterator[str]:
    if seating.has_partners:
        yield "Partners count their meld separately, then add it up. They cannot combine cards."
    yield join_sentences(
        "One card can count up to three times: in a run or marriage, in an around, and in a "
        "pinochle.",
        _explain_run_extras(rules),
    )


def _explain_run_extras(rules: Rules) -> str:
    match rules.run_extras:
        case RunExtras.NONE:
            return "A run’s king and queen do not also count as a marriage."
        case RunExtras.SPARE:
            spare = rules.meld[MeldKind.ROYAL_MARRIAGE][0]
            return f"With a single run, each extra king or queen of trump adds {spare}."
        case RunExtras.MARRIAGE:
            return "Here a run’s king and queen also count as a royal marriage."
    assert_never(rules.run_extras)


def _explain_winning(rules: Rules, seating: Seating) -> Iterator[str]:
    if rules.hands:
        tie = "A tie stays a tie." if rules.ties_stand else "If it is a tie, play another hand."
        yield f"The highest total after {pluralize(rules.hands, 'hand')} wins. {tie}"
    elif rules.target:
        yield get_words(rules).explain_target_rules(seating)
    else:
        yield "Play as long as you like, then choose Menu, Stop the game. The highest total wins."
    if rules.lose_at:
        yield f"If a total falls to {format_signed(rules.lose_at)}, the highest total wins at once."
    if rules.win_by:
        yield f"A lead of {rules.win_by:,} over everyone else wins at once."
    if rules.railroad:
        yield "Taking every trick in a hand is a *railroad*. It wins the game at once."
