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

from tests.tools.samples import REFERENCE, said
from tests.tools.server import Server

# Pieces of meld add up, so a lost tap and a doubled one both show in the total.
COUNTING_BY_ONES = said(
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

    def until_the_server_dies(self):
        try:
            for _ in range(300):
                self.tap()
        except (OSError, http.client.HTTPException):
            pass

    def stored(self):
        hand = self.server.api("GET", f"/games/{self.game['id']}")[1]["hands"][0]
        return hand.get("meld", [0, 0])[self.side] or 0


@pytest.mark.slow
def test_fifty_kills_lose_no_acknowledged_fact_and_double_none(tmp_path):
    moments = random.Random(50)
    with Server(tmp_path) as server, ThreadPoolExecutor(4) as pool:
        games = [server.api("POST", "/games", COUNTING_BY_ONES)[1] for _ in range(2)]
        writers = [Writer(server, game, side) for game in games for side in (0, 1)]
        for _ in range(50):
            running = [pool.submit(writer.until_the_server_dies) for writer in writers]
            time.sleep(moments.uniform(0.03, 0.15))
            server.stop()
            for each in running:
                each.result()
            server.port = 0
            server.start()
            for writer in writers:
                assert writer.stored() - writer.acknowledged in (0, 1)
                writer.tap()
                assert writer.stored() == writer.acknowledged
        assert sum(writer.acknowledged for writer in writers) > 200


def test_of_eight_writers_on_one_version_exactly_one_wins(tmp_path, database_url):
    with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
        # Started together on an empty database, so they also race to set it up.
        starting = [pool.submit(Server, tmp_path, database_url=database_url) for _ in range(2)]
        servers = [stack.enter_context(each.result()) for each in starting]
        assert servers[0].key == servers[1].key
        _, game = servers[0].api("POST", "/games", said(REFERENCE))
        line, bids = threading.Barrier(8), itertools.count(300, 5)

        def race(server, bid, version):
            line.wait()
            path = f"/games/{game['id']}/hands/1"
            return server.api("PUT", path, {**REFERENCE, "bid": bid}, If_Match=f'"{version}"')

        for version in range(1, 11):
            replies = list(pool.map(race, servers * 4, bids, [version] * 8))
            assert sorted(status for status, _ in replies) == [200] + [412] * 7
            assert servers[1].api("GET", f"/games/{game['id']}") in replies
