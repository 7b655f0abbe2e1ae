"""The pages that export and import games.

Most evenings need none of this, and a phone is slow to load it. So each route imports what it uses.
"""

from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING

from flask import Blueprint, Response, request

from scorekeeper.book import nights, queries
from scorekeeper.pinochle.errors import InputError
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web.rendering import Reply, redirect_to, render_page, stream_download
from scorekeeper.web.settings import get_edition, get_settings
from scorekeeper.web.storage import get_book

if TYPE_CHECKING:
    from scorekeeper.book.spreadsheet.headings import ColumnMapping
    from scorekeeper.book.transfer.uploads import Upload

routes = Blueprint("transfer", __name__)


@routes.url_value_preprocessor
def _raise_upload_limit(endpoint: str | None, _values: object) -> None:
    if endpoint == "transfer.upload_file":
        request.max_content_length = get_settings().max_upload_bytes


@routes.get("/export")
def show_transfer_page(message: str = "") -> Reply:
    from scorekeeper.book.transfer.source import MAX_FILE_BYTES

    evening, is_tonight = queries.find_latest_evening(get_book()) or ("", False)
    damaged = [*queries.list_damaged_games(get_book()), *nights.list_damaged_nights(get_book())]
    limit = MAX_FILE_BYTES // 10**6
    page = TemplateData(megabytes=limit, damaged=damaged, evening=evening, is_tonight=is_tonight)
    return render_page("transfer.html", page, message)


@routes.get("/export.<any(json, csv):kind>")
def download_export(kind: str) -> Response:
    from scorekeeper.book.transfer import WRITERS, json_file

    if kind == "json" and "evening" in request.args:
        day = parse_date(request.args["evening"])
        pieces = json_file.write_evening(get_book(), day)
        return stream_download(pieces, f"pinochle-evening-{day}.json")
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
def upload_file() -> Reply:
    if not request.files.get("file"):
        return show_transfer_page("Choose a file first." if request.method == "POST" else "")
    upload = _receive_or_find_upload()
    return _start_import(upload, upload.read_result().meanings, add=False)


@routes.get("/import/<token>")
def show_import(token: str) -> Reply:
    """Show an import's preview, progress or result, so that Back and reload are always safe."""
    from scorekeeper.screens import import_pages

    upload = _receive_or_find_upload(token)
    done, result = upload.read_progress(), upload.read_result()
    if done is not None:
        page = TemplateData(done=done, of=result.report.games if result.report else None)
        return *render_page("import/progress.html", page), {"Refresh": "1"}
    if result.report:
        imported = import_pages.build_import_page(result.report, preview=not result.added)
        has_columns = not result.added and upload.is_spreadsheet()
        return render_page("import/preview.html", imported, token=token, has_columns=has_columns)
    message = f"{result.refusal} Nothing was imported."
    with suppress(InputError):
        if upload.is_spreadsheet():
            grid = upload.read_grid(result.meanings.sheet)
            columns = import_pages.build_columns_page(grid, result.meanings)
            message = "" if result.lacks_headings else message
            return render_page("import/columns.html", columns, message, token=token)
    return show_transfer_page(message)


@routes.post("/import/<token>")
def confirm_import(token: str) -> Reply:
    upload = _receive_or_find_upload(token)
    result = upload.read_result()
    return _start_import(upload, result.meanings, add=result.report is not None)


@routes.route("/import/<token>/columns", methods=["GET", "POST"])
def map_columns(token: str) -> Reply:
    from scorekeeper.screens import import_pages

    upload, query, form = _receive_or_find_upload(token), request.args, request.form
    result = upload.read_result()
    if result.added:
        return redirect_to(".show_import", token=token)
    if request.method == "POST":
        heading_row, chosen = form.get("heading_row", 0, int), form.getlist("column")
        mapping = import_pages.parse_columns_form(form, heading_row, chosen)
        if any(mapping.columns or ()):
            return _start_import(upload, mapping, add=False)
        page = import_pages.build_columns_page(upload.read_grid(mapping.sheet), mapping)
        message = "Every column is skipped, so there is nothing to import. Label the columns below."
        return render_page("import/columns.html", page, message, token=token)
    grid = upload.read_grid(query.get("sheet", result.meanings.sheet))
    known = result.meanings if grid.sheet == result.meanings.sheet else None
    page = import_pages.build_columns_page(grid, known, query.get("heading_row", type=int))
    return render_page("import/columns.html", page, token=token)


def _receive_or_find_upload(token: str | None = None) -> "Upload":
    """Return the upload with this token, or else the file that came with this request."""
    from scorekeeper.book.transfer.uploads import Upload

    folder = get_settings().folder
    if token is None:
        get_book().database.check_quota(get_book(), request.content_length or 0)
        return Upload.receive(get_book(), folder, request.files["file"].stream)
    return Upload.find(get_book(), folder, token)


def _start_import(upload: "Upload", mapping: "ColumnMapping", *, add: bool) -> Reply:
    update = "update" in request.form
    today, threads = date.today().isoformat(), get_edition().has_threads
    upload.start_import(today, mapping, add=add, update=update, in_background=threads)
    return redirect_to(".show_import", token=upload.token)
