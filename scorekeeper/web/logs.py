"""Keeps keys and the tokens of links out of the logs."""

import logging
import re

from flask import Flask

_LOG_SECRETS = re.compile(r"(/(?:join|watch|night|board)/)[^/\s]+|\b\d{4}(?:-\d{4}){4}\b")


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
