"""Plain words for storage that cannot be used."""

import errno
import sqlite3

from sqlalchemy.exc import DBAPIError

FULL = "The computer’s disk is full or failing. Free some space; what was saved is safe."
READ_ONLY = "The data folder cannot be written to. Make it writable; what was saved is safe."
DAMAGED = (
    "The scorebook’s database is damaged. It has been left as it is. "
    "Run “scorekeeper restore” to go back to a dated copy."
)
MISSING = (
    "The scorebook’s database is missing, but its dated copies are here. Run “scorekeeper restore” "
    "to go back to one, or move the backups folder away to start afresh."
)
NEWER = (
    "This scorebook was last used by a newer version of Pinochle Scorekeeper. "
    "It has been left as it is. Upgrade the program to open it."
)
BUSY = "The database is busy or out of reach. What was saved is safe; try again in a moment."


class StorageTrouble(Exception):
    """Its message is for the person at the computer."""


def explain(error: BaseException) -> str:
    cause = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(cause, StorageTrouble):
        return str(cause)
    if isinstance(cause, OSError):
        return FULL if cause.errno in (errno.ENOSPC, errno.EDQUOT, errno.EIO) else READ_ONLY
    match getattr(cause, "sqlite_errorcode", 0) & 0xFF or getattr(cause, "sqlstate", None):
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR | "53100":
            return FULL
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM | "25006":
            return READ_ONLY
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return DAMAGED
    return BUSY
