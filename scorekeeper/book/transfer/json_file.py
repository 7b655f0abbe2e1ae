"""The JSON backup: everything in a scorebook but its key and its undo history."""

import json
from collections.abc import Iterator
from typing import Any

from ...pinochle.refusal import Refused
from ...pinochle.rules.rules import Rules
from ...pinochle.validation.games import read_game
from ...pinochle.validation.rules import read_rules
from ...pinochle.validation.values import items, json_object, parse_json, whole
from .. import queries, saved_rules
from ..columns import dump
from ..database import Scorebook
from .source import Arrival, Contents, Source

FORMAT = 1


def write(book: Scorebook) -> Iterator[str]:
    """One game to a line, so that two backups can be compared."""
    saved = [
        {"name": name, "rules": rules.key, "house_rules": dict(rules.house)}
        for name, rules in saved_rules.by_name(book).items()
    ]
    yield f'{{"format":{FORMAT},\n"saved_rules":{dump(saved)}'
    for key, deleted in (("games", False), ("deleted_games", True)):
        yield f',\n"{key}":['
        for n, stored in enumerate(queries.oldest_first(book, queries.Filter(deleted=deleted))):
            yield f"{',' if n else ''}\n{dump(stored.game.as_json())}"
        yield "\n]"
    yield "}\n"


class _Packed(str):
    """A game kept as text until its turn, which takes a tenth of the memory."""


def _pack(value: dict[str, Any]) -> object:
    return _Packed(json.dumps(value)) if "players" in value and "format" not in value else value


def read(source: Source, today: str) -> Contents:
    with source.open() as text:
        top = parse_json(text.read(), _pack)
    if not isinstance(top, dict) or not ("format" in top or "games" in top):
        raise Refused('A backup looks like {"format": 1, "games": […]}, and this does not.', "file")
    if (version := whole(top.get("format", FORMAT), "format", "The format", 1, 10**9)) > FORMAT:
        raise Refused(
            f"The file is in format {version}, from a newer version of Pinochle Scorekeeper. "
            f"This one reads up to format {FORMAT}: upgrade it first.",
            "format",
        )
    json_object(top, "file", "The backup", ("format", "games", "deleted_games", "saved_rules"))
    saved = dict(map(_saved_rules, items(top.get("saved_rules", []), "saved_rules")))
    return Contents(_games(top, today), saved)


def _saved_rules(value: object) -> tuple[str, Rules]:
    given = json_object(value, "saved_rules", "A saved rule set", ("name", "rules", "house_rules"))
    name = saved_rules.read_name(given.get("name"))
    try:
        return name, read_rules(given.get("rules"), given.get("house_rules"))
    except Refused as refusal:
        raise refusal.at(f"House rules “{name}”") from None


def _games(top: dict[str, Any], today: str) -> Iterator[Arrival]:
    lists = {"Game": top.get("games"), "Deleted game": top.get("deleted_games", [])}
    for what, games in lists.items():
        for number, packed in enumerate(items(games, "games"), 1):
            said: Any = json.loads(packed) if isinstance(packed, _Packed) else packed
            try:
                game = read_game(said, today, restoring=True)
            except Refused as refusal:
                raise refusal.at(f"{what} {number}") from None
            yield Arrival(f"{what} {number}", game, bool(said.get("date")), deleted=what != "Game")
