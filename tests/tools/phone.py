"""A touch phone in Chromium, reaching a real server at a plain-http name that is not localhost."""

import os
import re
import shutil
from contextlib import nullcontext

from playwright.sync_api import expect

from tests.tools.samples import get_tonight

HOST = "table.test"
SUITS = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}
# A test is quicker than a finger, and means no double tap.
LIFT_TAP_GUARDS = """() => document.querySelectorAll("#tap-guard, #spot-guard").forEach(
    (guard) => guard.getAnimations().forEach((animation) => animation.finish()))"""
# Holds each new step at one moment, in milliseconds, however slow this machine is.
HOLD_GUARDS_AT = """(time) => document.addEventListener("screen", () => queueMicrotask(
    () => document.getAnimations().forEach((one) => { one.pause(); one.currentTime = time; })))"""
LOADS_A_PAGE = """(control) => control.href
    ? control.pathname !== document.getElementById("screen").dataset.game
    : control.type === "submit" && control.form && !control.form.matches(
        "[data-game] [data-tap], #picks")"""

NEEDS_SCROLLING = """() => document.documentElement.scrollHeight > innerHeight
    || [...document.querySelectorAll(".frame main, .display")].some(
        (box) => box.scrollHeight > box.clientHeight + 1)"""


def find_chromium():
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def get_launch_options():
    rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost"
    return {"executable_path": find_chromium(), "args": [rules, "--no-proxy-server"]}


def launch_chromium(playwright):
    return playwright.chromium.launch(**get_launch_options())


class Phone:
    def __init__(self, browser, server, key=None, size=(390, 664), join=True, **options):
        self.server, self.key = server, key or server.key
        self.context = browser.new_context(
            base_url=f"http://{HOST}:{server.port}",
            viewport={"width": size[0], "height": size[1]},
            **{"has_touch": True, "is_mobile": True, **options},
        )
        self.context.set_default_timeout(15_000)
        expect.set_options(timeout=15_000)
        self.scripts = options.get("java_script_enabled", True)
        self.taps, self.errors = 0, []
        self.new_tab()
        if join:
            self.page.goto(f"/join/{self.key}")

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on(
            "console", lambda m: "Content Security" in m.text and self.errors.append(m.text)
        )

    def call_api(self, method, path, body=None):
        return self.server.call_api(method, path, body, self.key)

    def create_game(self, game):
        status, created = self.call_api("POST", "/games", {"date": get_tonight(), **game})
        assert status == 201, created
        return created

    def open_game(self, game):
        self.game = game if "url" in game else self.create_game(game)
        self.page.goto(self.game["url"])
        return self.game

    def get_stored_game(self):
        """Return the game on screen as the server has it."""
        game_id = re.search(r"(?:/games/|game=)(\w+)", self.page.url)[1]
        return self.server.call_api("GET", f"/games/{game_id}", key=self.key)[1]

    def find_control(self, name):
        name = str(name) if isinstance(name, int) else name
        button, link, radio, switch = (
            self.page.get_by_role(role, name=name, exact=True)
            for role in ("button", "link", "radio", "switch")
        )
        return button.or_(link).or_(radio).or_(switch)

    def wait_until_settled(self):
        self.page.wait_for_load_state()
        if not self.scripts:
            return self.page.wait_for_timeout(450)
        return self.page.locator("#screen:not([data-waiting])").evaluate(LIFT_TAP_GUARDS)

    def tap(self, *names, wait=True):
        for name in names:
            self.wait_until_settled()
            self.taps += 1
            control = self.find_control(name)
            loads = not self.scripts or control.evaluate(LOADS_A_PAGE)
            with self.page.expect_navigation() if loads else nullcontext():
                control.tap()
        if wait:
            self.wait_until_settled()

    def answer(self, *answers):
        """Tap each answer, using the keypad for a number that has no button."""
        for answer in answers:
            self.wait_until_settled()
            keyed = isinstance(answer, int) and self.find_control("OK").is_visible()
            self.tap(*([*str(answer), "OK"] if keyed else [answer]))

    def enter_hand(self, hand, players):
        """Tap in a two-sided hand with a bid."""
        side = hand["bidder"] % 2
        self.answer(players[hand["bidder"]], hand["bid"], SUITS[hand["trump"]])
        self.answer(hand["meld"][side], hand["meld"][1 - side])
        self.answer("Count the cards", hand["cards"][side])

    def goto(self, path):
        self.page.goto(path)

    def go_back(self):
        self.page.go_back()

    def type(self, selector, text):
        self.page.locator(selector).fill(text)

    def expect_value(self, selector, text):
        expect(self.page.locator(selector)).to_have_value(text)

    def expect_notice(self, text):
        expect(self.page.locator("#notice")).to_contain_text(text)

    def expect_text(self, text):
        expect(self.page.locator("#screen")).to_contain_text(text, use_inner_text=True)

    def expect_totals(self, *totals):
        expect(self.page.locator(".scores b")).to_have_text(
            [str(n).replace("-", "−") for n in totals]
        )

    def needs_scrolling(self):
        return self.page.evaluate(NEEDS_SCROLLING)
