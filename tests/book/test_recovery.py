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
from tests.conftest import open_app
from tests.tools.client import ScorebookClient, extract_text, parse_hidden_fields
from tests.tools.samples import FOUR_HANDS, make_game_json
from tests.tools.server import Server, build_environment, run_command

posix_only = pytest.mark.skipif(os.name != "posix", reason="Needs Unix files and permissions.")


def add_games(folder, games=1, **options):
    """Add games to the scorebook in a folder, and return its key."""
    with open_app(folder, **options) as app:
        client = ScorebookClient(app)
        for _ in range(games):
            client.create_game(*FOUR_HANDS)
        return client.key


def count_games(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("SELECT count(*) FROM game").fetchone()[0]


def count_spare_games(user_folder):
    return sorted(map(count_games, user_folder.glob("spare-copies/*.sqlite3")))


def test_checkout_keeps_its_spare_copy_in_the_users_data_directory(monkeypatch, user_folder):
    monkeypatch.delenv("SCOREKEEPER_INSTANCE", raising=False)
    settings = Settings.from_environment()
    assert (settings.folder, settings.user_folder) == (ROOT / "instance", user_folder.resolve())
    assert user_folder.parent.name.startswith("user")  # and so not the real one


def test_each_scorebook_has_its_own_spare_copy_regardless_of_path(tmp_path, user_folder):
    for games in (3, 0, 1):
        add_games(tmp_path / "instance", games, user_folder=user_folder)
        shutil.rmtree(tmp_path / "instance")
    assert count_spare_games(user_folder) == [1, 3]


def test_moved_checkout_updates_the_same_spare_copy(tmp_path, user_folder):
    add_games(tmp_path / "old", 2, user_folder=user_folder)
    add_games((tmp_path / "old").rename(tmp_path / "new"), 2, user_folder=user_folder)
    assert count_spare_games(user_folder) == [4]


def test_new_checkout_offers_the_earlier_scorebook_in_one_tap(tmp_path, user_folder):
    with open_app(tmp_path / "old", user_folder=user_folder) as app:
        earlier = ScorebookClient(app)
        scorebooks.rename_scorebook(earlier.book, "Kitchen")
        earlier.create_game(*FOUR_HANDS)
    shutil.rmtree(tmp_path / "old")
    with open_app(tmp_path / "new", user_folder=user_folder) as app:
        client = ScorebookClient(app)
        home = client.get_page("/")
        assert "Found an earlier scorebook on this computer. “Kitchen” has 1 game" in extract_text(
            home
        )
        for _ in range(2):  # a double tap
            reply = client.post(
                "/earlier-scorebook", **parse_hidden_fields(home.text, "/earlier-scorebook")
            )
            assert "Your scorebook is restored" in extract_text(reply)
        assert "Found an earlier" not in extract_text(client.get_page("/"))
        joined = app.test_client()
        joined.set_cookie("scorekeeper", earlier.phone.get_cookie("scorekeeper").value)
        assert "Ruth & Max" in extract_text(joined.get("/history"))
        ScorebookClient(app).create_game()
    assert count_games(tmp_path / "new" / DATABASE_NAME) == 2
    assert count_spare_games(user_folder) == [2]


def test_restoring_an_earlier_scorebook_never_replaces_newer_games(tmp_path, user_folder):
    add_games(tmp_path / "old", 3, user_folder=user_folder)
    with open_app(tmp_path / "new", user_folder=user_folder) as app:
        client = ScorebookClient(app)
        offer = parse_hidden_fields(client.get_page("/").text, "/earlier-scorebook")
        client.create_game()
        assert "can no longer be restored" in extract_text(
            client.post("/earlier-scorebook", **offer)
        )
        assert len(client.list_games()) == 1


@pytest.mark.slow
def test_serve_reports_an_earlier_scorebook(tmp_path, user_folder):
    key = add_games(tmp_path / "checkout", 2, user_folder=user_folder)
    with Server(user_folder) as server:
        assert "Found an earlier scorebook, “Our scorebook”, with 2 games" in server.printed
    (spare,) = user_folder.glob("spare-copies/*.sqlite3")
    assert f"restore {spare}" in server.printed
    assert run_command(user_folder, "restore", spare).returncode == 0
    assert (count_games(user_folder / DATABASE_NAME), add_games(user_folder, 0)) == (2, key)


def replace_with_another(folder):
    add_games(folder.parent / "other", 1)
    (folder.parent / "other" / DATABASE_NAME).replace(folder / DATABASE_NAME)


@pytest.mark.slow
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
def test_saved_games_survive_loss_of_the_database_file(tmp_path, mistake):
    folder = tmp_path / "data"
    with Server(folder) as server:
        server.call_api("POST", "/games", make_game_json())
        mistake(folder)
        assert [server.call_api("POST", "/games", make_game_json())[0] for _ in range(6)] == [
            201
        ] * 6
        assert server.send("GET", "/health")[0] == 200
    with open_app(folder) as app:  # after a kill
        client = ScorebookClient(app)
        assert (len(client.list_games()), client.key) == (7, server.key)
    if mistake is replace_with_another:
        assert list(map(count_games, folder.glob("replaced-*.sqlite3"))) == [1]


@pytest.mark.slow
@posix_only
def test_database_overwritten_in_place_rejects_writes(tmp_path):
    add_games(tmp_path / "data", 30)
    add_games(tmp_path / "other", 1)
    with Server(tmp_path / "data") as server:
        shutil.copyfile(tmp_path / "other" / DATABASE_NAME, tmp_path / "data" / DATABASE_NAME)
        status, answer = server.call_api("POST", "/games", make_game_json())
        assert (status, "copied over" in answer["error"]) == (503, True)
        assert server.send("GET", "/health")[0] == 503
    assert count_games(Backups(tmp_path / "data").list_dated_copies()[-1]) == 30


@pytest.mark.slow
@pytest.mark.parametrize("command", [("export", "--output", "backup.json"), ("link", "--new")])
def test_command_in_the_wrong_folder_creates_nothing(tmp_path, command):
    (backup := tmp_path / "backup.json").write_text("earlier")
    refused = run_command(tmp_path / "wrong", *(backup if w == backup.name else w for w in command))
    assert (refused.returncode, str(tmp_path / "wrong") in refused.stderr) == (1, True)
    assert (list(tmp_path.iterdir()), backup.read_text()) == ([backup], "earlier")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["json", "csv"])
def test_empty_export_never_replaces_one_with_games(tmp_path, kind):
    add_games(tmp_path / "full", 1)
    add_games(tmp_path / "empty", 0)
    export = ("export", "--format", kind, "--output", tmp_path / "backup")
    assert run_command(tmp_path / "full", *export).returncode == 0
    before = (tmp_path / "backup").read_bytes()
    assert "has no games" in run_command(tmp_path / "empty", *export).stderr
    assert (tmp_path / "backup").read_bytes() == before


@pytest.mark.slow
def test_export_never_overwrites_a_database(tmp_path):
    add_games(tmp_path, 1)
    renamed = Path(shutil.copy(tmp_path / DATABASE_NAME, tmp_path / "keep.json"))
    for path in (tmp_path / DATABASE_NAME, Backups(tmp_path).list_dated_copies()[0], renamed):
        assert "is a database" in run_command(tmp_path, "export", "--output", path).stderr
        assert count_games(path) == 1


# Root can write anywhere, so it restores once to load everything and then becomes nobody.
RESTORE_AS_NON_ROOT = """
import os, sys
from scorekeeper.cli import main
main(["restore", sys.argv[1]])
os.environ["SCOREKEEPER_INSTANCE"] = sys.argv[2]
if os.geteuid() == 0:
    os.setuid(65534)
main(["restore", sys.argv[3]])
"""


@pytest.mark.slow
@posix_only
def test_restore_works_on_a_new_computer_from_a_read_only_drive(tmp_path):
    key = add_games(tmp_path / "old", 2)
    with tempfile.TemporaryDirectory() as drive, tempfile.TemporaryDirectory() as home:
        source = Path(shutil.copy(tmp_path / "old" / DATABASE_NAME, drive))
        for path, mode in ((source, 0o444), (drive, 0o555), (home, 0o777)):
            Path(path).chmod(mode)
        folder = Path(home) / "new" / "data"
        arguments = (tmp_path / "old" / DATABASE_NAME, folder, source)
        command = [sys.executable, "-c", RESTORE_AS_NON_ROOT, *map(str, arguments)]
        done = subprocess.run(
            command, env=build_environment(tmp_path / "first"), capture_output=True
        )
        assert done.stdout.count(b"keeps the key that it had") == 2, done.stderr
        assert (count_games(folder / DATABASE_NAME), add_games(folder, 0)) == (2, key)


@pytest.mark.slow
def test_wrong_file_type_error_suggests_the_right_command(tmp_path):
    add_games(tmp_path, 1)
    copy, backup = Backups(tmp_path).list_dated_copies()[0], tmp_path / "backup.json"
    backup.write_text(json.dumps({"games": [make_game_json()]}))
    assert "“scorekeeper restore”" in run_command(tmp_path, "import", copy).stderr
    refused = run_command(tmp_path, "restore", backup).stderr
    assert ("is a backup file" in refused, f"import {backup}" in refused) == (True, True)
    with open_app(tmp_path) as app, copy.open("rb") as file:
        assert "copy of a scorebook’s database" in extract_text(
            ScorebookClient(app).post("/import", file=file)
        )
