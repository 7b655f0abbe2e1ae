"""What a night is called, and how far it has got."""

from dataclasses import dataclass

from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.night.night import Night
from scorekeeper.screens.house_words import name_and_end
from scorekeeper.screens.words import counted, longest_word


@dataclass(frozen=True)
class Heading:
    night_id: str
    title: str
    date: str
    rules: str
    people: str
    progress: str
    letters: int


def heading(stored: StoredNight) -> Heading:
    night = stored.night
    return Heading(
        night_id=night.id,
        title=title(night),
        date=night.date,
        rules=name_and_end(night.rules),
        people=people(night, len(night.taking_part)),
        progress=_progress(stored),
        letters=longest_word(night.everyone),
    )


def title(night: Night) -> str:
    most_tables = max((len(each.tables) for each in night.rounds), default=0)
    is_family = night.has_one_table and most_tables < 2
    return night.name or ("Taking turns" if is_family else "Club night")


def people(night: Night, entrants: int) -> str:
    return counted(entrants, "pair" if night.fixed_pairs else "player")


def together(names: tuple[str, ...]) -> str:
    return " & ".join(names)


def _progress(stored: StoredNight) -> str:
    rounds = stored.night.rounds
    if not rounds:
        return "No round drawn yet"
    playing = rounds[-1].open_tables(stored.scores)
    return f"Round {len(rounds)}" if playing else f"After round {len(rounds)}"
