"""Styles, scripts and icons, cached for good under an address that changes when they do."""

import hashlib

from flask import Flask
from whitenoise import WhiteNoise

from .settings import ROOT


def install(app: Flask) -> None:
    folder = ROOT / "static"
    contents = b"".join(path.read_bytes() for path in sorted(folder.glob("*.*")))
    app.config["ASSETS"] = f"/static/{hashlib.sha256(contents).hexdigest()[:10]}"
    app.wsgi_app = WhiteNoise(  # type: ignore[method-assign]
        app.wsgi_app, root=folder, prefix=app.config["ASSETS"], immutable_file_test=".*"
    )
