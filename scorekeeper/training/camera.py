"""What light, a lens and a phone's software do to a scene."""

from random import Random

import cv2
import numpy as np

from scorekeeper.training.pictures import Picture, blend, make_noise, resize


def photograph_scene(random: Random, scene: Picture, index_height: float) -> Picture:
    """Return a scene as a photo shows it. Blur is kept to what leaves an index readable."""
    lit = _light_scene(random, scene)
    blurred = _blur_scene(random, lit, index_height)
    height, width = scene.shape[:2]
    grain = make_noise(random, scene.shape, width / 1.5, height / 1.5) * random.uniform(0, 2.4) ** 2
    photo = np.clip(blurred + grain[..., None], 0, 255).astype(np.uint8)
    # A small photo is enlarged, with its sharpening and its JPEG blocks.
    shrinking = random.uniform(min(1, 17 / index_height), 1) if random.random() < 0.5 else 1
    photo = resize(photo, width * shrinking, height * shrinking)
    sharpening = random.choice((0, 0, 0.5, 1.2))
    soft = cv2.GaussianBlur(photo, (0, 0), 1.2)
    photo = cv2.addWeighted(photo, 1 + sharpening, soft, -sharpening, 0)
    quality = (cv2.IMWRITE_JPEG_QUALITY, random.randint(45, 95))
    saved = cv2.imencode(".jpg", np.ascontiguousarray(photo[..., ::-1]), quality)[1]
    return resize(np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR_RGB)), width, height)


def _light_scene(random: Random, scene: Picture) -> Picture:
    light = 1 + make_noise(random, scene.shape, 1, 1) * random.uniform(0, 0.15)
    if random.random() < 0.35:
        edge = make_noise(random, scene.shape, 2, 2) * random.uniform(1, 20)
        light *= 1 - np.clip(edge, 0, 1) * random.uniform(0.2, 0.65)
    warmth = random.gauss(0.03, 0.09)
    tint = np.array([1 + warmth, random.gauss(1, 0.025), 1 - 1.4 * warmth], np.float32)
    lit: Picture = scene * light[..., None] * (tint * random.triangular(0.4, 1.25, 0.95))
    glare = np.clip(make_noise(random, scene.shape, 3, 3) - 0.5, 0, 1) * random.uniform(0.2, 0.65)
    haze = random.uniform(0, 0.4) ** 2
    blend(lit, (250, 250, 250), glare * (random.random() < 0.25) + haze)
    return lit


def _blur_scene(random: Random, scene: Picture, index_height: float) -> Picture:
    radius = 0.3 + index_height * random.uniform(0, 0.18) ** 2
    blurred = cv2.GaussianBlur(scene, (0, 0), radius)
    if random.random() < 0.15:
        shake = np.zeros((9, 9), np.float32)
        x, y = (round(random.uniform(-1, 1) * min(4, index_height / 18)) for _ in range(2))
        cv2.line(shake, (4 - x, 4 - y), (4 + x, 4 + y), 1)
        blurred = cv2.filter2D(blurred, -1, shake / shake.sum())
    return np.asarray(blurred)
