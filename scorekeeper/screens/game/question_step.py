"""The step in which one fact is asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.pinochle import card_points, needs
from scorekeeper.pinochle.entry import facts, steps
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens import controls
from scorekeeper.screens.controls import AnswerLayout, GameLink, LinkButton, TapButton, TemplateData
from scorekeeper.screens.game.action_labels import describe_action
from scorekeeper.screens.game.current_hand import (
    LastHandResult,
    build_current_hand_row,
    build_last_hand_result,
)
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.questions import Question, build_question
from scorekeeper.screens.text import format_rank_names


@dataclass(frozen=True, kw_only=True)
class PartialAnswer:
    """What has been entered so far toward an answer."""

    by: AnswerLayout | None = None
    changing: bool = False  # rather than being asked in turn
    typed: str | None = None
    counts: Mapping[int, int] = field(default_factory=dict)  # the pile's cards, by their worth
    last_trick: bool = False


@dataclass(frozen=True)
class CorrectionBanner:
    text: str
    way_out: LinkButton
    small_print: str = ""


@dataclass(frozen=True)
class QuestionStep:
    question: Question
    layout: AnswerLayout
    form: controls.TapForm
    answer: str  # the one it has now
    typed: str | None
    cancel: GameLink
    pile: TemplateData | None
    throw_ins: list[TapButton]
    side: Side | None  # the one that it is about
    banner: CorrectionBanner | None
    is_side_trip: bool  # so it needs a Cancel of its own
    last_hand: LastHandResult | None
    current_hand: TemplateData | None
    undo_draft: LinkButton | None  # takes Undo's place while a correction is not yet stored

    @property
    def key(self) -> str:
        return f"{self.form.hand} {self.form.fact} {self.layout}"


def build_question_step(view: HandView, fact: facts.Fact, entry: PartialAnswer) -> QuestionStep:
    game, row, question = view.game, view.row, build_question(view, fact)
    cancel = GameLink(game.id) if view.is_current else view.facts_link
    layout, banner = question.layout, _build_banner(view, entry, cancel)
    takes_number = layout is AnswerLayout.NUMBERS or isinstance(fact, facts.MidHandCall)
    if entry.by is AnswerLayout.KEYPAD and takes_number:
        layout = AnswerLayout.KEYPAD
    elif entry.by is AnswerLayout.PILE and isinstance(fact, facts.CountFact):
        layout, cancel = AnswerLayout.PILE, view.build_link(fact)
    opening = not banner and steps.is_first_question(game, row, fact)
    hopeless = needs.is_bid_out_of_reach(game, row) and not isinstance(fact, facts.CountFact)
    is_trump = isinstance(fact, facts.Trump)
    return QuestionStep(
        question=question,
        layout=layout,
        form=view.build_form(fact),
        answer=fact.get_answer(game, row),
        typed=entry.typed,
        cancel=cancel,
        pile=_build_pile_counter(view, fact, entry) if layout is AnswerLayout.PILE else None,
        throw_ins=view.build_throw_in_buttons(before_widow=is_trump)
        if hopeless or is_trump
        else [],
        banner=banner,
        is_side_trip=not banner and _is_side_trip(view, fact, layout),
        side=_find_side_asked(view, fact),
        last_hand=build_last_hand_result(view.record, row) if opening else None,
        current_hand=None if banner or opening else build_current_hand_row(view, fact),
        undo_draft=_build_undo_draft_button(view, banner),
    )


def _is_side_trip(view: HandView, fact: facts.Fact, layout: AnswerLayout) -> bool:
    """Return whether the table opened this question, rather than being asked it in turn."""
    if layout in (AnswerLayout.PILE, AnswerLayout.NOTE):
        return False  # each has Cancel beside its own button
    game, row = view.game, view.row
    is_next = fact == steps.find_next_fact(game, row) and not steps.is_playing_tricks(game, row)
    return not is_next or (layout is AnswerLayout.KEYPAD and not isinstance(fact, facts.HandScore))


def _build_undo_draft_button(view: HandView, banner: CorrectionBanner | None) -> LinkButton | None:
    if view.draft is None or banner is None:
        return None
    *earlier, last = view.draft.answers
    text = replace(view.draft, answers=tuple(earlier)).encode()
    link = replace(view.facts_link, change=str(last.fact), draft=text)
    label = f"Undo {describe_action(view.game, last)}"
    return LinkButton(label, link if earlier else banner.way_out.link)


def _find_side_asked(view: HandView, fact: facts.Fact) -> Side | None:
    if isinstance(fact, facts.SideFact):
        return fact.side
    if isinstance(fact, facts.SeatFact):
        return view.game.seating.get_side(fact.seat)
    bidder = (
        view.hand.bidder
        if isinstance(fact, facts.Bid | facts.BidderMeld | facts.BidderCards)
        else None
    )
    return None if bidder is None else view.game.seating.get_side(bidder)


def _build_banner(view: HandView, entry: PartialAnswer, back: GameLink) -> CorrectionBanner | None:
    number, cancel = view.row.number, LinkButton("Cancel", back)
    title = f"Hand {number}" if view.is_current else f"Correcting hand {number}"
    if view.draft:
        return CorrectionBanner(title, cancel, "Not saved yet.")
    if not view.is_current:
        return CorrectionBanner(title, cancel)
    if view.row.index < len(view.game.hands) - 1:
        see_it = LinkButton("Details", view.facts_link)
        kept = "Later hands are kept."
        return CorrectionBanner(f"Finishing hand {number}", see_it, kept)
    return CorrectionBanner("Changing this hand", cancel) if entry.changing else None


def _build_pile_counter(view: HandView, fact: facts.Fact, entry: PartialAnswer) -> TemplateData:
    rules, groups = view.game.rules, []
    for worth, ranks in card_points.group_counters(rules).items():
        names, count = format_rank_names(ranks).capitalize(), entry.counts.get(worth, 0)
        in_deck = card_points.count_in_deck(rules, ranks)
        groups.append(TemplateData(ranks=names, worth=worth, in_deck=in_deck, count=count))
    return TemplateData(
        link=view.build_link(fact, AnswerLayout.PILE),
        groups=groups,
        last_trick_worth=rules.last_trick,
        last_trick=entry.last_trick,
        points=card_points.count_pile_points(rules, entry.counts, last_trick=entry.last_trick),
    )
