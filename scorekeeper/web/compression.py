"""Gzips replies, except those whose size could give a secret away.

A secret that is compressed beside text which a stranger can choose can be guessed from the sizes of
many replies (the BREACH attack). The form token is masked instead: see `access.py`.
"""

import re

from flask import Flask, Response
from flask_compress import Compress

# The key as a page shows it, the key as text, and the token in a link.
_SECRET_PATTERNS = rb'class="key ', rb"-\d{4}-\d{4}-\d{4}-\d{4}", rb"/(join|watch|night|board)/"
_SECRETS = [re.compile(pattern) for pattern in _SECRET_PATTERNS]


def install_compression(app: Flask) -> None:
    app.config.update(COMPRESS_ALGORITHM="gzip", COMPRESS_ALGORITHM_STREAMING="gzip")
    app.config["COMPRESS_REGISTER"] = False
    compress = Compress(app)

    @app.after_request
    def compress_response(response: Response) -> Response:
        if response.content_type == "text/plain" or _has_secret(response):
            return response
        version = response.headers.pop("ETag", None)  # programs send it back, so it must not change
        response = compress.after_request(response)
        if version:
            response.headers["ETag"] = version
        return response


def _has_secret(response: Response) -> bool:
    """Return whether a reply holds a key or link. Exports and the printed history never do."""
    return not response.is_streamed and any(secret.search(response.data) for secret in _SECRETS)
