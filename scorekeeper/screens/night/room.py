"""What the room sees: the board, the printed notices, and a player's own phone."""

from dataclasses import dataclass

from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.night.night import names_in
from scorekeeper.pinochle.seating import name_key
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night.heading import heading, together
from scorekeeper.screens.night.seating import latest_seating, seating
from scorekeeper.screens.night.standings import night_standings
from scorekeeper.screens.words import counted, signed

STANDINGS_IN_SIGHT = 5
SLIP_ROWS = 8  # for a game to a target, and the most for any


@dataclass(frozen=True)
class Whereabouts:
    lead_in: str
    headline: str
    detail: str
    game_id: str = ""
    button: str = ""


def board(stored: StoredNight) -> TemplateData:
    seats = latest_seating(stored.night, stored.scores)
    return TemplateData(
        heading=heading(stored),
        version=stored.version,
        seating=seats,
        standings=night_standings(stored),
    )


def notice(stored: StoredNight, number: int) -> TemplateData:
    night, played = stored.night, stored.night.round(number)
    tables = {name: str(n) for n, table in enumerate(played.tables, 1) for name in table.players}
    return TemplateData(
        heading=heading(stored),
        seating=seating(night, stored.scores, number),
        by_name=[(name, tables.get(name, "out")) for name in sorted(played.people, key=name_key)],
        first_dealers=[g.players[g.first_dealer] for g in map(night.game_at, played.tables)],
        slip_rows=min(night.rules.hands or SLIP_ROWS, SLIP_ROWS),
        bidding=night.rules.bidding,
    )


def who_page(stored: StoredNight) -> TemplateData:
    names = sorted(names_in(stored.night.taking_part), key=name_key)
    return TemplateData(heading=heading(stored), version=stored.version, names=names)


def player_page(stored: StoredNight, me: str, *, everyone: bool = False) -> TemplateData:
    return TemplateData(
        heading=heading(stored),
        version=stored.version,
        me=me,
        whereabouts=_whereabouts(stored, me),
        standings=night_standings(stored, None if everyone else STANDINGS_IN_SIGHT, me),
    )


def _whereabouts(stored: StoredNight, me: str) -> Whereabouts:
    night = stored.night
    latest = night.rounds[-1] if night.rounds else None
    if latest is None or me not in latest.people:
        if night.entrant_of[me] in night.absent:
            return Whereabouts(f"{me}, you are", "Away", "To play, tell whoever runs the night.")
        return Whereabouts(f"{me}, you are in", "The next draw", "Your table will show here.")
    if me in latest.byes:
        return Whereabouts(f"{me}, this round you", "Sit out", "It counts as an average round.")
    number, table = next((n, t) for n, t in enumerate(latest.tables, 1) if me in t.players)
    side = next(n for n, names in enumerate(table.sides) if me in names)
    partner = next(name for name in table.sides[side] if name != me)
    score = stored.scores.get(table.game)
    if score is None:
        return Whereabouts(f"{me}, your game was", "Deleted", "Ask whoever runs the night.")
    if not score.finished:
        company = f"with {partner}, against {together(table.sides[1 - side])}"
        return Whereabouts(
            f"{me}, go to", f"Table {number}", company, table.game, "Keep score here"
        )
    how = "tied" if score.winner is None else "won" if score.winner == side else "lost"
    playing = len(latest.open_tables(stored.scores))
    return Whereabouts(
        lead_in=f"{me}, you {how}",
        headline=f"{signed(score.totals[side])} to {signed(score.totals[1 - side])}",
        detail=f"{counted(playing, 'table')} still playing." if playing else "The round is over.",
        game_id=table.game,
        button="See the game",
    )
