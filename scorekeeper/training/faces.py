"""The faces of cards: a real deck's, or those of a deck made up from parts of several."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.pinochle.cards import Suit
from scorekeeper.training import glyphs
from scorekeeper.training.art import ENGLISH_DECKS, HEIGHT, WIDTH, Art, Box, Deck, Label
from scorekeeper.training.pictures import Color, Picture, blend, resize

# Pips in the top half and the middle row, as shares of the space between the indexes.
_TOP_PAIR, _MIDDLE_PAIR = [(0, 0), (1, 0)], [(0, 0.5), (1, 0.5)]
_FOUR_PIPS = [*_TOP_PAIR, (0, 1 / 3), (1, 1 / 3)]
PIP_PLACES: dict[str, list[tuple[float, float]]] = {
    "A": [(0.5, 0.5)],
    "2": [(0.5, 0)],
    "3": [(0.5, 0), (0.5, 0.5)],
    "4": [*_TOP_PAIR],
    "5": [*_TOP_PAIR, (0.5, 0.5)],
    "6": [*_TOP_PAIR, *_MIDDLE_PAIR],
    "7": [*_TOP_PAIR, *_MIDDLE_PAIR, (0.5, 0.5)],
    "8": [*_TOP_PAIR, *_MIDDLE_PAIR, (0.5, 0.25)],
    "9": [*_FOUR_PIPS, (0.5, 0.5)],
    "10": [*_FOUR_PIPS, (0.5, 1 / 6)],
}
COMMON_COURTS = ("anglo", "anglo", "anglo_modern")  # the pattern of most American decks


class Design(NamedTuple):
    """What the cards of one deck have in common."""

    draw_face: Callable[[Label], Picture]
    index_box: Box
    has_four_indexes: bool


def get_design(deck: Deck) -> Design:
    return Design(deck.faces.__getitem__, deck.index_box, deck.has_four_indexes)


def pick_design(random: Random, art: Art) -> Design:
    if random.random() < 0.3:
        return get_design(art.decks[random.choice(ENGLISH_DECKS + COMMON_COURTS)])
    made_up = MadeUpDeck(random, art)
    return Design(made_up.draw_face, made_up.index_box, made_up.has_four_indexes)


class MadeUpDeck:
    def __init__(self, random: Random, art: Art) -> None:
        self._random, between = random, random.uniform
        self._font = random.choice(art.fonts) if random.random() < 0.5 else None
        self._pips = art.decks[random.choice(list(art.decks))].pips
        self._courts = art.decks[random.choice([*art.decks, *COMMON_COURTS * 6])]
        self._red = (between(150, 250), between(0, 55), between(5, 70))
        self._black = (between(5, 40), between(5, 40), between(5, 50))
        self._facing = random.choice((1, 1, -1))
        self._is_jumbo = random.random() < 0.18
        self.has_four_indexes = random.random() < 0.12
        height = HEIGHT * (between(0.14, 0.21) if self._is_jumbo else between(0.08, 0.135))
        width = min(height * between(0.45, 0.85), WIDTH * 0.21)
        self._rank_size, self._ten_width = (width, height), width * between(1, 1.4)
        self._pip_height = height * between(0.5, 0.85)
        self._pip_width = min(self._pip_height * between(0.7, 1), width * 1.2)
        left, top = (self._ten_width - width) / 2 + between(5, 13), between(9, 22)
        bottom = top + height * between(1.05, 1.22) + self._pip_height
        self.index_box = Box(round(left), round(top), round(left + width), round(bottom))
        self._margin = round(left + (width + self._ten_width) / 2 + between(0, 9))

    def draw_face(self, label: Label) -> Picture:
        face = np.full((HEIGHT, WIDTH, 3), 255, np.uint8)
        ink = self._red if label.suit in (Suit.HEARTS, Suit.DIAMONDS) else self._black
        pip = self._pips[label.suit]
        if label.rank in PIP_PLACES:
            self._draw_pips(face, label.rank, pip, ink)
        else:
            self._draw_court(face, label)
        if label.rank not in PIP_PLACES or (self._is_jumbo and self._random.random() < 0.7):
            inset = np.array([self._margin, self._get_top_margin()])
            color = self._random.choice([self._black, (40, 60, 150)])
            cv2.rectangle(face, inset.tolist(), ((WIDTH, HEIGHT) - inset).tolist(), color)
        self._draw_indexes(face, label.rank, pip, ink)
        return face

    def _get_top_margin(self) -> int:
        return self.index_box.top + (30 if self._is_jumbo else 10)

    def _draw_pips(self, face: Picture, rank: str, pip: Picture, ink: Color) -> None:
        width = (WIDTH - 2 * self._margin) * self._random.uniform(0.28, 0.37)
        height = min(width * self._random.uniform(1.05, 1.3), 62)
        grown = self._random.choice((1, 1, 1.5, 2.6)) if rank == "A" else 1
        left, top = self._margin + width / 2 + 1, self._get_top_margin() + height / 2
        mask = resize(pip, width * grown, height * grown)
        for across, down in PIP_PLACES[rank]:
            x, y = left + across * (WIDTH - 2 * left), top + down * (HEIGHT - 2 * top)
            for side in (face, face[::-1, ::-1]) if down < 0.5 else (face,):
                _stamp(side, mask, x, y, ink)

    def _draw_court(self, face: Picture, label: Label) -> None:
        cut = self._courts.index_box.right + 3
        picture = self._courts.faces[label][26:-26, cut:-cut]
        top = self._get_top_margin()
        space = face[top:-top, self._margin : -self._margin]
        space[:] = resize(picture, space.shape[1], space.shape[0])[:, :: self._facing]
        if self._random.random() < 0.6:  # the same pictures are printed with more or less blue
            is_blue = space[..., 2].astype(int) - space[..., 0] > 50
            space[is_blue] = self._random.choice([self._black, (235, 190, 40), (40, 70, 150)])

    def _draw_indexes(self, face: Picture, rank: str, pip: Picture, ink: Color) -> None:
        width, height = self._rank_size
        if self._font:
            glyph = glyphs.set_glyph(self._font, rank)
        else:
            glyph = glyphs.pick_stroked_glyph(self._random, rank)
        width = {"10": self._ten_width, "J": width * 0.8}.get(rank, width)
        glyph = resize(glyph, width * self._random.uniform(0.88, 1), height)
        pip = resize(pip, self._pip_width, self._pip_height)
        middle = (self.index_box.left + self.index_box.right) / 2
        for side in (face, face[::-1, ::-1]):
            for x in (middle, WIDTH - middle) if self.has_four_indexes else (middle,):
                _stamp(side, glyph, x, self.index_box.top + height / 2, ink)
                _stamp(side, pip, x, self.index_box.bottom - self._pip_height / 2, ink)


def _stamp(face: Picture, mask: Picture, x: float, y: float, ink: Color) -> None:
    height, width = mask.shape
    left, top = round(x - width / 2), round(y - height / 2)
    blend(face[top : top + height, left : left + width], ink, mask)
