"""The page from which games are sent or imported, and the files that it offers.

Most evenings need none of this, and a phone is slow to load it. So each route imports what it uses.
"""

from datetime import date

from flask import Blueprint, Response, request

from scorekeeper.book import nights, queries
from scorekeeper.pinochle.validation.games import parse_date
from scorekeeper.screens.controls import TemplateData
from scorekeeper.web.rendering import Reply, render_page, stream_download
from scorekeeper.web.storage import get_book

routes = Blueprint("transfer", __name__)


@routes.get("/export")
def show_transfer_page(message: str = "") -> Reply:
    from scorekeeper.book.transfer import past_imports
    from scorekeeper.book.transfer.source import MAX_FILE_BYTES

    evening, is_tonight = queries.find_latest_evening(get_book()) or ("", False)
    damaged = [*queries.list_damaged_games(get_book()), *nights.list_damaged_nights(get_book())]
    limit = MAX_FILE_BYTES // 10**6
    page = TemplateData(megabytes=limit, damaged=damaged, evening=evening, is_tonight=is_tonight)
    page.has_imports = bool(past_imports.list_imports(get_book(), 1))
    return render_page("transfer.html", page, message)


@routes.get("/export/help")
def show_sending_help() -> Reply:
    return render_page("sending_help.html", None)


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
