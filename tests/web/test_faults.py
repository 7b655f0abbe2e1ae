"""A fault in the program is never passed off as trouble with the disk."""

import pytest
import sqlalchemy as sa

from scorekeeper.web.access import get_book
from scorekeeper.web.app import build_app
from scorekeeper.web.settings import Settings
from tests.tools.table import Table, words


def run_sql(statement):
    with get_book().begin_write() as connection:
        connection.execute(sa.text(statement))


FAULTS = {
    "KeyError": lambda: {}["x"],
    "FileNotFoundError": lambda: open("no such file"),  # noqa: PTH123, SIM115
    "nowhere": lambda: run_sql("SELECT nowhere FROM game"),
    "IntegrityError": lambda: run_sql("INSERT INTO setting SELECT * FROM setting"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_it_is_a_500_with_its_traceback_in_the_log(tmp_path, database_url, caplog, name):
    app = build_app(Settings(tmp_path, database_url))
    for path in ("/fault", "/api/fault"):
        app.add_url_rule(path, path, FAULTS[name])
    table = Table(app)
    page, reply = table.page("/fault"), table.program.get("/api/fault")
    app.extensions["database"].close()
    assert (page.status_code, reply.status_code) == (500, 500)
    assert "a fault of its own" in words(page)
    assert "a fault of its own" in reply.json["error"]
    assert "Traceback" in caplog.text
    assert name in caplog.text
