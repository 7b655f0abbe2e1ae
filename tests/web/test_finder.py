"""Help me find our game, and the house rules form's newer fields."""

import html
import json
import re

import pytest

from scorekeeper.book import saved_rules
from scorekeeper.pinochle import finder
from scorekeeper.pinochle.rule_sets import RULE_SETS
from scorekeeper.pinochle.validation.rules import parse_rules
from scorekeeper.screens.finder import FORM_PARTS, FinderStep, build_query
from tests.tools.client import extract_text, parse_form_values


def follow(client, page, *labels):
    for label in labels:
        links = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>(.*?)</a>', page.text, re.S)
        url = next(url for url, text in links if label in html.unescape(text))
        page = client.get_page(html.unescape(url))
    return page


def submit(client, page, **changes):
    return client.post(page.request.url, **parse_form_values(page.text) | changes)


def test_answers_lead_to_a_sample_that_can_be_corrected_and_saved(client):
    answers = ("4 players", "One deck", "Bids start at 250", "25", "Yes, 3")
    page = submit(client, follow(client, client.get_page("/find-game"), *answers), target="120")
    assert "Points over the bid count too" in extract_text(page)
    page = submit(client, follow(client, page, "Making the bid"), bidder_scores="bid")
    assert "Points over the bid do not count" in extract_text(page)
    page = submit(client, page, name="Novak’s")
    assert "Novak’s" in extract_text(page)
    assert saved_rules.load_saved_rules(client.book)["Novak’s"].house == {
        **{"scale": 1, "meld": {"run": [25, 150]}, "pass_cards": 3},
        **{"target": 120, "bidder_scores": "bid"},
    }


@pytest.mark.parametrize("players", range(2, 9))
def test_every_answer_gives_rules_that_the_forms_leave_as_they_are(client, players):
    for deck in finder.Deck:
        for rules in finder.list_candidates(players, deck):
            for run in finder.list_run_values(rules)[-1:]:
                rules = finder.set_run_value(rules, run)
            for step in (FinderStep.ENDING, list(FORM_PARTS)[players - 2]):
                form = client.phone.get(
                    "/find-game", query_string=build_query(step, players, rules)
                )
                sample = submit(client, form)
                assert "Yes, save our game" in sample.text, extract_text(sample)
                house = sample.request.args["house"]
                assert parse_rules(rules.key, json.loads(house)) == rules


def test_every_rule_set_can_be_found():
    found = (
        r for n in range(2, 9) for deck in finder.Deck for r in finder.list_candidates(n, deck)
    )
    assert {rules.key for rules in found} == set(RULE_SETS)


@pytest.mark.parametrize(
    "query",
    ["step=deck", "step=run&players=3", "step=sample&players=4&house=5", "step=game&players=9"],
)
def test_bad_address_is_refused(client, query):
    assert client.get_page(f"/find-game?{query}").status_code == 422


def test_saved_rules_are_copied_under_a_new_name(client):
    house = {"units": [[250, 2], [300, 3]], "kitty": True, "lose_at": -50, "notes": "A\nB"}
    saved_rules.save_rules(client.book, "Ours", parse_rules("auction", house))
    page = follow(client, client.get_page("/house-rules"), "Copy under a new name")
    assert "already called" in extract_text(submit(client, page, name="Ours", kitty="False"))
    submit(client, page, name="Theirs", **{"units-4": "400", "units-5": "9"})
    saved = saved_rules.load_saved_rules(client.book)
    assert saved["Ours"].house == house
    assert saved["Theirs"].house == house | {"units": [[250, 2], [300, 3], [400, 9]]}


def test_half_filled_row_is_refused_and_kept(client):
    page = client.get_page("/house-rules/edit?from=partnership")
    page = submit(client, page, name="Ours", **{"bid_steps-2": "300"})
    assert "needs both numbers" in extract_text(page)
    assert parse_form_values(page.text)["bid_steps-2"] == "300"


def test_changing_scale_converts_bid_steps_and_mercy_rules(client):
    page = client.get_page("/house-rules/edit?from=partnership")
    values = parse_form_values(submit(client, page, lose_at="500", rescale="1").text)
    assert (values["bid_steps-1"], values["lose_at"]) == ("1", "50")
