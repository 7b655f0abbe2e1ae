"""How other phones, and a TV, reach this scorebook."""

from dataclasses import dataclass

from scorekeeper.screens.night.heading import Heading


@dataclass(frozen=True)
class WatchLink:
    address: str
    follows: bool  # from the game to each rematch


@dataclass(frozen=True)
class InvitePage:
    key: str
    name: str
    is_new: bool
    key_is_new: bool
    is_restored: bool
    address: str
    link: str
    other_addresses: list[str]
    lasting_link: str | None  # by the computer's name, which outlasts its address
    game_id: str | None
    watch_links: list[WatchLink]


@dataclass(frozen=True)
class NightLinksPage:
    heading: Heading
    players: str | None  # each link's address, while it is on
    board: str | None
