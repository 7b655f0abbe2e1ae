"""A file that waits in the data folder between its preview and its import.

The work leaves its result beside the file. So it can run in a thread, and any request, to any
process, can show how far it has got.
"""

import json
import logging
import secrets
import shutil
import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import IO

from scorekeeper.book.database import Scorebook
from scorekeeper.book.transfer.importing import bring_in, is_spreadsheet
from scorekeeper.book.transfer.report import Line, Report, Status
from scorekeeper.book.transfer.source import Source
from scorekeeper.book.transfer.spreadsheet.grid import Grid
from scorekeeper.book.transfer.spreadsheet.table import (
    AS_FOUND,
    Meanings,
    NoHeadingsError,
)
from scorekeeper.book.trouble import StorageTrouble, explained
from scorekeeper.pinochle.refusal import Missing, Refused
from scorekeeper.pinochle.validation.games import is_id

KEPT_SECONDS = 24 * 3600
SILENT_SECONDS = 600  # work that has not been heard from for this long was killed
PATIENCE_SECONDS = 2  # most files are done by then, and need no page of progress
LINES_KEPT = 200
FAULT = "The program ran into a fault of its own, and has written the details to its log."
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Result:
    meanings: Meanings = AS_FOUND
    report: Report | None = None
    refusal: str = ""
    added: bool = False
    lacks_headings: bool = False


@dataclass(frozen=True)
class Upload:
    book: Scorebook
    token: str
    folder: Path

    @staticmethod
    def receive(book: Scorebook, data_folder: Path, stream: IO[bytes]) -> "Upload":
        for old in (data_folder / "uploads").glob("*"):
            with suppress(FileNotFoundError):
                if _has_expired(old):
                    shutil.rmtree(old)
        upload = Upload._at(book, data_folder, secrets.token_hex(12))
        upload.folder.mkdir(mode=0o700, parents=True)
        with upload.file.open("wb") as file:
            shutil.copyfileobj(stream, file)
        return upload

    @staticmethod
    def find(book: Scorebook, data_folder: Path, token: str) -> "Upload":
        upload = Upload._at(book, data_folder, token)
        if not is_id(token) or not upload.folder.is_dir():
            raise Missing(
                "That file is no longer here: an upload is not kept for long. Choose it again."
            )
        return upload

    @staticmethod
    def _at(book: Scorebook, data_folder: Path, token: str) -> "Upload":
        return Upload(book, token, data_folder / "uploads" / f"{book.id}-{token}")

    @property
    def file(self) -> Path:
        return self.folder / "file"

    @property
    def _busy(self) -> Path:
        return self.folder / "busy"

    def is_spreadsheet(self) -> bool:
        return is_spreadsheet(Source(self.file))

    def grid(self, sheet: str) -> Grid:
        return Grid(Source(self.file), sheet)

    def progress(self) -> int | None:
        """How many games have been read. None if nothing is being done."""
        with suppress(FileNotFoundError):
            if time.time() - self._busy.stat().st_mtime < SILENT_SECONDS:
                return int(self._busy.read_text() or 0)
            self._busy.unlink()
        return None

    def result(self) -> Result:
        try:
            saved = json.loads((self.folder / "result").read_bytes())
        except FileNotFoundError:
            return Result(refusal="The reading of the file was interrupted.")
        if report := saved["report"]:
            lines = [Line(**{**line, "status": Status(line["status"])}) for line in report["lines"]]
            saved["report"] = Report(**{**report, "lines": lines})
        return Result(**{**saved, "meanings": Meanings(**saved["meanings"])})

    def start(
        self,
        today: str,
        meanings: Meanings,
        *,
        add: bool,
        update: bool = False,
        in_background: bool,
    ) -> None:
        """Does nothing if the file is being read, or has been added."""
        try:
            self._busy.touch(exist_ok=False)
        except FileExistsError:
            return
        if self.result().added:
            self._busy.unlink()
            return
        job = (today, meanings, add, update)
        if in_background:
            work = threading.Thread(target=self._work, args=job, daemon=True)
            work.start()
            work.join(PATIENCE_SECONDS)
        else:
            self._work(*job)

    def _work(self, today: str, meanings: Meanings, add: bool, update: bool) -> None:
        try:
            result = self._attempt(today, meanings, add, update)
            (self.folder / "next").write_text(json.dumps(asdict(result)))
            (self.folder / "next").replace(self.folder / "result")
            if result.added:
                self.file.unlink()
        finally:
            self._busy.unlink(missing_ok=True)

    def _attempt(self, today: str, meanings: Meanings, add: bool, update: bool) -> Result:
        def note(games: int) -> None:
            if games % 100 == 0:
                self._busy.write_text(str(games))

        try:
            with explained():
                report = bring_in(
                    self.book,
                    self.file,
                    today,
                    dry_run=not add,
                    update=update,
                    meanings=meanings,
                    progress=note,
                )
        except (Refused, StorageTrouble) as refusal:
            return Result(
                meanings, refusal=str(refusal), lacks_headings=isinstance(refusal, NoHeadingsError)
            )
        except Exception:
            log.exception("An import failed.")
            return Result(meanings, refusal=FAULT)
        # Whatever needs a second look comes first, since a long list is cut short.
        lines = sorted(report.lines, key=_can_wait)
        return Result(meanings, replace(report, lines=lines[:LINES_KEPT]), added=add)


def measure_uploads(data_folder: Path, book: Scorebook) -> int:
    """Return the bytes in a scorebook's files that wait to be imported."""
    total = 0
    for file in (data_folder / "uploads").glob(f"{book.id}-*/*"):
        with suppress(FileNotFoundError):
            total += 0 if _has_expired(file.parent) else file.stat().st_size
    return total


def _has_expired(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > KEPT_SECONDS


def _can_wait(line: Line) -> tuple[bool, bool]:
    plain = line.status in (Status.NEW, Status.SAME, Status.BEHIND) and not line.remark
    return line.status not in (Status.FURTHER, Status.UPDATED), plain
