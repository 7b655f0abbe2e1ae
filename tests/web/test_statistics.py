import html
import re

import pytest

from scorekeeper.book import queries
from scorekeeper.book.models import GameFilter
from scorekeeper.book.statistics import GameResult, compute_career
from scorekeeper.pinochle.rounding import divide_and_round
from scorekeeper.screens import player_statistics, statistics
from scorekeeper.screens.text import format_average, format_percent
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.samples import (
    ALL_PLAYERS,
    FOUR_HANDS,
    RAILROAD,
    REFERENCE_HAND,
    THREE_HANDS,
    make_hand,
)

WON, LOST = {"start": [900, 800], "start_hands": 4}, {"start": [700, 800], "start_hands": 4}


def follow_links(client, *labels, start="/statistics"):
    """Follows the first link with each of these labels in turn."""
    page = client.get_page(start)
    for label in labels:
        links = re.findall(r'<a [^>]*href="([^"]+)"[^>]*>([^<]*)</a>', page.text)
        page = client.get_page(
            next(html.unescape(a) for a, b in links if html.unescape(b) == label)
        )
    assert page.status_code == 200
    return page


def test_partnership_ignores_seat_order(client):
    client.create_game(players=["X", "A", "Y", "B"], **WON)
    client.create_game(players=["A", "Y", "B", "X"], **LOST)
    assert "Win % X & Y 2 2 100% A & B 2 0 0% Print" in extract_text(follow_links(client))
    assert "Won Lost A & B 2 0" in extract_text(follow_links(client, "X & Y"))
    assert "Won Lost X 0 2 Y 0 2" in extract_text(follow_links(client, "A"))


def test_win_rate_counts_finished_games_and_shows_a_dash_for_none(client):
    for result in (WON, WON, LOST):
        client.create_game(**result)
    client.create_game(REFERENCE_HAND)
    client.create_game(players=["Ruth", "New", "Max", "Sue"])
    page = follow_links(client)
    assert "Max 3 2 67% Ruth 3 2 67% Nick 3 1 33% Sue 3 1 33% New 0 0 –" in extract_text(page)
    assert re.findall(r'data-place="(\d)"', page.text)[:4] == ["1", "1", "3", "3"]
    assert re.search(
        "Won 2 Lost 1 Win % 67% .* 1 more win than losses",
        extract_text(follow_links(client, "Ruth")),
    )


def test_bids_averages_and_records(client):
    game = client.create_game(REFERENCE_HAND, *FOUR_HANDS[:3])
    assert "Bids won Made Set Nick 1 1 0 Max 1 1 0 Ruth 2 1 1" in extract_text(follow_links(client))
    assert "Firehouse 295 103 Bidding Bids won 2 Made 1 Set 1" in extract_text(
        follow_links(client, "Ruth")
    )
    assert "Firehouse 285 103 Bidding Bids won 3 Made 2 Set 1" in extract_text(
        follow_links(client, "Max & Ruth")
    )
    assert re.search(
        "meld 200 Max & Ruth .* bid made 305 Ruth .* Lowest score 485 Max & Ruth",
        extract_text(follow_links(client, "Records")),
    )
    client.put_hand(game, 4, make_hand(0, 500, [600, 0], [200, 50]))
    assert "Biggest comeback 425" in extract_text(page := follow_links(client, "Records"))
    assert f'href="{game["url"]}"' in page.text


def test_railroads_and_ties_are_on_a_players_page(client):
    client.create_game(RAILROAD)
    client.create_game(start=[500, 500], stopped=True)
    assert re.search(
        "Won 1 Lost 0 Tied 1 .* For 1 Against 0", extract_text(follow_links(client, "Sue"))
    )
    assert "For 0 Against 1" in extract_text(follow_links(client, "Max & Ruth"))


def test_losers_of_a_three_handed_game_do_not_beat_each_other(client):
    client.create_game(seats=3, rules="colliers", start=[10, 20, 30], stopped=True, awarded=2)
    assert "Won Lost Max 0 1 See" in extract_text(follow_links(client, "Ruth"))
    assert "Won Lost Nick 1 0 Ruth 1 0 See" in extract_text(follow_links(client, "Max"))


def test_substitute_who_neither_bid_nor_finished_has_a_page(client):
    turns = [
        {"seat": 3, "player": "Al", "from_hand": 2},
        {"seat": 3, "player": "Sue", "from_hand": 3},
    ]
    client.create_game(*FOUR_HANDS, substitutes=turns)
    assert re.search(
        "Won 0 Lost 0 .* Nick 0 0 – .* Firehouse – 120", extract_text(follow_links(client, "Al"))
    )


def test_scales_are_never_averaged_together_and_links_keep_the_period(client):
    client.create_game(
        make_hand(0, 300, [200, 0], [150, 100]), rules="partnership", date="2025-06-01"
    )
    ones = {"rules": "partnership", "house_rules": {"scale": 1}}
    client.create_game(make_hand(0, 30, [20, 0], [15, 10]), **ones, date="2026-06-01")
    client.create_game(make_hand(0, 50, [30, 0], [30, 20]), rules="double-deck", date="2026-06-02")
    for period, shown in {
        "": ["300 200", "30.0 20.0", "50.0 30.0"],
        "2026": ["30.0 20.0", "50.0 30.0"],
        "2026-06-02": ["50.0 30.0"],
    }.items():
        way = ("Records", "Standings", "Max", "Ruth", "More about Ruth")
        page = extract_text(follow_links(client, *way, start=f"/statistics?period={period}"))
        assert re.findall(r"[\d.]+ [\d.]+", page.partition("Team meld")[2]) == shown
    assert "No games in this period" in extract_text(client.get_page("/statistics?period=1999"))


@pytest.mark.parametrize("name", ["A/B", "<b>Al", "..", "1-2", "a&who=1#?", "🦉"])
def test_any_name_has_a_page(client, name):
    client.create_game(players=[name, "Nick", "Max", "Sue"], **WON)
    assert f"{name} , all time Won 1 Lost 0" in extract_text(follow_links(client, name))
    assert follow_links(client, name, "See these games").text.count("card result") == 1


def test_player_url_survives_a_merge_and_is_private_to_its_scorebook(app, client):
    for name in ("Pat", "Patty"):
        client.create_game(players=[name, "B", "C", "D"], **WON)
    address = follow_links(client, "Patty").request.full_path
    client.post("/players/merge", keep="Pat", remove="Patty")
    assert "Pat , all time Won 2" in extract_text(client.get_page(address))
    assert ScorebookClient(app, new_book=True).get_page(address).status_code == 404


def test_long_lists_are_paged_without_omissions(client, monkeypatch):
    monkeypatch.setattr(statistics, "MAX_NAMES", 7)
    for n in range(9):
        client.create_game(players=["Ruth", "Nick", f"P{n}", "Sue"], **WON)

    def list_partners(*labels):
        return re.findall(r"P(\d) 1 1", extract_text(follow_links(client, *labels)))

    assert list_partners("Ruth") == list("012345")
    assert list_partners("Ruth", "See all 9 partners") == list("0123456")
    assert list_partners("Ruth", "See all 9 partners", "See the next 2") == list("78")
    assert list_partners("See the next 5") == list("678")
    assert "Nick & Sue 9 0 0%" in extract_text(
        follow_links(client, "See all 10 teams", *["See the next 3"] * 2, "See the next 1")
    )


def test_printed_history_ranks_players_and_no_partnerships(client):
    client.create_game(players=ALL_PLAYERS[:4], **WON)
    assert extract_text(client.get_page("/history/print")).endswith(
        "Ruth 1 1 100% Nick 1 0 0% Sue 1 0 0%"
    )


@pytest.mark.parametrize(
    ("address", "status", "cause"),
    [
        ("?period=soon", 422, "“soon” is not a year"),
        ("/records?period=2026-02-30", 422, "“2026-02-30” is not a year"),
        ("/player", 404, "no such player"),
        ("/player?who=%00", 404, "no such player"),
        ("/list?of=opponents&who=999", 404, "no such player"),
        ("/list?of=cats", 422, "“cats” is not a list"),
        ("/list?of=bids&start=-1", 422, "“-1” is not a place"),
        ("/list?of=bids&start=999", 200, "Nobody is on this list"),
    ],
)
def test_invalid_statistics_url_gives_the_cause(client, address, status, cause):
    page = client.get_page(f"/statistics{address}")
    assert (page.status_code, cause in extract_text(page)) == (status, True)


def test_halves_round_up():
    assert [divide_and_round(n, 2) for n in (-3, -1, 1, 3, 5)] == [-1, 0, 1, 2, 3]
    assert [format_percent(1, 8), format_percent(3, 8), format_percent(0, 0)] == ["13%", "38%", "–"]
    assert [format_average(205, 2), format_average(81, 4), format_average(1999, 20)] == [
        "103",
        "20.3",
        "100",
    ]


def test_long_wins_chart_is_downsampled_but_keeps_its_peak_and_end():
    results = [GameResult.WON] * 1_003 + [GameResult.TIED] + [GameResult.LOST] * 3_000
    line = player_statistics.build_wins_chart([("2026-12-25", result) for result in results])
    assert len(line.points) <= player_statistics.STEPS + 3
    heights, levels = [y for _, y in line.points], dict(line.levels)
    assert [heights[0], min(heights), heights[-1]] == [
        levels[n] for n in ("Even", "+1003", "−1997")
    ]


def test_award_is_not_a_comeback(client):
    client.create_game(*THREE_HANDS, awarded=1)
    assert "comeback" not in extract_text(client.get_page("/statistics/records"))


@pytest.mark.parametrize(
    ("melds", "holders"),
    [
        ([[20, 200], [200, 20]], "Nick & Sue"),
        ([[200, 20], [20, 200]], "Max & Ruth"),
        ([[20, 20], [200, 200]], "Max & Ruth, tied with Nick & Sue"),
    ],
)
def test_record_goes_to_whoever_reached_it_first_or_to_both(client, melds, holders):
    client.create_game(*(make_hand(0, 155, meld, [150, 100]) for meld in melds), date="2026-01-02")
    client.create_game(make_hand(0, 155, [200, 0], [150, 100]), players=["A", "B", "C", "D"])
    assert f"Highest meld 200 {holders} Jan 2" in extract_text(
        client.get_page("/statistics/records")
    )


def test_tie_shares_the_highest_score(client):
    client.create_game(start=[700, 700], start_hands=4, house_rules={"ties_stand": True})
    assert "score 700 Max & Ruth, tied with Nick & Sue" in extract_text(
        client.get_page("/statistics/records")
    )


def test_third_behind_a_tie_loses_to_each_of_the_two(client):
    client.create_game(rules="three-handed", seats=3, start=[500, 500, 100], stopped=True)
    games = list(queries.iter_summaries(client.book, GameFilter()))
    against = {
        name: {who: (s.wins, s.losses) for (who,), s in compute_career(games, (name,)).opponents}
        for name in ("Ruth", "Max")
    }
    assert against == {"Ruth": {"Max": (1, 0)}, "Max": {"Ruth": (0, 1), "Nick": (0, 1)}}
