"""What every file reader starts from and hands on."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from ...pinochle.game import Game
from ...pinochle.night.night import Night
from ...pinochle.refusal import Refused
from ...pinochle.rules.rules import Rules

MOST_BYTES = 50_000_000
MOST_GAMES = 100_000
TOO_LARGE = f"The file is too large: the limit is {MOST_BYTES // 10**6} MB."
TOO_MANY = f"A file can hold {MOST_GAMES:,} games at most."
# Unlimited, the detector misreads many short Windows files.
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# How our own exports begin. They are as large as the scorebook, so no limit applies to them.
_EXPORTS = (
    b'{"format":1,\n"saved_rules":',
    "\ufeffgame,date,rules,player 1,player 2,player 3,player 4,hand,dealer,bidder,".encode(),
)


@dataclass(frozen=True)
class Arrival:
    place: str  # where it is in the file: "Row 7" or "Game 3"
    game: Game
    dated: bool = True
    deleted: bool = False
    remarks: tuple[str, ...] = ()


@dataclass
class Contents:
    """The rest is filled in as the games are read."""

    games: Iterator[Arrival]
    house_rules: dict[str, Rules] = field(default_factory=dict)
    nights: list[Night] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


class Source:
    """A file that can be read through more than once."""

    def __init__(self, file: bytes | Path) -> None:
        self._file, self._encoding = file, ""
        with self._binary() as binary:
            self.start = binary.read(200)
            is_pipe = isinstance(file, Path) and not file.is_file()
            self.is_export = self.start.startswith(_EXPORTS) and not is_pipe
            self.data = b"" if self.is_export else self.start + binary.read(MOST_BYTES)
        if len(self.data) > MOST_BYTES:
            raise Refused(TOO_LARGE, "file")
        if not self.is_export:
            self._file = self.data

    @property
    def encoding(self) -> str:
        if self.is_export:
            return "utf_8_sig"
        if not self._encoding:
            import charset_normalizer  # slow to import, and our own exports do without it

            found = charset_normalizer.from_bytes(self.data, cp_isolation=ENCODINGS).best()
            if found is None:
                message = "That is not a text file. Import a JSON backup, a CSV or a workbook."
                raise Refused(message, "file")
            self._encoding = "utf_8_sig" if found.encoding == "utf_8" else found.encoding
        return self._encoding

    def open(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self._binary(), self.encoding, newline="")

    def first_character(self) -> str:
        with self.open() as text:
            return text.read(1 << 16).lstrip()[:1]

    def _binary(self) -> BinaryIO:
        return self._file.open("rb") if isinstance(self._file, Path) else io.BytesIO(self._file)
