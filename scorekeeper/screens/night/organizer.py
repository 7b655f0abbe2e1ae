"""The organizer's page: one round's tables, what to do next, and what might be missed."""

from collections.abc import Mapping
from functools import partial

from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.pinochle.errors import join_words
from scorekeeper.pinochle.night.draw import explain_draw_obstacle
from scorekeeper.pinochle.night.models import Night, flatten_entrants
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import summary
from scorekeeper.screens.results import describe_ending
from scorekeeper.screens.scoreboard import build_scoreboard
from scorekeeper.screens.text import join_sentences, pluralize

STANDINGS_ROWS = 7
TABLES_NAMED = 4


def build_organizer_page(
    stored: StoredNight,
    version: str,
    number: int,
    games: Mapping[str, StoredGame],
    known: list[str],
) -> TemplateData:
    """Return the page for one round, or for round 0 before the first draw."""
    night = stored.night
    tables, byes, playing, begun = [], "", [], []
    if number:
        seats = summary.build_round_seating(stored, number)
        tables = [_build_table_state(card, games.get(card.game_id)) for card in seats.tables]
        byes, playing = seats.byes, night.get_round(number).list_open_tables(stored.scores)
        begun = [found.game.has_begun for found in games.values()]
    is_latest, obstacle = number == len(night.rounds), explain_draw_obstacle(night, stored.scores)
    may_reseat = is_latest and playing and not all(begun)
    return TemplateData(
        heading=summary.build_night_heading(stored),
        version=version,
        round=number,
        rounds=len(night.rounds),
        status=_describe_round_status(stored, playing, len(tables)),
        present_count=summary.format_entrant_count(night, len(night.present)),
        names=[] if number else sorted(map(summary.join_names, night.present), key=normalize_name),
        newcomers="" if number else _describe_new_players(night, known),
        attendance_changes=_describe_attendance_changes(night) if may_reseat else "",
        reminders=_list_round_reminders(stored),
        tables=tables,
        byes=byes,
        may_draw=is_latest and not obstacle,
        obstacle=obstacle if is_latest and not playing else "",
        one_table=bool(number and night.get_round(number).only_game),
        playing=bool(playing),
        has_links=bool(number and (stored.players_link or stored.board_link)),
        has_ended=stored.has_ended,
        season_name=night.name,
        may_undo_draw=is_latest and bool(tables) and not any(begun),
        standings=summary.build_standings_table(stored, STANDINGS_ROWS),
    )


def _describe_round_status(stored: StoredNight, playing: list[int], tables: int) -> str:
    if not tables:
        return f"{summary.format_entrant_count(stored.night, len(stored.night.present))} are here."
    if tables == 1:
        return ""
    if not playing:
        return "Every table has finished."
    if len(playing) > TABLES_NAMED or len(playing) == tables:
        return f"{pluralize(len(playing), 'table')} still playing."
    return f"Still playing: {format_table_numbers(playing)}."


def _build_table_state(card: summary.TableCard, found: StoredGame | None) -> TemplateData:
    table = partial(TemplateData, number=card.number, game_id=card.game_id)
    if found is None or card.deleted:
        state = "Deleted, so it does not count"
        return table(sides=card.sides, state=state, is_pending=False, totals_label="", deleted=True)
    game, sheet, board = found.game, found.sheet, build_scoreboard(found.game, found.sheet)
    if sheet.is_finished:
        from_paper = not game.hands and game.awarded is None
        state = "Scored on paper" if from_paper else describe_ending(game, sheet)
        state = "Stopped with no score" if game.stopped and not found.has_score else state
    else:
        state = "Saved for later" if game.put_aside else board.progress
        state = state if game.has_begun else "No score yet"
    sides = [
        summary.TableSide(drawn.names, now.total if game.has_begun else "", now.won)
        for drawn, now in zip(card.sides, board.sides, strict=True)
    ]
    played_out = bool(game.hands) and sheet.is_finished and not game.stopped
    on_paper = sheet.is_finished and game.carried_over and not game.hands
    label = "" if played_out else "Fix totals" if on_paper else "Enter totals"
    is_pending = not (found.has_score and sheet.is_finished)
    return table(sides=sides, state=state, is_pending=is_pending, totals_label=label, deleted=False)


def _describe_new_players(night: Night, known: list[str]) -> str:
    """Name those who are new to the scorebook, since a misspelled name looks like one."""
    new = [name for name in flatten_entrants(night.present) if name not in known]
    return f"New players: {join_words(new)}. Check the spelling." if new and known else ""


def _describe_attendance_changes(night: Night) -> str:
    here, drawn = flatten_entrants(night.present), night.rounds[-1].people
    gone, come = [n for n in drawn if n not in here], [n for n in here if n not in drawn]
    return join_sentences(
        f"In this round, but no longer here: {join_words(gone)}." if gone else None,
        f"Arrived after this round was seated: {join_words(come)}." if come else None,
    )


def _list_round_reminders(stored: StoredNight) -> list[TemplateData]:
    reminders, rounds = [], stored.night.rounds
    for number, played in enumerate(rounds, 1):
        if number < len(rounds) and (tables := played.list_open_tables(stored.scores)):
            text = f"Round {number} is no longer finished at {format_table_numbers(tables)}."
            reminders.append(TemplateData(round=number, text=text))
        if tables := played.list_scoreless_tables(stored.scores):
            text = f"Round {number} has no score at {format_table_numbers(tables)}."
            reminders.append(TemplateData(round=number, text=text))
    return reminders


def format_table_numbers(numbers: list[int]) -> str:
    return f"{'tables' if numbers[1:] else 'table'} {join_words(numbers)}"
