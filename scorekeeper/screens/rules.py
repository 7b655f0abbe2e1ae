"""The page that says how to play, and a blank sheet to go with it."""

from collections import Counter
from dataclasses import dataclass

from scorekeeper.pinochle import meld
from scorekeeper.pinochle.cards import Card, Suit
from scorekeeper.pinochle.rules.rules import MeldKind, Rules
from scorekeeper.screens import crib
from scorekeeper.screens.house_words import rules_line
from scorekeeper.screens.paper import Columns
from scorekeeper.screens.rule_choices import RulesPicker

SHORT_GAME = 4  # three games of this many hands fit on a page
ROWS_ON_A_PAGE = 22


@dataclass(frozen=True)
class MeldLine:
    name: str
    cards: tuple[Card, ...]
    values: tuple[int, ...]


@dataclass(frozen=True)
class Section:
    title: str
    lines: list[str]
    meld_table: list[MeldLine]


@dataclass(frozen=True)
class RulesPage:
    game_id: str | None
    picker: RulesPicker | None
    title: str
    summary: str
    sections: list[Section]


@dataclass(frozen=True)
class BlankSheetPage:
    game_id: str | None
    picker: RulesPicker | None
    about: str
    rules: str
    other_sides: list[int]
    games: int
    rows: int
    columns: Columns


def rules_page(
    rules: Rules, *, game_id: str | None = None, picker: RulesPicker | None = None
) -> RulesPage:
    world = [
        f"A marriage in every suit is called {each.name}. "
        f"With its kings and queens around it adds up to {each.points}."
        for each in meld.add_up(rules, Counter([meld.Extra.WORLD]), Suit.HEARTS)
    ]
    sections = [
        Section(title, world + lines, _meld_table(rules))
        if title == crib.MELD
        else Section(title, lines, [])
        for title, lines in crib.sections(rules).items()
    ]
    return RulesPage(game_id, picker, rules.title, "" if rules.house else rules.summary, sections)


def _meld_table(rules: Rules) -> list[MeldLine]:
    """With hearts as trump."""
    return [
        MeldLine(
            meld.NAMES[kind].capitalize(),
            meld.cards_for(kind, Suit.CLUBS if kind is MeldKind.MARRIAGE else Suit.HEARTS),
            values,
        )
        for kind, values in rules.meld.items()
        if any(values)
    ]


def blank_sheet_page(
    rules: Rules,
    wanted_sides: int | None,
    *,
    game_id: str | None = None,
    picker: RulesPicker | None = None,
) -> BlankSheetPage:
    possible = sorted({seating.side_count for seating in rules.seatings})
    sides = wanted_sides if wanted_sides in possible else possible[0]
    short = rules.hands is not None and rules.hands <= SHORT_GAME
    games = "three games" if short else "a game"
    return BlankSheetPage(
        game_id=game_id,
        picker=picker,
        about=f"One page of ruled paper for {games} with {sides} sides.",
        rules=rules_line(rules),
        other_sides=[other for other in possible if picker and other != sides],
        games=3 if short else 1,
        rows=rules.goal + 1 if short else ROWS_ON_A_PAGE,
        columns=Columns.of(rules, ["Names:"] * sides),
    )
