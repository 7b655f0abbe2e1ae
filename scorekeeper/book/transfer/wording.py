"""The words of a report's lines."""

from scorekeeper.pinochle.entry import differences
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import HandKey
from scorekeeper.pinochle.night import copies
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.result import EndedBy

_HAND_PARTS = {
    HandKey.CARDS: "card points",
    HandKey.ADJUST: "adjustment",
    HandKey.PASSED: "all pass",
    HandKey.PLAYER_MELD: "meld by player",
    HandKey.BIDDER_MELD: "meld",
    HandKey.BIDDER_CARDS: "card points",
    HandKey.CALLED: "call of game",
    HandKey.AUCTION_SO_FAR: "auction",
    HandKey.THROWN_IN: "throw-in",
    HandKey.UNSEEN: "unseen widow",
    HandKey.STUCK: "stuck dealer",
    HandKey.CONCEDED: "concession",
}


def name_hand_part(key: HandKey) -> str:
    return _HAND_PARTS.get(key, key.replace("_", " "))


def format_score(record: GameRecord) -> tuple[str, str]:
    """Return a game's score and its result, as text."""
    game, sheet = record.game, record.sheet
    sides, ending = sheet.lineup.side_names, sheet.now.ending
    totals = zip(sides, sheet.now.totals, strict=True)
    if ending is None or ending.winner is None:
        result = "a tie" if ending else "saved for later" if game.put_aside else "unfinished"
    else:
        how = " by railroad" if ending.by is EndedBy.RAILROAD else ""
        result = f"{sides[ending.winner]} won{how}"
    return ", ".join(f"{name} {total}" for name, total in totals), result


def describe_first_difference(here: Game, copy: Game) -> str:
    for position, keys in differences.list_hand_differences(here, copy)[:1]:
        if keys:
            return f"The copies differ in hand {position + 1}’s {name_hand_part(keys[0])}."
        holder = "The file’s copy" if copy.hands[position:] else "The copy here"
        return f"{holder} alone has hand {position + 1}."
    parts = {
        "players": not differences.has_same_players(here, copy),
        "rules": not here.rules.is_given_like(copy.rules),
        "date": here.date != copy.date,
        "totals from paper": here.start != copy.start,
    }
    part = next((name for name, differs in parts.items() if differs), "details")
    return f"The copies differ in their {part}."


def format_night(night: Night) -> tuple[str, str]:
    """Return a night's name and its length, as text."""
    name, rounds = f" “{night.name}”" if night.name else "", len(night.rounds)
    return f"Game night{name}", f"{rounds} round{'' if rounds == 1 else 's'}"


def describe_night_difference(here: Night, copy: Night) -> str:
    if number := copies.find_differing_round(here, copy):
        return f"The copies differ in round {number}’s seating."
    if copies.has_same_details(here, copy):
        return ""
    return "The copies differ in who is present, or in the night’s settings."
