"""A game: who plays, by which rules, and the hands so far."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from scorekeeper.pinochle.hand import Hand
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.seating import Lineup, Seat, Seating, Side

Totals = tuple[int, ...]  # by side


@dataclass(frozen=True, order=True)
class Substitute:
    from_hand: int  # counting recorded hands from 1
    seat: Seat
    player: str


@dataclass(frozen=True)
class Game:
    """A game's setup and hands. A name stands for one player throughout a scorebook."""

    rules: Rules
    players: tuple[str, ...]  # those who began
    first_dealer: Seat = 0
    hands: tuple[Hand, ...] = ()
    substitutes: tuple[Substitute, ...] = ()  # in order
    start: Totals | None = None  # carried over from paper
    start_hands: int = 0
    stopped: bool = False
    awarded: Side | None = None
    date: str = ""
    note: str = ""
    put_aside: bool = False
    id: str = ""

    @cached_property
    def seating(self) -> Seating:
        return self.rules.get_seating(len(self.players))

    @property
    def seats(self) -> range:
        return self.seating.seats

    @property
    def sides(self) -> range:
        return self.seating.sides

    @property
    def melds_in_play(self) -> bool:
        return self.rules.melds_in_play(self.seating)

    @property
    def blank_hand(self) -> Hand:
        return Hand.blank(self.seating)

    @property
    def opening_totals(self) -> Totals:
        return self.start or (0,) * len(self.sides)

    @property
    def carried_over(self) -> bool:
        return bool(self.start or self.start_hands)

    @property
    def is_cut_short(self) -> bool:
        """Return whether the game was stopped or forfeited, rather than played out."""
        return self.stopped or self.awarded is not None

    @property
    def has_begun(self) -> bool:
        return bool(self.hands) or self.carried_over or self.is_cut_short

    @property
    def all_players(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.players, *(sub.player for sub in self.substitutes)]))

    def get_lineup(self, index: int) -> Lineup:
        names = list(self.players)
        for substitute in self.substitutes:
            if substitute.from_hand <= index + 1:
                names[substitute.seat] = substitute.player
        return Lineup(self.seating, tuple(names))

    def rename_players(self, name_for: Callable[[str], str]) -> "Game":
        substitutes = tuple(replace(sub, player=name_for(sub.player)) for sub in self.substitutes)
        return replace(self, players=tuple(map(name_for, self.players)), substitutes=substitutes)

    def drop_rules_name(self) -> "Game":
        """Return the game without its rules' name, which two copies need not agree on."""
        return replace(self, rules=replace(self.rules, saved_name=""))

    def as_json(self) -> dict[str, object]:
        """Return the export form. Ids hash it, so keep the key order and make new keys optional."""
        optional = {
            "start": self.start and list(self.start),
            "start_hands": self.start_hands,
            "note": self.note,
            "put_aside": self.put_aside,
            "goal": self.rules.raised_from and self.rules.goal,
            "stopped": self.stopped,
            "substitutes": [
                {"seat": sub.seat, "player": sub.player, "from_hand": sub.from_hand}
                for sub in self.substitutes
            ],
        }
        return {
            "id": self.id,
            **self.rules.as_json(),
            "players": list(self.players),
            "first_dealer": self.first_dealer,
            "date": self.date,
            **{key: value for key, value in optional.items() if value},
            **({} if self.awarded is None else {"awarded": self.awarded}),
            "hands": [hand.as_json() for hand in self.hands],
        }


def create_rematch(game: Game, dealer: Seat, *, swap: bool) -> Game:
    """Return the next game for those now seated. `swap` rotates partners; `dealer` still deals."""
    players = seated = game.get_lineup(len(game.hands)).names
    if swap and game.seating.has_partners:
        players = (seated[0], *seated[2:], seated[1])
    return Game(game.rules.original_rules, players, first_dealer=players.index(seated[dealer]))
