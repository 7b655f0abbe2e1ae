"""A phone in WebKitGTK, the engine of iPhones. Needs Debian's webkit2gtk-driver and xvfb."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

from tests.tools.phone import Phone
from tests.tools.samples import get_tonight

CHECK_READY = """const screen = document.querySelector("#screen:not([data-waiting])");
    if (document.readyState !== "complete" || !screen) return null;
    for (const guard of document.querySelectorAll("#tap-guard, #spot-guard")) {
        guard.getAnimations().forEach((animation) => animation.finish());
    }"""
FIND_CONTROL = """return [...screen.querySelectorAll("button, a")].find((each) => each.offsetWidth
    && [each.getAttribute("aria-label"), each.innerText, each.querySelector(".fitted")?.innerText]
        .some((text) => text?.replace(/\\s+/g, " ").trim() === arguments[0]))"""


def find_webkit():
    if shutil.which("WebKitWebDriver") and shutil.which("Xvfb"):
        return next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    return None


@contextmanager
def launch_webkit():
    """Start WebKit on a virtual display, so that no window opens."""
    words = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as display:
        try:
            env = {**os.environ, "DISPLAY": f":{int(display.stdout.readline())}"}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(find_webkit())
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            display.terminate()


class WebKitPhone:
    """Has as much of `Phone` as the tests that run in both engines use."""

    def __init__(self, driver, server, key):
        self.driver, self.server, self.key = driver, server, key
        self.goto("/health")
        driver.delete_all_cookies()
        driver.execute_script("localStorage.clear(); sessionStorage.clear()")
        self.goto(f"/join/{key}")

    def _wait_for(self, script, *arguments):
        wait = WebDriverWait(self.driver, 15, 0.1, [WebDriverException])
        return wait.until(lambda _: self._run(CHECK_READY + script, *arguments), str(arguments))

    def _run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def goto(self, path):
        self.driver.get(f"http://127.0.0.1:{self.server.port}{path}")

    def open_game(self, game):
        game = {"date": get_tonight(), **game}
        self.game = self.server.call_api("POST", "/games", game, self.key)[1]
        self.goto(self.game["url"])
        return self.game

    def tap(self, *names):
        for name in names:
            control = self._wait_for(FIND_CONTROL, str(name))
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
            control.click()
            self._wait_for("return !screen.querySelector('.pressed')")

    def go_back(self):
        self.driver.execute_script("history.back()")

    def type(self, selector, text):
        box = self._wait_for("return screen.querySelector(arguments[0])", selector)
        box.clear()
        box.send_keys(text)

    def expect_value(self, selector, text):
        script = "return screen.querySelector(arguments[0])?.value === arguments[1]"
        self._wait_for(script, selector, text)

    def expect_text(self, text):
        self._wait_for("return screen.innerText.replace(/\\s+/g, ' ').includes(arguments[0])", text)


class WebKitPocket(WebKitPhone):
    """The pocket edition. The driver loses a frame that navigates, so scripts do the tapping."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def _run(self, script, *arguments):
        return super()._run(f"const document = frames[0].document; {script}", *arguments)

    def visit(self):
        """Open the app, and return the milliseconds until the first page showed."""
        self.driver.get("about:blank")
        self.driver.get(self.url)
        script = "return document.querySelector('iframe:not([inert])') && performance.now()"
        return WebDriverWait(self.driver, 60, 0.2).until(lambda d: d.execute_script(script))

    def tap(self, *names):
        for name in names:
            self._click(FIND_CONTROL, str(name))

    def _click(self, finding, *arguments):
        click = "control?.click(); return Boolean(control)"
        self._wait_for(f"const control = (() => {{ {finding} }})(); {click}", *arguments)

    def type(self, selector, text):
        script = "return (screen.querySelector(arguments[0]).value = arguments[1])"
        self._wait_for(script, selector, text)

    enter_hand, answer = Phone.enter_hand, tap

    def start_game(self, players):
        self.tap("Start a game", f"{len(players)} players")
        self._click("return screen.querySelector('.offer a')")
        for seat, name in enumerate(players):
            self.type(f"[name=players-{seat}]", name)
        self._click("return screen.querySelector('[name=dealer]')")
