"""Ways to hold or lay out cards. A placement is a matrix from a card's face to the table."""

import math
from random import Random

import numpy as np

from scorekeeper.training.art import HEIGHT, WIDTH, Box
from scorekeeper.training.pictures import Picture


def shift(x: float, y: float) -> Picture:
    return np.array([(1, 0, x), (0, 1, y), (0, 0, 1)], float)


def turn(angle: float) -> Picture:
    cos, sin = math.cos(angle), math.sin(angle)
    return np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])


def lay_out_fan(random: Random, count: int, gap: float, radius: float) -> list[Picture]:
    """Return a fan around a point `radius` below the origin. A large radius makes a row."""
    steps = np.cumsum([gap * random.uniform(0.9, 1.25) for _ in range(count)])
    return [
        shift(0, radius)
        @ turn(angle)
        @ shift(0, random.gauss(0, 7) - radius)
        @ turn(random.gauss(0, 0.02))
        @ shift(-WIDTH / 6, 0)
        for angle in (steps - steps.mean()) / radius
    ]


def lay_out_loose(random: Random, count: int, spread: float) -> list[Picture]:
    return [
        shift(random.uniform(-spread, spread), random.uniform(-spread, spread))
        @ turn(random.uniform(0, math.tau))
        @ shift(-WIDTH / 2, -HEIGHT / 2)
        for _ in range(count)
    ]


def lay_out_grid(random: Random, count: int, columns: int) -> list[Picture]:
    across, down = WIDTH * random.uniform(1.04, 1.25), HEIGHT * random.uniform(1.03, 1.15)
    return [
        shift(number % columns * across, number // columns * down) @ turn(random.gauss(0, 0.03))
        for number in range(count)
    ]


def pick_layout(random: Random, index: Box) -> list[Picture]:
    kind = random.random()
    if kind < 0.4:
        gap = index.right * random.uniform(0.9, 2)
        return lay_out_fan(random, random.randint(5, 12), gap, random.uniform(260, 700))
    if kind < 0.65:
        gap = index.right * random.uniform(0.85, 3)
        return lay_out_fan(random, random.randint(3, 9), gap, 5000)
    if kind < 0.75:
        return lay_out_grid(random, 6, 3)
    return lay_out_loose(random, random.randint(1, 7), random.uniform(100, 350))


def pick_viewpoint(random: Random, distance: float) -> Picture:
    """Return a camera's tilt. `distance` is in the units of a card's face."""
    tilt, axis = random.triangular(0, 0.8, 0), random.uniform(0, math.tau)
    leaning = np.array([(1, 0, 0), (0, math.cos(tilt), 0), (0, math.sin(tilt) / distance, 1)])
    return np.asarray(turn(axis) @ leaning @ turn(-axis))
