"""The trained model, and what it takes. `make model` writes it."""

from pathlib import Path

MODEL_PATH = Path(__file__).with_name("cards.onnx")
LONG_SIDE = 1024  # pixels; every photo is scaled to this first
