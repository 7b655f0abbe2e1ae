"""The questions of meld, card points and scores."""

from scorekeeper.pinochle.card_points import filled
from scorekeeper.pinochle.entry import facts, likely
from scorekeeper.pinochle.entry.facts.base import Word
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.refusal import listed
from scorekeeper.pinochle.scoring import needs
from scorekeeper.screens.controls import Button, Choice, Layout, Mode, Sign, Tone
from scorekeeper.screens.game import forecast
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.questions.question import Question, number, sides_as_choices
from scorekeeper.screens.words import sentences, verb

OfEachSide = facts.Meld | facts.CardPoints | facts.Claim


def _against(needed: int | None, points: list[int]) -> list[Choice]:
    if needed is None:
        return [number(n) for n in points]
    least = min((n for n in points if n >= needed), default=None)
    tones = (
        Tone.MAKES if n == least else Tone.ENOUGH if n > needed else Tone.SHORT for n in points
    )
    return list(map(number, points, tones))


def _switch_side(view: HandView, fact: OfEachSide) -> Button:
    """To the next side that has yet to answer, or simply the next when all have."""
    others = [type(fact)(side) for side in view.game.seating.sides_from(fact.side)[1:]]
    waiting = [other for other in others if other.said(view.game, view.row) is None]
    return Button("Switch side", view.link((waiting or others)[0]))


def ask_meld(view: HandView, fact: facts.Meld) -> Question:
    seating = view.game.seating
    seats = sorted(seating.seats_of(fact.side), key=lambda s: view.hand.player_meld[s] is not None)
    first_share = facts.Share(seats[0])
    by_player = [Button("By player…", view.link(first_share))] if seating.has_partners else []
    together = "Both partners" if len(seats) == 2 else "All the partners"
    return Question(
        f"{view.lineup.side_name(fact.side)} melded…",
        Layout.NUMBERS,
        _against(None, likely.melds(view.game.rules)),
        forecast.to_make(view.game, view.row) or (f"{together} together." if by_player else ""),
        sign=Sign.PLUS,
        switch=_switch_side(view, fact),
        detours=[
            Button("Another…", view.link(fact, Layout.KEYPAD), Tone.ANOTHER),
            *by_player,
            Button("Calculator", view.calculator(Mode.CARDS)),
        ],
    )


def ask_share(view: HandView, fact: facts.Share) -> Question:
    seating, shares = view.game.seating, view.hand.player_meld
    side, partner = seating.side_of(fact.seat), facts.Share(seating.partner_of(fact.seat))
    known = [
        f"{view.lineup.name(seat)}’s {shares[seat]}"
        for seat in seating.seats_of(side)
        if seat != fact.seat and shares[seat] is not None
    ]
    return Question(
        f"{view.lineup.name(fact.seat)} melded…",
        Layout.NUMBERS,
        _against(None, likely.melds(view.game.rules)),
        f"To add to {listed(known)}." if known else "This player only.",
        sign=Sign.PLUS,
        switch=Button("Switch partner", view.link(partner)) if seating.has_partners else None,
        detours=[
            Button("Another…", view.link(fact, Layout.KEYPAD), Tone.ANOTHER),
            Button("One total…", view.link(facts.Meld(side))),
            Button("Calculator", view.calculator(Mode.CARDS)),
        ],
    )


def ask_card_points(view: HandView, fact: facts.CardPoints) -> Question:
    game, row = view.game, view.row
    needed = (
        get_kind(game).count_points_to_make(row.hand)
        if needs.is_bidding_side(game, row, fact.side)
        else None
    )
    points = likely.card_points(game, row, fact)
    if view.hand.cards.any_in and not filled(game.rules, view.hand).all_in:
        hint = f"{points[-1]} are left."
    elif needed and not needs.out_of_reach(game, row):
        hint = f"{'They need' if game.seating.has_partners else 'Needs'} {needed} to make it."
    else:
        hint = forecast.to_make(game, row) or "Card points."
    return Question(
        f"{view.lineup.side_name(fact.side)} took…",
        Layout.NUMBERS,
        _against(needed, points),
        hint,
        sign=Sign.PLUS,
        switch=_switch_side(view, fact),
        detours=[Button("Count the pile…", view.link(fact, Layout.PILE))],
    )


def ask_claim(view: HandView, fact: facts.Claim) -> Question:
    needed = needs.to_go(view.game, view.row, fact.side)
    return Question(
        f"{view.lineup.side_name(fact.side)} {verb(view.game.seating, 'call')} game",
        Layout.NUMBERS,
        _against(needed, likely.any_card_points(view.game.rules)),
        f"Card points so far? It takes {needed}.",
        sign=Sign.PLUS,
        switch=_switch_side(view, fact),
    )


def ask_tricks(view: HandView, fact: facts.Tricks) -> Question:
    game, side_name = view.game, view.lineup.side_name
    answers = [
        sides
        for sides in get_kind(game).list_trick_answers(view.hand, view.row.before.totals)
        if sides
    ]
    doubtful = sorted({side for sides in answers for side in sides})
    if len(answers) == 1:
        railroad = game.rules.railroad and len(answers[0]) == len(game.sides) - 1
        yes, noes = "Yes, a trick", ["No trick: a railroad" if railroad else "No trick"]
    else:
        yes = "Yes, each took one"
        noes = [f"No trick for {listed(map(side_name, sides))}" for sides in answers]
    labels = zip([(), *answers], [yes, *noes], strict=True)
    return Question(
        f"Did {listed(map(side_name, doubtful)) if doubtful else 'every side'} take a trick?",
        Layout.NAMES,
        [Choice(fact.spell(sides), label) for sides, label in labels],
        "A trick can be worth no points, and still count.",
    )


def ask_called(view: HandView) -> Question:
    rivals = get_kind(view.game).list_possible_callers(view.hand, view.row.before.totals)
    return Question(
        "Who called game first?",
        Layout.NAMES,
        sides_as_choices(view, rivals or view.game.sides),
        f"More than one side reached {view.game.rules.target}." if rivals else "",
        words=[] if rivals else [Choice(Word.NONE, "Nobody", Tone.MINOR)],
    )


def ask_score(view: HandView, fact: facts.Score) -> Question:
    begun = view.hand.scores.any_in
    wipes = not begun and view.seen(fact)
    return Question(
        f"{view.lineup.side_name(fact.side)} scored…",
        Layout.KEYPAD,
        hint=sentences(
            "For this hand alone. Start with − for a set.",
            "It replaces the hand’s meld and cards." if wipes else None,
        ),
        way_back=Choice(Word.NONE, "Clear the scores", Tone.MINOR) if begun else None,
        sign=Sign.MINUS,
    )
