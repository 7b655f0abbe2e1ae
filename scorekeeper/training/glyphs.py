"""The lettering of a rank: set in a font, or drawn in the even strokes that most decks use."""

from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from scorekeeper.training.art import render_svg
from scorekeeper.training.pictures import Picture, trim_mask

_OVAL = "M5 24C5-8 55-8 55 24V76C55 108 5 108 5 76Z"
_BOX = "M5 14Q5 0 19 0H41Q55 0 55 14V86Q55 100 41 100H19Q5 100 5 86Z"
_LOW_BOWL = "V76C55 108 8 108 5 78"
# Each rank's shapes, as SVG paths about 60 wide and 100 high.
STROKES = {
    "A": ["M5 100L30 0L55 100M13 70H47", "M5 100L26 0H34L55 100M12 74H48"],
    "2": ["M6 28C4-9 55-9 55 25C55 55 5 65 5 100H55V82", "M6 25C4-8 55-8 55 28L5 100H57"],
    "3": [
        f"M7 15V0H53L27 40C45 38 55 48 55 62{_LOW_BOWL}",
        f"M6 22C8-8 53-8 53 24C53 42 42 47 24 47C45 47 55 54 55 68{_LOW_BOWL}",
    ],
    "4": ["M45 100V0L2 70H62"],
    "5": [f"M52 0H10L7 48C20 28 55 32 55 60{_LOW_BOWL}"],
    "6": [
        "M5 60C5 28 55 28 55 60V75C55 108 5 108 5 75V25C5-8 50-8 53 20",
        "M5 62C5 30 55 30 55 62V75C55 108 5 108 5 75V50C5 20 20 2 44 0",
    ],
    "7": ["M5 18V0H55C35 35 25 65 25 100", "M5 0H55L20 100"],
    "8": ["M30 45C0 45 0 0 30 0S60 45 30 45C-4 45-4 100 30 100S64 45 30 45"],
    "9": [
        "M55 40C55 72 5 72 5 40V25C5-8 55-8 55 25V75C55 108 10 108 7 80",
        "M55 38C55 70 5 70 5 38V25C5-8 55-8 55 25V50C55 80 40 98 16 100",
    ],
    "10": [f"M-24-3V103{_OVAL}", f"M-24-3V103{_BOX}", f"M-38 16L-24 0V103{_OVAL}"],
    "J": ["M45 0V75C45 108 5 108 5 75V65", "M45 0V84Q45 100 30 100H20Q5 100 5 84V70"],
    "Q": [
        f"{_OVAL}M-5 68C30 55 30 102 66 98",
        f"{_OVAL}M30 68L62 106",
        f"{_OVAL}M28 76C36 90 40 114 62 110",
        f"{_BOX}M-4 70C30 62 34 100 66 100",
        f"{_BOX}M28 72L64 102",
    ],
    "K": ["M10 0V100M55 0L10 62M27 40L55 100", "M10 0V100M54 0L14 50L56 100"],
}
SERIFS = {
    "A": "M-6 100H18M42 100H66",
    "4": "M30 100H60",
    "J": "M26 0H64",
    "K": "M-3 0H24M40 0H67M-3 100H24M40 100H67",
}


def pick_stroked_glyph(random: Random, rank: str) -> Picture:
    path = random.choice(STROKES[rank]) + (SERIFS.get(rank, "") if random.random() < 0.7 else "")
    return _draw_strokes(path, random.choice((7, 9, 11, 13, 16, 19)))


@cache
def set_glyph(font: Path, text: str) -> Picture:
    """Return the mask of some text in a font."""
    page = Image.new("L", (60 + 90 * len(text), 170))
    ImageDraw.Draw(page).text((20, 120), text, 255, ImageFont.truetype(font, 90), anchor="ls")
    return trim_mask(np.asarray(page, np.float32) / 255)


@cache
def _draw_strokes(path: str, thickness: int) -> Picture:
    svg = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="-60 -20 150 150">
      <path d="{path}" fill="none" stroke="black" stroke-width="{thickness}"
            stroke-linejoin="round"/></svg>"""
    return trim_mask(1 - render_svg(svg, 150)[..., 0].astype(np.float32) / 255)
