"""Changes that are not one tap: a whole hand, its removal, and the game's details."""

from collections.abc import Container, Mapping
from dataclasses import replace

from scorekeeper.pinochle import kinds, result, sheet
from scorekeeper.pinochle.entry import dealers, seats
from scorekeeper.pinochle.entry import record as records
from scorekeeper.pinochle.entry.answers import reopen_later_hand
from scorekeeper.pinochle.entry.record import Amendment, Change, GameRecord, HandId, Hands
from scorekeeper.pinochle.errors import ConflictError, NotFoundError, StaleVersionError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.validation import games
from scorekeeper.pinochle.validation.games import Detail
from scorekeeper.pinochle.validation.hands import parse_hand, set_stuck_bidder

Details = Mapping[Detail, object]
Versions = Container[str] | None  # those that a program will accept; None is any


def put_hand(record: GameRecord, number: int, value: object, versions: Versions) -> Change | None:
    """Return the change that records or replaces a hand, counted from 1."""
    game = record.game
    if not 1 <= number <= len(game.hands) + 1:
        raise NotFoundError(
            f"There is no hand {number}. The next one is hand {len(game.hands) + 1}."
        )
    row = record.sheet.get_row(number - 1)
    hand = set_stuck_bidder(row, parse_hand(game, row.index, value))
    if record.is_recorded(row) and hand == row.hand:
        return None
    _check_version(record, versions)
    check_can_add_hand(record, row)
    kinds.get_kind(game).check_in_turn(row, hand)
    hands = dealers.pin_dealers(record, game, {**record.hands, record.get_hand_id(row): hand})
    changed = replace(game, hands=tuple(hands.values()))
    games.check_not_left_open(changed, sheet.score_game(changed), row.index)
    return records.compute_change(record, records.HandPut(row.number), game, hands)


def remove_hand_by_number(record: GameRecord, number: int, versions: Versions) -> Change | None:
    _check_version(record, versions)
    if not 1 <= number <= len(record.hand_ids):
        raise NotFoundError(f"There is no hand {number}.")
    row = record.sheet.rows[number - 1]
    game, hands = _remove_row(record, row)
    return records.compute_change(record, records.HandRemoval(row.number), game, hands)


def remove_hand_by_id(record: GameRecord, hand_id: HandId, seen: str) -> Change | None:
    """Return the change that removes a hand. `seen` is its `hash_hand` as the phone showed it."""
    row = record.find_row(hand_id)
    if row is None or not record.is_recorded(row):
        return None
    if seen != records.hash_hand(row.hand):
        raise ConflictError(
            "That hand was just changed, so it was not removed. Check it and try again."
        )
    game, hands = _remove_row(record, row)
    hands = reopen_later_hand(record, game, hands)
    return records.compute_change(record, records.HandRemoval(row.number), game, hands)


def insert_hand(record: GameRecord, before: HandId) -> Change:
    """Return the change that puts a blank hand before another, for one that was forgotten."""
    game, row = record.game, record.find_row(before)
    if row is None or not may_insert_before(record, row):
        raise ConflictError("The sheet has changed, so no hand was inserted. Check it first.")
    games.check_hand_limit(len(game.hands) + 1)
    moved = tuple(
        replace(sub, from_hand=sub.from_hand + (sub.from_hand > row.index))
        for sub in game.substitutes
    )
    # Other phones may already be entering the next hand under its id, so this takes the one after.
    hand_id, old = record.next_hand_id + 1, list(record.hands.items())
    hands = dict([*old[: row.index], (hand_id, game.blank_hand), *old[row.index :]])
    pinned = dealers.pin_dealers(record, game, hands)
    edits = [
        records.HandChange(key, index, hand, pinned[key])
        for index, (key, hand) in enumerate(old)
        if pinned[key] != hand
    ]
    edits.append(records.HandChange(hand_id, row.index, None, game.blank_hand))
    details = None if moved == game.substitutes else (game, replace(game, substitutes=moved))
    return Change(records.HandInsertion(row.number), tuple(edits), details)


def may_insert_before(record: GameRecord, row: result.Row) -> bool:
    is_blank = row.hand == record.game.blank_hand  # as it is when it has just been inserted
    return record.is_recorded(row) and row.outcome is not result.Outcome.VOID and not is_blank


def amend_details(
    record: GameRecord, act: Amendment, given: Details, versions: Versions = None
) -> Change | None:
    game, hands = games.apply_details(record.game, given), record.hands
    if game == record.game:
        return None
    _check_version(record, versions)
    if hands and game.first_dealer != record.game.first_dealer:
        hands = dealers.move_bids_with_deal(record, game, hands, named=record.hand_ids[0])
        hands = drop_blank_last_hand(game, hands)
    return records.compute_change(record, act, game, hands)


def amend_and_reopen(record: GameRecord, act: Amendment, given: Details) -> Change | None:
    """Amend a game from a page, which can go on to ask a question that new totals raise."""
    if (change := amend_details(record, act, given)) is None:
        return None
    amended = records.do_change(record, change)
    game = replace(amended.game, hands=record.game.hands)
    return records.compute_change(record, act, game, reopen_later_hand(record, game, amended.hands))


def set_final_totals(
    record: GameRecord, totals: object, award: Details, *, over_hands: bool = False
) -> Change | None:
    """Return the change that gives a game its final totals. Its award stays, unless given.

    With `over_hands`, for a table that went over to paper, it takes the place of any hands.
    """
    game = record.game
    if game.hands and not over_hands:
        message = "That game has hands entered, so it cannot take final totals. Correct its hands."
        raise ConflictError(message)
    start = games.parse_totals(game, totals, "totals")
    given = {**award, Detail.START: start, Detail.START_HANDS: game.rules.hands}
    game = games.apply_details(game, {**given, Detail.STOPPED: False, Detail.PUT_ASIDE: False})
    game = replace(game, stopped=not sheet.score_game(replace(game, hands=())).is_finished)
    return records.compute_change(record, Amendment.CARRIED_OVER, game, {})


def check_can_add_hand(record: GameRecord, row: result.Row) -> None:
    if record.is_recorded(row) or record.is_current(row):
        return
    if (current := record.sheet.current) is None:
        raise ConflictError("The game is over, so no hand can be added.")
    raise ConflictError(f"Hand {current.number} must be finished first.")


def drop_blank_last_hand(game: Game, hands: Hands) -> Hands:
    """Return the hands without a blank last one, which has not been begun."""
    items = list(hands.items())
    return dict(items[:-1] if items[-1][1] == game.blank_hand else items)


def _remove_row(record: GameRecord, row: result.Row) -> tuple[Game, Hands]:
    game = replace(record.game, substitutes=seats.renumber_substitutes(record.game, row.index + 1))
    others = {key: hand for key, hand in record.hands.items() if key != record.get_hand_id(row)}
    return game, dealers.pin_dealers(record, game, others)


def _check_version(record: GameRecord, versions: Versions) -> None:
    if versions is not None and str(record.version) not in versions:
        raise StaleVersionError(f"The game has changed: it is now at version {record.version}.")
