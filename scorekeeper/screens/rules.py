"""The page that says how to play, and a blank sheet to go with it."""

from collections import Counter

from scorekeeper.pinochle import meld
from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.rules.rules import MeldKind, Rules
from scorekeeper.screens import crib
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.house_words import rules_line
from scorekeeper.screens.paper import Columns
from scorekeeper.screens.rule_choices import RulesPicker

SHORT_GAME = 4  # three games of this many hands fit on a page
ROWS_ON_A_PAGE = 22


def rules_page(
    rules: Rules, *, game_id: str | None = None, picker: RulesPicker | None = None
) -> TemplateData:
    world = [
        f"A marriage in every suit is called {each.name}. "
        f"With its kings and queens around it adds up to {each.points}."
        for each in meld.add_up(rules, Counter([meld.Extra.WORLD]), Suit.HEARTS)
    ]
    sections = [
        TemplateData(title=title, lines=world + lines, meld_table=_meld_table(rules))
        if title == crib.MELD
        else TemplateData(title=title, lines=lines, meld_table=[])
        for title, lines in crib.sections(rules).items()
    ]
    return TemplateData(
        game_id=game_id,
        picker=picker,
        title=rules.title,
        summary="" if rules.house else rules.summary,
        sections=sections,
    )


def _meld_table(rules: Rules) -> list[TemplateData]:
    """With hearts as trump."""
    return [
        TemplateData(
            name=meld.NAMES[kind].capitalize(),
            cards=meld.cards_for(kind, Suit.CLUBS if kind is MeldKind.MARRIAGE else Suit.HEARTS),
            values=values,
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
) -> TemplateData:
    possible = sorted({seating.side_count for seating in rules.seatings})
    sides = wanted_sides if wanted_sides in possible else possible[0]
    short = rules.hands is not None and rules.hands <= SHORT_GAME
    games = "three games" if short else "a game"
    return TemplateData(
        game_id=game_id,
        picker=picker,
        about=f"One page of ruled paper for {games} with {sides} sides.",
        rules=rules_line(rules),
        other_sides=[other for other in possible if picker and other != sides],
        games=3 if short else 1,
        rows=rules.goal + 1 if short else ROWS_ON_A_PAGE,
        columns=Columns.of(rules, ["Names:"] * sides),
    )
