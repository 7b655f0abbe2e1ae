import json

from scorekeeper.book.spreadsheet.columns import TEMPLATE
from tests.tools.samples import FOUR_HANDS, TODAY, said
from tests.tools.server import run


def test_import_and_export(tmp_path):
    file, first, second = tmp_path / "games", tmp_path / "first", tmp_path / "second"
    file.write_text("\n".join(TEMPLATE).replace("Ruth", "Zoë"), encoding="utf-8")
    preview = run(first, "import", file, "--dry-run")
    assert (
        preview.stdout.splitlines()[1]
        == "1987-12-26  Zoë & Max 910, Nick & Sue 810  Zoë & Max won  (new)"
    )
    assert "Added 2 of 2" in run(first, "import", file).stderr
    run(first, "export", "--format", "csv", "--output", file)
    written = run(first, "export", "--format", "csv", PYTHONIOENCODING="ascii").stdout
    assert file.read_text(encoding="utf-8") == written
    run(second, "import", file)
    assert "Zo\\u00eb" in run(second, "export").stdout == run(first, "export").stdout


def test_a_refusal_is_one_line_and_a_failing_exit(tmp_path):
    (tmp_path / "new.json").write_text('{"format": 9}')
    for name, cause in (("new.json", "newer version"), ("missing", "Cannot read")):
        result = run(tmp_path, "import", tmp_path / name)
        assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (
            1,
            1,
            True,
        )


def test_a_game_that_has_gone_further_is_taken_with_update(tmp_path):
    file, book = tmp_path / "games.txt", tmp_path / "book"

    def imported(hands, *flags):
        file.write_text(json.dumps({"games": [said(*FOUR_HANDS[:hands], id="a", date=TODAY)]}))
        return run(book, "import", file, *flags)

    imported(1)
    left = imported(4)
    assert "(has gone further in the file) Here: Ruth & Max 350" in left.stdout
    assert "again with --update" in left.stderr
    assert "Would update 1 game" in imported(4, "--update", "--dry-run").stderr
    assert "Updated 1 game." in imported(4, "--update").stderr
    assert "gone further since) Here: Ruth & Max 910" in imported(1, "--update").stdout
