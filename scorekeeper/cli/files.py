"""The commands that read and write files: `export` and `import`."""

import sys
from argparse import Namespace
from datetime import date
from pathlib import Path

from ..book.transfer import WRITERS
from ..book.transfer.importing import bring_in
from ..book.transfer.source import MOST_BYTES
from ..pinochle.refusal import Refused
from .opening import first_scorebook


def export(options: Namespace) -> None:
    with first_scorebook() as book:
        for text in WRITERS[options.format](book):
            sys.stdout.buffer.write(text.encode())


def import_(options: Namespace) -> None:
    try:
        with Path(options.file).open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Refused(f"Cannot read {options.file}: {error.strerror}.") from None
    with first_scorebook() as book:
        today = date.today().isoformat()
        report = bring_in(book, data, today, dry_run=options.dry_run)
    for line in report.lines:
        print(line)
    done = (
        f"{'Would add' if options.dry_run else 'Added'} {report.new} of {len(report.lines)} games."
    )
    print(*report.remarks, done, sep="\n", file=sys.stderr)
