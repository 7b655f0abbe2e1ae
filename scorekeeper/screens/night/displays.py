"""What the room sees: the board, the printouts, and a player's own phone."""

from dataclasses import dataclass

from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.dates import format_short_date
from scorekeeper.pinochle.night.models import flatten_entrants
from scorekeeper.pinochle.night.movement import find_places_after
from scorekeeper.pinochle.seating import normalize_name
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night import summary, wording
from scorekeeper.screens.night.summary import build_night_heading
from scorekeeper.screens.text import format_signed, join_sentences, pluralize

STANDINGS_ROWS = 5
SCORE_SHEET_ROWS = 8  # for a game to a target, and the most for any
LATER_ROUNDS = 5  # left blank on a sheet that stays at its table


@dataclass(frozen=True)
class PlayerStatus:
    lead_in: str
    headline: str
    detail: str
    game_id: str = ""
    button: str = ""


def build_overview(stored: StoredNight) -> TemplateData:
    """Return the latest round's seating, and everyone's standing."""
    latest = len(stored.night.rounds)
    return TemplateData(
        heading=build_night_heading(stored),
        version=stored.version,
        seating=summary.build_round_seating(stored, latest) if latest else None,
        standings=summary.build_standings_table(stored),
    )


def build_board(stored: StoredNight) -> TemplateData:
    """Return the overview without those who have left. At the end it is the standings alone."""
    board = build_overview(stored)
    everyone = board.standings.rows
    if stored.has_ended:
        board.seating = None
    else:
        board.standings.rows = [row for row in everyone if not row.has_left]
    hidden = len(everyone) - len(board.standings.rows)
    board.footnote = f"Not shown: {hidden} who left" if hidden else ""
    return board


def build_printed_round(stored: StoredNight, number: int) -> TemplateData:
    night, played = stored.night, stored.night.get_round(number)
    tables = {name: str(n) for n, table in enumerate(played.tables, 1) for name in table.players}
    names = sorted(played.people, key=normalize_name)
    games, count = map(night.create_table_game, played.tables), len(played.tables)
    return TemplateData(
        heading=build_night_heading(stored),
        seating=summary.build_round_seating(stored, number),
        by_name=[(name, tables.get(name, "sits out")) for name in names],
        first_dealers=[game.players[game.first_dealer] for game in games],
        moves=[wording.describe_table_moves(night, n + 1, count) for n in range(count)],
        later_rounds=range(number + 1, number + 1 + LATER_ROUNDS * night.moves_by_results),
        hand_rows=min(night.rules.hands or SCORE_SHEET_ROWS, SCORE_SHEET_ROWS),
        bidding=night.rules.has_bidding,
    )


def build_name_picker_page(stored: StoredNight) -> TemplateData:
    names = sorted(flatten_entrants(stored.night.participants), key=normalize_name)
    return TemplateData(heading=build_night_heading(stored), version=stored.version, names=names)


def build_player_page(stored: StoredNight, me: str, *, everyone: bool = False) -> TemplateData:
    return TemplateData(
        heading=build_night_heading(stored),
        version=stored.version,
        me=me,
        status=_build_player_status(stored, me),
        standings=summary.build_standings_table(stored, None if everyone else STANDINGS_ROWS, me),
    )


def _build_player_status(stored: StoredNight, me: str) -> PlayerStatus:
    night = stored.night
    latest = night.rounds[-1] if night.rounds else None
    if stored.has_ended:
        detail = (
            f"It was on {format_short_date(night.date)}. Only the organizer can change a score."
        )
        return PlayerStatus(f"{me}, this game night has", "Ended", detail)
    if latest is None or me not in latest.people:
        if night.entrants_by_name[me] in night.absent:
            return PlayerStatus(f"{me}, you are", "Not playing", "To play, tell the organizer.")
        return PlayerStatus(f"{me}, you are in", "The next round", "Your table will show here.")
    if me in latest.byes:
        credit = f"You get {wording.describe_bye_credit(night)}."
        return PlayerStatus(f"{me}, this round you", "Sit out", credit)
    number, table = next((n, t) for n, t in enumerate(latest.tables, 1) if me in t.players)
    side = next(n for n, names in enumerate(table.sides) if me in names)
    partner = next(name for name in table.sides[side] if name != me)
    score = stored.scores.get(table.game)
    if score is None:
        return PlayerStatus(f"{me}, your game was", "Deleted", "Ask the organizer about it.")
    if not score.finished:
        who = f"with {partner}, against {summary.join_names(table.sides[1 - side])}"
        return PlayerStatus(f"{me}, go to", f"Table {number}", who, table.game, "Keep score here")
    how = "tied" if score.winner is None else "won" if score.winner == side else "lost"
    playing = len(latest.list_open_tables(stored.scores))
    totals = f"{format_signed(score.totals[side])} to {format_signed(score.totals[1 - side])}"
    detail = f"{pluralize(playing, 'table')} still playing." if playing else "The round is over."
    if night.moves_by_results:
        place = find_places_after(night, stored.scores, len(night.rounds))[me]
        detail = join_sentences(detail, wording.tell_own_place(place))
    return PlayerStatus(f"{me}, you {how}", totals, detail, table.game, "See the game")
