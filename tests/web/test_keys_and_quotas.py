"""Key revocation and secrecy, and the limits of a public server."""

import io
import logging
import os
import re
import shutil
import socket
import subprocess
import time

import pytest

from scorekeeper.book import nights, quota, scorebooks
from scorekeeper.book.backups import Backups
from scorekeeper.book.restore import restore_copy
from scorekeeper.book.sqlite_files import DATABASE_NAME
from scorekeeper.cli import main, ports
from scorekeeper.web import access
from tests.conftest import open_app
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.night_client import FAMILY, NightClient
from tests.tools.samples import FOUR_HANDS, REFERENCE_HAND, make_game_json
from tests.tools.server import COMMAND, Server, build_environment, run_command


def enable_links(client):
    """Turn on a game's watch link and a night's two links, and return their addresses."""
    game, night = (
        client.create_game(*FOUR_HANDS, id="game"),
        NightClient(client, players=FAMILY, id="night"),
    )
    watch = re.search(r"/watch/\w+", client.post(game["url"] + "/watch", watch="on").text)[0]
    for link in ("players_link", "board_link"):
        client.post(night.url + "/links", link=link, on="yes")
    stored = nights.get_night(client.book, night.id)
    return [watch, f"/night/{stored.players_link}", f"/board/{stored.board_link}"]


def is_accepted(app, key):
    return scorebooks.find_by_key(app.extensions["database"], key) is not None


@pytest.mark.parametrize("since", ["sound", "damaged", "missing"])
@pytest.mark.parametrize("source", ["dated", "kept elsewhere"])
def test_replaced_key_stays_revoked_after_a_restore(tmp_path, since, source):
    folder = tmp_path / "data"
    with open_app(folder) as app:
        tables = [ScorebookClient(app), ScorebookClient(app, new_book=True)]
        links = [link for client in tables for link in enable_links(client)]
    (dated,) = Backups(folder).list_dated_copies()
    copies = {"kept elsewhere": tmp_path / "copy", "dated": dated.with_stem("scorebook-2020-01-01")}
    shutil.copy(dated, copies[source])
    with open_app(folder) as app:
        books = [
            scorebooks.find_by_key(app.extensions["database"], client.key) for client in tables
        ]
        for book in books:
            scorebooks.replace_key(book)
        current = list(map(scorebooks.get_key, books))
    if since == "damaged":
        (folder / DATABASE_NAME).write_bytes(b"not a database" * 100)
    elif since == "missing":
        (folder / DATABASE_NAME).unlink()
    assert restore_copy(Backups(folder), copies[source]).keeps_current_key
    with open_app(folder) as app:
        keys = [*(client.key for client in tables), *current]
        assert [is_accepted(app, key) for key in keys] == [False, False, True, True]
        assert {app.test_client().get(link).status_code for link in links} == {404}


def test_key_replaced_on_another_computer_stays_revoked_after_restoring_that_copy(tmp_path):
    with open_app(tmp_path / "desktop") as app:
        leaked, links = ScorebookClient(app).key, enable_links(ScorebookClient(app))
    with open_app(shutil.copytree(tmp_path / "desktop", tmp_path / "laptop")) as app:
        scorebooks.replace_key(ScorebookClient(app).book)
        current = ScorebookClient(app).key
    restore_copy(Backups(tmp_path / "desktop"), tmp_path / "laptop" / DATABASE_NAME)
    with open_app(tmp_path / "desktop") as app:
        assert (is_accepted(app, leaked), is_accepted(app, current)) == (False, True)
        assert {app.test_client().get(link).status_code for link in links} == {404}


def test_running_an_old_checkout_restores_no_revoked_key_and_loses_no_game(tmp_path, user_folder):
    def play(name, games, *, replace_key=False):
        with open_app(tmp_path / name, user_folder=user_folder) as app:
            for _ in range(games):
                ScorebookClient(app).create_game(REFERENCE_HAND)
            if replace_key:
                scorebooks.replace_key(ScorebookClient(app).book)
            return ScorebookClient(app).key

    play("old", 1)
    shutil.copytree(tmp_path / "old", tmp_path / "new")
    with open_app(tmp_path / "old") as app:
        for number in range(20):
            scorebooks.rename_scorebook(ScorebookClient(app).book, f"Name {number}")
    current = play("new", 2, replace_key=True)
    assert [play("old", 0), play("new", 0)] == [current, current]
    play("old", 0)
    with open_app(tmp_path / "third", user_folder=user_folder) as app:
        assert "has 3 games" in extract_text(ScorebookClient(app).get_page("/"))


def test_disabled_link_stays_disabled_after_a_restore_and_others_stay_enabled(tmp_path):
    with open_app(tmp_path) as app:
        links = enable_links(ScorebookClient(app))
    copy = shutil.copy(
        tmp_path / DATABASE_NAME, tmp_path / "backups" / "scorebook-2020-01-01.sqlite3"
    )
    with open_app(tmp_path) as app:
        ScorebookClient(app).post("/games/game/watch", watch="off")
        ScorebookClient(app).post("/nights/night/links", link="players_link")
    for path in Backups(tmp_path).list_dated_copies()[1:]:
        path.unlink()
    shutil.copy(copy, tmp_path / DATABASE_NAME)  # by hand, with nothing later to go by
    with open_app(tmp_path) as app:
        assert [app.test_client().get(link).status_code for link in links] == [404, 404, 200]


@pytest.mark.skipif(os.name != "posix", reason="Uses Unix permissions.")
def test_only_the_owner_can_read_a_file_that_holds_the_key(tmp_path, user_folder):
    def list_modes():
        files = [*folder.rglob("*.sqlite3*"), *user_folder.rglob("*.sqlite3*")]
        assert len(files) == 5  # with the database's two logs
        return {path.stat().st_mode & 0o077 for path in files}

    folder = tmp_path / "instance"
    folder.mkdir(mode=0o755)
    for _ in range(2):
        with open_app(folder, user_folder=user_folder) as app:
            ScorebookClient(app).create_game()
            assert list_modes() == {0}
        for path in folder.rglob("*.sqlite3"):
            path.chmod(0o644)  # as an earlier release left it


@pytest.mark.parametrize(
    ("flags", "host"),
    [([], None), (["--behind-proxy"], "127.0.0.1"), (["--behind-proxy", "--host", "::"], "::")],
)
def test_server_behind_a_proxy_listens_on_loopback(tmp_path, monkeypatch, flags, host):
    def listen(_folder, asked, _port):
        raise SystemExit([asked])

    monkeypatch.setenv("SCOREKEEPER_INSTANCE", str(tmp_path))
    monkeypatch.setattr(ports, "listen_on_port", listen)
    with pytest.raises(SystemExit) as stopped:
        main(["serve", *flags])
    assert stopped.value.code == [host]


@pytest.mark.slow
def test_no_key_is_printed_to_the_systemd_journal(tmp_path):
    journal, folder = tmp_path / "journal", tmp_path / "data"
    with journal.open("wb") as output:
        stream = f"{journal.stat().st_dev}:{journal.stat().st_ino}"
        command = [*COMMAND, "serve", "--host", "127.0.0.1", "--port", "0", "--no-browser"]
        env = build_environment(folder, JOURNAL_STREAM=stream)
        with subprocess.Popen(command, env=env, stdout=output, stderr=output) as server:
            while b"Ctrl+C" not in journal.read_bytes() and server.poll() is None:
                time.sleep(0.1)
            server.kill()
    # A terminal that a service started has the variable too, but is not the journal.
    key = run_command(folder, "link", JOURNAL_STREAM=stream).stdout.strip().rpartition("/join/")[2]
    printed = journal.read_text(encoding="utf-8")
    assert (len(key), key in printed, "█" in printed) == (24, False, False)
    assert "scorekeeper link" in printed


@pytest.mark.parametrize("path", ["/join/{}", "/watch/abc123", "/night/abc123", "/board/abc123"])
def test_error_log_omits_keys_and_link_tokens(tmp_path, caplog, path):
    def fail():
        raise RuntimeError(f"No use for {client.key}")

    with open_app(tmp_path) as app:
        client, app.testing = ScorebookClient(app), False
        app.before_request_funcs[None].insert(0, fail)
        assert app.test_client().get(path.format(client.key)).status_code == 500
        logging.getLogger("waitress").error("Exception while serving %s", path.format(client.key))
    assert ("No use for" in caplog.text, "while serving" in caplog.text) == (True, True)
    assert (client.key in caplog.text, "abc123" in caplog.text) == (False, False)


def test_browser_launch_link_has_no_key_and_works_once(tmp_path, monkeypatch):
    with open_app(tmp_path) as app:
        client = ScorebookClient(app)
        link = f"/join/{access.make_ticket(app, client.book)}"
        assert (client.key in link, app.test_client().get(link).status_code) == (False, 303)
        assert app.test_client().get(link).status_code == 401
        app.extensions["used_tickets"].clear()
        monkeypatch.setattr(access, "TICKET_SECONDS", -1)
        assert app.test_client().get(link).status_code == 401


@pytest.fixture
def public(tmp_path, database_url, monkeypatch):
    monkeypatch.setattr(quota, "MAX_SCOREBOOK_BYTES", 1_000_000)
    with open_app(tmp_path, database_url, public=True) as app:
        yield app


def test_quota_applies_to_each_visitor_scorebook_separately(public):
    owner, visitor, neighbor = (
        ScorebookClient(public),
        *(ScorebookClient(public, new_book=True) for _ in range(2)),
    )
    large = make_game_json(*[{**REFERENCE_HAND, "note": "x" * 1000}] * 100)
    replies = [visitor.call_api("POST", "/games", large) for _ in range(12)]
    assert [status for status, _ in replies] == [201] * 10 + [413] * 2
    assert "allows a scorebook 1 MB" in replies[-1][1]["error"]
    assert len(visitor.get_page("/export.json").json["games"]) == 10
    scorebooks.replace_key(visitor.book)
    assert neighbor.call_api("POST", "/games", large)[0] == 201
    assert {owner.call_api("POST", "/games", large)[0] for _ in range(12)} == {201}


def test_pending_uploads_count_toward_the_quota(public):
    visitor = ScorebookClient(public, new_book=True)
    replies = [visitor.post("/import", file=(io.BytesIO(b"x" * 400_000), "a")) for _ in range(3)]
    assert [reply.status_code == 413 for reply in replies] == [False, False, True]
    assert "Files waiting to be imported count" in extract_text(replies[-1])


@pytest.mark.slow
def test_public_server_rejects_a_large_body_before_reading_it(tmp_path):
    with (
        Server(tmp_path, "--public") as server,
        socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection,
    ):
        connection.sendall(b"POST /import HTTP/1.1\r\nContent-Length: 61000000\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 413"
