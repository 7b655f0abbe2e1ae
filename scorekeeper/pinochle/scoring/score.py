"""Scores one hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..game import Game
from ..hand import Hand, all_in, entry, total
from ..rules.rules import Rules


@dataclass(frozen=True, slots=True)
class Line:
    """One side's sum for a hand. A part that was not reached is None."""

    score: int
    meld: int | None = None
    cards: int | None = None
    nine: int = 0
    adjust: int = 0
    meld_lost: bool = False
    cards_lost: bool = False
    why_lost: str = ""  # for any reason but a set


@dataclass(frozen=True, slots=True)
class Result:
    outcome: str  # made, set or played
    lines: tuple[Line, ...]
    short_by: int = 0
    railroad: int | None = None  # the side that took every trick, where that wins
    went_out: int | None = None  # the side that reached the target in mid-hand

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(line.score for line in self.lines)


def score_hand(game: Game, hand: Hand, totals: Sequence[int]) -> Result | None:
    """The result of a hand played from these totals, or None while a fact is missing."""
    if game.rules.bidding:
        return _with_bid(game, hand)
    for result in _checks(game, hand):
        over = _over(game, result, totals)
        if result.railroad is not None:
            return result
        if len(over) == 1:
            return replace(result, went_out=over[0])
        if over:
            return replace(result, went_out=hand.called) if hand.called in over else None
    return _after_cards(game, hand) if _played_out(game.rules, hand) else None


def rivals_for_game(game: Game, hand: Hand, totals: Sequence[int]) -> list[int]:
    """The sides that passed the target at one check, if several did: one of them called first."""
    overs = (_over(game, result, totals) for result in _checks(game, hand))
    over = next(filter(None, overs), []) if game.rules.ends_at_once else []
    return over if len(over) > 1 else []


def call_short_by(game: Game, hand: Hand, totals: Sequence[int]) -> int:
    if hand.called is None or game.rules.target is None:
        return 0
    best = max(result.lines[hand.called].score for result in _checks(game, hand))
    return max(0, game.rules.target - totals[hand.called] - best)


def counted_meld(rules: Rules, meld: int) -> int:
    return meld if meld >= rules.min_meld else 0


def _played_out(rules: Rules, hand: Hand) -> bool:
    return all_in(hand.meld) and all_in(hand.cards) and total(hand.cards) == rules.card_points


def _railroad(game: Game, hand: Hand) -> int | None:
    if not game.rules.railroad or len(hand.no_tricks) != len(game.sides) - 1:
        return None
    return next(side for side in game.sides if side not in hand.no_tricks)


def _nine(rules: Rules, hand: Hand, side: int) -> int:
    return rules.nine if hand.nine == side else 0


def _meld_line(rules: Rules, hand: Hand, side: int) -> Line:
    """A side's nine and meld, with no need to save it."""
    meld, nine = entry(hand.meld, side) or 0, _nine(rules, hand, side)
    kept = counted_meld(rules, meld)
    why = f"meld under {rules.min_meld}" if kept < meld else ""
    return Line(nine + kept, meld, nine=nine, meld_lost=kept < meld, why_lost=why)


def _full_line(rules: Rules, hand: Hand, side: int) -> Line:
    laid, cards = _meld_line(rules, hand, side), entry(hand.cards, side) or 0
    meld, nine = laid.meld, laid.nine
    if cards < rules.min_cards:
        return Line(nine, meld, cards, nine, 0, True, True, f"cards under {rules.min_cards}")
    if meld and rules.save_meld == "trick" and side in hand.no_tricks:
        return Line(nine, meld, cards, nine, meld_lost=True, why_lost="no trick")
    if meld and rules.save_meld == "points" and not cards:
        return Line(nine, meld, cards, nine, meld_lost=True, why_lost="no points")
    return Line(laid.score + cards, meld, cards, nine, 0, laid.meld_lost, False, laid.why_lost)


def _adjusted(lines: Sequence[Line], hand: Hand) -> tuple[Line, ...]:
    if not hand.adjust:
        return tuple(lines)
    pairs = zip(lines, hand.adjust, strict=True)
    return tuple(replace(line, score=line.score + n, adjust=n) for line, n in pairs)


def _with_bid(game: Game, hand: Hand) -> Result | None:
    rules, stake = game.rules, game.rules.moon if hand.moon else hand.bid
    if hand.bidder is None or stake is None or hand.moon == "announced":
        return None
    bidders = game.side_of(hand.bidder)
    if hand.moon == "made":
        lines = [Line(stake if side == bidders else 0) for side in game.sides]
        return Result("made", _adjusted(lines, hand), railroad=bidders if rules.railroad else None)
    if hand.thrown_in or hand.moon:
        if any(entry(hand.meld, side) is None for side in game.sides if side != bidders):
            return None
        lines = [_meld_line(rules, hand, side) for side in game.sides]
        lines[bidders] = Line(-stake, entry(hand.meld, bidders), meld_lost=True)
        return Result("set", _adjusted(lines, hand))
    if not _played_out(rules, hand):
        return None
    lines = [_full_line(rules, hand, side) for side in game.sides]
    own, railroad = lines[bidders], _railroad(game, hand)
    if own.score >= stake or railroad == bidders:
        return Result("made", _adjusted(lines, hand), railroad=railroad)
    lines[bidders] = Line(
        -stake, own.meld, own.cards, meld_lost=True, cards_lost=True, why_lost=own.why_lost
    )
    # Under the least card points, the miss is the cards that would have made it.
    held = counted_meld(rules, own.meld or 0) if own.cards_lost else own.score - (own.cards or 0)
    short_by = max(stake - held, rules.min_cards) - (own.cards or 0)
    return Result("set", _adjusted(lines, hand), short_by, railroad)


def _after_cards(game: Game, hand: Hand) -> Result:
    lines = [_full_line(game.rules, hand, side) for side in game.sides]
    railroad = _railroad(game, hand) if _played_out(game.rules, hand) else None
    return Result("played", _adjusted(lines, hand), railroad=railroad)


def _checks(game: Game, hand: Hand) -> Iterator[Result]:
    """A hand without a bid as it stands after the nine, the meld and the cards."""
    rules = game.rules
    nines = (_nine(rules, hand, side) for side in game.sides)
    yield Result("played", tuple(Line(nine, nine=nine) for nine in nines))
    ended = hand.called is not None or _played_out(rules, hand)
    if ended or (all_in(hand.meld) and not game.melds_in_play):
        yield Result("played", tuple(_meld_line(rules, hand, side) for side in game.sides))
    if ended:
        yield _after_cards(game, hand)


def _over(game: Game, result: Result, totals: Sequence[int]) -> list[int]:
    target = game.rules.target
    return [s for s in game.sides if target and totals[s] + result.lines[s].score >= target]
