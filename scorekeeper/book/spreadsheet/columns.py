"""The columns of the export, and the headings that people give them."""

import re
from itertools import chain
from string import ascii_uppercase

from scorekeeper.pinochle.rule_sets import MAX_PLAYERS, MAX_SIDES


def _number_columns(name: str, count: int) -> list[str]:
    return [f"{name} {n}" for n in range(1, count + 1)]


PLAYERS, TEAMS = _number_columns("player", MAX_PLAYERS), _number_columns("team", MAX_SIDES)
TEAM_PLAYERS = [_number_columns(f"{team} player", MAX_PLAYERS // 2) for team in TEAMS]
NAMES = [*PLAYERS, *TEAMS, *chain(*TEAM_PLAYERS)]
FIRST_NAMES = {PLAYERS[0], TEAMS[0], TEAM_PLAYERS[0][0]}
CONTRACT = {"bidder", "bid", "trump"}
# What the first two mean depends on the row; the others say it themselves.
FIGURES = ("score", "total", "hand score", "running total", "final")
OF_A_SIDE = ("meld", "cards", "score", "total", "adjust", "start")
OBVIOUS = ["game", "date", "rules", *PLAYERS[:4], "hand", "dealer", "bidder", "bid", "trump"]
OBVIOUS += [*_number_columns("meld", 3), *_number_columns("cards", 3)]
DERIVED = [
    "outcome",
    *_number_columns("score", 3),
    *_number_columns("total", 3),
    "winner",
    "ended by",
]
RARE_IN_A_HAND = [
    "passed",
    "no tricks",
    "thrown in",
    "nine",
    "called",
    "moon",
    *_number_columns("adjust", 3),
]
RARE_IN_A_HAND += [
    "note",
    *_number_columns("player meld", 4),
    "auction",
    "auction so far",
    "out of turn",
]
RARE_IN_A_GAME = [
    "first dealer",
    *_number_columns("start", 3),
    "start hands",
    "game note",
    "put aside",
]
RARE_IN_A_GAME += ["house rules", "id"]
# New columns go last, so that sheets built on an earlier export keep working.
LATER_IN_A_HAND = ["scores only", "stuck", "no nine", "player meld 5", "player meld 6"]
LATER_IN_A_GAME = [*PLAYERS[4:6], "substitutes", "raised to", "stopped", "awarded"]
# Those of the first three sides and six players have their places above.
_SIDES = [f"{name} {n}" for n in range(4, MAX_SIDES + 1) for name in OF_A_SIDE]
_SEATS = [f"{name} {n}" for n in range(7, MAX_PLAYERS + 1) for name in ("player", "player meld")]
EXPORTED = [*OBVIOUS, *DERIVED, *RARE_IN_A_HAND, *RARE_IN_A_GAME]
EXPORTED += [*LATER_IN_A_HAND, *LATER_IN_A_GAME, *_SIDES, *_SEATS]
HAND_FACTS = {*OBVIOUS[OBVIOUS.index("bidder") :], *RARE_IN_A_HAND, *LATER_IN_A_HAND, "railroad"}
HAND_FACTS -= {"note"}
HAND_FACTS |= {name for name in EXPORTED if re.match("meld|cards|adjust|player meld", name)}
YES_OR_NO = {"passed", "thrown in", "stuck", "no nine", "railroad", "scores only", "out of turn"}
ALL_PASS = ("pass", "passed", "all pass", "all passed")
OF_THE_FIRST_ROW = [
    *RARE_IN_A_GAME[:-1],
    *LATER_IN_A_GAME[2:],
    *_number_columns("start", MAX_SIDES)[3:],
]

TEMPLATE = [
    "game,date,player 1,player 2,player 3,player 4,bidder,bid,trump,"
    "meld 1,meld 2,cards 1,cards 2,railroad,total 1,total 2",
    "1,1987-12-25,Ruth,Nick,Max,Sue,Ruth,285,diamonds,70,40,150,100,,,",
    "1,,,,,,all pass,,,,,,,,,",
    "1,,,,,,Nick,195,spades,20,100,0,250,yes,,",
    "2,1987-12-26,Ruth,Nick,Max,Sue,,,,,,,,,910,810",
]

_KNOWN = {name.replace(" ", ""): name for name in [*EXPORTED, *TEAMS, "railroad"]}
_KNOWN |= {
    column.replace(" ", ""): column
    for name in FIGURES
    for column in _number_columns(name, MAX_SIDES)
}
_SAME = {"p": "player", "seat": "player", "side": "team", "cardpoints": "cards", "tricks": "cards"}
_SAME |= {"counters": "cards", "finalscore": "final", "finaltotal": "final", "round": "hand"}
_SAME |= {"running": "runningtotal", "roundscore": "handscore", "roundno": "hand"}
_SAME |= {"notes": "note", "suit": "trump", "trumps": "trump", "ruleset": "rules"}
_SAME |= {"allpass": "passed", "gameno": "game", "handno": "hand", "adjustment": "adjust"}


_AS_PLACES = str.maketrans("abcd", "1234")


def format_column_letter(index: int) -> str:
    """A column as a spreadsheet names it."""
    return (format_column_letter(index // 26 - 1) if index > 25 else "") + ascii_uppercase[
        index % 26
    ]


def match_heading(heading: str) -> str | None:
    """Reads “MELD_1”, “Meld A” and “Team 1 meld” alike."""
    words = re.findall(r"[a-z]+|[0-9]+", heading[:60].lower())
    places = [word for word in words if word.isdecimal() or (word in "abcd" and len(word) == 1)]
    if len(places) == 2 and words[0] in ("team", "side") and words[2:3] == ["player"]:
        column = "team {} player {}".format(*(each.translate(_AS_PLACES) for each in places))
        return column if column in NAMES else None
    rest = [word for word in words if word not in places]
    name = "".join([word for word in rest if word not in ("team", "side")] or rest)
    place = "".join(places).translate(_AS_PLACES)
    return _KNOWN.get(_SAME.get(name, name) + place)


# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
_RUNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠", "'")


def escape_formula(text: str) -> str:
    return f"'{text}" if text.startswith(_RUNS) else text


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_RUNS) else cell
