"""Replays a game's hands into its sheet. Nothing here is ever stored as a fact."""

from collections import Counter
from dataclasses import dataclass, replace

from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import EndedBy, Ending, GameState, Outcome, Row
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Lineup, Side


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: tuple[Row, ...]
    following: Row  # the blank hand after them
    now: GameState
    current: Row | None  # the open hand or else the next; None once the game is over
    lineup: Lineup  # who is playing now, or whose result it is once the game is over

    @property
    def is_finished(self) -> bool:
        return self.now.ending is not None

    @property
    def has_scored_hand(self) -> bool:
        return any(row.result for row in self.rows)

    def get_row(self, index: int) -> Row:
        return self.rows[index] if index < len(self.rows) else self.following

    def as_json(self) -> dict[str, object]:
        hands = [
            {
                "dealer": row.dealer,
                "outcome": row.outcome,
                "scores": list(row.result.scores) if row.result else None,
                "totals": list(row.after.totals),
            }
            for row in self.rows
        ]
        return {
            "hands": hands,
            "totals": list(self.now.totals),
            "finished": self.is_finished,
            "winner": self.now.winner,
            "ended_by": self.now.ending and self.now.ending.by,
        }


def score_game(game: Game) -> Sheet:
    """Return the game's sheet. Hands after the deciding one, or after an open one, are void."""
    totals, played = game.opening_totals, game.start_hands
    ending = _find_ending(game.rules, totals, played, by_scores=False)
    now = turn = GameState(totals, played, game.first_dealer, ending)
    rows: list[Row] = []
    open_row = None
    for index, hand in enumerate(game.hands):
        if now.ending or open_row:
            row = Row(index, hand, Outcome.VOID, before=turn, after=now)
        else:
            row = score_row(game, index, hand, now)
            now, open_row = row.after, row if row.is_open else None
        turn = now if row.result else _pass_deal_unscored(game, row)
        rows.append(row)
    following = Row(len(rows), game.blank_hand, Outcome.OPEN, before=turn, after=turn)
    if game.awarded is not None:
        now = replace(now, ending=Ending(EndedBy.STOPPED, game.awarded))
    elif game.stopped and not now.ending and not (open_row and _decides_result(game, open_row)):
        now = replace(now, ending=Ending(EndedBy.STOPPED, find_leader(now.totals)))
    current = None if now.ending else open_row or following
    lineup = game.get_lineup(current.index) if current else _find_credited_lineup(game, rows)
    return Sheet(tuple(rows), following, now, current, lineup)


def score_row(game: Game, index: int, hand: Hand, before: GameState) -> Row:
    dealer = before.dealer if hand.dealer is None else hand.dealer
    result = None if hand.passed else get_kind(game).score_hand(hand, before.totals)
    if result is None:
        outcome = Outcome.PASSED if hand.passed else Outcome.OPEN
        return Row(index, hand, outcome, before, after=replace(before, dealer=dealer))
    totals = tuple(map(sum, zip(before.totals, result.scores, strict=True)))
    played = before.played + 1
    if result.railroad is not None:
        ending: Ending | None = Ending(EndedBy.RAILROAD, result.railroad)
    elif (first := get_kind(game).find_side_out_first(hand, result, totals)) is not None:
        ending = Ending(EndedBy.TARGET, first)
    else:
        ending = _find_ending(game.rules, totals, played, by_scores=hand.scores.has_any)
        ending = ending or _find_mercy_ending(game.rules, totals)
    after = GameState(totals, played, game.seating.get_seat_to_left(dealer), ending)
    return Row(index, hand, result.outcome, before, after, result)


def find_leader(totals: Totals) -> Side | None:
    top = max(totals)
    return totals.index(top) if totals.count(top) == 1 else None


def _decides_result(game: Game, open_row: Row) -> bool:
    """Return whether an open hand was played out, and so must be settled even in a stopped game."""
    callers = get_kind(game).list_possible_callers(open_row.hand, open_row.before.totals)
    return open_row.index < len(game.hands) - 1 or bool(callers)


def _pass_deal_unscored(game: Game, row: Row) -> GameState:
    """Return the dealer and the hand count after a hand that is not scored."""
    step = 0 if row.hand.passed else 1
    dealer = game.seating.get_seat_to_left(row.dealer, step)
    return replace(row.before, played=row.before.played + step, dealer=dealer)


def _find_ending(rules: Rules, totals: Totals, played: int, *, by_scores: bool) -> Ending | None:
    """Return the ending that the totals alone make. Bare scores cannot show who made a bid."""
    ahead = find_leader(totals)
    if rules.target is None:
        over = 0 < rules.goal <= played and (ahead is not None or rules.ties_stand)
        return Ending(EndedBy.HANDS, ahead) if over else None
    may_go_out = by_scores or not rules.bidder_must_go_out
    if may_go_out and ahead is not None and totals[ahead] >= rules.target:
        return Ending(EndedBy.TARGET, ahead)
    return None


def _find_mercy_ending(rules: Rules, totals: Totals) -> Ending | None:
    top, second, *_ = sorted(totals, reverse=True)
    has_lost = rules.lose_at is not None and min(totals) <= rules.lose_at
    has_won = rules.win_by is not None and top - second >= rules.win_by
    is_over = (has_lost or has_won) and top > second
    return Ending(EndedBy.MERCY, totals.index(top)) if is_over else None


def _find_credited_lineup(game: Game, rows: list[Row]) -> Lineup:
    """Return, for each seat, whoever played most of its counted hands; the later one on a tie."""
    if not game.substitutes:
        return game.get_lineup(0)
    hands = [game.players] * game.start_hands
    hands += [game.get_lineup(row.index).names for row in rows if row.result]
    latest_first = hands[::-1] or [game.get_lineup(len(rows)).names]
    credited: list[str] = []
    for names in zip(*latest_first, strict=True):
        # Someone who changed seats can have the result of only one.
        candidates = Counter([name for name in names if name not in credited] or names)
        credited.append(candidates.most_common(1)[0][0])
    return Lineup(game.seating, tuple(credited))
