"""Log filtering and gzip compression that give away no key and no link's token.

A secret that is compressed beside text which a stranger can choose can be guessed from the sizes of
many replies (the BREACH attack). The form token is masked instead: see `access.py`.
"""

import logging
import re

from flask import Flask, Response
from flask_compress import Compress

# The key as a page shows it, the key as text, and the token in a link.
_SECRET_PATTERNS = rb'class="key ', rb"-\d{4}-\d{4}-\d{4}-\d{4}", rb"/(join|watch|night|board)/"
_SECRETS = [re.compile(pattern) for pattern in _SECRET_PATTERNS]
_LOG_SECRETS = re.compile(r"(/(?:join|watch|night|board)/)[^/\s]+|\b\d{4}(?:-\d{4}){4}\b")


def install_compression(app: Flask) -> None:
    """Gzip replies, except those whose size could give a secret away."""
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


def install_log_filter(app: Flask) -> None:
    """Filter the logs of Flask and waitress, which both log a failed request's address."""
    for logger in (app.logger, logging.getLogger("waitress")):
        logger.addFilter(_hide_secrets)


def _hide_secrets(record: logging.LogRecord) -> bool:
    text = record.getMessage()
    if record.exc_info:
        text += "\n" + logging.Formatter().formatException(record.exc_info)
    record.msg, record.args, record.exc_info = _LOG_SECRETS.sub(r"\1…", text), None, None
    return True
