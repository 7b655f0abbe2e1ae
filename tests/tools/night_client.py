"""A client for the nights API, and standings computed independently of the product."""

import math
from collections import defaultdict
from fractions import Fraction

from scorekeeper.book import nights
from tests.tools.samples import get_tonight

FAMILY = ["Ruth", "Nick", "Max", "Sue", "Pat"]
CLUB = [
    *FAMILY,
    *("Alma", "Otto", "June", "Walt", "Bartholomew", "Wilhelmina", "Zoë", "O’Brien", "Ed"),
    *("Mary Ann", "Gus", "Hazel", "Irv", "Lois", "Vern", "Dot", "Hank", "Bea"),
]
PAIRS = [list(pair) for pair in zip(CLUB[0:10:2], CLUB[1:10:2], strict=True)]


class NightClient:
    """Runs a night through the JSON API. `host.call_api` returns a status and a body."""

    def __init__(self, host, night_id=None, **said):
        self.host = host
        self.id = (
            night_id or self.call_api("POST", "/nights", {"date": get_tonight(), **said})["id"]
        )
        self.url = f"/nights/{self.id}"

    def call_api(self, method, path, body=None):
        status, answer = self.host.call_api(method, path, body)
        assert status < 300, answer
        return answer

    def get_refusal(self, path, body=None):
        status, answer = self.host.call_api("PUT", self.url + path, body)
        return status, answer.get("error")

    def get_night(self):
        return self.call_api("GET", self.url)

    def set_present(self, **who):
        return self.call_api("PUT", f"{self.url}/present", who)

    def draw(self, number):
        return self.call_api("PUT", f"{self.url}/rounds/{number}")["rounds"][number - 1]["tables"]

    def enter_totals(self, number, table, *totals):
        return self.call_api(
            "PUT", f"{self.url}/rounds/{number}/tables/{table}", {"totals": totals}
        )

    def play(self, table, *hands):
        for number, hand in enumerate(hands, 1):
            self.call_api("PUT", f"/games/{table['game']}/hands/{number}", hand)

    def get_game(self, table):
        return self.call_api("GET", f"/games/{table['game']}")

    def enter_round_totals(self, number):
        """Draw a round, enter totals for each table, and return them."""
        tables = range(1, len(self.draw(number)) + 1)
        results = [(620 + 35 * table * number, 170 * table - 315) for table in tables]
        for table, totals in enumerate(results, 1):
            self.enter_totals(number, table, *totals)
        return results

    def get_points_and_wins(self):
        found = self.get_night()["standings"]
        return {name: (s["points"], s["wins"]) for s in found for name in s["players"]}


def enable_link(client, night, link):
    client.post(night.url + "/links", link=link, on="yes")
    return getattr(nights.get_night(client.book, night.id), link)


def compute_expected_standings(rounds, results):
    """Return each player's points and wins, from every table's totals in every round."""
    points, wins = defaultdict(int), defaultdict(float)
    for played, totals in zip(rounds, results, strict=True):
        for table, both in zip(played["tables"], totals, strict=True):
            for seat, name in enumerate(table["players"]):
                ours, theirs = both[seat % 2], both[1 - seat % 2]
                points[name] += ours
                wins[name] += (ours > theirs) + (ours == theirs) / 2
        mean = Fraction(sum(map(sum, totals)), 2 * len(totals))
        for name in played["byes"]:
            points[name] += math.floor(mean + Fraction(1, 2))
            wins[name] += 0.5
    return {name: (points[name], wins[name]) for name in points}
