import json

import pytest

from scorekeeper.book.spreadsheet.columns import TEMPLATE
from tests.tools.samples import FOUR_HANDS, TODAY, make_game_json
from tests.tools.server import run_command


@pytest.mark.slow
def test_import_and_export_commands_round_trip(tmp_path):
    file, first, second = tmp_path / "games", tmp_path / "first", tmp_path / "second"
    file.write_text("\n".join(TEMPLATE).replace("Ruth", "Zoë"), encoding="utf-8")
    preview = run_command(first, "import", file, "--dry-run")
    assert (
        preview.stdout.splitlines()[1]
        == "1987-12-26  Zoë & Max 910, Nick & Sue 810  Zoë & Max won  (new)"
    )
    assert "Added 2 of 2" in run_command(first, "import", file).stderr
    run_command(first, "export", "--format", "csv", "--output", file)
    written = run_command(first, "export", "--format", "csv", PYTHONIOENCODING="ascii").stdout
    assert file.read_text(encoding="utf-8") == written
    run_command(second, "import", file)
    assert (
        "Zo\\u00eb" in run_command(second, "export").stdout == run_command(first, "export").stdout
    )


@pytest.mark.slow
def test_import_error_is_one_line_with_exit_status_1(tmp_path):
    (tmp_path / "new.json").write_text('{"format": 9}')
    for name, cause in (("new.json", "newer version"), ("missing", "Cannot read")):
        result = run_command(tmp_path, "import", tmp_path / name)
        assert (result.returncode, result.stderr.count("\n"), cause in result.stderr) == (
            1,
            1,
            True,
        )


@pytest.mark.slow
def test_update_flag_imports_a_continued_game(tmp_path):
    file, book = tmp_path / "games.txt", tmp_path / "book"

    def import_hands(hands, *flags):
        file.write_text(
            json.dumps({"games": [make_game_json(*FOUR_HANDS[:hands], id="a", date=TODAY)]})
        )
        return run_command(book, "import", file, *flags)

    import_hands(1)
    left = import_hands(4)
    assert "(has newer hands or details) Here: Ruth & Max 350" in left.stdout
    assert "add --update" in left.stderr
    assert "Would update 1 game" in import_hands(4, "--update", "--dry-run").stderr
    assert "Updated 1 game." in import_hands(4, "--update").stderr
    assert "the copy here has more) Here: Ruth & Max 910" in import_hands(1, "--update").stdout
