"""Every hand of a game, with its chart."""

from scorekeeper.pinochle.entry.record import Record
from scorekeeper.screens.chart import chart_of
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.house_words import rules_line
from scorekeeper.screens.paper import paper
from scorekeeper.screens.running_sheet import running_sheet


def whole_sheet(record: Record) -> TemplateData:
    return TemplateData(
        rows=running_sheet(record), note=record.game.note, chart=chart_of(record.sheet)
    )


def sheet_page(record: Record) -> TemplateData:
    game = record.game
    return TemplateData(
        game_id=game.id,
        version=record.version,
        date=game.date,
        rules=rules_line(game.rules),
        finished=record.sheet.finished,
        sheet=whole_sheet(record),
        paper=paper(game, record.sheet),
    )
