"""The geometry of a game's small chart of running totals."""

from scorekeeper.pinochle.rounding import rounded
from scorekeeper.pinochle.scoring.sheet import Sheet
from scorekeeper.screens.controls import TemplateData

WIDTH, HEIGHT = 320, 130
LEFT, RIGHT, MARGIN = 52, 10, 12


def chart_of(sheet: Sheet) -> TemplateData | None:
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
    return TemplateData(
        sides=sheet.lineup.side_names,
        lines=lines,
        levels=[(total, y(total)) for total in (0, *apart)],
    )
