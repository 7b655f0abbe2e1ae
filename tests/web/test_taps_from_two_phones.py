import pytest

from tests.tools.samples import RAILROAD, REFERENCE, THREE_HANDS, hand
from tests.tools.table import fields, words


def test_a_tap_sent_again_is_applied_once_even_after_an_undo(table):
    game = table.create()
    form = table.form(game)
    table.send(game, form, 0)
    table.send(game, form, 0)
    assert table.get(game)["version"] == 2
    table.press(game, "undo")
    table.send(game, form, 0)
    assert table.get(game)["hands"] == []


def test_undo_sent_twice_undoes_one_thing(table):
    game = table.create()
    table.tap(game, 0, 285)
    form = table.form(game, action="/undo")
    statuses = [
        table.post(game["url"] + "/undo", **f).status_code
        for f in (form, form, {**form, "once": "b"})
    ]
    assert (statuses, table.get(game)["hands"]) == ([200, 200, 409], [{"bidder": 0}])


def test_different_facts_merge_and_the_same_answer_agrees(table):
    game = table.create(hand(0, 285, None, None))
    forms = [table.form(game, f"?hand=1&ask=meld.{side}") for side in (0, 1, 0)]
    for form, value in zip(forms, (70, 40, "50+20"), strict=True):
        assert table.send(game, form, value).status_code == 200
    assert table.get(game)["hands"][0]["meld"] == [70, 40]


def test_two_answers_to_one_fact_are_put_to_the_later_phone(table):
    game = table.create(hand(0, 285, None, None))
    one, other = table.form(game), table.form(game)
    table.send(game, one, 70)
    asked = table.send(game, other, 80)
    assert "now has meld 70. You tapped meld 80" in words(asked)
    assert table.get(game)["hands"][0]["meld"] == [70, None]
    table.send(game, fields(asked.text, "/tap"), 80)
    assert table.get(game)["hands"][0]["meld"] == [80, None]


def test_a_share_does_not_silently_wipe_another_phones_total(table):
    game = table.create(hand(0, 285, None, None))
    share = table.form(game, "?hand=1&ask=share.0")
    table.tap(game, 70)
    assert table.send(game, share, 20).status_code == 409


def test_a_stale_tap_never_lands_on_another_hand(table):
    game = table.create(THREE_HANDS[0])
    stale = table.form(game)
    for number in (2, 3):
        table.put(game, number, THREE_HANDS[number - 1])
    assert "Hand 2: Who won the bid?" in words(table.send(game, stale, 0))
    table.press(game, "remove", "?hand=2")
    assert "has been removed" in words(table.send(game, stale, 3))
    assert table.get(game)["hands"] == [THREE_HANDS[0], THREE_HANDS[2]]


def test_a_hand_that_has_just_changed_is_not_removed(table):
    game = table.create(REFERENCE)
    form = table.form(game, "?hand=1", "/remove")
    table.put(game, 1, THREE_HANDS[0])
    assert table.post(game["url"] + "/remove", **form).status_code == 409
    assert table.get(game)["hands"] == [THREE_HANDS[0]]


def test_an_old_details_form_does_not_undo_a_newer_change(table):
    game = table.create()
    url = game["url"] + "/details"
    was = fields(table.page(url).text)
    shown = was | {key: was[f"was-{key}"] for key in ("first_dealer", "goal", "date", "note")}
    table.post(url, **{**shown, "note": "Snowed in"})
    table.post(url, **{**shown, "date": "2020-01-01"})
    assert (table.get(game)["note"], table.get(game)["date"]) == ("Snowed in", "2020-01-01")


COLLIERS = {"rules": "colliers", "start": [900, 900]}
TWO_HANDED = {"rules": "colliers", "seats": 2}


@pytest.mark.parametrize(
    ("rules", "seen", "fact", "value", "meanwhile"),
    [
        (
            {"rules": "partnership"},
            hand(0, 250, [100, 40], None),
            "thrown_in",
            "yes",
            {"cards": [200, 50]},
        ),
        (COLLIERS, {"meld": [20, 20]}, "claim.0", 100, {"cards": [50, 200]}),
        ({}, {"bidder": 0}, "bid", 200, {"bidder": None, "passed": True}),
        ({}, hand(0, 200, None, None), "meld.0", 40, {"player_meld": [None, None, 150, None]}),
        (TWO_HANDED, {"trump": "S"}, "more.0", 150, {"meld": [0, 0], "cards": [50, 200]}),
    ],
)
def test_a_stale_tap_never_wipes_out_a_fact_it_has_not_seen(
    table, rules, seen, fact, value, meanwhile
):
    game = table.create(seen, **rules)
    stale = table.form(game, f"?hand=1&ask={fact}")
    now = table.put(game, 1, {**seen, **meanwhile}).json
    assert "Two different answers" in words(table.send(game, stale, value))
    assert table.get(game) == now


def test_two_phones_can_both_say_all_pass(table):
    game = table.create(rules="partnership")
    forms = [table.form(game), table.form(game)]
    assert [table.send(game, form, "pass").status_code for form in forms] == [200, 200]


def test_a_hand_begun_and_undone_is_still_the_next_hand_for_the_others(table):
    game = table.create()
    waiting = table.form(game)
    table.tap(game, 0)
    table.press(game, "undo")
    table.send(game, waiting, 1)
    assert table.get(game)["hands"] == [{"bidder": 1}]


@pytest.mark.parametrize(
    ("rules", "played", "answers"),
    [
        (
            {"rules": "three-handed", "seats": 3},
            hand(0, 190, [0, 0, 0], [200, 30, 20]),
            {"cards.0": 200, "bidder": 0},
        ),
        (
            {},
            {**RAILROAD, "auction": [None, 195, None, None]},
            {"cards.1": 250, "bidder": 1, "bid": 195, "dealer": 0},
        ),
    ],
)
def test_giving_the_same_answer_again_changes_nothing(table, rules, played, answers):
    game = table.create(played, **rules)
    for fact, value in answers.items():
        table.change(game, 1, fact, value)
    assert table.get(game) == game
