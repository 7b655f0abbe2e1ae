"""A blank score sheet to print."""

from scorekeeper.pinochle.rules import Rules
from scorekeeper.screens.controls import TemplateData
from scorekeeper.screens.printed_sheet import build_sheet_columns
from scorekeeper.screens.rule_choices import RulesPicker
from scorekeeper.screens.rule_wording import describe_rules
from scorekeeper.screens.text import FEW_SIDES

SHORT_GAME = 4  # three games of this many hands fit on a page
ROWS_ON_A_PAGE = 22


def build_blank_sheet_page(
    rules: Rules,
    wanted_sides: int | None,
    *,
    game_id: str | None = None,
    picker: RulesPicker | None = None,
) -> TemplateData:
    possible = sorted({seating.side_count for seating in rules.seatings})
    sides = wanted_sides if wanted_sides in possible else possible[0]
    short = rules.hands is not None and rules.hands <= SHORT_GAME
    games = "three games" if short else "one game"
    others = [other for other in possible if picker and other != sides]
    return TemplateData(
        game_id=game_id,
        picker=picker,
        about=f"One page with room for {games}, for {_describe_columns(rules, sides)}.",
        rules=describe_rules(rules),
        other_layouts={n: f"For {_describe_columns(rules, n)} instead" for n in others},
        games=3 if short else 1,
        rows=rules.goal + 1 if short else ROWS_ON_A_PAGE,
        columns=build_sheet_columns(rules, ["Name:" if sides > FEW_SIDES else "Names:"] * sides),
    )


def _describe_columns(rules: Rules, sides: int) -> str:
    seatings = (seating for seating in rules.seatings if seating.side_count == sides)
    nouns = dict.fromkeys("teams" if seating.has_partners else "players" for seating in seatings)
    return f"{sides} {' or '.join(nouns)}"
