"""The real program, as a process on loopback."""

import http.client
import json
import os
import re
import subprocess
import sys
from pathlib import Path

COMMAND = (sys.executable, "-m", "scorekeeper")


def build_environment(folder, database_url=None, **more):
    plain = {k: v for k, v in os.environ.items() if not k.startswith("SCOREKEEPER_")}
    ours = {"SCOREKEEPER_INSTANCE": str(folder), "SCOREKEEPER_DATABASE_URL": database_url or ""}
    # With the second, wakepy only pretends, and leaves this computer's power settings alone.
    return {**plain, "PYTHONIOENCODING": "utf-8", "WAKEPY_FAKE_SUCCESS": "1", **ours, **more}


def run_command(folder, *arguments, **more):
    """Run a `scorekeeper` command to its end, and return the completed process."""
    words = [*COMMAND, *map(str, arguments)]
    env = build_environment(folder, **more)
    return subprocess.run(words, env=env, capture_output=True, encoding="utf-8", timeout=120)


class Server:
    def __init__(self, folder, *flags, database_url=None, port=0, command=COMMAND, **env):
        self.folder, self.flags, self.port, self.command = Path(folder), flags, port, command
        self.env = build_environment(folder, database_url, **env)
        self.start()

    def start(self):
        port = [] if self.port is None else ["--port", str(self.port)]
        words = [*self.command, "serve", "--host", "127.0.0.1", *port, "--no-browser", *self.flags]
        self.process = subprocess.Popen(words, env=self.env, stdout=subprocess.PIPE)
        self.printed = ""
        for line in self.process.stdout:
            self.printed += line.decode(errors="replace")
            if b"Ctrl+C" in line:
                break
        found = re.search(r"http://127.0.0.1:(\d+)/join/(\S+)", self.printed)
        assert found, f"The server did not start: {self.printed}"
        self.port, self.key = int(found[1]), found[2]

    def stop(self, how=None):
        """Kills it, or sends it the signal given."""
        self.process.kill() if how is None else self.process.send_signal(how)
        self.process.wait(timeout=60)
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def send(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.headers, response.read()
        finally:
            connection.close()

    def call_api(self, method, path, body=None, key=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers["Authorization"] = f"Bearer {key or self.key}"
        status, _, text = self.send(method, f"/api{path}", body and json.dumps(body), headers)
        return status, json.loads(text)
