"""Storage failures, and the messages that explain them."""

import errno
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum

from sqlalchemy import exc


class StorageFault(StrEnum):
    """What is wrong with the storage, as a message for the person at the computer."""

    FULL = "The disk is full or failing. Free up some space. Your saved games are safe."
    READ_ONLY = "The data folder cannot be written to. Make it writable. Your saved games are safe."
    DAMAGED = (
        "The scorebook’s database is damaged. It was not changed. "
        "Run “scorekeeper restore” to restore a dated copy."
    )
    MISSING = (
        "The scorebook’s database is missing, but its dated copies are here. Run "
        "“scorekeeper restore” to restore one, or move the backups folder away to start over."
    )
    OVERWRITTEN = (
        "Another file was copied over the scorebook’s database while the program was running, so "
        "nothing more can be saved. Stop the program, and run “scorekeeper restore”."
    )
    NEWER = (
        "This scorebook was last used by a newer version of Pinochle Scorekeeper. "
        "It was not changed. Upgrade the program to open it."
    )
    BUSY = "The database is busy or unreachable. Your saved games are safe. Try again soon."
    NO_ROLE = "PostgreSQL has no such role. Create it with createuser, or correct the database URL."
    NO_DATABASE = "PostgreSQL has no such database. Create it with createdb, or correct the URL."
    NO_LOGIN = "PostgreSQL refused the login. Check the database URL’s role and password."
    NO_RIGHTS = "The PostgreSQL role lacks permission. Make it the owner of the database."


_ERRNO_CODES = {
    StorageFault.FULL: (errno.ENOSPC, errno.EDQUOT, errno.EIO),
    StorageFault.READ_ONLY: (errno.EACCES, errno.EPERM, errno.EROFS, errno.EEXIST, errno.ENOTDIR),
}
_SQLITE_CODES = {
    StorageFault.FULL: (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    StorageFault.READ_ONLY: (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM),
    StorageFault.DAMAGED: (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB),
    StorageFault.BUSY: (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL),
}
_POSTGRES_CODES = {
    "53100": StorageFault.FULL,
    "25006": StorageFault.READ_ONLY,
    "42501": StorageFault.NO_RIGHTS,
}
# A refused connection comes with no code, only the server's message.
_POSTGRES_TEXTS = {
    r'role ".*" does not exist': StorageFault.NO_ROLE,
    r'database ".*" does not exist': StorageFault.NO_DATABASE,
    r"authentication failed|no password|pg_hba|not permitted to log in": StorageFault.NO_LOGIN,
    r"permission denied for database": StorageFault.NO_RIGHTS,
}


class StorageError(Exception):
    def __init__(self, cause: StorageFault) -> None:
        super().__init__(cause)
        self.cause = cause


def diagnose_storage_error(error: BaseException) -> StorageFault | None:
    """Return what is wrong with the storage, or None if the fault is the program's own."""
    cause = error.orig if isinstance(error, exc.DBAPIError) else error
    if isinstance(cause, StorageError):
        return cause.cause
    if isinstance(cause, OSError):
        return next((fault for fault, codes in _ERRNO_CODES.items() if cause.errno in codes), None)
    if isinstance(cause, sqlite3.Error):
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        return next((fault for fault, codes in _SQLITE_CODES.items() if code in codes), None)
    if known := _POSTGRES_CODES.get(getattr(cause, "sqlstate", "")):
        return known
    if isinstance(error, exc.OperationalError | exc.TimeoutError):
        faults = (fault for text, fault in _POSTGRES_TEXTS.items() if re.search(text, str(cause)))
        return next(faults, StorageFault.BUSY)
    return None


@contextmanager
def translate_storage_errors() -> Iterator[None]:
    """Turn a failure of storage into `StorageError`, and let every other error through."""
    try:
        yield
    except (OSError, sqlite3.Error, exc.SQLAlchemyError) as error:
        if fault := diagnose_storage_error(error):
            raise StorageError(fault) from error
        raise
