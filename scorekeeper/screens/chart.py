"""The geometry of a game's small chart of running totals."""

from dataclasses import dataclass

from scorekeeper.pinochle.rounding import rounded
from scorekeeper.pinochle.scoring.sheet import Sheet

WIDTH, HEIGHT = 320, 130
LEFT, RIGHT, MARGIN = 52, 10, 12


@dataclass(frozen=True)
class Chart:
    sides: list[str]
    lines: list[list[tuple[int, int]]]  # by side
    levels: list[tuple[int, int]]  # the totals marked on the axis, and their heights


def chart_of(sheet: Sheet) -> Chart | None:
    rows = [row for row in sheet.rows if row.result]
    if not rows:
        return None
    totals = [rows[0].before.totals, *(row.after.totals for row in rows)]
    low, high = min(0, *map(min, totals)), max(1, *map(max, totals))

    def y(total: int) -> int:
        return MARGIN + rounded((high - total) * (HEIGHT - 2 * MARGIN), high - low)

    across = WIDTH - LEFT - RIGHT
    lines = [
        [(LEFT + rounded(n * across, len(rows)), y(after[side])) for n, after in enumerate(totals)]
        for side in sheet.lineup.seating.sides
    ]
    apart = [total for total in (high, low) if abs(y(total) - y(0)) > MARGIN]
    return Chart(sheet.lineup.side_names, lines, [(total, y(total)) for total in (0, *apart)])
