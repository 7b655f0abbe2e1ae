"""Replays a game's hands into its sheet. Nothing here is ever stored as a fact."""

from dataclasses import dataclass, replace
from typing import Any

from ..game import Game
from ..hand import Hand
from .score import Result, score_hand


@dataclass(frozen=True, slots=True)
class Standing:
    """The game between two hands."""

    totals: tuple[int, ...]
    played: int
    dealer: int
    winner: int | None = None
    ended_by: str | None = None


@dataclass(frozen=True, slots=True)
class Row:
    hand: Hand
    outcome: str  # made, set, played, passed, open or void
    before: Standing
    after: Standing
    result: Result | None = None

    @property
    def dealer(self) -> int:
        return self.before.dealer if self.hand.dealer is None else self.hand.dealer

    @property
    def number(self) -> int:
        """As the table counts hands: an all-pass shares the number of the deal that follows."""
        return self.before.played + 1


@dataclass(frozen=True, slots=True)
class Sheet:
    rows: tuple[Row, ...]
    now: Standing
    current: int | None  # the index of the open or the next hand; None once the game is won

    @property
    def finished(self) -> bool:
        return self.now.winner is not None

    def row(self, index: int) -> Row:
        """A recorded hand, or the blank one after them."""
        return (
            self.rows[index] if index < len(self.rows) else Row(Hand(), "open", self.now, self.now)
        )

    def as_json(self) -> dict[str, Any]:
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
            "ended_by": self.now.ended_by,
        }


def replay(game: Game) -> Sheet:
    """Counting stops at the deciding hand, or at an open one: what follows is void."""
    totals = game.start or (0,) * len(game.sides)
    now = Standing(
        totals, game.start_hands, game.first_dealer, *_end(game, totals, game.start_hands)
    )
    rows: list[Row] = []
    for hand in game.hands:
        if now.winner is not None or (rows and rows[-1].outcome == "open"):
            break
        rows.append(play(game, now, hand))
        now = rows[-1].after
    is_open = bool(rows) and rows[-1].outcome == "open"
    current = None if now.winner is not None else len(rows) - is_open
    turn = _moved_on(game, rows[-1]) if is_open else now
    for hand in game.hands[len(rows) :]:
        rows.append(Row(hand, "void", turn, now))
        turn = _moved_on(game, rows[-1])
    return Sheet(tuple(rows), now, current)


def play(game: Game, before: Standing, hand: Hand) -> Row:
    dealer = before.dealer if hand.dealer is None else hand.dealer
    result = None if hand.passed else score_hand(game, hand, before.totals)
    if result is None:
        after = Standing(before.totals, before.played, dealer)
        return Row(hand, "passed" if hand.passed else "open", before, after)
    totals = tuple(map(sum, zip(before.totals, result.scores, strict=True)))
    end: tuple[int | None, str | None]
    if result.railroad is not None:
        end = result.railroad, "railroad"
    elif result.went_out is not None:
        end = result.went_out, "target"
    elif result.outcome == "made" and hand.bidder is not None:
        end = _end(game, totals, before.played + 1, made=game.side_of(hand.bidder))
    else:
        end = _end(game, totals, before.played + 1)
    after = Standing(totals, before.played + 1, game.left_of(dealer), *end)
    return Row(hand, result.outcome, before, after, result)


def _moved_on(game: Game, row: Row) -> Standing:
    """The deal and the count after a hand that is not scored."""
    step = 0 if row.hand.passed else 1
    return replace(
        row.before, played=row.before.played + step, dealer=game.left_of(row.dealer, step)
    )


def _end(
    game: Game, totals: tuple[int, ...], played: int, made: int | None = None
) -> tuple[int | None, str | None]:
    """The winner and how, if these totals end the game. `made` has just made its bid."""
    rules, top = game.rules, max(totals)
    leader = totals.index(top) if totals.count(top) == 1 else None
    winner = None
    if rules.target is None:
        winner = leader if played >= (rules.hands or 0) else None
    elif top >= rules.target:
        out = made if made is not None and totals[made] >= rules.target else None
        first_right = rules.bidder_must_go_out or (rules.both_out == "bidder" and out is not None)
        winner = out if first_right else leader
    return winner, None if winner is None else "target" if rules.target else "hands"
