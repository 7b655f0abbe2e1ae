"""Changing a game's rules after it has begun, and inserting a forgotten hand."""

import html
import re

import pytest

from scorekeeper.book import saved_rules
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.tools.client import extract_text, parse_form_values
from tests.tools.night_client import CLUB, NightClient
from tests.tools.samples import (
    AUCTION_HAND,
    FOUR_HANDS,
    RAILROAD,
    REFERENCE_HAND,
    THREE_HANDS,
    make_hand,
)


def preview(client, game, query="", **changes):
    """Return the preview's text, and a function that accepts it."""
    url = f"{game['url']}/rules{query}"
    form = parse_form_values(client.get_page(url).text) | changes
    page = client.post(url, **form)
    token = re.search(r'name="previewed" value="(\w+)"', page.text)
    return extract_text(page), lambda: client.post(url, **form, previewed=html.unescape(token[1]))


def test_new_totals_are_shown_first_and_the_change_can_be_undone(client):
    game = client.create_game(REFERENCE_HAND)
    text, accept = preview(client, game, set_to_opponents="True", hands="3")
    assert "Ruth & Max −285 0 Nick & Sue 140 425 Next: Hand 2 of 3." in text
    assert client.get_game(game) == game
    accept()
    assert client.get_game(game)["house_rules"] == {"hands": 3, "set_to_opponents": True}
    assert client.get_totals(game) == [0, 425]
    client.press(game, "undo")
    assert client.get_game(game) | {"version": 1} == game
    client.press(game, "redo")
    assert client.get_totals(game) == [0, 425]


def test_hands_that_do_not_fit_are_named_and_keep_their_scores(client):
    game = client.create_game(
        REFERENCE_HAND, {"passed": True}, make_hand(1, 260, [0, 200], [90, 160])
    )
    text, accept = preview(client, game, "?rules=partnership")
    assert "Hand 1 does not fit. Bids go in steps of 10, so 285 cannot be bid." in text
    assert "The all-pass before hand 2 does not fit." in text
    accept()
    changed = client.get_game(game)
    assert (changed["rules"], changed["sheet"]["totals"]) == ("partnership", [-195, 500])
    assert changed["hands"][0] == {"bidder": 0, "bid": 285, "trump": "D", "scores": [-285, 140]}
    assert "Nick" in client.get_page("/history?rules=partnership").text
    client.press(game, "undo")
    assert client.get_game(game) | {"version": 1} == game


def test_preview_says_when_the_game_would_end(client):
    text, _ = preview(client, client.create_game(REFERENCE_HAND), lose_at="200")
    assert "The game is then over: Nick & Sue win." in text


def test_preview_is_shown_again_if_the_totals_have_changed(client):
    game = client.create_game(REFERENCE_HAND)
    _, accept = preview(client, game, hands="6")
    client.put_hand(game, 2, THREE_HANDS[0])
    assert "Nothing is changed yet" in extract_text(accept())
    assert client.get_game(game)["house_rules"] == {}


def test_rules_with_other_columns_are_refused_and_the_form_is_kept(client):
    game = client.create_game(rules="partnership")
    text, _ = preview(client, game, sides="4", notes="Keep me")
    assert ("This sheet has 2 columns" in text, "Keep me" in text) == (True, True)


@pytest.mark.parametrize("update", [True, False])
def test_saved_rules_change_only_when_asked(client, update):
    saved_rules.save_rules(client.book, "Ours", parse_rules(None, {"hands": 6}))
    game = client.create_game(house_rules={"hands": 6}, rules_name="Ours")
    preview(client, game, hands="5", **({"update_saved": "on"} if update else {}))[1]()
    assert saved_rules.load_saved_rules(client.book)["Ours"].hands == (5 if update else 6)
    assert client.get_game(game).get("rules_name") == ("Ours" if update else None)


def test_game_of_a_night_keeps_the_nights_rules(client):
    night = NightClient(client, players=CLUB[:4])
    game = night.get_game(night.draw(1)[0])
    assert "has its game night’s rules" in extract_text(preview(client, game, hands="6")[1]())


def test_forgotten_hand_is_entered_in_its_place(client):
    pat = {"seat": 2, "player": "Pat", "from_hand": 2}
    game = client.create_game(THREE_HANDS[0], THREE_HANDS[2], substitutes=[pat])
    waiting = client.get_form(game)
    assert "Finishing hand 2" in extract_text(client.press(game, "insert", "?hand=2"))
    assert client.send_answer(game, waiting, 0).status_code == 409
    client.tap(game, 1, 255, "S", 120, 40, 140)
    now = client.get_game(game)
    assert (now["hands"], now["sheet"]["totals"]) == (THREE_HANDS, [770, 580])
    assert [hand["dealer"] for hand in now["sheet"]["hands"]] == [0, 1, 2]
    assert now["substitutes"] == [pat | {"from_hand": 3}]
    for _ in range(7):
        client.press(game, "undo")
    assert client.get_game(game) | {"version": 1} == game


def test_inserting_a_hand_leaves_bids_with_those_who_made_them(client):
    game = client.create_game(REFERENCE_HAND, {"auction_so_far": [170]})
    client.press(game, "insert", "?hand=1")
    assert client.get_game(game)["hands"][2] == {"dealer": 1, "auction_so_far": [170]}


@pytest.mark.parametrize("ending", [{}, {"stopped": True}, {"awarded": 1}])
def test_hand_can_be_inserted_after_the_game_is_over(client, ending):
    game = client.create_game(*FOUR_HANDS[: 3 if ending else 4], **ending)
    assert "Who won the bid?" in extract_text(client.press(game, "insert", "?hand=1"))


def test_scores_are_never_mixed_with_chips_or_another_scale(client):
    game = client.create_game({"scores": [350, 140, 0]}, rules="three-handed", seats=3)
    assert "Classic auction" not in client.get_page(game["url"] + "/rules").text
    url = game["url"] + "/rules"
    short = client.post(url, **parse_form_values(client.get_page(url).text), rescale="1")
    assert "cannot be added together" in preview(client, game, **parse_form_values(short.text))[0]


def test_preview_says_that_a_railroad_would_be_lost(client):
    text, _ = preview(client, client.create_game(RAILROAD), min_bid="200")
    assert "will no longer be a railroad" in text


def test_untouched_form_changes_nothing(client):
    game = client.create_game(rules="partnership", house_rules={"min_bid": 200}, goal=2000)
    preview(client, game)[1]()
    assert client.get_game(game) == game


def test_saved_rules_that_have_changed_since_are_left_alone(client):
    saved_rules.save_rules(client.book, "Ours", parse_rules("partnership"))
    game = client.create_game(house_rules={"hands": 6}, rules_name="Ours")
    preview(client, game, hands="5", update_saved="on")[1]()
    assert saved_rules.load_saved_rules(client.book)["Ours"].key == "partnership"


def test_inserting_a_hand_sits_no_bidder_out(client):
    game = client.create_game(AUCTION_HAND, rules="auction")
    client.press(game, "insert", "?hand=1")
    assert client.get_game(game)["hands"][1] == AUCTION_HAND | {"dealer": 0}
