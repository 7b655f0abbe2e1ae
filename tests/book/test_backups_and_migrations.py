"""Backups, migrations and storage failures."""

import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from datetime import date
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from scorekeeper.book import backups, migrate, tables
from scorekeeper.book.backups import Backups
from scorekeeper.book.restore import restore_copy
from scorekeeper.book.sqlite_files import DATABASE_NAME, make_read_only_uri
from tests.conftest import open_app
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.samples import REFERENCE_HAND, THREE_HANDS, make_game_json
from tests.tools.server import Server, build_environment, run_command


@pytest.fixture
def folder(tmp_path):
    """A data folder with one game in it, which nothing has open."""
    with open_app(tmp_path) as app:
        client = ScorebookClient(app)
        client.tap(client.create_game(*THREE_HANDS, id="g"), 0)
    return tmp_path


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_migrations_build_the_declared_schema(app):
    with app.extensions["database"].engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_sqlite_syncs_every_commit(folder):
    with open_app(folder) as app, app.extensions["database"].engine.connect() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {p}").scalar()
            for p in ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1, 1]


def test_daily_backups_keep_the_last_seven(folder):
    for day in range(1, 10):
        (folder / "backups" / f"scorebook-2001-01-0{day}.sqlite3").touch()
    with open_app(folder) as app:
        ScorebookClient(app).create_game()
    kept = Backups(folder).list_dated_copies()
    assert (len(kept), kept[-1].name) == (7, f"scorebook-{date.today()}.sqlite3")
    assert run_sql(kept[-1], "SELECT count(*) FROM game") == [(2,)]


def count_games(path):
    return run_sql(path, "SELECT count(*) FROM game")[0][0]


def play_on_date(day, folder, monkeypatch, games=1):
    monkeypatch.setattr(backups, "date", SimpleNamespace(min=date.min, today=lambda: day))
    with open_app(folder) as app:
        for _ in range(games):
            ScorebookClient(app).create_game()


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Sends Unix signals.")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("processes", [1, 2])
def test_shutdown_signal_checkpoints_the_database_and_updates_the_backup(tmp_path, how, processes):
    # Whatever started the tests may have had that signal ignored, as nohup does.
    script = f"import signal as s, scorekeeper.cli as c; s.signal(s.{how}, s.SIG_DFL); c.main()"
    folder, command = tmp_path / "data", (sys.executable, "-c", script)
    with ExitStack() as stack:
        server, *_ = [
            stack.enter_context(Server(folder, command=command)) for _ in range(processes)
        ]
        for _ in range(10):
            server.call_api("POST", "/games", make_game_json(REFERENCE_HAND))
        server.stop(signal.Signals[how])
        alone = shutil.copy(folder / DATABASE_NAME, tmp_path)
    assert server.process.returncode == 0
    assert [count_games(path) for path in (alone, *Backups(folder).list_dated_copies())] == [10, 10]


@pytest.mark.slow
@pytest.mark.parametrize("way", ["command", "hand"])
def test_playing_after_a_restore_keeps_backups_with_more_games(tmp_path, monkeypatch, way):
    play_on_date(date(2020, 1, 1), tmp_path, monkeypatch)
    old = Backups(tmp_path).list_dated_copies()[0]
    for games in (5, 3):  # twice in one day
        play_on_date(date(2020, 1, 8), tmp_path, monkeypatch, games)
        if way == "command":
            restore_copy(Backups(tmp_path), old)
        else:
            shutil.copy(old, tmp_path / DATABASE_NAME)
    for day in range(8, 18):
        play_on_date(date(2020, 1, day), tmp_path, monkeypatch)
    assert [count_games(path) for path in Backups(tmp_path).list_dated_copies()] == [
        4,
        6,
        *range(5, 12),
    ]


def test_first_release_backup_with_more_games_is_kept(tmp_path, monkeypatch):
    for day in (1, 8):
        play_on_date(date(2020, 1, day), tmp_path, monkeypatch, games=2)
    for path in Backups(tmp_path).list_dated_copies():
        run_sql(path, "PRAGMA user_version=0")
    restore_copy(Backups(tmp_path), Backups(tmp_path).list_dated_copies()[0])
    play_on_date(date(2020, 1, 8), tmp_path, monkeypatch)
    assert [count_games(path) for path in Backups(tmp_path).list_dated_copies()] == [4, 2, 3]


@pytest.mark.slow
def test_backups_are_ordered_by_creation_even_if_the_clock_goes_back(tmp_path, monkeypatch):
    for day in range(20, 10, -1):
        play_on_date(date(2020, 1, day), tmp_path, monkeypatch)
    assert [count_games(path) for path in Backups(tmp_path).list_dated_copies()] == [*range(4, 11)]
    assert run_command(tmp_path, "restore").stdout.endswith(
        "restore scorebook-2020-01-11.sqlite3\n"
    )


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath("//nas/cards/a"), "file:////nas/cards/a"),
        (PureWindowsPath("C:/my cards/a"), "file:///C:/my%20cards/a"),
        (PurePosixPath("/cards?/a"), "file:///cards%3F/a"),
    ],
)
def test_read_only_uri_is_quoted_for_sqlite(path, uri):
    assert make_read_only_uri(path) == f"{uri}?mode=ro"


@pytest.fixture
def add_migration(tmp_path_factory, monkeypatch):
    def add(body):
        scripts = shutil.copytree(
            migrate.MIGRATIONS, tmp_path_factory.mktemp("next") / "migrations"
        )
        last = max(path.name[:4] for path in (scripts / "versions").glob("*.py"))
        (scripts / "versions" / "next.py").write_text(
            "import sqlalchemy as sa\nfrom alembic import op\n"
            f'revision, down_revision = "next", "{last}"\n'
            'def upgrade():\n    with op.batch_alter_table("game", recreate="always") as game:\n'
            f'        game.add_column(sa.Column("extra", sa.Text))\n    {body}\n'
        )
        monkeypatch.setattr(migrate, "MIGRATIONS", scripts)

    return add


def test_migration_makes_a_backup_first_and_keeps_child_rows(folder, add_migration):
    add_migration("pass")
    with open_app(folder) as app:
        assert "Undo bidder Ruth" in extract_text(ScorebookClient(app).get_page("/games/g"))
    copy = folder / "backups" / f"scorebook-{date.today()}-before-next.sqlite3"
    assert run_sql(copy, "SELECT * FROM alembic_version") != run_sql(
        folder / DATABASE_NAME, "SELECT * FROM alembic_version"
    )


def test_failed_migration_changes_nothing(folder, add_migration):
    before = run_sql(folder / DATABASE_NAME, "SELECT * FROM sqlite_master")
    add_migration("raise KeyError")
    with pytest.raises(KeyError), open_app(folder):
        pass
    assert run_sql(folder / DATABASE_NAME, "SELECT * FROM sqlite_master") == before


def overwrite_the_middle(path):
    path.write_bytes(path.read_bytes()[:8192] + b"\xa5" * 8192 + path.read_bytes()[16384:])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (overwrite_the_middle, "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (
            lambda path: run_sql(path, "UPDATE alembic_version SET version_num = '9999'"),
            "newer version",
        ),
    ],
)
def test_damaged_database_is_reported_untouched_and_restorable(folder, damage, cause):
    path = folder / DATABASE_NAME
    damage(path)
    damaged = path.read_bytes()
    refused = run_command(folder, "--host", "127.0.0.1", "--no-browser")
    assert (refused.returncode, refused.stderr.count("\n"), cause in refused.stderr) == (1, 1, True)
    assert path.read_bytes() == damaged
    assert run_command(folder, *run_command(folder, "restore").stdout.split()[-2:]).returncode == 0
    assert [aside.read_bytes() for aside in folder.glob("replaced-*.sqlite3")] == [damaged]
    with open_app(folder) as app:
        assert ScorebookClient(app).list_games()[0]["sheet"]["totals"] == [770, 580]


@pytest.mark.slow
def test_restore_rejects_invalid_backup_and_database_in_use(folder):
    (folder / "junk").write_text("junk" * 100)
    assert "is not a copy of a scorebook" in run_command(folder, "restore", folder / "junk").stderr
    with Server(folder) as server:
        assert (
            "Stop the server"
            in run_command(folder, "restore", Backups(folder).list_dated_copies()[0].name).stderr
        )
        assert server.call_api("POST", "/games", make_game_json())[0] == 201


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("max_page_count=1", "disk is full"), ("query_only=ON", "cannot be written")],
)
def test_full_or_read_only_disk_gives_503_and_changes_nothing(folder, pragma, cause):
    def limit_writes(connection, _):
        connection.execute(f"PRAGMA {pragma}")

    with open_app(folder) as app:
        client, engine = ScorebookClient(app), app.extensions["database"].engine
        before = client.list_games()
        sa.event.listen(engine, "connect", limit_writes)
        engine.dispose()
        big = make_game_json(*[{**REFERENCE_HAND, "note": "x" * 1000}] * 100)
        refused = client.api_client.post("/api/games", json=big)
        assert (refused.status_code, cause in refused.json["error"]) == (503, True)
        assert (client.list_games(), client.get_page("/games/g").status_code) == (before, 200)
        sa.event.remove(engine, "connect", limit_writes)
        engine.dispose()
        assert client.api_client.post("/api/games", json=big).status_code == 201


# Root can write anywhere, so it starts once to load everything and then becomes nobody.
START_AS_NON_ROOT = """
import os, sys
from scorekeeper.cli import main
main(["link"])
os.environ["SCOREKEEPER_INSTANCE"] = sys.argv[1]
if os.geteuid() == 0:
    os.setuid(65534)
main(["link"])
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="Uses Unix permissions.")
def test_read_only_folder_is_reported_at_startup(folder):
    with tempfile.TemporaryDirectory() as locked:
        copy = Path(shutil.copy(folder / DATABASE_NAME, locked))
        copy.parent.chmod(0o555)
        command = [sys.executable, "-c", START_AS_NON_ROOT, locked]
        refused = subprocess.run(
            command, env=build_environment(folder), capture_output=True, text=True
        )
        assert refused.stderr.startswith("The data folder cannot be written to.")
        assert list(copy.parent.iterdir()) == [copy]


@pytest.mark.slow
def test_missing_database_is_not_replaced_by_an_empty_one(folder):
    for path in folder.glob(f"{DATABASE_NAME}*"):
        path.unlink()
    assert "database is missing" in run_command(folder, "link").stderr
    run_command(folder, "restore", Backups(folder).list_dated_copies()[-1].name)
    assert '"id":"g"' in run_command(folder, "export").stdout
