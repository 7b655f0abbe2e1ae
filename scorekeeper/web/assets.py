"""Styles, scripts and icons: compressed once, and cached for good under a versioned address."""

import gzip
import hashlib

from flask import Flask, Response, abort, current_app, request

from .access import open_to_all
from .settings import ROOT

# Not `mimetypes`: on Windows it can call a script plain text, and the browser then refuses it.
TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}


def install(app: Flask) -> None:
    paths = sorted(path for path in (ROOT / "static").iterdir() if path.suffix in TYPES)
    files = {path.name: path.read_bytes() for path in paths}
    packed = {name: gzip.compress(body) for name, body in files.items() if not name.endswith("png")}
    current = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]

    @app.get("/static/<version>/<name>")
    @open_to_all
    def static(version: str, name: str) -> Response:
        if name not in files:
            abort(404)
        response = Response(files[name], mimetype=TYPES[name[name.rindex(".") :]])
        response.vary.add("Accept-Encoding")
        if version == current:
            response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
        if name in packed and request.accept_encodings["gzip"]:
            response.set_data(packed[name])
            response.content_encoding = "gzip"
        return response

    app.config["ASSETS"] = f"/static/{current}"
    app.add_template_global(asset_url, "asset")


def asset_url(name: str) -> str:
    return f"{request.script_root}{current_app.config['ASSETS']}/{name}"
