"""Scenes drawn from the deck that the model was not trained on, and the cards in each."""

import io
from pathlib import Path

from PIL import Image

FOLDER = Path(__file__).parents[1] / "photo" / "scenes"
SCENES = {
    "fan-of-12": "KS QS QS AH AH 10H KH QH JH 9C JD JD",
    "fan-of-20": "AS AS AS 10S KS QS QS AH 10H 10H JH AC KC KC QC JC JC AD QD JD",
    "grid-of-meld": "QS QS JD JD KH QH 9H 9H",
    "row-with-low-cards": "6S 9S 6H 9H 8C 10C 2D AD",
}


def get_scene_path(name):
    return FOLDER / f"{name}.jpg"


def read_scene(name):
    return get_scene_path(name).read_bytes()


def list_pinochle_cards(name):
    return sorted(card for card in SCENES[name].split() if card[0] not in "2345678")


def make_blank_photo():
    Image.new("RGB", (640, 480), "green").save(saved := io.BytesIO(), "JPEG")
    return saved.getvalue()
