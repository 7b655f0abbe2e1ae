"""Changes that are not one tap: a whole hand, its removal, and the game's details."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import asdict, replace

from ..game import Game, Substitute
from ..hand import Hand
from ..refusal import Conflict, Missing, Stale, shown
from ..scoring.sheet import Row, replay
from ..seating import Seat, name_key
from ..validation import values
from ..validation.details import Detail, with_details
from ..validation.games import check_not_left_open
from ..validation.hands import check_in_turn, read_hand, with_stuck_dealer
from .changes import Amended, Change, HandPut, HandRemoved, change_to
from .dealing import following_the_deal, keeping_dealers
from .record import HandId, Record, fingerprint

Versions = Container[str] | None  # those that a program will accept; None is any


def put_hand(record: Record, number: int, value: object, versions: Versions) -> Change | None:
    """Records or replaces a hand, counted from 1."""
    game = record.game
    if not 1 <= number <= len(game.hands) + 1:
        raise Missing(f"There is no hand {number}: the next is hand {len(game.hands) + 1}.")
    row = record.sheet.row(number - 1)
    hand = with_stuck_dealer(row, read_hand(game, row.index, value))
    if record.is_recorded(row) and hand == row.hand:
        return None
    _check_version(record, versions)
    check_can_add(record, row)
    check_in_turn(game, row, hand)
    hands = keeping_dealers(record, game, {**record.hands, record.id_of(row): hand})
    changed = replace(game, hands=tuple(hands.values()))
    check_not_left_open(changed, replay(changed), row.index)
    return change_to(record, HandPut(row.number), game, hands)


def delete_hand(record: Record, number: int, versions: Versions) -> Change | None:
    _check_version(record, versions)
    if not 1 <= number <= len(record.hand_ids):
        raise Missing(f"There is no hand {number}.")
    return _removal(record, record.sheet.rows[number - 1])


def remove_hand(record: Record, hand_id: HandId, seen: str) -> Change | None:
    """`seen` is the fingerprint of the hand as the phone showed it."""
    row = record.row_of(hand_id)
    if row is None or not record.is_recorded(row):
        return None
    if seen != fingerprint(row.hand):
        raise Conflict("That hand has just been changed, so it was not removed. Look again.")
    return _removal(record, row)


def amend(
    record: Record, act: Amended, given: Mapping[Detail, object], versions: Versions = None
) -> Change | None:
    game, hands = with_details(record.game, given), record.hands
    if game == record.game:
        return None
    _check_version(record, versions)
    if hands and game.first_dealer != record.game.first_dealer:
        hands = following_the_deal(record, game, hands, named=record.hand_ids[0])
        hands = without_blank_last(game, hands)
    return change_to(record, act, game, hands)


def add_substitute(record: Record, given: Mapping[str, object]) -> Change | None:
    made = [asdict(each) for each in record.game.substitutes]
    return amend(record, Amended.SUBSTITUTES, {Detail.SUBSTITUTES: [*made, given]})


def drop_substitute(record: Record, seat: Seat, from_hand: int) -> Change | None:
    kept = [e for e in record.game.substitutes if (e.seat, e.from_hand) != (seat, from_hand)]
    given = {Detail.SUBSTITUTES: [asdict(each) for each in _needed(record.game, kept)]}
    return amend(record, Amended.SUBSTITUTES, given)


def correct_name(record: Record, wrong: str, right: str) -> Change | None:
    """Puts another player in every hand that one has. If both are in the game, they swap."""
    game, right = record.game, values.name(right, "name")
    if wrong not in game.everyone:
        raise Conflict(f"Nobody called {shown(wrong)} is in this game now.")
    swaps = {name: wrong for name in game.everyone if name_key(name) == name_key(right)}
    swaps[wrong] = right
    corrected = game.with_names(lambda name: swaps.get(name, name))
    return change_to(record, Amended.NAMES, corrected, record.hands)


def check_can_add(record: Record, row: Row) -> None:
    current = record.sheet.current
    if record.is_recorded(row) or record.is_current(row):
        return
    if current is None:
        raise Conflict("The game is over, so no hand can be added.")
    raise Conflict(f"Hand {current.number} must be finished first.")


def without_blank_last(game: Game, hands: Mapping[HandId, Hand]) -> dict[HandId, Hand]:
    """A last hand about which nothing is left said has not been begun."""
    items = list(hands.items())
    return dict(items[:-1] if items[-1][1] == game.blank_hand else items)


def _removal(record: Record, row: Row) -> Change | None:
    game = replace(record.game, substitutes=_substitutes_without(record.game, row.index + 1))
    others = {key: hand for key, hand in record.hands.items() if key != record.id_of(row)}
    return change_to(record, HandRemoved(row.number), game, keeping_dealers(record, game, others))


def _substitutes_without(game: Game, removed: int) -> tuple[Substitute, ...]:
    """Everyone keeps the hands they played. One who played only the removed hand drops out."""
    latest = {
        (each.from_hand - 1 if each.from_hand > removed else each.from_hand, each.seat): each.player
        for each in game.substitutes
    }
    moved = (Substitute(from_hand, seat, player) for (from_hand, seat), player in latest.items())
    return _needed(game, moved)


def _needed(game: Game, substitutes: Iterable[Substitute]) -> tuple[Substitute, ...]:
    """Without any who would be coming back to a seat that they have not left."""
    sitting, kept = list(game.players), []
    for each in sorted(substitutes):
        if sitting[each.seat] != each.player:
            sitting[each.seat] = each.player
            kept.append(each)
    return tuple(kept)


def _check_version(record: Record, versions: Versions) -> None:
    if versions is not None and str(record.version) not in versions:
        raise Stale(f"The game has changed: it is now at version {record.version}.")
