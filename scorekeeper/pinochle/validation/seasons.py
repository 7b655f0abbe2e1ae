"""Reads which season is wanted, from the query that its page and its route share."""

import re
from collections.abc import Mapping

from scorekeeper.pinochle.dates import format_short_date
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.limits import MAX_BEST_NIGHTS
from scorekeeper.pinochle.night.season import Season, SeasonRankBy
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.pinochle.validation.nights import parse_night_name

KEYS = ("from", "to", "name", "best", "rank_by")


def parse_season(query: Mapping[str, str]) -> Season:
    """Return the season. A blank value, as a form sends it, is the same as none."""
    values.parse_object(query, None, "The request", KEYS)
    given = {key: value.strip() for key, value in query.items() if value.strip()}
    since, until = (_parse_limit(given, key) for key in ("from", "to"))
    if until and since > until:
        dates = f"{format_short_date(until)}, before it starts on {format_short_date(since)}"
        raise InputError(f"The season cannot end on {dates}. Check the dates.", "to")
    rank_by = given.get("rank_by", SeasonRankBy.POINTS)
    return Season(
        since=since,
        until=until,
        name=parse_night_name(given.get("name", "")),
        best=_parse_best(given["best"]) if "best" in given else None,
        rank_by=values.parse_choice(rank_by, "rank_by", "The ranking", SeasonRankBy),
    )


def _parse_limit(given: Mapping[str, str], key: str) -> str:
    try:
        return parse_date(given[key]) if key in given else ""
    except InputError as error:
        raise InputError(str(error), key) from None


def _parse_best(typed: str) -> int:
    number = int(typed) if re.fullmatch("-?[0-9]{1,9}", typed) else typed
    return values.parse_integer(number, "best", "The number of best nights", 1, MAX_BEST_NIGHTS)
