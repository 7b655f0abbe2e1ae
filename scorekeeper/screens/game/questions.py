"""Each fact of a hand as a question with its likely answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import assert_never

from scorekeeper.pinochle import auction, needs
from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.entry import facts, steps, suggestions
from scorekeeper.pinochle.entry.dealers import preview_dealer_change
from scorekeeper.pinochle.entry.facts import Fact, Keyword
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.hand import Moon
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.odds.coverage import find_odds_seating
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Seat, Side
from scorekeeper.screens.controls import AnswerLayout, ButtonStyle, Choice, LinkButton, SignKey
from scorekeeper.screens.game.forecast import describe_bid_outlook
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.text import conjugate, join_sentences, name_side_kind

_NOBODY = Choice(Keyword.NONE, "Nobody", ButtonStyle.MINOR)


@dataclass(frozen=True)
class Question:
    heading: str
    layout: AnswerLayout
    choices: list[Choice] = field(default_factory=list)
    hint: str = ""
    words: list[Choice] = field(default_factory=list)  # answers that are not in the grid
    detours: list[LinkButton] = field(default_factory=list)
    sign: SignKey | None = None


def _build_player_choices(
    view: HandView, captions: Mapping[Seat, str] | None = None
) -> list[Choice]:
    seating, dealer = view.game.seating, view.row.dealer
    left_caption = "bids first" if view.game.rules.has_bidding else ""
    captions = captions or {seating.get_seat_to_left(dealer): left_caption, dealer: "deals"}
    return [
        Choice(str(seat), name, side=seating.get_side(seat), caption=captions.get(seat, ""))
        for seat, name in enumerate(view.lineup.names)
    ]


def _build_side_choices(view: HandView, sides: Iterable[Side]) -> list[Choice]:
    return [Choice(str(side), view.lineup.format_side_name(side), side=side) for side in sides]


def _offer_scores_only(view: HandView, asked: Fact) -> list[LinkButton]:
    opening = steps.is_first_question(view.game, view.row, asked) and not view.hand.auction_so_far
    return [view.build_button("Enter scores only", facts.HandScore(0))] if opening else []


def build_question(view: HandView, fact: Fact) -> Question:
    rules, lineup, hand = view.game.rules, view.lineup, view.hand
    bidder = "the bidder" if hand.bidder is None else lineup.get_name(hand.bidder)
    match fact:
        case facts.Dealer():
            return _ask_dealer(view)
        case facts.Bidder():
            return _ask_bidder(view)
        case facts.Bid():
            return _ask_bid(view, fact, bidder)
        case facts.AuctionCall():
            return _ask_auction_call(view, fact)
        case facts.Trump():
            heading, detours = get_words(rules).trump_question, _offer_scores_only(view, fact)
            suits = [Choice(suit, suit.word.capitalize()) for suit in Suit]
            return Question(heading, AnswerLayout.SUITS, suits, detours=detours)
        case facts.TrumpNine():
            sides = _build_side_choices(view, view.game.sides)
            hint = f"The nine of trump scores {rules.nine} if it was turned up or exchanged."
            return Question("Who scored the nine?", AnswerLayout.NAMES, sides, hint, [_NOBODY])
        case facts.SideMeld():
            return _ask_side_meld(view, fact)
        case facts.PlayerMeld():
            return _ask_player_meld(view, fact)
        case facts.AddedMeld():
            heading = f"Add meld for {lineup.format_side_name(fact.side)}"
            hint = f"{hand.meld[fact.side] or 0} so far. {_offer_going_out(view, fact.side)}"
            return Question(heading, AnswerLayout.KEYPAD, hint=hint, sign=SignKey.PLUS)
        case facts.BidderMeld():
            return _ask_meld(view, fact, bidder, "Only the bidder melds.")
        case facts.Partner():
            seats = _build_player_choices(view, {hand.bidder or 0: "plays alone"})
            hint = "Tap whoever holds the card that was called."
            return Question(f"Who is {bidder}’s partner?", AnswerLayout.SEATS, seats, hint)
        case facts.ThrownIn():
            return _ask_thrown_in(view, bidder)
        case facts.Conceded():
            yes, no = Choice(Keyword.YES, "Yes, they gave up"), Choice(Keyword.NONE, "No")
            return Question("Did the others give up?", AnswerLayout.NAMES, [yes, no])
        case facts.Renege():
            return _ask_who_reneged(view)
        case facts.MoonResult():
            choices = [Choice(Moon.MADE, "Yes, every trick"), Choice(Moon.FAILED, "No")]
            hint = f"That means every trick. It is worth {rules.moon}."
            return Question(f"Did {bidder} make the moon?", AnswerLayout.NAMES, choices, hint)
        case facts.CardPoints() | facts.BidderCards():
            return _ask_card_points(view, fact)
        case facts.MidHandCall():
            return _ask_mid_hand_call(view, fact)
        case facts.NoTricks():
            return _ask_who_took_tricks(view, fact)
        case facts.GameCaller():
            return _ask_who_called_game(view)
        case facts.HandScore():
            return _ask_hand_score(view, fact)
        case facts.Adjustment():
            heading = f"Penalty or bonus for {lineup.format_side_name(fact.side)}"
            hint = "Tap minus first for a penalty. Enter 0 for none."
            return Question(heading, AnswerLayout.KEYPAD, hint=hint, sign=SignKey.MINUS)
        case facts.Note():
            return Question("A note on this hand", AnswerLayout.NOTE)
    assert_never(fact)


def _ask_thrown_in(view: HandView, bidder: str) -> Question:
    choices = [Choice(Keyword.YES, "Yes, thrown in"), Choice(Keyword.NONE, "No, played out")]
    if steps.may_leave_widow_unseen(view.game, view.row):
        choices.insert(1, Choice(Keyword.UNSEEN, "Yes, with the widow unseen"))
    return Question(f"Did {bidder} throw in the hand?", AnswerLayout.NAMES, choices)


def _ask_who_reneged(view: HandView) -> Question:
    cost = "gives the others" if view.game.rules.set_to_opponents else "goes back"
    who, bid = name_side_kind(view.game.seating), view.hand.bid or "the bid"
    hint = f"That {who} {cost} {bid}. No cards are counted."
    words = [] if view.hand.renege is None else [_NOBODY]
    sides = _build_side_choices(view, view.game.sides)
    return Question("Who reneged?", AnswerLayout.NAMES, sides, hint, words)


def _offer_going_out(view: HandView, side: Side) -> str:
    if not get_kind(view.game).is_racing(view.row.before.totals):
        return ""
    needed = needs.count_points_to_target(view.game, view.row, side)
    return f"{needed} more is enough to go out." if needed else "That is enough to go out."


def warn_of_dealer_change(record: GameRecord, row: Row) -> str:
    moved = preview_dealer_change(record, row)
    return join_sentences(
        f"The stuck bid of {moved.stuck_bid} moves to the dealer." if moved.stuck_bid else None,
        "Changing the dealer restarts the bidding." if moved.auction else None,
    )


def _ask_dealer(view: HandView) -> Question:
    listed_bids = auction.find_highest_bid(view.hand.auction or ())
    hint = join_sentences(
        "The deal moves left from there.",
        warn_of_dealer_change(view.record, view.row),
        "The winning bid stays, but not the list of each player’s bid." if listed_bids else None,
    )
    return Question("Who dealt this hand?", AnswerLayout.SEATS, _build_player_choices(view), hint)


def _warn_of_erased_facts(view: HandView, *, all_pass: bool) -> str:
    """Return a warning of what another answer would erase."""
    hand, has_bids = view.hand, view.hand.auction or view.hand.auction_so_far
    wiped = all_pass and not view.game.rules.stuck_bid and (hand.bid or hand.scores.has_any)
    return join_sentences(
        "A change erases the list of each player’s bid." if has_bids else None,
        "All pass erases the rest of this hand." if wiped else None,
    )


def _ask_bidder(view: HandView) -> Question:
    rules, detours = view.game.rules, _offer_scores_only(view, facts.Bidder())
    if rules.has_one_bid_each:
        first = auction.list_bidding_order(view.game.seating, view.row.dealer)[0]
        each_bid = view.build_button("Record every bid", facts.AuctionCall(first))
        detours = [each_bid, view.build_calculator_button(advice=True), *detours]
    elif find_odds_seating(rules, view.game.seating):
        detours = [view.build_calculator_button(advice=True), *detours]
    all_pass = f"All pass: dealer bids {rules.stuck_bid}" if rules.stuck_bid else "All pass"
    words = [Choice(Keyword.PASS, all_pass, ButtonStyle.MINOR)]
    playing = get_kind(view.game).list_playing_seats(view.row.dealer)
    seats = [
        choice if seat in playing else replace(choice, caption="sits out", is_disabled=True)
        for seat, choice in enumerate(_build_player_choices(view))
    ]
    hint = _warn_of_erased_facts(view, all_pass=True)
    return Question("Who won the bid?", AnswerLayout.SEATS, seats, hint, words, detours=detours)


def _ask_bid(view: HandView, fact: facts.Bid, bidder: str) -> Question:
    moon = Choice(Keyword.MOON, "Shoot the moon", ButtonStyle.MINOR)
    return Question(
        f"What did {bidder} bid?",
        AnswerLayout.NUMBERS,
        _build_point_choices(suggestions.suggest_bids(view.game, view.row)),
        _warn_of_erased_facts(view, all_pass=False),
        words=[moon] if view.game.rules.moon else [],
        detours=[view.build_button("Other number", fact, AnswerLayout.KEYPAD)],
    )


def _ask_auction_call(view: HandView, fact: facts.AuctionCall) -> Question:
    game, row = view.game, view.row
    calls = auction.list_calls(game.seating, view.hand, row.dealer)[: fact.get_turn(game, row)]
    meanings = []
    for seat, bid in zip(auction.list_bidding_order(game.seating, row.dealer), calls, strict=False):
        name = view.lineup.get_name(seat)
        if bid and auction.means_three_aces(game.rules, bid):
            meanings.append(f"{name} shows three aces.")
        elif bid and (meld := auction.decode_meld_bid(game.rules, bid)) is not None:
            meanings.append(f"{name} shows {meld} meld.")
        elif bid:
            meanings.append(f"{name} wants trump.")
    advice = view.build_calculator_button(advice=True, asked=fact)
    return Question(
        f"What does {view.lineup.get_name(fact.seat)} bid?",
        AnswerLayout.NUMBERS,
        _build_point_choices(suggestions.suggest_auction_calls(game, row, fact)),
        " ".join(meanings) or "End in 5 to name trump, or in 0 to show meld.",
        words=[Choice(Keyword.PASS, "Pass", ButtonStyle.STRONG)],
        detours=[view.build_button("Other number", fact, AnswerLayout.KEYPAD), advice],
    )


def _build_point_choices(points: list[int], needed: int | None = None) -> list[Choice]:
    if needed is None:
        return [Choice(str(n), str(n)) for n in points]
    enough, short = ButtonStyle.ENOUGH, ButtonStyle.SHORT
    return [Choice(str(n), str(n), enough if n >= needed else short) for n in points]


def _build_switch_side_button(
    view: HandView, fact: facts.SideMeld | facts.CardPoints | facts.MidHandCall
) -> LinkButton:
    """Return a button to the next side that has yet to answer, or just the next if all have."""
    others = [type(fact)(side) for side in view.game.seating.list_sides_from(fact.side)[1:]]
    waiting = [other for other in others if other.get_value(view.game, view.row) is None]
    return view.build_button(f"Other {name_side_kind(view.game.seating)}", (waiting or others)[0])


def _ask_meld(view: HandView, fact: Fact, name: str, hint: str, *detours: LinkButton) -> Question:
    """Return the question that a side's meld and a player's share have in common."""
    choices = _build_point_choices(suggestions.suggest_melds(view.game))
    another = view.build_button("Other number", fact, AnswerLayout.KEYPAD)
    buttons = [another, *detours, view.build_calculator_button(advice=False, asked=fact)]
    heading = f"Meld for {name}?"
    return Question(
        heading, AnswerLayout.NUMBERS, choices, hint, detours=buttons, sign=SignKey.PLUS
    )


def _ask_side_meld(view: HandView, fact: facts.SideMeld) -> Question:
    seats, hint = (
        view.game.seating.list_side_seats(fact.side),
        describe_bid_outlook(view.game, view.row),
    )
    detours = []
    if view.game.seating.has_partners:
        first = min(seats, key=lambda seat: view.hand.player_meld[seat] is not None)
        detours = [view.build_button("By player", facts.PlayerMeld(first))]
        hint = hint or f"{'Both partners' if len(seats) == 2 else 'All the partners'} together."
    detours.append(_build_switch_side_button(view, fact))
    return _ask_meld(view, fact, view.lineup.format_side_name(fact.side), hint, *detours)


def _ask_player_meld(view: HandView, fact: facts.PlayerMeld) -> Question:
    seating, shares = view.game.seating, view.hand.player_meld
    side, partner = seating.get_side(fact.seat), facts.PlayerMeld(seating.get_partner(fact.seat))
    others = [s for s in seating.list_side_seats(side) if s != fact.seat and shares[s] is not None]
    known = [f"{view.lineup.get_name(seat)}’s {shares[seat]}" for seat in others]
    hint = f"To add to {join_words(known)}." if known else "This player only."
    one_total = view.build_button("Team total", facts.SideMeld(side))
    switch = [view.build_button("Other partner", partner)] if seating.has_partners else []
    return _ask_meld(view, fact, view.lineup.get_name(fact.seat), hint, one_total, *switch)


def _ask_card_points(view: HandView, fact: facts.CountFact) -> Question:
    game, row, kind = view.game, view.row, get_kind(view.game)
    if isinstance(fact, facts.CardPoints):
        name, switch = (
            view.lineup.format_side_name(fact.side),
            [_build_switch_side_button(view, fact)],
        )
        is_bidder = needs.is_bidding_side(game, row, fact.side)
    else:
        team, switch, is_bidder = kind.find_bidding_team(row.hand), [], True
        name = view.lineup.format_team_name(team) if team else "the bidder’s team"
    needed = kind.count_points_to_make(row.hand) if is_bidder else None
    points = suggestions.suggest_card_points(game, row, fact)
    if view.hand.cards.has_any and not fill_card_points(game.rules, view.hand).is_complete:
        hint = f"{points[-1]} are left."
    elif needed and not needs.is_bid_out_of_reach(game, row):
        hint = f"It takes {needed} to make it."
    else:
        hint = describe_bid_outlook(game, row) or "Include the last trick."
    count_pile = view.build_button("Add up the pile", fact, AnswerLayout.PILE)
    return Question(
        f"Card points for {name}?",
        AnswerLayout.NUMBERS,
        _build_point_choices(points, needed),
        hint,
        sign=SignKey.PLUS,
        detours=[count_pile, *switch],
    )


def _ask_mid_hand_call(view: HandView, fact: facts.MidHandCall) -> Question:
    name, switch = view.lineup.format_side_name(fact.side), _build_switch_side_button(view, fact)
    heading = f"{name} {conjugate(view.game.seating, 'call')} game"
    if needed := needs.count_points_to_target(view.game, view.row, fact.side):
        points = _build_point_choices(suggestions.list_card_points(view.game.rules), needed)
        hint = f"Card points so far? It takes {needed}."
        return Question(
            heading, AnswerLayout.NUMBERS, points, hint, detours=[switch], sign=SignKey.PLUS
        )
    hint = f"The meld alone reaches {view.game.rules.goal:,}."
    add_cards = LinkButton("Add card points too", view.build_link(fact, AnswerLayout.KEYPAD))
    end = [Choice("0", "End the game on meld", ButtonStyle.STRONG)]
    return Question(
        heading, AnswerLayout.NAMES, end, hint, detours=[add_cards, switch], sign=SignKey.PLUS
    )


def _ask_who_took_tricks(view: HandView, fact: facts.NoTricks) -> Question:
    game, side_name = view.game, view.lineup.format_side_name
    possible = get_kind(game).list_trick_answers(view.hand, view.row.before.totals)
    answers = [sides for sides in possible if sides]
    doubtful = sorted({side for sides in answers for side in sides})
    if len(doubtful) > 2:  # too many to list every answer
        hint = "Check each, then tap OK. A trick with no points still counts."
        choices = _build_side_choices(view, doubtful)
        return Question("Who took no trick at all?", AnswerLayout.CHECKS, choices, hint)
    if len(answers) == 1:
        railroad = game.rules.railroad and len(answers[0]) == len(game.sides) - 1
        yes, noes = "Yes, a trick", ["No trick: a railroad" if railroad else "No trick"]
    else:
        yes = "Yes, each took one"
        noes = [f"No trick for {join_words(map(side_name, sides))}" for sides in answers]
    # Yes is last, so that an answer which may end the game is not where OK or 250 just was.
    labels = zip([*answers, ()], [*noes, yes], strict=True)
    return Question(
        f"Did {join_words(map(side_name, doubtful)) if doubtful else 'everyone'} take a trick?",
        AnswerLayout.NAMES,
        [Choice(fact.format_value(sides), label) for sides, label in labels],
        join_sentences(
            "A trick with no points still counts.",
            "A railroad (every trick) wins the game." if game.rules.railroad else None,
        ),
    )


def _ask_who_called_game(view: HandView) -> Question:
    rivals = get_kind(view.game).list_possible_callers(view.hand, view.row.before.totals)
    sides, words = _build_side_choices(view, rivals or view.game.sides), [] if rivals else [_NOBODY]
    hint = f"More than one total reached {view.game.rules.target}." if rivals else ""
    return Question("Who called game first?", AnswerLayout.NAMES, sides, hint, words)


def _ask_hand_score(view: HandView, fact: facts.HandScore) -> Question:
    heading = f"Score for {view.lineup.format_side_name(fact.side)}?"
    hint, clear = "For this hand only. Tap minus first for a set.", []
    if view.hand.scores.has_any:
        clear = [Choice(Keyword.NONE, "Clear the scores", ButtonStyle.MINOR)]
    elif view.encode_seen(fact):
        hint += " It replaces the hand’s meld and cards."
    return Question(heading, AnswerLayout.KEYPAD, hint=hint, words=clear, sign=SignKey.MINUS)
