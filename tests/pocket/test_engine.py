"""The pocket edition's Python, outside a browser, where a test can reach its open database."""

from scorekeeper.book.sqlite_files import DATABASE_NAME
from scorekeeper.pocket import engine, precompile
from scorekeeper.web.storage import get_database


def test_database_damaged_while_running_gives_503_and_asks_to_reopen(tmp_path):
    folder, pages = tmp_path / "book", tmp_path / "pages"
    precompile._compile_templates(pages)
    app = engine.prepare_app(str(folder), "/static", str(tmp_path))
    running = engine.start_engine(app, b"", "http://localhost/app")
    home = ("GET", "/", {}, b"")
    assert running.handle_request(home).status == 200

    get_database(app).engine.dispose()  # or SQLite would answer from memory
    (folder / DATABASE_NAME).write_bytes(b"not a database" * 100)
    reply = running.handle_request(home)
    assert reply.status == 503
    assert "damaged. Close it and open it again" in reply.body.decode()
