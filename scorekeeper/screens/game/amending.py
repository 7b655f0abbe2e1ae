"""The forms that change a game as a whole."""

from dataclasses import dataclass, replace

from scorekeeper.pinochle.entry.record import Record
from scorekeeper.pinochle.game import Game, Substitute
from scorekeeper.pinochle.result import Row
from scorekeeper.pinochle.scoring.sheet import replay
from scorekeeper.screens.game.questions.bidding import new_dealer_warning
from scorekeeper.screens.results import headline, takes_over, whose_result
from scorekeeper.screens.scoreboard import Scoreboard, scoreboard


@dataclass(frozen=True)
class DetailsPage:
    game_id: str
    goal_label: str
    goal: int
    players: tuple[str, ...]
    first_dealer: int
    dealer_hint: str
    date: str
    note: str


@dataclass(frozen=True)
class CarriedOverPage:
    game_id: str
    sides: list[str]
    totals: tuple[int, ...]
    hands: int


@dataclass(frozen=True)
class NamesPage:
    game_id: str
    players: tuple[str, ...]
    known: list[str]


@dataclass(frozen=True)
class Made:
    words: str
    substitute: Substitute


@dataclass(frozen=True)
class SubstitutePage:
    game_id: str
    seated: tuple[str, ...]
    first_hands: dict[int, str]  # by their ids, the likeliest first
    made: list[Made]
    known: list[str]  # who else there is


@dataclass(frozen=True)
class StopPage:
    game_id: str
    version: int
    scoreboard: Scoreboard
    stop: str  # what stopping would make of it; empty once the game is over
    whose_result: str
    left_open: str
    waiting_hand: int | None  # the number of one whose open question decides the result
    may_take_up: bool


def details_page(record: Record) -> DetailsPage:
    game = record.game
    return DetailsPage(
        game_id=game.id,
        goal_label="Game is at" if game.rules.target else "Hands in the game",
        goal=game.rules.goal,
        players=game.lineup(0).names,
        first_dealer=game.first_dealer,
        dealer_hint=new_dealer_warning(record, record.sheet.row(0)),
        date=game.date,
        note=game.note,
    )


def carried_over_page(record: Record) -> CarriedOverPage:
    game, sides = record.game, record.sheet.lineup.side_names
    return CarriedOverPage(game.id, sides, game.opening_totals, game.start_hands)


def names_page(game: Game, known: list[str]) -> NamesPage:
    return NamesPage(game.id, game.everyone, known)


def substitute_page(record: Record, known: list[str]) -> SubstitutePage:
    game, sheet = record.game, record.sheet
    rows = sheet.rows if sheet.finished and sheet.rows else (*sheet.rows, sheet.following)
    seated = game.lineup(rows[-1].index).names
    hands = {record.id_of(row): _hand_name(record, row) for row in reversed(rows)}
    made = [
        Made(f"{takes_over(game, each)} from hand {_number(record, each.from_hand)}", each)
        for each in game.substitutes
    ]
    return SubstitutePage(game.id, seated, hands, made, [n for n in known if n not in seated])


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


def stop_page(record: Record) -> StopPage:
    game, current = record.game, record.sheet.current
    stopped = replace(game, stopped=True)
    final = replay(stopped)
    begun = current if current and record.is_recorded(current) else None
    return StopPage(
        game_id=game.id,
        version=record.version,
        scoreboard=scoreboard(game, replace(record.sheet, lineup=final.lineup)),
        stop=headline(stopped, final) if current and final.finished else "",
        whose_result=whose_result(stopped, final),
        left_open=f"Hand {begun.number} is kept, but not counted." if begun else "",
        waiting_hand=final.current.number if final.current else None,
        may_take_up=game.cut_short,
    )
