"""How hands and games came out, in words."""

from collections.abc import Sequence
from typing import assert_never

from scorekeeper.pinochle.game import Game, Substitute
from scorekeeper.pinochle.hand import Moon
from scorekeeper.pinochle.result import EndedBy, Ending, HandResult, LossReason, Outcome, Row
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.sheet import Sheet
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.text import conjugate, pluralize


def format_bidder_and_bid(game: Game, row: Row) -> str:
    hand = row.hand
    if hand.passed:
        return "All pass"
    if hand.bidder is None:
        return f"Hand {row.number}"
    stake = "moon" if hand.moon else hand.bid or ""
    return f"{game.get_lineup(row.index).get_name(hand.bidder)} {stake}".rstrip()


def describe_hand_result(row: Row) -> str:
    outcome, result = _describe_outcome(row), row.result
    railroad = "Railroad" if result and result.railroad is not None else ""
    return " · ".join(filter(None, [outcome, railroad]))


def _describe_outcome(row: Row) -> str:
    hand, result = row.hand, row.result
    match row.outcome:
        case Outcome.MADE:
            return "Moon made" if hand.moon else "Made"
        case Outcome.SET if hand.moon is Moon.FAILED:
            return "Moon missed"
        case Outcome.SET:
            return f"Set by {result.short_by}" if result and not hand.thrown_in else "Thrown in"
        case Outcome.PLAYED if result and result.went_out is not None:
            return _describe_going_out(row, result)
        case Outcome.PLAYED:
            return "Scores only" if hand.scores.has_any else ""
        case Outcome.PASSED:
            return "Dealt again"
        case Outcome.OPEN:
            return "Not finished"
        case Outcome.VOID:
            return "Not counted"
    assert_never(row.outcome)


def _describe_going_out(row: Row, result: HandResult) -> str:
    outcome = "Called game" if row.hand.called == result.went_out else "Reached game"
    too_late = row.hand.adjust.has_any and not any(line.adjust for line in result.lines)
    return f"{outcome} before the adjustment" if too_late else outcome


def explain_lost_points(rules: Rules, loss: LossReason) -> str:
    match loss:
        case LossReason.LOW_MELD:
            return f"meld under {rules.min_meld}"
        case LossReason.LOW_CARDS:
            return f"cards under {rules.min_cards}"
        case LossReason.NO_TRICK:
            return "no trick"
        case LossReason.NO_POINTS:
            return "no points"
    assert_never(loss)


def describe_substitution(game: Game, substitute: Substitute) -> str:
    leaving = game.get_lineup(substitute.from_hand - 2).get_name(substitute.seat)
    return f"{substitute.player} takes {leaving}’s seat"


def describe_substitutions(game: Game, indexes: Sequence[int]) -> list[str]:
    """Describe the substitutions that begin with a hand at any of these indexes."""
    return [describe_substitution(game, s) for s in game.substitutes if s.from_hand - 1 in indexes]


def format_winner(game: Game, sheet: Sheet, *, past: bool = False) -> str:
    """Return who won a finished game, or that it is a tie."""
    if sheet.now.winner is None:
        return "A tie"
    wins = "won" if past else conjugate(game.seating, "win")
    return f"{sheet.lineup.format_side_name(sheet.now.winner)} {wins}"


def describe_ending(game: Game, sheet: Sheet) -> str:
    """Return how a game ended or where it stands, in two or three words for a list."""
    ending, hands = sheet.now.ending, pluralize(sheet.now.played, "hand")
    if ending is None:
        return "Put aside" if game.put_aside else "In progress"
    match ending.by:
        case EndedBy.HANDS:
            return f"After {hands}" if ending.winner is not None else f"Tied after {hands}"
        case EndedBy.TARGET:
            return f"First to {game.rules.target}"
        case EndedBy.RAILROAD:
            return "Railroad"
        case EndedBy.STOPPED if game.awarded is not None:
            return "Awarded"
        case EndedBy.STOPPED:
            return "Stopped" if ending.winner is not None else "Stopped in a tie"
    assert_never(ending.by)


def explain_ending(game: Game, sheet: Sheet, ending: Ending) -> str:
    now, hands = sheet.now, pluralize(sheet.now.played, "hand")
    when = f" after {hands}" if now.played else ""
    if ending.winner is None:
        stopped = "Stopped" if ending.by is EndedBy.STOPPED else "Ended"
        return f"{stopped}{when}, level at the top."
    own, name = now.totals[ending.winner], sheet.lineup.format_side_name(ending.winner)
    lead = own - max(total for side, total in enumerate(now.totals) if side != ending.winner)
    match ending.by:
        case EndedBy.RAILROAD:
            return f"A railroad: {name} took every trick{', from behind' if lead < 0 else ''}."
        case EndedBy.HANDS:
            tied = any(row.result and row.before.played >= game.rules.goal for row in sheet.rows)
            extra = ", with the tie played off" if tied else ""
            return f"Ahead by {lead}{when}{extra}."
        case EndedBy.TARGET:
            return _explain_target_win(game, sheet, rival=own - lead, lead=lead)
        case EndedBy.STOPPED if game.awarded is not None:
            return f"The game was awarded{when}."
        case EndedBy.STOPPED:
            return f"Stopped{when}, ahead by {lead}."
    assert_never(ending.by)


def _explain_target_win(game: Game, sheet: Sheet, *, rival: int, lead: int) -> str:
    target = game.rules.goal
    if rival < target:
        return f"Reached {target}, ahead by {lead}."
    if any(row.result and row.hand.called == sheet.now.winner for row in sheet.rows):
        return f"Reached {target} and called game first."
    if lead > 0:
        return f"More than one side reached {target}. Ahead by {lead}."
    return f"Reached {target} {get_words(game.rules).win_from_behind}."


def explain_seat_credit(game: Game, sheet: Sheet) -> str:
    """Return who is credited with each seat that changed hands."""
    seats = sorted({sub.seat for sub in game.substitutes if sub.from_hand <= len(game.hands) + 1})
    if not seats or not sheet.is_finished:
        return ""
    names = ", ".join(sheet.lineup.get_name(seat) for seat in seats)
    return f"A shared seat’s result goes to whoever played most of its hands: {names}."
