"""What a released version stored must open whole. The files here are never edited."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.book.sqlite_files import DATABASE_NAME
from tests.conftest import open_app
from tests.tools.client import ScorebookClient, extract_text
from tests.tools.server import run_command

RELEASED = Path(__file__).parents[1] / "released"
RESULTS = [([-265, 470], 1), ([1000, 950], 0), ([6, -40, 2], None), ([0, 0], None)]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["database-0001.sql", "export-1.json", "export-1.csv"])
def test_released_file_loads_without_loss(tmp_path, name):
    if name.endswith(".sql"):
        with closing(sqlite3.connect(tmp_path / DATABASE_NAME)) as connection:
            connection.executescript((RELEASED / name).read_text(encoding="utf-8"))
    else:
        assert run_command(tmp_path, "import", RELEASED / name).returncode == 0
    expected = json.loads((RELEASED / "export-1.json").read_text(encoding="utf-8"))
    with open_app(tmp_path) as app:
        client = ScorebookClient(app)
        found = client.get_page("/export.json").json
        kept = ("games",) if name.endswith(".csv") else ("games", "deleted_games", "saved_rules")
        assert [found[key] for key in kept] == [expected[key] for key in kept]
        assert [
            (g["sheet"]["totals"], g["sheet"]["winner"]) for g in client.list_games()[::-1]
        ] == RESULTS
        if name.endswith(".sql"):
            assert "What does Sue bid?" in extract_text(
                client.press(client.list_games()[0], "undo")
            )
