"""The columns of the CSV file, and the headings that people give them."""

import re


def _each(name: str, count: int) -> list[str]:
    return [f"{name} {n}" for n in range(1, count + 1)]


PLAYERS, TEAMS = _each("player", 6), _each("team", 3)
OBVIOUS = ["game", "date", "rules", *PLAYERS[:4], "hand", "dealer", "bidder", "bid", "trump"]
OBVIOUS += [*_each("meld", 3), *_each("cards", 3)]
DERIVED = ["outcome", *_each("score", 3), *_each("total", 3), "winner", "ended by"]
RARE_IN_A_HAND = ["passed", "no tricks", "thrown in", "nine", "called", "moon", *_each("adjust", 3)]
RARE_IN_A_HAND += ["note", *_each("player meld", 4), "auction", "auction so far", "out of turn"]
RARE_IN_A_GAME = ["first dealer", *_each("start", 3), "start hands", "game note", "put aside"]
RARE_IN_A_GAME += ["house rules", "id"]
# New columns go last, so that sheets built on an earlier export keep working.
LATER_IN_A_HAND = ["scores only", "stuck", "no nine", "player meld 5", "player meld 6"]
LATER_IN_A_GAME = [*PLAYERS[4:], "substitutes", "raised to", "stopped", "awarded"]
EXPORTED = [*OBVIOUS, *DERIVED, *RARE_IN_A_HAND, *RARE_IN_A_GAME]
EXPORTED += [*LATER_IN_A_HAND, *LATER_IN_A_GAME]
HAND_FACTS = {*OBVIOUS[OBVIOUS.index("bidder") :], *RARE_IN_A_HAND, *LATER_IN_A_HAND, "railroad"}
HAND_FACTS -= {"note"}

TEMPLATE = [
    "game,date,player 1,player 2,player 3,player 4,bidder,bid,trump,"
    "meld 1,meld 2,cards 1,cards 2,railroad,total 1,total 2",
    "1,1987-12-25,Ruth,Nick,Max,Sue,Ruth,285,diamonds,70,40,150,100,,,",
    "1,,,,,,all pass,,,,,,,,,",
    "1,,,,,,Nick,195,spades,20,100,0,250,yes,,",
    "2,1987-12-26,Ruth,Nick,Max,Sue,,,,,,,,,910,810",
]

_KNOWN = {name.replace(" ", ""): name for name in [*EXPORTED, *TEAMS, "railroad"]}
_SAME = {"p": "player", "seat": "player", "side": "team", "cardpoints": "cards", "tricks": "cards"}
_SAME |= {"counters": "cards", "final": "total", "finalscore": "total", "finaltotal": "total"}
_SAME |= {"notes": "note", "suit": "trump", "trumps": "trump", "ruleset": "rules"}
_SAME |= {"allpass": "passed", "gameno": "game", "handno": "hand", "adjustment": "adjust"}


def column_for(heading: str) -> str | None:
    """Reads “MELD_1”, “Meld A” and “Team 1 meld” alike."""
    words = re.findall(r"[a-z]+|[0-9]+", heading[:60].lower())
    places = [word for word in words if word.isdecimal() or (word in "abcd" and len(word) == 1)]
    rest = [word for word in words if word not in places]
    name = "".join([word for word in rest if word not in ("team", "side")] or rest)
    place = "".join(places).translate(str.maketrans("abcd", "1234"))
    return _KNOWN.get(_SAME.get(name, name) + place)


# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
_RUNS = ("=", "+", "-", "@", "＝", "＋", "－", "＠", "'")


def escaped(text: str) -> str:
    return f"'{text}" if text.startswith(_RUNS) else text


def unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_RUNS) else cell
