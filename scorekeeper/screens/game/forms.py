"""A game's menu, and the forms that change it as a whole."""

from dataclasses import replace

from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.hand_view import view_current_hand
from scorekeeper.screens.game.questions import warn_of_dealer_change
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.results import describe_substitution, explain_seat_credit, format_winner
from scorekeeper.screens.scoreboard import build_scoreboard


def build_details_page(record: GameRecord) -> TemplateData:
    game = record.game
    return TemplateData(
        game_id=game.id,
        goal_label="Game is at" if game.rules.target else "Hands in the game",
        goal=game.rules.goal,
        players=game.get_lineup(0).names,
        first_dealer=game.first_dealer,
        dealer_hint=warn_of_dealer_change(record, record.sheet.get_row(0)),
        date=game.date,
        note=game.note,
    )


def build_carried_over_page(record: GameRecord) -> TemplateData:
    game, sides = record.game, record.sheet.lineup.side_names
    totals, hands = game.opening_totals, game.start_hands
    return TemplateData(game_id=game.id, sides=sides, totals=totals, hands=hands)


def build_names_page(game: Game, known: list[str]) -> TemplateData:
    return TemplateData(game_id=game.id, players=game.all_players, known=known)


def build_substitute_page(record: GameRecord, known: list[str]) -> TemplateData:
    game, sheet = record.game, record.sheet
    rows = sheet.rows if sheet.is_finished and sheet.rows else (*sheet.rows, sheet.following)
    seated = game.get_lineup(rows[-1].index).names
    hands = {record.get_hand_id(row): _describe_hand(record, row) for row in reversed(rows)}
    made = []
    for substitute in game.substitutes:
        row = sheet.get_row(substitute.from_hand - 1)
        number = row.number + substitute.from_hand - 1 - row.index  # as the table counts hands
        words = f"{describe_substitution(game, substitute)} from hand {number}"
        made.append(TemplateData(words=words, substitute=substitute))
    others = [name for name in known if name not in seated]
    return TemplateData(game_id=game.id, seated=seated, first_hands=hands, made=made, known=others)


def _describe_hand(record: GameRecord, row: Row) -> str:
    if not record.is_recorded(row):
        return f"Hand {row.number}, the next"
    if record.is_current(row):
        return f"Hand {row.number}, now in play"
    return f"The all-pass before hand {row.number}" if row.hand.passed else f"Hand {row.number}"


def build_stop_page(record: GameRecord) -> TemplateData:
    game, current = record.game, record.sheet.current
    stopped = replace(game, stopped=True)
    final = score_game(stopped)
    begun = current if current and record.is_recorded(current) else None
    return TemplateData(
        game_id=game.id,
        version=record.version,
        scoreboard=build_scoreboard(game, replace(record.sheet, lineup=final.lineup)),
        stop=format_winner(stopped, final) if current and final.is_finished else "",
        whose_result=explain_seat_credit(stopped, final),
        left_open=f"Hand {begun.number} is kept, but not counted." if begun else "",
        waiting_hand=final.current.number if final.current else None,
        may_take_up=game.is_cut_short,
    )


def build_menu(record: GameRecord, night_id: str | None = None) -> TemplateData:
    game, view = record.game, view_current_hand(record)
    return TemplateData(
        game_id=game.id,
        this_hand=view.facts_link if view else None,
        details=f"{'Target' if game.rules.target else 'More hands'}, first dealer, date and note",
        ending="Stop here, or award the game" if view else "Award the game to a side",
        may_put_aside=view is not None and not game.put_aside,
        calculator=get_words(game.rules).calculator_label,
        night_id=night_id,
    )
