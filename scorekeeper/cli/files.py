"""The commands that read and write files: `export`, `import` and `restore`."""

import sys
from argparse import Namespace
from datetime import date
from pathlib import Path

from ..book import backups
from ..book.transfer import WRITERS
from ..book.transfer.importing import bring_in
from ..book.transfer.source import MOST_BYTES
from ..pinochle.refusal import Refused
from ..web.settings import Settings
from .opening import first_scorebook


def export(options: Namespace) -> None:
    with first_scorebook() as book:
        for text in WRITERS[options.format](book):
            sys.stdout.buffer.write(text.encode())


def import_(options: Namespace) -> None:
    try:
        with Path(options.file).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refused(f"Cannot read {options.file}: {error.strerror}.") from None
    with first_scorebook() as book:
        today = date.today().isoformat()
        report = bring_in(book, data, today, dry_run=options.dry_run)
    for line in report.lines:
        print(line)
    done = (
        f"{'Would add' if options.dry_run else 'Added'} {report.new} of {len(report.lines)} games."
    )
    print(*report.remarks, done, sep="\n", file=sys.stderr)


def restore(options: Namespace) -> None:
    settings = Settings.from_environment()
    if settings.database_url:
        raise Refused(
            "Dated copies are kept for SQLite only. Restore PostgreSQL with its own tools."
        )
    copies = backups.copies(settings.folder)
    if not options.copy:
        if not copies:
            raise Refused(f"There are no dated copies in {settings.folder} yet.")
        print("Dated copies:", *(f"  {path.name}" for path in copies), sep="\n")
        print(f"To go back to the newest: scorekeeper restore {copies[-1].name}")
        return
    source = next((path for path in copies if path.name == options.copy), Path(options.copy))
    aside = backups.restore(settings.folder, source)
    print(
        f"Restored {source.name}." + (f" The database it replaces is now {aside}" if aside else "")
    )
    print("The key is as it was then. If you had replaced it, run: scorekeeper link --new")
