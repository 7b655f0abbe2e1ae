"""A person who taps through a game's pages at random, and may cancel or walk off at any step."""

import html
import os
import re
from dataclasses import replace
from random import Random

import pytest

from scorekeeper.book import queries, tables
from scorekeeper.book.models import GameFilter
from scorekeeper.pinochle.card_points import fill_card_points
from scorekeeper.pinochle.entry.answers import is_caller_unknown
from scorekeeper.pinochle.entry.drafts import decode_draft
from scorekeeper.pinochle.entry.facts import NoTricks
from scorekeeper.pinochle.kinds import get_kind
from scorekeeper.pinochle.sheet import score_game
from tests.conftest import open_app
from tests.tools.client import ScorebookClient, extract_text, parse_hidden_fields

LONG_AGO = "2020-05-01"
SEEDS = int(os.environ.get("SCOREKEEPER_TEST_SEEDS", 1))
GAMES = {
    "firehouse": {"house_rules": {"hands": 3}},
    "partnership": {"rules": "partnership", "house_rules": {"hands": 3, "moon": 500}},
    "three-handed": {"rules": "three-handed", "seats": 3, "house_rules": {"hands": 3}},
    "colliers for two": {"rules": "colliers", "seats": 2, "start": [600, 620]},
    "colliers for three": {"rules": "colliers", "seats": 3, "start": [600, 620, 590]},
}
STATUSES = {
    "in play": None,
    "played out": None,
    "stopped": ("/stop", {}),
    "awarded": ("/stop", {"award": 1}),
    "put aside": ("/state", {"to": "aside"}),
}


class RandomUser:
    """Taps at random, but always gives the same answer about a hand's tricks."""

    def __init__(self, client, game, random):
        self.client, self.game, self.random = client, game, random
        self.seed = random.random()

    def load(self):
        return queries.get_game(self.client.book, self.game["id"])

    def list_trickless_sides(self, hand_id, cards):
        pointless = [side for side, points in enumerate(cards) if points == 0]
        return tuple(s for s in pointless if Random(f"{self.seed} {hand_id} {s}").random() < 0.6)

    def take_snapshot(self):
        stored = self.load()
        summaries = list(queries.iter_summaries(self.client.book, GameFilter()))
        return stored.game, stored.evening, stored.sheet.as_json(), summaries

    def answer(self, page):
        """Tap one of the answers on a page, with a leaning to none or all of the card points."""
        if counting := re.search(r'href="([^"]+)">Count the cards', page.text):
            page = self.client.get_page(html.unescape(counting[1]))
        forms = re.findall(r'<form method="post" action="[^"]*/tap".*?</form>', page.text, re.S)
        form = forms[0] if self.random.random() < 0.9 else self.random.choice(forms)
        sent = parse_hidden_fields(form)
        values = re.findall(r'<button name="value" value="([^"]*)"', form) or ["0", "20", "-40"]
        if sent["fact"] == "tricks":
            value = self.answer_tricks(sent, values)
        elif self.random.random() < 0.5:
            value = self.random.choice([values[0], values[-1]])
        else:
            value = self.random.choice(values[:12] if "meld" in sent["fact"] else values)
        return self.client.send_answer(self.game, sent, value)

    def answer_tricks(self, sent, offered):
        record = self.load().record
        row = decode_draft(record, record.find_row(int(sent["hand"])), sent.get("draft", "")).row
        outcomes = get_kind(record.game).score_trick_answers(row.hand, row.before.totals)
        truth = self.list_trickless_sides(
            int(sent["hand"]), fill_card_points(record.game.rules, row.hand)
        )
        sides = {value: NoTricks().parse(value) for value in offered}
        true = (v for v in offered if outcomes.get(sides[v]) == outcomes.get(truth))
        return next(value for value in true if {*sides[value]} <= {*truth})

    def play(self, hands):
        for _ in range(60):
            if (sheet := self.load().sheet).is_finished or sheet.now.played >= hands:
                return
            self.answer(self.client.get_page(self.game["url"]))

    def correct(self):
        """Begin a correction, and go on until it is stored, canceled or abandoned."""
        before, version = self.take_snapshot(), self.load().record.version
        hand_id = self.random.choice(self.load().record.hand_ids)
        facts = self.client.get_page(f"{self.game['url']}?hand={hand_id}").text
        links = re.findall(r'<li>\s*<a href="([^"]+)"', facts)
        likely = [link for link in links if re.search("cards|meld|bidder", link)]
        page = self.client.get_page(html.unescape(self.random.choice(links + likely * 2)))
        while "/tap" in page.text and self.load().record.version == version:
            assert self.take_snapshot() == before
            if self.random.random() < 0.2:
                if cancel := re.search(r'href="([^"]+)">Cancel', page.text):
                    self.client.get_page(html.unescape(cancel[1]))
                break
            page = self.answer(page)
            assert page.status_code in (200, 422), extract_text(page)
        if self.load().record.version == version:
            assert self.take_snapshot() == before
        else:
            self.check_still_scored(hand_id, before[0])

    def check_still_scored(self, hand_id, earlier):
        """Assert that a scored hand is still scored, unless its tricks have yet to be played."""
        record = self.load().record
        row = record.find_row(hand_id)
        if row and row.is_open and not score_game(earlier).get_row(row.index).is_open:
            assert row.index == len(record.hand_ids) - 1
            assert not (record.game.is_cut_short or row.hand.cards.has_any)

    def amend(self):
        url, stored = self.game["url"], self.load()
        details = {"first_dealer": stored.game.first_dealer, "date": stored.game.date}
        path, form = self.random.choice(
            [
                ("/stop", {"version": stored.record.version}),
                ("/stop", {"award": 0}),
                ("/state", {"to": "unstopped"}),
                ("/state", {"to": "playing"}),
                ("/details", {**details, "goal": stored.game.rules.goal + 1}),
                ("/details", {**details, "goal": stored.game.rules.original_rules.goal}),
                ("/details", {**details, "goal": stored.game.rules.goal, "date": "2021-01-01"}),
                ("/carried-over", {"totals-0": 700, "totals-1": 720, "hands": 0}),
            ]
        )
        self.client.post(url + path, **form)

    def check_scores(self):
        """Assert that each hand scores as if every question had been asked on first entry."""
        record = self.load().record
        for row in (row for row in record.sheet.rows if row.result):
            game, totals = record.game, row.before.totals
            assert not is_caller_unknown(game, row.hand, totals)
            if row.hand.cards.is_complete:
                truth = self.list_trickless_sides(record.get_hand_id(row), row.hand.cards)
                right = get_kind(game).score_hand(replace(row.hand, no_tricks=truth), totals)
                assert (row.result.scores, row.result.railroad) == (right.scores, right.railroad)
        if record.sheet.is_finished and record.game.awarded is None:
            assert not any(row.is_open for row in record.sheet.rows[:-1])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("status", STATUSES)
@pytest.mark.parametrize("kind", GAMES)
def test_only_a_completed_action_changes_a_game_and_undo_restores_it(tmp_path, kind, status, seed):
    random = Random(f"{kind} {status} {seed}")
    with open_app(tmp_path) as app:
        client = ScorebookClient(app)
        player = RandomUser(client, client.create_game(date=LONG_AGO, **GAMES[kind]), random)
        player.play(hands=9 if status == "played out" else 2)
        if STATUSES[status]:
            path, form = STATUSES[status]
            client.post(player.game["url"] + path, version=player.load().record.version, **form)
        if random.random() < 0.7:  # as if all that had been on the evening of its date
            with client.book.begin_write() as connection:
                connection.execute(tables.game.update().values(played_on=None))
        for _ in range(12):
            before, stored = player.take_snapshot(), player.load()
            is_playing = stored.sheet.current and not stored.game.put_aside
            chance = random.random()
            if chance < 0.2:
                player.amend()
            elif is_playing and (chance < 0.45 or not stored.game.hands):
                page = player.answer(client.get_page(player.game["url"]))
                while "draft=" in page.request.url:
                    page = player.answer(page)
            elif stored.game.hands:
                player.correct()
            player.check_scores()
            if player.load().record.version != stored.record.version:
                after = player.take_snapshot()
                client.press(player.game, "undo")
                assert player.take_snapshot() == before
                client.press(player.game, "redo")
                assert player.take_snapshot() == after
