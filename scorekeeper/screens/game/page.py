"""The game's page: the totals, Undo, and one step. Decides which step that is."""

from dataclasses import replace

from scorekeeper.book.models import JournalEntry, StoredGame, UndoRedo
from scorekeeper.pinochle.entry import steps
from scorekeeper.pinochle.entry.answers import is_caller_unknown
from scorekeeper.pinochle.entry.drafts import is_draft_saved
from scorekeeper.pinochle.entry.facts import Adjustment, Dealer, Note, parse_fact
from scorekeeper.pinochle.entry.record import Action, Answer, GameRecord
from scorekeeper.pinochle.entry.taps import DisagreementError, Tap, UnlikelyMeldError
from scorekeeper.pinochle.errors import ConflictError, InputError
from scorekeeper.screens.controls import AnswerLayout, GameLink, TemplateData
from scorekeeper.screens.game import question_step
from scorekeeper.screens.game.action_labels import describe_action
from scorekeeper.screens.game.confirm_steps import (
    DisagreementStep,
    UnlikelyMeldStep,
    build_disagreement_step,
    build_unlikely_meld_step,
)
from scorekeeper.screens.game.current_hand import format_spoken_score
from scorekeeper.screens.game.end_step import EndStep
from scorekeeper.screens.game.facts_step import FactsStep, build_facts_step
from scorekeeper.screens.game.hand_view import HandView, view_current_hand, view_hand
from scorekeeper.screens.game.play_step import PlayStep, build_play_step
from scorekeeper.screens.game.question_step import PartialAnswer, QuestionStep
from scorekeeper.screens.printed_sheet import build_printed_sheet
from scorekeeper.screens.running_sheet import build_running_sheet
from scorekeeper.screens.scoreboard import build_scoreboard

LATEST_ROWS = 6
GameStep = QuestionStep | PlayStep | EndStep | FactsStep | DisagreementStep | UnlikelyMeldStep
TapError = DisagreementError | UnlikelyMeldError | InputError


def build_game_page(
    stored: StoredGame,
    undo_redo: UndoRedo,
    step: GameStep,
    message: str = "",
    *,
    printable: bool = True,
    with_rows: bool = True,
    guest: bool = False,
) -> TemplateData:
    def build_button(entry: JournalEntry | None) -> TemplateData | None:
        if entry is None or (guest and stored.lock.covers_change(entry.version)):
            return None
        label = describe_action(stored.game, entry.act)
        hand = _find_corrected_hand_number(stored.record, entry.act)
        return TemplateData(version=entry.version, label=label, hand=hand)

    game, has_rows = stored.game, with_rows and not isinstance(step, EndStep)
    between_hands = isinstance(step, EndStep) or (isinstance(step, QuestionStep) and step.last_hand)
    return TemplateData(
        game_id=game.id,
        version=stored.record.version,
        scoreboard=build_scoreboard(game, stored.sheet),
        latest=_build_latest_rows(stored.record) if has_rows else None,
        must_keep_step=isinstance(step, DisagreementStep | UnlikelyMeldStep),
        current_hand=step.current_hand if isinstance(step, QuestionStep | PlayStep) else None,
        spoken=format_spoken_score(game, stored.sheet) if between_hands else "",
        undo=build_button(undo_redo.undo),
        redo=build_button(undo_redo.redo),
        rematch_to_undo=_find_rematch_to_undo(stored, step, undo_redo.redo is not None),
        undo_draft=step.undo_draft if isinstance(step, QuestionStep) else None,
        message=message,
        step=step,
        paper=build_printed_sheet(game, stored.sheet) if printable else None,
    )


def limit_step_for_guest(stored: StoredGame, step: GameStep) -> GameStep:
    """Return the step without what the organizer's lock keeps a night's player from doing."""
    if not isinstance(step, FactsStep) or (row := stored.record.find_row(step.hand_id)) is None:
        return step
    if not stored.lock.covers_row(row):
        return step
    unanswered = [(line, link) for line, link in step.lines if not line.text]
    is_read_only = not stored.record.is_current(row)
    heading = f"Hand {row.number}"
    return replace(
        step,
        heading=heading,
        lines=[] if is_read_only else unanswered,
        fingerprint=None,
        may_insert=False,
        is_read_only=is_read_only,
    )


def _find_corrected_hand_number(record: GameRecord, action: Action) -> int | None:
    if not isinstance(action, Answer):
        return None
    rows = (row for row in record.sheet.rows if row.index == action.index)
    return next((row.number for row in rows if not record.is_current(row)), None)


def _find_rematch_to_undo(stored: StoredGame, step: GameStep, has_redo: bool) -> str | None:
    if isinstance(step, EndStep) and step.following and step.following.may_undo:
        return step.following.game_id
    # After a run of Undos, one tap too many must not delete the game.
    return stored.game.id if stored.is_fresh_rematch and not has_redo else None


def _build_latest_rows(record: GameRecord) -> TemplateData:
    first = max(len(record.hand_ids) - LATEST_ROWS, 0)
    return TemplateData(sheet=build_running_sheet(record, first), has_earlier=first > 0)


def build_current_step(stored: StoredGame) -> GameStep | None:
    """Return the step that a game is at, or None if it is over or saved for later."""
    view = view_current_hand(stored.record)
    if view is None or stored.game.put_aside:
        return None
    if steps.is_playing_tricks(view.game, view.row):
        return build_play_step(view)
    fact = steps.find_next_fact(view.game, view.row)
    return question_step.build_question_step(view, fact, PartialAnswer())


def build_step_for_link(
    record: GameRecord, link: GameLink, entry: PartialAnswer
) -> GameStep | None:
    """Return the step that a link to one hand leads to, or None if the game has moved past it."""
    row = record.find_row(link.hand)
    if row is None or not (record.is_recorded(row) or record.is_current(row)):
        return None
    wanted = link.change or link.ask
    if not wanted:
        return build_facts_step(HandView(record, row))
    try:
        view = view_hand(record, row, link.draft)
    except ConflictError:
        if is_draft_saved(record, row, link.draft):
            return None
        raise
    fact = parse_fact(record.game, wanted)
    overtaken = not link.change and (not view.is_current or view.is_answered(fact))
    return None if overtaken else question_step.build_question_step(view, fact, entry)


def find_link_after_tap(record: GameRecord, tap: Tap) -> GameLink | None:
    """Return where a tap leads, or None for the game's current step."""
    row = record.find_row(tap.hand_id)
    if row is None:
        return None
    view, fact = HandView(record, row), parse_fact(record.game, tap.fact)
    if view.is_current:
        return view.facts_link if isinstance(fact, Adjustment) else None
    current = record.sheet.current
    if current and is_caller_unknown(record.game, current.hand, current.before.totals):
        return None  # the correction has raised a question about a later hand
    if row.is_open and tap.correcting and not isinstance(fact, Adjustment | Dealer | Note):
        return view.build_next_question_link()  # in a stopped game, nothing else asks
    return view.facts_link if tap.correcting or isinstance(fact, Adjustment) else None


def build_step_after_error(
    stored: StoredGame, tap: Tap, cause: TapError, by: AnswerLayout | None
) -> GameStep | None:
    """Return the step that follows a refused tap, or None for the game's current step."""
    row = stored.record.find_row(tap.hand_id)
    if row is None or isinstance(cause, ConflictError):
        return None
    view = view_hand(stored.record, row, tap.draft)
    if isinstance(cause, DisagreementError):
        return build_disagreement_step(view, cause)
    if isinstance(cause, UnlikelyMeldError):
        return build_unlikely_meld_step(view, cause)
    entry = PartialAnswer(by=by, typed=tap.value)
    return question_step.build_question_step(view, parse_fact(stored.game, tap.fact), entry)
