"""Copies, migrations, and storage that has gone wrong."""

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
from tests.conftest import running
from tests.tools.samples import REFERENCE, THREE_HANDS, said
from tests.tools.server import Server, environment, run
from tests.tools.table import Table, words


@pytest.fixture
def folder(tmp_path):
    """A data folder with one game in it, which nothing has open."""
    with running(tmp_path) as app:
        table = Table(app)
        table.tap(table.create(*THREE_HANDS, id="g"), 0)
    return tmp_path


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_the_migrations_build_the_schema_that_the_code_expects(app):
    with app.extensions["database"].engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_sqlite_syncs_every_commit(folder):
    with running(folder) as app, app.extensions["database"].engine.connect() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {p}").scalar()
            for p in ("journal_mode", "synchronous", "fullfsync", "foreign_keys")
        ]
    assert pragmas == ["wal", 2, 1, 1]


def test_each_day_of_play_leaves_a_copy_and_the_last_seven_are_kept(folder):
    for day in range(1, 10):
        (folder / "backups" / f"scorebook-2001-01-0{day}.sqlite3").touch()
    with running(folder) as app:
        Table(app).create()
    kept = Backups(folder).list_dated_copies()
    assert (len(kept), kept[-1].name) == (7, f"scorebook-{date.today()}.sqlite3")
    assert sql(kept[-1], "SELECT count(*) FROM game") == [(2,)]


def games_in(path):
    return sql(path, "SELECT count(*) FROM game")[0][0]


def play_on(day, folder, monkeypatch, games=1):
    monkeypatch.setattr(backups, "date", SimpleNamespace(min=date.min, today=lambda: day))
    with running(folder) as app:
        for _ in range(games):
            Table(app).create()


@pytest.mark.skipif(os.name != "posix", reason="Sends Unix signals.")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP"])
@pytest.mark.parametrize("processes", [1, 2])
def test_stopping_leaves_the_file_whole_and_the_copy_fresh(tmp_path, how, processes):
    # Whatever started the tests may have had that signal ignored, as nohup does.
    heeding = f"import signal as s, scorekeeper.cli as c; s.signal(s.{how}, s.SIG_DFL); c.main()"
    folder, command = tmp_path / "data", (sys.executable, "-c", heeding)
    with ExitStack() as stack:
        server, *_ = [
            stack.enter_context(Server(folder, command=command)) for _ in range(processes)
        ]
        for _ in range(10):
            server.api("POST", "/games", said(REFERENCE))
        server.stop(signal.Signals[how])
        alone = shutil.copy(folder / DATABASE_NAME, tmp_path)
    assert server.process.returncode == 0
    assert [games_in(path) for path in (alone, *Backups(folder).list_dated_copies())] == [10, 10]


@pytest.mark.parametrize("way", ["command", "hand"])
def test_going_back_and_playing_on_loses_no_fuller_copy(tmp_path, monkeypatch, way):
    play_on(date(2020, 1, 1), tmp_path, monkeypatch)
    old = Backups(tmp_path).list_dated_copies()[0]
    for games in (5, 3):  # twice in one day
        play_on(date(2020, 1, 8), tmp_path, monkeypatch, games)
        if way == "command":
            restore_copy(Backups(tmp_path), old)
        else:
            shutil.copy(old, tmp_path / DATABASE_NAME)
    for day in range(8, 18):
        play_on(date(2020, 1, day), tmp_path, monkeypatch)
    assert [games_in(path) for path in Backups(tmp_path).list_dated_copies()] == [
        4,
        6,
        *range(5, 12),
    ]


def test_the_first_releases_fuller_copy_is_kept_too(tmp_path, monkeypatch):
    for day in (1, 8):
        play_on(date(2020, 1, day), tmp_path, monkeypatch, games=2)
    for path in Backups(tmp_path).list_dated_copies():
        sql(path, "PRAGMA user_version=0")
    restore_copy(Backups(tmp_path), Backups(tmp_path).list_dated_copies()[0])
    play_on(date(2020, 1, 8), tmp_path, monkeypatch)
    assert [games_in(path) for path in Backups(tmp_path).list_dated_copies()] == [4, 2, 3]


def test_the_newest_copy_is_the_last_made_whatever_the_clock_said(tmp_path, monkeypatch):
    for day in range(20, 10, -1):
        play_on(date(2020, 1, day), tmp_path, monkeypatch)
    assert [games_in(path) for path in Backups(tmp_path).list_dated_copies()] == [*range(4, 11)]
    assert run(tmp_path, "restore").stdout.endswith("restore scorebook-2020-01-11.sqlite3\n")


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath("//nas/cards/a"), "file:////nas/cards/a"),
        (PureWindowsPath("C:/my cards/a"), "file:///C:/my%20cards/a"),
        (PurePosixPath("/cards?/a"), "file:///cards%3F/a"),
    ],
)
def test_a_path_is_given_to_sqlite_as_it_wants(path, uri):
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


def test_a_migration_is_preceded_by_a_copy_and_keeps_child_rows(folder, add_migration):
    add_migration("pass")
    with running(folder) as app:
        assert "Undo bidder Ruth" in words(Table(app).page("/games/g"))
    copy = folder / "backups" / f"scorebook-{date.today()}-before-next.sqlite3"
    assert sql(copy, "SELECT * FROM alembic_version") != sql(
        folder / DATABASE_NAME, "SELECT * FROM alembic_version"
    )


def test_a_migration_that_fails_changes_nothing(folder, add_migration):
    before = sql(folder / DATABASE_NAME, "SELECT * FROM sqlite_master")
    add_migration("raise KeyError")
    with pytest.raises(KeyError), running(folder):
        pass
    assert sql(folder / DATABASE_NAME, "SELECT * FROM sqlite_master") == before


def overwrite_the_middle(path):
    path.write_bytes(path.read_bytes()[:8192] + b"\xa5" * 8192 + path.read_bytes()[16384:])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (overwrite_the_middle, "damaged"),
        (lambda path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20000]), "damaged"),
        (lambda path: path.write_bytes(b""), "damaged"),
        (
            lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"),
            "newer version",
        ),
    ],
)
def test_a_spoiled_database_is_named_left_alone_and_can_be_restored(folder, spoil, cause):
    path = folder / DATABASE_NAME
    spoil(path)
    spoiled = path.read_bytes()
    refused = run(folder, "--host", "127.0.0.1", "--no-browser")
    assert (refused.returncode, refused.stderr.count("\n"), cause in refused.stderr) == (1, 1, True)
    assert path.read_bytes() == spoiled
    assert run(folder, *run(folder, "restore").stdout.split()[-2:]).returncode == 0
    assert [aside.read_bytes() for aside in folder.glob("replaced-*.sqlite3")] == [spoiled]
    with running(folder) as app:
        assert Table(app).games()[0]["sheet"]["totals"] == [770, 580]


def test_restore_refuses_a_bad_copy_and_a_scorebook_in_use(folder):
    (folder / "junk").write_text("junk" * 100)
    assert "not a sound copy" in run(folder, "restore", folder / "junk").stderr
    with Server(folder) as server:
        assert (
            "Stop the server"
            in run(folder, "restore", Backups(folder).list_dated_copies()[0].name).stderr
        )
        assert server.api("POST", "/games", said())[0] == 201


@pytest.mark.parametrize(
    ("pragma", "cause"),
    [("max_page_count=1", "disk is full"), ("query_only=ON", "cannot be written")],
)
def test_a_disk_that_takes_no_more_gives_a_warning_and_harms_nothing(folder, pragma, cause):
    def limit(connection, _):
        connection.execute(f"PRAGMA {pragma}")

    with running(folder) as app:
        table, engine = Table(app), app.extensions["database"].engine
        before = table.games()
        sa.event.listen(engine, "connect", limit)
        engine.dispose()
        big = said(*[{**REFERENCE, "note": "x" * 1000}] * 100)
        refused = table.program.post("/api/games", json=big)
        assert (refused.status_code, cause in refused.json["error"]) == (503, True)
        assert (table.games(), table.page("/games/g").status_code) == (before, 200)
        sa.event.remove(engine, "connect", limit)
        engine.dispose()
        assert table.program.post("/api/games", json=big).status_code == 201


# Root can write anywhere, so it starts once to load everything and then becomes nobody.
AS_A_USER = """
import os, sys
from scorekeeper.cli import main
main(["link"])
os.environ["SCOREKEEPER_INSTANCE"] = sys.argv[1]
if os.geteuid() == 0:
    os.setuid(65534)
main(["link"])
"""


@pytest.mark.skipif(os.name != "posix", reason="Uses Unix permissions.")
def test_a_read_only_folder_is_named_at_start(folder):
    with tempfile.TemporaryDirectory() as locked:
        copy = Path(shutil.copy(folder / DATABASE_NAME, locked))
        copy.parent.chmod(0o555)
        command = [sys.executable, "-c", AS_A_USER, locked]
        refused = subprocess.run(command, env=environment(folder), capture_output=True, text=True)
        assert refused.stderr.startswith("The data folder cannot be written to.")
        assert list(copy.parent.iterdir()) == [copy]


def test_a_missing_database_is_not_replaced_by_an_empty_one(folder):
    for path in folder.glob(f"{DATABASE_NAME}*"):
        path.unlink()
    assert "database is missing" in run(folder, "link").stderr
    run(folder, "restore", Backups(folder).list_dated_copies()[-1].name)
    assert '"id":"g"' in run(folder, "export").stdout
