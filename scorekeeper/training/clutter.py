"""What lies under and over the cards: tables, print, fingers and other things."""

from random import Random
from string import ascii_letters, ascii_lowercase, digits

import cv2
import numpy as np

from scorekeeper.training import glyphs
from scorekeeper.training.art import Art
from scorekeeper.training.pictures import Picture, blend, make_noise, pick_color, resize

LETTERS = ascii_letters + ascii_lowercase * 3 + digits * 2 + "AKQJ$&"


def draw_table(random: Random, width: int, height: int) -> Picture:
    """Return wood, cloth or carpet."""
    brown = np.array([1, random.uniform(0.55, 0.85), random.uniform(0.25, 0.6)])
    color = brown * random.uniform(60, 230) if random.random() < 0.5 else pick_color(random)
    grain, shade = random.choice((1, 1, 12)), np.ones((height, width), np.float32)
    for blotch in (random.uniform(1.5, 5), random.uniform(5, 20), 90):
        noise = make_noise(random, shade.shape, width / blotch / grain, height / blotch)
        shade += noise * random.uniform(0, 0.55) ** 2
    return np.asarray(np.clip(shade[..., None] * np.array(color, np.float32), 0, 255))


def draw_background(random: Random, art: Art, size: int) -> Picture:
    if random.random() < 0.35:
        photo = random.choice(art.photos)
        side = random.randint(200, min(photo.shape[:2]))
        top, left = (random.randint(0, length - side) for length in photo.shape[:2])
        picture = resize(photo[top : top + side, left : left + side], size, size)
        picture = picture[..., random.sample(range(3), 3)].astype(np.float32, order="C")
    else:
        picture = np.rot90(draw_table(random, size, size), random.randrange(2)).copy()
    for _ in range(random.choice((0, 0, 1, 2, 3))):
        blend(picture, *draw_object(random, art, size))
    return picture


def draw_object(random: Random, art: Art, size: int) -> tuple[Picture, Picture]:
    """Return something flat, mostly with print on it, and its mask."""
    width, height = (round(size * random.uniform(0.2, 0.9)) for _ in range(2))
    is_paper = random.random() < 0.6
    color = (random.uniform(200, 255),) * 3 if is_paper else pick_color(random)
    thing = np.full((height, width, 4), (*color, 1), np.float32)
    top = random.randint(3, 20)
    while top + (line := round(random.uniform(2.5, 7) ** 2)) < height and random.random() < 0.93:
        _print_line(random, art, thing[top : top + line, :, :3])
        top += round(line * random.uniform(1.05, 1.6))
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), random.uniform(0, 360), 1)
    matrix[:, 2] += (random.uniform(0, size) - width / 2, random.uniform(0, size) - height / 2)
    placed = cv2.warpAffine(thing, matrix, (size, size))
    return placed[..., :3], placed[..., 3]


def _print_line(random: Random, art: Art, line: Picture) -> None:
    font, height = random.choice(art.fonts[::3]), line.shape[0]
    ink = random.choice([(20, 20, 20), (20, 20, 20), (200, 30, 40), pick_color(random)])
    left, narrowing = random.randint(2, 20), random.uniform(0.6, 1)
    while True:
        glyph = glyphs.set_glyph(font, random.choice(LETTERS))
        scale = height / max(70, glyph.shape[0])
        mask = resize(glyph, glyph.shape[1] * scale * narrowing, glyph.shape[0] * scale)
        if left + mask.shape[1] > line.shape[1]:
            return
        blend(line[-mask.shape[0] :, left : left + mask.shape[1]], ink, mask)
        left += mask.shape[1] + round(height * random.choice((0.03, 0.03, 0.07, 0.07, 0.12, 0.5)))


def draw_finger(
    random: Random, shape: tuple[int, ...], tip: Picture, direction: float, thickness: float
) -> tuple[Picture, Picture]:
    """Return a finger that reaches `tip` from a direction in radians, and its mask."""
    outline = np.zeros(shape[:2], np.uint8)
    base = tip + np.array([np.cos(direction), np.sin(direction)]) * thickness * 5
    ends = [point.astype(int).tolist() for point in (tip, base)]
    cv2.line(outline, ends[0], ends[1], 255, max(2, round(thickness)), cv2.LINE_AA)
    mask = outline.astype(np.float32) / 255
    roundness = cv2.blur(mask, (round(thickness / 2) + 1,) * 2)
    skin = np.array([1, random.uniform(0.66, 0.8), random.uniform(0.52, 0.68)], np.float32)
    return (0.4 + 0.6 * roundness[..., None]) * skin * random.uniform(100, 250), mask
