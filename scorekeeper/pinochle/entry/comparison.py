"""Whether one copy of a game is another, played on. Taking such a copy loses nothing."""

from collections.abc import Sequence
from dataclasses import replace

from scorekeeper.pinochle import auction
from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.entry.facts import cancel_game_call
from scorekeeper.pinochle.entry.record import Change, GameRecord
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand, HandKey, Moon
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.seating import Numbers
from scorekeeper.pinochle.sheet import score_game, score_row

_DETAILS = ("start", "start_hands", "stopped", "awarded", "note")


def is_continuation(later: Game, earlier: Game) -> bool:
    """`later` says all that `earlier` does, and more. Both must spell their players alike.

    Putting aside says nothing of the play, so it counts in either direction.
    """
    if later.as_json() == earlier.as_json() or not _keeps_details(later, earlier):
        return False
    rows = score_game(earlier).rows
    still_open = [
        row.index
        for row in rows
        if _is_open_under_rules(row, earlier) or _is_open_under_rules(row, later)
    ]
    settled = min(still_open, default=len(rows))
    if any(each.from_hand <= settled for each in {*later.substitutes} - {*earlier.substitutes}):
        return False
    return all(
        _extends_open_hand(later, new, old)
        if old.index in still_open
        else _differs_only_by_note(new, old)
        for new, old in zip(score_game(later).rows, rows, strict=False)
    )


def restores_undone_change(later: Game, record: GameRecord, history: Sequence[Change]) -> bool:
    """Return whether a copy that has gone further holds something that was removed or undone.

    `history` is every change made to `record`, in order, and spells its players as both games do.
    """
    earlier, new, now = record.game, score_game(later), record.sheet
    places = {each.hand_id: each.index for change in history for each in change.hands}
    places |= {hand_id: index for index, hand_id in enumerate(record.hand_ids)}
    only_put_aside = replace(later, put_aside=earlier.put_aside).as_json() == earlier.as_json()
    for change in history:
        for each in change.hands:
            for past in filter(None, (each.old, each.new)):
                is_kept = _row_contains_hand(earlier, now.get_row(places[each.hand_id]), past)
                if not is_kept and _row_contains_hand(
                    later, new.get_row(places[each.hand_id]), past
                ):
                    return True
        for details in change.details or ():
            if (_list_details(details) & _list_details(later)) - _list_details(earlier):
                return True
            if only_put_aside and details.put_aside == later.put_aside:
                return True
    return False


def _row_contains_hand(game: Game, row: Row, hand: Hand) -> bool:
    """Return whether a row says all that this hand does."""
    return all(
        _keeps_hand_key(game, HandKey(key), row, replace(row, hand=hand)) for key in hand.as_json()
    )


def _list_details(game: Game) -> set[object]:
    return {
        *game.substitutes,
        ("goal", game.rules.goal),
        *((key, getattr(game, key)) for key in _DETAILS),
    }


def _keeps_details(later: Game, earlier: Game) -> bool:
    def beginning(game: Game) -> tuple[object, ...]:
        return game.rules.key, game.rules.house, game.players, game.first_dealer, game.date

    unbegun = not (earlier.hands or earlier.carried_over)
    return (
        beginning(later) == beginning(earlier)
        and (unbegun or (later.start, later.start_hands) == (earlier.start, earlier.start_hands))
        and later.rules.goal >= earlier.rules.goal
        and len(later.hands) >= len(earlier.hands)
        and {*later.substitutes} >= {*earlier.substitutes}
        and later.stopped >= earlier.stopped
        and earlier.awarded in (None, later.awarded)
        and earlier.note in ("", later.note)
    )


def _is_open_under_rules(row: Row, game: Game) -> bool:
    """A raised goal opens again a hand that was cut short by going out."""
    return score_row(game, row.index, row.hand, row.before).is_open


def _differs_only_by_note(new: Row, old: Row) -> bool:
    """A blank in a finished hand is an answer too: no adjustment, or a trick taken."""
    return replace(old.hand, note=old.hand.note or new.hand.note) == new.hand


def _extends_open_hand(game: Game, new: Row, old: Row) -> bool:
    if new.hand != old.hand and get_kind(game).count_call_shortfall(old.hand, old.before.totals):
        old = replace(
            old, hand=cancel_game_call(game, old.hand)
        )  # the goal has moved away from the call
    return all(_keeps_hand_key(game, HandKey(key), new, old) for key in old.hand.as_json())


def _keeps_hand_key(game: Game, key: HandKey, new: Row, old: Row) -> bool:
    """For a key that the old hand has."""
    now, was = getattr(new.hand, key), getattr(old.hand, key)
    match key:
        case HandKey.AUCTION_SO_FAR:
            calls = auction.list_calls(game.seating, new.hand, new.dealer)
            return new.dealer == old.dealer and bool(calls[: len(was)] == was)
        case HandKey.MOON:
            return now is was or (was is Moon.ANNOUNCED and now is not None)
        case HandKey.MELD if game.melds_in_play:
            return _keeps_entries(now, was, growing=True)
        case HandKey.PLAYER_MELD if game.melds_in_play:
            return True  # it is the side's meld over again
        case HandKey.CARDS:  # those that follow from the rest are blank while a question is open
            return _keeps_entries(fill_card_points(game.rules, new.hand), was)
        case HandKey.ADJUST:  # one side's gives the others 0
            return _keeps_entries(now, Numbers(n or None for n in was))
        case HandKey.MELD | HandKey.PLAYER_MELD | HandKey.SCORES:
            return _keeps_entries(now, was)
        case _:
            return bool(now == was)


def _keeps_entries(now: Numbers, was: Numbers, *, growing: bool = False) -> bool:
    return all(
        old in (None, new) or (growing and (new or 0) > (old or 0))
        for new, old in zip(now, was, strict=True)
    )
