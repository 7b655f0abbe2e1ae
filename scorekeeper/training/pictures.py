"""Small helpers for pictures, which are arrays of rows of red, green and blue."""

from random import Random
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]
Points = NDArray[Any]  # rows of x and y
Color = tuple[float, float, float]


def resize(picture: Picture, width: float, height: float) -> Picture:
    is_smaller = width < picture.shape[1]
    method = cv2.INTER_AREA if is_smaller else cv2.INTER_LINEAR
    size = (max(1, round(width)), max(1, round(height)))
    return np.asarray(cv2.resize(picture, size, interpolation=method))


def blend(picture: Picture, top: Picture | Color, opacity: Picture) -> None:
    """Lay a picture or a color over `picture`, in place."""
    over = np.asarray(top, np.float32)
    picture[:] = picture + (over - picture) * cv2.cvtColor(opacity, cv2.COLOR_GRAY2RGB)


def trim_mask(mask: Picture) -> Picture:
    """Return a mask without its empty margins."""
    left, top, width, height = cv2.boundingRect((mask > 0.3).astype(np.uint8))
    return mask[top : top + height, left : left + width]


def make_noise(random: Random, shape: tuple[int, ...], across: float, down: float) -> Picture:
    """Return smooth noise around 0, with about this many blotches across and down."""
    generator = np.random.default_rng(random.getrandbits(32))
    coarse = generator.standard_normal((round(down) + 1, round(across) + 1), np.float32)
    return np.asarray(cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC))


def pick_color(random: Random) -> Color:
    gray, strength = random.uniform(0, 255), random.random()
    red, green, blue = (gray + (random.uniform(0, 255) - gray) * strength for _ in range(3))
    return red, green, blue


def transform_points(matrix: Picture, points: Points) -> Points:
    moved = cv2.perspectiveTransform(np.asarray(points, np.float64).reshape(-1, 1, 2), matrix)
    return np.asarray(moved).reshape(np.shape(points))
