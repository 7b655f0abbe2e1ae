"""Keeps the computer from sleeping while a game is being played, where the system allows."""

import threading
import time
from collections.abc import Callable

from scorekeeper.book.database import Database

QUIET_SECONDS = 45 * 60  # longer than a hand, with a break for pie
CHECK_SECONDS = 10


def start_keeping_awake(database: Database) -> None:
    def is_playing() -> bool:
        last = database.last_write
        return last is not None and time.monotonic() - last < QUIET_SECONDS

    def run() -> None:
        while True:
            stay_awake_during_play(is_playing, lambda: time.sleep(CHECK_SECONDS))

    threading.Thread(target=run, daemon=True).start()


def stay_awake_during_play(is_playing: Callable[[], bool], wait: Callable[[], None]) -> None:
    while not is_playing():
        wait()
    from wakepy import keep  # slow to import, and not needed until now

    with keep.running(on_fail="pass"):
        while is_playing():
            wait()
