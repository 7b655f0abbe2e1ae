"""Export and import. The formats are described in docs/files.md."""

from collections.abc import Iterator

from scorekeeper.book.database import Scorebook
from scorekeeper.book.game_rows import DamagedRowError
from scorekeeper.book.transfer import json_file


def _write_csv(book: Scorebook, damaged: list[DamagedRowError] | None = None) -> Iterator[str]:
    from scorekeeper.book.spreadsheet import writer  # slow to load on a phone

    return writer.write_csv(book, damaged)


WRITERS = {"json": json_file.write_backup, "csv": _write_csv}
