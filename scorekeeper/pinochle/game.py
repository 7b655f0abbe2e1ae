"""A game: who plays, by which rules, and the hands so far."""

from dataclasses import dataclass
from typing import Any

from .hand import Hand
from .rules.rules import Rules


def sides_for(players: int) -> int:
    return 2 if players == 4 else players


@dataclass(frozen=True)
class Game:
    rules: Rules
    players: tuple[str, ...]
    first_dealer: int = 0
    hands: tuple[Hand, ...] = ()
    start: tuple[int, ...] = ()  # totals carried over from paper
    start_hands: int = 0
    date: str = ""
    note: str = ""
    put_aside: bool = False
    id: str = ""

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def sides(self) -> range:
        return range(sides_for(len(self.players)))

    @property
    def has_partners(self) -> bool:
        return len(self.players) > len(self.sides)

    @property
    def melds_in_play(self) -> bool:
        """Two players lay meld down between tricks, a piece at a time."""
        return len(self.players) == 2 and not self.rules.bidding

    @property
    def side_names(self) -> list[str]:
        return [self.side_name(side) for side in self.sides]

    def side_of(self, seat: int) -> int:
        return seat % sides_for(len(self.players))

    def seats_of(self, side: int) -> range:
        return self.seats[side :: len(self.sides)]

    def side_name(self, side: int) -> str:
        return " & ".join(self.players[side :: len(self.sides)])

    def left_of(self, seat: int, places: int = 1) -> int:
        return (seat + places) % len(self.players)

    def as_json(self) -> dict[str, Any]:
        optional = {
            "start": list(self.start),
            "start_hands": self.start_hands,
            "note": self.note,
            "put_aside": self.put_aside,
        }
        return {
            "id": self.id,
            "rules": self.rules.key,
            "house_rules": dict(self.rules.house),
            "players": list(self.players),
            "first_dealer": self.first_dealer,
            "date": self.date,
            **{key: value for key, value in optional.items() if value},
            "hands": [hand.as_json() for hand in self.hands],
        }


def rematch(game: Game, dealer: int, *, swap: bool) -> Game:
    """The next game. Swapping three times gives everyone each partner; `dealer` still deals."""
    players = game.players
    if swap and game.has_partners:
        players = (players[0], *players[2:], players[1])
    return Game(game.rules, players, players.index(game.players[dealer]))
