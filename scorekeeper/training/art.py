"""Fetches the decks, fonts and photos that scenes are drawn from. None of them is committed."""

import gzip
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import resvg_py

from scorekeeper.photo.corners import RANKS
from scorekeeper.pinochle.cards import Suit
from scorekeeper.training.pictures import Picture, resize, trim_mask

PACKAGES = (
    *("gnome-cards-data", "mate-backgrounds", "lomiri-wallpapers-16.04"),
    *("fonts-b612", "fonts-dejavu-core", "fonts-dejavu-extra", "fonts-go", "fonts-liberation"),
    *("fonts-open-sans", "fonts-quicksand", "fonts-roboto-slab", "fonts-routed-gothic"),
    *("fonts-sil-charis", "fonts-texgyre"),
)
# anglo_poker is left out, because it has the same art as the deck that is held out for tests.
ENGLISH_DECKS = (
    *("anglo", "anglo_modern", "atlasnye", "bellot", "dondorf"),
    *("neoclassical", "orell", "paris", "plastic", "tigullio"),
)
FOREIGN_DECKS = ("ancient_french", "berlin", "lattmann", "rheinland")  # for their pictures only
FOUR_INDEX_DECKS = ("dondorf",)
SHEET_SUITS = (Suit.CLUBS, Suit.DIAMONDS, Suit.HEARTS, Suit.SPADES)
SKIPPED_FONTS = ("italic", "oblique", "math", "chorus", "smallcaps", "half")
WIDTH, HEIGHT = 240, 336  # of every card's face


class Label(NamedTuple):
    """One of the 52 cards."""

    rank: str
    suit: Suit


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int


@dataclass(frozen=True)
class Deck:
    faces: dict[Label, Picture]
    index_box: Box  # of the top left corner
    pips: dict[Suit, Picture]  # masks
    has_four_indexes: bool


@dataclass(frozen=True)
class Art:
    decks: dict[str, Deck]
    fonts: list[Path]
    photos: list[Picture]


def fetch_art(folder: Path) -> Art:
    """Return the art, unpacking Debian's packages into `folder` if they are not there yet."""
    folder.mkdir(parents=True, exist_ok=True)
    for package in PACKAGES:
        if not (folder / package).exists():
            subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
            archive = next(folder.glob(f"{package}_*.deb"))
            subprocess.run(["dpkg", "--extract", archive, folder / package], check=True)
    fonts = [path for path in sorted(folder.rglob("*.[ot]tf")) if path.is_file()]
    return Art(
        decks={name: _load_deck(folder, name) for name in (*ENGLISH_DECKS, *FOREIGN_DECKS)},
        fonts=[path for path in fonts if not any(w in path.name.lower() for w in SKIPPED_FONTS)],
        photos=[_load_photo(path) for path in sorted(folder.rglob("*.jpg")) if path.is_file()],
    )


def render_svg(svg: str, width: int) -> Picture:
    """Return a drawing on white paper."""
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, background="white", dpi=96)
    return np.asarray(cv2.imdecode(np.frombuffer(bytes(png), np.uint8), cv2.IMREAD_COLOR_RGB))


def build_deck(drawings: dict[Label, Picture], *, has_four_indexes: bool = False) -> Deck:
    faces = {label: _replace_outline(drawing) for label, drawing in drawings.items()}
    pips = {suit: _cut_middle_pip(faces[Label("3", suit)]) for suit in Suit}
    return Deck(faces, _find_index(faces[Label("A", Suit.HEARTS)]), pips, has_four_indexes)


def _load_deck(folder: Path, name: str) -> Deck:
    svg = gzip.decompress(next(folder.rglob(f"{name}.svgz")).read_bytes()).decode()
    sheet = resize(render_svg(svg, 13 * WIDTH), 13 * WIDTH, 5 * HEIGHT)
    drawings = {
        Label(rank, suit): sheet[y * HEIGHT : (y + 1) * HEIGHT, x * WIDTH : (x + 1) * WIDTH]
        for y, suit in enumerate(SHEET_SUITS)
        for x, rank in enumerate(RANKS)
    }
    return build_deck(drawings, has_four_indexes=name in FOUR_INDEX_DECKS)


def _replace_outline(drawing: Picture) -> Picture:
    """Return a face with white paper and a plain margin, where the drawing has an outline."""
    paper = np.percentile(drawing, 90, axis=(0, 1))
    inside = np.clip(drawing[4:-4, 4:-4] * (255 / paper), 0, 255).astype(np.uint8)
    for rows in (np.s_[:5], np.s_[-5:]):
        inside[rows, :5] = inside[rows, -5:] = 255
    return resize(np.pad(inside, ((9, 9), (7, 7), (0, 0)), constant_values=255), WIDTH, HEIGHT)


def _cut_middle_pip(three: Picture) -> Picture:
    middle = three[HEIGHT * 36 // 100 : HEIGHT * 64 // 100, 60:-60]
    ink = 255 - middle.min(axis=2).astype(np.float32)
    return trim_mask(np.clip((ink - 40) / 130, 0, 1))


def _find_index(ace_of_hearts: Picture) -> Box:
    is_red = ace_of_hearts[..., 0].astype(int) - ace_of_hearts[..., 1] > 60
    _, _, shapes, centers = cv2.connectedComponentsWithStats(is_red.astype(np.uint8))
    in_corner = shapes[(centers[:, 0] < WIDTH / 4) & (centers[:, 1] < HEIGHT * 0.4)]
    starts, sizes = in_corner[:, :2], in_corner[:, 2:4]
    return Box(*map(int, starts.min(axis=0)), *map(int, (starts + sizes).max(axis=0)))


def _load_photo(path: Path) -> Picture:
    photo = np.asarray(cv2.imread(str(path), cv2.IMREAD_COLOR_RGB))
    return resize(photo, 1400, 1400 * photo.shape[0] / photo.shape[1])
