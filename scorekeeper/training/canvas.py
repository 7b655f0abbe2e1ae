"""Lays cards on a picture, and keeps track of which indexes still show."""

import math
from random import Random
from typing import NamedTuple

import cv2
import numpy as np

from scorekeeper.training.art import HEIGHT, WIDTH, Label
from scorekeeper.training.faces import Design
from scorekeeper.training.pictures import Picture, Points, blend, resize, transform_points

OUTLINE = np.array([(0, 0), (WIDTH, 0), (WIDTH, HEIGHT), (0, HEIGHT)])
HALF_TURN = np.array([(-1, 0, WIDTH), (0, -1, HEIGHT), (0, 0, 1)], float)
MIRROR = np.array([(-1, 0, WIDTH), (0, 1, 0), (0, 0, 1)], float)
RANK_ROWS, SUIT_ROWS = np.linspace(0.04, 0.52, 5), np.linspace(0.68, 0.94, 5)
_COVERED = -1


class Index(NamedTuple):
    """A rank with its suit under it, in a card's corner."""

    x: float
    y: float
    height: float
    angle: float  # of the line from rank to suit, in radians
    label: Label
    is_right_corner: bool
    shown: float  # the share of the rank or the suit that shows, whichever is less

    @property
    def is_readable(self) -> bool:
        return self.shown >= 0.6 and 15 < self.height < 75

    @property
    def is_hidden(self) -> bool:
        """Whether it is too covered, small or large. One that is neither is not learned from."""
        return self.shown < 0.3 or not 11 < self.height < 90


class Canvas:
    def __init__(self, random: Random, background: Picture, design: Design) -> None:
        self.picture, self._random, self._design = background, random, design
        self._on_top = np.full(background.shape[:2], _COVERED, np.int16)
        self._cards: list[tuple[Label, Picture]] = []
        self._shadow = random.uniform(0.05, 0.5)
        self._paper = (
            np.array([1, random.uniform(0.97, 1), random.uniform(0.9, 1)], np.float32) * 0.94
        )

    def lay_card(self, label: Label, placement: Picture) -> None:
        """Draw a card. `placement` maps the points of its face to those of the picture."""
        corners = transform_points(placement, OUTLINE)
        left, top = np.maximum(corners.min(axis=0).astype(int) - 8, 0)
        right, bottom = np.maximum(corners.max(axis=0).astype(int) + 8, 0)
        area = self.picture[top:bottom, left:right]
        if not area.size:
            return
        scale = min(1, 1.2 * math.dist(corners[0], corners[3]) / HEIGHT)
        face = np.dstack([self._design.draw_face(label), _SHAPE])
        face = resize(face, WIDTH * scale, HEIGHT * scale)
        to_area = np.array([(1, 0, -left), (0, 1, -top), (0, 0, 1)]) @ placement
        enlarging = np.diag([WIDTH / face.shape[1], HEIGHT / face.shape[0], 1])
        size = (area.shape[1], area.shape[0])
        card = cv2.warpPerspective(face, to_area @ enlarging, size, borderValue=(255, 255, 255, 0))
        mask = card[..., 3].astype(np.float32) / 255
        shadow = cv2.GaussianBlur(mask, (0, 0), self._random.uniform(0.7, 3))
        area *= (1 - shadow * self._shadow * self._random.uniform(0.6, 1.8))[..., None]
        blend(area, card[..., :3] * (self._paper * self._random.uniform(0.95, 1.03)), mask)
        self._on_top[top:bottom, left:right][mask > 0.5] = len(self._cards)
        self._cards.append((label, placement))

    def cover(self, thing: Picture, mask: Picture) -> None:
        blend(self.picture, thing, mask)
        self._on_top[mask > 0.5] = _COVERED

    def list_indexes(self) -> list[Index]:
        """Return every index whose middle is in the picture."""
        corners = [(np.eye(3), False), (HALF_TURN, False)]
        if self._design.has_four_indexes:
            corners += [(MIRROR, True), (HALF_TURN @ MIRROR, True)]
        indexes = [
            self._measure_index(number, label, placement @ corner, is_right_corner=is_right)
            for number, (label, placement) in enumerate(self._cards)
            for corner, is_right in corners
        ]
        height, width = self.picture.shape[:2]
        return [index for index in indexes if 0 <= index.x < width and 0 <= index.y < height]

    def _measure_index(
        self, number: int, label: Label, placement: Picture, *, is_right_corner: bool
    ) -> Index:
        left, top, right, bottom = self._design.index_box

        def place(across: Points, down: Points) -> Points:
            grid = np.meshgrid(left + across * (right - left), top + down * (bottom - top))
            return transform_points(placement, np.stack(grid, axis=-1).reshape(-1, 2))

        start, end = place(np.array([0.5]), np.array([0, 1]))
        parts = (place(np.linspace(0.1, 0.9, 5), rows) for rows in (RANK_ROWS, SUIT_ROWS))
        shown = min(self._measure_share_shown(number, points) for points in parts)
        (x, y), (across, down) = (start + end) / 2, end - start
        height, angle = math.hypot(across, down), math.atan2(down, across)
        return Index(x, y, height, angle, label, is_right_corner, shown)

    def _measure_share_shown(self, number: int, points: Points) -> float:
        inside = ((points >= 0) & (points < self._on_top.shape[::-1])).all(axis=1)
        x, y = points[inside].astype(int).T
        return float((self._on_top[y, x] == number).sum() / len(points))


def _draw_card_shape(radius: int = 13) -> Picture:
    core = np.pad(np.ones((HEIGHT - 2 * radius, WIDTH - 2 * radius), np.uint8), radius)
    distance = cv2.distanceTransform(1 - core, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    return np.asarray(np.clip(radius - distance, 0, 1) * 255, np.uint8)


_SHAPE = _draw_card_shape()
