"""What an organiser might otherwise miss."""

from scorekeeper.book.models import StoredNight
from scorekeeper.pinochle.night.night import Night, names_in
from scorekeeper.pinochle.refusal import listed
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.words import sentences


def newcomers(night: Night, known: list[str]) -> str:
    """A misspelt name looks like one."""
    new = [name for name in names_in(night.present) if name not in known]
    return f"New to this scorebook: {listed(new)}." if new and known else ""


def since_the_draw(night: Night) -> str:
    here, drawn = names_in(night.present), night.rounds[-1].people
    gone, come = [n for n in drawn if n not in here], [n for n in here if n not in drawn]
    return sentences(
        f"Drawn, but no longer here: {listed(gone)}." if gone else None,
        f"Here since the draw: {listed(come)}." if come else None,
    )


def loose_ends(stored: StoredNight) -> list[TemplateData]:
    ends, rounds = [], stored.night.rounds
    for number, each in enumerate(rounds, 1):
        if number < len(rounds) and (tables := each.open_tables(stored.scores)):
            ends.append(
                TemplateData(
                    round=number, words=f"Round {number} is open again at {numbered(tables)}."
                )
            )
        if tables := each.blank_tables(stored.scores):
            ends.append(
                TemplateData(
                    round=number, words=f"Round {number} has no score at {numbered(tables)}."
                )
            )
    return ends


def numbered(numbers: list[int]) -> str:
    return f"{'tables' if numbers[1:] else 'table'} {listed(numbers)}"
