"""The totals, and how far along the game is."""

from dataclasses import dataclass

from scorekeeper.pinochle import needs
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.kinds.colliers import is_playoff
from scorekeeper.pinochle.seating import Lineup, Side
from scorekeeper.pinochle.sheet import Sheet
from scorekeeper.screens.kinds import get_words
from scorekeeper.screens.results import get_table_lineup
from scorekeeper.screens.text import FEW_SIDES, count_columns, format_signed, measure_longest_word


@dataclass(frozen=True)
class SideTotal:
    name: str
    total: str
    won: bool
    note: str  # the points to go, or with many sides, what is entered for the hand in play


@dataclass(frozen=True)
class Scoreboard:
    sides: list[SideTotal]
    progress: str
    is_extra_hand: bool
    dealing: str
    unit: str  # says what the totals are, if not points
    letters: int
    columns: int
    roomy: bool  # whether the names leave room between them for the rest

    @property
    def title(self) -> str:
        return " vs. ".join(side.name for side in self.sides)


def build_scoreboard(game: Game, sheet: Sheet, lineup: Lineup | None = None) -> Scoreboard:
    """Return the totals, under the names of those at the table unless a `lineup` is given."""
    current, lineup = sheet.current, lineup or get_table_lineup(game, sheet)
    racing = current if get_kind(game).is_racing(sheet.now.totals) else None
    if racing and get_kind(game).list_possible_callers(racing.hand, racing.before.totals):
        racing = None  # several are there, and it only remains to say who called
    sides = []
    for side in game.sides:
        name, total = lineup.format_side_name(side), format_signed(sheet.now.totals[side])
        note = f"{needs.count_points_to_target(game, racing, side)} to go" if racing else ""
        if current and len(game.sides) > FEW_SIDES:
            note = _describe_entry(current.hand, side)
        sides.append(SideTotal(name, total, won=side == sheet.now.winner, note=note))
    dealing = f"{lineup.get_name(current.dealer)} deals" if current else ""
    letters = measure_longest_word(game.all_players)
    roomy = len(sides) == 2 and letters <= 7 and all(len(side.name) <= 15 for side in sides)
    return Scoreboard(
        sides=sides,
        progress=_describe_progress(game, sheet),
        is_extra_hand=is_extra_hand(game, sheet),
        dealing=dealing,
        unit=get_words(game.rules).describe_totals(sheet.now.totals),
        letters=letters,
        columns=count_columns(len(sides), letters),
        roomy=roomy,
    )


def _describe_entry(hand: Hand, side: Side) -> str:
    """Return the latest figure entered for a side in an open hand."""
    if (score := hand.scores[side]) is not None:
        return format_signed(score, plus=True)
    figures = {"cards": hand.cards[side], "meld": hand.meld[side]}
    return next((f"{name} {n}" for name, n in figures.items() if n is not None), "")


def is_extra_hand(game: Game, sheet: Sheet) -> bool:
    """Return whether a game of so many hands goes on because it is tied."""
    hands = game.rules.hands
    return hands is not None and sheet.now.played >= hands and not sheet.is_finished


def _describe_progress(game: Game, sheet: Sheet) -> str:
    number, hands = sheet.now.played + 1, game.rules.hands
    if sheet.is_finished:
        return "Game over"
    if is_playoff(game.rules, sheet.now.totals):
        return "Playoff"
    if not hands:
        return f"Hand {number}"
    return "Extra hand" if is_extra_hand(game, sheet) else f"Hand {number} of {hands}"
