"""Adds a file's games to a scorebook: all or nothing, and never over a game that is there."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any

import sqlalchemy as sa

from ...pinochle.game import Game
from ...pinochle.refusal import Refused
from ...pinochle.scoring.sheet import replay
from ...pinochle.seating import name_key
from .. import games, queries, saved_rules, tables
from ..database import Scorebook
from ..kept import dump, new_row
from ..players import Roster
from . import csv_reader, json_file
from .source import MOST_GAMES, Arrival, Contents, Source

NEW, SAME = "new", "already here"
CHANGED, DELETED = "differs from the game here, which is kept", "deleted here, and stays so"


@dataclass(frozen=True, slots=True)
class Line:
    date: str
    score: str
    result: str
    status: str
    remark: str

    def __str__(self) -> str:
        return f"{self.date}  {self.score}  {self.result}  ({self.status}) {self.remark}".rstrip()


@dataclass
class Report:
    lines: list[Line] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    new_rules: int = 0

    @property
    def new(self) -> int:
        return sum(line.status == NEW for line in self.lines)


def bring_in(book: Scorebook, data: bytes, today: str, *, dry_run: bool) -> Report:
    source = Source(data)
    if not (first := source.first_character()):
        raise Refused("The file is empty.", "file")
    contents = (json_file if first in "{[" else csv_reader).read(source, today)
    report, saved = Report(remarks=contents.remarks), saved_rules.by_name(book)
    with book.reading() if dry_run else book.writing() as connection:
        _add_games(connection, book, contents, report, dry_run)
        here = {name_key(name): rules for name, rules in saved.items()}
        for name, rules in contents.house_rules.items():
            if name_key(name) not in here:
                report.new_rules += dry_run or saved_rules.add(connection, book, name, rules)
            elif here[name_key(name)] != rules:
                report.remarks.append(
                    f"The house rules “{name}” differ from those here, which are kept."
                )
    return report


def _add_games(
    connection: sa.Connection, book: Scorebook, contents: Contents, report: Report, dry_run: bool
) -> None:
    roster, seen = Roster(connection, book), Counter[str]()
    rows: list[dict[str, Any]] = []
    for arrival in contents.games:
        if len(report.lines) == MOST_GAMES:
            raise Refused(f"A file can hold {MOST_GAMES:,} games at most.", "file")
        game = _identified(arrival, seen)
        status = _status(connection, book, game, arrival)
        report.lines.append(_line(game, status, arrival))
        if status == NEW and not dry_run:
            game = replace(game, players=roster.seat(game.players, game.date, later=True))
            rows.append(new_row(book.id, game, deleted=arrival.deleted))
        if len(rows) == queries.BATCH:
            connection.execute(tables.game.insert(), rows)
            rows = []
    if rows:
        connection.execute(tables.game.insert(), rows)
    roster.save()


def _essence(game: Game, dated: bool) -> dict[str, Any]:
    said = {**game.as_json(), "id": "", "players": [name_key(name) for name in game.players]}
    return said if dated else {**said, "date": ""}


def _identified(arrival: Arrival, seen: Counter[str]) -> Game:
    """A game with no id gets one from its contents and how many just like it came before."""
    key = arrival.game.id or games.new_id(dump(_essence(arrival.game, arrival.dated)))
    seen[key] += 1
    if not arrival.game.id:
        return replace(arrival.game, id=games.new_id((key, seen[key])))
    if seen[key] > 1:
        message = f"The id {key} came earlier. A game is given once, with its rows together."
        raise Refused(message, "id").at(arrival.place)
    return arrival.game


def _status(connection: sa.Connection, book: Scorebook, game: Game, arrival: Arrival) -> str:
    here = queries.find(connection, book, game.id)
    if here is None:
        return NEW
    if here.deleted and not arrival.deleted:
        return DELETED
    return SAME if _essence(here.game, arrival.dated) == _essence(game, arrival.dated) else CHANGED


def _line(game: Game, status: str, arrival: Arrival) -> Line:
    now = replay(game).now
    score = ", ".join(f"{game.side_name(side)} {now.totals[side]}" for side in game.sides)
    result = "unfinished" if now.winner is None else f"{game.side_name(now.winner)} won"
    result += " by railroad" * (now.ended_by == "railroad")
    remark = (
        "Goes among the deleted games." if arrival.deleted and status == NEW else arrival.remark
    )
    return Line(game.date, score, result, status, remark)
