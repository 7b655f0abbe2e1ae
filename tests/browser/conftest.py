from contextlib import closing

import pytest
from playwright.sync_api import sync_playwright

from scorekeeper.book import scorebooks
from scorekeeper.book.database import open_database
from tests.tools.phone import Phone, chromium_path, launch
from tests.tools.server import Server


@pytest.fixture(scope="session")
def browser():
    if not chromium_path():
        pytest.skip("Install Chromium, or set CHROMIUM to its path.")
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("served"), TZ="UTC") as server:
        yield server


@pytest.fixture
def new_phone(browser, shared_server):
    """Phones that share a scorebook which is this test's alone."""
    with closing(open_database(shared_server.folder)) as database:
        key, phones = scorebooks.key_of(scorebooks.create(database)), []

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
