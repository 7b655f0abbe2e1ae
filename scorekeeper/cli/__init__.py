"""The `scorekeeper` command. See docs/commands.md."""

import argparse
import io
import sys
from collections.abc import Sequence

from scorekeeper.book.errors import StorageError, translate_storage_errors
from scorekeeper.book.transfer import WRITERS
from scorekeeper.cli import files
from scorekeeper.cli.serve import run_link, run_serve
from scorekeeper.pinochle.errors import InputError


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("scorekeeper", description="Keeps score at pinochle.")
    commands = parser.add_subparsers(title="commands", required=True)

    serve = commands.add_parser("serve", help="serve the scorebook to phones (the default)")
    serve.add_argument("--host", help="default: every interface; behind a proxy, 127.0.0.1")
    serve.add_argument("--port", type=_parse_port, help="default: the port used last")
    serve.add_argument("--no-browser", action="store_true", help="do not open a browser")
    serve.add_argument("--behind-proxy", action="store_true", help="trust a TLS proxy’s headers")
    serve.add_argument("--public", action="store_true", help="let visitors start scorebooks")
    serve.set_defaults(run=run_serve)

    link = commands.add_parser("link", help="print the join link")
    link.add_argument("--new", action="store_true", help="replace the key: signs every phone out")
    link.set_defaults(run=run_link)

    export = commands.add_parser("export", help="save the games as a backup or spreadsheet")
    export.add_argument("--format", choices=list(WRITERS), default="json")
    export.add_argument("--output", metavar="FILE", help="default: standard output")
    export.set_defaults(run=files.run_export)

    import_ = commands.add_parser("import", help="add the games in a JSON, CSV or .xlsx file")
    import_.add_argument("file", metavar="FILE")
    import_.add_argument("--dry-run", action="store_true", help="show the games but add nothing")
    import_.add_argument("--update", action="store_true", help="update games that have newer hands")
    import_.add_argument(
        "--replace", action="store_true", help="also take the file’s copy wherever the two conflict"
    )
    import_.set_defaults(run=files.run_import)

    restore = commands.add_parser("restore", help="list the dated copies, or restore one")
    restore.add_argument("copy", nargs="?", metavar="COPY")
    restore.set_defaults(run=files.run_restore)
    return parser


def _parse_port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def main(arguments: Sequence[str] | None = None) -> None:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console may lack a name's letters
    options = build_parser().parse_args(words)
    try:
        with translate_storage_errors():
            options.run(options)
    except (InputError, StorageError) as error:
        sys.exit(str(error))
    except BrokenPipeError:
        sys.exit(1)
