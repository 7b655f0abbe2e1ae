"""Styles, scripts and icons, cached for good under an address that changes when they do."""

import hashlib
import mimetypes

from flask import Flask, Response, abort

from scorekeeper.web.access import allow_without_key
from scorekeeper.web.settings import ROOT

_CACHE_FOR_GOOD = {"Cache-Control": "max-age=315360000, public, immutable"}
_TYPES = mimetypes.MimeTypes()  # without the system's own list, which on Windows may be wrong
_TYPES.add_type("text/javascript", ".js")


def install_assets(app: Flask) -> None:
    files = {path.name: path.read_bytes() for path in sorted((ROOT / "static").glob("*.*"))}
    app.config["ASSETS"] = f"/static/{hashlib.sha256(b''.join(files.values())).hexdigest()[:10]}"

    @app.get(f"{app.config['ASSETS']}/<name>")
    @allow_without_key
    def send_asset(name: str) -> Response:
        data = files[name] if name in files else abort(404)
        return Response(data, mimetype=_TYPES.guess_type(name)[0], headers=_CACHE_FOR_GOOD)
