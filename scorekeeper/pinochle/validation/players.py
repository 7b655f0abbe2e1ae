"""Reads who plays, and who takes over from them."""

from dataclasses import replace

from scorekeeper.pinochle.errors import InputError, join_words
from scorekeeper.pinochle.game import Game, Substitute
from scorekeeper.pinochle.limits import MAX_HANDS, MAX_SUBSTITUTES
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.pinochle.validation import values


def check_player_count(rules: Rules, players: int) -> None:
    if players not in rules.player_counts:
        name = f"{rules.name} with {rules.sides} sides" if rules.sides else rules.name
        wanted = join_words(rules.player_counts, "or")
        raise InputError(f"{name} is for {wanted} players, not {players}.", "players")


def parse_players(rules: Rules, value: object) -> tuple[str, ...]:
    given = values.parse_list(value, "players")
    check_player_count(rules, len(given))
    labeled = ((name, f"The name of player {n}") for n, name in enumerate(given, 1))
    names = tuple(values.parse_name(name, "players", label) for name, label in labeled)
    if twice := _find_repeated_name(names):
        raise InputError(f"{twice} is seated twice. Add an initial to tell them apart.", "players")
    return names


def parse_substitutes(game: Game, value: object) -> tuple[Substitute, ...]:
    given = values.parse_list(value, "substitutes")
    if len(given) > MAX_SUBSTITUTES:
        raise InputError(f"A game can have at most {MAX_SUBSTITUTES} substitutes.", "substitutes")
    return tuple(sorted(_parse_substitute(game, item) for item in given))


def check_lineups(game: Game) -> None:
    """Raise if anyone is in two seats at once, or if a substitute changes nothing."""
    parse_players(game.rules, game.players)
    for number, sub in enumerate(game.substitutes):
        before = replace(game, substitutes=game.substitutes[:number])
        sitting = before.get_lineup(sub.from_hand - 1).get_name(sub.seat)
        places = [(other.from_hand, other.seat) for other in before.substitutes]
        if (sub.from_hand, sub.seat) in places:
            message = f"{sitting} and {sub.player} cannot both take one seat for the same hand."
            raise InputError(message, "substitutes")
        if normalize_name(sitting) == normalize_name(sub.player):
            raise InputError(f"{sitting} already has that seat.", "substitutes")
        if twice := _find_repeated_name(game.get_lineup(sub.from_hand - 1).names):
            raise InputError(f"{twice} would be in two seats at once.", "substitutes")


def _parse_substitute(game: Game, value: object) -> Substitute:
    field = "substitutes"
    given = values.parse_object(value, field, "A substitute", ("seat", "player", "from_hand"))
    seat = values.parse_integer(given.get("seat"), field, "A substitute’s seat", 0, game.seats[-1])
    player = values.parse_name(given.get("player"), field, "A substitute’s name")
    what = "A substitute’s first hand"
    from_hand = values.parse_integer(given.get("from_hand"), field, what, 1, MAX_HANDS)
    return Substitute(from_hand, seat, player)


def _find_repeated_name(names: tuple[str, ...]) -> str | None:
    keys = [normalize_name(name) for name in names]
    return next((name for name in names if keys.count(normalize_name(name)) > 1), None)
