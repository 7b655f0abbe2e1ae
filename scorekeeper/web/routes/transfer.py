"""Export and import as pages."""

import base64
import zlib
from collections.abc import Iterable
from datetime import date

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from ...book.transfer import WRITERS, csv_columns
from ...book.transfer.importing import bring_in
from ...book.transfer.source import MOST_BYTES
from ...pinochle.refusal import Refused
from ...screens.imported import import_page
from ..access import book
from ..rendering import show
from ..streaming import streamed

routes = Blueprint("transfer", __name__)


@routes.url_value_preprocessor
def _allow_a_whole_file(_endpoint: str | None, _values: object) -> None:
    request.max_content_length = request.max_form_memory_size = MOST_BYTES + 100_000


@routes.get("/export")
def page() -> str:
    return render_template("transfer.html", megabytes=MOST_BYTES // 10**6)


@routes.get("/export.<any(json, csv):kind>")
def export(kind: str) -> Response:
    return _download(WRITERS[kind](book()), f"pinochle-{date.today()}.{kind}")


@routes.get("/template.csv")
def template() -> Response:
    return _download((f"{line}\r\n" for line in csv_columns.TEMPLATE), "pinochle-template.csv")


def _download(pieces: Iterable[str], name: str) -> Response:
    response = streamed(pieces, "text/csv" if name.endswith("csv") else "application/json")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@routes.route("/import", methods=["GET", "POST"])
def bring() -> ResponseReturnValue:
    """The preview carries the file back in its form, so the server holds nothing in between."""
    if request.method != "POST":
        return page()
    confirmed = "previewed" in request.form
    try:
        data = _unpacked(request.form["previewed"]) if confirmed else _uploaded()
        report = bring_in(book(), data, date.today().isoformat(), dry_run=not confirmed)
    except Refused as refusal:
        message = f"{refusal} Nothing was imported."
        return render_template("transfer.html", megabytes=MOST_BYTES // 10**6, message=message), 422
    packed = "" if confirmed else base64.urlsafe_b64encode(zlib.compress(data)).decode()
    return show("imported.html", import_page(report, preview=not confirmed), packed=packed)


def _uploaded() -> bytes:
    file = request.files.get("file")
    if not file:
        raise Refused("Choose a file first.")
    return file.stream.read(MOST_BYTES + 1)


def _unpacked(text: str) -> bytes:
    try:
        unpacker = zlib.decompressobj()
        data = unpacker.decompress(base64.urlsafe_b64decode(text), MOST_BYTES + 1)
        if unpacker.eof:
            return data
    except (ValueError, zlib.error):
        pass
    raise Refused("The preview did not arrive whole. Choose the file again.")
