"""What every file reader starts from and hands on."""

import codecs
import io
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...pinochle.game import Game
from ...pinochle.refusal import Refused
from ...pinochle.rules.rules import Rules

MOST_BYTES = 50_000_000
MOST_GAMES = 100_000


@dataclass(frozen=True)
class Arrival:
    place: str  # where it is in the file: "Row 7" or "Game 3"
    game: Game
    dated: bool = True
    deleted: bool = False
    remark: str = ""


@dataclass
class Contents:
    games: Iterator[Arrival]
    house_rules: dict[str, Rules] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)


class Source:
    """A file's bytes as text, in whichever encoding it was saved."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MOST_BYTES:
            raise Refused(f"The file is too large: the limit is {MOST_BYTES // 10**6} MB.", "file")
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            raise Refused(
                "That is a workbook or an archive. Save it as CSV, and import that.", "file"
            )
        self.data = data
        for self.encoding in _likely_encodings(data):
            try:
                with self.open() as text:
                    if not any("\0" in chunk for chunk in iter(lambda: text.read(1 << 16), "")):
                        return
            except UnicodeError:
                continue
        raise Refused("That is not a text file. Import a JSON backup or a CSV.", "file")

    def open(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(self.data), self.encoding, newline="")

    def first_character(self) -> str:
        with self.open() as text:
            return text.read(1 << 16).lstrip()[:1]


def _likely_encodings(data: bytes) -> list[str]:
    if data.startswith(codecs.BOM_UTF8):
        return ["utf-8-sig"]
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return ["utf-32"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in data[:2]:
        return ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]
