"""Retakes the pictures in docs/images. Run with `make screenshots`."""

import re
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.tools.night import CLUB, Night
from tests.tools.phone import Phone, launch
from tests.tools.samples import FOUR_HANDS, RAILROAD, REFERENCE, THREE_HANDS, hand, said
from tests.tools.screens import RUN
from tests.tools.server import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
ANDROID_TYPE = "document.documentElement.style.setProperty('--sans', 'Roboto, system-ui')"


def shoot(phone, name):
    phone.settle()
    phone.page.evaluate(ANDROID_TYPE)
    phone.page.screenshot(path=IMAGES / f"{name}.png", animations="disabled")


with tempfile.TemporaryDirectory() as folder, Server(folder) as server, sync_playwright() as p:
    browser = launch(p)
    phone = Phone(browser, server, device_scale_factor=1.5)
    phone.create(said(*FOUR_HANDS))
    phone.open(said(REFERENCE, *THREE_HANDS[:2], first_dealer=3))
    shoot(phone, "bid")
    phone.tap("Ruth", 385, "Diamonds", "Calculator", *RUN, "King of spades", "Queen of spades")
    shoot(phone, "calculator")
    phone.tap("Add 220 for Ruth", 40, 60)
    shoot(phone, "playing")
    playing = phone.game

    dark = Phone(browser, server, device_scale_factor=1.5, color_scheme="dark")
    dark.open(said(THREE_HANDS[0], hand(2, 265, [140, 20], [170, 80]), RAILROAD))
    shoot(dark, "railroad")

    tablet = Phone(browser, server, size=(960, 600))
    tablet.open(playing)
    tablet.tap("Count the cards")
    shoot(tablet, "tablet")
    large = Phone(browser, server, device_scale_factor=1.5)
    large.tap("Large type")
    large.open(playing)
    large.tap("Count the cards", 1, 5, 0)
    large.sees("The bid is made")
    shoot(large, "large-type")

    phone.page.goto(f"/invite?game={playing['id']}")
    phone.tap("Make a watch link")
    television = Phone(browser, server, size=(960, 540), join=False)
    television.page.goto(phone.control(re.compile("^http.*watch")).inner_text())
    shoot(television, "scoreboard")

    night = Night(phone, players=CLUB, name="Friday club", rank_by="points", id="friday")
    for number in (1, 2):
        night.round_on_paper(number)
    someone = night.draw(3)[3]["players"][0]
    phone.goto(night.url + "/links")
    phone.tap("Make the players’ link", "Make the board’s link")
    players, board = phone.page.locator("form p a").all_inner_texts()
    player = Phone(browser, server, join=False)
    player.goto(players)
    player.tap(someone)
    shoot(player, "player")
    television.goto(board)
    shoot(television, "board")

    phone.open(dark.game)
    phone.page.set_viewport_size({"width": 720, "height": 290})
    phone.page.emulate_media(media="print")
    shoot(phone, "paper")
