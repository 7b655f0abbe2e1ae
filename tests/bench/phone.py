"""What a person feels: taps, page weight, and the wait after a tap."""

import tempfile
import time
from itertools import cycle
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.report import compute_percentile, print_figure, print_heading
from tests.tools.calculator_screens import RUN_CARDS
from tests.tools.phone import HOST, Phone, launch_chromium
from tests.tools.samples import FOUR_HANDS, PLAYERS, REFERENCE_HAND, make_game_json, make_hand
from tests.tools.server import Server

MAX_SLOWDOWN = 1.1  # a tenth is allowed for noise
GAME_AT_MELD_STEP = make_game_json(make_hand(0, 285, None, None))
CARDS = [*RUN_CARDS, "King of spades", "Queen of spades"]
# From the finger lifting to the end of the first frame that shows the server's answer.
STOPWATCH = """() => {
    window.waits = [];
    let lifted = null;
    document.addEventListener("pointerup", (event) => (lifted = event.timeStamp), true);
    new MutationObserver(() => {
        if (lifted === null || document.querySelector("[data-waiting]")) return;
        const start = lifted;
        lifted = null;
        requestAnimationFrame(() => setTimeout(() => waits.push(performance.now() - start)));
    }).observe(document, { childList: true, subtree: true, attributeFilter: ["data-waiting"] });
}"""
BARE_PAGE = """() => {
    const screen = document.getElementById("screen");
    screen.innerHTML = "<button type=button>Go</button>";
    screen.ontouchend = async () => {
        screen.dataset.waiting = "";
        screen.append(await (await fetch("/health")).text());
        delete screen.dataset.waiting;
    };
}"""


def run():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
        browser = launch_chromium(p)
        _count_taps(Phone(browser, server))
        print_heading("Weight of a first visit")
        _measure_first_visit(browser, server, "Game page", lambda game: game["url"])
        _measure_first_visit(
            browser, server, "Calculator", lambda game: f"/calculator?game={game['id']}"
        )
        _measure_tap_latency(browser, server)
        _measure_update_delay(Phone(browser, server), Phone(browser, server))


def _count_taps(phone):
    def count(name, most, *taps):
        phone.taps = 0
        phone.tap(*taps)
        print_figure(name, phone.taps, most=most)

    print_heading("Taps")
    phone.open_game(make_game_json(*FOUR_HANDS))
    count("Rematch", 1, "Rematch")
    phone.page.goto("/")
    count("New game, four remembered players", 6, "Start a game", *PLAYERS, "Start Sue deals")
    count("Reference hand", 7, "Ruth", 285, "Diamonds", 70, 40, "Count the cards", 150)
    assert phone.get_stored_game()["hands"] == [REFERENCE_HAND]
    by_name = ["By meld", "Run", "Nine of trump", "Marriage spades", "Pinochle"]
    for name, most, picks in (("cards", 11, CARDS), ("name", 7, by_name)):
        phone.open_game(GAME_AT_MELD_STEP)
        count(f"A share of 220 by {name}", most, "Calculator", *picks, "Add 220 for Ruth")
        assert phone.get_stored_game()["hands"][0]["player_meld"][0] == 220


def _measure_first_visit(browser, server, name, url):
    phone = Phone(browser, server, join=False)
    cookie = server.send("GET", f"/join/{server.key}")[1]["Set-Cookie"].split(";")[0].partition("=")
    phone.context.add_cookies(
        [{"name": cookie[0], "value": cookie[2], "domain": HOST, "path": "/"}]
    )
    measure_page_weight(
        phone,
        name,
        url(phone.create_game(make_game_json(*FOUR_HANDS[:3], make_hand(0, 285, None, None)))),
    )


def measure_page_weight(phone, name, url):
    """Print the bytes and outside requests of a page. The phone's cache must be empty."""
    replies = []
    phone.page.on("request", lambda request: replies.append(request))
    phone.page.goto(url)
    phone.wait_until_settled()
    requests = list(replies)
    sent = sum(request.sizes()["responseBodySize"] for request in requests)
    print_figure(f"{name}, as sent", sent / 1000, "kB", most=40)
    print_figure(
        f"{name}, requests to other hosts", sum(HOST not in r.url for r in requests), most=0
    )
    phone.context.close()


def _measure_tap_latency(browser, server):
    """Time taps on four pages in turn, so that the machine's drift affects all alike."""
    print_heading("Tap to painted answer, CPU slowed four times (median)")
    bare, first, later, counting = phones = [Phone(browser, server) for _ in range(4)]
    bare.page.goto("/export")
    bare.page.evaluate(BARE_PAGE)
    first.open_game(make_game_json())
    later.open_game(make_game_json(*[make_hand(0, 150, [40, 40], [125, 125])] * 60))
    counting.page.goto("/calculator")
    for phone in phones:
        phone.page.evaluate(STOPWATCH)
    steps = ["Ruth", 155, "Diamonds", 40, 40, "Count the cards", 125] * 6
    for step, card in zip(steps, cycle([*CARDS, "Clear"])):
        for phone, name in zip(phones, ["Go", step, step, card], strict=True):
            _touch(phone, name)
    waits = [phone.page.evaluate("waits") for phone in phones]
    names = ["Baseline: a page of one button", "Next step", "After 60 hands", "Calculator total"]
    for name, each in zip(names, waits, strict=True):
        beside = f"p95 {compute_percentile(each, 0.95):.0f} ms, {len(each)} taps"
        print_figure(name, median(each), "ms", beside=beside)
    baseline, step, _, total = map(median, waits)
    print_figure("Next step / baseline", step / baseline, most=1.75)
    print_figure("Calculator total / baseline", total / baseline, most=1.75)
    same_step = median(b / a for a, b in zip(waits[1], waits[2], strict=True))
    print_figure("After 60 hands / at the start", same_step, most=MAX_SLOWDOWN)
    for phone in phones:
        phone.context.close()


def _touch(phone, name):
    """Tap by position after a pause, so that the driver's own searching is not timed."""
    phone.wait_until_settled()
    box = phone.find_control(name).bounding_box()
    # Only one page is slowed at a time, since the slowing itself keeps a core busy.
    browser = phone.context.new_cdp_session(phone.page)
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    time.sleep(0.15)
    phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    time.sleep(0.35)
    browser.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    browser.detach()


def _measure_update_delay(writer, reader):
    print_heading("A change reaching another phone")
    game, delays = reader.open_game(make_game_json(REFERENCE_HAND)), []
    for n, bid in enumerate(range(300, 400, 5)):
        time.sleep(n * 0.04)  # so that the changes fall all over the polling interval
        start = time.perf_counter()
        writer.server.call_api(
            "PUT", f"/games/{game['id']}/hands/1", {**REFERENCE_HAND, "bid": bid}
        )
        reader.page.wait_for_function(
            f"() => document.querySelector('.scores b').textContent === '−{bid}'"
        )
        delays.append(time.perf_counter() - start)
    print_figure(
        "Slowest of 20", max(delays), "s", most=1.5, beside=f"median {median(delays):.2f} s"
    )
