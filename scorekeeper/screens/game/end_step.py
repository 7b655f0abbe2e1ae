"""A game that is over, or was saved for later, and the game that follows it."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.book.models import StoredGame, StoredNight, SummarizedGame
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.full_sheet import build_full_sheet
from scorekeeper.screens.history import count_evening_wins
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.night.game_end import build_night_panel
from scorekeeper.screens.results import explain_ending, explain_seat_credit, format_winner
from scorekeeper.screens.text import join_sentences, measure_longest_word


@dataclass(frozen=True)
class RematchLink:
    game_id: str
    sides: str
    may_undo: bool


@dataclass(frozen=True)
class EndStep:
    heading: str
    why: str
    settlement: list[str]
    winner: Side | None
    letters: int
    railroad: bool
    finished: bool
    may_resume: bool
    may_swap: bool
    following: RematchLink | None
    rematch_undone: bool
    wins_tonight: list[tuple[str, int]]
    date: str
    evening: str
    sheet: TemplateData
    night: TemplateData | None  # it takes the place of a rematch and the evening's wins

    @property
    def key(self) -> str:
        following = self.night.next_up if self.night else self.following
        return f"end {self.heading} {following and following.game_id}"


def build_end_step(
    stored: StoredGame,
    following: StoredGame | None,
    night: StoredNight | None,
    evening: Iterable[SummarizedGame],
) -> EndStep:
    game, sheet, ending = stored.game, stored.sheet, stored.sheet.now.ending
    why = (
        explain_ending(game, sheet, ending)
        if ending
        else "Every score is kept. Resume it whenever you like."
    )
    return EndStep(
        heading=format_winner(game, sheet) if ending else "Saved for later",
        why=join_sentences(why, explain_seat_credit(game, sheet)),
        settlement=get_words(game.rules).list_settlement(sheet.lineup.side_names, sheet.now.totals),
        winner=sheet.now.winner,
        letters=measure_longest_word(game.all_players),
        railroad=ending is not None and ending.by is EndedBy.RAILROAD,
        finished=sheet.is_finished,
        may_resume=game.is_cut_short,
        may_swap=game.seating.has_partners,
        following=_build_rematch_link(following) if following else None,
        rematch_undone=stored.rematch is not None and following is None,
        wins_tonight=[] if stored.night else count_evening_wins(stored, evening),
        date=game.date,
        evening=stored.evening,
        sheet=build_full_sheet(stored.record),
        night=build_night_panel(night, stored) if night else None,
    )


def build_rematch_conflict_page(game_id: str, following: StoredGame, *, swap: bool) -> TemplateData:
    effect = "the partners were not swapped" if swap else "the seats have changed"
    message = f"Another phone started the next game first, so {effect}."
    link = _build_rematch_link(following)
    return TemplateData(game_id=game_id, message=message, following=link, swap=swap)


def _build_rematch_link(stored: StoredGame) -> RematchLink:
    sides = " vs. ".join(stored.sheet.lineup.side_names)
    return RematchLink(stored.game.id, sides, may_undo=stored.is_fresh_rematch)
