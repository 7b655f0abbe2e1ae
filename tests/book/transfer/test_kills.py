"""A server that is killed during a replace, or its undo, leaves all of it or none of it."""

import http.client
import json
import re
import sys
from contextlib import suppress
from itertools import count

import pytest

from tests.bench.big_book import preview_import, wait_for_import
from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import FOUR_HANDS, THREE_HANDS, TODAY, make_game_json
from tests.tools.server import Server

COMMAND = (sys.executable, "-m", "tests.tools.dying_server")


def get_page(server, path):
    return server.send("GET", path, headers={"Authorization": f"Bearer {server.key}"})[2].decode()


def post_form(server, path, body=None):
    kind = "application/x-www-form-urlencoded"
    headers = {"Authorization": f"Bearer {server.key}", "Content-Type": kind}
    wait_for_import(server, *server.send("POST", path, body, headers))


def read_state(server):
    backup = json.loads(get_page(server, "/export.json"))
    can_undo = "/undo" in get_page(server, "/imports")
    return backup["games"], backup["nights"], len(backup["deleted_games"]), can_undo


def kill_at_each_write(server, fuse, prepare):
    """Kill an action later and later until it is done. Return the states, the first one first."""
    states = [read_state(server)]
    for writes in count(1, 3):
        path, body = prepare()
        fuse.write_text(str(writes))
        with suppress(OSError, http.client.HTTPException):
            post_form(server, path, body)
        if fuse.exists():
            fuse.unlink()
        else:
            server.stop()
            server.port = 0
            server.start()
        states.append(read_state(server))
        if states[-1] != states[0]:
            return states
    return None


@pytest.mark.slow
def test_replace_and_undo_are_all_or_nothing(tmp_path, database_url):
    fuse = tmp_path / "fuse"
    options = {"database_url": database_url, "command": COMMAND, "FUSE": str(fuse)}
    with Server(tmp_path / "data", **options) as server:
        for game_id in "ab":
            server.call_api("POST", "/games", make_game_json(*FOUR_HANDS, id=game_id, date=TODAY))
        NightClient(server, players=CLUB[:4], date=TODAY).enter_round_totals(1)
        backup = json.loads(get_page(server, "/export.json"))
        for game in backup["games"][:2]:
            game["hands"] = THREE_HANDS[::-1]
        backup["games"].append(backup["games"][0] | {"id": "new"})
        backup["nights"][0]["name"] = "Elks"

        def prepare_import():
            return preview_import(server, json.dumps(backup).encode())[0], "all=file"

        before, *killed, after = kill_at_each_write(server, fuse, prepare_import)
        assert (len(killed) > 3, after) == (True, (backup["games"], backup["nights"], 2, True))
        link = re.search('href="([^"]+/undo)"', get_page(server, "/imports"))[1]
        _, *killed, undone = kill_at_each_write(server, fuse, lambda: (link, None))
        assert (len(killed) > 3, undone) == (True, before)
