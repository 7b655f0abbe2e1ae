"""The season's route, pages and download."""

import csv
import io

import pytest
import sqlalchemy as sa

from scorekeeper.book import tables
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.night_client import NightClient

PLAYERS = ["Ruth", "=Nick", "Max", "Sue"]


def play_night(client, date, name, ruths_total):
    """Play one round of fixed pairs, in which Ruth and Max face a total of 300."""
    night = NightClient(client, pairs=[PLAYERS[::2], PLAYERS[1::2]], date=date, name=name)
    order = 1 if night.draw(1)[0]["players"][0] in PLAYERS[::2] else -1
    night.enter_totals(1, 1, *[ruths_total, 300][::order])
    return night


@pytest.fixture
def nights(client):
    results = [("01-09", "Elks", 300), ("01-16", "elks", 505), ("01-23", "Moose", -100)]
    return [play_night(client, f"2026-{day}", name, total) for day, name, total in results]


@pytest.mark.parametrize(
    ("query", "ruth"),
    [
        ("", (3, 3, 705, 1.5, 3, 235)),
        ("from=2026-01-16&to=2026-01-23", (3, 2, 405, 1, 2, 203)),
        ("to=2026-01-09&name=&best=", (1, 1, 300, 0.5, 1, 300)),
        ("name=ELKS", (1, 2, 805, 1.5, 2, 403)),
        ("best=1&rank_by=average", (1, 1, 505, 1, 1, 505)),
        ("rank_by=wins", (1, 3, 705, 1.5, 3, 235)),
    ],
)
def test_season_counts_the_nights_asked_for(client, nights, query, ruth):
    rows = client.call_api("GET", f"/season?{query}")[1]["standings"]
    keys = ("rank", "nights", "points", "wins", "rounds", "average")
    assert {"player": "Ruth", **dict(zip(keys, ruth, strict=True))} in rows
    text = client.get_page(f"/season.csv?{query}").data.decode("utf-8-sig")
    written = [{key: str(value).replace("=", "'=") for key, value in row.items()} for row in rows]
    assert list(csv.DictReader(io.StringIO(text))) == written


@pytest.mark.parametrize(
    ("query", "field", "why"),
    [
        ("from=soon", "from", "“soon” is not a date"),
        ("to=2026-02-30", "to", "is not a date"),
        ("from=2026-02-01&to=2026-01-01", "to", "cannot end on Jan 1, 2026"),
        ("best=0", "best", "must be from 1 to"),
        ("best=two", "best", "must be a whole number"),
        ("rank_by=luck", "rank_by", "points, wins or average"),
    ],
)
def test_bad_season_is_refused_by_name(client, query, field, why):
    status, reply = client.call_api("GET", f"/season?{query}")
    assert (status, reply["field"], why in reply["error"]) == (422, field, True)
    page = client.get_page(f"/season?{query}")
    assert (page.status_code, why in extract_text(page)) == (422, True)


def test_unknown_key_is_refused_and_another_scorebook_has_no_season(app, client, nights):
    assert client.call_api("GET", "/season?since=2026-01-01")[0] == 422
    assert ScorebookClient(app, new_book=True).call_api("GET", "/season")[1] == {"standings": []}


def test_pages_say_which_nights_count(client, nights):
    NightClient(client, players=PLAYERS).draw(1)  # it has no result
    assert "3 nights, Jan 9, 2026 to Jan 23, 2026" in extract_text(client.get_page("/season"))
    text = extract_text(client.get_page("/season/player?who=Ruth&best=2"))
    assert "Moose Place 2. Won 0 of 1 round. Does not count. −100" in text
    assert text.count("Does not count") == 1
    assert client.get_page("/season/player?who=Al").status_code == 404


def test_damaged_night_is_left_out_and_named(client, nights):
    with client.book.begin_write() as connection:
        damage = sa.update(tables.night).values(rounds="?")
        connection.execute(damage.where(tables.night.c.id == nights[0].id))
    reply = client.call_api("GET", "/season")[1]
    assert (reply["standings"][0]["nights"], len(reply["left_out"])) == (2, 1)
    assert "is damaged. It is left out." in extract_text(client.get_page("/season"))
