"""Plays a whole game in WebKit, the engine of iPhones. Run with `make webkit`.

Needs Debian's webkit2gtk-driver and xvfb.
"""

import shutil
import tempfile
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from tests.tools.phone import SUITS
from tests.tools.samples import FOUR_HANDS, PLAYERS
from tests.tools.server import Server

FIND = """return document.querySelector("[data-waiting]") ? null
    : [...document.querySelectorAll("button, a")].find((each) => each.offsetWidth
        && (each.getAttribute("aria-label") ?? each.innerText).trim() === arguments[0])"""


def tap(driver, *names):
    for name in names:
        WebDriverWait(driver, 10).until(lambda d, n=name: d.execute_script(FIND, str(n)), name)
        time.sleep(0.5)  # a step ignores taps until it has settled
        driver.execute_script(FIND, str(name)).click()
        time.sleep(0.2)


def play(driver, server):
    driver.get(f"http://127.0.0.1:{server.port}/join/{server.key}")
    tap(driver, "Start a game", "4 players")
    driver.implicitly_wait(10)
    driver.find_element("partial link text", "Firehouse").click()
    for seat, name in enumerate(PLAYERS):
        driver.find_element("name", f"players-{seat}").send_keys(name)
    tap(driver, "Ruth deals", "Sue", "Undo bidder Sue")
    for hand in FOUR_HANDS:
        side = hand["bidder"] % 2
        tap(driver, PLAYERS[hand["bidder"]], hand["bid"], SUITS[hand["trump"]])
        if hand["meld"][1 - side] == 40:
            other = PLAYERS[1 - side]
            tap(driver, hand["meld"][side], "Calculator", "Queen of spades", "Jack of diamonds")
            tap(driver, f"Add 40 for {other}", 0)
        else:
            tap(driver, hand["meld"][side], hand["meld"][1 - side])
        tap(driver, "Count the cards", hand["cards"][side])
    WebDriverWait(driver, 10).until(
        lambda d: "Ruth & Max win" in d.find_element("id", "screen").text
    )
    sheet = server.api("GET", "/games")[1]["games"][0]["sheet"]
    assert (sheet["totals"], sheet["winner"]) == ([910, 810], 0), sheet


if __name__ == "__main__":
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(folder) as server,
        webdriver.WebKitGTK(options, service) as driver,
    ):
        play(driver, server)
        print(f"A whole game played in WebKitGTK {driver.capabilities['browserVersion']}.")
