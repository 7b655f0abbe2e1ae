"""Which evening it is at the table, which may be in another time zone than this computer."""

from datetime import UTC, datetime, timedelta, timezone

import sqlalchemy as sa

from scorekeeper.book.tables import scorebook

EVENING_ENDS = timedelta(hours=5)
FURTHEST_ZONE = timedelta(hours=14, minutes=5)
QUARTER_HOUR = timedelta(minutes=15)


def evening_of(moment: datetime) -> str:
    """The small hours belong to the evening before."""
    return (moment - EVENING_ENDS).date().isoformat()


def learn_time_zone(connection: sa.Connection, book_id: int, phone_clock: datetime) -> None:
    ahead = phone_clock.replace(tzinfo=UTC) - datetime.now(UTC)
    if abs(ahead) <= FURTHEST_ZONE:  # else one of the two clocks is wrong
        change = scorebook.update().values(utc_offset=round(ahead / QUARTER_HOUR) * 15)
        connection.execute(change.where(scorebook.c.id == book_id))


def tonight(connection: sa.Connection, book_id: int | sa.ScalarSelect[int]) -> str:
    """By this computer's own time zone, until a phone has told the table's."""
    query = sa.select(scorebook.c.utc_offset).where(scorebook.c.id == book_id)
    minutes = connection.scalar(query)
    zone = None if minutes is None else timezone(timedelta(minutes=minutes))
    return evening_of(datetime.now(zone))
