"""A night's standings as CSV."""

from scorekeeper.book.models import StoredNight
from scorekeeper.book.transfer.spreadsheet.columns import escaped
from scorekeeper.book.transfer.spreadsheet.writer import BYTE_ORDER_MARK, csv_lines

FIGURES = ("points", "wins", "played", "byes")


def standings_csv(stored: StoredNight) -> str:
    names = ("player 1", "player 2") if stored.night.fixed_pairs else ("player",)
    rows = (
        (each.rank, *map(escaped, each.entrant), *map(each.as_json().get, FIGURES))
        for each in stored.standings
    )
    return BYTE_ORDER_MARK + csv_lines([("rank", *names, *FIGURES), *rows])
