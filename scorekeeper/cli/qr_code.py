"""A QR code for the terminal, black on white whatever the terminal's own colours are."""

import io
import os
import sys

import segno

# From the fixed part of the palette: themes redefine the first sixteen colours.
WHITE_INK, BLACK_PAPER, WHITE_PAPER = "\033[38;5;231m", "\033[48;5;16m", "\033[48;5;231m"
PLAIN = "\033[0m"


def render_qr_code(text: str) -> str:
    """In half blocks where the terminal has them, else in coloured spaces."""
    if sys.platform == "win32":
        os.system("")  # leaves an older console understanding colour codes
    code = segno.make(text, error="l")
    try:
        "▀▄█".encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        rows = [
            "".join(f"{BLACK_PAPER if dark else WHITE_PAPER}  " for dark in row)
            for row in code.matrix_iter(border=2)
        ]
    else:
        code.terminal(drawn := io.StringIO(), compact=True, border=2)
        rows = [WHITE_INK + BLACK_PAPER + row for row in drawn.getvalue().splitlines()]
    return "".join(f"{row}{PLAIN}\n" for row in rows)
