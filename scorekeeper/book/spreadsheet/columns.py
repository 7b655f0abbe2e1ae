"""The columns of the export, and the headings that people give them."""

import re
from itertools import chain
from string import ascii_uppercase

from scorekeeper.book.serialization import dump_json
from scorekeeper.pinochle.hand import VALUE_TYPES, HandKey, ValueType
from scorekeeper.pinochle.limits import MAX_PLAYERS, MAX_SIDES
from scorekeeper.pinochle.rules import Rules


def _number(name: str, count: int) -> list[str]:
    return [f"{name} {n}" for n in range(1, count + 1)]


PLAYERS, TEAMS = _number("player", MAX_PLAYERS), _number("team", MAX_SIDES)
TEAM_PLAYERS = [_number(f"team {n} player", MAX_PLAYERS // max(n, 2)) for n in range(1, 5)]
NAMES = [*PLAYERS, *TEAMS, *chain(*TEAM_PLAYERS)]
FIRST_NAMES = {PLAYERS[0], TEAMS[0], TEAM_PLAYERS[0][0]}
DATE, RULES = ["date"], ["rules", "house rules", "rules name"]
CONTRACT = {"bidder", "bid", "trump"}
# What the first two mean depends on the row; the others say it themselves.
FIGURES = ("score", "total", "hand score", "running total", "final")
READ_AS = {"hand score": "score", "running total": "total", "final": "total"}
_PER_SIDE = ("meld", "cards", "score", "total", "adjust", "start")
_USUAL = ["game", "date", "rules", *PLAYERS[:4], "hand", "dealer", "bidder", "bid", "trump"]
_USUAL += [*_number("meld", 3), *_number("cards", 3)]
_DERIVED = ["outcome", *_number("score", 3), *_number("total", 3), "winner", "ended by"]
_RARE_HAND = ["passed", "no tricks", "thrown in", "nine", "called", "moon", *_number("adjust", 3)]
_RARE_HAND += ["note", *_number("player meld", 4), "auction", "auction so far", "out of turn"]
_RARE_GAME = ["first dealer", *_number("start", 3), "start hands", "game note", "put aside"]
_RARE_GAME += ["house rules", "id"]
# New columns go last, so that sheets built on an earlier export keep working.
_LATER_HAND = ["scores only", "stuck", "no nine", "player meld 5", "player meld 6"]
_LATER_GAME = [*PLAYERS[4:6], "substitutes", "raised to", "stopped", "awarded", "rules name"]
# Those of the first three sides and six players have their places above.
_SIDES = [f"{name} {n}" for n in range(4, MAX_SIDES + 1) for name in _PER_SIDE]
_SEATS = [f"{name} {n}" for n in range(7, MAX_PLAYERS + 1) for name in ("player", "player meld")]
_TYPED = {key.replace("_", " "): VALUE_TYPES[key] for key in HandKey if key in VALUE_TYPES}
_NEWEST_HAND = [name for name in _TYPED if name not in (*_USUAL, *_RARE_HAND, *_LATER_HAND)]
EXPORTED = [*_USUAL, *_DERIVED, *_RARE_HAND, *_RARE_GAME]
EXPORTED += [*_LATER_HAND, *_LATER_GAME, *_SIDES, *_SEATS, *_NEWEST_HAND, "player ids"]
HAND_FACTS = {*_USUAL[_USUAL.index("bidder") :], *_RARE_HAND, *_LATER_HAND, "railroad"} - {"note"}
HAND_FACTS |= set(_NEWEST_HAND)
HAND_FACTS |= {name for name in EXPORTED if re.match("meld|cards|adjust|player meld", name)}
YES_OR_NO = {"passed", "railroad", "scores only", "out of turn"}
YES_OR_NO |= {name for name, value_type in _TYPED.items() if value_type is ValueType.FLAG}
# Left blank, each of these groups is taken from the row above.
CARRIED_DOWN = (DATE, NAMES, RULES)
NUMBERS = {"hand", "bid", "bidder meld", "bidder cards", "start hands", "raised to"}
NUMBERS.update(*(_number(name, MAX_SIDES) for name in (*_PER_SIDE, "player meld", "final")))
ALL_PASS = ("pass", "passed", "all pass", "all passed")
FIRST_ROW_ONLY = [*_RARE_GAME[:-1], *_LATER_GAME[2:], *_number("start", MAX_SIDES)[3:]]

TEMPLATE = [
    "game,date,player 1,player 2,player 3,player 4,bidder,bid,trump,"
    "meld 1,meld 2,cards 1,cards 2,railroad,total 1,total 2",
    "1,1987-12-25,Ruth,Nick,Max,Sue,Ruth,285,diamonds,70,40,150,100,,,",
    "1,,,,,,all pass,,,,,,,,,",
    "1,,,,,,Nick,195,spades,20,100,0,250,yes,,",
    "2,1987-12-26,Ruth,Nick,Max,Sue,,,,,,,,,910,810",
]

_FIGURES = [column for name in FIGURES for column in _number(name, MAX_SIDES)]
_KNOWN = {name.replace(" ", ""): name for name in [*EXPORTED, *TEAMS, "railroad", *_FIGURES]}
_SYNONYMS = {"p": "player", "seat": "player", "side": "team", "cardpoints": "cards"}
_SYNONYMS |= {"tricks": "cards", "counters": "cards", "finalscore": "final", "finaltotal": "final"}
_SYNONYMS |= {"round": "hand", "roundno": "hand", "running": "runningtotal", "ruleset": "rules"}
_SYNONYMS |= {"roundscore": "handscore", "notes": "note", "suit": "trump", "trumps": "trump"}
_SYNONYMS |= {"allpass": "passed", "gameno": "game", "handno": "hand", "adjustment": "adjust"}
_SYNONYMS |= {"gameid": "game", "gamenumber": "game", "handid": "hand", "handnumber": "hand"}
_SYNONYMS |= {"roundid": "hand", "roundnumber": "hand"}
_LETTERS_TO_DIGITS = str.maketrans("abcd", "1234")


def format_column_letter(index: int) -> str:
    prefix = format_column_letter(index // 26 - 1) if index > 25 else ""
    return prefix + ascii_uppercase[index % 26]


def format_rules_cells(rules: Rules) -> dict[str, str]:
    house = dump_json(rules.house) if rules.house else ""
    return dict(zip(RULES, (rules.key, house, rules.saved_name), strict=True))


def match_heading(heading: str) -> str | None:
    """Return the column that a heading names. “MELD_1”, “Meld A” and “Team 1 meld” are alike."""
    words = re.findall(r"[a-z]+|[0-9]+", heading[:60].lower())
    places = [word for word in words if word.isdecimal() or (word in "abcd" and len(word) == 1)]
    if len(places) == 2 and words[0] in ("team", "side") and words[2:3] == ["player"]:
        column = "team {} player {}".format(*(n.translate(_LETTERS_TO_DIGITS) for n in places))
        return column if column in NAMES else None
    rest = [word for word in words if word not in places]
    name = "".join([word for word in rest if word not in ("team", "side")] or rest)
    place = "".join(places).translate(_LETTERS_TO_DIGITS)
    return _KNOWN.get(_SYNONYMS.get(name, name) + place)
