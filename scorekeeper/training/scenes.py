"""Draws the scenes that the networks learn from."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from scorekeeper.photo.corners import RANKS
from scorekeeper.pinochle.cards import Rank, Suit
from scorekeeper.training import camera, clutter, layouts
from scorekeeper.training.art import HEIGHT, WIDTH, Art, Label
from scorekeeper.training.canvas import Canvas, Index
from scorekeeper.training.faces import Design, pick_design
from scorekeeper.training.pictures import Picture, transform_points

SIZE = 256
# Shares of scenes by index height. The main range is more than double, so that one size of a photo
# always suits. The others show that pips and pictures at the wrong size are no indexes.
INDEX_HEIGHTS = {(19, 62): 84, (8, 17): 10, (90, 210): 6}
RANKS_DEALT = (*RANKS, *Rank)  # all thirteen, so that a 6 is not read as a 9


class Scene(NamedTuple):
    picture: Picture
    indexes: list[Index]


def draw_scene(art: Art, seed: int) -> Scene:
    random = Random(seed)
    design = pick_design(random, art)
    heights = random.choices(list(INDEX_HEIGHTS), list(INDEX_HEIGHTS.values()))[0]
    index_height = math.exp(random.uniform(*map(math.log, heights)))
    scale = index_height / (design.index_box.bottom - design.index_box.top)
    canvas = Canvas(random, clutter.draw_background(random, art, SIZE), design)
    for _ in range(random.choices((0, 1, 2), (1, 8, 3))[0]):
        for placement in _place_cards(random, design, scale):
            label = Label(random.choice(RANKS_DEALT), random.choice(list(Suit)))
            canvas.lay_card(label, placement)
    if random.random() < 0.12:
        canvas.cover(*clutter.draw_object(random, art, SIZE))
    if random.random() < 0.3:
        tip = np.array([random.uniform(0, SIZE), random.uniform(0, SIZE)])
        direction, thickness = random.uniform(0, math.tau), scale * random.uniform(55, 85)
        canvas.cover(*clutter.draw_finger(random, (SIZE, SIZE), tip, direction, thickness))
    photo = camera.photograph_scene(random, canvas.picture, min(index_height, 60))
    return Scene(photo, canvas.list_indexes())


def _place_cards(random: Random, design: Design, scale: float) -> list[Picture]:
    """Return a layout as a camera sees it, mostly with one of its indexes in view."""
    placements = layouts.pick_layout(random, design.index_box)
    aim = design.index_box[:2] if random.random() < 0.8 else (WIDTH / 2, HEIGHT / 2)
    x, y = transform_points(random.choice(placements), np.array(aim))
    view = (
        layouts.shift(*(SIZE * random.uniform(0.25, 0.75) for _ in range(2)))
        @ np.diag([scale, scale, 1])
        @ layouts.pick_viewpoint(random, 2200)
        @ layouts.turn(random.uniform(0, math.tau))
        @ layouts.shift(-x, -y)
    )
    narrowing = np.diag([random.uniform(0.86, 1.03), 1, 1])  # bridge cards are narrower
    return [view @ placement @ narrowing for placement in placements]
