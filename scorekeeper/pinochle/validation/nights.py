"""Reads a night in the shape that the routes and the export file share."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorekeeper.pinochle.limits import MOST_ROUNDS
from scorekeeper.pinochle.night.night import (
    SEATS,
    Entered,
    Entrant,
    Night,
    RankBy,
    Round,
    Table,
    names_in,
    usual_ranking,
)
from scorekeeper.pinochle.night.people import check_room, with_present
from scorekeeper.pinochle.refusal import Refused, listed, shown
from scorekeeper.pinochle.rules.rules import Rules
from scorekeeper.pinochle.seating import name_key
from scorekeeper.pinochle.validation.details import read_date
from scorekeeper.pinochle.validation.games import read_id
from scorekeeper.pinochle.validation.rules import read_rules
from scorekeeper.pinochle.validation.values import items, json_object, name, one_of

IGNORED = ("url", "standings")
KEYS = (
    "id",
    "name",
    "date",
    "rules",
    "house_rules",
    "rank_by",
    *Entered,
    "present",
    "rounds",
    *IGNORED,
)
USUAL_GAME: Mapping[str, object] = {"hands": 4, "ties_stand": True}
_ENDS = ("hands", "target")


def read_night(value: object, today: str, *, restoring: bool = False) -> Night:
    """A merge can leave a kept night with fewer than four, and it must still be restored."""
    given = {k: v for k, v in json_object(value, None, "A night", KEYS).items() if v is not None}
    rules = night_rules(given.get("rules"), given.get("house_rules"))
    night = Night(
        rules=rules,
        rank_by=read_ranking(given.get("rank_by", usual_ranking(rules))),
        entrants=_entrants(given, least=1 if restoring else SEATS),
        name=read_night_name(given.get("name", "")),
        date=read_date(given.get("date", today)),
        id=read_id(given["id"]) if "id" in given else "",
    )
    if "present" in given:
        here = {night.entrant_of[each] for each in _members(night, given["present"], "present")}
        night = replace(night, absent=frozenset(night.entrants) - here)
    return replace(night, rounds=_rounds(night, given.get("rounds", [])))


def read_present(night: Night, value: object) -> Night:
    """The night, with these in its next draw."""
    given = json_object(value, None, "The request", list(Entered))
    for key in (key for key in given if key != night.entered and given[key] is not None):
        how = "fixed pairs" if night.fixed_pairs else "changing partners"
        raise Refused(f"This night has {how}, so give “{night.entered}”.", key)
    return with_present(night, _entrants(given, least=SEATS))


def read_night_name(value: object) -> str:
    blank = isinstance(value, str) and not value.strip()
    return "" if blank else name(value, "name", "A night’s name")


def read_ranking(value: object) -> RankBy:
    return one_of(value, "rank_by", "The ranking", RankBy)


def night_rules(key: object, house: object) -> Rules:
    """A round is four hands with ties standing, unless the house rules give it an end."""
    if house is None or (isinstance(house, Mapping) and all(house.get(k) is None for k in _ENDS)):
        house = {**USUAL_GAME, **{k: v for k, v in (house or {}).items() if k not in _ENDS}}
    rules = read_rules(key, house)
    if SEATS not in rules.player_counts:
        players = listed(rules.player_counts, "or")
        message = f"{rules.name} is for {players} players, and a night’s tables seat four."
        raise Refused(message, "rules")
    return rules


def state_ending(rules: Rules) -> Rules:
    """Return the same rules with their end among the house rules, so that a night keeps it."""
    return replace(rules, house={**rules.house, "target" if rules.target else "hands": rules.goal})


def beside_the_usual_game(rules: Rules) -> Mapping[str, object] | None:
    """The house rules other than those that `night_rules` adds. None if it does not have those."""
    if any(rules.house.get(key) != value for key, value in USUAL_GAME.items()):
        return None
    return {k: v for k, v in rules.house.items() if k not in (*USUAL_GAME, *_ENDS)}


def outside_a_night(rules: Rules) -> Rules:
    own = beside_the_usual_game(rules)
    return rules if own is None else read_rules(rules.key, own)


def _entrants(given: Mapping[str, object], least: int) -> tuple[Entrant, ...]:
    fields = [field for field in Entered if given.get(field) is not None]
    if len(fields) != 1:
        raise Refused("A night needs either its “players” or its “pairs”.", "players")
    field, size = fields[0], 2 if fields[0] is Entered.PAIRS else 1
    listing = items(given[field], field)
    check_room(len(listing) * size, field)
    if len(listing) * size < least:
        raise Refused(f"A night needs four players or more, not {len(listing) * size}.", field)
    groups = [[each] if size == 1 else items(each, field, 2, "two names") for each in listing]
    entrants = tuple(tuple(name(each, field) for each in group) for group in groups)
    _check_once(names_in(entrants), field)
    return entrants


def _check_once(names: Iterable[str], field: str) -> None:
    seen = Counter[str]()
    for each in names:
        seen[name_key(each)] += 1
        if seen[name_key(each)] > 1:
            raise Refused(f"{each} is given twice. Add an initial to tell two apart.", field)


def _members(night: Night, value: object, field: str) -> tuple[str, ...]:
    """As the night's own list spells them."""
    spelled = {name_key(each): each for each in night.everyone}
    names = [name(each, field) for each in items(value, field)]
    for stranger in (each for each in names if name_key(each) not in spelled):
        raise Refused(f"{shown(stranger)} is not one of the night’s players.", field)
    return tuple(spelled[name_key(each)] for each in names)


def _rounds(night: Night, value: object) -> tuple[Round, ...]:
    given, rounds = items(value, "rounds"), []
    if len(given) > MOST_ROUNDS:
        raise Refused(f"A night has {MOST_ROUNDS} rounds at most.", "rounds")
    for number, each in enumerate(given, 1):
        try:
            rounds.append(_round(night, each))
        except Refused as refusal:
            raise refusal.at(f"Round {number}") from None
    games = Counter(table.game for each in rounds for table in each.tables)
    for game in (game for game in games if games[game] > 1):
        raise Refused(f"The game {game} is at two tables.", "rounds")
    return tuple(rounds)


def _round(night: Night, value: object) -> Round:
    given = json_object(value, "rounds", "A round", ("tables", "byes"))
    tables = tuple(_table(night, each) for each in items(given.get("tables"), "tables"))
    if not tables:
        raise Refused("It has no table.", "tables")
    found = Round(tables, _members(night, given.get("byes", []), "byes"))
    _check_once(found.people, "rounds")
    return found


def _table(night: Night, value: object) -> Table:
    given = json_object(value, "tables", "A table", ("players", "game"))
    seats = items(given.get("players"), "players", SEATS, "one per seat")
    table = Table(_members(night, seats, "players"), read_id(given.get("game")))
    for one, other in table.sides if night.fixed_pairs else ():
        if night.entrant_of[one] != night.entrant_of[other]:
            raise Refused(f"{one} and {other} are not one of the night’s pairs.", "players")
    return table
