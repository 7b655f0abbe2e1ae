"""Changes that are not one tap: a whole hand, its removal, and the game's details."""

from collections.abc import Container, Mapping
from dataclasses import replace

from scorekeeper.pinochle.entry import seats
from scorekeeper.pinochle.entry.answers import reopen_later_hand
from scorekeeper.pinochle.entry.dealers import move_bids_with_deal, pin_dealers
from scorekeeper.pinochle.entry.record import (
    Amendment,
    Change,
    GameRecord,
    HandId,
    HandPut,
    HandRemoval,
    compute_change,
    do_change,
    hash_hand,
)
from scorekeeper.pinochle.errors import ConflictError, NotFoundError, StaleVersionError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.pinochle.validation import games
from scorekeeper.pinochle.validation.hands import parse_hand, set_stuck_bidder

Versions = Container[str] | None  # those that a program will accept; None is any


def put_hand(record: GameRecord, number: int, value: object, versions: Versions) -> Change | None:
    """Records or replaces a hand, counted from 1."""
    game = record.game
    if not 1 <= number <= len(game.hands) + 1:
        raise NotFoundError(f"There is no hand {number}: the next is hand {len(game.hands) + 1}.")
    row = record.sheet.get_row(number - 1)
    hand = set_stuck_bidder(row, parse_hand(game, row.index, value))
    if record.is_recorded(row) and hand == row.hand:
        return None
    _check_version(record, versions)
    check_can_add_hand(record, row)
    get_kind(game).check_in_turn(row, hand)
    hands = pin_dealers(record, game, {**record.hands, record.get_hand_id(row): hand})
    changed = replace(game, hands=tuple(hands.values()))
    games.check_not_left_open(changed, score_game(changed), row.index)
    return compute_change(record, HandPut(row.number), game, hands)


def remove_hand_by_number(record: GameRecord, number: int, versions: Versions) -> Change | None:
    _check_version(record, versions)
    if not 1 <= number <= len(record.hand_ids):
        raise NotFoundError(f"There is no hand {number}.")
    row = record.sheet.rows[number - 1]
    return compute_change(record, HandRemoval(row.number), *_remove_row(record, row))


def remove_hand_by_id(record: GameRecord, hand_id: HandId, seen: str) -> Change | None:
    """`seen` is the fingerprint of the hand as the phone showed it."""
    row = record.find_row(hand_id)
    if row is None or not record.is_recorded(row):
        return None
    if seen != hash_hand(row.hand):
        raise ConflictError("That hand has just been changed, so it was not removed. Look again.")
    game, hands = _remove_row(record, row)
    return compute_change(
        record, HandRemoval(row.number), game, reopen_later_hand(record, game, hands)
    )


def amend_details(
    record: GameRecord,
    act: Amendment,
    given: Mapping[games.Detail, object],
    versions: Versions = None,
) -> Change | None:
    game, hands = games.apply_details(record.game, given), record.hands
    if game == record.game:
        return None
    _check_version(record, versions)
    if hands and game.first_dealer != record.game.first_dealer:
        hands = move_bids_with_deal(record, game, hands, named=record.hand_ids[0])
        hands = drop_blank_last_hand(game, hands)
    return compute_change(record, act, game, hands)


def amend_and_reopen(
    record: GameRecord, act: Amendment, given: Mapping[games.Detail, object]
) -> Change | None:
    """Amend a game from a page, which can go on to ask a question that new totals raise."""
    change = amend_details(record, act, given)
    if change is None:
        return None
    amended = do_change(record, change)
    details = replace(amended.game, hands=record.game.hands)
    return compute_change(record, act, details, reopen_later_hand(record, details, amended.hands))


def set_final_totals(
    record: GameRecord, totals: object, *, over_hands: bool = False
) -> Change | None:
    """The game's whole result, as each side's final total. An award stands.

    With `over_hands`, for a table that went over to paper, it takes the place of any hands.
    """
    game = record.game
    if game.hands and not over_hands:
        raise ConflictError(
            "That game has hands entered, so it cannot take two totals. Correct those."
        )
    given: dict[games.Detail, object] = {
        games.Detail.START: games.parse_totals(game, totals, "totals"),
        games.Detail.START_HANDS: game.rules.hands,
        games.Detail.STOPPED: False,
        games.Detail.PUT_ASIDE: False,
    }
    given[games.Detail.STOPPED] = not score_game(
        games.apply_details(replace(game, hands=()), given)
    ).is_finished
    return compute_change(record, Amendment.CARRIED_OVER, games.apply_details(game, given), {})


def check_can_add_hand(record: GameRecord, row: Row) -> None:
    current = record.sheet.current
    if record.is_recorded(row) or record.is_current(row):
        return
    if current is None:
        raise ConflictError("The game is over, so no hand can be added.")
    raise ConflictError(f"Hand {current.number} must be finished first.")


def drop_blank_last_hand(game: Game, hands: Mapping[HandId, Hand]) -> dict[HandId, Hand]:
    """A last hand about which nothing is left said has not been begun."""
    items = list(hands.items())
    return dict(items[:-1] if items[-1][1] == game.blank_hand else items)


def _remove_row(record: GameRecord, row: Row) -> tuple[Game, dict[HandId, Hand]]:
    game = replace(record.game, substitutes=seats.renumber_substitutes(record.game, row.index + 1))
    others = {key: hand for key, hand in record.hands.items() if key != record.get_hand_id(row)}
    return game, pin_dealers(record, game, others)


def _check_version(record: GameRecord, versions: Versions) -> None:
    if versions is not None and str(record.version) not in versions:
        raise StaleVersionError(f"The game has changed: it is now at version {record.version}.")
