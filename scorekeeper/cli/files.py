"""The commands that read and write the scorebook's files: `export`, `import` and `restore`."""

import os
import shlex
import shutil
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.book import restore, scorebooks
from scorekeeper.book.backups import Backups
from scorekeeper.book.database import Scorebook, database_exists, open_database
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.sqlite_files import has_sqlite_signature
from scorekeeper.book.transfer import WRITERS
from scorekeeper.book.transfer.choices import ImportChoices
from scorekeeper.book.transfer.report import ImportReport, ImportStatus, ReportLine
from scorekeeper.pinochle.errors import InputError
from scorekeeper.screens.importing.counts import CONFLICTS, format_counts
from scorekeeper.screens.text import pluralize
from scorekeeper.web.settings import INSTALLED, Settings

CANNOT_READ = "Cannot read {}: there is no such file, or you do not have permission."
CURRENT_KEY = "The current key still works. A key or link that was turned off stays off."
OLD_KEY = "It keeps the key that it had when the copy was made."
SQLITE_ONLY = "Dated copies are made for SQLite only. Restore PostgreSQL with its own tools."


def run_export(options: Namespace) -> None:
    damaged: list[DamagedRowError] = []
    path = Path(options.output) if options.output else None
    if path and _is_database(path):
        advice = "Choose another name, such as backup.json."
        raise InputError(f"{path} is a database or a copy of one, so nothing was written. {advice}")
    with open_first_scorebook(Settings.from_environment(), may_start=False) as book:
        pieces = (text.encode() for text in WRITERS[options.format](book, damaged))
        if path:
            _write_export_file(path, pieces)
        else:
            sys.stdout.buffer.writelines(pieces)
    for error in damaged:
        print(f"{error} It was left out.", file=sys.stderr)


def _is_database(path: Path) -> bool:
    is_readable = path.is_file() and os.access(path, os.R_OK)
    has_suffix = ".sqlite3" in path.resolve().suffix.lower()  # marks a damaged one, or its log
    return has_suffix or (is_readable and has_sqlite_signature(path))


def _write_export_file(path: Path, pieces: Iterable[bytes]) -> None:
    """Write an export. An earlier backup of that name stays until the new one is complete."""
    is_device = path.exists() and not path.is_file()
    draft = path if is_device else Path(f"{path}.partial")
    try:
        with draft.open("wb") as file:
            file.writelines(pieces)
            if is_device:
                return
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            _check_no_games_lost(path, draft)
            with suppress(OSError):  # some drives keep no permissions
                shutil.copymode(path, draft)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if not is_device and draft.is_file():
            draft.unlink()


def _check_no_games_lost(old: Path, new: Path) -> None:
    from scorekeeper.book.transfer.importing import may_hold_games  # slow to import

    today = date.today().isoformat()
    if not may_hold_games(new, today) and may_hold_games(old, today):
        raise InputError(
            f"The scorebook in {Settings.from_environment().location} has no games, so {old} was "
            "not replaced. Check that this is the right scorebook, or choose another file name."
        )


def run_import(options: Namespace) -> None:
    from scorekeeper.book.transfer.importing import import_file  # slow to import

    path = Path(options.file)
    if not path.exists() or path.is_dir() or not os.access(path, os.R_OK):
        raise InputError(CANNOT_READ.format(path))
    today, settings = date.today().isoformat(), Settings.from_environment()
    is_trial = options.dry_run and not database_exists(settings.folder, settings.database_url)
    choices = ImportChoices(update=options.update, replace=options.replace)
    run = partial(import_file, dry_run=options.dry_run, name=path.name, choices=choices)
    opened = _open_empty_scorebook() if is_trial else open_first_scorebook(settings, may_start=True)
    with opened as book:
        report = run(book, path, today, progress=_show_progress)
    for line in report.lines:
        print(_format_line(line, choices))
    nights = (line for line in report.night_lines if line.status is not ImportStatus.SAME)
    described = [_format_line(line, choices) for line in nights]
    summary = _summarize_import(report, choices, dry_run=options.dry_run)
    print(*described, *report.remarks, *summary, sep="\n", file=sys.stderr)


def _format_line(line: ReportLine, choices: ImportChoices) -> str:
    is_pending = line.status.is_conflict and choices.replace  # which only a dry run leaves
    return line.describe("would replace the copy here" if is_pending else line.status)


def _summarize_import(
    report: ImportReport, choices: ImportChoices, *, dry_run: bool
) -> Iterator[str]:
    def count(*statuses: ImportStatus) -> str:
        return format_counts(report, statuses)

    yield f"{'Would add' if dry_run else 'Added'} {report.new} of {report.games} games."
    if nights := report.night_counts[ImportStatus.NEW]:
        yield f"And {pluralize(nights, 'game night')}."
    if updated := count(ImportStatus.UPDATED):
        yield f"Updated {updated}."
    if replaced := count(ImportStatus.REPLACED):
        yield f"Replaced {replaced}. The games that were here are under Deleted games."
    if report.removed:
        yield f"Moved {pluralize(report.removed, 'game')} from an earlier import to Deleted games."
    if newer := count(ImportStatus.NEWER):
        left = f"Did not update {newer} with newer hands or details. To do that, add --update."
        yield f"Would update {newer}." if choices.update or choices.replace else left
    if conflicts := count(*CONFLICTS):
        advice = (
            "To take the file’s copy, add --replace. To choose for each, import it on the page."
        )
        yield f"Would replace {conflicts}." if choices.replace else f"Left {conflicts}. {advice}"


@contextmanager
def _open_empty_scorebook() -> Iterator[Scorebook]:
    """Open a temporary scorebook, so that a dry run starts no lasting one."""
    with TemporaryDirectory() as scratch, closing(open_database(Path(scratch))) as database:
        yield scorebooks.get_first_scorebook(database)


def _show_progress(games: int) -> None:
    if games % 1000 == 0 and sys.stderr.isatty():
        print(f"{games:,} games read…", end="\r", file=sys.stderr)


def run_restore(options: Namespace) -> None:
    settings = Settings.from_environment()
    if settings.database_url:
        raise InputError(SQLITE_ONLY)
    backups = Backups(settings.folder, settings.user_folder)
    if not options.copy:
        _print_copies(backups)
        return
    from scorekeeper.book.transfer.importing import describe_file  # slow to import

    dated = (path for path in backups.list_dated_copies() if path.name == options.copy)
    source = next(dated, Path(options.copy))
    if not source.is_file() or not os.access(source, os.R_OK):
        raise InputError(CANNOT_READ.format(source))
    if not has_sqlite_signature(source) and (kind := describe_file(source)):
        advice = f"To add its games, run: {_format_command('import', source)}"
        raise InputError(f"{source} is {kind}, not a copy of the database. {advice}")
    result = restore.restore_copy(backups, source)
    replaced = f" The old database was saved as {result.replaced}" if result.replaced else ""
    print(f"Restored {source.name}.{replaced}")
    advice = f"If that key should no longer work, run: {_format_command('link', '--new')}"
    print(CURRENT_KEY if result.keeps_current_key else f"{OLD_KEY} {advice}")


def describe_earlier_scorebook(found: restore.EarlierScorebook) -> str:
    games = f"{pluralize(found.games, 'game')}, the latest from {found.last_played}"
    command = _format_command("restore", found.path)
    advice = f"To restore it, stop the program and run:\n  {command}"
    return f"Found an earlier scorebook, “{found.name}”, with {games}. {advice}"


def _format_command(*arguments: object) -> str:
    """Return a command as it would be typed here. In a checkout it is not on the path."""
    words = ["scorekeeper" if INSTALLED else ".venv/bin/scorekeeper", *map(str, arguments)]
    return shlex.join(words) if os.name == "posix" else subprocess.list2cmdline(words)


def _print_copies(backups: Backups) -> None:
    copies, earlier = backups.list_dated_copies(), restore.find_earlier_scorebooks(backups)
    if not copies and not earlier:
        raise InputError(f"There are no dated copies in {backups.folder} yet.")
    for found in earlier:
        print(describe_earlier_scorebook(found))
    if copies:
        print("Dated copies, oldest first:", *(f"  {path.name}" for path in copies), sep="\n")
        print(f"To restore the newest: {_format_command('restore', copies[-1].name)}")


@contextmanager
def open_first_scorebook(settings: Settings, *, may_start: bool) -> Iterator[Scorebook]:
    """Open the scorebook. Where there is none, start one and say so, or else refuse."""
    is_new = not database_exists(settings.folder, settings.database_url)
    if is_new and not may_start:
        raise InputError(
            f"There is no scorebook in {settings.location}, so nothing was done. If yours is "
            "somewhere else, set SCOREKEEPER_INSTANCE or SCOREKEEPER_DATABASE_URL."
        )
    opened = open_database(settings.folder, settings.database_url, user_folder=settings.user_folder)
    with closing(opened) as database:
        yield scorebooks.get_first_scorebook(database)
        if is_new:
            earlier = map(describe_earlier_scorebook, restore.offer_earlier_scorebooks(database))
            started = f"Started a new scorebook in {settings.location}."
            print(started, *earlier, sep="\n", file=sys.stderr)
