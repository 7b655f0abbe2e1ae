"""The scorebook that the commands act on."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from ..book import scorebooks
from ..book.database import Scorebook, open_database
from ..web.settings import Settings


@contextmanager
def first_scorebook() -> Iterator[Scorebook]:
    settings = Settings.from_environment()
    with closing(open_database(settings.folder, settings.database_url)) as database:
        yield scorebooks.first(database)
