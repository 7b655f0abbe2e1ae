"""Ordinary mistakes with folders and files, none of which may lose a game."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.book import scorebooks
from scorekeeper.book.backups import Backups
from scorekeeper.book.sqlite_files import DATABASE_NAME
from scorekeeper.web.settings import ROOT, Settings
from tests.conftest import running
from tests.tools.samples import FOUR_HANDS, said
from tests.tools.server import Server, environment, run
from tests.tools.table import Table, fields, words

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs Unix files and permissions.")


def play(folder, games=1, **options):
    """Add games to the scorebook in a folder, and return its key."""
    with running(folder, **options) as app:
        table = Table(app)
        for _ in range(games):
            table.create(*FOUR_HANDS)
        return table.key


def count_games(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM game").fetchone()[0]


def count_spare_games(user_folder):
    return sorted(map(count_games, user_folder.glob("spare-copies/*.sqlite3")))


def test_a_checkout_keeps_its_spare_copy_in_the_users_data_directory(monkeypatch, user_folder):
    monkeypatch.delenv("SCOREKEEPER_INSTANCE", raising=False)
    settings = Settings.from_environment()
    assert (settings.folder, settings.user_folder) == (ROOT / "instance", user_folder.resolve())
    assert user_folder.parent.name.startswith("user")  # and so not the real one


def test_each_scorebook_has_its_own_spare_whatever_its_path(tmp_path, user_folder):
    for games in (3, 0, 1):
        play(tmp_path / "instance", games, user_folder=user_folder)
        shutil.rmtree(tmp_path / "instance")
    assert count_spare_games(user_folder) == [1, 3]


def test_a_moved_checkout_freshens_the_same_spare(tmp_path, user_folder):
    play(tmp_path / "old", 2, user_folder=user_folder)
    play((tmp_path / "old").rename(tmp_path / "new"), 2, user_folder=user_folder)
    assert count_spare_games(user_folder) == [4]


def test_a_new_checkout_offers_the_earlier_scorebook_in_one_tap(tmp_path, user_folder):
    with running(tmp_path / "old", user_folder=user_folder) as app:
        earlier = Table(app)
        scorebooks.rename_scorebook(earlier.book, "Kitchen")
        earlier.create(*FOUR_HANDS)
    shutil.rmtree(tmp_path / "old")
    with running(tmp_path / "new", user_folder=user_folder) as app:
        table = Table(app)
        home = table.page("/")
        assert "Found an earlier scorebook on this computer. “Kitchen” has 1 game" in words(home)
        for _ in range(2):  # a double tap
            reply = table.post("/earlier-scorebook", **fields(home.text, "/earlier-scorebook"))
            assert "Your scorebook is back" in words(reply)
        assert "Found an earlier" not in words(table.page("/"))
        joined = app.test_client()
        joined.set_cookie("scorekeeper", earlier.phone.get_cookie("scorekeeper").value)
        assert "Ruth & Max" in words(joined.get("/history"))
        Table(app).create()
    assert count_games(tmp_path / "new" / DATABASE_NAME) == 2
    assert count_spare_games(user_folder) == [2]


def test_an_offer_never_replaces_games_played_since(tmp_path, user_folder):
    play(tmp_path / "old", 3, user_folder=user_folder)
    with running(tmp_path / "new", user_folder=user_folder) as app:
        table = Table(app)
        offer = fields(table.page("/").text, "/earlier-scorebook")
        table.create()
        assert "no longer offered" in words(table.post("/earlier-scorebook", **offer))
        assert len(table.games()) == 1


def test_the_installed_command_names_the_earlier_scorebook(tmp_path, user_folder):
    key = play(tmp_path / "checkout", 2, user_folder=user_folder)
    with Server(user_folder) as server:
        assert "Found an earlier scorebook, “Our scorebook”, with 2 games" in server.printed
    (spare,) = user_folder.glob("spare-copies/*.sqlite3")
    assert f"restore {spare}" in server.printed
    assert run(user_folder, "restore", spare).returncode == 0
    assert (count_games(user_folder / DATABASE_NAME), play(user_folder, 0)) == (2, key)


def replace_with_another(folder):
    play(folder.parent / "other", 1)
    (folder.parent / "other" / DATABASE_NAME).replace(folder / DATABASE_NAME)


@posix_only
@pytest.mark.parametrize(
    "mistake",
    [
        shutil.rmtree,
        lambda folder: folder.rename(folder.parent / "moved"),
        lambda folder: (folder / DATABASE_NAME).unlink(),
        lambda folder: (folder / DATABASE_NAME).rename(folder / "moved"),
        lambda folder: (folder / f"{DATABASE_NAME}-wal").unlink(),
        replace_with_another,
    ],
)
def test_what_shows_as_saved_outlasts_the_loss_of_its_file(tmp_path, mistake):
    folder = tmp_path / "data"
    with Server(folder) as server:
        server.api("POST", "/games", said())
        mistake(folder)
        assert [server.api("POST", "/games", said())[0] for _ in range(6)] == [201] * 6
        assert server.send("GET", "/health")[0] == 200
    with running(folder) as app:  # after a kill
        table = Table(app)
        assert (len(table.games()), table.key) == (7, server.key)
    if mistake is replace_with_another:
        assert list(map(count_games, folder.glob("replaced-*.sqlite3"))) == [1]


@posix_only
def test_a_database_copied_over_in_place_takes_no_more_saves(tmp_path):
    play(tmp_path / "data", 30)
    play(tmp_path / "other", 1)
    with Server(tmp_path / "data") as server:
        shutil.copyfile(tmp_path / "other" / DATABASE_NAME, tmp_path / "data" / DATABASE_NAME)
        status, answer = server.api("POST", "/games", said())
        assert (status, "copied over" in answer["error"]) == (503, True)
        assert server.send("GET", "/health")[0] == 503
    assert count_games(Backups(tmp_path / "data").list_dated_copies()[-1]) == 30


@pytest.mark.parametrize("command", [("export", "--output", "backup.json"), ("link", "--new")])
def test_a_command_in_the_wrong_folder_starts_nothing(tmp_path, command):
    (backup := tmp_path / "backup.json").write_text("earlier")
    refused = run(tmp_path / "wrong", *(backup if w == backup.name else w for w in command))
    assert (refused.returncode, str(tmp_path / "wrong") in refused.stderr) == (1, True)
    assert (list(tmp_path.iterdir()), backup.read_text()) == ([backup], "earlier")


@pytest.mark.parametrize("kind", ["json", "csv"])
def test_an_empty_export_never_replaces_one_with_games(tmp_path, kind):
    play(tmp_path / "full", 1)
    play(tmp_path / "empty", 0)
    export = ("export", "--format", kind, "--output", tmp_path / "backup")
    assert run(tmp_path / "full", *export).returncode == 0
    before = (tmp_path / "backup").read_bytes()
    assert "has no games" in run(tmp_path / "empty", *export).stderr
    assert (tmp_path / "backup").read_bytes() == before


def test_an_export_never_overwrites_a_database(tmp_path):
    play(tmp_path, 1)
    renamed = Path(shutil.copy(tmp_path / DATABASE_NAME, tmp_path / "keep.json"))
    for path in (tmp_path / DATABASE_NAME, Backups(tmp_path).list_dated_copies()[0], renamed):
        assert "is a database" in run(tmp_path, "export", "--output", path).stderr
        assert count_games(path) == 1


# Root can write anywhere, so it restores once to load everything and then becomes nobody.
RESTORE_AS_A_USER = """
import os, sys
from scorekeeper.cli import main
main(["restore", sys.argv[1]])
os.environ["SCOREKEEPER_INSTANCE"] = sys.argv[2]
if os.geteuid() == 0:
    os.setuid(65534)
main(["restore", sys.argv[3]])
"""


@posix_only
def test_restore_works_on_a_new_computer_from_a_read_only_drive(tmp_path):
    key = play(tmp_path / "old", 2)
    with tempfile.TemporaryDirectory() as drive, tempfile.TemporaryDirectory() as home:
        source = Path(shutil.copy(tmp_path / "old" / DATABASE_NAME, drive))
        for path, mode in ((source, 0o444), (drive, 0o555), (home, 0o777)):
            Path(path).chmod(mode)
        folder = Path(home) / "new" / "data"
        arguments = (tmp_path / "old" / DATABASE_NAME, folder, source)
        command = [sys.executable, "-c", RESTORE_AS_A_USER, *map(str, arguments)]
        done = subprocess.run(command, env=environment(tmp_path / "first"), capture_output=True)
        assert done.stdout.count(b"keeps the key that it had") == 2, done.stderr
        assert (count_games(folder / DATABASE_NAME), play(folder, 0)) == (2, key)


def test_the_wrong_kind_of_file_is_named_with_its_command(tmp_path):
    play(tmp_path, 1)
    copy, backup = Backups(tmp_path).list_dated_copies()[0], tmp_path / "backup.json"
    backup.write_text(json.dumps({"games": [said()]}))
    assert "“scorekeeper restore”" in run(tmp_path, "import", copy).stderr
    refused = run(tmp_path, "restore", backup).stderr
    assert ("is a JSON backup" in refused, f"import {backup}" in refused) == (True, True)
    with running(tmp_path) as app, copy.open("rb") as file:
        assert "copy of a scorebook’s database" in words(Table(app).post("/import", file=file))
