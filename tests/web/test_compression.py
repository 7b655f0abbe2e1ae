import gzip
import re

import pytest

from tests.tools.client import parse_hidden_fields
from tests.tools.night_client import FAMILY, NightClient
from tests.tools.samples import REFERENCE_HAND, THREE_HANDS

GZIP = {"Accept-Encoding": "gzip, deflate"}


@pytest.mark.parametrize(
    "path", ["/games/g", "/calculator?game=g", "/api/games/g", "/export.json", "{}/game.css"]
)
def test_pages_json_and_static_files_are_gzipped_on_request(client, path):
    client.create_game(*THREE_HANDS, id="g")
    path = path.format(client.app.config["ASSETS"])
    plain, packed = client.phone.get(path), client.phone.get(path, headers=GZIP)
    assert (plain.content_encoding, packed.content_encoding) == (None, "gzip")
    assert len(gzip.decompress(packed.data)) == len(plain.data) > len(packed.data)
    assert "Accept-Encoding" in packed.headers["Vary"]


def test_static_file_is_immutable_and_needs_no_key(app):
    reply = app.test_client().get(app.config["ASSETS"] + "/main.js")
    assert (reply.mimetype, reply.cache_control.immutable) == ("text/javascript", True)
    assert "Cookie" not in reply.headers["Vary"]


def test_compressed_game_keeps_its_etag(client):
    game = client.create_game(*THREE_HANDS)
    etag = client.api_client.get("/api" + game["url"], headers=GZIP).headers["ETag"]
    again = client.api_client.get("/api" + game["url"], headers={**GZIP, "If-None-Match": etag})
    assert (etag, again.status_code) == ('"1"', 304)
    assert (
        client.put_hand(game, 1, REFERENCE_HAND, headers={**GZIP, "If-Match": etag}).status_code
        == 200
    )


def test_no_page_with_a_key_or_link_is_compressed(client):
    game, night = client.create_game(), NightClient(client, players=FAMILY)
    shown = client.post(game["url"] + "/watch", watch="on").text
    for link in ("players_link", "board_link"):
        shown += client.post(night.url + "/links", link=link, on="yes").text
    links = set(re.findall(r"/(?:watch|night|board)/\w+", shown))
    assert len(links) == 3
    for path in ("/invite", "/scorebook/sign-out", "/scorebook/key", night.url + "/links", *links):
        reply = client.phone.get(path, headers=GZIP, follow_redirects=True)
        assert (reply.status_code, reply.content_encoding) == (200, None), path


def test_form_token_differs_in_every_page_and_each_one_works(client):
    tokens = [
        parse_hidden_fields(client.get_page("/scorebook").text)["csrf_token"] for _ in range(2)
    ]
    assert not any(tokens[0][n : n + 10] in tokens[1] for n in range(len(tokens[0]) - 10))
    forged = [tokens[0][:-8] + "0" * 8, "0" + tokens[0], "~zz", ""]
    replies = [
        client.post("/scorebook", csrf_token=token, name="Ours") for token in tokens + forged
    ]
    assert [reply.status_code for reply in replies] == [200] * 2 + [400] * 4
