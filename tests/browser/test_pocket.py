"""The pocket edition in use, with no host."""

import io
import json
import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from pypdf import PdfReader

from scorekeeper.pinochle.rule_sets import RULE_SETS
from tests.tools.calculator_screens import HEARTS_HAND, RUN_CARDS, pick_cards
from tests.tools.import_screens import preview_file
from tests.tools.new_game import start_game
from tests.tools.pocket import BACK_UP_LINK, SUB_PATH, wait_for_builds
from tests.tools.samples import ALL_PLAYERS, FOUR_HANDS, PLAYERS, make_game_json, make_sheet_json
from tests.tools.server import Server, run_command
from tests.tools.webkit import WebKitPocket

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
# It fails once with each of the errors named, and then works.
FAKE_SHARE_SHEET = """(errors) => {
    navigator.share = async ({ files: [file] }) => {
        window.shareCount = (window.shareCount ?? 0) + 1;
        if (errors.length) throw new DOMException("", errors.shift());
        window.shared = { name: file.name, text: await file.text() };
    };
}"""
LINKS = "[...document.links].filter((a) => !a.hasAttribute('download')).map((a) => a.href)"
SPREADSHEET_LINK = re.compile("^(Save a s|S)preadsheet")


def print_tab(phone):
    """Return the text of the one page that the browser's own Print gives."""
    [sheet] = PdfReader(io.BytesIO(phone.tab.pdf())).pages
    return " ".join(sheet.extract_text(extraction_mode="layout").split())


def test_game_survives_a_browser_kill_and_exports_to_the_server(pocket, host, tmp_path):
    assert all(path.startswith(SUB_PATH) for path in host.requested)
    assert {urlsplit(url).netloc for url in pocket.requested} == {urlsplit(host.url).netloc}
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.tap("Ruth", 305, "Hearts", "Calculator")
    pocket.tap(*(card.replace("diamonds", "hearts") for card in RUN_CARDS), "Add 160 for Ruth")
    pocket.tap(40, 60, "Count the cards", 150)
    pocket.tap("Nick", 255, "Spades", 120)
    pocket.kill()

    pocket.launch_browser()
    pocket.tab.goto(pocket.url, wait_until="commit")
    expect(pocket.tab.locator("#totals")).to_have_text("Ruth & Max 350Nick & Sue 160")
    pocket.wait_until_ready()
    pocket.tap(re.compile("Resume game"), 40, "Count the cards", 140)
    for hand in FOUR_HANDS[2:]:
        pocket.enter_hand(hand, PLAYERS)
    pocket.expect_totals(910, 810)

    pocket.page.evaluate(
        "() => { print = () => (window.printed = document.querySelector('.paper')) }"
    )
    pocket.tap("Print")
    assert "Ruth & Max won" in pocket.page.evaluate("printed.textContent")
    printed = print_tab(pocket)
    assert "Ruth & Max 910, Nick & Sue 810" in printed
    assert "Rematch" not in printed

    pocket.tap("Home", re.compile("^Send or get games"))
    (tmp_path / "book.json").write_bytes(pocket.download(BACK_UP_LINK))
    assert run_command(tmp_path / "home", "import", tmp_path / "book.json").returncode == 0
    with Server(tmp_path / "home") as server:
        [game] = server.call_api("GET", "/games")[1]["games"]
    assert game["sheet"] == make_sheet_json(*FOUR_HANDS)


def test_game_corrected_on_the_phone_comes_home_to_a_renamed_player(pocket, phone):
    game = phone.create_game(make_game_json(*FOUR_HANDS))
    key = {"Authorization": f"Bearer {phone.key}"}
    pocket.upload_file("home.json", phone.server.send("GET", "/export.json", headers=key)[2])
    pocket.tap("Add 1 game")
    pocket.goto(game["url"] + "?hand=2&change=meld.0")
    pocket.answer(60)
    phone.goto("/players")
    phone.page.locator("select[name=player]").select_option("Ruth")
    phone.type("input[name=name]", "Grandma")
    phone.tap(re.compile("^Rename"))

    pocket.goto("/export")
    pocket.tap("How to send games to the computer", "Go to Send or get games")
    preview_file(phone, "tonight.json", pocket.download(re.compile("^Send tonight")).decode())
    phone.expect_text("The file’s Ruth is called Grandma here.")
    expect(phone.page.locator(".copies .differs")).to_have_text(
        [f"Grandma & Max: {n}" for n in (40, 60, 910, 930)]
    )
    phone.page.get_by_label("Use the file’s copy").check()
    phone.tap("Import as chosen")
    phone.expect_text("1 game replaced.")
    [home] = phone.call_api("GET", "/games")[1]["games"]
    assert (home["players"], home["sheet"]["totals"]) == (["Grandma", *PLAYERS[1:]], [930, 810])
    phone.goto("/players")
    expect(phone.page.locator("#screen")).not_to_contain_text("Ruth")


def test_odds_are_the_same_as_the_servers(pocket, shared_server):
    request = {"cards": HEARTS_HAND, "rules": "partnership", "house_rules": {"pass_cards": 3}}
    expected = shared_server.call_api("POST", "/odds", request)[1]
    pocket.goto("/calculator?rules=partnership&mode=bid")
    pick_cards(pocket, HEARTS_HAND)
    pocket.tap(3)
    figures = [str(expected[key]) for key in ("safe_bid", "stretch_bid")]
    expect(pocket.page.locator(".bids b")).to_have_text(figures)


def test_every_page_opens_and_none_mentions_server_features(pocket):
    games = [
        make_game_json(rules=key, players=ALL_PLAYERS[: rules.player_counts[0]], id=key)
        for key, rules in RULE_SETS.items()
    ]
    pocket.upload_file(
        "games.txt", json.dumps({"games": [*games, make_game_json(*FOUR_HANDS)]}).encode()
    )
    pocket.tap(f"Add {len(games) + 1} games")
    waiting, seen = [f"{pocket.url}play{path}" for path in ("/", "/games/six-handed")], set()
    while waiting:
        address = waiting.pop()
        kind = re.sub(r"/games/[\w-]+|=[^&]*|#.*", "", address)
        if kind not in seen and address.startswith(pocket.url):
            seen.add(kind)
            assert pocket.page.goto(address).status == 200, address
            words = pocket.page.inner_text("#screen")
            assert not re.search(r"\binvite|\bkey\b|\bTV\b", words, re.I), address
            assert "computer" not in words.lower() or "/export" in address, address
            waiting += pocket.page.evaluate(LINKS)
    assert len(seen) > 30
    for key in RULE_SETS:
        pocket.goto(f"/games/{key}")
        pocket.expect_text("Hand 1")


def test_workbooks_and_windows_files_are_read_offline(pocket):
    pocket.goto("/export")
    pocket.upload_file("template.xlsx", pocket.download(re.compile("For Excel$")))
    pocket.expect_text("Row 5 starts an example from the template")
    typed = "date,team 1,team 2,total 1,total 2\n1987-12-25,Zoë & René,Nick & Sue,910,810"
    pocket.upload_file("old.csv", typed.encode("cp1252"))
    pocket.tap("Add 1 game")
    pocket.reload()
    pocket.expect_text("Import games")
    pocket.goto("/export")
    assert "Zoë" in pocket.download(SPREADSHEET_LINK).decode()


def test_back_reload_and_large_type_work_as_in_any_page(pocket):
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.tap("Ruth", 305, "Hearts", "Calculator", "Ace of clubs")
    pocket.reload()
    pocket.tap("Ruth", "Yes, show them")
    expect(pocket.find_control("Ace of clubs")).to_have_attribute("aria-pressed", "true")
    pocket.go_back()
    pocket.expect_text("Undo hearts")
    pocket.tap("Menu", "Large type")
    pocket.reload()
    expect(pocket.page.locator("html")).to_contain_class("large")
    pocket.tab.goto(f"{pocket.url}play/history")
    pocket.wait_until_ready()
    pocket.expect_text("Find games")


def test_screen_stays_awake_during_a_game(pocket):
    pocket.tab.evaluate("""() => { navigator.wakeLock.request = async () =>
        (window.awake = { release() { this.released = true } }) }""")
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.tab.wait_for_function("window.awake && !awake.released")
    pocket.tap("Menu", "Home")
    pocket.tab.wait_for_function("awake.released")


def test_backup_reminder_stays_until_a_backup_is_sent(pocket):
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.tap("Menu", "Home")
    reminder = pocket.tab.locator("#backup-reminder")
    expect(reminder).to_be_hidden()
    pocket.run_in_store("notes", "store.put(-120, 'reminded')")
    pocket.reload()
    pocket.tab.evaluate(FAKE_SHARE_SHEET, ["AbortError", "NotAllowedError"])
    pocket.tap_shell("Send a backup")
    pocket.tab.wait_for_function("window.shareCount === 1")
    pocket.tap_shell("Send a backup")
    pocket.expect_shell_text("has not been sent yet")
    expect(reminder).to_be_visible()
    assert pocket.run_in_store("notes", "store.get('reminded')") == -120

    pocket.tap_shell("Send or save it")
    shared = pocket.tab.wait_for_function("window.shared").json_value()
    assert shared["name"].endswith(".json.txt")
    assert json.loads(shared["text"])["games"][0]["players"] == PLAYERS
    expect(reminder).to_be_hidden()
    assert pocket.run_in_store("notes", "store.get('reminded')") > 0


def test_browsers_own_print_gives_the_sheet_in_the_middle_of_a_game(pocket):
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.enter_hand(FOUR_HANDS[0], PLAYERS)
    with pocket.tab.expect_event("requestfinished", lambda sent: sent.url.endswith("/sheet")):
        pocket.tap("Nick")
    pocket.wait_until_settled()
    assert re.search(r"Dealer .* 350 .* 160", print_tab(pocket))


def test_drop_down_matches_the_page_after_back(pocket):
    pocket.tap(re.compile("^How to play"))
    first = pocket.page.input_value("#rules")
    with pocket.page.expect_navigation():
        pocket.page.select_option("#rules", "three-handed")
    pocket.wait_until_settled()
    with pocket.page.expect_navigation():
        pocket.go_back()
    pocket.wait_until_settled()
    assert pocket.page.input_value("#rules") == first


def test_take_turns_keeps_typed_names_without_calling_them_a_note(pocket):
    pocket.goto("/new-night?turns=yes")
    pocket.type("#names", "Ruth\nNick")
    pocket.goto("/")
    pocket.goto("/new-night?turns=yes")
    pocket.expect_value("#names", "Ruth\nNick")
    assert pocket.page.text_content("#notice") == ""


def test_licenses_can_be_read_offline(pocket, pocket_build):
    pocket.tap("Settings", "Licenses")
    pocket.page.get_by_text("Pyodide", exact=True).tap()
    pocket.expect_text("Mozilla Public License Version 2.0")
    published = (pocket_build / "licenses.txt").read_text(encoding="utf-8")
    for name in ("Pinochle Scorekeeper", "Python", "Pyodide", "flask"):
        assert f"===== {name} =====" in published


def test_iphone_downloads_the_app_while_it_is_asked_to_install(new_pocket, host):
    phone = new_pocket(user_agent=IPHONE, size=(320, 568))
    phone.tab.goto(phone.url)
    phone.expect_shell_text("Safari erases")
    assert Axe().run(phone.tab).response["violations"] == []
    wait_for_builds(phone, 1)
    host.stop()
    phone.tap_shell("Skip this and play here")
    phone.wait_until_ready()
    phone.expect_text("Start a game")


def test_iphone_icon_shares_every_file_and_says_once_that_the_screen_may_turn_off(new_pocket):
    phone = new_pocket(user_agent=IPHONE)
    phone.tab.add_init_script("navigator.standalone = true")
    phone.visit()
    phone.expect_shell_text("The screen may turn off")
    phone.tap_shell("OK")
    expect(phone.tab.locator("#screen-reminder")).to_be_hidden()
    phone.reload()
    phone.tab.evaluate(FAKE_SHARE_SHEET, [])
    phone.wait_until_settled()
    expect(phone.tab.locator("#screen-reminder")).to_be_hidden()
    phone.goto("/export")
    phone.wait_until_settled()
    phone.find_control(SPREADSHEET_LINK).tap()
    assert phone.tab.wait_for_function("window.shared").json_value()["name"].endswith(".csv")


@pytest.mark.parametrize("feature", ["DecompressionStream", "WebAssembly"])
def test_old_browser_is_told_so(new_pocket, feature):
    phone = new_pocket(user_agent=IPHONE)
    phone.tab.add_init_script(f"delete window.{feature}")
    phone.tab.goto(phone.url)
    phone.expect_shell_text("needs iOS 16.4")


def test_browser_that_cannot_compile_python_is_told_that_it_is_too_old(pocket):
    pocket.replace_cached_file("pyodide.asm.wasm", "not WebAssembly")
    pocket.tab.reload()
    pocket.expect_shell_text("too old")
    pocket.expect_shell_text("Save all games to a file")


def test_app_does_not_start_until_the_first_download_completes(new_pocket, host):
    phone, host.truncated_suffix = new_pocket(), "libraries.zip.packed"
    phone.tab.goto(phone.url)
    phone.expect_shell_text("The download was interrupted")
    assert phone.tab.frame("pages").url == "about:blank"
    host.truncated_suffix = ()
    phone.tap_shell("Try again")
    phone.wait_until_ready()
    phone.expect_text("Start a game")


def test_whole_game_runs_offline_in_webkit(webkit, host):
    phone = WebKitPocket(webkit, host.url)
    phone.visit()
    host.stop()
    phone.start_game(PLAYERS)
    for hand in FOUR_HANDS[:2]:
        phone.enter_hand(hand, PLAYERS)
    phone.visit()
    phone.tap("Ruth & Max")  # on the game to resume
    for hand in FOUR_HANDS[2:]:
        phone.enter_hand(hand, PLAYERS)
    phone.expect_text("Ruth & Max win")
    phone.expect_text("910")


def test_five_handed_and_classic_auction_are_played_offline(pocket):
    start_game(pocket, "Five-handed", ALL_PLAYERS[:5])
    pocket.answer("Nick", 42, "Hearts", "Sue", 20, 0, 8, 10, 4, "Count the cards", 30)
    pocket.expect_totals(24, 58, 20, 58, 30)
    pocket.goto("/new?rules=auction&seats=4")
    pocket.tap(*PLAYERS, "Start Ruth deals")
    pocket.answer("Nick", 360, "Spades", 220, "Count the cards", 140)
    pocket.expect_totals(-10, 30, -10, -10)
