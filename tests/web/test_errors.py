"""A bug is reported as a server error, never as a storage failure."""

import pytest
import sqlalchemy as sa

from scorekeeper.web.app import build_app
from scorekeeper.web.settings import Settings
from scorekeeper.web.storage import get_book
from tests.tools.client import ScorebookClient, extract_text


def run_sql(statement):
    with get_book().begin_write() as connection:
        connection.execute(sa.text(statement))


FAILING_VIEWS = {
    "KeyError": lambda: {}["x"],
    "FileNotFoundError": lambda: open("no such file"),  # noqa: PTH123, SIM115
    "nowhere": lambda: run_sql("SELECT nowhere FROM game"),
    "IntegrityError": lambda: run_sql("INSERT INTO setting SELECT * FROM setting"),
}


@pytest.mark.parametrize("name", FAILING_VIEWS)
def test_unexpected_exception_gives_500_and_logs_the_traceback(
    tmp_path, database_url, caplog, name
):
    app = build_app(Settings(tmp_path, database_url))
    for path in ("/fault", "/api/fault"):
        app.add_url_rule(path, path, FAILING_VIEWS[name])
    client = ScorebookClient(app)
    page, reply = client.get_page("/fault"), client.api_client.get("/api/fault")
    app.extensions["database"].close()
    assert (page.status_code, reply.status_code) == (500, 500)
    assert "ran into an error" in extract_text(page)
    assert "ran into an error" in reply.json["error"]
    assert "Traceback" in caplog.text
    assert name in caplog.text
