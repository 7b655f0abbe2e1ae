"""The pocket edition: a build, a static host, and a phone whose storage outlasts its browser."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.tools.phone import Phone, get_launch_options

ROOT = Path(__file__).parents[2]
SUB_PATH = "/our%20family/pinochle/"
STARTUP_TIMEOUT_MS = 90_000
RUN_IN_STORE = """async ([home, name, change]) => {
    const done = (asked) => new Promise((yes) => (asked.onsuccess = () => yes(asked.result)));
    const database = await done(indexedDB.open(home));
    const store = database.transaction(name, "readwrite").objectStore(name);
    return done(eval(change));
}"""

REPLACE_CACHED_FILE = """async ([name, text]) => {
    const cache = await caches.open((await caches.keys())[0]);
    const request = (await cache.keys()).find(({ url }) => url.endsWith(`/${name}`));
    await cache.put(request, new Response(text, await cache.match(request)));
}"""
COUNT_BUILDS = """async (home) => (await Promise.all((await caches.keys()).map(
    (cacheName) => caches.match(home, { cacheName })))).filter(Boolean).length"""
BACK_UP_LINK = re.compile("^Back up everything")


def wait_for_builds(phone, count):
    """Wait until the phone has this many complete builds."""
    for _ in range(300):
        if phone.tab.evaluate(COUNT_BUILDS, phone.url) == count:
            return
        phone.tab.wait_for_timeout(200)
    raise AssertionError(f"The phone never had {count} complete builds.")


def build_pocket(target, checkout=ROOT):
    words = [sys.executable, "-m", "scorekeeper.pocket.build", target]
    subprocess.run(words, cwd=checkout, check=True, stdout=subprocess.DEVNULL)
    return target


class StaticHost:
    """Serves a folder on loopback, truncating any path that ends with `truncated_suffix`."""

    def __init__(self, folder):
        self.folder, self.truncated_suffix, self.requested, self.port = folder, (), [], 0
        self.start()
        self.url = f"http://localhost:{self.port}{SUB_PATH}"

    def start(self):
        host = self

        class FileHandler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                host.requested.append(path)
                self.directory = str(host.folder)
                inside = path.removeprefix(SUB_PATH) if path.startswith(SUB_PATH) else "absent"
                return super().translate_path(f"/{inside}")

            def copyfile(self, source, target):
                with suppress(ConnectionError):
                    target.write(
                        source.read(1000 if self.path.endswith(host.truncated_suffix) else -1)
                    )

            def end_headers(self):
                self.send_header("Cache-Control", "no-store")  # or the browser's cache could help
                super().end_headers()

            def log_message(self, *_):
                pass

        class Listener(ThreadingHTTPServer):
            request_queue_size = 64

        self.server = Listener(("127.0.0.1", self.port), FileHandler)
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=[0.05], daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class PocketPhone(Phone):
    """A phone running the pocket edition. `tab` is the shell, and `page` the frame inside it."""

    def __init__(self, chromium, profile, url, size=(390, 664), **options):
        self.chromium, self.profile, self.url = chromium, profile, url
        viewport = {"width": size[0], "height": size[1]}
        self.options = {"has_touch": True, "is_mobile": True, "viewport": viewport, **options}
        self.scripts, self.taps, self.errors, self.requested = True, 0, [], []
        self.launch_browser()

    def launch_browser(self):
        self.context = self.chromium.launch_persistent_context(
            self.profile, **get_launch_options(), **self.options
        )
        self.context.on("request", lambda request: self.requested.append(request.url))
        self.context.set_default_timeout(30_000)
        expect.set_options(timeout=15_000)
        self.new_tab()

    def new_tab(self):
        super().new_tab()
        self.tab = self.page

    def list_processes(self):
        session = self.context.browser.new_browser_cdp_session()
        return session.send("SystemInfo.getProcessInfo")["processInfo"]

    def kill(self):
        for process in self.list_processes():
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
        with suppress(Error):
            self.context.close()

    def visit(self):
        self.tab.goto(self.url)
        self.wait_until_ready()

    def reload(self):
        self.tab.reload()
        self.wait_until_ready()

    def wait_until_ready(self):
        self.tab.locator("iframe:not([inert])").wait_for(timeout=STARTUP_TIMEOUT_MS)
        self.page = self.tab.frame("pages")

    def goto(self, path):
        self.page.goto(f"{self.url}play{path}")

    def go_back(self):
        self.tab.evaluate("history.back()")

    def expect_shell_text(self, text):
        expect(self.tab.locator("body")).to_contain_text(
            text, use_inner_text=True, timeout=STARTUP_TIMEOUT_MS
        )

    def tap_shell(self, name):
        self.tab.get_by_role("button", name=name).tap()

    def run_in_store(self, name, change):
        return self.tab.evaluate(RUN_IN_STORE, [self.url, name, change])

    def replace_cached_file(self, name, text):
        self.tab.evaluate(REPLACE_CACHED_FILE, [name, text])

    def upload_file(self, name, contents):
        self.goto("/export")
        file = {"name": name, "mimeType": "text/plain", "buffer": contents}
        self.page.locator("#file").set_input_files(file)
        self.tap(re.compile("^Preview"))

    def download(self, name):
        with self.tab.expect_download() as download:
            self.find_control(name).tap()
        return download.value.path().read_bytes()
