"""The pocket edition against bare Pyodide, and against the served edition."""

import gzip
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.big_book import make_backup
from tests.bench.phone import STOPWATCH
from tests.bench.report import compute_percentile, print_figure, print_heading
from tests.tools.new_game import start_game
from tests.tools.phone import Phone, launch_chromium
from tests.tools.pocket import PocketPhone, StaticHost, build_pocket
from tests.tools.samples import FOUR_HANDS, PLAYERS
from tests.tools.server import Server
from tests.tools.webkit import WebKitPocket, find_webkit, launch_webkit

STARTS = 7
# It takes Python from the phone's cache, as the pocket edition does.
BARE_PYODIDE = """<script type="module">
const folder = new URL("%s/", location).href;
const worker = `const { loadPyodide } = await import("${folder}pyodide.mjs");
    (await loadPyodide({ stdLibURL: "${folder}standard.zip" })).runPython("1"); postMessage(1)`;
const address = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
new Worker(address, { type: "module" }).onmessage = () => (window.opened = performance.now());
</script>"""
RECORD_STARTUP_TIMES = """if (top === self) new MutationObserver(() => {
    if (document.querySelector("#totals b")) window.totaled ??= performance.now();
    if (document.querySelector("iframe:not([inert])")) window.opened ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["inert"] })"""


def run():
    with (
        tempfile.TemporaryDirectory() as scratch,
        StaticHost(build_pocket(Path(scratch, "site"))) as host,
    ):
        print_heading("The pocket edition")
        paths = set(host.folder.rglob("*")) - set(host.folder.glob("photo-*/*"))
        files = [path.read_bytes() for path in paths if path.is_file()]
        print_figure(
            "Every file but the photo reader, gzipped",
            sum(len(gzip.compress(f)) for f in files) / 1e6,
            "MB",
            most=10,
        )
        [python] = host.folder.glob("python-*")
        (host.folder / "bare.html").write_text(BARE_PYODIDE % python.name)
        with sync_playwright() as p, Server(Path(scratch, "served")) as server:
            small, large = (PocketPhone(p.chromium, Path(scratch, n), host.url) for n in "ab")
            small.visit()
            large.visit()
            large.upload_file("book.json", make_backup(1000))
            large.tap("Add 1000 games")
            with closing(launch_chromium(p)) as browser:
                _measure_tap_latency(Phone(browser, server), small, large)
            for name, phone in {"a few games": small, "1,000 games": large}.items():
                _measure_memory(f"{name}, first opening", phone)
            _measure_cold_starts(small, large)
            for name, phone in {"a few games": small, "1,000 games": large}.items():
                phone.launch_browser()
                phone.visit()
                start_game(phone, "Firehouse", PLAYERS)
                phone.enter_hand(FOUR_HANDS[0], PLAYERS)
                _measure_memory(name, phone)
        if find_webkit():
            _measure_webkit(host)


def _measure_tap_latency(*phones):
    """Time taps in both editions at full CPU speed, since Chromium cannot slow a worker."""
    for phone in phones:
        phone.goto("/")
        start_game(phone, "Firehouse", PLAYERS)
        phone.page.evaluate(STOPWATCH)
    for step in (["Ruth", 155, "Diamonds", 40, 40, "Count the cards", 125] * 6)[:-1]:
        for phone in phones:
            phone.wait_until_settled()
            box, tab = phone.find_control(step).bounding_box(), getattr(phone, "tab", phone.page)
            time.sleep(0.15)
            tab.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            time.sleep(0.25)
    waits = [phone.page.evaluate("waits") for phone in phones]
    for name, each in zip(("served", "pocket", "pocket, 1,000 games"), waits, strict=True):
        beside = f"p95 {compute_percentile(each, 0.95):.0f} ms, {len(each)} taps"
        print_figure(f"Tap to paint: {name}", median(each), "ms", beside=beside)
    print_figure("Pocket / served", median(waits[1]) / median(waits[0]), most=1.5)
    print_figure("Pocket with 1,000 games / served", median(waits[2]) / median(waits[0]), most=1.5)


def _measure_memory(name, phone):
    """Print the memory of the largest renderer, which holds the shell, the pages and Python."""
    tab = max(
        _read_megabytes([each["id"]])
        for each in phone.list_processes()
        if each["type"] == "renderer"
    )
    print_figure(f"Memory: {name}", tab, "MB", most=250)
    phone.context.close()


def _measure_cold_starts(small, large):
    """Time each start in a browser that has just been launched."""

    def start(phone, page=""):
        phone.launch_browser()
        phone.tab.add_init_script(RECORD_STARTUP_TIMES)
        time.sleep(1)
        phone.tab.goto(phone.url + page)
        phone.tab.wait_for_function("window.opened", polling=500)
        with closing(phone.context):
            return phone.tab.evaluate("[opened, window.totaled]")

    rounds = [(start(small, "bare.html"), start(small), start(large)) for _ in range(STARTS)]
    bare, few, many = ([each[n][0] for each in rounds] for n in range(3))
    print_figure("Cold start: bare Pyodide", median(bare), "ms")
    print_figure("Cold start: the last totals", median(each[1][1] for each in rounds), "ms")
    print_figure(
        "Cold start: the home page", median(few), "ms", beside=f"1,000 games {median(many):.0f}"
    )
    print_figure("Home page / bare", median(b / a for a, b in zip(bare, few, strict=True)), most=2)


def _measure_webkit(host):
    with launch_webkit() as driver:
        phone = WebKitPocket(driver, host.url)
        phone.visit()
        phone.start_game(PLAYERS)
        for hand in FOUR_HANDS:
            phone.enter_hand(hand, PLAYERS)
        pids = [
            p
            for p in _list_descendants(driver.service.process.pid)
            if "WebKitWebProc" in _read_proc_file(p, "comm")
        ]
        print_figure("WebKitGTK: memory of the tab after a game", _read_megabytes(pids), "MB")
        print_figure("WebKitGTK: opening again", median(phone.visit() for _ in range(3)), "ms")


def _read_proc_file(pid, name):
    return Path("/proc", str(pid), name).read_text()


def _list_descendants(pid):
    for children in Path("/proc", str(pid), "task").glob("*/children"):
        for child in children.read_text().split():
            yield from (child, *_list_descendants(child))


def _read_megabytes(pids):
    """Return the proportional set size, which counts a shared page once."""
    return (
        sum(int(_read_proc_file(pid, "smaps_rollup").split("Pss:")[1].split()[0]) for pid in pids)
        / 976.6
    )
