"""Real server processes, raced and killed."""

import http.client
import itertools
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest

from tests.tools.samples import REFERENCE_HAND, make_game_json
from tests.tools.server import Server

# Pieces of meld add up, so a lost tap and a doubled one both show in the total.
ONE_POINT_MELD_GAME = make_game_json(
    {"trump": "S"}, rules="colliers", seats=2, house_rules={"meld": {"dix": [1, 2]}}
)


class Writer:
    def __init__(self, server, game, side):
        self.server, self.game, self.side, self.acknowledged = server, game, side, 0

    def tap(self):
        """Sends the next tap, which after a failure is the same one again."""
        form = {"once": self.acknowledged, "hand": 1, "fact": f"more.{self.side}", "value": 1}
        headers = {
            "Authorization": f"Bearer {self.server.key}",
            "Content-Type": "application/x-www-form-urlencoded",
        }
        status, _, _ = self.server.send("POST", self.game["url"] + "/tap", urlencode(form), headers)
        assert status == 303
        self.acknowledged += 1

    def tap_until_server_dies(self):
        try:
            for _ in range(300):
                self.tap()
        except (OSError, http.client.HTTPException):
            pass

    def get_stored_meld(self):
        hand = self.server.call_api("GET", f"/games/{self.game['id']}")[1]["hands"][0]
        return hand.get("meld", [0, 0])[self.side] or 0


@pytest.mark.slow
def test_fifty_kills_neither_lose_nor_duplicate_an_acknowledged_tap(tmp_path):
    moments = random.Random(50)
    with Server(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        games = [server.call_api("POST", "/games", ONE_POINT_MELD_GAME)[1] for _ in range(2)]
        writers = [Writer(server, game, side) for game in games for side in (0, 1)]
        for _ in range(50):
            running = [pool.submit(writer.tap_until_server_dies) for writer in writers]
            time.sleep(moments.uniform(0.03, 0.15))
            server.stop()
            for each in running:
                each.result()
            server.port = 0
            server.start()
            for writer in writers:
                assert writer.get_stored_meld() - writer.acknowledged in (0, 1)
                writer.tap()
                assert writer.get_stored_meld() == writer.acknowledged
        assert sum(writer.acknowledged for writer in writers) > 200


@pytest.mark.slow
def test_of_eight_writers_on_one_version_exactly_one_wins(tmp_path, database_url):
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        # Started together on an empty database, so they also race to set it up.
        starting = [pool.submit(Server, tmp_path, database_url=database_url) for _ in range(2)]
        servers = [stack.enter_context(each.result()) for each in starting]
        assert servers[0].key == servers[1].key
        _, game = servers[0].call_api("POST", "/games", make_game_json(REFERENCE_HAND))
        line, bids = threading.Barrier(8), itertools.count(300, 5)

        def race(server, bid, version):
            line.wait()
            path = f"/games/{game['id']}/hands/1"
            return server.call_api(
                "PUT", path, {**REFERENCE_HAND, "bid": bid}, If_Match=f'"{version}"'
            )

        for version in range(1, 11):
            replies = list(pool.map(race, servers * 4, bids, [version] * 8))
            assert sorted(status for status, _ in replies) == [200] + [412] * 7
            assert servers[1].call_api("GET", f"/games/{game['id']}") in replies
