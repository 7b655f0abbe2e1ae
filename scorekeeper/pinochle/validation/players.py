"""Reads who plays, and who takes over from them."""

from dataclasses import replace

from scorekeeper.pinochle.game import Game, Substitute
from scorekeeper.pinochle.limits import MOST_HANDS, MOST_SUBSTITUTES
from scorekeeper.pinochle.refusal import Refused, listed
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.seating import name_key
from scorekeeper.pinochle.validation.values import items, json_object, name, whole


def read_players(rules: Rules, value: object) -> tuple[str, ...]:
    given = items(value, "players")
    if len(given) not in rules.player_counts:
        wanted = listed(rules.player_counts, "or")
        raise Refused(f"{rules.name} is for {wanted} players, not {len(given)}.", "players")
    names = tuple(name(n, "players", f"The name of player {i}") for i, n in enumerate(given, 1))
    if twice := _seated_twice(names):
        raise Refused(f"{twice} is seated twice. Add an initial to tell two apart.", "players")
    return names


def read_substitutes(game: Game, value: object) -> tuple[Substitute, ...]:
    given = items(value, "substitutes")
    if len(given) > MOST_SUBSTITUTES:
        raise Refused(f"A game holds {MOST_SUBSTITUTES} substitutes at most.", "substitutes")
    return tuple(sorted(_substitute(game, each) for each in given))


def check_lineups(game: Game) -> None:
    """Nobody is in two seats at once, and each substitute makes a difference."""
    read_players(game.rules, game.players)
    for number, each in enumerate(game.substitutes):
        before = replace(game, substitutes=game.substitutes[:number])
        sitting = before.lineup(each.from_hand - 1).name(each.seat)
        places = [(other.from_hand, other.seat) for other in before.substitutes]
        if (each.from_hand, each.seat) in places:
            message = f"{sitting} and {each.player} cannot both take one seat for the same hand."
            raise Refused(message, "substitutes")
        if name_key(sitting) == name_key(each.player):
            raise Refused(f"{sitting} already has that seat.", "substitutes")
        if twice := _seated_twice(game.lineup(each.from_hand - 1).names):
            raise Refused(f"{twice} would be in two seats at once.", "substitutes")


def _substitute(game: Game, value: object) -> Substitute:
    field = "substitutes"
    given = json_object(value, field, "A substitute", ("seat", "player", "from_hand"))
    return Substitute(
        seat=whole(given.get("seat"), field, "A substitute’s seat", 0, game.seats[-1]),
        player=name(given.get("player"), field, "A substitute’s name"),
        from_hand=whole(given.get("from_hand"), field, "A substitute’s first hand", 1, MOST_HANDS),
    )


def _seated_twice(names: tuple[str, ...]) -> str | None:
    keys = [name_key(each) for each in names]
    return next((each for each in names if keys.count(name_key(each)) > 1), None)
