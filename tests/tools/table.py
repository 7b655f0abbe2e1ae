"""A scorebook reached in-process: as a program with the key, and as a phone without scripts."""

import html
import re

from scorekeeper.book import scorebooks
from tests.tools.samples import said


def fields(page, action=""):
    """The hidden fields of the first form on a page whose action ends so."""
    ending = f' action="[^"]*{action}"' if action else ""
    form = re.search(f'<form method="post"{ending}.*?</form>', page, re.S)[0]
    found = re.findall(r'type="hidden" name="([^"]+)" value="([^"]*)"', form)
    return {name: html.unescape(value) for name, value in found}


def words(response):
    """What a person reads on a page."""
    bare = re.sub(r"<[^>]+>", " ", re.sub(r"</?(b|s|i)\b[^>]*>", "", response.text))
    return " ".join(html.unescape(bare).split())


class Table:
    def __init__(self, app, new_book=False):
        self.app, self.program, self.phone = app, app.test_client(), app.test_client()
        database = app.extensions["database"]
        self.book = (
            scorebooks.create_scorebook(database)
            if new_book
            else scorebooks.get_first_scorebook(database)
        )
        self.key = scorebooks.get_key(self.book)
        self.program.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {self.key}"
        self.phone.get(f"/join/{self.key}")
        self.token = fields(self.phone.get("/join").text)["csrf_token"]

    def api(self, method, path, body=None):
        response = self.program.open(f"/api{path}", method=method, json=body)
        return response.status_code, response.json

    def create(self, *hands, **more):
        response = self.program.post("/api/games", json=said(*hands, **more))
        assert response.status_code == 201, response.text
        return response.json

    def get(self, game):
        return self.program.get(f"/api/games/{game['id']}").json

    def games(self):
        return self.program.get("/api/games").json["games"]

    def totals(self, game):
        return self.get(game)["sheet"]["totals"]

    def put(self, game, number, hand, **options):
        return self.program.put(f"/api/games/{game['id']}/hands/{number}", json=hand, **options)

    def page(self, url):
        return self.phone.get(url, follow_redirects=True)

    def post(self, url, **data):
        return self.phone.post(url, data={"csrf_token": self.token, **data}, follow_redirects=True)

    def form(self, game, query="", action="/tap"):
        return fields(self.page(game["url"] + query).text, action)

    def send(self, game, form, value, action="/tap"):
        return self.post(game["url"] + action, **{**form, "value": value})

    def tap(self, game, *values):
        """Answers whatever the game's page asks next, going on from the playing screen."""
        for value in values:
            page = self.page(game["url"]).text
            if found := re.search(r'href="([^"]+)">Count the cards', page):
                page = self.page(html.unescape(found[1])).text
            response = self.send(game, fields(page, "/tap"), value)
        return response

    def change(self, game, hand_id, fact, *values):
        """Correct a fact, and answer any questions that follow with the rest of the values."""
        page = self.page(f"{game['url']}?hand={hand_id}&change={fact}")
        for value in values:
            page = self.send(game, fields(page.text, "/tap"), value)
        return page

    def press(self, game, action, query=""):
        """Undo, redo or remove."""
        return self.post(f"{game['url']}/{action}", **self.form(game, query, f"/{action}"))
