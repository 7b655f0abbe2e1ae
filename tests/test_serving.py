import socket

from tests.tools.samples import REFERENCE, said
from tests.tools.server import Server, run


def test_it_prints_the_link_its_code_and_where_the_data_is(tmp_path):
    with Server(tmp_path) as server:
        assert "█" in server.printed
        assert f"Your data is in {tmp_path}" in server.printed
        assert run(tmp_path, "link").stdout == f"http://127.0.0.1:{server.port}/join/{server.key}\n"
        new_key = run(tmp_path, "link", "--new").stdout.strip().rpartition("/")[2]
        assert [server.api("GET", "/games", key=key)[0] for key in (server.key, new_key)] == [
            401,
            200,
        ]


def test_a_console_without_block_characters_still_gets_a_code(tmp_path):
    with Server(tmp_path, PYTHONIOENCODING="cp1252") as server:
        assert "\033[7m" in server.printed


def test_it_keeps_its_port_key_and_games_and_moves_only_when_it_must(tmp_path):
    with Server(tmp_path) as first:
        _, game = first.api("POST", "/games", said(REFERENCE))
    with Server(tmp_path, port=None) as second:
        assert (second.port, second.key) == (first.port, first.key)
        assert second.api("GET", "/games")[1]["games"] == [game]
        assert "has changed" not in second.printed
    with socket.create_server(("127.0.0.1", first.port)), Server(tmp_path, port=None) as third:
        assert third.port != first.port
        assert f"The address has changed (it was 127.0.0.1:{first.port})" in third.printed
        refused = run(tmp_path, "--host", "127.0.0.1", "--port", first.port)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert f"port {first.port}" in refused.stderr
