"""Export and import as pages.

Most evenings need none of this, and a phone is slow to load it. So each route imports what it uses.
"""

from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from flask import Blueprint, Response, current_app, redirect, request, url_for
from flask.typing import ResponseReturnValue

from scorekeeper.book import nights, queries
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web.access import get_book
from scorekeeper.web.rendering import render_page, stream_download
from scorekeeper.web.settings import get_edition

if TYPE_CHECKING:
    from scorekeeper.book.spreadsheet.headings import ColumnMapping
    from scorekeeper.book.transfer.uploads import Upload

routes = Blueprint("transfer", __name__)


@routes.url_value_preprocessor
def _raise_upload_limit(endpoint: str | None, _values: object) -> None:
    if endpoint == "transfer.upload_file":
        request.max_content_length = current_app.config["SETTINGS"].max_upload_bytes


@routes.get("/export")
def show_transfer_page(message: str = "") -> ResponseReturnValue:
    from scorekeeper.book.transfer.source import MAX_FILE_BYTES

    evening, is_tonight = queries.find_latest_evening(get_book()) or ("", False)
    damaged = [*queries.list_damaged_games(get_book()), *nights.list_damaged_nights(get_book())]
    shown = TemplateData(
        megabytes=MAX_FILE_BYTES // 10**6, damaged=damaged, evening=evening, is_tonight=is_tonight
    )
    return render_page("transfer.html", shown, message)


@routes.get("/export.<any(json, csv):kind>")
def download_export(kind: str) -> Response:
    from scorekeeper.book.transfer import WRITERS, json_file

    if kind == "json" and "evening" in request.args:
        day = parse_date(request.args["evening"])
        return stream_download(
            json_file.write_evening(get_book(), day), f"pinochle-evening-{day}.json"
        )
    return stream_download(WRITERS[kind](get_book()), f"pinochle-{date.today()}.{kind}")


@routes.get("/template.csv")
def download_csv_template() -> Response:
    from scorekeeper.book.spreadsheet.columns import TEMPLATE

    return stream_download((f"{line}\r\n" for line in TEMPLATE), "pinochle-template.csv")


@routes.get("/template.xlsx")
def download_workbook_template() -> Response:
    from scorekeeper.book.spreadsheet import workbook

    response = Response(workbook.build_template(), mimetype=workbook.MEDIA_TYPE)
    response.headers.set("Content-Disposition", "attachment", filename="pinochle-template.xlsx")
    return response


@routes.route("/import", methods=["GET", "POST"])
def upload_file() -> ResponseReturnValue:
    if not request.files.get("file"):
        return show_transfer_page("Choose a file first." if request.method == "POST" else "")
    upload = _receive_or_find_upload()
    return _start_import(upload, upload.read_result().meanings, add=False)


@routes.get("/import/<token>")
def show_import(token: str) -> ResponseReturnValue:
    """Also its progress, and in the end its result, so that Back and reload are always safe."""
    from scorekeeper.screens import import_pages

    upload = _receive_or_find_upload(token)
    done, result = upload.read_progress(), upload.read_result()
    if done is not None:
        shown = TemplateData(done=done, of=result.report.games if result.report else None)
        return *render_page("import/progress.html", shown), {"Refresh": "1"}
    if result.report:
        imported = import_pages.build_import_page(result.report, preview=not result.added)
        has_columns = not result.added and upload.is_spreadsheet()
        return render_page("import/preview.html", imported, token=token, has_columns=has_columns)
    message = f"{result.refusal} Nothing was imported."
    with suppress(InputError):
        if upload.is_spreadsheet():
            columns = import_pages.build_columns_page(
                upload.read_grid(result.meanings.sheet), result.meanings
            )
            message = "" if result.lacks_headings else message
            return render_page("import/columns.html", columns, message, token=token)
    return show_transfer_page(message)


@routes.post("/import/<token>")
def confirm_import(token: str) -> ResponseReturnValue:
    upload = _receive_or_find_upload(token)
    result = upload.read_result()
    return _start_import(upload, result.meanings, add=result.report is not None)


@routes.route("/import/<token>/columns", methods=["GET", "POST"])
def map_columns(token: str) -> ResponseReturnValue:
    from scorekeeper.screens import import_pages

    upload, query, form = _receive_or_find_upload(token), request.args, request.form
    result = upload.read_result()
    if result.added:
        return redirect(url_for(".show_import", token=token), 303)
    if request.method == "POST":
        heading_row, chosen = form.get("heading_row", 0, int), form.getlist("column")
        return _start_import(
            upload, import_pages.parse_columns_form(form, heading_row, chosen), add=False
        )
    grid = upload.read_grid(query.get("sheet", result.meanings.sheet))
    said = result.meanings if grid.sheet == result.meanings.sheet else None
    shown = import_pages.build_columns_page(grid, said, query.get("heading_row", type=int))
    return render_page("import/columns.html", shown, token=token)


def _receive_or_find_upload(token: str | None = None) -> "Upload":
    """Without a token, the file that came with this request."""
    from scorekeeper.book.transfer.uploads import Upload

    folder = current_app.config["SETTINGS"].folder
    if token is None:
        get_book().database.check_quota(get_book(), request.content_length or 0)
        return Upload.receive(get_book(), folder, request.files["file"].stream)
    return Upload.find(get_book(), folder, token)


def _start_import(upload: "Upload", meanings: "ColumnMapping", *, add: bool) -> ResponseReturnValue:
    update = "update" in request.form
    today, threads = date.today().isoformat(), get_edition().has_threads
    upload.start_import(today, meanings, add=add, update=update, in_background=threads)
    return redirect(url_for(".show_import", token=upload.token), 303)
