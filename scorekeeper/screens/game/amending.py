"""The forms that change a game as a whole."""

from dataclasses import replace

from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.scoring.sheet import replay
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.questions.bidding import new_dealer_warning
from scorekeeper.screens.results import headline, takes_over, whose_result
from scorekeeper.screens.scoreboard import scoreboard


def details_page(record: Record) -> TemplateData:
    game = record.game
    return TemplateData(
        game_id=game.id,
        goal_label="Game is at" if game.rules.target else "Hands in the game",
        goal=game.rules.goal,
        players=game.lineup(0).names,
        first_dealer=game.first_dealer,
        dealer_hint=new_dealer_warning(record, record.sheet.row(0)),
        date=game.date,
        note=game.note,
    )


def carried_over_page(record: Record) -> TemplateData:
    game, sides = record.game, record.sheet.lineup.side_names
    return TemplateData(
        game_id=game.id, sides=sides, totals=game.opening_totals, hands=game.start_hands
    )


def names_page(game: Game, known: list[str]) -> TemplateData:
    return TemplateData(game_id=game.id, players=game.everyone, known=known)


def substitute_page(record: Record, known: list[str]) -> TemplateData:
    game, sheet = record.game, record.sheet
    rows = sheet.rows if sheet.finished and sheet.rows else (*sheet.rows, sheet.following)
    seated = game.lineup(rows[-1].index).names
    hands = {record.id_of(row): _hand_name(record, row) for row in reversed(rows)}
    made = [
        TemplateData(
            words=f"{takes_over(game, each)} from hand {_number(record, each.from_hand)}",
            substitute=each,
        )
        for each in game.substitutes
    ]
    return TemplateData(
        game_id=game.id,
        seated=seated,
        first_hands=hands,
        made=made,
        known=[n for n in known if n not in seated],
    )


def _hand_name(record: Record, row: Row) -> str:
    if not record.is_recorded(row):
        return f"Hand {row.number}, the next"
    if record.is_current(row):
        return f"Hand {row.number}, now in play"
    return f"The all-pass before hand {row.number}" if row.hand.passed else f"Hand {row.number}"


def _number(record: Record, recorded: int) -> int:
    """As the table counts hands."""
    row = record.sheet.row(recorded - 1)
    return row.number + recorded - 1 - row.index


def stop_page(record: Record) -> TemplateData:
    game, current = record.game, record.sheet.current
    stopped = replace(game, stopped=True)
    final = replay(stopped)
    begun = current if current and record.is_recorded(current) else None
    return TemplateData(
        game_id=game.id,
        version=record.version,
        scoreboard=scoreboard(game, replace(record.sheet, lineup=final.lineup)),
        stop=headline(stopped, final) if current and final.finished else "",
        whose_result=whose_result(stopped, final),
        left_open=f"Hand {begun.number} is kept, but not counted." if begun else "",
        waiting_hand=final.current.number if final.current else None,
        may_take_up=game.cut_short,
    )
