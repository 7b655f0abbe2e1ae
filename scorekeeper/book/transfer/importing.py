"""Brings a file's games into a scorebook: all or nothing, and losing nothing that is there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import sqlalchemy as sa

from scorekeeper.book import game_rows, scorebooks
from scorekeeper.book.database import Scorebook
from scorekeeper.book.saved_rules import add_rules, load_saved_rules
from scorekeeper.book.spreadsheet import reader, workbook
from scorekeeper.book.spreadsheet.headings import AUTO_MAPPING, ColumnMapping
from scorekeeper.book.tables import DEFAULT_NAME
from scorekeeper.book.transfer import json_file, nights
from scorekeeper.book.transfer.matching import GameMatch, GameMatcher, update_game
from scorekeeper.book.transfer.report import ImportReport, ImportStatus, ReportLine
from scorekeeper.book.transfer.source import (
    MAX_GAMES,
    TOO_MANY,
    ImportSource,
    ParsedFile,
    ParsedGame,
)
from scorekeeper.book.transfer.staging import open_staging_area
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.seating import normalize_text
from scorekeeper.pinochle.sheet import score_game


def is_spreadsheet(source: ImportSource) -> bool:
    return workbook.is_workbook(source) or source.read_first_character() not in ("{", "[")


def describe_file(path: Path) -> str | None:
    """Return what kind of importable file this is, such as "a JSON backup", if it is one."""
    with suppress(InputError, UnicodeError):
        source = ImportSource(path)
        if not is_spreadsheet(source):
            return "a JSON backup"
        if source.is_export or workbook.is_workbook(source) or path.suffix.lower() == ".csv":
            return "a spreadsheet"
    return None


def may_hold_games(path: Path, today: str) -> bool:
    """Return False only for a file that is empty, or can be read and has no game."""
    try:
        return path.stat().st_size > 0 and any(
            _read_file(ImportSource(path), today, AUTO_MAPPING).games
        )
    except (InputError, UnicodeError):
        return True


def _read_file(source: ImportSource, today: str, meanings: ColumnMapping) -> ParsedFile:
    if is_spreadsheet(source):
        return reader.read_spreadsheet(source, today, meanings)
    return json_file.read_backup(source, today)


def import_file(
    book: Scorebook,
    file: bytes | Path,
    today: str,
    *,
    dry_run: bool,
    update: bool = False,
    meanings: ColumnMapping = AUTO_MAPPING,
    progress: Callable[[int], None] = lambda _: None,
) -> ImportReport:
    """`update` takes games that have gone further. `progress` is told how many have been read."""
    source = ImportSource(file)
    try:
        contents = _read_file(source, today, meanings)
        report = ImportReport(remarks=contents.remarks)
        further: dict[int, Game] = {}  # by its line of the report
        added: list[str] = []
        with open_staging_area(book) as stage:
            matched = _match_games(book, contents, report, limited=not source.is_export)
            for arrival, match in _skip_unplayed_tables(
                book, contents, matched, update=update or dry_run
            ):
                if match.status is ImportStatus.FURTHER:
                    further[report.games] = match.game
                if match.status is ImportStatus.NEW and not dry_run:
                    stage.add(match.game, deleted=arrival.deleted)
                    added.append(match.game.id)
                report.lines.append(_build_report_line(arrival, match, today))
                report.games += 1
                report.new += match.status is ImportStatus.NEW
                progress(report.games)
            report.further = len(further)
            new_rules = _list_new_rule_names(book, contents)
            report.new_rules = len(new_rules)
            if contents.name and scorebooks.get_name(book) == DEFAULT_NAME != contents.name:
                report.new_name = contents.name
                report.remarks.append(f"This scorebook takes the backup’s name, “{contents.name}”.")
            if dry_run:
                with book.begin_read() as connection:
                    for night in contents.nights:
                        report.record_night(night, nights.compare_night(connection, book, night)[0])
            else:
                with book.begin_write() as connection:
                    stage.move_to_scorebook(connection)
                    evenings = {n: contents.evenings[n] for n in added if n in contents.evenings}
                    game_rows.set_evenings(connection, book.id, evenings)
                    _apply_updates(connection, book, contents, report, further, update=update)
                    for name in new_rules:
                        add_rules(connection, book, name, contents.house_rules[name])
                    if report.new_name:
                        scorebooks.set_name(connection, book, report.new_name)
    except UnicodeError:
        raise InputError("Part of the file is not text in the same encoding as the rest.") from None
    return report


def _apply_updates(
    connection: sa.Connection,
    book: Scorebook,
    contents: ParsedFile,
    report: ImportReport,
    further: dict[int, Game],
    *,
    update: bool,
) -> None:
    """Take the games that have gone further, by their lines of the report, and then the nights."""
    for line, game in further.items() if update else ():
        taken = update_game(connection, book, game, contents.evenings.get(game.id))
        report.record_update(line, taken=taken)
    for night in contents.nights:
        report.record_night(night, nights.import_night(connection, book, night, update=update))


def _match_games(
    book: Scorebook, contents: ParsedFile, report: ImportReport, *, limited: bool
) -> Iterator[tuple[ParsedGame, GameMatch]]:
    with book.begin_read() as connection:
        matcher = GameMatcher(connection, book)
        for count, arrival in enumerate(contents.games, 1):
            if limited and count > MAX_GAMES:
                raise InputError(TOO_MANY, "file")
            yield arrival, matcher.match(arrival)
    report.remarks += matcher.list_remarks()
    report.new_players = dict(matcher.new_players)


def _skip_unplayed_tables(
    book: Scorebook,
    contents: ParsedFile,
    matched: Iterator[tuple[ParsedGame, GameMatch]],
    *,
    update: bool,
) -> Iterator[tuple[ParsedGame, GameMatch]]:
    """A table that nobody has played is no game without its night. An export has nights first."""
    left_out = None
    for arrival, match in matched:
        if left_out is None:
            left_out = nights.list_skipped_game_ids(book, contents.nights, update=update)
        unplayed = match.game.id in left_out and not match.game.has_begun
        is_left = unplayed and match.status is ImportStatus.NEW
        yield arrival, match._replace(status=ImportStatus.UNPLAYED) if is_left else match


def _list_new_rule_names(book: Scorebook, contents: ParsedFile) -> list[str]:
    here = {normalize_text(name): rules for name, rules in load_saved_rules(book).items()}
    for name, rules in contents.house_rules.items():
        if here.get(normalize_text(name), rules) != rules:
            differ = f"The house rules “{name}” differ from those here, which are kept."
            contents.remarks.append(differ)
    return [name for name in contents.house_rules if normalize_text(name) not in here]


def _build_report_line(arrival: ParsedGame, match: GameMatch, today: str) -> ReportLine:
    game, remarks = match.game, list(arrival.remarks)
    if game.date > today:
        remarks.append(f"{arrival.place}: the date, {game.date}, is in the future.")
    if arrival.deleted and match.status is ImportStatus.NEW:
        remarks.append("Goes among the deleted games.")
    here = ", ".join(_format_score_and_result(match.here)) if match.here else ""
    return ReportLine(
        game.date, *_format_score_and_result(game), match.status, " ".join(remarks), here
    )


def _format_score_and_result(game: Game) -> tuple[str, str]:
    """The score, and the result."""
    sheet = score_game(game)
    sides, ending = sheet.lineup.side_names, sheet.now.ending
    totals = zip(sides, sheet.now.totals, strict=True)
    if ending is None or ending.winner is None:
        result = "a tie" if ending else "put aside" if game.put_aside else "unfinished"
    else:
        how = " by railroad" if ending.by is EndedBy.RAILROAD else ""
        result = f"{sides[ending.winner]} won{how}"
    return ", ".join(f"{name} {total}" for name, total in totals), result
