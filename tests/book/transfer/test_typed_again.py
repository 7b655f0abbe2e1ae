"""A spreadsheet of typed games is imported again, mended or with other answers."""

import pytest

from scorekeeper.book.transfer.choices import Resolution
from scorekeeper.book.transfer.report import ImportStatus
from tests.tools.files import list_deleted, list_statuses, receive

HEADER = "date,team 1,team 2,total 1,total 2\n"
FIRST, SECOND = "1998-03-04,Ruth & Max,Nick & Sue,900,810\n", "1998-03-04,Al & Jo,Bo & Cy,5,9\n"
HANDS = """date,team 1,team 2,hand,score 1,score 2
1998-03-04,Ruth & Max,Nick & Sue,1,100,200
,,,2,110,210
,,,3,120,220
,,,4,130,230
"""


def list_totals(client):
    return [game["sheet"]["totals"] for game in client.list_games()[::-1]]


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (HEADER + FIRST, "900", "990"),
        (HEADER + FIRST + SECOND, "900,810", "700,600"),
        (HEADER + FIRST + SECOND, "Ruth", "Rita"),
        (HEADER + FIRST + SECOND, "04,Ruth", "05,Ruth"),
        (HANDS, "110", "140"),
    ],
)
def test_mended_game_replaces_the_earlier_one_on_request(client, file, old, new):
    count = receive(client, file, name="old.csv").new
    before, mended = client.list_games(), file.replace(old, new)
    assert list_statuses(receive(client, mended, name="new.csv"))[0] is ImportStatus.MENDED
    assert client.list_games() == before
    assert list_statuses(receive(client, mended, replace=True))[0] is ImportStatus.REPLACED
    assert (len(client.list_games()), len(list_deleted(client))) == (count, 1)
    assert list_statuses(receive(client, mended)) == [ImportStatus.SAME] * count
    assert list_statuses(receive(client, file))[0] is ImportStatus.CHANGED


def test_game_that_only_looks_mended_can_be_added_too(client):
    receive(client, HEADER + FIRST)
    other = HEADER + FIRST.replace("810", "400")
    (line,) = receive(client, other).lines
    assert receive(client, other, resolutions={line.key: Resolution.KEEP_BOTH}).new == 1
    assert list_totals(client) == [[900, 810], [900, 400]]


@pytest.mark.parametrize(
    "other", [FIRST.replace("900,810", "700,600"), FIRST + FIRST.replace("900", "700"), SECOND]
)
def test_another_game_of_the_same_evening_is_simply_added(client, other):
    receive(client, HEADER + FIRST, name="games.csv")
    assert receive(client, HEADER + other, name="games.csv").new == 1


def test_game_played_here_is_never_taken_for_an_earlier_version(client):
    receive(client, HEADER + SECOND)
    client.create_game(date="1998-03-04", start=[900, 700], start_hands=4)
    assert receive(client, HEADER + FIRST).new == 1


@pytest.mark.parametrize("order", [1, -1])
def test_file_with_both_a_game_and_its_mended_version_gives_both(client, order):
    rows = [FIRST, FIRST.replace("900", "990")]
    for row in rows:
        receive(client, HEADER + row, replace=True)
    for added in (1, 0):
        assert receive(client, HEADER + "".join(rows[::order]), replace=True).new == added
        assert list_totals(client) == [[990, 810], [900, 810]]
