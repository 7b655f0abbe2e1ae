"""The pages that import a file, and undo an import.

Most evenings need none of this, and a phone is slow to load it. So each route imports what it uses.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from flask import Blueprint, request

from scorekeeper.pinochle.errors import InputError
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web.forms import load_rule_choices
from scorekeeper.web.rendering import Reply, redirect_to, render_page
from scorekeeper.web.routes.transfer import show_transfer_page
from scorekeeper.web.settings import get_edition, get_settings
from scorekeeper.web.storage import get_book

if TYPE_CHECKING:
    from scorekeeper.book.spreadsheet.headings import ColumnMapping
    from scorekeeper.book.transfer.choices import ImportChoices
    from scorekeeper.book.transfer.uploads import Upload

IMPORTS_LISTED = 200
routes = Blueprint("imports", __name__)


@routes.url_value_preprocessor
def _raise_upload_limit(endpoint: str | None, _values: object) -> None:
    if endpoint == "imports.upload_file":
        request.max_content_length = get_settings().max_upload_bytes


@routes.route("/import", methods=["GET", "POST"])
def upload_file() -> Reply:
    from scorekeeper.book.transfer.uploads import Upload

    if not (file := request.files.get("file")):
        return show_transfer_page("Choose a file first." if request.method == "POST" else "")
    get_book().database.check_quota(get_book(), request.content_length or 0)
    upload = Upload.receive(get_book(), get_settings().folder, file.stream, file.filename or "")
    return _start_import(upload, None)


@routes.get("/import/<token>")
def show_import(token: str) -> Reply:
    """Show an import's preview, progress or result, so that Back and reload are always safe."""
    from scorekeeper.book.transfer import past_imports
    from scorekeeper.screens.importing import preview

    upload = _find_upload(token)
    done, result = upload.read_progress(), upload.read_result()
    if done is not None:
        page = TemplateData(done=done, of=result.report.games if result.report else None)
        return *render_page("import/progress.html", page), {"Refresh": "1"}
    if report := result.report:
        if report.import_id and not past_imports.has_import(get_book(), report.import_id):
            return redirect_to(".list_imports", undone=0)
        page = preview.build_import_page(report, preview=not result.added)
        has_columns = not result.added and upload.is_spreadsheet()
        return render_page("import/preview.html", page, token=token, has_columns=has_columns)
    separator = "\n" if "\n" in result.refusal else " "
    message = f"{result.refusal}{separator}Nothing was imported."
    with suppress(InputError):
        if upload.is_spreadsheet():
            shown = "" if result.lacks_headings else message
            return _render_columns_page(upload, result.mapping.sheet, result.mapping, shown)
    return show_transfer_page(message)


@routes.post("/import/<token>")
def confirm_import(token: str) -> Reply:
    from scorekeeper.screens.importing import preview

    upload = _find_upload(token)
    result = upload.read_result()
    choices = preview.parse_choices(request.form, result.report) if result.report else None
    return _start_import(upload, result.mapping, choices)


@routes.route("/import/<token>/columns", methods=["GET", "POST"])
def map_columns(token: str) -> Reply:
    from scorekeeper.screens.importing import columns

    upload, form = _find_upload(token), request.form
    result = upload.read_result()
    if result.added:
        return redirect_to(".show_import", token=token)
    if request.method == "GET":
        return _render_columns_page(
            upload, request.args.get("sheet", result.mapping.sheet), result.mapping
        )
    heading_row, chosen = form.get("heading_row", 0, int), form.getlist("column")
    mapping = columns.parse_columns_form(form, load_rule_choices(None), heading_row, chosen)
    if mapping.sheet == result.mapping.sheet:
        mapping = replace(mapping, skipped_rows=result.mapping.skipped_rows)
    if any(mapping.columns or ()):
        return _start_import(upload, mapping)
    message = "Every column is skipped, so there is nothing to import. Label the columns below."
    return _render_columns_page(upload, mapping.sheet, mapping, message)


@routes.route("/import/<token>/rows", methods=["GET", "POST"])
def choose_rows(token: str) -> Reply:
    from scorekeeper.book.spreadsheet.headings import detect_columns
    from scorekeeper.screens.importing import rows

    upload, form = _find_upload(token), request.form
    result = upload.read_result()
    if result.added:
        return redirect_to(".show_import", token=token)
    grid = upload.read_grid(result.mapping.sheet)
    mapping = detect_columns(grid) if result.mapping.columns is None else result.mapping
    if mapping is None:
        return redirect_to(".map_columns", token=token)
    if request.method == "POST":
        skipped = rows.parse_rows_form(form.get("listed", ""), set(form.getlist("row")))
        mapping = replace(mapping, skipped_rows=skipped, is_remembered=False)
        if "show" not in form:
            return _start_import(upload, mapping)
    page = rows.build_rows_page(grid, mapping, form.get("first", 0, int))
    return render_page("import/rows.html", page, token=token)


@routes.get("/imports")
def list_imports() -> Reply:
    from scorekeeper.book.transfer import past_imports
    from scorekeeper.screens.importing import undo

    found = past_imports.list_imports(get_book(), IMPORTS_LISTED)
    page = TemplateData(imports=list(map(undo.describe_past_import, found)))
    page.edited = request.args.get("undone", type=int)  # how much an Undo has just left as it is
    return render_page("import/history.html", page)


@routes.route("/imports/<import_id>/undo", methods=["GET", "POST"])
def undo_import(import_id: str) -> Reply:
    from scorekeeper.book.transfer import undoing
    from scorekeeper.screens.importing import undo

    if request.method == "GET":
        report = undoing.preview_undo(get_book(), import_id)
        return render_page("import/undo.html", undo.build_undo_page(report))
    return redirect_to(
        ".list_imports", undone=len(undoing.undo_import(get_book(), import_id).edited)
    )


def _find_upload(token: str) -> "Upload":
    from scorekeeper.book.transfer.uploads import Upload

    return Upload.find(get_book(), get_settings().folder, token)


def _render_columns_page(
    upload: "Upload", sheet: str, previous: "ColumnMapping", message: str = ""
) -> Reply:
    from scorekeeper.screens.importing import columns

    grid, heading_row = upload.read_grid(sheet), request.args.get("heading_row", type=int)
    known = previous if grid.sheet == previous.sheet else None
    page = columns.build_columns_page(grid, load_rule_choices(None), known, heading_row)
    return render_page("import/columns.html", page, message, token=upload.token)


def _start_import(
    upload: "Upload", mapping: "ColumnMapping | None", choices: "ImportChoices | None" = None
) -> Reply:
    today, threads = date.today().isoformat(), get_edition().has_threads
    upload.start_import(today, mapping, choices, in_background=threads)
    return redirect_to(".show_import", token=upload.token)
