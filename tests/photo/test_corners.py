"""Which corners are one card. A standard index is 40 high here, on a card of 160 by 220."""

import cmath
import math

import pytest

from scorekeeper.photo.corners import RANKS, find_cards
from scorekeeper.pinochle.cards import Suit

UPRIGHT, UPSIDE_DOWN = math.pi / 2, -math.pi / 2


def make_row(card, x, y, angle=UPRIGHT, height=40, chance=1, is_right=False):
    ranks, suits = (
        [float(each == own) for each in names]
        for names, own in ((RANKS, card[:-1]), (Suit, card[-1]))
    )
    return [x, y, height, angle, chance, float(is_right), *ranks, *suits]


def make_card(card, x=0, y=0, across=130, down=165, has_four=False):
    rows = [make_row(card, x, y), make_row(card, x + across, y + down, UPSIDE_DOWN)]
    right = [
        make_row(card, x + across, y, is_right=True),
        make_row(card, x, y + down, UPSIDE_DOWN, is_right=True),
    ]
    return rows + right * has_four


def turn_row(row, angle):
    middle = complex(*row[:2]) * cmath.rect(1, angle)
    return [middle.real, middle.imag, row[2], row[3] + angle, *row[4:]]


@pytest.mark.parametrize("angle", [0, 1, math.pi, -2])
@pytest.mark.parametrize(
    ("rows", "count"),
    [
        pytest.param(make_card("QS"), 1, id="two corners"),
        pytest.param(make_card("QS", across=62, down=75), 1, id="jumbo"),
        pytest.param(make_card("QS", has_four=True), 1, id="four corners"),
        pytest.param(make_card("QS", has_four=True)[::2], 1, id="both top corners"),
        pytest.param([make_row("QS", 0, 0), make_row("QS", 2, 3, height=44)], 1, id="found twice"),
        pytest.param([make_row("QS", 0, 0), make_row("QS", 18, 0)], 2, id="tight fan"),
        pytest.param([make_row("QS", -25, 0), *make_card("QS")], 2, id="end of a fan"),
        pytest.param([make_row("QS", -130, 0), *make_card("QS")], 2, id="barely overlapping"),
        pytest.param(make_card("QS") + make_card("QS", 170), 2, id="side by side"),
        pytest.param(make_card("QS") + make_card("QS", 170, 230), 2, id="corner to corner"),
        pytest.param(
            make_card("QS", across=75, down=70) + make_card("QS", 112, 120, across=75, down=70),
            2,
            id="jumbo, corner to corner",
        ),
        pytest.param(
            make_card("QS", has_four=True) + make_card("QS", 170, has_four=True),
            2,
            id="side by side with four corners",
        ),
        pytest.param([make_row("QS", 0, 0), make_row("QS", 500, 650, UPSIDE_DOWN)], 2, id="far"),
    ],
)
def test_copies_are_counted_and_corners_are_not(rows, count, angle):
    found = find_cards(turn_row(row, angle) for row in rows)
    assert [str(each.card) for each in found] == ["QS"] * count


def test_low_cards_and_unlikely_corners_are_left_out():
    rows = [make_row("6H", 0, 0), make_row("9H", 30, 0), make_row("AH", 60, 0, chance=0.2)]
    assert [str(each.card) for each in find_cards(rows)] == ["9H"]


def test_corner_of_another_size_than_the_sure_ones_is_left_out():
    rows = [make_row("9H", 0, 0), make_row("AH", 200, 0, height=90, chance=0.8)]
    assert [str(each.card) for each in find_cards(rows)] == ["9H"]


def test_card_is_sure_if_its_best_corner_is():
    rows = [make_row("AH", -30, 0, chance=0.7), *make_card("KH")]
    rows[1][4] = 0.7
    assert [(str(card), is_sure) for card, is_sure in find_cards(rows)] == [
        ("AH", False),
        ("KH", True),
    ]
