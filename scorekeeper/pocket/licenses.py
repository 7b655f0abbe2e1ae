"""The page of licenses. Only the pocket edition has it, since it hands out others' software."""

import json

from flask import Blueprint, current_app

from scorekeeper.web.rendering import Reply, render_page

LICENSES_FILE = "licenses.json"
routes = Blueprint("licenses", __name__)


@routes.get("/licenses")
def show_licenses() -> Reply:
    return render_page("licenses.html", json.loads(current_app.config["LICENSES"].read_bytes()))
