import shutil
from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from scorekeeper.book import scorebooks
from scorekeeper.book.database import open_database
from tests.tools.phone import Phone, find_chromium, launch_chromium
from tests.tools.pocket import PocketPhone, StaticHost, build_pocket
from tests.tools.server import Server
from tests.tools.webkit import WebKitPhone, find_webkit, launch_webkit


@pytest.fixture(scope="session")
def browser():
    if not find_chromium():
        pytest.skip("Install Chromium, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served"), TZ="UTC") as server:
        yield server


@pytest.fixture
def key(shared_server):
    """The key to a new scorebook that only this test uses."""
    with closing(open_database(shared_server.folder)) as database:
        return scorebooks.get_key(scorebooks.create_scorebook(database))


@pytest.fixture(scope="module")
def webkit():
    if not find_webkit():
        pytest.skip("Install webkit2gtk-driver and xvfb.")
    with launch_webkit() as driver:
        yield driver


@pytest.fixture(params=["chromium", "webkit"])
def any_browser_phone(request, shared_server, key):
    if request.param == "chromium":
        return request.getfixturevalue("phone")
    return WebKitPhone(request.getfixturevalue("webkit"), shared_server, key)


@pytest.fixture
def new_phone(browser, shared_server, key):
    phones = []

    def make(server=None, **options):
        phones.append(Phone(browser, server or shared_server, None if server else key, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def phone(new_phone):
    return new_phone()


@pytest.fixture(scope="session")
def pocket_build(tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("Install Node.js, with npm.")
    return build_pocket(tmp_path_factory.mktemp("pocket"))


@pytest.fixture
def host(pocket_build):
    with StaticHost(pocket_build) as host:
        yield host


@pytest.fixture
def new_pocket(browser, host, tmp_path):
    phones = []

    def make(**options):
        profile = tmp_path / f"profile{len(phones)}"
        phones.append(PocketPhone(browser.browser_type, profile, host.url, **options))
        return phones[-1]

    yield make
    for phone in phones:
        phone.context.close()
    assert [error for phone in phones for error in phone.errors] == []


@pytest.fixture
def pocket(new_pocket, host):
    """A pocket phone that has loaded the app once and is now offline."""
    phone = new_pocket()
    phone.visit()
    host.stop()
    return phone
