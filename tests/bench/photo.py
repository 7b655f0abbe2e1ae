"""Reading a photo: time and memory on the server, and time in the pocket edition."""

import io
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.bench.big_book import read_peak_megabytes
from tests.bench.report import print_figure, print_heading
from tests.tools.calculator_screens import take_photo
from tests.tools.photos import read_scene
from tests.tools.pocket import PocketPhone, StaticHost, build_pocket
from tests.tools.server import Server

ROUNDS = 9
LARGEST = [
    ("JPEG", (8160, 6120), "RGB", {}),
    ("JPEG", (4160, 3120), "RGB", {"progressive": True, "subsampling": 0}),
    ("PNG", (4160, 3120), "RGBA", {}),
]
TIME_UNTIL_FOUND = """() => {
    const news = document.getElementById("news");
    document.addEventListener("change", () => (window.start = performance.now()), true);
    window.waits = [];
    new MutationObserver(() => {
        if (news.textContent.includes("Found")) waits.push((performance.now() - start) / 1000);
    }).observe(news, { subtree: true, childList: true });
}"""


def run():
    print_heading("A photo of 20 cards, 1280×960")
    photo = read_scene("fan-of-20")
    with tempfile.TemporaryDirectory() as scratch:
        served = _measure_server(Path(scratch, "served"), photo)
        _measure_pocket(Path(scratch), photo, served)


def _measure_server(folder, photo):
    with Server(folder) as server:

        def read(body):
            start, key = time.perf_counter(), {"Authorization": f"Bearer {server.key}"}
            assert server.send("POST", "/api/photo", body, key)[0] == 200
            return time.perf_counter() - start

        print_figure("Server memory before any photo", read_peak_megabytes(server), "MB")
        print_figure("The first, which loads the model", read(photo), "s", most=1)
        usual = median(read(photo) for _ in range(ROUNDS))
        print_figure("A later one", usual, "s", most=1)
        print_figure("Peak server memory", read_peak_megabytes(server), "MB", most=300)
        largest = [_enlarge(photo, *how) for how in LARGEST]
        print_figure("The slowest of the largest allowed", max(map(read, largest)), "s")
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(read, largest * 2))
        print_figure("Peak, with six of those at once", read_peak_megabytes(server), "MB", most=300)
    return usual


def _enlarge(photo, kind, size, mode, options):
    picture = Image.open(io.BytesIO(photo)).convert(mode).resize(size)
    picture.save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def _measure_pocket(scratch, photo, served):
    with StaticHost(build_pocket(scratch / "site")) as host, sync_playwright() as p:
        size = sum(path.stat().st_size for path in host.folder.glob("photo-*/*"))
        print_figure("The pocket edition’s download", size / 1e6, "MB")
        phone = PocketPhone(p.chromium, scratch / "phone", host.url)
        phone.visit()
        phone.goto("/calculator?rules=double-deck")
        phone.page.evaluate(TIME_UNTIL_FOUND)
        for number in range(ROUNDS + 1):
            take_photo(phone, photo)
            if not number:
                phone.tap("Download")
            phone.expect_text("Found 20 cards")
            phone.tap("Clear")
        wait = median(phone.page.evaluate("waits")[1:])
        print_figure(
            "In the pocket edition", wait, "s", beside=f"{wait / served:.1f} times the server"
        )
        phone.context.close()
