"""Storage in the pocket edition, with a second tab, a failing store or a new build."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.tools.new_game import start_game
from tests.tools.pocket import BACK_UP_LINK, ROOT, build_pocket, wait_for_builds
from tests.tools.samples import FOUR_HANDS, PLAYERS, make_game_json

RESUME_LINK = re.compile("Resume game")
BREAK_WRITES = """(how) => {
    self.put ??= IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (value, key) {
        if (how === "full") throw new DOMException("", "QuotaExceededError");
        const request = put.call(this, value, key);
        if (how === "failing" && key === "head") this.add(value, key);
        if (how === "dropping") this.transaction.db.close();
        return request;
    };
}"""
CORRUPTIONS = ("store.put(new Uint8Array(16384), 0)", "store.delete(16384)", "store.clear()")
MIGRATION = """from alembic import op

revision, down_revision = "9999", "{}"


def upgrade():
    op.execute("UPDATE scorebook SET name = name || ', migrated'")
    if op.get_bind().exec_driver_sql("SELECT 1 FROM player WHERE name = 'Jinx'").first():
        raise RuntimeError("This build cannot open.")
"""


def test_second_tab_takes_over_with_every_tap_of_the_first(pocket):
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.tap("Ruth", 305)
    first = pocket.tab
    pocket.new_tab()
    pocket.visit()
    expect(first.get_by_text("open in another tab")).to_be_visible()
    pocket.tap(RESUME_LINK, "Hearts", 200)
    second, pocket.tab = pocket.tab, first
    with first.expect_navigation():
        pocket.tap_shell("Keep score in this tab")
    pocket.wait_until_ready()
    pocket.tap(60, "Count the cards", 150)
    pocket.expect_totals(350, 160)
    expect(second.get_by_text("open in another tab")).to_be_visible()


def test_first_tab_reopens_when_the_second_is_closed(pocket):
    start_game(pocket, "Firehouse", PLAYERS)
    first = pocket.tab
    pocket.new_tab()
    pocket.visit()
    pocket.reload()  # which frees the scorebook for a moment, but must not lose it
    pocket.tap(RESUME_LINK, "Ruth", 305)
    expect(first.get_by_text("open in another tab")).to_be_visible()
    pocket.tab.close()
    pocket.tab = first
    pocket.wait_until_ready()
    pocket.expect_text("Undo bid 305")


def test_later_starts_use_a_snapshot_and_survive_a_bad_one(pocket):
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.enter_hand(FOUR_HANDS[0], PLAYERS)
    pocket.replace_cached_file("snapshot", "damaged")
    pocket.reload()
    pocket.expect_totals(350, 160)

    pocket.reload()  # which makes a new snapshot
    pocket.replace_cached_file("libraries.zip", "so nothing can be imported")
    pocket.reload()
    pocket.expect_totals(350, 160)


def test_stale_tab_overwrites_nothing(pocket):
    start_game(pocket, "Firehouse", PLAYERS)
    head = {**pocket.run_in_store("notes", "store.get('head')"), "version": 1000}
    pocket.run_in_store("notes", f"store.put({head}, 'head')")
    pocket.tap("Ruth", wait=False)
    pocket.expect_shell_text("open in another tab")
    assert pocket.run_in_store("notes", "store.get('head')") == head


@pytest.mark.parametrize("how", ["full", "failing"])
def test_tap_that_cannot_be_stored_is_not_shown_as_saved(pocket, how):
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.tap("Ruth")
    [engine] = pocket.tab.workers
    engine.evaluate(BREAK_WRITES, how)
    pocket.tap(305, wait=False)
    pocket.expect_notice("Not saved yet. This phone’s storage is full or failing")
    pocket.goto("/export")
    pocket.expect_notice("Not saved yet")
    backup = json.loads(pocket.download(BACK_UP_LINK))
    assert backup["games"][0]["hands"] == [{"bidder": 0}]
    pocket.find_control("‹ Home").tap()
    pocket.expect_text("Resume game")
    with pocket.page.expect_navigation():
        engine.evaluate(BREAK_WRITES, "fixed")
    pocket.tap(RESUME_LINK, "Hearts")
    pocket.kill()
    pocket.launch_browser()
    pocket.visit()
    pocket.tap(RESUME_LINK, 200, 60, "Count the cards", 150)
    pocket.expect_totals(350, 160)


def test_dropped_indexeddb_connection_is_reopened(pocket):
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.tab.workers[0].evaluate(BREAK_WRITES, "dropping")
    pocket.enter_hand(FOUR_HANDS[0], PLAYERS)
    pocket.reload()
    pocket.expect_totals(350, 160)


@pytest.mark.parametrize("harm", CORRUPTIONS)
def test_damaged_store_falls_back_to_previous_copy_and_reports_it(pocket, harm):
    start_game(pocket, "Firehouse", PLAYERS)
    pocket.reload()
    pocket.tap("Ruth")  # the first write after a start makes the copy
    pocket.tap("Menu", "Home")
    pocket.run_in_store("pieces", harm)
    pocket.reload()
    pocket.expect_shell_text("The scorebook was damaged")
    with pocket.tab.expect_download():
        pocket.tap_shell("Save the damaged file")
    pocket.tap_shell("OK")
    pocket.tap(RESUME_LINK, 305)
    pocket.reload()
    pocket.tap("Hearts")
    expect(pocket.tab.locator("#restored-copy")).to_be_hidden()
    assert pocket.run_in_store("notes", "store.count('damaged')") == 1


@pytest.fixture(scope="module")
def next_build(pocket_build, tmp_path_factory):
    tmp_path = tmp_path_factory.mktemp("next")
    checkout = tmp_path / "checkout"
    for folder in ("scorekeeper", "templates", "static"):
        shutil.copytree(ROOT / folder, checkout / folder)
    shutil.copy(ROOT / "LICENSE", checkout)
    versions = checkout / "scorekeeper/book/migrations/versions"
    latest = max(path.name[:4] for path in versions.glob("*.py"))
    (versions / "9999_next.py").write_text(MIGRATION.format(latest))
    return build_pocket(tmp_path / "next", checkout)


def test_new_build_activates_only_when_complete_and_between_games(new_pocket, host, next_build):
    phone = new_pocket()
    phone.visit()
    host.folder, host.truncated_suffix = next_build, "program.zip.packed"
    with phone.tab.expect_request(re.compile(host.truncated_suffix)):
        phone.reload()
    host.stop()
    phone.reload()
    start_game(phone, "Firehouse", PLAYERS)
    phone.enter_hand(FOUR_HANDS[0], PLAYERS)

    host.truncated_suffix, host.requested = (), []
    host.start()
    phone.reload()
    wait_for_builds(phone, 2)
    assert not any("python-" in path for path in host.requested)
    host.stop()
    phone.context.close()
    phone.launch_browser()
    phone.visit()
    assert "migrated" not in phone.page.inner_text("h1")
    phone.tap(RESUME_LINK)
    for hand in FOUR_HANDS[1:]:
        phone.enter_hand(hand, PLAYERS)

    with phone.tab.expect_event("domcontentloaded"):
        phone.find_control("Home").tap()
    phone.wait_until_ready()
    phone.expect_text("Our scorebook, migrated")
    phone.tap(re.compile("^History"))
    phone.expect_text("910")
    assert phone.tab.evaluate("async () => (await caches.keys()).length") == 1
    assert phone.run_in_store("notes", "store.count('before upgrade')") == 1


def test_background_tab_does_not_upgrade_during_a_game(new_pocket, host, next_build):
    phone = new_pocket()
    phone.visit()
    forgotten = phone.tab
    phone.new_tab()
    phone.visit()
    start_game(phone, "Firehouse", PLAYERS)
    host.folder = next_build
    forgotten.evaluate("dispatchEvent(new Event('online'))")
    wait_for_builds(phone, 2)
    phone.enter_hand(FOUR_HANDS[0], PLAYERS)
    phone.expect_totals(350, 160)
    wait_for_builds(phone, 2)


def test_build_that_fails_to_start_can_be_rolled_back(new_pocket, host, next_build):
    phone = new_pocket()
    phone.visit()
    game = make_game_json(*FOUR_HANDS, players=["Jinx", *PLAYERS[1:]])
    phone.upload_file("games.txt", json.dumps({"games": [game]}).encode())
    phone.tap("Add 1 game", "Go to the home page")
    host.folder = next_build
    phone.tab.evaluate("dispatchEvent(new Event('online'))")
    phone.expect_shell_text("This build cannot open.")
    with phone.tab.expect_navigation():
        phone.tap_shell("Go back to the previous version")
    phone.wait_until_ready()
    phone.reload()
    assert "migrated" not in phone.page.inner_text("h1")
    phone.tap(re.compile("^History"))
    phone.expect_text("910")
