"""Imports a file's games into a scorebook: all or nothing, and losing nothing."""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from scorekeeper.book import identities
from scorekeeper.book.database import Scorebook
from scorekeeper.book.spreadsheet import answers, reader, workbook
from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.headings import AUTO_MAPPING, ColumnMapping
from scorekeeper.book.transfer import json_file, past_imports
from scorekeeper.book.transfer.applying import PlanApplier
from scorekeeper.book.transfer.choices import ADD_ONLY, ImportChoices
from scorekeeper.book.transfer.earlier import EarlierGames, find_earlier_games
from scorekeeper.book.transfer.matching import GameMatcher
from scorekeeper.book.transfer.past_imports import ImportedFile
from scorekeeper.book.transfer.people import PlayerMatcher
from scorekeeper.book.transfer.planning import ImportPlanner
from scorekeeper.book.transfer.report import ImportReport
from scorekeeper.book.transfer.source import MAX_GAMES, TOO_MANY, InputFile, ParsedFile
from scorekeeper.book.transfer.staging import StagingArea
from scorekeeper.pinochle.errors import InputError

MAX_FILE_NAME = 80


def is_spreadsheet(source: InputFile) -> bool:
    return workbook.is_workbook(source) or source.read_first_character() not in ("{", "[")


def describe_file(path: Path) -> str | None:
    """Return what kind of importable file this is, such as "a backup file", if it is one."""
    with suppress(InputError, UnicodeError):
        source = InputFile(path)
        if not is_spreadsheet(source):
            return "a backup file"
        if source.is_export or workbook.is_workbook(source) or path.suffix.lower() == ".csv":
            return "a spreadsheet"
    return None


def may_hold_games(path: Path, today: str) -> bool:
    """Return False only for a file that is empty, or can be read and has no game."""
    try:
        is_empty = path.stat().st_size == 0
        return not is_empty and any(_read_file(InputFile(path), today, AUTO_MAPPING).games)
    except (InputError, UnicodeError):
        return True


def _read_file(source: InputFile, today: str, mapping: ColumnMapping) -> ParsedFile:
    if is_spreadsheet(source):
        return reader.read_spreadsheet(source, today, mapping)
    return json_file.read_backup(source, today)


def import_file(
    book: Scorebook,
    file: bytes | Path,
    today: str,
    *,
    dry_run: bool,
    name: str = "",
    choices: ImportChoices = ADD_ONLY,
    mapping: ColumnMapping = AUTO_MAPPING,
    progress: Callable[[int], None] = lambda _: None,
) -> ImportReport:
    """Import a file, which the user knows by `name`. `progress` gets the count of games read."""
    source = InputFile(file)
    name = "".join(filter(str.isprintable, name))[:MAX_FILE_NAME]
    read = partial(_read_file, source, today, mapping)
    try:
        contents = read()
        typed = ImportedFile(name, source.compute_hash(), contents.sheet, [])
        earlier = EarlierGames() if source.is_export else _find_earlier_games(book, typed, read)
        with closing(StagingArea(book)) as stage:
            with book.begin_read() as connection:
                planner = ImportPlanner(connection, book, contents, choices, earlier)
                for count, parsed in enumerate(contents.games, 1):
                    if count > MAX_GAMES and not source.is_export:
                        raise InputError(TOO_MANY, "file")
                    if (new := planner.plan_game(parsed, today)) and not dry_run:
                        stage.add(new, deleted=parsed.deleted)
                    progress(count)
                plan = planner.finish()
            if not dry_run:
                typed = _add_answers(typed._replace(games=plan.typed_games), source, mapping)
                with book.begin_write() as connection:
                    changes = PlanApplier(connection, book, plan).apply(stage)
                    if not changes.is_empty:
                        saved = past_imports.save_import(connection, book, today, typed, changes)
                        plan.report.import_id = saved
    except UnicodeError:
        raise InputError(
            "Part of the file is in a different text encoding. Save it as UTF-8."
        ) from None
    plan.report.count_lines()
    return plan.report


def _find_earlier_games(
    book: Scorebook, file: ImportedFile, read: Callable[[], ParsedFile]
) -> EarlierGames:
    if not (earlier := past_imports.list_typed_files(book)):
        return EarlierGames()
    contents = read()
    people = PlayerMatcher(identities.load_identities(book), contents.people)
    with book.begin_read() as connection:
        matcher = GameMatcher(connection, book, people)
        found = find_earlier_games(book, file, earlier, map(matcher.match, contents.games))
    found.file_hashes = matcher.seen_hashes
    return found


def _add_answers(file: ImportedFile, source: InputFile, mapping: ColumnMapping) -> ImportedFile:
    if mapping.columns is None or not mapping.heading_row:
        return file
    grid = Grid(source, mapping.sheet)
    headings = answers.hash_cells(dict(grid.top).get(mapping.heading_row, []))
    return file._replace(headings=headings, answers=answers.dump_answers(grid, mapping))
