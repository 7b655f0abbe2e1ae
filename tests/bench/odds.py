"""The odds of a bid: how long an answer takes, and what it does to other phones."""

import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import sync_playwright

from scorekeeper.pinochle.cards import Suit
from scorekeeper.pinochle.odds.simulation import Simulator, generate_deals
from scorekeeper.pinochle.validation.rules import parse_rules
from tests.bench import throughput
from tests.bench.report import compute_percentile, print_figure, print_heading
from tests.pinochle.odds.test_play import measure_gain_over_random_play
from tests.tools.phone import Phone, launch_chromium
from tests.tools.pocket import PocketPhone, StaticHost, build_pocket
from tests.tools.server import Server

GAMES = [("partnership", 0), ("partnership", 3), ("double-deck", 0)]
TAPS_PER_GAME = 20
HANDS = 18  # of each game, which keeps a server's requests within a minute's limit
# The calculator's own request, timed in the page.
ASK_FOR_ODDS = """async (fields) => {
    const csrf_token = document.querySelector("[name=csrf_token]").value;
    const body = new URLSearchParams({ ...fields, mode: "bid", csrf_token });
    const start = performance.now();
    const headers = { "X-Swap": "narrow" };
    const reply = await fetch(location.href, { method: "POST", body, headers });
    if (!(await reply.text()).includes("average play")) throw new Error("No odds came.");
    return (performance.now() - start) / 1000;
}"""


def deal_hands(key):
    rules, random = parse_rules(key), Random(2)
    deck = list(rules.build_deck().elements())
    return [random.sample(deck, rules.count_max_cards()) for _ in range(HANDS)]


def run():
    print_heading("The odds of a bid")
    for key, passed in GAMES:
        rules, start = parse_rules(key, {"pass_cards": passed}), time.perf_counter()
        for hand in deal_hands(key):
            deals = islice(generate_deals(rules, Counter(hand)), 1000)
            max(map(Simulator(rules, Suit.HEARTS).find_highest_bid_made, deals))
        rate = round(HANDS * 1000 / (time.perf_counter() - start))
        print_figure(f"Deals a second: {key}, pass {passed}", rate)
    for key, least in (("partnership", 25), ("double-deck", 6)):
        print_figure(
            f"Points over random play: {key}", measure_gain_over_random_play(key), least=least
        )
    _measure_answers()
    _measure_other_phones()


def _measure_answers():
    with (
        tempfile.TemporaryDirectory() as scratch,
        StaticHost(build_pocket(Path(scratch, "site"))) as host,
        sync_playwright() as p,
        Server(Path(scratch, "served")) as server,
        closing(launch_chromium(p)) as browser,
    ):
        phones = [Phone(browser, server), PocketPhone(p.chromium, Path(scratch, "a"), host.url)]
        phones[1].visit()
        for phone in phones:
            phone.goto("/calculator")
        for key, passed in GAMES:
            times = []
            for hand in deal_hands(key):
                fields = {"rules": key, "passed": passed, "cards": " ".join(map(str, hand))}
                times.append([phone.page.evaluate(ASK_FOR_ODDS, fields) for phone in phones])
            served, ratios = [own for own, _ in times], [pocket / own for own, pocket in times]
            name, beside = f"{key}, pass {passed}", f"median {median(served):.2f} s"
            print_figure(f"Slowest answer: {name}", max(served), "s", most=0.5, beside=beside)
            print_figure(f"Pocket / served: {name}", median(ratios), most=2)
        phones[1].context.close()


def _measure_other_phones():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:

        def ask(hand):
            request = {"cards": list(map(str, hand)), "rules": "partnership"}
            start = time.perf_counter()
            assert server.call_api("POST", "/odds", request)[0] == 200
            return time.perf_counter() - start

        hands = deal_hands("partnership")
        alone = median(map(ask, hands[:10]))
        polls, taps = [], []
        with ThreadPoolExecutor(4) as pool:
            asking = [pool.submit(ask, hand) for hand in (hands * 3)[:48]]
            while not asking[-1].done():
                if len(taps) % TAPS_PER_GAME == 0:
                    table = throughput.SimulatedTable(server, server.key)
                for waits, act in ((polls, table.poll), (taps, table.save)):
                    start = time.perf_counter()
                    act(0)
                    waits.append(time.perf_counter() - start)
                    time.sleep(0.03)
        crowded = median(each.result() for each in asking)
    print_figure("An answer while four phones ask", crowded, "s", beside=f"alone {alone:.2f} s")
    for name, waits in (("Poll", polls), ("Tap", taps)):
        slow = compute_percentile(waits, 0.95)
        beside = f"p95 {slow * 1000:.0f} ms, median {median(waits) * 1000:.0f}, of {len(waits)}"
        print_figure(f"{name} meanwhile / an answer alone", slow / alone, most=0.25, beside=beside)
