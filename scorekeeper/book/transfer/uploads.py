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
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

from scorekeeper.book.database import Scorebook
from scorekeeper.book.errors import StorageError, translate_storage_errors
from scorekeeper.book.spreadsheet import answers
from scorekeeper.book.spreadsheet.grid import Grid
from scorekeeper.book.spreadsheet.headings import AUTO_MAPPING, ColumnMapping, NoHeadingsError
from scorekeeper.book.transfer import past_imports
from scorekeeper.book.transfer.choices import ADD_ONLY, ImportChoices
from scorekeeper.book.transfer.importing import import_file, is_spreadsheet
from scorekeeper.book.transfer.report import ImportReport, ImportStatus, ReportLine
from scorekeeper.book.transfer.source import InputFile
from scorekeeper.pinochle.errors import InputError, NotFoundError
from scorekeeper.pinochle.validation.games import is_valid_id

KEPT_SECONDS = 24 * 3600
SILENT_SECONDS = 600  # work that has not been heard from for this long was killed
PATIENCE_SECONDS = 2  # most files are done by then, and need no page of progress
LINES_KEPT = 200
INTERNAL_ERROR = "The program ran into an error, and wrote the details to its log."
EXPIRED = "That file is no longer here, because uploads are kept only briefly. Choose it again."
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class UploadResult:
    mapping: ColumnMapping = AUTO_MAPPING
    report: ImportReport | None = None
    refusal: str = ""
    added: bool = False
    lacks_headings: bool = False


class Upload:
    def __init__(self, book: Scorebook, data_folder: Path, token: str) -> None:
        self.book, self.token = book, token
        self.folder = data_folder / "uploads" / f"{book.id}-{token}"
        self.file, self._busy = self.folder / "file", self.folder / "busy"
        self._name = self.folder / "name"

    @staticmethod
    def receive(book: Scorebook, data_folder: Path, stream: IO[bytes], name: str) -> "Upload":
        for old in (data_folder / "uploads").glob("*"):
            with suppress(FileNotFoundError):
                if _has_expired(old):
                    shutil.rmtree(old)
        upload = Upload(book, data_folder, secrets.token_hex(12))
        upload.folder.mkdir(mode=0o700, parents=True)
        with upload.file.open("wb") as file:
            shutil.copyfileobj(stream, file)
        upload._name.write_text(json.dumps(name))
        return upload

    @staticmethod
    def find(book: Scorebook, data_folder: Path, token: str) -> "Upload":
        upload = Upload(book, data_folder, token)
        if not is_valid_id(token) or not upload._name.exists():
            raise NotFoundError(EXPIRED)
        return upload

    def is_spreadsheet(self) -> bool:
        return is_spreadsheet(InputFile(self.file))

    def read_grid(self, sheet: str) -> Grid:
        return Grid(InputFile(self.file), sheet)

    def recall_mapping(self) -> ColumnMapping:
        """Return the answers that were given for the last file with these headings, if any."""
        remembered = past_imports.load_answers(self.book)
        with suppress(InputError, UnicodeError):  # which the import will report
            if remembered and self.is_spreadsheet():
                first = self.read_grid("")
                others = (
                    name
                    for name in answers.list_answered_sheets(remembered)
                    if name in first.sheets
                )
                for grid in chain(map(self.read_grid, others), [first]):
                    if mapping := answers.recall_answers(grid, remembered):
                        return mapping
        return AUTO_MAPPING

    def read_progress(self) -> int | None:
        """Return how many games have been read, or None if no work is under way."""
        with suppress(FileNotFoundError):
            if time.time() - self._busy.stat().st_mtime < SILENT_SECONDS:
                return int(self._busy.read_text() or 0)
            self._busy.unlink()
        return None

    def read_result(self) -> UploadResult:
        try:
            saved = json.loads((self.folder / "result").read_bytes())
        except FileNotFoundError:
            return UploadResult(refusal="Reading the file was interrupted. Try again.")
        if report := saved["report"]:
            saved["report"] = _load_report(report)
        return UploadResult(**saved | {"mapping": ColumnMapping(**saved["mapping"])})

    def start_import(
        self,
        today: str,
        mapping: ColumnMapping | None,  # None: as remembered
        choices: ImportChoices | None,  # None: only preview
        *,
        in_background: bool,
    ) -> None:
        """Start a preview or an import, unless the file is being read or has been added."""
        try:
            self._busy.touch(exist_ok=False)
        except FileExistsError:
            return
        if self.read_result().added:
            self._busy.unlink()
            return

        def run() -> None:
            try:
                result = self._import(today, mapping, choices)
                (self.folder / "next").write_text(json.dumps(result, default=_dump_dataclass))
                (self.folder / "next").replace(self.folder / "result")
                if result.added:
                    self.file.unlink()
            finally:
                self._busy.unlink(missing_ok=True)

        if in_background:
            thread = threading.Thread(target=run, daemon=True)
            thread.start()
            thread.join(PATIENCE_SECONDS)
        else:
            run()

    def _import(
        self, today: str, mapping: ColumnMapping | None, choices: ImportChoices | None
    ) -> UploadResult:
        def save_progress(games: int) -> None:
            if games % 100 == 0:
                self._busy.write_text(str(games))

        run = partial(import_file, dry_run=not choices, choices=choices or ADD_ONLY)
        used = mapping or AUTO_MAPPING
        try:
            with translate_storage_errors():
                used, name = mapping or self.recall_mapping(), json.loads(self._name.read_text())
                report = run(
                    self.book, self.file, today, name=name, mapping=used, progress=save_progress
                )
        except (InputError, StorageError) as error:
            lacks_headings = isinstance(error, NoHeadingsError)
            return UploadResult(used, refusal=str(error), lacks_headings=lacks_headings)
        except Exception:
            log.exception("An import failed.")
            return UploadResult(used, refusal=INTERNAL_ERROR)
        report.lines = sorted(report.lines, key=_rank_by_urgency)[:LINES_KEPT]
        report.night_lines = sorted(report.night_lines, key=_rank_by_urgency)[:LINES_KEPT]
        return UploadResult(used, report, added=bool(choices))


def _dump_dataclass(value: Any) -> dict[str, object]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _load_report(saved: dict[str, Any]) -> ImportReport:
    for key in ("lines", "night_lines"):
        saved[key] = [ReportLine(**n | {"status": ImportStatus(n["status"])}) for n in saved[key]]
    for key in ("counts", "night_counts"):
        saved[key] = Counter({ImportStatus(status): count for status, count in saved[key].items()})
    return ImportReport(**saved)


def measure_uploads(data_folder: Path, book: Scorebook) -> int:
    """Return the bytes in a scorebook's files that wait to be imported."""
    total = 0
    for file in (data_folder / "uploads").glob(f"{book.id}-*/*"):
        with suppress(FileNotFoundError):
            total += 0 if _has_expired(file.parent) else file.stat().st_size
    return total


def _has_expired(folder: Path) -> bool:
    return time.time() - folder.stat().st_mtime > KEPT_SECONDS


def _rank_by_urgency(line: ReportLine) -> tuple[bool, bool, bool, bool]:
    """Return a sort key that puts first what needs a second look, since a long list is cut."""
    is_plain = line.status in (ImportStatus.NEW, ImportStatus.SAME, ImportStatus.DELETED_IN_BOTH)
    is_taken = line.status in (ImportStatus.NEWER, ImportStatus.UPDATED, ImportStatus.REPLACED)
    return not line.status.is_conflict, not is_taken, is_plain and not line.remark, not line.key
