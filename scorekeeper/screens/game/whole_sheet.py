"""Every hand of a game, with its chart."""

from dataclasses import dataclass

from scorekeeper.pinochle.entry.record import Record
from scorekeeper.screens.chart import Chart, chart_of
from scorekeeper.screens.house_words import rules_line
from scorekeeper.screens.paper import Paper, paper
from scorekeeper.screens.running_sheet import RunningSheet, running_sheet


@dataclass(frozen=True)
class WholeSheet:
    rows: RunningSheet
    note: str
    chart: Chart | None


@dataclass(frozen=True)
class SheetPage:
    game_id: str
    version: int
    date: str
    rules: str
    finished: bool
    sheet: WholeSheet
    paper: Paper


def whole_sheet(record: Record) -> WholeSheet:
    return WholeSheet(running_sheet(record), record.game.note, chart_of(record.sheet))


def sheet_page(record: Record) -> SheetPage:
    game = record.game
    return SheetPage(
        game_id=game.id,
        version=record.version,
        date=game.date,
        rules=rules_line(game.rules),
        finished=record.sheet.finished,
        sheet=whole_sheet(record),
        paper=paper(game, record.sheet),
    )
