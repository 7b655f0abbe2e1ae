"""Draws the test scenes again. After `make model`, run it with that target's Python."""

from pathlib import Path
from random import Random

from scorekeeper.pinochle.cards import Suit
from scorekeeper.training.art import Label
from scorekeeper.training.held_out import Layout, draw_hand, fetch_held_out_deck
from tests.tools.photos import SCENES, get_scene_path

design = fetch_held_out_deck(Path("build/model/held-out").resolve())
for name, cards in SCENES.items():
    labels = [Label(card[:-1], Suit(card[-1])) for card in cards.split()]
    layout = Layout(name.split("-")[0])
    get_scene_path(name).write_bytes(draw_hand(Random(name), design, labels, layout))
