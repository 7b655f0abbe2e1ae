"""How hands and games came out, in words."""

from collections.abc import Sequence
from typing import assert_never

from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.game import Game, Substitute
from scorekeeper.pinochle.hand import Moon
from scorekeeper.pinochle.result import EndedBy, Ending, HandResult, LossReason, Outcome, Row
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Lineup, Side
from scorekeeper.pinochle.sheet import Sheet
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.text import format_signed, pluralize


def format_bidder_and_bid(game: Game, row: Row) -> str:
    hand = row.hand
    if hand.passed:
        return "All pass"
    if hand.bidder is None:
        return f"Hand {row.number}"
    stake = "moon" if hand.moon else hand.bid or ""
    return f"{game.get_lineup(row.index).get_name(hand.bidder)} {stake}".rstrip()


def describe_hand_result(game: Game, row: Row) -> str:
    return " · ".join(list_hand_results(game, row))


def list_hand_results(game: Game, row: Row) -> list[str]:
    railroad = "Railroad" if row.result and row.result.railroad is not None else ""
    return list(filter(None, [_describe_outcome(game, row), railroad]))


def _describe_outcome(game: Game, row: Row) -> str:
    hand, result = row.hand, row.result
    match row.outcome:
        case Outcome.MADE | Outcome.SET if hand.renege is not None:
            return f"{game.get_lineup(row.index).format_side_name(hand.renege)} reneged"
        case Outcome.MADE:
            return get_words(game.rules).name_made(hand)
        case Outcome.SET if hand.moon is Moon.FAILED:
            return "Moon missed"
        case Outcome.SET:
            return get_words(game.rules).name_set(row)
        case Outcome.PLAYED if result and result.went_out is not None:
            return _describe_going_out(row, result)
        case Outcome.PLAYED:
            return "Scores only" if hand.scores.has_any and game.rules.has_meld else ""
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
        case LossReason.RENEGE:
            return "renege"
    assert_never(loss)


def describe_substitution(game: Game, substitute: Substitute) -> str:
    leaving = game.get_lineup(substitute.from_hand - 2).get_name(substitute.seat)
    return f"{substitute.player} takes {leaving}’s seat"


def describe_substitutions(game: Game, indexes: Sequence[int]) -> list[str]:
    """Describe the substitutions that begin with a hand at any of these indexes."""
    return [describe_substitution(game, s) for s in game.substitutes if s.from_hand - 1 in indexes]


def get_table_lineup(game: Game, sheet: Sheet) -> Lineup:
    """Return who is at the table now, or who was there for the last hand that counted."""
    scored = [row for row in sheet.rows if row.result]
    return game.get_lineup(scored[-1].index) if scored and sheet.is_finished else sheet.lineup


def _list_team(game: Game, side: Side) -> list[str]:
    """Return everyone who has played for a side, substitutes included."""
    lineups = map(game.get_lineup, range(len(game.hands) or 1))
    return list(dict.fromkeys(name for each in lineups for name in each.list_side_players(side)))


def _format_team(game: Game, side: Side, conjunction: str) -> str:
    return join_words(_list_team(game, side), conjunction)


def format_winner(game: Game, sheet: Sheet, *, past: bool = False, conjunction: str = "&") -> str:
    """Return who won a finished game, or that it is a tie."""
    if (side := sheet.now.winner) is None:
        return "A tie"
    wins = "won" if past else "win" if len(_list_team(game, side)) > 1 else "wins"
    return f"{_format_team(game, side, conjunction)} {wins}"


def describe_ending(game: Game, sheet: Sheet) -> str:
    """Return how a game ended or where it stands, in two or three words for a list."""
    ending, hands = sheet.now.ending, pluralize(sheet.now.played, "hand")
    if ending is None:
        return "Saved for later" if game.put_aside else "In progress"
    match ending.by:
        case EndedBy.HANDS:
            return f"After {hands}" if ending.winner is not None else f"Tied after {hands}"
        case EndedBy.TARGET:
            return f"First to {game.rules.target}"
        case EndedBy.RAILROAD:
            return "Railroad"
        case EndedBy.MERCY:
            return "Mercy rule"
        case EndedBy.STOPPED if game.awarded is not None:
            return "Won by forfeit"
        case EndedBy.STOPPED:
            return "Stopped" if ending.winner is not None else "Stopped in a tie"
    assert_never(ending.by)


def explain_ending(game: Game, sheet: Sheet, ending: Ending) -> str:
    now, hands = sheet.now, pluralize(sheet.now.played, "hand")
    when = f" after {hands}" if now.played else ""
    if ending.winner is None:
        stopped = "Stopped" if ending.by is EndedBy.STOPPED else "Ended"
        return f"{stopped}{when}, with the totals tied."
    own, name = now.totals[ending.winner], _format_team(game, ending.winner, "&")
    lead = own - max(total for side, total in enumerate(now.totals) if side != ending.winner)
    match ending.by:
        case EndedBy.RAILROAD:
            return f"A railroad: {name} took every trick{', from behind' if lead < 0 else ''}."
        case EndedBy.HANDS:
            tied = any(row.result and row.before.played >= game.rules.goal for row in sheet.rows)
            extra = ", including a tiebreaker" if tied else ""
            return f"Ahead by {lead}{when}{extra}."
        case EndedBy.TARGET:
            return _explain_target_win(game, sheet, rival=own - lead, lead=lead)
        case EndedBy.MERCY:
            return _explain_mercy(game, sheet, lead)
        case EndedBy.STOPPED if game.awarded is not None:
            return f"Won by forfeit{when}."
        case EndedBy.STOPPED:
            return f"Stopped{when}, ahead by {lead}."
    assert_never(ending.by)


def _explain_mercy(game: Game, sheet: Sheet, lead: int) -> str:
    lose_at, lowest = game.rules.lose_at, min(sheet.now.totals)
    if lose_at is None or lowest > lose_at:
        return f"Ahead by {lead}, and a lead of {game.rules.win_by} ends the game."
    name = _format_team(game, sheet.now.totals.index(lowest), "&")
    return f"{name} fell to {format_signed(lowest)}, and {format_signed(lose_at)} ends the game."


def describe_team(game: Game, row: Row) -> str:
    return get_words(game.rules).describe_team(game.get_lineup(row.index), row.hand)


def _explain_target_win(game: Game, sheet: Sheet, *, rival: int, lead: int) -> str:
    target = game.rules.goal
    if rival < target:
        return f"Reached {target}, ahead by {lead}."
    if any(row.result and row.hand.called == sheet.now.winner for row in sheet.rows):
        return f"Reached {target} and called game first."
    if lead > 0:
        return f"More than one total reached {target}. Ahead by {lead}."
    return f"Reached {target} {get_words(game.rules).win_from_behind}."


def explain_seat_credit(game: Game, sheet: Sheet) -> str:
    """Return who is credited with each seat that changed hands."""
    seats = sorted({sub.seat for sub in game.substitutes if sub.from_hand <= len(game.hands) + 1})
    if not seats or not sheet.is_finished:
        return ""
    names = join_words(map(sheet.lineup.get_name, seats))
    return f"Statistics count this game for {names}, who played the most hands in a shared seat."
