"""Adds a file's games to a scorebook: all or nothing, and never over a game that is there."""

from collections import Counter
from dataclasses import dataclass, field, replace
from enum import StrEnum

import sqlalchemy as sa

from ...pinochle.game import Game
from ...pinochle.refusal import Refused
from ...pinochle.scoring.sheet import EndedBy, replay
from ...pinochle.seating import name_key
from .. import games, queries, saved_rules, stored
from ..columns import dump
from ..database import Scorebook
from ..players import Roster
from ..stored import BATCH, NewGame
from . import csv_reader, json_file
from .source import MOST_GAMES, Arrival, Contents, Source


class Status(StrEnum):
    NEW = "new"
    SAME = "already here"
    CHANGED = "differs from the game here, which is kept"
    DELETED = "deleted here, and stays so"


@dataclass(frozen=True, slots=True)
class Line:
    date: str
    score: str
    result: str
    status: Status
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
        return sum(line.status is Status.NEW for line in self.lines)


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
    seen, batch = Counter[str](), list[NewGame]()
    with Roster(connection, book) as roster:
        for arrival in contents.games:
            if len(report.lines) == MOST_GAMES:
                raise Refused(f"A file can hold {MOST_GAMES:,} games at most.", "file")
            game = _identified(arrival, seen)
            status = _status(connection, book, game, arrival)
            report.lines.append(_line(game, status, arrival))
            if status is Status.NEW and not dry_run:
                batch.append(NewGame(*roster.admit(game), deleted=arrival.deleted))
            if len(batch) == BATCH:
                stored.insert(connection, book.id, batch)
                batch.clear()
    if batch:
        stored.insert(connection, book.id, batch)


def _essence(game: Game, arrival: Arrival) -> dict[str, object]:
    """What tells one game from another. Stored ids hash this, so it must never change."""
    said = replace(game.with_names(name_key), id="", date=game.date if arrival.dated else "")
    # A typed game is stopped only because its totals do not end it.
    return replace(said, stopped=game.stopped and bool(arrival.game.id)).as_json()


def _identified(arrival: Arrival, seen: Counter[str]) -> Game:
    """A game with no id gets one from its contents and how many just like it came before."""
    key = arrival.game.id or games.new_id(dump(_essence(arrival.game, arrival)))
    seen[key] += 1
    if not arrival.game.id:
        return replace(arrival.game, id=games.new_id((key, seen[key])))
    if seen[key] > 1:
        message = f"The id {key} came earlier. A game is given once, with its rows together."
        raise Refused(message, "id").at(arrival.place)
    return arrival.game


def _status(connection: sa.Connection, book: Scorebook, game: Game, arrival: Arrival) -> Status:
    here = queries.find(connection, book, game.id)
    if here is None:
        return Status.NEW
    if here.deleted and not arrival.deleted:
        return Status.DELETED
    same = _essence(here.game, arrival) == _essence(game, arrival)
    return Status.SAME if same else Status.CHANGED


def _line(game: Game, status: Status, arrival: Arrival) -> Line:
    sheet = replay(game)
    sides, ending = sheet.lineup.side_names, sheet.now.ending
    score = ", ".join(
        f"{name} {total}" for name, total in zip(sides, sheet.now.totals, strict=True)
    )
    if ending is None or ending.winner is None:
        result = "a tie" if ending else "unfinished"
    else:
        result = (
            f"{sides[ending.winner]} won{' by railroad' if ending.by is EndedBy.RAILROAD else ''}"
        )
    remark = (
        "Goes among the deleted games."
        if arrival.deleted and status is Status.NEW
        else arrival.remark
    )
    return Line(game.date, score, result, status, remark)
