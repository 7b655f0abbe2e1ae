"""Brings a file's games into a scorebook: all or nothing, and losing nothing that is there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from scorekeeper.book import saved_rules, scorebooks, stored
from scorekeeper.book.database import Scorebook
from scorekeeper.book.tables import DEFAULT_NAME
from scorekeeper.book.transfer import json_file, nights, updating
from scorekeeper.book.transfer.matching import Match, Matcher
from scorekeeper.book.transfer.report import Line, Report, Status
from scorekeeper.book.transfer.source import MOST_GAMES, TOO_MANY, Arrival, Contents, Source
from scorekeeper.book.transfer.spreadsheet import reader, workbook
from scorekeeper.book.transfer.spreadsheet.table import AS_FOUND, Meanings
from scorekeeper.book.transfer.staging import staging
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.scoring.sheet import replay
from scorekeeper.pinochle.seating import text_key


def is_spreadsheet(source: Source) -> bool:
    return workbook.is_workbook(source) or source.first_character() not in ("{", "[")


def describe_file(path: Path) -> str | None:
    """Return what kind of importable file this is, such as "a JSON backup", if it is one."""
    with suppress(Refused, UnicodeError):
        source = Source(path)
        if not is_spreadsheet(source):
            return "a JSON backup"
        if source.is_export or workbook.is_workbook(source) or path.suffix.lower() == ".csv":
            return "a spreadsheet"
    return None


def may_hold_games(path: Path, today: str) -> bool:
    """Return False only for a file that is empty, or can be read and has no game."""
    try:
        return path.stat().st_size > 0 and any(_read_file(Source(path), today, AS_FOUND).games)
    except (Refused, UnicodeError):
        return True


def _read_file(source: Source, today: str, meanings: Meanings) -> Contents:
    if is_spreadsheet(source):
        return reader.read(source, today, meanings)
    return json_file.read(source, today)


def bring_in(
    book: Scorebook,
    file: bytes | Path,
    today: str,
    *,
    dry_run: bool,
    update: bool = False,
    meanings: Meanings = AS_FOUND,
    progress: Callable[[int], None] = lambda _: None,
) -> Report:
    """`update` takes games that have gone further. `progress` is told how many have been read."""
    source = Source(file)
    try:
        contents = _read_file(source, today, meanings)
        report = Report(remarks=contents.remarks)
        further: dict[int, Game] = {}  # by its line of the report
        added: list[str] = []
        with staging(book) as stage:
            matched = _matched(book, contents, report, limited=not source.is_export)
            for arrival, match in _less_unplayed(book, contents, matched, update=update or dry_run):
                if match.status is Status.FURTHER:
                    further[report.games] = match.game
                if match.status is Status.NEW and not dry_run:
                    stage.add(match.game, deleted=arrival.deleted)
                    added.append(match.game.id)
                report.lines.append(_line(arrival, match, today))
                report.games += 1
                report.new += match.status is Status.NEW
                progress(report.games)
            report.further = len(further)
            new_rules = _new_rules(book, contents)
            report.new_rules = len(new_rules)
            if contents.name and scorebooks.name_of(book) == DEFAULT_NAME != contents.name:
                report.new_name = contents.name
                report.remarks.append(f"This scorebook takes the backup’s name, “{contents.name}”.")
            if dry_run:
                with book.reading() as connection:
                    for night in contents.nights:
                        report.note_night(night, nights.compare(connection, book, night)[0])
            else:
                with book.writing() as connection:
                    stage.hand_over(connection)
                    evenings = {n: contents.evenings[n] for n in added if n in contents.evenings}
                    stored.set_evenings(connection, book.id, evenings)
                    _take_updates(connection, book, contents, report, further, update=update)
                    for name in new_rules:
                        saved_rules.add(connection, book, name, contents.house_rules[name])
                    if report.new_name:
                        scorebooks.set_name(connection, book, report.new_name)
    except UnicodeError:
        raise Refused("Part of the file is not text in the same encoding as the rest.") from None
    return report


def _take_updates(
    connection: sa.Connection,
    book: Scorebook,
    contents: Contents,
    report: Report,
    further: dict[int, Game],
    *,
    update: bool,
) -> None:
    """Take the games that have gone further, by their lines of the report, and then the nights."""
    for line, game in further.items() if update else ():
        taken = updating.take(connection, book, game, contents.evenings.get(game.id))
        report.note_update(line, taken=taken)
    for night in contents.nights:
        report.note_night(night, nights.take(connection, book, night, update=update))


def _matched(
    book: Scorebook, contents: Contents, report: Report, *, limited: bool
) -> Iterator[tuple[Arrival, Match]]:
    with book.reading() as connection:
        matcher = Matcher(connection, book)
        for count, arrival in enumerate(contents.games, 1):
            if limited and count > MOST_GAMES:
                raise Refused(TOO_MANY, "file")
            yield arrival, matcher.match(arrival)
    report.remarks += matcher.remarks()
    report.new_players = dict(matcher.new_players)


def _less_unplayed(
    book: Scorebook, contents: Contents, matched: Iterator[tuple[Arrival, Match]], *, update: bool
) -> Iterator[tuple[Arrival, Match]]:
    """A table that nobody has played is no game without its night. An export has nights first."""
    left_out = None
    for arrival, match in matched:
        if left_out is None:
            left_out = nights.games_left_out(book, contents.nights, update=update)
        unplayed = match.game.id in left_out and not match.game.has_begun
        is_left = unplayed and match.status is Status.NEW
        yield arrival, match._replace(status=Status.UNPLAYED) if is_left else match


def _new_rules(book: Scorebook, contents: Contents) -> list[str]:
    here = {text_key(name): rules for name, rules in saved_rules.by_name(book).items()}
    for name, rules in contents.house_rules.items():
        if here.get(text_key(name), rules) != rules:
            differ = f"The house rules “{name}” differ from those here, which are kept."
            contents.remarks.append(differ)
    return [name for name in contents.house_rules if text_key(name) not in here]


def _line(arrival: Arrival, match: Match, today: str) -> Line:
    game, remarks = match.game, list(arrival.remarks)
    if game.date > today:
        remarks.append(f"{arrival.place}: the date, {game.date}, is in the future.")
    if arrival.deleted and match.status is Status.NEW:
        remarks.append("Goes among the deleted games.")
    here = ", ".join(_standing(match.here)) if match.here else ""
    return Line(game.date, *_standing(game), match.status, " ".join(remarks), here)


def _standing(game: Game) -> tuple[str, str]:
    """The score, and the result."""
    sheet = replay(game)
    sides, ending = sheet.lineup.side_names, sheet.now.ending
    totals = zip(sides, sheet.now.totals, strict=True)
    if ending is None or ending.winner is None:
        result = "a tie" if ending else "put aside" if game.put_aside else "unfinished"
    else:
        how = " by railroad" if ending.by is EndedBy.RAILROAD else ""
        result = f"{sides[ending.winner]} won{how}"
    return ", ".join(f"{name} {total}" for name, total in totals), result
