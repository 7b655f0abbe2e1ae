"""Trains the model from nothing: `python -m scorekeeper.training FOLDER`, with art kept there."""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
import torch

from scorekeeper.photo.model import MODEL_PATH
from scorekeeper.training import held_out
from scorekeeper.training.art import fetch_art
from scorekeeper.training.export import export_model
from scorekeeper.training.finding import train_finder
from scorekeeper.training.reading import train_reader
from scorekeeper.training.scenes import draw_scene

SCENES = 24_000
FINDER_STEPS = 7_000
READER_STEPS = 10_000


def train_model(folder: Path) -> None:
    cv2.setNumThreads(0)  # there is a process for each core instead
    art, test_deck = fetch_art(folder / "art"), held_out.fetch_held_out_deck(folder / "held-out")
    print(f"Drawing {SCENES:,} scenes", flush=True)
    with ProcessPoolExecutor() as pool:
        scenes = list(pool.map(partial(draw_scene, art), range(SCENES), chunksize=1000))
    torch.set_num_threads(1)  # so that the result does not depend on the number of cores
    finder = train_finder(scenes, FINDER_STEPS)
    reader = train_reader(scenes, finder, READER_STEPS)
    torch.save([finder.state_dict(), reader.state_dict()], folder / "weights.pt")
    export_model(finder, reader, MODEL_PATH)
    held_out.print_accuracy(test_deck)


if __name__ == "__main__":
    train_model(Path(sys.argv[1]))
