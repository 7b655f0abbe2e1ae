"""The players' links that a phone has opened, and who it is at each. They live in its cookie."""

from typing import NamedTuple

from flask import session

from scorekeeper.book.nights import NightLinkTarget

MAX_LINKS = 5


class HeldLink(NamedTuple):
    token: str
    night_id: str
    player_id: int | None = None


def list_held_links() -> list[HeldLink]:
    """Return the phone's links, beginning with the one that it is likeliest to be playing at."""
    return [HeldLink(*fields) for fields in session.get("links", ())]


def hold_link(linked: NightLinkTarget, player_id: int | None = None) -> HeldLink:
    """Remember a link, and any name picked on it. That of a night which has ended goes last."""
    players = {link.token: link.player_id for link in list_held_links()}
    held = HeldLink(linked.token, linked.night_id, player_id or players.get(linked.token))
    others = [link for link in list_held_links() if link.token != held.token][: MAX_LINKS - 1]
    _save_links([*others, held] if linked.has_ended else [held, *others])
    return held


def forget_link(token: str) -> None:
    _save_links([link for link in list_held_links() if link.token != token])


def _save_links(links: list[HeldLink]) -> None:
    if links != list_held_links():
        session.permanent = True
        session["links"] = list(map(list, links))
