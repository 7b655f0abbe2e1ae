"""Opening the scorebook that the commands act on, and the `restore` command."""

import os
import shlex
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from scorekeeper.book import restore, scorebooks
from scorekeeper.book.backups import Backups
from scorekeeper.book.database import Scorebook, database_exists, open_database
from scorekeeper.book.sqlite_files import has_sqlite_signature
from scorekeeper.pinochle.errors import InputError
from scorekeeper.screens.text import pluralize
from scorekeeper.web.settings import INSTALLED, Settings

CURRENT_KEY = "The current key still works. A key or link that was turned off stays off."
OWN_KEY = (
    "It keeps the key that it had when the copy was made. "
    "If that key should no longer work, run: {}"
)


def run_restore(options: Namespace) -> None:
    settings = Settings.from_environment()
    if settings.database_url:
        raise InputError(
            "Dated copies are kept for SQLite only. Restore PostgreSQL with its own tools."
        )
    backups = Backups(settings.folder, settings.user_folder)
    if not options.copy:
        _print_copies(backups)
        return
    dated = (path for path in backups.list_dated_copies() if path.name == options.copy)
    source = next(dated, Path(options.copy))
    _check_is_database(source)
    result = restore.restore_copy(backups, source)
    replaced = f" The database it replaces is now {result.replaced}" if result.replaced else ""
    print(f"Restored {source.name}.{replaced}")
    new_key = format_command("link", "--new")
    print(CURRENT_KEY if result.keeps_current_key else OWN_KEY.format(new_key))


def describe_earlier_scorebook(found: restore.EarlierScorebook) -> str:
    return (
        f"Found an earlier scorebook, “{found.name}”, with {pluralize(found.games, 'game')}, the "
        f"latest from {found.last_played}. With the program stopped, this brings it back:\n"
        f"  {format_command('restore', found.path)}"
    )


def format_command(*arguments: object) -> str:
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
        print(f"To go back to the newest: {format_command('restore', copies[-1].name)}")


def _check_is_database(path: Path) -> None:
    from scorekeeper.book.transfer.importing import describe_file  # which a restore seldom needs

    if not path.is_file() or not os.access(path, os.R_OK):
        raise InputError(f"Cannot read {path}: there is no such file, or it is not open to you.")
    if not has_sqlite_signature(path) and (kind := describe_file(path)):
        raise InputError(
            f"{path} is {kind}, not a copy of the database. "
            f"To add its games, run: {format_command('import', path)}"
        )


@contextmanager
def open_first_scorebook(settings: Settings, *, may_start: bool) -> Iterator[Scorebook]:
    """Open the scorebook. Where there is none, start one and say so, or else refuse."""
    is_new = not database_exists(settings.folder, settings.database_url)
    if is_new and not may_start:
        raise InputError(
            f"There is no scorebook in {settings.location}, so nothing was done. If yours is "
            "elsewhere, name it with SCOREKEEPER_INSTANCE or SCOREKEEPER_DATABASE_URL."
        )
    opened = open_database(settings.folder, settings.database_url, user_folder=settings.user_folder)
    with closing(opened) as database:
        yield scorebooks.get_first_scorebook(database)
        if is_new:
            earlier = map(describe_earlier_scorebook, restore.offer_earlier_scorebooks(database))
            started = f"Started a new scorebook in {settings.location}."
            print(started, *earlier, sep="\n", file=sys.stderr)
