"""The step in which one fact is asked for."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from scorekeeper.pinochle import card_points
from scorekeeper.pinochle.entry import steps
from scorekeeper.pinochle.entry.facts import Bid, CardPoints, Fact, MoreMeld, Note, Trump
from scorekeeper.pinochle.entry.facts.base import SeatFact, SideFact
from scorekeeper.pinochle.entry.taps import Disagreement
from scorekeeper.pinochle.refusal import shown
from scorekeeper.pinochle.scoring import needs
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import (
    Button,
    Choice,
    GameLink,
    Layout,
    TapButton,
    TapForm,
    TemplateData,
)
from scorekeeper.screens.game.act_words import act_in_words
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.live_row import LiveRow, live_row
from scorekeeper.screens.game.moment import Moment, moment_before
from scorekeeper.screens.game.questions import ask
from scorekeeper.screens.game.questions.question import Question
from scorekeeper.screens.words import rank_names


@dataclass(frozen=True, kw_only=True)
class Entry:
    """How far the person has got with answering."""

    by: Layout | None = None
    changing: bool = False  # as against being asked in turn
    typed: str | None = None
    counts: Mapping[int, int] = field(default_factory=dict)  # the pile's cards, by their worth
    last_trick: bool = False


@dataclass(frozen=True)
class Banner:
    text: str
    way_out: Button
    small_print: str = ""


@dataclass(frozen=True)
class Asking:
    question: Question
    layout: Layout
    form: TapForm
    answer: str  # the one it has now
    typed: str | None
    cancel: GameLink
    pile: TemplateData | None
    throw_in: TapButton | None
    side: Side | None  # the one that it is about
    banner: Banner | None
    moment: Moment | None
    live: LiveRow | None
    undo_draft: Button | None  # takes Undo's place while a correction is not yet stored

    @property
    def key(self) -> str:
        return f"{self.form.hand} {self.form.fact} {self.layout}"


@dataclass(frozen=True)
class Disagreeing:
    about: str
    theirs: str
    mine: str
    change: TapButton
    adding: bool = False  # two pieces of meld, which may both be right
    key: str = "disagreement"


def asking(view: HandView, fact: Fact, entry: Entry) -> Asking:
    game, row, question = view.game, view.row, ask(view, fact)
    layout, banner = question.layout, _banner(view, entry)
    cancel = GameLink(game.id) if view.is_current else view.facts_link
    if entry.by is Layout.KEYPAD and layout is Layout.NUMBERS:
        layout = Layout.KEYPAD
    elif entry.by is Layout.PILE and isinstance(fact, CardPoints):
        layout, cancel = Layout.PILE, view.link(fact)
    opening = not banner and steps.opens_the_hand(game, row, fact)
    hopeless = needs.out_of_reach(game, row) and not isinstance(fact, CardPoints)
    return Asking(
        question=question,
        layout=layout,
        form=view.form(fact),
        answer=fact.answer_so_far(game, row),
        typed=entry.typed,
        cancel=cancel,
        pile=_pile(view, fact, entry) if layout is Layout.PILE else None,
        throw_in=view.throw_in() if isinstance(fact, Trump) or hopeless else None,
        banner=banner,
        side=_side_asked(view, fact),
        moment=moment_before(view.record, row) if opening else None,
        live=None if banner or opening else live_row(view, fact),
        undo_draft=_undo_draft(view, banner),
    )


def disagreeing(view: HandView, disagreement: Disagreement) -> Disagreeing:
    fact, answer = disagreement.mine.fact, disagreement.mine.answer
    if isinstance(fact, MoreMeld) and disagreement.theirs.fact == fact:
        about = f"Hand {view.row.number}: {view.lineup.side_name(fact.side)}’s meld"
        add = TapButton(view.form(fact), Choice(answer, f"Add {answer} as well"))
        return Disagreeing(about, disagreement.theirs.answer, answer, add, adding=True)
    theirs, mine = (
        f"note {shown(said.answer)}"
        if isinstance(said.fact, Note) and said.answer
        else act_in_words(view.game, said)
        for said in (disagreement.theirs, disagreement.mine)
    )
    about = f"Hand {view.row.number}: {ask(view, fact).heading}"
    change = TapButton(view.form(fact), Choice(answer, f"Change to {mine}"))
    return Disagreeing(about, theirs, mine, change)


def _undo_draft(view: HandView, banner: Banner | None) -> Button | None:
    if view.draft is None or banner is None:
        return None
    *earlier, last = view.draft.answers
    text = replace(view.draft, answers=tuple(earlier)).encode()
    link = replace(view.facts_link, change=str(last.fact), draft=text)
    return Button(f"Undo {act_in_words(view.game, last)}", link if earlier else banner.way_out.link)


def _side_asked(view: HandView, fact: Fact) -> Side | None:
    if isinstance(fact, SideFact):
        return fact.side
    if isinstance(fact, SeatFact):
        return view.game.seating.side_of(fact.seat)
    bidder = view.hand.bidder if isinstance(fact, Bid) else None
    return None if bidder is None else view.game.seating.side_of(bidder)


def _banner(view: HandView, entry: Entry) -> Banner | None:
    number = view.row.number
    if view.draft:
        way_out = Button("Cancel", GameLink(view.game.id) if view.is_current else view.facts_link)
        title = f"Hand {number}" if view.is_current else f"Correcting hand {number}"
        return Banner(title, way_out, "Not saved until the last answer.")
    if not view.is_current:
        return Banner(f"Correcting hand {number}", Button("Cancel", view.facts_link))
    if view.row.index < len(view.game.hands) - 1:
        kept = "Later hands are kept, and count again after this."
        return Banner(f"Finishing hand {number}", Button("See it", view.facts_link), kept)
    if entry.changing:
        return Banner("Changing this hand", Button("Cancel", GameLink(view.game.id)))
    return None


def _pile(view: HandView, fact: Fact, entry: Entry) -> TemplateData:
    rules = view.game.rules
    groups = [
        TemplateData(
            ranks=rank_names(ranks).capitalize(),
            worth=worth,
            most=card_points.in_deck(rules, ranks),
            count=entry.counts.get(worth, 0),
        )
        for worth, ranks in card_points.counter_groups(rules).items()
    ]
    points = card_points.pile_points(rules, entry.counts, last_trick=entry.last_trick)
    return TemplateData(
        link=view.link(fact, Layout.PILE),
        groups=groups,
        last_trick_worth=rules.last_trick,
        last_trick=entry.last_trick,
        points=points,
    )
