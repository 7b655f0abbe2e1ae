"""Export and import as pages.

Most evenings need none of this, and a phone is slow to load it. So each route imports what it uses.
"""

from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from flask import Blueprint, Response, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import queries
from scorekeeper.book.nights import queries as nights
from scorekeeper.pinochle.refusal import Refused
from scorekeeper.pinochle.validation.details import read_date
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web.access import book
from scorekeeper.web.edition import edition
from scorekeeper.web.rendering import show
from scorekeeper.web.streaming import download

if TYPE_CHECKING:
    from scorekeeper.book.transfer.spreadsheet.table import Meanings
    from scorekeeper.book.transfer.uploads import Upload

routes = Blueprint("transfer", __name__)


@routes.url_value_preprocessor
def _allow_a_whole_file(endpoint: str | None, _values: object) -> None:
    if endpoint == "transfer.receive":
        request.max_content_length = current_app.config["SETTINGS"].max_upload_bytes


@routes.get("/export")
def page(message: str = "") -> ResponseReturnValue:
    from scorekeeper.book.transfer.source import MOST_BYTES

    evening, is_tonight = queries.latest_evening(book()) or ("", False)
    damaged = [*queries.damaged(book()), *nights.damaged(book())]
    shown = TemplateData(
        megabytes=MOST_BYTES // 10**6, damaged=damaged, evening=evening, is_tonight=is_tonight
    )
    return show("transfer.html", shown, message)


@routes.get("/export.<any(json, csv):kind>")
def export(kind: str) -> Response:
    from scorekeeper.book.transfer import WRITERS, json_file

    if kind == "json" and "evening" in request.args:
        day = read_date(request.args["evening"])
        return download(json_file.write_evening(book(), day), f"pinochle-evening-{day}.json")
    return download(WRITERS[kind](book()), f"pinochle-{date.today()}.{kind}")


@routes.get("/template.csv")
def template() -> Response:
    from scorekeeper.book.transfer.spreadsheet.columns import TEMPLATE

    return download((f"{line}\r\n" for line in TEMPLATE), "pinochle-template.csv")


@routes.get("/template.xlsx")
def workbook_template() -> Response:
    from scorekeeper.book.transfer.spreadsheet import workbook

    response = Response(workbook.template(), mimetype=workbook.MEDIA_TYPE)
    response.headers.set("Content-Disposition", "attachment", filename="pinochle-template.xlsx")
    return response


@routes.route("/import", methods=["GET", "POST"])
def receive() -> ResponseReturnValue:
    if not request.files.get("file"):
        return page("Choose a file first." if request.method == "POST" else "")
    upload = _upload()
    return _started(upload, upload.result().meanings, add=False)


@routes.get("/import/<token>")
def preview(token: str) -> ResponseReturnValue:
    """Also its progress, and in the end its result, so that Back and reload are always safe."""
    from scorekeeper.screens import importing

    upload = _upload(token)
    done, result = upload.progress(), upload.result()
    if done is not None:
        shown = TemplateData(done=done, of=result.report.games if result.report else None)
        return *show("import/progress.html", shown), {"Refresh": "1"}
    if result.report:
        imported = importing.import_page(result.report, preview=not result.added)
        has_columns = not result.added and upload.is_spreadsheet()
        return show("import/preview.html", imported, token=token, has_columns=has_columns)
    message = f"{result.refusal} Nothing was imported."
    with suppress(Refused):
        if upload.is_spreadsheet():
            columns = importing.columns_page(upload.grid(result.meanings.sheet), result.meanings)
            message = "" if result.lacks_headings else message
            return show("import/columns.html", columns, message, token=token)
    return page(message)


@routes.post("/import/<token>")
def add(token: str) -> ResponseReturnValue:
    upload = _upload(token)
    result = upload.result()
    return _started(upload, result.meanings, add=result.report is not None)


@routes.route("/import/<token>/columns", methods=["GET", "POST"])
def columns(token: str) -> ResponseReturnValue:
    from scorekeeper.screens import importing

    upload, query, form = _upload(token), request.args, request.form
    result = upload.result()
    if result.added:
        return redirect(url_for(".preview", token=token), 303)
    if request.method == "POST":
        heading_row, chosen = form.get("heading_row", 0, int), form.getlist("column")
        return _started(upload, importing.meanings_said(form, heading_row, chosen), add=False)
    grid = upload.grid(query.get("sheet", result.meanings.sheet))
    said = result.meanings if grid.sheet == result.meanings.sheet else None
    shown = importing.columns_page(grid, said, query.get("heading_row", type=int))
    return show("import/columns.html", shown, token=token)


def _upload(token: str | None = None) -> "Upload":
    """Without a token, the file that came with this request."""
    from scorekeeper.book.transfer.uploads import Upload

    folder = current_app.config["SETTINGS"].folder
    if token is None:
        book().database.check_quota(book(), request.content_length or 0)
        return Upload.receive(book(), folder, request.files["file"].stream)
    return Upload.find(book(), folder, token)


def _started(upload: "Upload", meanings: "Meanings", *, add: bool) -> ResponseReturnValue:
    update = "update" in request.form
    today, threads = date.today().isoformat(), edition().has_threads
    upload.start(today, meanings, add=add, update=update, in_background=threads)
    return redirect(url_for(".preview", token=upload.token), 303)
