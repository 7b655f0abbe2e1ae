"""The pocket edition against bare Pyodide, and against the served edition."""

import gzip
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.bench.big_book import backup
from tests.bench.phone import STOPWATCH
from tests.bench.report import figure, heading, percentile
from tests.tools.phone import Phone, launch
from tests.tools.pocket import Host, PocketPhone, build
from tests.tools.samples import FOUR_HANDS, PLAYERS
from tests.tools.server import Server
from tests.tools.starting import start_game
from tests.tools.webkit import WebKitPocket, launch_webkit, webkit_path

STARTS = 7
# It takes Python from the phone's cache, as the pocket edition does.
BARE_PYODIDE = """<script type="module">
const folder = new URL("%s/", location).href;
const worker = `const { loadPyodide } = await import("${folder}pyodide.mjs");
    (await loadPyodide({ stdLibURL: "${folder}standard.zip" })).runPython("1"); postMessage(1)`;
const address = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
new Worker(address, { type: "module" }).onmessage = () => (window.opened = performance.now());
</script>"""
NOTE_OPENING = """if (top === self) new MutationObserver(() => {
    if (document.querySelector("#totals b")) window.totalled ??= performance.now();
    if (document.querySelector("iframe:not([inert])")) window.opened ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["inert"] })"""


def run():
    with tempfile.TemporaryDirectory() as scratch, Host(build(Path(scratch, "site"))) as host:
        heading("The pocket edition")
        files = [path.read_bytes() for path in host.folder.rglob("*") if path.is_file()]
        figure(
            "Every file, gzipped", sum(len(gzip.compress(f)) for f in files) / 1e6, "MB", most=10
        )
        [python] = host.folder.glob("python-*")
        (host.folder / "bare.html").write_text(BARE_PYODIDE % python.name)
        with sync_playwright() as p, Server(Path(scratch, "served")) as server:
            small, large = (PocketPhone(p.chromium, Path(scratch, n), host.url) for n in "ab")
            small.visit()
            large.visit()
            large.bring_in("book.json", backup(1000))
            large.tap("Add 1000 games")
            with closing(launch(p)) as browser:
                _waits(Phone(browser, server), small, large)
            for name, phone in {"a few games": small, "1,000 games": large}.items():
                _memory(f"{name}, first opening", phone)
            _starts(small, large)
            for name, phone in {"a few games": small, "1,000 games": large}.items():
                phone.switch_on()
                phone.visit()
                start_game(phone, "Firehouse", PLAYERS)
                phone.enter(FOUR_HANDS[0], PLAYERS)
                _memory(name, phone)
        if webkit_path():
            _webkit(host)


def _waits(*phones):
    """Chromium cannot slow a worker, so no CPU is slowed on either side."""
    for phone in phones:
        phone.goto("/")
        start_game(phone, "Firehouse", PLAYERS)
        phone.page.evaluate(STOPWATCH)
    for step in (["Ruth", 155, "Diamonds", 40, 40, "Count the cards", 125] * 6)[:-1]:
        for phone in phones:
            phone.settle()
            box, tab = phone.control(step).bounding_box(), getattr(phone, "tab", phone.page)
            time.sleep(0.15)
            tab.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            time.sleep(0.25)
    waits = [phone.page.evaluate("waits") for phone in phones]
    for name, each in zip(("served", "pocket", "pocket, 1,000 games"), waits, strict=True):
        beside = f"p95 {percentile(each, 0.95):.0f} ms, {len(each)} taps"
        figure(f"Tap to paint: {name}", median(each), "ms", beside=beside)
    figure("Pocket / served", median(waits[1]) / median(waits[0]), most=1.5)
    figure("Pocket with 1,000 games / served", median(waits[2]) / median(waits[0]), most=1.5)


def _memory(name, phone):
    """The largest renderer holds the shell, the pages and Python. The others are Chromium's own."""
    tab = max(_megabytes([each["id"]]) for each in phone.processes() if each["type"] == "renderer")
    figure(f"Memory: {name}", tab, "MB", most=250)
    phone.context.close()


def _starts(small, large):
    """Each in a browser that has just been launched."""

    def start(phone, page=""):
        phone.switch_on()
        phone.tab.add_init_script(NOTE_OPENING)
        time.sleep(1)
        phone.tab.goto(phone.url + page)
        phone.tab.wait_for_function("window.opened", polling=500)
        with closing(phone.context):
            return phone.tab.evaluate("[opened, window.totalled]")

    rounds = [(start(small, "bare.html"), start(small), start(large)) for _ in range(STARTS)]
    bare, few, many = ([each[n][0] for each in rounds] for n in range(3))
    figure("Cold start: bare Pyodide", median(bare), "ms")
    figure("Cold start: the last totals", median(each[1][1] for each in rounds), "ms")
    figure("Cold start: the home page", median(few), "ms", beside=f"1,000 games {median(many):.0f}")
    figure("Home page / bare", median(b / a for a, b in zip(bare, few, strict=True)), most=2)


def _webkit(host):
    with launch_webkit() as driver:
        phone = WebKitPocket(driver, host.url)
        phone.visit()
        phone.start_game(PLAYERS)
        for hand in FOUR_HANDS:
            phone.enter(hand, PLAYERS)
        pids = [
            p for p in _under(driver.service.process.pid) if "WebKitWebProc" in _read(p, "comm")
        ]
        figure("WebKitGTK: memory of the tab after a game", _megabytes(pids), "MB")
        figure("WebKitGTK: opening again", median(phone.visit() for _ in range(3)), "ms")


def _read(pid, name):
    return Path("/proc", str(pid), name).read_text()


def _under(pid):
    for children in Path("/proc", str(pid), "task").glob("*/children"):
        for child in children.read_text().split():
            yield from (child, *_under(child))


def _megabytes(pids):
    """The proportional set size, which counts a shared page once."""
    return sum(int(_read(pid, "smaps_rollup").split("Pss:")[1].split()[0]) for pid in pids) / 976.6
