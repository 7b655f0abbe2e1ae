"""Every tour. Each opens screens in turn, and yields a name once the phone shows one."""

from tests.tools.book_screens import visit_book_screens
from tests.tools.calculator_screens import (
    visit_calculator_screens,
    visit_odds_screens,
    visit_photo_screens,
)
from tests.tools.import_screens import visit_import_screens
from tests.tools.larger_table_screens import visit_finder_screens, visit_larger_table_screens
from tests.tools.night_screens import NIGHT_TOURS
from tests.tools.rules_screens import visit_rules_screens
from tests.tools.screens import visit_game_screens, visit_other_rules_screens

TOURS = (
    visit_game_screens,
    visit_other_rules_screens,
    visit_larger_table_screens,
    visit_finder_screens,
    visit_calculator_screens,
    visit_odds_screens,
    visit_photo_screens,
    visit_rules_screens,
    visit_book_screens,
    visit_import_screens,
    *NIGHT_TOURS,
)
