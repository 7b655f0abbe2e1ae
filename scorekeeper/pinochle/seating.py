"""Seats and sides, who is in them, and numbers kept for each."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, Self

Seat = int  # clockwise from 0
Side = int
_APOSTROPHES = str.maketrans(dict.fromkeys("‘’ʼ`´", "'"))


@dataclass(frozen=True)
class Seating:
    """A table layout for a rule set. The sides alternate around the table."""

    players: int
    side_count: int
    cards_each: int

    @cached_property
    def seats(self) -> range:
        return range(self.players)

    @cached_property
    def sides(self) -> range:
        return range(self.side_count)

    @property
    def has_partners(self) -> bool:
        return self.players > self.side_count

    def get_side(self, seat: Seat) -> Side:
        return seat % self.side_count

    def list_side_seats(self, side: Side) -> range:
        return self.seats[side :: self.side_count]

    def get_seat_to_left(self, seat: Seat, places: int = 1) -> Seat:
        return (seat + places) % self.players

    def get_partner(self, seat: Seat) -> Seat:
        """Return the next player clockwise on the same side."""
        return self.get_seat_to_left(seat, self.side_count)

    def list_sides_from(self, first: Side) -> list[Side]:
        return [(first + n) % self.side_count for n in self.sides]


class Team(NamedTuple):
    """Those who play one hand together. A side is a column on the sheet, for the whole game."""

    seats: tuple[Seat, ...]
    sides: tuple[Side, ...]  # where their scores go: one, unless partners change with each hand


@dataclass(frozen=True)
class Lineup:
    seating: Seating
    names: tuple[str, ...]

    def get_name(self, seat: Seat) -> str:
        return self.names[seat]

    def list_side_players(self, side: Side) -> tuple[str, ...]:
        return self.names[side :: self.seating.side_count]

    def format_side_name(self, side: Side) -> str:
        return " & ".join(self.list_side_players(side))

    def format_team_name(self, team: Team) -> str:
        return " & ".join(map(self.get_name, team.seats))

    @property
    def side_names(self) -> list[str]:
        return [self.format_side_name(side) for side in self.seating.sides]


@lru_cache(maxsize=4096)
def normalize_text(text: str) -> str:
    """Return a key that ignores case, spacing and how letters are encoded."""
    return unicodedata.normalize("NFKC", " ".join(text.split())).casefold()


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    """Return the key that identifies a player, whichever apostrophe the phone typed."""
    return normalize_text(name.translate(_APOSTROPHES))


class Numbers(tuple[int | None, ...]):
    """A number for each side or seat. None means not entered yet; it is never zero."""

    __slots__ = ()

    @classmethod
    def blank(cls, places: int) -> Self:
        return cls((None,) * places)

    @property
    def has_any(self) -> bool:
        return self.count(None) < len(self)

    @property
    def is_complete(self) -> bool:
        return None not in self

    @property
    def total(self) -> int:
        return sum(filter(None, self))

    def clear_all(self) -> Self:
        return self.blank(len(self))

    def replace_at(self, place: int, number: int | None) -> Self:
        return type(self)((*self[:place], number, *self[place + 1 :]))


class BySide(Numbers):
    __slots__ = ()


class BySeat(Numbers):
    __slots__ = ()
