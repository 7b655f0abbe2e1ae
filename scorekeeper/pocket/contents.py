"""The Python sources, templates and licenses that go into a build."""

from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from scorekeeper.web.settings import ROOT

Files = dict[str, bytes]  # by relative path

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


def read_standard_sources(path: Path) -> Files:
    with ZipFile(path) as archive:
        names = archive.namelist()
        return {name: archive.read(name) for name in names if _is_wanted(name, UNUSED_STANDARD)}


def read_library_sources() -> Files:
    files = (file for library in LIBRARIES for file in distribution(library).files or ())
    return {str(file): file.read_binary() for file in files if _is_wanted(str(file), UNUSED)}


def read_program_sources() -> Files:
    package = Path(__file__).parents[1]
    paths = {path.relative_to(package.parent).as_posix(): path for path in package.rglob("*.py")}
    files = {name: path.read_bytes() for name, path in paths.items() if _is_wanted(name, UNUSED)}
    for path in (ROOT / "templates").rglob("*.html"):
        files[f"scorekeeper/{path.relative_to(ROOT).as_posix()}"] = path.read_bytes()
    return files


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
