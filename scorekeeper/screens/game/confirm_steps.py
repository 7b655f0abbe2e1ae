"""The steps that check a tap with the table before it is saved."""

from dataclasses import dataclass

from scorekeeper.pinochle.entry import facts
from scorekeeper.pinochle.entry.taps import DisagreementError, UnlikelyMeldError
from scorekeeper.pinochle.errors import quote
from scorekeeper.screens import controls
from scorekeeper.screens.controls import AnswerLayout, ButtonStyle, LinkButton, TapButton
from scorekeeper.screens.game.action_labels import describe_action
from scorekeeper.screens.game.hand_view import HandView
from scorekeeper.screens.game.questions import build_question


@dataclass(frozen=True)
class DisagreementStep:
    about: str
    theirs: str
    mine: str
    change: TapButton
    adding: bool = False  # two pieces of meld, which may both be right
    key: str = "disagreement"


@dataclass(frozen=True)
class UnlikelyMeldStep:
    meld: int
    why: str
    keep: TapButton
    change: LinkButton
    key: str = "unlikely meld"


def build_disagreement_step(view: HandView, disagreement: DisagreementError) -> DisagreementStep:
    fact, answer = disagreement.mine.fact, disagreement.mine.answer
    if isinstance(fact, facts.AddedMeld) and disagreement.theirs.fact == fact:
        about = f"Hand {view.row.number}: {view.lineup.format_side_name(fact.side)}’s meld"
        add = TapButton(view.build_form(fact), controls.Choice(answer, f"Add {answer} too"))
        return DisagreementStep(about, disagreement.theirs.answer, answer, add, adding=True)
    theirs, mine = (
        f"note {quote(given.answer)}"
        if isinstance(given.fact, facts.Note) and given.answer
        else describe_action(view.game, given)
        for given in (disagreement.theirs, disagreement.mine)
    )
    about = f"Hand {view.row.number}: {build_question(view, fact).heading}"
    change = TapButton(view.build_form(fact), controls.Choice(answer, f"Change to {mine}"))
    return DisagreementStep(about, theirs, mine, change)


def build_unlikely_meld_step(view: HandView, doubt: UnlikelyMeldError) -> UnlikelyMeldStep:
    fact, answer = doubt.answer.fact, doubt.answer.answer
    name = view.lineup.format_side_name(doubt.side)
    why = f"That is a huge meld for {name}. It is not saved yet."
    keep = TapButton(view.build_form(fact), controls.Choice(answer, f"Yes, keep {doubt.meld}"))
    link = view.build_link(fact, AnswerLayout.KEYPAD)
    return UnlikelyMeldStep(
        doubt.meld, why, keep, LinkButton("No, change it", link, ButtonStyle.PLAIN)
    )
