import pytest

from tests.tools.client import extract_text, parse_hidden_fields
from tests.tools.samples import RAILROAD, REFERENCE_HAND, THREE_HANDS, make_hand


def test_tap_sent_again_is_applied_once_even_after_an_undo(client):
    game = client.create_game()
    form = client.get_form(game)
    client.send_answer(game, form, 0)
    client.send_answer(game, form, 0)
    assert client.get_game(game)["version"] == 2
    client.press(game, "undo")
    client.send_answer(game, form, 0)
    assert client.get_game(game)["hands"] == []


def test_undo_sent_twice_undoes_one_thing(client):
    game = client.create_game()
    client.tap(game, 0, 285)
    form = client.get_form(game, action="/undo")
    statuses = [
        client.post(game["url"] + "/undo", **f).status_code
        for f in (form, form, {**form, "once": "b"})
    ]
    assert (statuses, client.get_game(game)["hands"]) == ([200, 200, 409], [{"bidder": 0}])


def test_different_facts_merge_and_equal_answers_do_not_conflict(client):
    game = client.create_game(make_hand(0, 285, None, None))
    forms = [client.get_form(game, f"?hand=1&ask=meld.{side}") for side in (0, 1, 0)]
    for form, value in zip(forms, (70, 40, "50+20"), strict=True):
        assert client.send_answer(game, form, value).status_code == 200
    assert client.get_game(game)["hands"][0]["meld"] == [70, 40]


def test_conflicting_answers_prompt_the_later_phone(client):
    game = client.create_game(make_hand(0, 285, None, None))
    one, other = client.get_form(game), client.get_form(game)
    client.send_answer(game, one, 70)
    asked = client.send_answer(game, other, 80)
    assert "now has meld 70. You tapped meld 80" in extract_text(asked)
    assert client.get_game(game)["hands"][0]["meld"] == [70, None]
    client.send_answer(game, parse_hidden_fields(asked.text, "/tap"), 80)
    assert client.get_game(game)["hands"][0]["meld"] == [80, None]


def test_player_meld_does_not_overwrite_another_phones_total(client):
    game = client.create_game(make_hand(0, 285, None, None))
    share = client.get_form(game, "?hand=1&ask=share.0")
    client.tap(game, 70)
    assert client.send_answer(game, share, 20).status_code == 409


def test_stale_tap_is_never_applied_to_another_hand(client):
    game = client.create_game(THREE_HANDS[0])
    stale = client.get_form(game)
    for number in (2, 3):
        client.put_hand(game, number, THREE_HANDS[number - 1])
    assert "Hand 2: Who won the bid?" in extract_text(client.send_answer(game, stale, 0))
    client.press(game, "remove", "?hand=2")
    assert "was removed" in extract_text(client.send_answer(game, stale, 3))
    assert client.get_game(game)["hands"] == [THREE_HANDS[0], THREE_HANDS[2]]


def test_hand_that_has_just_changed_is_not_removed(client):
    game = client.create_game(REFERENCE_HAND)
    form = client.get_form(game, "?hand=1", "/remove")
    client.put_hand(game, 1, THREE_HANDS[0])
    assert client.post(game["url"] + "/remove", **form).status_code == 409
    assert client.get_game(game)["hands"] == [THREE_HANDS[0]]


def test_old_details_form_does_not_undo_a_newer_change(client):
    game = client.create_game()
    url = game["url"] + "/details"
    was = parse_hidden_fields(client.get_page(url).text)
    shown = was | {key: was[f"was-{key}"] for key in ("first_dealer", "goal", "date", "note")}
    client.post(url, **{**shown, "note": "Snowed in"})
    client.post(url, **{**shown, "date": "2020-01-01"})
    assert (client.get_game(game)["note"], client.get_game(game)["date"]) == (
        "Snowed in",
        "2020-01-01",
    )


COLLIERS = {"rules": "colliers", "start": [900, 900]}
TWO_HANDED = {"rules": "colliers", "seats": 2}


@pytest.mark.parametrize(
    ("rules", "seen", "fact", "value", "meanwhile"),
    [
        (
            {"rules": "partnership"},
            make_hand(0, 250, [100, 40], None),
            "thrown_in",
            "yes",
            {"cards": [200, 50]},
        ),
        (COLLIERS, {"meld": [20, 20]}, "claim.0", 100, {"cards": [50, 200]}),
        ({}, {"bidder": 0}, "bid", 200, {"bidder": None, "passed": True}),
        ({}, make_hand(0, 200, None, None), "meld.0", 40, {"player_meld": [None, None, 150, None]}),
        (TWO_HANDED, {"trump": "S"}, "more.0", 150, {"meld": [0, 0], "cards": [50, 200]}),
    ],
)
def test_stale_tap_never_erases_a_newer_fact(client, rules, seen, fact, value, meanwhile):
    game = client.create_game(seen, **rules)
    stale = client.get_form(game, f"?hand=1&ask={fact}")
    now = client.put_hand(game, 1, {**seen, **meanwhile}).json
    assert "Two different answers" in extract_text(client.send_answer(game, stale, value))
    assert client.get_game(game) == now


def test_two_phones_can_both_say_all_pass(client):
    game = client.create_game(rules="partnership")
    forms = [client.get_form(game), client.get_form(game)]
    assert [client.send_answer(game, form, "pass").status_code for form in forms] == [200, 200]


def test_undone_hand_still_accepts_taps_from_other_phones(client):
    game = client.create_game()
    waiting = client.get_form(game)
    client.tap(game, 0)
    client.press(game, "undo")
    client.send_answer(game, waiting, 1)
    assert client.get_game(game)["hands"] == [{"bidder": 1}]


@pytest.mark.parametrize(
    ("rules", "played", "answers"),
    [
        (
            {"rules": "three-handed", "seats": 3},
            make_hand(0, 190, [0, 0, 0], [200, 30, 20]),
            {"cards.0": 200, "bidder": 0},
        ),
        (
            {},
            {**RAILROAD, "auction": [None, 195, None, None]},
            {"cards.1": 250, "bidder": 1, "bid": 195, "dealer": 0},
        ),
    ],
)
def test_giving_the_same_answer_again_changes_nothing(client, rules, played, answers):
    game = client.create_game(played, **rules)
    for fact, value in answers.items():
        client.correct_fact(game, 1, fact, value)
    assert client.get_game(game) == game
