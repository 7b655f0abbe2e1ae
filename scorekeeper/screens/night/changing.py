"""The pages that change a round: a swap, a paper table's totals, and calling time."""

from collections.abc import Mapping

from scorekeeper.book.models import StoredGame, StoredNight
from scorekeeper.pinochle.entry.likely import is_likely_total
from scorekeeper.pinochle.refusal import listed
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.night.heading import heading, together
from scorekeeper.screens.night.reminders import numbered
from scorekeeper.screens.words import counted, sentences, signed

_A_TIE = "That is a tie at 0 until you enter totals."


def swap_page(stored: StoredNight, games: Mapping[str, StoredGame]) -> TemplateData:
    night = stored.night
    latest = night.round(len(night.rounds) or 1)
    begun = {each.game.id for each in games.values() if each.game.has_begun}
    groups = {
        f"Table {number}": (*table.sides[0], *table.sides[1])
        for number, table in enumerate(latest.tables, 1)
        if table.game not in begun
    }
    groups["Sitting out"] = latest.byes
    groups["Came since the draw. Whoever they replace sits out."] = tuple(
        e[0] for e in night.present if e[0] not in latest.people
    )
    return TemplateData(
        heading=heading(stored),
        round=len(night.rounds),
        seen=latest.fingerprint,
        what="pairs" if night.fixed_pairs else "people",
        groups={
            title: {each[0]: together(each) for each in map(night.entrant_of.__getitem__, names)}
            for title, names in groups.items()
            if names
        },
    )


def totals_page(stored: StoredNight, found: StoredGame) -> TemplateData:
    round_number, number = stored.night.place_of(found.game.id)
    table, game = stored.night.table(round_number, number), found.game
    hands = f"the {counted(len(game.hands), 'hand')} entered on a phone"
    award = game.awarded is not None and together(table.sides[game.awarded])
    return TemplateData(
        heading=heading(stored),
        round=round_number,
        table=number,
        game_id=table.game,
        seen=table.fingerprint,
        sides=list(map(together, table.sides)),
        totals=found.sheet.now.totals,
        from_paper=game.carried_over and not game.hands,
        caution=sentences(
            f"These totals take the place of {hands}. Undo in the game brings that back."
            if game.hands
            else None,
            f"The game stays awarded to {award}." if award else None,
        ),
    )


def doubt(stored: StoredNight, totals: list[object]) -> str:
    """Asked once, since a slip would also go into the average for those who sat out."""
    rules = stored.night.rules
    odd = [signed(n) for n in totals if isinstance(n, int) and not is_likely_total(rules, n)]
    return f"{listed(odd)} would be unusual in this game. If right, save again." if odd else ""


def time_page(stored: StoredNight, number: int, games: Mapping[str, StoredGame]) -> TemplateData:
    played = stored.night.round(number)
    playing = played.open_tables(stored.scores)
    scored = {each.game.id for each in games.values() if each.has_score}
    blank = [n for n in playing if played.games[n - 1] not in scored]
    return TemplateData(
        heading=heading(stored),
        round=number,
        stop=f"Stop {counted(len(playing), 'table')}" if playing else "",
        blank=f"No score is entered at {numbered(blank)}. {_A_TIE}" if blank else "",
    )
