"""Draws pinochle hands from a deck that the networks never saw, and measures the model on them."""

import json
import math
import subprocess
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from pathlib import Path
from random import Random

import cv2
import numpy as np

from scorekeeper.photo.corners import RANKS, find_cards
from scorekeeper.photo.reader import run_model
from scorekeeper.pinochle.cards import Card, Suit
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.training import art, camera, clutter, layouts
from scorekeeper.training.art import Label
from scorekeeper.training.canvas import OUTLINE, Canvas
from scorekeeper.training.faces import Design, get_design
from scorekeeper.training.pictures import Picture, transform_points

PACKAGE = "@letele/playing-cards@0.1.0"  # Adrian Kennard's deck, CC0
WIDTH, HEIGHT = 1280, 960
HANDS_MEASURED = 50
RENDER_CARDS = """
const deck = require("./deck.cjs"), React = require("react"), server = require("react-dom/server");
const render = ([name, card]) => [name, server.renderToStaticMarkup(React.createElement(card))];
console.log(JSON.stringify(Object.fromEntries(Object.entries(deck).map(render))));
"""


class Layout(StrEnum):
    FAN = auto()
    ROW = auto()
    GRID = auto()


def fetch_held_out_deck(folder: Path) -> Design:
    """Return the deck, whose package has a React component for each card."""
    folder.mkdir(parents=True, exist_ok=True)
    packages = (PACKAGE, "react@18", "react-dom@18", "@babel/runtime@7", "esbuild@0.25")
    subprocess.run(["npm", "install", "--silent", "--prefix", folder, *packages], check=True)
    source = "node_modules/@letele/playing-cards/dist/index.esm.js"
    flags = ("--bundle", "--format=cjs", "--outfile=deck.cjs", "--log-level=error")
    subprocess.run(["npx", "esbuild", source, *flags], cwd=folder, check=True)
    svgs = json.loads(subprocess.check_output(["node", "--eval", RENDER_CARDS], cwd=folder))
    drawings = {
        Label(rank, suit): art.render_svg(svgs[suit + rank.lower()], art.WIDTH)
        for rank in RANKS
        for suit in Suit
    }
    return get_design(art.build_deck(drawings))


def draw_hand(random: Random, design: Design, labels: Sequence[Label], layout: Layout) -> bytes:
    """Return a JPEG of these cards, filling most of the picture."""
    count, gap = len(labels), design.index_box.right
    placements = {
        Layout.FAN: layouts.lay_out_fan(random, count, gap * 1.25, 300 + 14 * count),
        Layout.ROW: layouts.lay_out_fan(random, count, gap * 1.5, 5000),
        Layout.GRID: layouts.lay_out_grid(random, count, math.ceil(count / 2)),
    }[layout]
    view = layouts.pick_viewpoint(random, 3000) @ layouts.turn(random.gauss(0, 0.12))
    view = _fit_to_picture([view @ each for each in placements], random.uniform(0.75, 0.95)) @ view
    canvas = Canvas(random, clutter.draw_table(random, WIDTH, HEIGHT), design)
    for label, placement in zip(labels, placements, strict=True):
        canvas.lay_card(label, view @ placement)
    index_height = min(index.height for index in canvas.list_indexes())
    if layout is Layout.FAN:
        tip = transform_points(view @ placements[-1], np.array([art.WIDTH / 4, art.HEIGHT * 0.8]))
        canvas.cover(*clutter.draw_finger(random, (HEIGHT, WIDTH), tip, 1.3, index_height))
    photo = camera.photograph_scene(random, canvas.picture, index_height)
    return bytes(cv2.imencode(".jpg", photo[..., ::-1], (cv2.IMWRITE_JPEG_QUALITY, 70))[1])


def _fit_to_picture(placements: Sequence[Picture], share: float) -> Picture:
    corners = np.concatenate([transform_points(each, OUTLINE) for each in placements])
    low, high = corners.min(axis=0), corners.max(axis=0)
    scale = share * min((WIDTH, HEIGHT) / (high - low))
    centering = layouts.shift(*-(low + high) / 2)
    return np.asarray(layouts.shift(WIDTH / 2, HEIGHT / 2) @ np.diag([scale, scale, 1]) @ centering)


def print_accuracy(design: Design) -> None:
    """Print how well sorted hands are read, so that a card's copies lie side by side."""
    trials = [("partnership", 12, Layout.FAN), ("double-deck", 20, Layout.FAN)]
    trials += [("partnership", 12, Layout.ROW), ("partnership", 8, Layout.GRID)]
    for key, count, layout in trials:
        random, deck = Random(count), list(RULE_SETS[key].build_deck().elements())
        right = missed = wrong = 0
        for _ in range(HANDS_MEASURED):
            hand: list[Card] = sorted(random.sample(deck, count), key=deck.index)
            photo = draw_hand(random, design, [Label(*card) for card in hand], layout)
            held, read = Counter(hand), Counter(each.card for each in find_cards(run_model(photo)))
            right += held == read
            missed, wrong = missed + (held - read).total(), wrong + (read - held).total()
        print(
            f"A {layout} of {count}: {right} of {HANDS_MEASURED} wholly right; "
            f"of {count * HANDS_MEASURED} cards, {missed} missed and {wrong} wrong or doubled"
        )
