"""Tests of whether one copy of a game continues another, so that taking it loses nothing."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from scorekeeper.pinochle import auction, card_points, result, sheet
from scorekeeper.pinochle.entry.facts import cancel_game_call
from scorekeeper.pinochle.entry.record import Change, GameRecord
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import HandKey, Moon
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.seating import Numbers

_DETAILS = ("start", "start_hands", "stopped", "awarded", "note", "rules.goal")
_get_setup = attrgetter("rules.key", "rules.house", "players", "first_dealer", "date")


def is_continuation(later: Game, earlier: Game) -> bool:
    """Return whether `later` has all of `earlier` and more. Both must spell players alike.

    Putting aside says nothing of the play, so it counts in either direction.
    """
    if _is_same_game(later, earlier) or not _keeps_details(later, earlier):
        return False
    rows = sheet.score_game(earlier).rows
    # A raised goal reopens a hand that was cut short by going out, so try both games' rules.
    games = (earlier, later)
    scored = (sheet.score_row(game, r.index, r.hand, r.before) for r in rows for game in games)
    still_open = {row.index for row in scored if row.is_open}
    settled = min(still_open, default=len(rows))
    if any(sub.from_hand <= settled for sub in {*later.substitutes} - {*earlier.substitutes}):
        return False
    for new, old in zip(sheet.score_game(later).rows, rows, strict=False):
        if old.index not in still_open:
            # Only a note may be added: a blank in a finished hand is an answer too.
            if replace(old.hand, note=old.hand.note or new.hand.note) != new.hand:
                return False
        elif not _extends_open_hand(later, new, old):
            return False
    return True


def restores_undone_change(later: Game, record: GameRecord, history: Sequence[Change]) -> bool:
    """Return whether a newer copy holds something that was removed or undone.

    `history` is every change made to `record`, in order, and spells its players as both games do.
    """
    earlier, new, now = record.game, sheet.score_game(later), record.sheet
    places = {edit.hand_id: edit.index for change in history for edit in change.hands}
    places |= {hand_id: index for index, hand_id in enumerate(record.hand_ids)}
    only_put_aside = _is_same_game(replace(later, put_aside=earlier.put_aside), earlier)
    for change in history:
        for edit in change.hands:
            kept, copied = now.get_row(places[edit.hand_id]), new.get_row(places[edit.hand_id])
            for past in filter(None, (edit.old, edit.new)):
                is_kept = contains_hand(earlier, kept, replace(kept, hand=past))
                if not is_kept and contains_hand(later, copied, replace(copied, hand=past)):
                    return True
        for details in change.details or ():
            if (_list_details(details) & _list_details(later)) - _list_details(earlier):
                return True
            if only_put_aside and details.put_aside == later.put_aside:
                return True
    return False


def _is_same_game(one: Game, other: Game) -> bool:
    return one.drop_rules_name().as_json() == other.drop_rules_name().as_json()


def contains_hand(game: Game, new: result.Row, old: result.Row) -> bool:
    """Return whether the new row's hand says all that the old one does."""
    return all(_keeps_hand_key(game, HandKey(key), new, old) for key in old.hand.as_json())


def _list_details(game: Game) -> set[object]:
    return {*game.substitutes, *((name, attrgetter(name)(game)) for name in _DETAILS)}


def _keeps_details(later: Game, earlier: Game) -> bool:
    unbegun = not (earlier.hands or earlier.carried_over)
    return (
        _get_setup(later) == _get_setup(earlier)
        and (unbegun or (later.start, later.start_hands) == (earlier.start, earlier.start_hands))
        and later.rules.goal >= earlier.rules.goal
        and len(later.hands) >= len(earlier.hands)
        and {*later.substitutes} >= {*earlier.substitutes}
        and later.stopped >= earlier.stopped
        and earlier.awarded in (None, later.awarded)
        and earlier.note in ("", later.note)
    )


def _extends_open_hand(game: Game, new: result.Row, old: result.Row) -> bool:
    if new.hand != old.hand and get_kind(game).count_call_shortfall(old.hand, old.before.totals):
        old = replace(old, hand=cancel_game_call(game, old.hand))  # the goal has moved since
    return contains_hand(game, new, old)


def _keeps_hand_key(game: Game, key: HandKey, new: result.Row, old: result.Row) -> bool:
    """Return whether the new hand keeps what the old one has for this key."""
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
            return _keeps_entries(card_points.fill_card_points(game.rules, new.hand), was)
        case HandKey.ADJUST:  # one side's gives the others 0
            return _keeps_entries(now, Numbers(n or None for n in was))
        case HandKey.MELD | HandKey.PLAYER_MELD | HandKey.SCORES:
            return _keeps_entries(now, was)
        case _:
            return bool(now == was)


def _keeps_entries(now: Numbers, was: Numbers, *, growing: bool = False) -> bool:
    pairs = zip(now, was, strict=True)
    return all(old in (None, new) or (growing and (new or 0) > (old or 0)) for new, old in pairs)
