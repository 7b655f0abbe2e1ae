import os
import secrets
from contextlib import contextmanager

import psycopg
import pytest
from hypothesis import HealthCheck, settings
from platformdirs import user_data_path

from scorekeeper.web.app import build_app
from scorekeeper.web.settings import Settings
from tests.tools.table import Table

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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything that a test needs is installed, so a skip means something is broken."""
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


@contextmanager
def running(folder, database_url=None, **options):
    app = build_app(Settings(folder, database_url, **options))
    app.testing = True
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


@pytest.fixture
def app(tmp_path, database_url):
    with running(tmp_path / "data", database_url) as app:
        yield app


@pytest.fixture
def table(app):
    return Table(app)
