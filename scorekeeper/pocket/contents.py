"""The Python that goes into a build."""

from collections.abc import Iterator
from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from scorekeeper.web.settings import ROOT

Sources = Iterator[tuple[str, bytes]]  # by name in the archive

# As installed beside this program, so a build has the versions that the tests ran with.
LIBRARIES = (
    *("flask", "blinker", "click", "itsdangerous", "jinja2", "markupsafe", "werkzeug"),
    *("flask-wtf", "wtforms", "sqlalchemy", "typing-extensions", "platformdirs"),
    *("alembic", "mako", "ftfy", "wcwidth", "openpyxl", "et-xmlfile"),
)
UNUSED = (
    *("*/testing/*", "sqlalchemy/orm/*", "sqlalchemy/ext/[!c]*/*", "alembic/templates/*"),
    *("werkzeug/debug/*", "mako/ext/*", "scorekeeper/cli/*"),
    "wcwidth/table_grapheme_overrides/_known*",
)
UNUSED_STANDARD = (
    *("_pyrepl/*", "unittest/*", "xmlrpc/*", "dbm/*", "multiprocessing/*", "ctypes/macholib/*"),
    *("pdb.py", "bdb.py", "doctest.py", "pydoc.py", "_pyio.py", "_pydatetime.py", "pickletools.py"),
    *("tarfile.py", "mailbox.py", "imaplib.py", "smtplib.py", "ftplib.py", "poplib.py"),
    *("optparse.py", "trace.py", "profile.py", "pstats.py", "plistlib.py", "wave.py"),
)


def list_standard_sources(archive: Path) -> Sources:
    with ZipFile(archive) as whole:
        for name in whole.namelist():
            if _is_wanted(name, UNUSED_STANDARD):
                yield name, whole.read(name)


def list_library_sources() -> Sources:
    for library in LIBRARIES:
        for file in distribution(library).files or ():
            if _is_wanted(str(file), UNUSED):
                yield str(file), file.read_binary()


def list_program_sources() -> Sources:
    package = Path(__file__).parents[1]
    for path in sorted(package.rglob("*.py")):
        if _is_wanted(name := path.relative_to(package.parent).as_posix(), UNUSED):
            yield name, path.read_bytes()
    for path in sorted((ROOT / "templates").rglob("*.html")):
        yield f"scorekeeper/{path.relative_to(ROOT).as_posix()}", path.read_bytes()


def collect_licenses() -> str:
    texts = [
        "Pyodide is under the Mozilla Public License 2.0; its source is at "
        "https://github.com/pyodide/pyodide. Python is under the PSF License: "
        "https://docs.python.org/3/license.html."
    ]
    for library in LIBRARIES:
        files = (file for file in distribution(library).files or () if "LICEN" in file.name)
        texts += [f"{library}\n\n{file.read_text()}" for file in files]
    return "\n\n\n".join(texts)


def _is_wanted(name: str, unused: tuple[str, ...]) -> bool:
    return name.endswith(".py") and not any(fnmatch(name, pattern) for pattern in unused)
