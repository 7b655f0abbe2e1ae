"""Reading a season's nights."""

import sqlalchemy as sa

from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import DamageLog
from scorekeeper.book.models import SeasonResults
from scorekeeper.book.nights import iter_nights
from scorekeeper.book.tables import night
from scorekeeper.pinochle.night.season import Season, SeasonNight, compute_season_standings
from scorekeeper.pinochle.seating import normalize_name


def load_season(book: Scorebook, season: Season) -> SeasonResults:
    query = sa.select(*night.c["id", "date", "name"]).where(night.c.book_id == book.id)
    with book.begin_read() as connection:
        rows = connection.execute(query.order_by(night.c.date, night.c.pk)).all()
    wanted = [row.id for row in rows if season.has_night(row.date, row.name)]
    damaged: DamageLog = []
    nights = [
        SeasonNight(stored.night.id, stored.night.date, stored.night.name, stored.standings)
        for stored in iter_nights(book, wanted, damaged)
        if any(standing.rounds for standing in stored.standings)
    ]
    standings = compute_season_standings(season, nights)
    return SeasonResults(season, nights, standings, problems=list(map(str, damaged)))


def list_night_names(book: Scorebook) -> list[str]:
    """Return the nights' names, each once as last spelled, in alphabetical order."""
    query = sa.select(night.c.name).where(night.c.book_id == book.id)
    found = book.fetch_column(query.order_by(night.c.date, night.c.pk))
    names = {normalize_name(name): name for name in found if name}
    return [names[key] for key in sorted(names)]
