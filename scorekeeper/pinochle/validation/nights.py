"""Reads a night in the shape that the routes and the export file share."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from scorekeeper.pinochle.errors import InputError, join_words, quote
from scorekeeper.pinochle.limits import MAX_ROUNDS
from scorekeeper.pinochle.night import attendance, models
from scorekeeper.pinochle.rules import NIGHT_DEFAULTS, Rules
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.games import parse_date, parse_id
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.pinochle.validation.values import parse_list, parse_name, parse_object

_SETUP_KEYS = ("id", "name", "date", "rules", "house_rules", "rules_name")
_CHOICE_KEYS = ("rank_by", "movement", "bye")
_IGNORED_KEYS = ("url", "standings")
KEYS = (*_SETUP_KEYS, *_CHOICE_KEYS, *models.EntryMode, "present", "rounds", *_IGNORED_KEYS)
_ENDS = ("hands", "target")


def parse_night(value: object, today: str, *, restoring: bool = False) -> models.Night:
    """Return a night. When `restoring`, it may have fewer than four, as a merge can leave it."""
    given = values.drop_nulls(parse_object(value, None, "A night", KEYS))
    rules = parse_night_rules(given.get("rules"), given.get("house_rules"), given.get("rules_name"))
    night = models.Night(
        rules=rules,
        rank_by=parse_ranking(given.get("rank_by", models.choose_default_ranking(rules))),
        entrants=_parse_entrants(given, least=1 if restoring else models.TABLE_SEATS),
        name=parse_night_name(given.get("name", "")),
        date=parse_date(given.get("date", today)),
        id=parse_id(given["id"]) if "id" in given else "",
        movement=parse_movement(given.get("movement", models.Movement.DRAW)),
        bye=parse_bye_rule(given.get("bye", models.ByeRule.AVERAGE)),
    )
    if "present" in given:
        names = _parse_known_names(night, given["present"], "present")
        present = {night.entrants_by_name[name] for name in names}
        night = replace(night, absent=frozenset(night.entrants) - present)
    return replace(night, rounds=_parse_rounds(night, given.get("rounds", [])))


def parse_attendance(night: models.Night, value: object) -> models.Night:
    """Return the night with the given entrants in its next draw."""
    given = parse_object(value, None, "The request", list(models.EntryMode))
    for key in (key for key in values.drop_nulls(given) if key != night.entry_mode):
        how = "fixed pairs" if night.has_fixed_pairs else "changing partners"
        raise InputError(f"This night has {how}, so give “{night.entry_mode}”.", key)
    return attendance.set_present(night, _parse_entrants(given, least=models.TABLE_SEATS))


def parse_night_name(value: object) -> str:
    blank = isinstance(value, str) and not value.strip()
    return "" if blank else parse_name(value, "name", "A game night’s name")


def parse_ranking(value: object) -> models.RankBy:
    return values.parse_choice(value, "rank_by", "The ranking", models.RankBy)


def parse_movement(value: object) -> models.Movement:
    return values.parse_choice(value, "movement", "The movement", models.Movement)


def parse_bye_rule(value: object) -> models.ByeRule:
    return values.parse_choice(value, "bye", "The rule for a bye", models.ByeRule)


def parse_night_rules(key: object, house: object, name: object = None) -> Rules:
    """Return a night's rules: four hands with ties standing, unless house rules give an end."""
    if house is None or (isinstance(house, Mapping) and all(house.get(k) is None for k in _ENDS)):
        house = {**NIGHT_DEFAULTS, **{k: v for k, v in (house or {}).items() if k not in _ENDS}}
    rules = parse_rules(key, house, name)
    if models.TABLE_SEATS not in rules.player_counts:
        players = join_words(rules.player_counts, "or")
        message = f"{rules.name} is for {players} players, but game night tables seat four."
        raise InputError(message, "rules")
    if not is_for_two_pairs(rules):
        message = "A game night needs two sides at each table, and these rules have four."
        raise InputError(message, "rules")
    return rules


def is_for_two_pairs(rules: Rules) -> bool:
    return any((one.players, one.side_count) == (models.TABLE_SEATS, 2) for one in rules.seatings)


def make_ending_explicit(rules: Rules) -> Rules:
    """Return the same rules with their end among the house rules, so that a night keeps it."""
    if not rules.goal:
        return rules
    return replace(rules, house={**rules.house, "target" if rules.target else "hands": rules.goal})


def remove_night_defaults(rules: Rules) -> Rules:
    own = rules.own_house
    return parse_rules(rules.key, own, rules.saved_name) if rules.has_night_defaults else rules


def _parse_entrants(given: Mapping[str, object], least: int) -> tuple[models.Entrant, ...]:
    fields = [field for field in models.EntryMode if given.get(field) is not None]
    if len(fields) != 1:
        raise InputError("A night needs either its “players” or its “pairs”.", "players")
    field, size = fields[0], 2 if fields[0] is models.EntryMode.PAIRS else 1
    listing = parse_list(given[field], field)
    attendance.check_player_limit(len(listing) * size, field)
    if len(listing) * size < least:
        message = f"A game night needs four players or more, not {len(listing) * size}."
        raise InputError(message, field)
    groups = [[item] if size == 1 else parse_list(item, field, 2, "two names") for item in listing]
    entrants = tuple(tuple(parse_name(item, field) for item in group) for group in groups)
    _check_names_unique(models.flatten_entrants(entrants), field)
    return entrants


def _check_names_unique(names: Iterable[str], field: str) -> None:
    seen: set[str] = set()
    for name in names:
        if normalize_name(name) in seen:
            raise InputError(f"{name} is listed twice. Add an initial to tell them apart.", field)
        seen.add(normalize_name(name))


def _parse_known_names(night: models.Night, value: object, field: str) -> tuple[str, ...]:
    """Return the names as the night's own list spells them."""
    spelled = {normalize_name(name): name for name in night.all_players}
    names = [parse_name(name, field) for name in parse_list(value, field)]
    for stranger in (name for name in names if normalize_name(name) not in spelled):
        raise InputError(f"{quote(stranger)} is not one of the night’s players.", field)
    return tuple(spelled[normalize_name(name)] for name in names)


def _parse_rounds(night: models.Night, value: object) -> tuple[models.Round, ...]:
    given, rounds = parse_list(value, "rounds"), []
    if len(given) > MAX_ROUNDS:
        raise InputError(f"A game night has {MAX_ROUNDS} rounds at most.", "rounds")
    for number, item in enumerate(given, 1):
        try:
            rounds.append(_parse_round(night, item))
        except InputError as error:
            raise error.prefix_location(f"Round {number}") from None
    games = Counter(table.game for item in rounds for table in item.tables)
    for game in (game for game in games if games[game] > 1):
        raise InputError(f"The game {game} is at two tables.", "rounds")
    return tuple(rounds)


def _parse_round(night: models.Night, value: object) -> models.Round:
    given = parse_object(value, "rounds", "A round", ("tables", "byes"))
    tables = tuple(_parse_table(night, item) for item in parse_list(given.get("tables"), "tables"))
    if not tables:
        raise InputError("It has no table.", "tables")
    found = models.Round(tables, _parse_known_names(night, given.get("byes", []), "byes"))
    _check_names_unique(found.people, "rounds")
    return found


def _parse_table(night: models.Night, value: object) -> models.Table:
    given = parse_object(value, "tables", "A table", ("players", "game"))
    seats = parse_list(given.get("players"), "players", models.TABLE_SEATS, "one per seat")
    table = models.Table(_parse_known_names(night, seats, "players"), parse_id(given.get("game")))
    for one, other in table.sides if night.has_fixed_pairs else ():
        if night.entrants_by_name[one] != night.entrants_by_name[other]:
            raise InputError(f"{one} and {other} are not one of the night’s pairs.", "players")
    return table
