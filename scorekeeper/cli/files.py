"""The commands that read and write files: `export` and `import`."""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from datetime import date
from pathlib import Path

from ..book.stored import Damaged
from ..book.transfer import WRITERS
from ..pinochle.refusal import Refused
from ..screens.words import counted
from .opening import first_scorebook


def export(options: Namespace) -> None:
    damaged: list[Damaged] = []
    with first_scorebook() as book:
        pieces = (text.encode() for text in WRITERS[options.format](book, damaged))
        if options.output:
            _write(Path(options.output), pieces)
        else:
            sys.stdout.buffer.writelines(pieces)
    for each in damaged:
        print(f"{each} It was left out.", file=sys.stderr)


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    """An earlier backup of that name stays until the new one is whole."""
    is_device = path.exists() and not path.is_file()
    partial = path if is_device else Path(f"{path}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(pieces)
        if not is_device:
            partial.replace(path)
    except OSError as error:
        raise Refused(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if not is_device and partial.is_file():
            partial.unlink()


def import_(options: Namespace) -> None:
    from ..book.transfer.importing import bring_in  # which the other commands need not load

    path = Path(options.file)
    if not path.exists() or path.is_dir() or not os.access(path, os.R_OK):
        raise Refused(f"Cannot read {path}: there is no such file, or it is not open to you.")
    with first_scorebook() as book:
        today = date.today().isoformat()
        report = bring_in(
            book,
            path,
            today,
            dry_run=options.dry_run,
            update=options.update,
            progress=_show_progress,
        )
    for line in report.lines:
        print(line)
    done = f"{'Would add' if options.dry_run else 'Added'} {report.new} of {report.games} games."
    print(*report.remarks, done, sep="\n", file=sys.stderr)
    if report.new_nights:
        print(f"And {counted(report.new_nights, 'night')}.", file=sys.stderr)
    if report.updated:
        print(f"Updated {counted(report.updated, 'game')}.", file=sys.stderr)
    elif report.further:
        games = f"{counted(report.further, 'game')} that went further in the file"
        left = f"Left {games}. To update, import it again with --update."
        print(f"Would update {games}." if options.update else left, file=sys.stderr)


def _show_progress(games: int) -> None:
    if games % 1000 == 0 and sys.stderr.isatty():
        print(f"{games:,} games read…", end="\r", file=sys.stderr)
