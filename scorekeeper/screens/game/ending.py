"""A game that is over, or has been put aside, and the game that follows it."""

from collections.abc import Iterable
from dataclasses import dataclass

from scorekeeper.book.models import StoredGame, StoredNight, Summarised
from scorekeeper.pinochle.result import EndedBy
from scorekeeper.pinochle.seating import Side
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.evening import wins_at_the_table
from scorekeeper.screens.game.whole_sheet import whole_sheet
from scorekeeper.screens.night.after_a_game import after_a_game
from scorekeeper.screens.results import headline, whose_result, why_ended
from scorekeeper.screens.words import longest_word, sentences


@dataclass(frozen=True)
class NextGame:
    game_id: str
    sides: str
    may_undo: bool


@dataclass(frozen=True)
class Ended:
    heading: str
    why: str
    winner: Side | None
    letters: int
    railroad: bool
    finished: bool
    may_take_up: bool
    may_swap: bool
    following: NextGame | None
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


def ended(
    stored: StoredGame,
    following: StoredGame | None,
    night: StoredNight | None,
    evening: Iterable[Summarised],
) -> Ended:
    game, sheet, ending = stored.game, stored.sheet, stored.sheet.now.ending
    why = why_ended(game, sheet, ending) if ending else "This game waits as it was left."
    return Ended(
        heading=headline(game, sheet) if ending else "Put aside",
        why=sentences(why, whose_result(game, sheet)),
        winner=sheet.now.winner,
        letters=longest_word(game.everyone),
        railroad=ending is not None and ending.by is EndedBy.RAILROAD,
        finished=sheet.finished,
        may_take_up=game.cut_short,
        may_swap=game.seating.has_partners,
        following=_next_game(following) if following else None,
        rematch_undone=stored.rematch is not None and following is None,
        wins_tonight=[] if stored.night else wins_at_the_table(stored, evening),
        date=game.date,
        evening=stored.evening,
        sheet=whole_sheet(stored.record),
        night=after_a_game(night, stored) if night else None,
    )


def other_rematch(game_id: str, following: StoredGame, *, swap: bool) -> TemplateData:
    so = "the partners were not swapped" if swap else "the seats have changed"
    message = f"Another phone started the next game first, so {so}."
    return TemplateData(
        game_id=game_id, message=message, following=_next_game(following), swap=swap
    )


def _next_game(stored: StoredGame) -> NextGame:
    sides = " v ".join(stored.sheet.lineup.side_names)
    return NextGame(stored.game.id, sides, may_undo=stored.is_fresh_rematch)
