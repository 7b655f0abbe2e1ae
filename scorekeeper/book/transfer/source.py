"""A file to be imported, and what a reader parses from it."""

import hashlib
import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from scorekeeper.book.models import SQLITE_SIGNATURE, Identity
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.game import Game
from scorekeeper.pinochle.night.models import Night
from scorekeeper.pinochle.rules import Rules
from scorekeeper.pinochle.validation import values
from scorekeeper.pinochle.validation.games import parse_id

MAX_FILE_BYTES = 50_000_000
MAX_GAMES = 100_000
MAX_ALIASES = 1000  # of one player
TOO_LARGE = f"The file is too large: the limit is {MAX_FILE_BYTES // 10**6} MB."
TOO_MANY = f"A file can hold {MAX_GAMES:,} games at most."
IS_DATABASE = (
    "That file is a copy of a scorebook’s database, not an export. To restore it, stop the "
    "program and run “scorekeeper restore” with the file’s path."
)
NOT_TEXT = "That is not a text file. Import a backup file, or a spreadsheet (Excel or UTF-8 CSV)."
# How our own exports begin. They are as large as the scorebook, so no limit applies to them.
_EXPORTS = (
    b'{"format":1,\n"saved_rules":',
    "\ufeffgame,date,rules,player 1,player 2,player 3,player 4,hand,dealer,bidder,".encode(),
)


@dataclass(frozen=True)
class ParsedGame:
    place: str  # where it is in the file: "Row 7" or "Game 3"
    game: Game
    dated: bool = True
    deleted: bool = False
    remarks: tuple[str, ...] = ()


@dataclass
class ParsedFile:
    """A file's contents. Its games are read as they are needed, and may add remarks."""

    games: Iterator[ParsedGame]
    house_rules: dict[str, Rules] = field(default_factory=dict)
    nights: list[Night] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    people: list[Identity] = field(default_factory=list)  # older and typed files have none
    night_edits: dict[str, list[str]] = field(default_factory=dict)  # by night id
    sheet: str = ""  # of a workbook
    name: str = ""  # the scorebook's
    evenings: dict[str, str] = field(default_factory=dict)  # by game id, where not the game's date


def parse_identity(value: object) -> Identity:
    given = values.parse_object(value, "people", "An entry of “people”", Identity._fields)
    name = values.parse_name(given.get("name"), "people")
    ids, names = (values.parse_list(given.get(key, []), key) for key in ("ids", "former_names"))
    if len(ids) + len(names) > MAX_ALIASES:
        raise InputError(f"{name} has more than {MAX_ALIASES:,} ids and former names.", "people")
    former_names = [values.parse_name(former, "former_names") for former in names]
    return Identity(name, [parse_id(public_id) for public_id in ids], former_names)


class InputFile:
    """A file that can be read through more than once."""

    def __init__(self, file: bytes | Path) -> None:
        with file.open("rb") if isinstance(file, Path) else io.BytesIO(file) as binary:
            self.start = binary.read(200)
            if self.start.startswith(SQLITE_SIGNATURE):
                raise InputError(IS_DATABASE, "file")
            is_pipe = isinstance(file, Path) and not file.is_file()
            self.is_export = self.start.startswith(_EXPORTS) and not is_pipe
            self.data = b"" if self.is_export else self.start + binary.read(MAX_FILE_BYTES)
        if len(self.data) > MAX_FILE_BYTES:
            raise InputError(TOO_LARGE, "file")
        self._export = file if self.is_export else None

    def open(self) -> io.TextIOWrapper:
        file = self._export or self._as_utf8
        binary = file.open("rb") if isinstance(file, Path) else io.BytesIO(file)
        return io.TextIOWrapper(binary, "utf_8_sig", newline="")

    def compute_hash(self) -> str:
        """Return a hash of the file, or "" for an export, which is never held whole."""
        return "" if self.is_export else hashlib.sha256(self.data).hexdigest()

    def read_first_character(self) -> str:
        with self.open() as text:
            return text.read(1 << 16).lstrip()[:1]

    @cached_property
    def _as_utf8(self) -> bytes:
        import ftfy  # slow to import, and our own exports do without it

        try:
            text, encoding = ftfy.guess_bytes(self.data)
        except UnicodeError:
            raise InputError(NOT_TEXT, "file") from None
        if "\0" in text:
            raise InputError(NOT_TEXT, "file")
        return self.data if encoding == "utf-8" else text.encode()  # to hold the file only once
