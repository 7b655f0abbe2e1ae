"""A scorebook reached in-process: as a program with the key, and as a phone without scripts."""

import html
import io
import re
from html.parser import HTMLParser

from scorekeeper.book import scorebooks
from tests.tools.samples import get_tonight, make_game_json


def parse_hidden_fields(page, action=""):
    """Return the hidden fields of the first form whose action ends with `action`."""
    ending = f' action="[^"]*{action}"' if action else ""
    form = re.search(f'<form method="post"{ending}.*?</form>', page, re.S)[0]
    found = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form)
    return {name: html.unescape(value) for name, value in found}


class _FormReader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values, self.name, self.is_posted, self.in_textarea = {}, None, False, False

    def handle_starttag(self, tag, attributes):
        given, self.in_textarea = dict(attributes), tag == "textarea"
        self.name = given.get("name", self.name)
        is_unchecked = given.get("type") in ("radio", "checkbox") and "checked" not in given
        if tag == "form":
            self.is_posted = given.get("method") == "post"
        elif self.is_posted and (tag == "input" or "selected" in given) and not is_unchecked:
            self.values[self.name] = given.get("value", "on")

    def handle_endtag(self, tag):
        self.in_textarea = False

    def handle_data(self, data):
        if self.in_textarea:
            self.values[self.name] = data.removeprefix("\r\n")


def parse_form_values(page):
    """Return what a page's forms would post if nothing were changed."""
    reader = _FormReader()
    reader.feed(page)
    return reader.values


def extract_text(response):
    """Return a page's text, without tags and with whitespace collapsed."""
    bare = re.sub(r"<[^>]+>", " ", re.sub(r"</?(b|s|i)\b[^>]*>", "", response.text))
    return " ".join(html.unescape(bare).split())


class ScorebookClient:
    def __init__(self, app, new_book=False):
        self.app, self.api_client, self.phone = app, app.test_client(), app.test_client()
        database = app.extensions["database"]
        self.book = (
            scorebooks.create_scorebook(database)
            if new_book
            else scorebooks.get_first_scorebook(database)
        )
        self.key = scorebooks.get_key(self.book)
        self.api_client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {self.key}"
        self.phone.get(f"/join/{self.key}")
        self.token = parse_hidden_fields(self.phone.get("/join").text)["csrf_token"]

    def call_api(self, method, path, body=None):
        response = self.api_client.open(f"/api{path}", method=method, json=body)
        return response.status_code, response.json

    def create_game(self, *hands, **more):
        game = {"date": get_tonight(), **make_game_json(*hands, **more)}
        response = self.api_client.post("/api/games", json=game)
        assert response.status_code == 201, response.text
        return response.json

    def get_game(self, game):
        return self.api_client.get(f"/api/games/{game['id']}").json

    def list_games(self):
        return self.api_client.get("/api/games").json["games"]

    def get_totals(self, game):
        return self.get_game(game)["sheet"]["totals"]

    def put_hand(self, game, number, hand, **options):
        return self.api_client.put(f"/api/games/{game['id']}/hands/{number}", json=hand, **options)

    def get_page(self, url):
        return self.phone.get(url, follow_redirects=True)

    def post(self, url, **data):
        return self.phone.post(url, data={"csrf_token": self.token, **data}, follow_redirects=True)

    def upload_text(self, text):
        return self.post("/import", file=(io.BytesIO(text.encode()), "old"))

    def get_form(self, game, query="", action="/tap"):
        return parse_hidden_fields(self.get_page(game["url"] + query).text, action)

    def send_answer(self, game, form, value, action="/tap"):
        return self.post(game["url"] + action, **{**form, "value": value})

    def tap(self, game, *values):
        """Answers whatever the game's page asks next, going on from the playing screen."""
        for value in values:
            page = self.get_page(game["url"]).text
            if found := re.search(r'href="([^"]+)">Count the cards', page):
                page = self.get_page(html.unescape(found[1])).text
            response = self.send_answer(game, parse_hidden_fields(page, "/tap"), value)
        return response

    def correct_fact(self, game, hand_id, fact, *values):
        """Correct a fact, and answer any questions that follow with the rest of the values."""
        page = self.get_page(f"{game['url']}?hand={hand_id}&change={fact}")
        for value in values:
            page = self.send_answer(game, parse_hidden_fields(page.text, "/tap"), value)
        return page

    def press(self, game, action, query=""):
        """Submit the undo, redo or remove form of a game's page."""
        return self.post(f"{game['url']}/{action}", **self.get_form(game, query, f"/{action}"))
