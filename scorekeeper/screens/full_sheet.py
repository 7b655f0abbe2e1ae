"""Every hand of a game, with a small chart of its running totals."""

from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.rounding import divide_and_round
from scorekeeper.pinochle.sheet import Sheet
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.printed_sheet import build_printed_sheet
from scorekeeper.screens.results import get_table_lineup
from scorekeeper.screens.rule_wording import describe_rules
from scorekeeper.screens.running_sheet import build_running_sheet

WIDTH, HEIGHT = 320, 130  # of the chart
LEFT, RIGHT, MARGIN = 52, 10, 12


def build_full_sheet(record: GameRecord) -> TemplateData:
    chart = _build_totals_chart(record.game, record.sheet)
    return TemplateData(rows=build_running_sheet(record), note=record.game.note, chart=chart)


def build_sheet_page(record: GameRecord) -> TemplateData:
    game = record.game
    return TemplateData(
        game_id=game.id,
        version=record.version,
        date=game.date,
        rules=describe_rules(game.rules),
        finished=record.sheet.is_finished,
        sheet=build_full_sheet(record),
        paper=build_printed_sheet(game, record.sheet),
    )


def _build_totals_chart(game: Game, sheet: Sheet) -> TemplateData | None:
    rows = [row for row in sheet.rows if row.result]
    if not rows:
        return None
    totals = [rows[0].before.totals, *(row.after.totals for row in rows)]
    low, high = min(0, *map(min, totals)), max(1, *map(max, totals))

    def y(total: int) -> int:
        return MARGIN + divide_and_round((high - total) * (HEIGHT - 2 * MARGIN), high - low)

    across, sides = WIDTH - LEFT - RIGHT, sheet.lineup.seating.sides
    xs = [LEFT + divide_and_round(n * across, len(rows)) for n in range(len(totals))]
    lines = [[(xs[n], y(after[side])) for n, after in enumerate(totals)] for side in sides]
    marked = [total for total in (high, low) if abs(y(total) - y(0)) > MARGIN]
    levels = [(total, y(total)) for total in (0, *marked)]
    names = get_table_lineup(game, sheet).side_names
    return TemplateData(sides=names, lines=lines, levels=levels)
