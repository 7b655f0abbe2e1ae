"""Retakes the pictures in docs/images. Run with `make screenshots`."""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.tools.calculator_screens import RUN_CARDS
from tests.tools.night_client import CLUB, NightClient
from tests.tools.phone import Phone, launch_chromium
from tests.tools.samples import (
    FOUR_HANDS,
    RAILROAD,
    REFERENCE_HAND,
    THREE_HANDS,
    make_game_json,
    make_hand,
)
from tests.tools.server import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
USE_ANDROID_FONT = "document.documentElement.style.setProperty('--sans', 'Roboto, system-ui')"


def take_screenshot(phone, name):
    phone.wait_until_settled()
    phone.page.evaluate(USE_ANDROID_FONT)
    phone.page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
    browser = launch_chromium(p)
    phone = Phone(browser, server, device_scale_factor=1.5)
    phone.create_game(make_game_json(*FOUR_HANDS))
    phone.open_game(make_game_json(REFERENCE_HAND, *THREE_HANDS[:2], first_dealer=3))
    take_screenshot(phone, "bid")
    phone.tap(
        "Ruth", 385, "Diamonds", "Calculator", *RUN_CARDS, "King of spades", "Queen of spades"
    )
    take_screenshot(phone, "calculator")
    phone.tap("Add 220 for Ruth", 40, 60)
    take_screenshot(phone, "playing")
    playing = phone.game

    dark = Phone(browser, server, device_scale_factor=1.5, color_scheme="dark")
    dark.open_game(
        make_game_json(THREE_HANDS[0], make_hand(2, 265, [140, 20], [170, 80]), RAILROAD)
    )
    take_screenshot(dark, "railroad")

    tablet = Phone(browser, server, size=(960, 600))
    tablet.open_game(playing)
    tablet.tap("Count the cards")
    take_screenshot(tablet, "tablet")
    large = Phone(browser, server, device_scale_factor=1.5)
    large.tap("Large type")
    large.open_game(playing)
    large.tap("Count the cards", 1, 5, 0)
    large.expect_text("The bid is made")
    take_screenshot(large, "large-type")

    phone.page.goto(f"/invite?game={playing['id']}")
    phone.tap("Make a watch link")
    television = Phone(browser, server, size=(960, 540), join=False)
    television.page.goto(phone.find_control(re.compile("^http.*watch")).inner_text())
    take_screenshot(television, "scoreboard")

    night = NightClient(phone, players=CLUB, name="Friday club", rank_by="points", id="friday")
    for number in (1, 2):
        night.enter_round_totals(number)
    someone = night.draw(3)[3]["players"][0]
    phone.goto(night.url + "/links")
    phone.tap("Make the players’ link", "Make the TV link")
    players, board = phone.page.locator("form p a").all_inner_texts()
    player = Phone(browser, server, join=False)
    player.goto(players)
    player.tap(someone)
    take_screenshot(player, "player")
    television.page.add_init_script("Date.now = () => 0")  # the clock picks the board’s page
    television.goto(board)
    take_screenshot(television, "board")

    phone.open_game(dark.game)
    phone.page.set_viewport_size({"width": 720, "height": 290})
    phone.page.emulate_media(media="print")
    take_screenshot(phone, "paper")
