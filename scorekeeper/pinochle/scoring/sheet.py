"""Replays a game's hands into its sheet. Nothing here is ever stored as a fact."""

from collections import Counter
from dataclasses import dataclass, replace

from scorekeeper.pinochle.game import Game, Totals
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import EndedBy, Ending, Outcome, Result, Row, Standing
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.seating import Lineup, Side


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: tuple[Row, ...]
    following: Row  # the blank hand after them
    now: Standing
    current: Row | None  # the open hand or else the next; None once the game is over
    lineup: Lineup  # who is playing now, or whose result it is once the game is over

    @property
    def finished(self) -> bool:
        return self.now.ending is not None

    @property
    def has_scored_hand(self) -> bool:
        return any(row.result for row in self.rows)

    def row(self, index: int) -> Row:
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
            "finished": self.finished,
            "winner": self.now.winner,
            "ended_by": self.now.ending and self.now.ending.by,
        }


def replay(game: Game) -> Sheet:
    """Counting stops at the deciding hand, or at an open one: what follows is void."""
    totals, played = game.opening_totals, game.start_hands
    now = turn = Standing(totals, played, game.first_dealer, _ending(game.rules, totals, played))
    rows: list[Row] = []
    open_row = None
    for index, hand in enumerate(game.hands):
        if now.ending or open_row:
            row = Row(index, hand, Outcome.VOID, before=turn, after=now)
        else:
            row = play(game, index, hand, now)
            now, open_row = row.after, row if row.is_open else None
        turn = now if row.result else _moved_on(game, row)
        rows.append(row)
    following = Row(len(rows), game.blank_hand, Outcome.OPEN, before=turn, after=turn)
    if game.awarded is not None:
        now = replace(now, ending=Ending(EndedBy.STOPPED, game.awarded))
    elif game.stopped and not now.ending and not (open_row and _decides_result(game, open_row)):
        now = replace(now, ending=Ending(EndedBy.STOPPED, leader(now.totals)))
    current = None if now.ending else open_row or following
    lineup = game.lineup(current.index) if current else _credited(game, rows)
    return Sheet(tuple(rows), following, now, current, lineup)


def play(game: Game, index: int, hand: Hand, before: Standing) -> Row:
    dealer = before.dealer if hand.dealer is None else hand.dealer
    result = None if hand.passed else get_kind(game).score_hand(hand, before.totals)
    if result is None:
        outcome = Outcome.PASSED if hand.passed else Outcome.OPEN
        return Row(index, hand, outcome, before, after=replace(before, dealer=dealer))
    totals, played = tuple(map(sum, zip(before.totals, result.scores, strict=True))), before.played
    ending = _ending_after(game, hand, result, totals, played + 1)
    after = Standing(totals, played + 1, game.seating.left_of(dealer), ending)
    return Row(index, hand, result.outcome, before, after, result)


def leader(totals: Totals) -> Side | None:
    top = max(totals)
    return totals.index(top) if totals.count(top) == 1 else None


def _decides_result(game: Game, open_row: Row) -> bool:
    """Return whether an open hand was played out, and so must be settled even in a stopped game."""
    has_later_hands = open_row.index < len(game.hands) - 1
    return has_later_hands or bool(
        get_kind(game).list_possible_callers(open_row.hand, open_row.before.totals)
    )


def _moved_on(game: Game, row: Row) -> Standing:
    """The deal and the count after a hand that is not scored."""
    step = 0 if row.hand.passed else 1
    dealer = game.seating.left_of(row.dealer, step)
    return replace(row.before, played=row.before.played + step, dealer=dealer)


def _ending_after(
    game: Game, hand: Hand, result: Result, totals: Totals, played: int
) -> Ending | None:
    if result.railroad is not None:
        return Ending(EndedBy.RAILROAD, result.railroad)
    if (first := get_kind(game).find_side_out_first(hand, result, totals)) is not None:
        return Ending(EndedBy.TARGET, first)
    return _ending(game.rules, totals, played, by_scores=hand.scores.any_in)


def _ending(rules: Rules, totals: Totals, played: int, *, by_scores: bool = False) -> Ending | None:
    """The end that the totals alone make. Bare scores cannot show who made a bid."""
    ahead = leader(totals)
    if rules.target is None:
        over = played >= rules.goal and (ahead is not None or rules.ties_stand)
        return Ending(EndedBy.HANDS, ahead) if over else None
    may_go_out = by_scores or not rules.bidder_must_go_out
    if may_go_out and ahead is not None and totals[ahead] >= rules.target:
        return Ending(EndedBy.TARGET, ahead)
    return None


def _credited(game: Game, rows: list[Row]) -> Lineup:
    """For each seat, whoever played most of its counted hands; the later one on a tie."""
    if not game.substitutes:
        return game.lineup(0)
    hands = [game.players] * game.start_hands
    hands += [game.lineup(row.index).names for row in rows if row.result]
    latest_first = hands[::-1] or [game.lineup(len(rows)).names]
    credited: list[str] = []
    for names in zip(*latest_first, strict=True):
        # Someone who changed seats can have the result of only one.
        candidates = Counter([name for name in names if name not in credited] or names)
        credited.append(candidates.most_common(1)[0][0])
    return Lineup(game.seating, tuple(credited))
