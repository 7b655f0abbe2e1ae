"""Which scorebook this is, and the questions before a phone loses its way into it."""

from dataclasses import dataclass

from scorekeeper.book import scorebooks
from scorekeeper.book.database import Scorebook


@dataclass(frozen=True)
class ScorebookPage:
    name: str
    key: str


@dataclass(frozen=True)
class NewKeyPage:
    name: str
    offered: str


@dataclass(frozen=True)
class LeavingPage:
    present: ScorebookPage
    question: str
    agree: str
    fields: dict[str, str]  # what the phone asked for, to send again with its answer


def scorebook_page(book: Scorebook) -> ScorebookPage:
    return ScorebookPage(scorebooks.name_of(book), scorebooks.key_of(book))


def leaving_to_join(present: Scorebook, other: Scorebook) -> LeavingPage:
    here, there = scorebook_page(present), scorebook_page(other)
    named = "another scorebook of the same name" if there.name == here.name else f"“{there.name}”"
    question = f"Leave “{here.name}” and join {named}?"
    return LeavingPage(here, question, "Leave and join", {"key": there.key})


def leaving_to_start(present: Scorebook, name: str) -> LeavingPage:
    here = scorebook_page(present)
    question = f"Leave “{here.name}” and start a new scorebook?"
    return LeavingPage(here, question, "Leave and start", {"name": name})
