"""Export and import. The formats are described in docs/files.md."""

from collections.abc import Iterator

from scorekeeper.book.database import Scorebook
from scorekeeper.book.stored import Damaged
from scorekeeper.book.transfer import json_file


def _write_csv(book: Scorebook, damaged: list[Damaged] | None = None) -> Iterator[str]:
    from scorekeeper.book.transfer.spreadsheet import (
        writer,  # so that a JSON export loads no spreadsheet code
    )

    return writer.write(book, damaged)


WRITERS = {"json": json_file.write, "csv": _write_csv}
