"""The pocket edition's Python, outside a browser, where a test can reach its open database."""

from scorekeeper.book.sqlite_files import DATABASE
from scorekeeper.pocket import engine, precompile
from scorekeeper.web.storage import database


def test_damage_found_while_running_says_to_open_it_again(tmp_path):
    folder, pages = tmp_path / "book", tmp_path / "pages"
    precompile._templates(pages)
    running = engine.start(str(folder), b"", "http://localhost/app", "/static", str(pages))
    home = ("GET", "/", {}, b"")
    assert running.answer(home).status == 200

    database(running._app).engine.dispose()  # or SQLite would answer from memory
    (folder / DATABASE).write_bytes(b"not a database" * 100)
    reply = running.answer(home)
    assert reply.status == 503
    assert "damaged. Close it and open it again" in reply.body.decode()
