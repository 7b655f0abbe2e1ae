"""One small blueprint for each group of pages."""

from . import (
    calculator,
    game_menu,
    history,
    home,
    house_rules,
    joining,
    people,
    play,
    rules,
    transfer,
)

GROUPS = (calculator, game_menu, history, home, house_rules, joining, people, play, rules, transfer)
