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
from scorekeeper.book.errors import StorageError, translate_storage_errors
from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.headings import AUTO_MAPPING, ColumnMapping, NoHeadingsError
from scorekeeper.book.transfer.importing import import_file, is_spreadsheet
from scorekeeper.book.transfer.report import ImportReport, ImportStatus, ReportLine
from scorekeeper.book.transfer.source import ImportSource
from scorekeeper.pinochle.errors import InputError, NotFoundError
from scorekeeper.pinochle.validation.games import is_valid_id

KEPT_SECONDS = 24 * 3600
SILENT_SECONDS = 600  # work that has not been heard from for this long was killed
PATIENCE_SECONDS = 2  # most files are done by then, and need no page of progress
LINES_KEPT = 200
FAULT = "The program ran into a fault of its own, and has written the details to its log."
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class UploadResult:
    meanings: ColumnMapping = AUTO_MAPPING
    report: ImportReport | None = None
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
        upload = Upload._from_token(book, data_folder, secrets.token_hex(12))
        upload.folder.mkdir(mode=0o700, parents=True)
        with upload.file.open("wb") as file:
            shutil.copyfileobj(stream, file)
        return upload

    @staticmethod
    def find(book: Scorebook, data_folder: Path, token: str) -> "Upload":
        upload = Upload._from_token(book, data_folder, token)
        if not is_valid_id(token) or not upload.folder.is_dir():
            raise NotFoundError(
                "That file is no longer here: an upload is not kept for long. Choose it again."
            )
        return upload

    @staticmethod
    def _from_token(book: Scorebook, data_folder: Path, token: str) -> "Upload":
        return Upload(book, token, data_folder / "uploads" / f"{book.id}-{token}")

    @property
    def file(self) -> Path:
        return self.folder / "file"

    @property
    def _busy(self) -> Path:
        return self.folder / "busy"

    def is_spreadsheet(self) -> bool:
        return is_spreadsheet(ImportSource(self.file))

    def read_grid(self, sheet: str) -> Grid:
        return Grid(ImportSource(self.file), sheet)

    def read_progress(self) -> int | None:
        """How many games have been read. None if nothing is being done."""
        with suppress(FileNotFoundError):
            if time.time() - self._busy.stat().st_mtime < SILENT_SECONDS:
                return int(self._busy.read_text() or 0)
            self._busy.unlink()
        return None

    def read_result(self) -> UploadResult:
        try:
            saved = json.loads((self.folder / "result").read_bytes())
        except FileNotFoundError:
            return UploadResult(refusal="The reading of the file was interrupted.")
        if report := saved["report"]:
            lines = [
                ReportLine(**{**line, "status": ImportStatus(line["status"])})
                for line in report["lines"]
            ]
            saved["report"] = ImportReport(**{**report, "lines": lines})
        return UploadResult(**{**saved, "meanings": ColumnMapping(**saved["meanings"])})

    def start_import(
        self,
        today: str,
        meanings: ColumnMapping,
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
        if self.read_result().added:
            self._busy.unlink()
            return
        job = (today, meanings, add, update)
        if in_background:
            work = threading.Thread(target=self._run_and_save_result, args=job, daemon=True)
            work.start()
            work.join(PATIENCE_SECONDS)
        else:
            self._run_and_save_result(*job)

    def _run_and_save_result(
        self, today: str, meanings: ColumnMapping, add: bool, update: bool
    ) -> None:
        try:
            result = self._try_import(today, meanings, add, update)
            (self.folder / "next").write_text(json.dumps(asdict(result)))
            (self.folder / "next").replace(self.folder / "result")
            if result.added:
                self.file.unlink()
        finally:
            self._busy.unlink(missing_ok=True)

    def _try_import(
        self, today: str, meanings: ColumnMapping, add: bool, update: bool
    ) -> UploadResult:
        def note(games: int) -> None:
            if games % 100 == 0:
                self._busy.write_text(str(games))

        try:
            with translate_storage_errors():
                report = import_file(
                    self.book,
                    self.file,
                    today,
                    dry_run=not add,
                    update=update,
                    meanings=meanings,
                    progress=note,
                )
        except (InputError, StorageError) as refusal:
            return UploadResult(
                meanings, refusal=str(refusal), lacks_headings=isinstance(refusal, NoHeadingsError)
            )
        except Exception:
            log.exception("An import failed.")
            return UploadResult(meanings, refusal=FAULT)
        # Whatever needs a second look comes first, since a long list is cut short.
        lines = sorted(report.lines, key=_rank_by_urgency)
        return UploadResult(meanings, replace(report, lines=lines[:LINES_KEPT]), added=add)


def measure_uploads(data_folder: Path, book: Scorebook) -> int:
    """Return the bytes in a scorebook's files that wait to be imported."""
    total = 0
    for file in (data_folder / "uploads").glob(f"{book.id}-*/*"):
        with suppress(FileNotFoundError):
            total += 0 if _has_expired(file.parent) else file.stat().st_size
    return total


def _has_expired(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > KEPT_SECONDS


def _rank_by_urgency(line: ReportLine) -> tuple[bool, bool]:
    plain = (
        line.status in (ImportStatus.NEW, ImportStatus.SAME, ImportStatus.BEHIND)
        and not line.remark
    )
    return line.status not in (ImportStatus.FURTHER, ImportStatus.UPDATED), plain
