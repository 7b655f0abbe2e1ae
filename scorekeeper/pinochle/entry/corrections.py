"""Changes that are not one tap: a whole hand, its removal, and the game's details."""

from collections.abc import Container, Mapping
from dataclasses import replace

from scorekeeper.pinochle.entry import seats
from scorekeeper.pinochle.entry.answers import reopen_later_hand
from scorekeeper.pinochle.entry.changes import Amended, Change, HandPut, HandRemoved, change_to, do
from scorekeeper.pinochle.entry.dealing import following_the_deal, keeping_dealers
from scorekeeper.pinochle.entry.record import HandId, Record, fingerprint
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.refusal import Conflict, Missing, Stale
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.scoring.sheet import replay
from scorekeeper.pinochle.validation.details import Detail, read_totals, with_details
from scorekeeper.pinochle.validation.games import check_not_left_open
from scorekeeper.pinochle.validation.hands import read_hand, with_stuck_dealer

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
    get_kind(game).check_in_turn(row, hand)
    hands = keeping_dealers(record, game, {**record.hands, record.id_of(row): hand})
    changed = replace(game, hands=tuple(hands.values()))
    check_not_left_open(changed, replay(changed), row.index)
    return change_to(record, HandPut(row.number), game, hands)


def delete_hand(record: Record, number: int, versions: Versions) -> Change | None:
    _check_version(record, versions)
    if not 1 <= number <= len(record.hand_ids):
        raise Missing(f"There is no hand {number}.")
    row = record.sheet.rows[number - 1]
    return change_to(record, HandRemoved(row.number), *_remove_row(record, row))


def remove_hand(record: Record, hand_id: HandId, seen: str) -> Change | None:
    """`seen` is the fingerprint of the hand as the phone showed it."""
    row = record.row_of(hand_id)
    if row is None or not record.is_recorded(row):
        return None
    if seen != fingerprint(row.hand):
        raise Conflict("That hand has just been changed, so it was not removed. Look again.")
    game, hands = _remove_row(record, row)
    return change_to(record, HandRemoved(row.number), game, reopen_later_hand(record, game, hands))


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


def amend_and_ask(record: Record, act: Amended, given: Mapping[Detail, object]) -> Change | None:
    """Amend a game from a page, which can go on to ask a question that new totals raise."""
    change = amend(record, act, given)
    if change is None:
        return None
    amended = do(record, change)
    details = replace(amended.game, hands=record.game.hands)
    return change_to(record, act, details, reopen_later_hand(record, details, amended.hands))


def kept_on_paper(record: Record, totals: object, *, over_hands: bool = False) -> Change | None:
    """The game's whole result, as each side's final total. An award stands.

    With `over_hands`, for a table that went over to paper, it takes the place of any hands.
    """
    game = record.game
    if game.hands and not over_hands:
        raise Conflict("That game has hands entered, so it cannot take two totals. Correct those.")
    given: dict[Detail, object] = {
        Detail.START: read_totals(game, totals, "totals"),
        Detail.START_HANDS: game.rules.hands,
        Detail.STOPPED: False,
        Detail.PUT_ASIDE: False,
    }
    given[Detail.STOPPED] = not replay(with_details(replace(game, hands=()), given)).finished
    return change_to(record, Amended.CARRIED_OVER, with_details(game, given), {})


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


def _remove_row(record: Record, row: Row) -> tuple[Game, dict[HandId, Hand]]:
    game = replace(record.game, substitutes=seats.without_hand(record.game, row.index + 1))
    others = {key: hand for key, hand in record.hands.items() if key != record.id_of(row)}
    return game, keeping_dealers(record, game, others)


def _check_version(record: Record, versions: Versions) -> None:
    if versions is not None and str(record.version) not in versions:
        raise Stale(f"The game has changed: it is now at version {record.version}.")
