"""The scorebook that the commands act on."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager

from scorekeeper.book import restoring, scorebooks
from scorekeeper.book.database import Scorebook, database_exists, open_database
from scorekeeper.cli.restoring import describe_earlier_scorebook
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.web.settings import Settings


@contextmanager
def first_scorebook(settings: Settings, *, may_start: bool) -> Iterator[Scorebook]:
    """Open the scorebook. Where there is none, start one and say so, or else refuse."""
    is_new = not database_exists(settings.folder, settings.database_url)
    if is_new and not may_start:
        raise Refused(
            f"There is no scorebook in {settings.location}, so nothing was done. If yours is "
            "elsewhere, name it with SCOREKEEPER_INSTANCE or SCOREKEEPER_DATABASE_URL."
        )
    opened = open_database(settings.folder, settings.database_url, user_folder=settings.user_folder)
    with closing(opened) as database:
        yield scorebooks.first(database)
        if is_new:
            earlier = map(describe_earlier_scorebook, restoring.offer_earlier_scorebooks(database))
            started = f"Started a new scorebook in {settings.location}."
            print(started, *earlier, sep="\n", file=sys.stderr)
