"""The Python sources, templates and licenses that go into a build."""

from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZipFile

from scorekeeper.web.settings import INSTALLED, ROOT

Files = dict[str, bytes]  # by relative path

# As installed beside this program, so a build has the versions that the tests ran with.
LIBRARIES = (
    *("flask", "blinker", "click", "itsdangerous", "jinja2", "markupsafe", "werkzeug"),
    *("flask-wtf", "wtforms", "sqlalchemy", "typing-extensions", "platformdirs"),
    *("alembic", "mako", "ftfy", "wcwidth", "openpyxl", "et-xmlfile"),
)
UNUSED = (
    *("*/testing/*", "sqlalchemy/orm/*", "sqlalchemy/ext/[!c]*/*", "alembic/templates/*"),
    *("werkzeug/debug/*", "mako/ext/*", "scorekeeper/cli/*", "scorekeeper/training/*"),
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


def collect_licenses() -> dict[str, str]:
    """Return the license of everything in a build, by name."""
    licenses = {"Pinochle Scorekeeper": _read_own_license()}
    # Pyodide's package has no license files, so those for it and what it holds are kept here.
    for path in sorted((Path(__file__).parent / "notices").glob("*.txt")):
        licenses[path.stem] = path.read_text(encoding="utf-8")
    return licenses | {library: _read_license(library) for library in LIBRARIES}


def _read_own_license() -> str:
    if INSTALLED:
        return _read_license("pinochle-scorekeeper")
    return (ROOT / "LICENSE").read_text(encoding="utf-8")


def _read_license(library: str) -> str:
    files = distribution(library).files or ()
    texts = [file.read_text() for file in files if file.name.startswith(("LICEN", "AUTHORS"))]
    if not texts:
        raise LookupError(f"{library} has no license file to put in the build.")
    return "\n\n".join(texts)


def _is_wanted(name: str, unused: tuple[str, ...]) -> bool:
    return name.endswith(".py") and not any(fnmatch(name, pattern) for pattern in unused)
