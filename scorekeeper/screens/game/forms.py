"""A game's menu, and the forms that change it as a whole."""

from dataclasses import replace

from scorekeeper.book.models import StoredGame
from scorekeeper.pinochle.entry.facts import Renege
from scorekeeper.pinochle.entry.record import GameRecord
from scorekeeper.pinochle.entry.steps import may_renege
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.sheet import score_game
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.game.hand_view import view_current_hand
from scorekeeper.screens.game.questions import warn_of_dealer_change
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.results import (
    describe_substitution,
    explain_seat_credit,
    format_winner,
    get_table_lineup,
)
from scorekeeper.screens.scoreboard import build_scoreboard
from scorekeeper.screens.text import format_signed, join_sentences, pluralize


def build_details_page(record: GameRecord) -> TemplateData:
    game = record.game
    return TemplateData(
        game_id=game.id,
        goal_label=_label_goal(game),
        goal=game.rules.goal,
        players=game.get_lineup(0).names,
        first_dealer=game.first_dealer,
        dealer_hint=warn_of_dealer_change(record, record.sheet.get_row(0)),
        date=game.date,
        note=game.note,
    )


def _label_goal(game: Game) -> str:
    return "Points to win" if game.rules.target else "Number of hands"


def preview_carried_over(game: Game) -> str:
    """Return what a game's totals from paper amount to, for the table to check before saving."""
    sheet = score_game(game)
    names, hands = get_table_lineup(game, sheet).side_names, game.start_hands
    totals = [
        f"{name} {format_signed(n)}" for name, n in zip(names, game.opening_totals, strict=True)
    ]
    when = f"after {pluralize(hands, 'hand')}" if hands else "with no hands played"
    if sheet.is_finished:
        outcome = f"That ends the game: {format_winner(game, sheet)}."
    else:
        outcome = f"Next: {build_scoreboard(game, sheet).progress}."
    return f"{', '.join(totals)}, {when}. {outcome}"


def build_carried_over_page(record: GameRecord) -> TemplateData:
    game, sides = record.game, record.game.get_lineup(0).side_names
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
        return f"Hand {row.number}, the next one"
    if record.is_current(row):
        return f"Hand {row.number}, now in play"
    return f"The all-pass before hand {row.number}" if row.hand.passed else f"Hand {row.number}"


def build_confirm_page(stored: StoredGame) -> TemplateData:
    return TemplateData(
        game_id=stored.game.id,
        version=stored.record.version,
        scoreboard=build_scoreboard(stored.game, stored.sheet),
        is_restorable=not stored.is_fresh_rematch,
    )


def build_stop_page(stored: StoredGame) -> TemplateData:
    record, current = stored.record, stored.sheet.current
    stopped = replace(record.game, stopped=True)
    final = score_game(stopped)
    begun = current if current and record.is_recorded(current) else None
    left_open = f"Hand {begun.number} is kept, but not counted." if begun else None
    return TemplateData(
        **vars(build_confirm_page(stored)),
        is_empty=stored.has_nothing_to_keep,
        result=format_winner(stopped, final) if current and final.is_finished else "",
        remarks=join_sentences(left_open, explain_seat_credit(stopped, final)),
        waiting_hand=final.current.number if final.current else None,
    )


def build_menu(record: GameRecord, night_id: str | None = None) -> TemplateData:
    game, view = record.game, view_current_hand(record)
    return TemplateData(
        game_id=game.id,
        this_hand=view.facts_link if view else None,
        renege=view.build_link(Renege()) if view and may_renege(game, view.row) else None,
        details=f"{_label_goal(game)}, first dealer, date and note"
        if game.rules.goal
        else "First dealer, date and note",
        may_finish_later=view is not None and not game.put_aside,
        calculator=get_words(game.rules).calculator_label,
        night_id=night_id,
    )
