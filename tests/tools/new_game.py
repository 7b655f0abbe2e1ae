"""Starts a game from the home page, as a table would."""

import re

CHANGE_GAME = re.compile("Change game$")


def seat_players(phone, rules, names):
    """Open the new game form, choose the rules by their label, and type the names."""
    phone.tap("Start a game", f"{len(names)} players")
    if phone.find_control(CHANGE_GAME).count():
        phone.tap(CHANGE_GAME)
    phone.tap(re.compile(f"^{re.escape(rules)}:? ", re.IGNORECASE))
    for seat, name in enumerate(names, 1):
        phone.page.get_by_label(f"Player {seat}").fill(name)


def start_game(phone, rules, names):
    """Start a game in which the first player deals."""
    seat_players(phone, rules, names)
    phone.tap(f"Start {names[0]} deals")
