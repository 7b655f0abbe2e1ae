"""The hand that How to play works through, told step by step."""

from collections.abc import Iterator

from scorekeeper.pinochle.card_points import group_counters
from scorekeeper.pinochle.cards import Rank, Suit
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.example import ExampleHand, ScoredPlay
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.meld import sum_meld_points
from scorekeeper.pinochle.result import Outcome
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.results import explain_lost_points
from scorekeeper.screens.text import (
    conjugate,
    conjugate_for,
    format_rank_names,
    format_signed,
    join_sentences,
)


def build_example_steps(example: ExampleHand) -> TemplateData:
    """Return each step's words and figures. One that the game's end cuts off is None."""
    game, play, words = example.game, example.play, get_words(example.game.rules)
    own = play.result.lines[0]
    return TemplateData(
        deal=_narrate_deal(game),
        cards=sorted(
            example.hands[0].elements(),
            key=lambda card: (list(Suit).index(card.suit), list(Rank).index(card.rank)),
        ),
        trump=words.narrate_trump(example),
        meld=None if own.meld is None else _build_meld_step(example),
        tricks=None if own.cards is None else _build_tricks_step(game, play),
        score=_build_score(game, play),
        set_score=example.set_play and _build_score(game, example.set_play),
    )


def _list_side_names(game: Game) -> list[str]:
    return game.get_lineup(0).side_names


def _name_with_verb(game: Game, side: int, verb: str) -> str:
    return f"{_list_side_names(game)[side]} {conjugate(game.seating, verb)}"


def _name_bidders(game: Game, hand: Hand, verb: str) -> str:
    """Return the team of the player who is followed, with a verb that agrees."""
    team = get_kind(game).find_bidding_team(hand)
    if team is None:
        return _name_with_verb(game, 0, verb)
    return f"{game.get_lineup(0).format_team_name(team)} {conjugate_for(len(team.seats), verb)}"


def _narrate_deal(game: Game) -> str:
    playing = get_kind(game).list_playing_seats(game.first_dealer)
    others = [name for side, name in enumerate(_list_side_names(game)) if side and side in playing]
    widow = " They include the widow, which she gets as bidder." if game.rules.widow else ""
    return (
        f"{_name_with_verb(game, 0, 'play')} against {join_words(others)}. "
        f"Here are {game.players[0]}’s cards.{widow}"
    )


def _build_meld_step(example: ExampleHand) -> TemplateData:
    game, hand = example.game, example.play.hand
    points = [sum_meld_points(melds) for melds in example.melds]
    shares = [
        f"{game.players[seat]} melds {points[seat]}" for seat in game.seating.list_side_seats(0)[1:]
    ]
    together = f"{join_words(shares)}, so together they have {hand.meld[0]}." if shares else None
    others = (
        f"{_name_with_verb(game, n, 'meld')} {hand.meld[n]}."
        for n in game.sides[1:]
        if hand.meld[n] is not None
    )
    return TemplateData(
        intro=get_words(game.rules).narrate_meld(example) if example.melds[0] else "",
        melds=example.melds[0],
        label=f"{game.players[0]}’s meld",
        total=points[0],
        others=join_sentences(together, *others),
        need=_narrate_need(example),
    )


def _narrate_need(example: ExampleHand) -> str:
    game, needed = example.game, example.needed
    if needed is None:
        return ""
    hand = example.play.hand
    need = f"To make the bid of {hand.bid}, {_name_bidders(game, hand, 'need')}"
    is_hopeless = needed > game.rules.card_points
    return join_sentences(
        f"{need} {needed} card points.",
        f"There are only {game.rules.card_points}, so she bid too much." if is_hopeless else None,
    )


def _build_tricks_step(game: Game, play: ScoredPlay) -> TemplateData:
    rows = [
        (f"{format_rank_names(ranks).capitalize()}: {count} × {worth}", count * worth)
        for worth, ranks in group_counters(game.rules).items()
        if (count := play.counters[worth])
    ]
    others = (
        f"{_name_with_verb(game, n, 'take')} {play.hand.cards[n]}."
        for n in game.sides[1:]
        if play.hand.cards[n] is not None
    )
    return TemplateData(
        intro=f"When every trick is played, {_name_bidders(game, play.hand, 'have')} taken:",
        rows=[*rows, ("The last trick", game.rules.last_trick)],
        total=play.taken,
        others=join_sentences(*others),
    )


def _build_score(game: Game, play: ScoredPlay) -> TemplateData:
    """Return the hand as a score sheet shows it. A cell is its text, and whether it is lost."""
    lines = play.result.lines
    parts = {
        "Nine": [(line.nine or None, False) for line in lines],
        "Meld": [(line.meld, line.meld_lost) for line in lines],
        "Cards": [(line.cards, line.cards_lost) for line in lines],
        "Lost bid": [(line.from_set or None, False) for line in lines],
    }
    return TemplateData(
        taken=f"{_name_bidders(game, play.hand, 'take')} only {play.taken} card points",
        story=join_sentences(*_narrate_score(game, play)),
        sides=_list_side_names(game),
        columns={
            label: [(format_signed(points), bool(points) and is_lost) for points, is_lost in cells]
            for label, cells in parts.items()
            if any(points is not None for points, _ in cells)
        },
        scores=list(map(format_signed, play.result.scores)),
    )


def _narrate_score(game: Game, play: ScoredPlay) -> Iterator[str]:
    rules, result = game.rules, play.result
    if result.outcome is not Outcome.PLAYED:
        yield get_words(rules).narrate_outcome(game, play, _name_bidders(game, play.hand, "make"))
    elif result.lines[0].cards is not None:
        yield "The parts are added up on the score sheet."
    for name, line in zip(_list_side_names(game), result.lines, strict=True):
        if line.loss and not line.is_set:
            why = explain_lost_points(rules, line.loss)
            yield f"For {name}, the crossed-out points do not count ({why})."
    if play.ending and play.ending.winner is not None:
        yield f"That ends the game: {_name_with_verb(game, play.ending.winner, 'win')}."
