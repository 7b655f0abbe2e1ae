"""The `restore` command."""

from argparse import Namespace
from pathlib import Path

from ..book import backups
from ..pinochle.refusal import Refused
from ..web.settings import Settings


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
        print("Dated copies, oldest first:", *(f"  {path.name}" for path in copies), sep="\n")
        print(f"To go back to the newest: scorekeeper restore {copies[-1].name}")
        return
    source = next((path for path in copies if path.name == options.copy), Path(options.copy))
    aside = backups.restore(settings.folder, source)
    print(
        f"Restored {source.name}." + (f" The database it replaces is now {aside}" if aside else "")
    )
    print("The key is as it was then. If you had replaced it, run: scorekeeper link --new")
