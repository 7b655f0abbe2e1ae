"""Export and import as pages."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from flask import Blueprint, Response, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from ...book import queries
from ...book.transfer import WRITERS
from ...book.transfer.importing import is_spreadsheet
from ...book.transfer.source import MOST_BYTES, Source
from ...book.transfer.spreadsheet import workbook
from ...book.transfer.spreadsheet.columns import TEAMS, TEMPLATE
from ...book.transfer.spreadsheet.grid import Grid
from ...book.transfer.spreadsheet.table import AS_FOUND, NOT_RECOGNISED, Meanings
from ...book.transfer.uploads import Upload
from ...pinochle.refusal import Refused
from ...screens import importing
from ..access import book
from ..rendering import show
from ..streaming import streamed

routes = Blueprint("transfer", __name__)
LARGEST_EXPORT = 1_000_000_000
_OFFERED = {column for group in importing.MEANINGS.values() for column in group}


@routes.url_value_preprocessor
def _allow_a_whole_file(endpoint: str | None, _values: object) -> None:
    if endpoint == "transfer.receive":
        request.max_content_length = LARGEST_EXPORT


@routes.get("/export")
def page(message: str = "") -> ResponseReturnValue:
    damaged = [str(each) for each in queries.damaged(book())]
    return show("transfer.html", importing.TransferPage(MOST_BYTES // 10**6, damaged), message)


@routes.get("/export.<any(json, csv):kind>")
def export(kind: str) -> Response:
    return _download(WRITERS[kind](book()), f"pinochle-{date.today()}.{kind}")


@routes.get("/template.csv")
def template() -> Response:
    return _download((f"{line}\r\n" for line in TEMPLATE), "pinochle-template.csv")


@routes.get("/template.xlsx")
def workbook_template() -> Response:
    response = Response(workbook.template(), mimetype=workbook.MEDIA_TYPE)
    response.headers.set("Content-Disposition", "attachment", filename="pinochle-template.xlsx")
    return response


@routes.route("/import", methods=["GET", "POST"])
def receive() -> ResponseReturnValue:
    file = request.files.get("file")
    if not file:
        return page("Choose a file first." if request.method == "POST" else "")
    upload = Upload.receive(book(), current_app.config["SETTINGS"].folder, file.stream)
    return _started(upload, AS_FOUND, add=False)


@routes.get("/import/<token>")
def preview(token: str) -> ResponseReturnValue:
    """Also its progress, and in the end its result, so that Back and reload are always safe."""
    upload = _upload(token)
    done, result = upload.progress(), upload.result()
    if done is not None:
        shown = importing.progress_page(done, result.report)
        return *show("import/progress.html", shown), {"Refresh": "1"}
    if result.report:
        imported = importing.import_page(result.report, preview=not result.added)
        has_columns = not result.added and is_spreadsheet(Source(upload.file))
        return show("import/preview.html", imported, token=token, has_columns=has_columns)
    message = f"{result.refusal} Nothing was imported."
    with suppress(Refused):
        if is_spreadsheet(source := Source(upload.file)):
            columns = importing.columns_page(Grid(source, result.meanings.sheet), result.meanings)
            message = "" if result.refusal == NOT_RECOGNISED else message
            return show("import/columns.html", columns, message, token=token)
    return page(message)


@routes.post("/import/<token>")
def add(token: str) -> ResponseReturnValue:
    upload = _upload(token)
    result = upload.result()
    return _started(upload, result.meanings, add=result.report is not None)


@routes.route("/import/<token>/columns", methods=["GET", "POST"])
def columns(token: str) -> ResponseReturnValue:
    upload, query = _upload(token), request.args
    result = upload.result()
    if result.added:
        return redirect(url_for(".preview", token=token), 303)
    if request.method == "POST":
        return _started(upload, _meanings(), add=False)
    grid = Grid(Source(upload.file), query.get("sheet", result.meanings.sheet))
    said = result.meanings if grid.sheet == result.meanings.sheet else None
    shown = importing.columns_page(grid, said, query.get("heading_row", type=int))
    return show("import/columns.html", shown, token=token)


def _upload(token: str) -> Upload:
    return Upload.find(book(), current_app.config["SETTINGS"].folder, token)


def _started(upload: Upload, meanings: Meanings, *, add: bool) -> ResponseReturnValue:
    upload.start(date.today().isoformat(), meanings, add=add)
    return redirect(url_for(".preview", token=upload.token), 303)


def _meanings() -> Meanings:
    form = request.form
    typed = {column: form.get(column, "").strip() for column in ("date", "rules", *TEAMS)}
    return Meanings(
        sheet=form.get("sheet", ""),
        heading_row=min(max(form.get("heading_row", 0, int), 0), 1000),
        columns=[column if column in _OFFERED else "" for column in form.getlist("column")],
        whole_file={column: cell for column, cell in typed.items() if cell},
        day_first={"yes": True, "no": False}.get(form.get("day_first", "")),
    )


def _download(pieces: Iterable[str], name: str) -> Response:
    response = streamed(pieces, "text/csv" if name.endswith("csv") else "application/json")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
