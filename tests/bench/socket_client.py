"""A minimal keep-alive HTTP client, which adds little to what is measured."""

import re
import socket
import time
from urllib.parse import urlencode

from tests.tools.client import parse_hidden_fields

FORM = "application/x-www-form-urlencoded"


class SocketClient:
    extra_headers = ""

    def __init__(self, port, cookie=""):
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=300)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.replies, self.cookie = self.socket.makefile("rb"), cookie

    def join(self, key):
        """Gets the cookie and the form token that a real phone would hold."""
        for path in (f"/join/{key}", "/join"):
            self.send("GET", path)
            self.save_cookie()
        self.token = parse_hidden_fields(self.body.decode())["csrf_token"]
        return self

    def save_cookie(self):
        self.cookie = re.search(r"Set-Cookie: ([^;]+)", self.head)[1]

    def send(self, method, path, body=b"", kind=FORM):
        self.socket.sendall(
            f"{method} {path} HTTP/1.1\r\nHost: table.test\r\nCookie: {self.cookie}\r\n"
            f"{self.extra_headers}"
            f"Content-Type: {kind}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
            + body
        )
        self.head = "".join(map(bytes.decode, iter(self._read_line, b"\r\n")))
        length = re.search(r"Content-Length: (\d+)", self.head)
        self.body = self.replies.read(int(length[1]))
        return int(self.head[9:12])

    def _read_line(self):
        if not (line := self.replies.readline()):
            raise ConnectionError("The server closed the connection.")
        return line

    def time_request(self, method, path, body=b"", expect=200):
        start = time.perf_counter()
        status = self.send(method, path, body)
        assert status == expect, (status, path)
        return time.perf_counter() - start

    def generate_tap_bodies(self, hands):
        """Yield the form bodies that enter these two-sided hands into an empty game."""
        for number, hand in enumerate(hands, 1):
            said = {key: hand[key] for key in ("bidder", "bid", "trump")}
            said |= {
                "meld.0": hand["meld"][0],
                "meld.1": hand["meld"][1],
                "cards.0": hand["cards"][0],
            }
            for fact, value in said.items():
                tap = {"hand": number, "fact": fact, "value": value, "seen": ""}
                yield urlencode(
                    {"csrf_token": self.token, "once": f"{number}{fact}", **tap}
                ).encode()
