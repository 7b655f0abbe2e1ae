"""The game's page: the totals, Undo, and one step. Decides which step that is."""

from scorekeeper.book.models import JournalEntry, Reach, StoredGame
from scorekeeper.pinochle.entry import steps
from scorekeeper.pinochle.entry.answers import is_caller_unknown
from scorekeeper.pinochle.entry.changes import Act, Answered, is_play
from scorekeeper.pinochle.entry.drafts import is_draft_saved
from scorekeeper.pinochle.entry.facts import Adjust, Dealer, Note, read_fact
from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.entry.taps import Disagreement, Tap
from scorekeeper.pinochle.refusal import Conflict, Refused
from scorekeeper.screens.controls import GameLink, Layout, TemplateData
from scorekeeper.screens.game.act_words import act_in_words
from scorekeeper.screens.game.asking import Asking, Disagreeing, Entry, asking, disagreeing
from scorekeeper.screens.game.ending import Ended
from scorekeeper.screens.game.fact_list import HandFacts, hand_facts
from scorekeeper.screens.game.hand_view import HandView, in_play, view_hand
from scorekeeper.screens.game.moment import spoken
from scorekeeper.screens.game.playing import Playing, playing
from scorekeeper.screens.paper import paper
from scorekeeper.screens.running_sheet import running_sheet
from scorekeeper.screens.scoreboard import scoreboard

ROWS_IN_SIGHT = 6
Step = Asking | Playing | Ended | HandFacts | Disagreeing


def game_page(
    stored: StoredGame,
    reach: Reach,
    step: Step,
    message: str = "",
    *,
    printable: bool = True,
    guest: bool = False,
) -> TemplateData:
    def take_back(found: JournalEntry | None) -> TemplateData | None:
        if found is None or (guest and not is_play(found.act)):
            return None
        words = act_in_words(stored.game, found.act)
        return TemplateData(
            version=found.version, label=words, hand=_other_hand(stored.record, found.act)
        )

    game = stored.game
    between_hands = isinstance(step, Ended) or (isinstance(step, Asking) and step.moment)
    return TemplateData(
        game_id=game.id,
        version=stored.record.version,
        scoreboard=scoreboard(game, stored.sheet),
        latest=None if isinstance(step, Ended) else _latest(stored.record),
        live=step.live if isinstance(step, Asking | Playing) else None,
        spoken=spoken(game, stored.sheet) if between_hands else "",
        undo=take_back(reach.undo),
        redo=take_back(reach.redo),
        rematch_to_undo=_rematch_to_undo(stored, step, reach.redo is not None),
        undo_draft=step.undo_draft if isinstance(step, Asking) else None,
        message=message,
        step=step,
        paper=paper(game, stored.sheet) if printable else None,
    )


def _other_hand(record: Record, act: Act) -> int | None:
    if not isinstance(act, Answered):
        return None
    rows = (row for row in record.sheet.rows if row.index == act.index)
    return next((row.number for row in rows if not record.is_current(row)), None)


def _rematch_to_undo(stored: StoredGame, step: Step, has_redo: bool) -> str | None:
    if isinstance(step, Ended) and step.following and step.following.may_undo:
        return step.following.game_id
    # After a run of Undos, one tap too many must not delete the game.
    return stored.game.id if stored.is_fresh_rematch and not has_redo else None


def _latest(record: Record) -> TemplateData:
    first = max(len(record.hand_ids) - ROWS_IN_SIGHT, 0)
    return TemplateData(sheet=running_sheet(record, first), has_earlier=first > 0)


def as_it_stands(stored: StoredGame) -> Step | None:
    """Return the step that a game is at, or None if it is over or put aside."""
    view = in_play(stored.record)
    if view is None or stored.game.put_aside:
        return None
    if steps.is_in_play(view.game, view.row):
        return playing(view)
    return asking(view, steps.next_fact(view.game, view.row), Entry())


def at_link(record: Record, link: GameLink, entry: Entry) -> Step | None:
    """The step that a link to one hand leads to. None if the game has moved past it."""
    row = record.row_of(link.hand)
    if row is None or not (record.is_recorded(row) or record.is_current(row)):
        return None
    wanted = link.change or link.ask
    if not wanted:
        return hand_facts(HandView(record, row))
    try:
        view = view_hand(record, row, link.draft)
    except Conflict:
        if is_draft_saved(record, row, link.draft):
            return None
        raise
    fact = read_fact(record.game, wanted)
    overtaken = not link.change and (not view.is_current or view.is_answered(fact))
    return None if overtaken else asking(view, fact, entry)


def after_tap(record: Record, tap: Tap) -> GameLink | None:
    """Where a tap leads, if not to the game as it stands."""
    row = record.row_of(tap.hand_id)
    if row is None:
        return None
    view, fact = HandView(record, row), read_fact(record.game, tap.fact)
    if view.is_current:
        return view.facts_link if isinstance(fact, Adjust) else None
    current = record.sheet.current
    if current and is_caller_unknown(record.game, current.hand, current.before.totals):
        return None  # the correction has raised a question about a later hand
    if row.is_open and tap.correcting and not isinstance(fact, Adjust | Dealer | Note):
        return view.link_to_next_question()  # in a stopped game, nothing else asks
    return view.facts_link if tap.correcting or isinstance(fact, Adjust) else None


def after_refusal(
    stored: StoredGame, tap: Tap, cause: Disagreement | Refused, by: Layout | None
) -> Step | None:
    """Return the step that follows a refused tap, or None for the game as it stands."""
    row = stored.record.row_of(tap.hand_id)
    if row is None or isinstance(cause, Conflict):
        return None
    view = view_hand(stored.record, row, tap.draft)
    if isinstance(cause, Disagreement):
        return disagreeing(view, cause)
    return asking(view, read_fact(stored.game, tap.fact), Entry(by=by, typed=tap.value))
