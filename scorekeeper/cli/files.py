"""The commands that read and write files: `export` and `import`."""

import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from scorekeeper.book import scorebooks
from scorekeeper.book.database import Scorebook, database_exists, open_database
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.sqlite_files import has_sqlite_signature
from scorekeeper.book.transfer import WRITERS
from scorekeeper.cli.scorebook import open_first_scorebook
from scorekeeper.pinochle.errors import InputError
from scorekeeper.screens.text import pluralize
from scorekeeper.web.settings import Settings


def run_export(options: Namespace) -> None:
    damaged: list[DamagedRowError] = []
    if options.output:
        _check_not_database(Path(options.output))
    with open_first_scorebook(Settings.from_environment(), may_start=False) as book:
        pieces = (text.encode() for text in WRITERS[options.format](book, damaged))
        if options.output:
            _write_export_file(Path(options.output), pieces)
        else:
            sys.stdout.buffer.writelines(pieces)
    for each in damaged:
        print(f"{each} It was left out.", file=sys.stderr)


def _check_not_database(path: Path) -> None:
    """A damaged database, or its log, is known only by its name."""
    is_readable = path.is_file() and os.access(path, os.R_OK)
    if ".sqlite3" in path.resolve().suffix.lower() or (is_readable and has_sqlite_signature(path)):
        raise InputError(
            f"{path} is a database or a copy of one, so nothing was written. "
            "Choose another name, such as backup.json."
        )


def _write_export_file(path: Path, pieces: Iterable[bytes]) -> None:
    """Write an export. An earlier backup of that name stays until the new one is whole."""
    is_device = path.exists() and not path.is_file()
    partial = path if is_device else Path(f"{path}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(pieces)
            if is_device:
                return
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            _check_no_games_lost(path, partial)
            with suppress(OSError):  # some drives keep no permissions
                shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if not is_device and partial.is_file():
            partial.unlink()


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
        raise InputError(f"Cannot read {path}: there is no such file, or it is not open to you.")
    today, settings = date.today().isoformat(), Settings.from_environment()
    is_trial = options.dry_run and not database_exists(settings.folder, settings.database_url)
    with (
        _open_empty_scorebook()
        if is_trial
        else open_first_scorebook(settings, may_start=True) as book
    ):
        report = import_file(
            book,
            path,
            today,
            dry_run=options.dry_run,
            update=options.update,
            progress=_show_progress,
        )
    for line in report.lines:
        print(line)
    done = f"{'Would add' if options.dry_run else 'Added'} {report.new} of {report.games} games."
    print(*report.remarks, done, sep="\n", file=sys.stderr)
    if report.new_nights:
        print(f"And {pluralize(report.new_nights, 'night')}.", file=sys.stderr)
    if report.updated:
        print(f"Updated {pluralize(report.updated, 'game')}.", file=sys.stderr)
    elif report.further:
        games = f"{pluralize(report.further, 'game')} that went further in the file"
        left = f"Left {games}. To update, import it again with --update."
        print(f"Would update {games}." if options.update else left, file=sys.stderr)


@contextmanager
def _open_empty_scorebook() -> Iterator[Scorebook]:
    """Open a temporary scorebook, so that a dry run starts no lasting one."""
    with TemporaryDirectory() as scratch, closing(open_database(Path(scratch))) as database:
        yield scorebooks.get_first_scorebook(database)


def _show_progress(games: int) -> None:
    if games % 1000 == 0 and sys.stderr.isatty():
        print(f"{games:,} games read…", end="\r", file=sys.stderr)
