"""Runs the model on a JPEG or PNG. Only this module needs the `photo` extra."""

import os
from contextlib import suppress
from functools import cache
from io import BytesIO

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reads it on import

import numpy as np
import onnxruntime
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from scorekeeper.photo.model import LONG_SIDE, MODEL_PATH
from scorekeeper.pinochle.errors import InputError, TooLargeError

# A baseline JPEG can be decoded at a fraction of its size. The others take all their memory.
MAX_MEGAPIXELS = 50
MAX_MEGAPIXELS_DECODED_WHOLE = 13
ORIENTATION = ExifTags.Base.Orientation
TOO_LARGE = (
    f"That picture is too large. The limit is {MAX_MEGAPIXELS} megapixels, or "
    f"{MAX_MEGAPIXELS_DECODED_WHOLE} for a PNG or a progressive JPEG. Send a smaller one."
)


def run_model(photo: bytes) -> list[list[float]]:
    """Return a row for each corner in a photo."""
    pixels = np.asarray(decode_photo(photo))
    rows: list[list[float]] = _load_model().run(None, {"pixels": pixels})[0].tolist()
    return rows


def decode_photo(photo: bytes) -> Image.Image:
    """Return a photo upright, in color, and at the size that the model reads."""
    try:
        picture: Image.Image = Image.open(BytesIO(photo), formats=("JPEG", "PNG"))
        is_whole = picture.format == "PNG" or "progressive" in picture.info
        limit = MAX_MEGAPIXELS_DECODED_WHOLE if is_whole else MAX_MEGAPIXELS
        if picture.width * picture.height > limit * 1_000_000:
            raise TooLargeError(TOO_LARGE, "photo")
        scale = LONG_SIDE / max(picture.size)
        width, height = (max(1, round(side * scale)) for side in picture.size)
        picture.draft("RGB", (width, height))
        eight_bit = picture.point(lambda gray: gray / 256) if picture.mode == "I;16" else picture
        return _turn_upright(eight_bit.convert("RGB").resize((width, height)), picture)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise TooLargeError(TOO_LARGE, "photo") from None
    except UnidentifiedImageError:
        raise InputError("That is not a JPEG or PNG picture. Send one.", "photo") from None
    except InputError:
        raise
    except (OSError, SyntaxError, ValueError):  # each is Pillow's word for some damage
        raise InputError("That picture is incomplete or damaged. Send it again.", "photo") from None


def _turn_upright(scaled: Image.Image, original: Image.Image) -> Image.Image:
    """Apply the original's orientation alone, since Pillow rejects some cameras' other tags."""
    scaled.info.clear()
    with suppress(SyntaxError, KeyError):
        scaled.getexif()[ORIENTATION] = original.getexif()[ORIENTATION]
    return ImageOps.exif_transpose(scaled)


@cache
def _load_model() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # other cores are left to other phones' taps
    options.enable_cpu_mem_arena = False  # it would keep the largest photo's memory for good
    return onnxruntime.InferenceSession(MODEL_PATH, options, providers=["CPUExecutionProvider"])
