import gc
import os
import secrets
import shutil
from contextlib import closing, contextmanager

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from jinja2 import BytecodeCache
from platformdirs import user_data_path

from scorekeeper.book.database import open_database
from scorekeeper.book.sqlite_files import DATABASE_NAME
from scorekeeper.web.app import build_app
from scorekeeper.web.settings import Settings
from tests.tools.client import ScorebookClient

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Mark as slow every test on PostgreSQL, and those in a browser unless marked as quick."""
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        on_postgres = parameters.get("database_url") == "postgres"
        in_browser = "browser" in item.path.parent.name and not item.get_closest_marker("quick")
        if on_postgres or in_browser or "postgres_url" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_collection_finish():
    """Exempt the imported modules from garbage collection, which would scan them repeatedly."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Turn a skip into a failure in CI, where everything that a test needs is installed."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Skipped in CI: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def user_folder(tmp_path_factory, monkeypatch):
    """The user's data directory, moved so that no test touches the real one."""
    home = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("XDG_DATA_HOME", str(home))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(home))
    return user_data_path("pinochle-scorekeeper", appauthor=False)


class TemplateCache(BytecodeCache):
    """Compiled templates, kept in memory so that each test's app need not compile them again."""

    def __init__(self):
        self.compiled = {}

    def load_bytecode(self, bucket):
        bucket.code = self.compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self.compiled[bucket.key, bucket.checksum] = bucket.code


TEMPLATE_CACHE = TemplateCache()


@contextmanager
def open_app(folder, database_url=None, **options):
    app = build_app(Settings(folder, database_url, **options))
    app.testing = True
    app.jinja_env.bytecode_cache = TEMPLATE_CACHE
    try:
        yield app
    finally:
        app.extensions["database"].close()


@pytest.fixture
def postgres_url():
    """An empty schema of its own on the test server."""
    server = os.environ.get("SCOREKEEPER_TEST_POSTGRES")
    if not server:
        pytest.skip("Set SCOREKEEPER_TEST_POSTGRES to the URL of a scratch database.")
    schema = f"test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE SCHEMA {schema}")
        yield f"{server}?options=-csearch_path%3D{schema}"
        connection.execute(f"DROP SCHEMA {schema} CASCADE")


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else None


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """A migrated SQLite file with no scorebook or key in it yet."""
    folder = tmp_path_factory.mktemp("empty")
    with closing(open_database(folder)):
        return folder / DATABASE_NAME


@pytest.fixture
def app(tmp_path, database_url, empty_database):
    folder = tmp_path / "data"
    if not database_url:  # a copy is much quicker than running the migrations
        folder.mkdir(mode=0o700)
        shutil.copy(empty_database, folder)
    with open_app(folder, database_url) as app:
        yield app


@pytest.fixture
def client(app):
    return ScorebookClient(app)
